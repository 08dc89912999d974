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


def balanced_accuracy(counts: Array) -> float:
    recall = np.diag(counts) / counts.sum(axis=1)
    return recall.mean()


def cheapest(y_hat: Array, costs: Array) -> Array:
    average_cost = y_hat @ costs
    return average_cost.argmin(axis=1)


_random = np.random.RandomState(0)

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
        ],
    ),
    "confusion_matrix": Task(
        evaluation.confusion_matrix,
        GUESSES,
        mistakes=[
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
    ),
    "rare_precision": Task(
        16 / (16 + 49),
        mistakes=[
            Mistake("that is the recall, the share of infected plants that are flagged", 0.8),
            Mistake("that is the share of healthy plants that are left alone", 0.95),
            Mistake("that is the accuracy over all the plants, flagged or not", 0.947),
            Mistake("that would be right if half of the plants were infected", 80 / 85),
            Mistake("the 5% is a share of the healthy plants, not of all of them", 16 / 66),
            Mistake("that is the share of flagged plants that are healthy", 49 / 65),
            Mistake("that is a percentage, where a share from 0 to 1 is wanted", 1600 / 65),
        ],
    ),
    "balanced_accuracy": Task(
        balanced_accuracy,
        arrays(
            ([[8, 2], [1, 1]],),
            ([[5, 0, 0], [1, 6, 3], [0, 2, 29]],),
            ([[98, 0], [2, 0]],),
        ),
        mistakes=[
            Mistake(
                "that is the plain accuracy, in which a common class counts for more",
                lambda counts: np.trace(counts) / counts.sum(),
            ),
            Mistake(
                "you make the predicted classes equally common, instead of the true ones",
                lambda counts: balanced_accuracy(counts.T),
            ),
        ],
    ),
    "cheapest": Task(
        cheapest,
        [
            *arrays(([[0.8, 0.2], [0.95, 0.05]], [[0, 1], [10, 0]])),
            (_random.dirichlet([1] * 3, 8), np.array([[0, 1, 4], [6, 0, 1], [2, 3, 0]])),
            (_random.dirichlet([1] * 4, 12), _random.uniform(0, 5, (4, 4))),
        ],
        mistakes=[
            Mistake(
                "you read the rows of costs as predictions, but they are the true classes",
                lambda y_hat, costs: cheapest(y_hat, costs.T),
            ),
            Mistake(
                "you pick the most probable class, whatever the costs",
                lambda y_hat, costs: y_hat.argmax(axis=1),
            ),
        ],
    ),
}
