"""Every exercise: its right answer, its hint, and the inputs on which a function is tried."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from .. import blackboard, data, evaluation, network, preprocessing, training
from ..network import Array, Parameters


class Task(NamedTuple):
    section: str
    right: Any  # a function, a number or a set of words
    hint: str
    cases: Sequence[tuple] = ()  # a function's arguments, the smallest first
    extremes: Sequence[tuple] = ()  # tried once all of `cases` pass
    working: str = ""  # how a number or a set of words is arrived at
    needs: Sequence[Callable] = ()  # other functions that the solution spells out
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


def _diagnosis(section: str, cause: str, hint: str, working: str) -> Task:
    return Task(section, {cause}, hint, working=working)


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
        "Any comparison with NaN is False, so ask which cells are good, and keep the other rows. "
        "Look up .all(axis=1) and np.flatnonzero.",
        _arrays(
            ([[5.1, -3.5]],),
            ([[5.1, 3.5], [4.9, np.nan]],),
            ([[5.1, 3.5, 1.4], [4.9, 3.0, 1.4]],),
            ([[0.0, 3.5], [4.9, 3.0], [np.nan, -1.0], [6.3, 2.5]],),
        ),
        gist=lambda rows: np.ravel(sorted(rows)),  # a set will do, or the tuple from np.where
    ),
    "features": Task(
        "1.3",
        MEASUREMENTS,
        "Which columns could you fill in for a flower that you have only just picked?",
        working="Only these can be measured on a new flower.",
    ),
    "one_hot": Task(
        "1.4",
        preprocessing.one_hot,
        "Start from np.zeros with a row for each label and a column for each class.",
        _arrays(([1], 2), ([1, 2, 0], 3), ([2, 0, 1, 1, 2], 3), ([0, 1, 0], 3), ([3, 0, 3], 5)),
    ),
    "split_rows": Task(
        "1.5",
        preprocessing.split_rows,
        "Cut `order` into two pieces. An array of row numbers can index both X and y.",
        _arrays(
            ([[5.1], [7.0], [6.3]], [0, 1, 2], [2, 0, 1], 2),
            (_any(7, 3), [0, 0, 0, 1, 1, 2, 2], [4, 0, 6, 2, 5, 3, 1], 4),
        ),
    ),
    "scale_test": Task(
        "1.6",
        scale_test,
        "axis=0 gives one statistic for each column. Which set may they come from?",
        [(_any(n, d), _any(k, d)) for n, k, d in [(3, 2, 2), (3, 3, 3), (6, 1, 4), (8, 5, 2)]],
    ),
    "neuron": Task(
        "2.2",
        float(np.dot([5.0, 3.0, 1.5, 0.5], [0.2, -0.4, 0.6, 1.0]) - 0.5),
        "Multiply each measurement by its own weight, add the four products, then add the bias.",
        working="5 × 0.2 + 3 × (−0.4) + 1.5 × 0.6 + 0.5 × 1 − 0.5",
    ),
    "sigmoid": Task(
        "2.3",
        network.sigmoid,
        "np.exp works on a whole array at once. Mind the brackets around the denominator.",
        [(_any(n, m),) for n, d, m, c in SHAPES],
        _arrays(([[-1000.0, 0.0, 1000.0]],)),
    ),
    "softmax": Task(
        "2.6",
        network.softmax,
        "Take each row's maximum and each row's sum with axis=1 and keepdims=True.",
        [(_any(n, c),) for n, d, m, c in SHAPES],
        _arrays(
            ([[1000.0, 999.0]],),
            ([[1000.0, 1001.0, 999.0], [-1000.0, -1001.0, -998.0]],),
            ([[0.0, 2000.0]],),
        ),
    ),
    "forward": Task(
        "2.7",
        network.forward,
        "Four lines, one for each formula. @ is the matrix product, with the flowers on its left.",
        [(net, X) for net, X, Y in BATCHES],
    ),
    "cross_entropy": Task(
        "2.8",
        network.cross_entropy,
        "Y * np.log(y_hat) is zero except at the true classes. Sum along each row, then average.",
        PREDICTIONS,
    ),
    "chain_rule": Task(
        "3.2",
        2 * (3 * 2 + 1 - 4) * 3.0,
        "Go forward to find z. Then multiply the local slopes along the path from w to L.",
        working="z = 3 × 2 + 1 = 7, so dL/dz = 2 × (7 − 4) = 6; dz/dw = x = 3; 6 × 3",
    ),
    "sigmoid_slope": Task(
        "3.3",
        sigmoid_slope,
        "The argument is h, which is σ(z) already.",
        [(_unit(n, m),) for n, d, m, c in SHAPES],
    ),
    "output_error": Task(
        "3.5",
        network.output_error,
        "Read the last line of the derivation. It really is that short.",
        PREDICTIONS,
    ),
    "hidden_error": Task(
        "3.7",
        network.hidden_error,
        "e_o is (n, c), W2 is (m, c) and the result is (n, m). Which product has that shape?",
        [(_any(n, c), _any(m, c), _unit(n, m)) for n, d, m, c in SHAPES],
    ),
    "gradients": Task(
        "3.9",
        network.gradients,
        "Run forward, find both errors, then for each layer: input transposed, times error.",
        BATCHES,
    ),
    "hand_z_h": Task(
        "4.2",
        EXAMPLE["z_h"][1],
        "The weights into hidden unit 2 are the second column of W1.",
        working="5.1 × (−0.3) + 3.5 × 0.2 + 1.4 × (−0.1) + 0.2 × 0.4 + 0.2",
    ),
    "hand_e_h": Task(
        "4.3",
        EXAMPLE["e_h"][1],
        "The weights out of hidden unit 2 are the second row of W2. Then multiply by h (1 − h).",
        working="Each e_o times its weight in row 2 of W2, summed, times h (1 − h) of unit 2.",
    ),
    "hand_update": Task(
        "4.5",
        EXAMPLE["new_W2"][0, 0],
        "New weight = old weight − η × gradient. This gradient is negative.",
        working="The old weight, 0.1, less η = 0.1 times the gradient h_1 e_o,1.",
    ),
    "slips": Task(
        "4.7",
        {"z_h", "z_o", "y_hat", "e_h"},
        "Recompute each line from the printed line before it, not from our right values.",
        working="h, the loss and e_o follow from the printed lines before them. These do not.",
    ),
    "initialize": Task(
        "5.2",
        network.initialize,
        "random = np.random.RandomState(seed) has .uniform(low, high, size) and .standard_normal.",
        [(d, m, c, seed) for seed, (n, d, m, c) in enumerate(SHAPES)],
    ),
    "update": Task(
        "5.3",
        network.update,
        "Build four new arrays, and return Parameters(W1, b1, W2, b2). Do not use -=.",
        [(_net(d, m, c), _net(d, m, c), n / 10) for n, d, m, c in SHAPES],
    ),
    "own_network": Task(
        "5.3",
        network.gradients,
        "Copy your answers from lessons 02 and 03 into this cell, with `gradients` last.",
        BATCHES,
        needs=[
            network.sigmoid,
            network.softmax,
            network.forward,
            network.output_error,
            network.hidden_error,
        ],
    ),
    "train_epoch": Task(
        "5.3",
        training.train_epoch,
        "range(0, len(X), batch_size) gives each batch's start. A slice may run past the end.",
        [(*batch, 0.5, size) for batch, size in zip(BATCHES, [1, 1, 3, 2, 3])],
    ),
    "steps": Task(
        "5.4",
        9 * 300.0,
        "There is one update for each batch, and a short last batch counts too.",
        working="84 rows make 8 batches of 10 and one of 4; 9 updates × 300 epochs",
    ),
    "most_probable": Task(
        "6.1",
        evaluation.most_probable,
        "You want the position of the largest entry, and one for each row: look up argmax.",
        [(y_hat,) for y_hat, Y in PREDICTIONS],
    ),
    "accuracy": Task(
        "6.2",
        evaluation.accuracy,
        "y == predicted is an array of True and False, which count as 1 and 0.",
        [guess[:2] for guess in GUESSES],
    ),
    "confusion_matrix": Task(
        "6.3",
        evaluation.confusion_matrix,
        "Start from a square of zeros. Each flower adds 1 to one cell.",
        GUESSES,
    ),
    "precision_recall": Task(
        "6.4",
        evaluation.precision_recall,
        "np.diag gives the right answers. A column holds all flowers predicted as one class.",
        _arrays(([[3, 1], [2, 4]],), ([[5, 0, 0], [1, 6, 3], [0, 2, 9]],)),
    ),
    "case_1": _diagnosis(
        "7.1",
        "labels",
        "The code can learn ten rows. Do the species look as they did in lesson 01?",
        "The three species have almost the same mean petal, so the labels are on the wrong rows.",
    ),
    "case_2": _diagnosis(
        "7.2",
        "log of zero",
        "Everything up to y_hat is finite. What does the loss do to the smallest probability?",
        "The weights and probabilities are finite, so the NaN arises in the loss itself.",
    ),
    "safe_cross_entropy": Task(
        "7.2",
        network.cross_entropy,
        "np.maximum can lift every probability to a tiny floor before the logarithm.",
        PREDICTIONS,
        _arrays(
            ([[1.0, 0.0]], [[1.0, 0.0]]),
            ([[0.0, 0.3, 0.7]], [[0.0, 1.0, 0.0]]),
            ([[0.0, 1.0]], [[1.0, 0.0]]),
        ),
        gist=lambda loss: 9 if 9 < loss < np.inf else loss,  # any tiny floor will do
    ),
    "case_3": _diagnosis(
        "7.3",
        "scale",
        "What is h (1 − h) when h is 0 or 1, and what made z_h so large?",
        "Huge inputs saturate every hidden unit, so no gradient reaches W1.",
    ),
    "case_4": _diagnosis(
        "7.4",
        "hidden error",
        "Which quantity do the two failing gradients use, and the two passing ones do not?",
        "W1 and b1 are both wrong and W2 and b2 both right. Only e_h separates them.",
    ),
    "case_5": _diagnosis(
        "7.5",
        "test scaling",
        "The flowers and the weights are the same in both calls. What else goes into the inputs?",
        "The batch was scaled by its own mean, which makes any batch look average.",
    ),
    "case_6": _diagnosis(
        "7.6",
        "leak",
        "Which feature would you be unable to measure on a new flower?",
        "The file is sorted by species, so the row number gives the label away.",
    ),
}
