"""Lesson 05: the outer loop, the gradient check, and the closing problems."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ... import network, training
from ...gradient_check import numerical_gradients
from ...network import Array, Parameters
from ..task import Mistake, Task


def train(
    net: Parameters,
    X: Array,
    Y: Array,
    epochs: int,
    learning_rate: float,
    batch_size: int,
    seed: int,
) -> Parameters:
    return training.descend(net, X, Y, epochs, learning_rate, batch_size, seed=seed)


def gradient_check(net: Parameters, X: Array, Y: Array, grads: Parameters) -> float:
    measured = numerical_gradients(net, X, Y)
    return max(float(np.abs(a - b).max()) for a, b in zip(grads, measured))


def stopping_epoch(losses: Sequence[float], patience: int) -> int:
    for epoch in range(1, len(losses) + 1):
        best_epoch = np.argmin(losses[:epoch]) + 1
        if epoch - best_epoch >= patience:
            return epoch
    return len(losses)


def committee(nets: Sequence[Parameters], X: Array) -> Array:
    return np.mean([network.forward(net, X).y_hat for net in nets], axis=0)


def _train_in(order: Callable) -> Callable:
    """`train`, with the rows in the same order in every epoch."""

    def wrong(net: Parameters, X: Array, Y: Array, *settings: Any) -> Parameters:
        epochs, learning_rate, batch_size, seed = settings
        for _ in range(epochs):
            rows = order(len(X), seed)
            net = training.train_epoch(net, X[rows], Y[rows], learning_rate, batch_size)
        return net

    return wrong


def _batch(n: int, d: int, m: int, c: int) -> tuple[Parameters, Array, Array]:
    random = np.random.RandomState(n)
    X = random.uniform(-2, 2, (n, d)).round(1)
    return network.initialize(d, m, c), X, np.eye(c)[np.arange(n) % c]


def _spoilt(batch: tuple, part: int, entry: int, error: float) -> tuple:
    """The batch and its gradients, of which one entry is out by `error`."""
    grads = network.gradients(*batch)
    grads[part].flat[entry] += error
    return *batch, grads


SMALL, SQUARE, LARGE = _batch(2, 2, 3, 2), _batch(3, 3, 3, 3), _batch(7, 4, 2, 3)

TASKS = {
    "train": Task(
        train,
        [(*SMALL, 1, 0.5, 1, 0), (*SQUARE, 2, 0.3, 2, 5), (*LARGE, 4, 0.2, 3, 1)],
        mistakes=[
            Mistake("your epochs see the rows unshuffled", _train_in(lambda n, seed: np.arange(n))),
            Mistake(
                "the rows are shuffled, but every epoch sees them in the same order",
                _train_in(lambda n, seed: np.random.RandomState(seed).permutation(n)),
            ),
        ],
    ),
    "gradient_check": Task(
        gradient_check,
        [
            _spoilt(SMALL, 0, 0, 0),
            _spoilt(SMALL, 0, -1, 0.5),
            _spoilt(SQUARE, 0, 1, -0.25),
            _spoilt(SQUARE, 1, -1, -0.75),
            _spoilt(LARGE, 2, 3, 0.125),
            _spoilt(LARGE, 3, -1, -0.02),
            (*LARGE, Parameters(*(-part for part in network.gradients(*LARGE)))),
        ],
        gist=lambda gap: np.round(gap, 3),  # the last digits depend on the step
        mistakes=[
            Mistake(
                "it finds no gap even when `grads` is wrong, so it would let any bug through",
                lambda net, X, Y, grads: 0.0,
            ),
            Mistake(
                "you measure the slopes of the mean loss, but `grads` is summed over the rows",
                lambda net, X, Y, grads: (
                    gradient_check(net, X, Y, Parameters(*(len(X) * g for g in grads))) / len(X)
                ),
            ),
        ],
    ),
    "first_to_move": Task(
        {"w2", "b2"},
        mistakes=[
            Mistake(
                "the first layer's gradients are made from the hidden error. "
                "Work that out for this network",
                {"w1", "b1"},
            ),
        ],
    ),
    "stopping_epoch": Task(
        stopping_epoch,
        [
            ([0.9, 0.5, 0.6, 0.4], 1),
            ([0.9, 0.7, 0.5], 2),
            ([0.9, 0.5, 0.8, 0.7, 0.6, 0.4], 3),
            ([0.9, 1.0, 0.6, 0.7, 0.5, 0.6, 0.7, 0.2], 2),
            ([2.5, 2.5, 2.5, 1.5], 2),
        ],
    ),
    "committee": Task(
        committee,
        [
            (
                tuple(network.initialize(d, m, c, seed) for seed in range(size)),
                _batch(n, d, m, c)[1],
            )
            for size, n, d, m, c in [(2, 1, 2, 3, 2), (3, 3, 3, 3, 3), (4, 5, 4, 2, 3)]
        ],
        mistakes=[
            Mistake(
                "you averaged the weights. Hidden unit 1 does a different job in each network, "
                "so their average need not do any of those jobs",
                lambda nets, X: (
                    network.forward(Parameters(*(np.mean(p, axis=0) for p in zip(*nets))), X).y_hat
                ),
            ),
        ],
    ),
}
