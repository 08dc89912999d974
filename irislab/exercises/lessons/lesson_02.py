"""The exercises of lesson 02: the forward pass."""

import numpy as np
from numpy import exp, log

from ... import network
from ...network import Array, forward, sigmoid, softmax
from ..inputs import BATCHES, PREDICTIONS, SHAPES, Draw, arrays
from ..task import Mistake, Task

draw = Draw(2)


def _shares(e: Array, axis: int | None, keepdims: bool = True) -> Array:
    return e / e.sum(axis=axis, keepdims=keepdims)


def absorb_scaling(W1: Array, b1: Array, mean: Array, std: Array) -> tuple[Array, Array]:
    W1_raw = W1 / std.reshape(-1, 1)
    b1_raw = b1 - mean @ W1_raw
    return W1_raw, b1_raw


def loss_from_scores(z_o: Array, Y: Array) -> Array:
    z = z_o - z_o.max(axis=1, keepdims=True)
    log_y_hat = z - np.log(np.exp(z).sum(axis=1, keepdims=True))
    return -(Y * log_y_hat).sum(axis=1).mean()


_random = np.random.RandomState(2)
_SHAPES = [(1, 2), (2, 2), (3, 3), (4, 5), (5, 3)]


def _between(low: float, high: float, *shape: int) -> Array:
    return _random.uniform(low, high, shape).round(1)


