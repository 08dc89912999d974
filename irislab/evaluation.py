"""How good are the predictions? `y` holds the true class numbers throughout."""

from typing import Any

import numpy as np

from ._support import checked, require
from .network import Array, Parameters


def most_probable(y_hat: Array) -> Array:
    return y_hat.argmax(axis=1)


def predict(net: Parameters, X: Any) -> Array:
    """The class number that the network gives each row of X."""
    return most_probable(checked.forward(net, X).y_hat)


def accuracy(y: Any, predicted: Any) -> float:
    y, predicted = require.numbers("y", y, ndim=1), require.numbers("predicted", predicted, ndim=1)
    require.same_rows(y=y, predicted=predicted)
    return float(np.mean(y == predicted))


def wilson_interval(correct: int, n: int) -> tuple[float, float]:
    """The 95% interval for the true accuracy, after `correct` right answers out of n."""
    require.whole("correct", correct, least=0)
    require.whole("n", n, least=max(1, correct))
    p, z = correct / n, 1.959964
    centre = (p + z**2 / (2 * n)) / (1 + z**2 / n)
    margin = z * (p * (1 - p) / n + z**2 / (4 * n**2)) ** 0.5 / (1 + z**2 / n)
    return max(0.0, float(centre - margin)), min(1.0, float(centre + margin))


def confusion_matrix(y: Any, predicted: Any, n_classes: int) -> Array:
    y = require.labels("y", y, n_classes)
    predicted = require.labels("predicted", predicted, n_classes)
    require.same_rows(y=y, predicted=predicted)
    counts = np.zeros((n_classes, n_classes), dtype=int)
    for true_class, predicted_class in zip(y, predicted):
        counts[true_class, predicted_class] += 1
    return counts


def precision_recall(counts: Array) -> tuple[Array, Array]:
    correct = np.diag(counts)
    with np.errstate(invalid="ignore"):  # 0 / 0 gives NaN: with no cases there is no rate
        precision = correct / np.sum(counts, axis=0)
        recall = correct / np.sum(counts, axis=1)
    return precision, recall
