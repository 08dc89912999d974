"""From a table to the network's inputs: one-hot labels, the split and the scaling."""

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ._support import names, require, storage
from ._support.checked import checked
from .data import Dataset
from .network import Array


@checked
def one_hot(y: Array, n_classes: int) -> Array:
    """A row for each class number in y, with 1 in that class's column and 0 elsewhere."""
    Y = np.zeros((len(y), n_classes))
    Y[np.arange(len(y)), y] = 1  # in row r, column y[r]
    return Y


class Split(NamedTuple):
    """Training and test rows. y holds class numbers, and Y the same labels one-hot."""

    X_train: Array
    y_train: Array
    X_test: Array
    y_test: Array
    feature_names: tuple[str, ...]
    classes: tuple[Any, ...]

    @property
    def Y_train(self) -> Array:
        return one_hot(self.y_train, len(self.classes))

    @property
    def Y_test(self) -> Array:
        return one_hot(self.y_test, len(self.classes))

    @property
    def training_set(self) -> Dataset:
        """The training rows as a table of their own, to split again or to fit a model on."""
        return Dataset(self.X_train, self.y_train, self.feature_names, self.classes)


def split_rows(X: Array, y: Array, order: Array, n_train: int) -> tuple[Array, Array, Array, Array]:
    train, test = order[:n_train], order[n_train:]
    return X[train], y[train], X[test], y[test]


def rows_by_class(data: Dataset, random: np.random.RandomState) -> list[Array]:
    """The row numbers of each class, shuffled."""
    groups = [random.permutation(np.flatnonzero(data.y == c)) for c in range(len(data.classes))]
    for name, rows in zip(data.classes, groups):
        if len(rows) < 2:
            raise ValueError(f"The class {name!r} is too small to split: {len(rows)} row(s).")
    return groups


@checked
def split(data: Dataset, test_share: float = 0.3, seed: int = 0, stratify: bool = True) -> Split:
    """Shuffle and set aside `test_share` of each class (or of all rows, without `stratify`)."""
    random = np.random.RandomState(seed)
    groups = rows_by_class(data, random) if stratify else [random.permutation(len(data.y))]
    train: list[int] = []
    test: list[int] = []
    for rows in groups:
        n_test = np.clip(round(test_share * len(rows)), 1, len(rows) - 1)
        train.extend(rows[:-n_test])
        test.extend(rows[-n_test:])
    if stratify:  # the groups are still in class order
        random.shuffle(train)
        random.shuffle(test)
    parts = split_rows(data.X, data.y, np.array(train + test), len(train))
    return Split(*parts, data.feature_names, data.classes)


@checked
def save_split(path: str | Path, split: Split) -> None:
    """Write the split to an .npz file."""
    storage.save(path, "split", split._asdict(), _rebuild_split)


def load_split(path: str | Path) -> Split:
    """The split that `save_split` wrote."""
    return storage.load(path, "split", _rebuild_split)


def _rebuild_split(saved: dict[str, Any]) -> Split:
    train = Dataset(saved["X_train"], saved["y_train"], saved["feature_names"], saved["classes"])
    test = Dataset(saved["X_test"], saved["y_test"], saved["feature_names"], saved["classes"])
    return Split(train.X, train.y, test.X, test.y, train.feature_names, train.classes)


class Scaler(NamedTuple):
    """A shift and a scale for each column, learnt from the training rows."""

    shift: Array
    scale: Array
    columns: tuple[str, ...] = ()  # their names, if the training rows had any

    def apply(self, X: Any) -> Array:
        """X scaled. A DataFrame's columns are matched to the training columns by name."""
        X = require.numbers("X", names.ordered(X, self.columns), ndim=2)
        require.columns("X", X, len(self.scale), f"the scaler was fitted on {len(self.scale)}")
        return (X - self.shift) / self.scale


def fit_standardizer(X_train: Any) -> Scaler:
    """The scaler that gives each training column mean 0 and standard deviation 1."""
    X = require.numbers("X_train", X_train, ndim=2)
    constant = np.ptp(X, axis=0) == 0  # such a column has no spread to divide by
    return Scaler(X.mean(axis=0), np.where(constant, 1.0, X.std(axis=0)), names.of(X_train))


def fit_column_normalizer(X_train: Any) -> Scaler:
    """The scaler that gives each training column Euclidean length 1."""
    lengths = np.linalg.norm(require.numbers("X_train", X_train, ndim=2), axis=0)
    return Scaler(np.zeros_like(lengths), np.where(lengths == 0, 1.0, lengths), names.of(X_train))


@checked
def normalize_rows(X: Array) -> Array:
    """Each row divided by its own Euclidean length. There is nothing to fit."""
    lengths = np.linalg.norm(X, axis=1, keepdims=True)
    return X / np.where(lengths == 0, 1.0, lengths)


def standardize(X_train: Any, X_test: Any) -> tuple[Array, Array]:
    """Both sets, scaled by the training set's mean and standard deviation."""
    scaler = fit_standardizer(X_train)
    return scaler.apply(X_train), scaler.apply(X_test)


def encode(data: Dataset) -> tuple[Scaler, Array, Array]:
    """Training rows as a network needs them: their scaler, X standardised and Y one-hot."""
    scaler = fit_standardizer(data.X)._replace(columns=data.feature_names)
    return scaler, scaler.apply(data.X), one_hot(data.y, len(data.classes))