TASKS = {
    "neuron": Task(
        float(np.dot([5.0, 3.0, 1.5, 0.5], [0.2, -0.4, 0.6, 1.0]) - 0.5),
        mistakes=[Mistake("you left out the bias", 1.2)],
    ),
    "sigmoid": Task(
        network.sigmoid,
        arrays(([[-2, 0, 3]],), ([-9.0, 0.5, 7.0],))
        + [(draw.numbers(n, m),) for n, d, m, c in SHAPES],
        arrays(([[-1000.0, 0.0, 1000.0]],)),
        mistakes=[
            Mistake(
                "your sigmoid falls where it should rise: look at the sign in the exponent",
                lambda z: sigmoid(-z),
            ),
            Mistake(
                "your division happens before your addition: the denominator needs brackets",
                lambda z: 1 + exp(-z),
            ),
            Mistake(
                "for a large z your sigmoid divides infinity by infinity, which is NaN",
                lambda z: exp(z) / (1 + exp(z)),
            ),
        ],
    ),
    "softmax": Task(
        network.softmax,
        arrays(([[1, 2, 3], [0, 0, 5]],)) + [(draw.numbers(n, c),) for n, d, m, c in SHAPES],
        arrays(
            ([[1000.0, 999.0]],),
            ([[1000.0, 1001.0, 999.0], [-1000.0, -1001.0, -998.0]],),
            ([[0.0, 2000.0]],),
        ),
        ways=[lambda z: exp(z) / exp(z).sum(axis=1, keepdims=True)],
        mistakes=[
            Mistake(
                "your softmax sums down the columns, so the flowers compete with each other",
                lambda z: _shares(exp(z), 0),
                lambda z: _shares(exp(z - z.max(axis=1, keepdims=True)), 0),
            ),
            Mistake(
                "your softmax sums over the whole batch, so all the flowers share one total of 1",
                lambda z: _shares(exp(z), None),
                lambda z: _shares(exp(z - z.max(axis=1, keepdims=True)), None),
            ),
            Mistake(
                "your row totals or maxima lose their axis, so NumPy lines them up with the "
                "columns instead "
                "of the rows",
                lambda z: _shares(exp(z), 1, False),
                lambda z: _shares(exp(z - z.max(axis=1)), 1, False),
                lambda z: _shares(exp(z - z.max(axis=1, keepdims=True)), 1, False),
                lambda z: _shares(exp(z - z.max(axis=1)), 1),
                lambda z: _shares(exp(z - z.max()), 1, False),
            ),
            Mistake(
                "you divide the raw scores by their sum, so a negative score gives a negative "
                "probability",
                lambda z: _shares(z, 1),
            ),
            Mistake(
                "your softmax is right for small scores, but large ones overflow in exp and give "
                "NaN",
                lambda z: _shares(exp(z), 1),
            ),
            Mistake(
                "you shift the scores, but not by the row's maximum, so a wide row still overflows",
                lambda z: _shares(exp(z - z.min(axis=1, keepdims=True)), 1),
                lambda z: _shares(exp(z - z.mean(axis=1, keepdims=True)), 1),
            ),
            Mistake(
                "you shift every row by the largest score of the whole batch, so a low row "
                "underflows to 0 "
                "/ 0",
                lambda z: _shares(exp(z - z.max()), 1),
            ),
        ],
    ),
    "forward": Task(
        network.forward,
        [(net, X) for net, X, Y in BATCHES],
        mistakes=[
            Mistake(
                "your forward pass leaves out a bias",
                *(
                    lambda net, X, p=p, q=q: forward(net._replace(b1=p * net.b1, b2=q * net.b2), X)
                    for p, q in [(0, 0), (0, 1), (1, 0)]
                ),
            ),
            Mistake(
                "your output layer uses the sigmoid, so the probabilities do not sum to 1",
                lambda net, X: (a := forward(net, X))._replace(y_hat=sigmoid(a.z_o)),
            ),
            Mistake(
                "your second layer is fed z_h instead of h, which makes the network linear",
                lambda net, X: (a := forward(net, X))._replace(
                    z_o=(z := a.z_h @ net.W2 + net.b2), y_hat=softmax(z)
                ),
            ),
        ],
    ),
    "cross_entropy": Task(
        network.cross_entropy,
        arrays(([[0.005, 0.995]], [[1, 0]])) + PREDICTIONS,
        ways=[
            lambda p, Y: -(Y * log(p)).sum() / len(Y),
            lambda p, Y: (-log((p * Y).sum(axis=1))).mean(),
        ],
        mistakes=[
            Mistake(
                "you return the sum over the flowers, but the reported loss is their mean",
                lambda p, Y: -(Y * log(p)).sum(),
            ),
            Mistake(
                "you take the mean over the classes as well as the flowers, so the loss is too "
                "small",
                lambda p, Y: -(Y * log(p)).mean(),
            ),
            Mistake(
                "your loss is negative: the logarithm of a probability is below zero, so a sign "
                "is missing",
                lambda p, Y: (Y * log(p)).sum() / len(Y),
            ),
            Mistake(
                "your logarithm is not the natural one",
                lambda p, Y: -(Y * np.log10(p)).sum() / len(Y),
                lambda p, Y: -(Y * np.log2(p)).sum() / len(Y),
            ),
        ],
    ),
    "parameters_by_hand": Task(
        6 * 9 + 9 + 9 * 4 + 4,
        mistakes=[
            Mistake("that counts the weights alone. Biases are parameters too", 6 * 9 + 9 * 4),
            Mistake("both layers have biases, one for each unit", 90 + 9, 90 + 4, 90 + 2, 90 + 1),
            Mistake("the inputs are only measurements, and have no biases", 103 + 6),
            Mistake("every row of a batch uses the same parameters", 103 * 8, 90 + 13 * 8),
        ],
    ),
    "absorb_scaling": Task(
        absorb_scaling,
        [
            (_between(-2, 2, d, m), _between(-2, 2, m), _between(1, 6, d), _between(1.2, 3, d))
            for d, m in _SHAPES
        ],
    ),
    "loss_from_scores": Task(
        loss_from_scores,
        [(_between(-2, 2, n, c), np.eye(c)[_random.randint(c, size=n)]) for n, c in _SHAPES],
        [(np.array([[0.0, 1000.0], [-2000.0, -2001.0]]), np.array([[1.0, 0.0], [0.0, 1.0]]))],
        mistakes=[
            Mistake(
                "that is right for ordinary scores, but a tiny probability rounds to 0, and no "
                "floor can bring it back. Simplify the logarithm of the softmax on paper first",
                lambda z_o, Y: network.cross_entropy(network.softmax(z_o), Y),
                lambda z_o, Y: -(Y * np.log(network.softmax(z_o))).sum(axis=1).mean(),
            )
        ],
    ),
}
