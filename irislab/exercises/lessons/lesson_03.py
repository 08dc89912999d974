"""The exercises of lesson 03: backpropagation."""

import numpy as np

from ... import network
from ...network import Array, Parameters, forward, gradients, hidden_error, sigmoid
from ..inputs import BATCHES, PREDICTIONS, SHAPES, Draw
from ..task import Mistake, Task

draw = Draw(3)


def sigmoid_slope(h: Array) -> Array:
    return h * (1 - h)


def _slope_of_z(net: Parameters, X: Array, Y: Array) -> Parameters:
    z_h, _, _, y_hat = forward(net, X)
    e_h = hidden_error(y_hat - Y, net.W2, z_h)
    return gradients(net, X, Y)._replace(W1=X.T @ e_h, b1=e_h.sum(axis=0))


def _slope_first(net: Parameters, X: Array, Y: Array) -> Parameters:
    _, h, _, y_hat = forward(net, X)
    e_o = y_hat - Y
    e_h = h * (1 - h) * (e_o @ net.W2.T)
    return Parameters(X.T @ e_h, e_h.sum(axis=0), h.T @ e_o, e_o.sum(axis=0))


def tanh_slope(h: Array) -> Array:
    return 1 - h**2


def input_gradient(e_h: Array, W1: Array) -> Array:
    return e_h @ W1.T


def squared_output_error(y_hat: Array, Y: Array) -> Array:
    g = y_hat - Y
    return y_hat * (g - (g * y_hat).sum(axis=1, keepdims=True))


TASKS = {
    "chain_rule": Task(
        2 * (3 * 2 + 1 - 4) * 3.0,
        mistakes=[Mistake("that is the slope with respect to z: one more link leads on to w", 6.0)],
    ),
    "sigmoid_slope": Task(
        sigmoid_slope,
        [(draw.shares(n, m),) for n, d, m, c in SHAPES],
        mistakes=[
            Mistake(
                "you apply σ again, but h is σ(z) already", lambda h: sigmoid(h) * (1 - sigmoid(h))
            )
        ],
    ),
    "output_error": Task(
        network.output_error,
        PREDICTIONS,
        mistakes=[
            Mistake(
                "your output error has the wrong sign, so training would climb the loss",
                lambda p, Y: Y - p,
            ),
            Mistake(
                "you multiply by a softmax derivative, but it is already inside the output error,"
                " where it "
                "cancelled against the logarithm's",
                lambda p, Y: (p - Y) * p * (1 - p),
            ),
            Mistake(
                "that is the slope with respect to y_hat: it has yet to pass back through the "
                "softmax",
                lambda p, Y: -Y / p,
            ),
            Mistake(
                "you divide by the number of flowers, taking a mean, but this course sums its "
                "gradients "
                "over the batch",
                lambda p, Y: (p - Y) / len(Y),
            ),
        ],
    ),
    "hidden_error": Task(
        network.hidden_error,
        [(draw.numbers(n, c), draw.numbers(m, c), draw.shares(n, m)) for n, d, m, c in SHAPES],
        ways=[lambda e, W, h: (W @ e.T).T * (h * (1 - h))],
        mistakes=[
            Mistake(
                "you apply the sigmoid twice: h is σ(z_h) already, so the slope comes from h "
                "itself",
                lambda e, W, h: e @ W.T * sigmoid(h) * (1 - sigmoid(h)),
            ),
            Mistake(
                "you leave out the sigmoid's derivative σ′: the error must pass back through the "
                "activation "
                "too",
                lambda e, W, h: e @ W.T,
            ),
            Mistake(
                "one of the two factors of the sigmoid's derivative is missing",
                lambda e, W, h: e @ W.T * h,
                lambda e, W, h: e @ W.T * (1 - h),
            ),
            Mistake(
                "you use W2 without its transpose, which runs only when W2 is square and then "
                "mixes up the "
                "weights",
                lambda e, W, h: e @ W * h * (1 - h),
            ),
        ],
    ),
    "gradients": Task(
        network.gradients,
        BATCHES,
        ways=[_slope_first],
        mistakes=[
            Mistake(
                "you compute the sigmoid's slope from z_h, but the formula takes the activation h",
                _slope_of_z,
            ),
        ],
    ),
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
