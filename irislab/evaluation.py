"""How good are the predictions? `y` holds the true class numbers throughout."""

from collections.abc import Sequence

import numpy as np

from ._support import require, stack
from ._support.checked import checked
from .network import Array, Parameters, forward


def most_probable(y_hat: Array) -> Array:
    """For each row of probabilities, the class number of the largest."""
    return y_hat.argmax(axis=1)


@checked
def predict(net: Parameters, X: Array) -> Array:
    """The class number that the network gives each row of X."""
    return most_probable(forward(net, X).y_hat)


@checked
def accuracy(y: Array, predicted: Array) -> float:
    """The share of the predictions that are right."""
    return float(np.mean(y == predicted))


@checked
def loss_curve(history: Sequence[Parameters], X: Array, Y: Array) -> Array:
    """The mean loss per row of each network in `history`."""
    return stack.losses(history, X, Y)


def wilson_interval(correct: int, n: int) -> tuple[float, float]:
    """The 95% interval for the true accuracy, after `correct` right answers out of n."""
    require.whole("correct", correct, least=0)
    require.whole("n", n, least=max(1, correct))
    p, z = correct / n, 1.959964
    centre = (p + z**2 / (2 * n)) / (1 + z**2 / n)
    margin = z * (p * (1 - p) / n + z**2 / (4 * n**2)) ** 0.5 / (1 + z**2 / n)
    return max(0.0, float(centre - margin)), min(1.0, float(centre + margin))


@checked
def confusion_matrix(y: Array, predicted: Array, n_classes: int) -> Array:
    """Row r, column c counts the examples of true class r that were predicted as class c."""
    counts = np.zeros((n_classes, n_classes), dtype=int)
    for true_class, predicted_class in zip(y, predicted):
        counts[true_class, predicted_class] += 1
    return counts


@checked
def precision_recall(counts: Array) -> tuple[Array, Array]:
    """Both rates for each class, from a confusion matrix."""
    correct = np.diag(counts)
    with np.errstate(invalid="ignore"):  # 0 / 0 gives NaN: with no cases there is no rate
        precision = correct / np.sum(counts, axis=0)
        recall = correct / np.sum(counts, axis=1)
    return precision, recall
