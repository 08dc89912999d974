"""Gradient descent: a step for each mini-batch, epoch after epoch."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from . import network
from ._support import require, stack
from ._support.checked import checked
from ._support.frozen import Network
from .network import Array, Parameters, update

# The defaults of the whole course, which are the published lab's.
EPOCHS = 1000
LEARNING_RATE = 0.01
BATCH_SIZE = 10

Gradients = Callable[[Parameters, Array, Array], Parameters]


def train_epoch(
    net: Parameters,
    X: Array,
    Y: Array,
    learning_rate: float,
    batch_size: int,
    gradients: Gradients = network.gradients,
) -> Parameters:
    """One step for each batch of rows, in the order given."""
    for start in range(0, len(X), batch_size):
        batch = slice(start, start + batch_size)
        grads = gradients(net, X[batch], Y[batch])
        net = update(net, grads, learning_rate)
    return net


def descend(
    net: Parameters,
    X: Array,
    Y: Array,
    epochs: int = EPOCHS,
    learning_rate: float = LEARNING_RATE,
    batch_size: int = BATCH_SIZE,
    shuffle: bool = True,
    seed: int = 0,
    gradients: Gradients = network.gradients,
    watch: Callable[[Parameters], None] | None = None,
) -> Parameters:
    """The training loop. `watch` is shown the network after each epoch."""
    random = np.random.RandomState(seed)
    for epoch in range(1, epochs + 1):
        order = random.permutation(len(X)) if shuffle else np.arange(len(X))
        net = train_epoch(net, X[order], Y[order], learning_rate, batch_size, gradients)
        require.still_finite(net, epoch)
        if watch:
            watch(net)
    return net


class Run(NamedTuple):
    """Entry k of `loss` (the mean per row) and of `history` is from after epoch k + 1."""

    network: Network
    loss: Array
    history: tuple[Network, ...]

    def __repr__(self) -> str:
        return f"Run({len(self.loss)} epochs, final loss {self.loss[-1]:.4f})"


@checked
def train(
    net: Parameters,
    X: Array,
    Y: Array,
    epochs: int = EPOCHS,
    learning_rate: float = LEARNING_RATE,
    batch_size: int = BATCH_SIZE,
    shuffle: bool = True,
    seed: int = 0,
    gradients: Gradients = network.gradients,
) -> Run:
    """Train a copy of `net`, and keep the network and its loss after every epoch.

    `seed` fixes the shuffling. `gradients` replaces backpropagation, but not the forward pass.
    """
    nets: list[Parameters] = []
    descend(net, X, Y, epochs, learning_rate, batch_size, shuffle, seed, gradients, nets.append)
    history = tuple(Network.freeze(net) for net in nets)
    return Run(history[-1], stack.losses(history, X, Y), history)
