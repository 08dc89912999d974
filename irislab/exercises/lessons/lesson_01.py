"""The exercises of lesson 01: preparing the data."""

import numpy as np

from ... import data, preprocessing
from ...network import Array
from ..inputs import Draw, arrays
from ..task import Mistake, Task

draw = Draw(1)

MEASUREMENTS = {"sepal length (cm)", "sepal width (cm)", "petal length (cm)", "petal width (cm)"}


def scale_test(X_train: Array, X_test: Array) -> Array:
    return (X_test - X_train.mean(axis=0)) / X_train.std(axis=0)


TASKS = {
    "impossible_rows": Task(
        data.impossible_rows,
        arrays(
            ([[5.1, -3.5]],),
            ([[0.001, 0.2], [250.0, 1.0], [1.4, -0.001]],),
            ([[5.1, 3.5], [4.9, np.nan]],),
            ([[5.1, 3.5, 1.4], [4.9, 3.0, 1.4]],),
            ([[0.0, 3.5], [4.9, 3.0], [np.nan, -1.0], [6.3, 2.5]],),
        ),
        ways=[lambda X: np.flatnonzero((np.isnan(X) | (X <= 0)).any(axis=1))],
        gist=lambda rows: np.ravel(sorted(rows)),
        mistakes=[
            Mistake(
                "a missing value slips through: NaN is neither above nor below zero",
                lambda X: np.flatnonzero((X <= 0).any(axis=1)),
                lambda X: np.flatnonzero((X < 0).any(axis=1)),
            ),
            Mistake(
                "you accept a length of exactly zero",
                lambda X: np.flatnonzero(~(X >= 0).all(axis=1)),
            ),
        ],
    ),
    "features": Task(
        MEASUREMENTS,
        mistakes=[
            Mistake(
                "a row counter is no measurement, and in a sorted file it gives the species away",
                {"id"},
            ),
            Mistake(
                "the label, or a copy of it, is among your inputs, so the network could read off "
                "the answer",
                {"species", "species code"},
            ),
        ],
    ),
    "one_hot": Task(
        preprocessing.one_hot,
        arrays(([1], 2), ([1, 2, 0], 3), ([2, 0, 1, 1, 2], 3), ([0, 1, 0], 3), ([3, 0, 3], 5)),
        mistakes=[
            Mistake(
                "you count the classes in y, so a class that is absent loses its column",
                lambda y, c: np.eye(y.max() + 1)[y],
                lambda y, c: y[:, None] == np.unique(y),
                lambda y, c: np.eye(len(set(y)))[y],
            ),
        ],
    ),
    "split_rows": Task(
        preprocessing.split_rows,
        arrays(
            ([[5.1], [7.0], [6.3]], [0, 1, 2], [2, 0, 1], 2),
            (draw.numbers(7, 3), [0, 0, 0, 1, 1, 2, 2], [4, 0, 6, 2, 5, 3, 1], 4),
            (draw.numbers(6, 2), [0, 1, 2, 3, 4, 5], [3, 5, 0, 4, 1, 2], 2),
        ),
        ways=[lambda X, y, order, n: (X[order][:n], y[order][:n], X[order][n:], y[order][n:])],
        mistakes=[
            Mistake(
                "you cut the rows without shuffling them, so a sorted table leaves a species out "
                "of "
                "training",
                lambda X, y, order, n: (X[:n], y[:n], X[n:], y[n:]),
            ),
            Mistake(
                "you shuffle the measurements but not the labels, so flowers get each other's "
                "species",
                lambda X, y, order, n: (X[order[:n]], y[:n], X[order[n:]], y[n:]),
            ),
        ],
    ),
    "scale_test": Task(
        scale_test,
        arrays(([[1, 20], [2, 50], [6, 30]], [[4, 10]]), ([[0.01], [0.02]], [[0.04]]))
        + [
            (draw.numbers(n, d), draw.numbers(k, d))
            for n, k, d in [(3, 2, 2), (3, 3, 3), (6, 1, 4), (8, 5, 2)]
        ],
        mistakes=[
            Mistake(
                "you scale the test set by its own statistics, so a flower's inputs depend on its"
                " company",
                lambda A, B: (B - B.mean(axis=0)) / B.std(axis=0),
            ),
            Mistake(
                "your statistics include the test rows, which must stay unseen",
                lambda A, B: (B - np.vstack([A, B]).mean(axis=0)) / np.vstack([A, B]).std(axis=0),
            ),
            Mistake(
                "you use one mean and one spread for the whole table, but each column needs its "
                "own",
                lambda A, B: (B - A.mean()) / A.std(),
            ),
            Mistake(
                "your standard deviation divides by n − 1, as pandas does; the course divides by "
                "n, as "
                "NumPy does",
                lambda A, B: (B - A.mean(axis=0)) / A.std(axis=0, ddof=1),
            ),
        ],
    ),
}
