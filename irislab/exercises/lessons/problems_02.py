"""The problems at the end of lesson 02."""

import numpy as np

from ... import network
from ...network import Array
from ..task import Mistake, Task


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
