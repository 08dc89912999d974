"""A table in the form that the network needs, and the tables that come with the course."""

import csv
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from ._support import names, require

# A wheel carries data/ and notebooks/ inside the package; in a checkout they lie beside it.
_PACKAGE = Path(__file__).parent
COURSE = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent


@dataclass(frozen=True, eq=False)
class Dataset:
    """Measurements X, a row for each example, and class numbers y, which index `classes`."""

    X: np.ndarray
    y: np.ndarray
    feature_names: tuple[str, ...]
    classes: tuple[Any, ...]  # words or numbers, as the table has them
    notes: tuple[str, ...] = ()  # what was set aside when the table was read
    rows: np.ndarray | None = None  # each example's row in the spreadsheet, if it came from one

    def __post_init__(self) -> None:
        features, classes = names.features(self.feature_names), names.classes(self.classes)
        # A DataFrame may have these same columns in another order, or be getting new names.
        same_names = set(features) <= set(names.of(self.X))
        X = require.numbers("X", names.ordered(self.X, features) if same_names else self.X, ndim=2)
        y = require.labels("y", self.y, len(classes))
        require.same_rows(X=X, y=y)
        require.columns("X", X, len(features), f"there are {len(features)} feature names")
        # A frozen dataclass can set its own fields only in this roundabout way.
        vars(self).update(X=X, y=y, feature_names=features, classes=classes)

    def __repr__(self) -> str:
        counts = np.bincount(self.y, minlength=len(self.classes))
        classes = ", ".join(f"{name} ({n})" for name, n in zip(self.classes, counts))
        return f"{len(self.y)} rows\nfeatures: {', '.join(self.feature_names)}\nclasses: {classes}"

    def select(self, *features: str) -> "Dataset":
        """The same rows with only the named features."""
        for name in features:
            if name not in self.feature_names:
                raise ValueError(f"There is no feature {name!r}, only {self.feature_names}.")
        columns = [self.feature_names.index(name) for name in features]
        return replace(self, X=self.X[:, columns], feature_names=features)

    def take(self, rows: np.ndarray) -> "Dataset":
        """The same features for only the numbered rows."""
        in_file = None if self.rows is None else np.asarray(self.rows)[rows]
        return replace(self, X=self.X[rows], y=self.y[rows], rows=in_file)


def data_file(name: str) -> Path:
    """The path of one of the course's tables, such as penguins.csv."""
    return COURSE / "data" / name


def load_iris(uci: bool = False) -> Dataset:
    """Fisher's 150 flowers, or with `uci` the widespread copy that differs in two rows."""
    with open(data_file("iris_uci.csv" if uci else "iris.csv"), encoding="utf-8") as file:
        header, *rows = csv.reader(file)
    X = np.array([row[:4] for row in rows], dtype=float)
    require_lengths(X)
    species, y = np.unique([row[4] for row in rows], return_inverse=True)
    return Dataset(X, y, tuple(header[:4]), tuple(species))


def impossible_rows(X: np.ndarray) -> np.ndarray:
    """The positions of the rows that hold anything but lengths."""
    is_length = np.isfinite(X) & (X > 0)  # NaN, a missing value, fails both tests
    return np.flatnonzero(~is_length.all(axis=1))


def require_lengths(X: np.ndarray) -> None:
    """Refuse measurements that no flower can have. Other tables may hold negative values."""
    try:
        X = np.atleast_2d(np.asarray(X, dtype=float))
    except (TypeError, ValueError) as error:
        raise ValueError(f"Write every measurement as a number, such as 4.9: {error}") from None
    rows = impossible_rows(X)
    if len(rows):
        raise ValueError(
            f"Row {rows[0] + 1} is {X[rows[0]].tolist()}, but every measurement of a flower "
            "is a length, and must be a number above zero."
        )
