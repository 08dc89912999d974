"""Gradient descent, for one network or for many at once."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from . import network
from ._support import checked, require
from ._support.checked import Network
from ._support.stack import stack, stack_networks
from .network import Array, Parameters, cross_entropy, forward, update

Gradients = Callable[[Parameters, Array, Array], Parameters]


class Run(NamedTuple):
    """Entry k of `loss` (the mean per row) and of `history` is from after epoch k + 1."""

    network: Network
    loss: Array
    history: tuple[Network, ...]

    def __repr__(self) -> str:
        return f"Run({len(self.loss)} epochs, final loss {self.loss[-1]:.4f})"


def train_epoch(
    net: Parameters,
    X: Array,
    Y: Array,
    learning_rate: float,
    batch_size: int,
    gradients: Gradients = network.gradients,
) -> Parameters:
    for start in range(0, len(X), batch_size):
        batch = slice(start, start + batch_size)
        net = update(net, gradients(net, X[batch], Y[batch]), learning_rate)
    return net


def descend(
    net: Parameters,
    X: Array,
    Y: Array,
    epochs: int,
    learning_rate: float = 0.01,
    batch_size: int = 10,
    shuffle: bool = True,
    seed: int = 0,
    gradients: Gradients = network.gradients,
) -> Iterator[Parameters]:
    """The one training loop. It yields the network, or the stack of them, after each epoch."""
    require.whole("epochs", epochs)
    require.between("learning_rate", learning_rate, 0, np.inf)
    require.whole("batch_size", batch_size)
    require.whole("seed", seed, least=0)
    random = np.random.RandomState(seed)
    eta: Any = np.array(float(learning_rate))  # or NumPy would convert it anew for each product
    for _ in range(epochs):
        order = random.permutation(len(X)) if shuffle else np.arange(len(X))
        net = train_epoch(net, X[order], Y[order], eta, batch_size, gradients)
        yield net


def train(
    net: Parameters,
    X: Any,
    Y: Any,
    epochs: int = 1000,
    learning_rate: float = 0.01,
    batch_size: int = 10,
    shuffle: bool = True,
    seed: int = 0,
    gradients: Gradients | None = None,
) -> Run:
    """Train a copy of `net`. `seed` fixes the shuffling; `gradients` replaces backpropagation."""
    net = Network(*net)
    X, Y = checked.examples(net, X, Y)
    slopes = _shape_checked(gradients) if gradients else network.gradients
    nets = list(descend(net, X, Y, epochs, learning_rate, batch_size, shuffle, seed, slopes))
    history = _frozen(nets)
    return Run(history[-1], loss_curve(history, X, Y), history)


def _frozen(nets: list[Parameters]) -> tuple[Network, ...]:
    """The same as Network(*net) for each, but with one check for all."""
    arrays = [np.array(each_epoch) for each_epoch in zip(*nets)]
    finite = np.isfinite(np.hstack([array.reshape(len(nets), -1) for array in arrays])).all(axis=1)
    if not finite.all():
        raise ValueError(
            f"Training broke down in epoch {finite.argmin() + 1}: a weight became NaN or infinite. "
            "Check the gradients, the learning rate and the scale of X."
        )
    for array in arrays:
        array.flags.writeable = False
    return tuple(map(Network._make, zip(*arrays)))


def _shape_checked(gradients: Gradients) -> Gradients:
    return lambda net, X, Y: checked.matching(net, gradients(net, X, Y))


def loss_curve(history: Sequence[Parameters], X: Any, Y: Any) -> Array:
    """The mean loss per row of each network in `history`."""
    X, Y = checked.examples(history[0], X, Y)
    at_once = max(1, 20_000 // len(X))  # as many networks as keep the arrays small and quick
    stacks = (stack_networks(history[k : k + at_once]) for k in range(0, len(history), at_once))
    X, Y = stack([X]), stack([Y])  # a last axis of length 1 serves every network
    return np.array(np.concatenate([cross_entropy(forward(nets, X).y_hat, Y) for nets in stacks]))


def loss_curves(
    nets: Sequence[Parameters], X: Any, Y: Any, X_val: Any, Y_val: Any, epochs: int, **settings: Any
) -> Array:
    """Train all `nets` at once, as `train` would. Column k is the validation loss of net k."""
    X, Y = (stack([rows]) for rows in checked.examples(nets[0], X, Y))
    X_val, Y_val = (stack([rows]) for rows in checked.examples(nets[0], X_val, Y_val))
    stacks = descend(stack_networks(nets), X, Y, epochs, **settings)
    return np.array([cross_entropy(forward(trained, X_val).y_hat, Y_val) for trained in stacks])
