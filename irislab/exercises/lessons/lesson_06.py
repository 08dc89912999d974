"""The exercises of lesson 06: evaluation."""

import numpy as np

from ... import evaluation
from ...network import Array
from ..inputs import PREDICTIONS, arrays
from ..task import Mistake, Task

GUESSES = arrays(
    ([0], [1], 2),
    ([2, 1], [2, 1], 3),
    ([0, 1, 1], [0, 1, 0], 2),
    ([0, 1, 2, 2, 2], [0, 2, 2, 2, 0], 3),
    ([0, 0, 1, 3, 3, 3], [0, 1, 1, 1, 0, 0], 5),
)


def _counts(y: Array, predicted: Array, c: int) -> Array:
    return np.eye(c)[y].T @ np.eye(c)[predicted]


TASKS = {
    "most_probable": Task(
        evaluation.most_probable,
        arrays(([[0.3, 0.3, 0.4], [0.34, 0.35, 0.31]],)) + [(y_hat,) for y_hat, Y in PREDICTIONS],
        mistakes=[
            Mistake(
                "you pick the best flower for each class, instead of the best class for each "
                "flower",
                lambda p: p.argmax(axis=0),
            ),
            Mistake(
                "you return the largest probability instead of its position",
                lambda p: p.max(axis=1),
            ),
        ],
    ),
    "accuracy": Task(
        evaluation.accuracy,
        [guess[:2] for guess in GUESSES],
        mistakes=[
            Mistake(
                "you count the right answers, but accuracy is their share",
                lambda y, p: (y == p).sum(),
            ),
            Mistake(
                "you return a percentage, where a share from 0 to 1 is wanted",
                lambda y, p: 100 * (y == p).mean(),
            ),
        ],
    ),
    "confusion_matrix": Task(
        evaluation.confusion_matrix,
        GUESSES,
        mistakes=[
            Mistake(
                "your rows are the predictions, but here rows are the true classes",
                lambda y, p, c: _counts(p, y, c),
            ),
            Mistake(
                "a cell never gets past 1: with arrays as indices, += counts a repeated cell only"
                " once",
                lambda y, p, c: _counts(y, p, c) > 0,
            ),
        ],
    ),
    "precision_recall": Task(
        evaluation.precision_recall,
        arrays(([[3, 1], [2, 4]],), ([[5, 0, 0], [1, 6, 3], [0, 2, 9]],)),
        mistakes=[
            Mistake(
                "precision and recall have changed places: a row holds a true class, and a column"
                " a "
                "predicted one",
                lambda C: (np.diag(C) / C.sum(axis=1), np.diag(C) / C.sum(axis=0)),
            )
        ],
    ),
}
