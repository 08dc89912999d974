"""Gradients by finite differences: slow, but independent of backpropagation."""

from collections.abc import Callable

import numpy as np

from ._support.checked import checked
from .network import Array, Parameters, loss


def numerical_gradient(f: Callable[[Array], float], x: Array, step: float = 1e-5) -> Array:
    """The slope of f with respect to each entry of x."""
    x = np.asarray(x, dtype=float)
    slopes = np.zeros(x.shape)
    for index in np.ndindex(x.shape):
        nudge = np.zeros(x.shape)
        nudge[index] = step  # move one entry and hold the others still
        slopes[index] = (f(x + nudge) - f(x - nudge)) / (2 * step)
    return slopes


@checked
def numerical_gradients(net: Parameters, X: Array, Y: Array, step: float = 1e-5) -> Parameters:
    """The measured gradients of the loss, summed over the rows as `gradients` sums them."""
    W1, b1, W2, b2 = net

    def summed_loss(W1: Array, b1: Array, W2: Array, b2: Array) -> float:
        return len(X) * float(loss(Parameters(W1, b1, W2, b2), X, Y))

    dW1 = numerical_gradient(lambda nudged: summed_loss(nudged, b1, W2, b2), W1, step)
    db1 = numerical_gradient(lambda nudged: summed_loss(W1, nudged, W2, b2), b1, step)
    dW2 = numerical_gradient(lambda nudged: summed_loss(W1, b1, nudged, b2), W2, step)
    db2 = numerical_gradient(lambda nudged: summed_loss(W1, b1, W2, nudged), b2, step)
    return Parameters(dW1, db1, dW2, db2)
