"""Repeated stratified cross-validation, with the folds' networks trained together."""

from collections.abc import Callable, Iterator
from math import ceil
from typing import NamedTuple

import numpy as np

from ._support import require
from ._support.checked import Network, initialize
from ._support.progress import progress
from ._support.stack import stack, stack_networks, unstack_networks
from .baselines import BASELINES
from .data import Dataset
from .evaluation import accuracy, predict
from .network import Array
from .preprocessing import one_hot, rows_by_class, standardize
from .training import descend

STACK_LIMIT = 32_000_000  # numbers in one stack of training sets (256 MB); more folds take turns


class Fold(NamedTuple):
    train: Array  # row numbers
    test: Array
    seed: int  # of the initial weights

    def prepare(self, data: Dataset) -> tuple[Array, Array, Array]:
        """X_train, Y_train and X_test, scaled by this fold's own training rows."""
        X_train, X_test = standardize(data.X[self.train], data.X[self.test])
        return X_train, one_hot(data.y[self.train], len(data.classes)), X_test


class CrossValidation(NamedTuple):
    """Everything but `data` has one entry for each fold."""

    data: Dataset
    folds: list[Fold]
    networks: list[Network]
    predictions: list[Array]  # for the fold's test rows

    def __repr__(self) -> str:
        return f"CrossValidation({len(self.folds)} folds, accuracy {self.accuracy.mean():.3f})"

    @property
    def accuracy(self) -> Array:
        pairs = zip(self.folds, self.predictions)
        return np.array([accuracy(self.data.y[fold.test], guess) for fold, guess in pairs])

    @property
    def miss_rate(self) -> Array:
        """For each row of the table, the share of its tests in which it was misclassified."""
        rows = np.concatenate([fold.test for fold in self.folds])
        missed = np.concatenate(self.predictions) != self.data.y[rows]
        return np.bincount(rows, weights=missed) / np.bincount(rows)

    def compare(self) -> dict[str, Array]:
        """The accuracy of each baseline and of the network, on the same folds."""
        scores: dict[str, list[float]] = {name: [] for name in BASELINES}
        with progress("Fitting the baselines", len(self.folds)) as advance:
            for fold in self.folds:
                prepared = fold.prepare(self.data)
                for name, baseline in BASELINES.items():
                    scores[name].append(accuracy(self.data.y[fold.test], baseline(*prepared)))
                advance(1)
        return {name: np.array(row) for name, row in scores.items()} | {"network": self.accuracy}


def make_folds(data: Dataset, folds: int, repeats: int, seed: int) -> list[Fold]:
    require.whole("folds", folds, least=2)
    require.whole("repeats", repeats)
    require.whole("seed", seed, least=0)
    if folds > len(data.y):
        raise ValueError(f"{folds} folds need at least {folds} rows, not {len(data.y)}.")
    random = np.random.RandomState(seed)
    made = []
    for _ in range(repeats):
        # Dealing the rows out like cards, class after class, gives each fold its share of each.
        deck = np.concatenate(rows_by_class(data, random))
        for k in range(folds):
            train = random.permutation(np.delete(deck, slice(k, None, folds)))
            made.append(Fold(train, np.sort(deck[k::folds]), int(random.randint(2**31 - 1))))
    return made


def cross_validate(
    data: Dataset,
    folds: int = 5,
    repeats: int = 20,
    epochs: int = 1000,
    n_hidden: int = 5,
    learning_rate: float = 0.01,
    batch_size: int = 10,
    seed: int = 0,
) -> CrossValidation:
    """Train and test folds × repeats networks, each with its own scaler and initial weights."""
    made = make_folds(data, folds, repeats, seed)
    nets = [initialize(data.X.shape[1], n_hidden, len(data.classes), fold.seed) for fold in made]

    def train_group(group: list[int], advance: Callable[[int], None]) -> list[Network]:
        X, Y = map(stack, zip(*(made[k].prepare(data)[:2] for k in group)))
        start = stack_networks([nets[k] for k in group])
        for trained in descend(start, X, Y, epochs, learning_rate, batch_size, seed=seed):  # noqa: B007
            advance(len(group))
        return [Network(*net) for net in unstack_networks(trained)]

    with progress(f"Training {len(made)} networks", len(made) * epochs) as advance:
        for group in _groups(made, row_size=data.X.shape[1] + len(data.classes)):
            for k, net in zip(group, train_group(group, advance)):
                nets[k] = net
    predictions = [predict(net, fold.prepare(data)[2]) for net, fold in zip(nets, made)]
    return CrossValidation(data, made, nets, predictions)


def _groups(folds: list[Fold], row_size: int) -> Iterator[list[int]]:
    """The folds that can share a stack: of one size, and not too many for the memory."""
    for size in sorted({len(fold.train) for fold in folds}):
        alike = [k for k, fold in enumerate(folds) if len(fold.train) == size]
        most = max(1, STACK_LIMIT // (size * row_size))
        yield from (group.tolist() for group in np.array_split(alike, ceil(len(alike) / most)))
