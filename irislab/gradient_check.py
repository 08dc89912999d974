"""Gradients by finite differences: slow, but independent of backpropagation."""

from collections.abc import Callable

import numpy as np

from ._support import checked
from .network import Array, Parameters


def numerical_gradient(f: Callable[[Array], float], x: Array, step: float = 1e-5) -> Array:
    x = np.asarray(x, dtype=float)
    slopes = np.zeros(x.shape)
    for index in np.ndindex(x.shape):
        nudge = np.zeros(x.shape)
        nudge[index] = step  # move one entry and hold the others still
        slopes[index] = (f(x + nudge) - f(x - nudge)) / (2 * step)
    return slopes


def numerical_gradients(net: Parameters, X: Array, Y: Array, step: float = 1e-5) -> Parameters:
    """The measured gradients of the loss, summed over the rows as `gradients` sums them."""

    def slopes(name: str) -> Array:
        def summed_loss(value: Array) -> float:
            return len(X) * checked.loss(net._replace(**{name: value}), X, Y)

        return numerical_gradient(summed_loss, getattr(net, name), step)

    return Parameters(*map(slopes, net._fields))
