"""The exercises of lesson 05: training."""

from typing import Any

import numpy as np

from ... import network, training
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
}
