"""Every exercise: its right answer, and the inputs on which a function is tried."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from .. import blackboard, data, evaluation, network, preprocessing, training
from ..network import Array, Parameters


class Task(NamedTuple):
    section: str
    right: Any  # a function, a number or a set of words
    cases: Sequence[tuple] = ()  # a function's arguments, the smallest first
    extremes: Sequence[tuple] = ()  # tried once all of `cases` pass
    gist: Callable = lambda result: result  # the part of a result that has to be right


def scale_test(X_train: Array, X_test: Array) -> Array:
    return (X_test - X_train.mean(axis=0)) / X_train.std(axis=0)


def sigmoid_slope(h: Array) -> Array:
    return h * (1 - h)


_random = np.random.RandomState(1)
# (rows, features, hidden units, classes). Square shapes let a missing transpose run unnoticed.
SHAPES = [(1, 2, 3, 2), (2, 2, 2, 2), (3, 3, 3, 3), (5, 4, 2, 3), (7, 3, 5, 4)]


def _any(*shape: int) -> Array:
    return _random.uniform(-2, 2, shape).round(1)


def _unit(*shape: int) -> Array:
    return _random.uniform(0.1, 0.9, shape).round(2)


def _y_hat(n: int, c: int) -> Array:
    return network.softmax(_any(n, c) / 2)


def _Y(n: int, c: int) -> Array:
    return np.eye(c)[_random.randint(c, size=n)]


def _net(d: int, m: int, c: int) -> Parameters:
    return Parameters(_any(d, m), _any(m), _any(m, c), _any(c))


def _arrays(*cases: tuple) -> list[tuple]:
    return [tuple(np.array(x) if isinstance(x, list) else x for x in case) for case in cases]


EXAMPLE = blackboard.worked_example()
MEASUREMENTS = {"sepal length (cm)", "sepal width (cm)", "petal length (cm)", "petal width (cm)"}
PREDICTIONS = [(_y_hat(n, c), _Y(n, c)) for n, d, m, c in SHAPES]
BATCHES = [(_net(d, m, c), _any(n, d), _Y(n, c)) for n, d, m, c in SHAPES]
GUESSES = _arrays(
    ([0], [1], 2),
    ([0, 1, 1], [0, 1, 0], 2),
    ([0, 1, 2, 2, 2], [0, 2, 2, 2, 0], 3),
    ([0, 0, 1, 3, 3, 3], [0, 1, 1, 1, 0, 0], 5),
)

TASKS = {
    "impossible_rows": Task(
        "1.2",
        data.impossible_rows,
        _arrays(
            ([[5.1, -3.5]],),
            ([[5.1, 3.5], [4.9, np.nan]],),
            ([[5.1, 3.5, 1.4], [4.9, 3.0, 1.4]],),
            ([[0.0, 3.5], [4.9, 3.0], [np.nan, -1.0], [6.3, 2.5]],),
        ),
        gist=lambda rows: np.ravel(sorted(rows)),  # a set will do, or the tuple from np.where
    ),
    "features": Task("1.3", MEASUREMENTS),
    "one_hot": Task(
        "1.4",
        preprocessing.one_hot,
        _arrays(([1], 2), ([1, 2, 0], 3), ([2, 0, 1, 1, 2], 3), ([0, 1, 0], 3), ([3, 0, 3], 5)),
    ),
    "split_rows": Task(
        "1.5",
        preprocessing.split_rows,
        _arrays(
            ([[5.1], [7.0], [6.3]], [0, 1, 2], [2, 0, 1], 2),
            (_any(7, 3), [0, 0, 0, 1, 1, 2, 2], [4, 0, 6, 2, 5, 3, 1], 4),
        ),
    ),
    "scale_test": Task(
        "1.6",
        scale_test,
        [(_any(n, d), _any(k, d)) for n, k, d in [(3, 2, 2), (3, 3, 3), (6, 1, 4), (8, 5, 2)]],
    ),
    "neuron": Task("2.2", float(np.dot([5.0, 3.0, 1.5, 0.5], [0.2, -0.4, 0.6, 1.0]) - 0.5)),
    "sigmoid": Task(
        "2.3",
        network.sigmoid,
        [(_any(n, m),) for n, d, m, c in SHAPES],
        _arrays(([[-1000.0, 0.0, 1000.0]],)),
    ),
    "softmax": Task(
        "2.6",
        network.softmax,
        [(_any(n, c),) for n, d, m, c in SHAPES],
        _arrays(
            ([[1000.0, 999.0]],),
            ([[1000.0, 1001.0, 999.0], [-1000.0, -1001.0, -998.0]],),
            ([[0.0, 2000.0]],),
        ),
    ),
    "forward": Task("2.7", network.forward, [(net, X) for net, X, Y in BATCHES]),
    "cross_entropy": Task("2.8", network.cross_entropy, PREDICTIONS),
    "chain_rule": Task("3.2", 2 * (3 * 2 + 1 - 4) * 3.0),
    "sigmoid_slope": Task("3.3", sigmoid_slope, [(_unit(n, m),) for n, d, m, c in SHAPES]),
    "output_error": Task("3.5", network.output_error, PREDICTIONS),
    "hidden_error": Task(
        "3.7",
        network.hidden_error,
        [(_any(n, c), _any(m, c), _unit(n, m)) for n, d, m, c in SHAPES],
    ),
    "gradients": Task("3.9", network.gradients, BATCHES),
    "hand_z_h": Task("4.2", EXAMPLE["z_h"][1]),
    "hand_e_h": Task("4.3", EXAMPLE["e_h"][1]),
    "hand_update": Task("4.5", EXAMPLE["new_W2"][0, 0]),
    "slips": Task("4.7", {"z_h", "z_o", "y_hat", "e_h"}),
    "initialize": Task(
        "5.2", network.initialize, [(d, m, c, seed) for seed, (n, d, m, c) in enumerate(SHAPES)]
    ),
    "update": Task(
        "5.3", network.update, [(_net(d, m, c), _net(d, m, c), n / 10) for n, d, m, c in SHAPES]
    ),
    "own_network": Task("5.3", network.gradients, BATCHES),
    "train_epoch": Task(
        "5.3",
        training.train_epoch,
        [(*batch, 0.5, size) for batch, size in zip(BATCHES, [1, 1, 3, 2, 3])],
    ),
    "steps": Task("5.4", 9 * 300.0),
    "most_probable": Task("6.1", evaluation.most_probable, [(y_hat,) for y_hat, Y in PREDICTIONS]),
    "accuracy": Task("6.2", evaluation.accuracy, [guess[:2] for guess in GUESSES]),
    "confusion_matrix": Task("6.3", evaluation.confusion_matrix, GUESSES),
    "precision_recall": Task(
        "6.4",
        evaluation.precision_recall,
        _arrays(([[3, 1], [2, 4]],), ([[5, 0, 0], [1, 6, 3], [0, 2, 9]],)),
    ),
    "case_1": Task("7.1", {"labels"}),
    "case_2": Task("7.2", {"log of zero"}),
    "safe_cross_entropy": Task(
        "7.2",
        network.cross_entropy,
        PREDICTIONS,
        _arrays(
            ([[1.0, 0.0]], [[1.0, 0.0]]),
            ([[0.0, 0.3, 0.7]], [[0.0, 1.0, 0.0]]),
            ([[0.0, 1.0]], [[1.0, 0.0]]),
        ),
        gist=lambda loss: 9 if 9 < loss < np.inf else loss,  # any tiny floor will do
    ),
    "case_3": Task("7.3", {"scale"}),
    "case_4": Task("7.4", {"hidden error"}),
    "case_5": Task("7.5", {"test scaling"}),
    "case_6": Task("7.6", {"leak"}),
}


def task(name: str) -> Task:
    if name not in TASKS:
        raise ValueError(f"There is no exercise {name!r}. The exercises are: {', '.join(TASKS)}.")
    return TASKS[name]
