"""The closing problems of lesson 03: another activation, another loss, and one more step back."""

import numpy as np

from ...network import Array
from ..inputs import PREDICTIONS, SHAPES, Draw
from ..task import Mistake, Task

draw = Draw(303)


def tanh_slope(h: Array) -> Array:
    return 1 - h**2


def input_gradient(e_h: Array, W1: Array) -> Array:
    return e_h @ W1.T


def squared_output_error(y_hat: Array, Y: Array) -> Array:
    g = y_hat - Y
    return y_hat * (g - (g * y_hat).sum(axis=1, keepdims=True))


TASKS = {
    "tanh_slope": Task(
        tanh_slope,
        [(2 * draw.shares(n, m) - 1,) for n, d, m, c in SHAPES],
        mistakes=[
            Mistake("you apply tanh again, but h is tanh(z) already", lambda h: np.cosh(h) ** -2),
            Mistake("that is the sigmoid's slope, and tanh has its own", lambda h: h * (1 - h)),
        ],
    ),
    "input_gradient": Task(
        input_gradient, [(draw.numbers(n, m), draw.numbers(d, m)) for n, d, m, c in SHAPES]
    ),
    "squared_output_error": Task(
        squared_output_error,
        PREDICTIONS,
        mistakes=[
            Mistake(
                "that is this loss's slope with respect to ŷ. There is no logarithm here to cancel "
                "the softmax's slopes, so you still have to go back through them",
                lambda y_hat, Y: y_hat - Y,
            ),
            Mistake(
                "you follow only the path through a score's own probability, but a score moves "
                "the other probabilities too",
                lambda y_hat, Y: (y_hat - Y) * y_hat * (1 - y_hat),
            ),
        ],
    ),
}
