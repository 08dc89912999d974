"""The exercises of lesson 05: training."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ... import network, training
from ...gradient_check import numerical_gradients
from ...network import Array, Parameters, forward, gradients, hidden_error, update
from ..inputs import BATCHES, SHAPES, Draw
from ..task import Mistake, Task

draw = Draw(5)


def _epoch(step: Any, whole_only: bool = False) -> Any:
    def wrong(net: Parameters, X: Array, Y: Array, eta: float, size: int) -> Parameters:
        for k in range(0, len(X) - (size - 1) * whole_only, size):
            net = step(net, X[k : k + size], Y[k : k + size], eta)
        return net

    return wrong


def _step(net: Parameters, X: Array, Y: Array, eta: float) -> Parameters:
    return update(net, gradients(net, X, Y), eta)


def _hasty_step(net: Parameters, X: Array, Y: Array, eta: float) -> Parameters:
    new, (_, h, _, y_hat) = _step(net, X, Y, eta), forward(net, X)
    e_h = hidden_error(y_hat - Y, new.W2, h)
    return new._replace(W1=net.W1 - eta * X.T @ e_h, b1=net.b1 - eta * e_h.sum(axis=0))


def _draws(d: int, m: int, c: int, seed: int) -> Parameters:
    r = np.random.RandomState(seed)
    return Parameters(r.uniform(-1, 1, (d, m)), r.randn(m), r.uniform(-1, 1, (m, c)), r.randn(c))


def _generator(d: int, m: int, c: int, seed: int) -> Parameters:
    r = np.random.default_rng(seed)
    W1, W2 = r.uniform(-1, 1, (d, m)), r.uniform(-1, 1, (m, c))
    return Parameters(W1, r.standard_normal(m), W2, r.standard_normal(c))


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
    "initialize": Task(
        network.initialize,
        [(d, m, c, seed) for seed, (n, d, m, c) in enumerate(SHAPES)],
        mistakes=[
            Mistake(
                "your weights are all zero, so the hidden units could never come to differ",
                lambda d, m, c, seed: Parameters(
                    np.zeros((d, m)),
                    np.zeros(m),
                    np.zeros((m, c)),
                    np.zeros(c),
                ),
            ),
            Mistake(
                "you draw b1 before W2: a sound network, but not the one that this seed should "
                "give",
                _draws,
            ),
            Mistake(
                "default_rng is a fine generator, but its numbers differ from those of RandomState",
                _generator,
            ),
        ],
    ),
    "update": Task(
        network.update,
        [(draw.network(d, m, c), draw.network(d, m, c), n / 10) for n, d, m, c in SHAPES],
        leaves=["net"],
        mistakes=[
            Mistake(
                "you add the gradient, which climbs the loss",
                lambda net, g, eta: update(net, g, -eta),
            ),
            Mistake(
                "your biases are never updated",
                lambda net, g, eta: update(net, g, eta)._replace(b1=net.b1, b2=net.b2),
            ),
            Mistake(
                "you subtract the whole gradient, without the learning rate",
                lambda net, g, eta: update(net, g, 1),
            ),
        ],
    ),
    "own_network": Task(network.gradients, BATCHES),
    "train_epoch": Task(
        training.train_epoch,
        [
            (*batch, rate, size)
            for batch, rate, size in zip(BATCHES, [0.5, 0.1, 1.0, 0.3, 0.2], [4, 1, 3, 2, 3])
        ],
        mistakes=[
            Mistake(
                "you update W2 before you compute the hidden error, which needs the old W2",
                _epoch(_hasty_step),
            ),
            Mistake("you drop the last batch when it is short", _epoch(_step, whole_only=True)),
        ],
    ),
    "steps": Task(
        9 * 300.0,
        mistakes=[
            Mistake(
                "you did not count the short batch at the end of each epoch", 8 * 300.0, 8.4 * 300
            )
        ],
    ),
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
