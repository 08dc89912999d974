"""The formulas of `irislab.network` behind a check of their arguments.

Training checks once and then calls the bare formulas many thousand times.
"""

from typing import Any, Self

import numpy as np

from .. import network
from ..network import Activations, Array, Parameters
from . import require


class Network(Parameters):
    """Parameters that fit together and cannot be changed."""

    __slots__ = ()

    def __new__(cls, W1: Any, b1: Any, W2: Any, b2: Any) -> Self:
        W1, W2 = require.numbers("W1", W1, ndim=2), require.numbers("W2", W2, ndim=2)
        b1, b2 = require.numbers("b1", b1, ndim=1), require.numbers("b2", b2, ndim=1)
        if not (W1.shape[1] == len(b1) == len(W2) and W2.shape[1] == len(b2)):
            raise ValueError(
                f"The shapes do not fit: W1 {W1.shape}, b1 {b1.shape}, W2 {W2.shape}, "
                f"b2 {b2.shape}. They must be (features, hidden), (hidden,), "
                "(hidden, classes) and (classes,)."
            )
        copies = [array.copy() for array in (W1, b1, W2, b2)]
        for array in copies:
            array.flags.writeable = False
        return super().__new__(cls, *copies)


def inputs(net: Parameters, X: Any) -> Array:
    X = require.numbers("X", X, ndim=2)
    require.columns("X", X, len(net.W1), f"the network takes {len(net.W1)} features")
    return X


def targets(Y: Any, n_classes: int) -> Array:
    if np.ndim(Y) == 1:
        raise ValueError("Y must be 2-D, a one-hot row for each example: see irislab.one_hot.")
    Y = require.numbers("Y", Y, ndim=2)
    require.columns("Y", Y, n_classes, f"the network has {n_classes} classes")
    # e_o = y_hat - Y is the gradient only if each row of Y sums to 1.
    wrong = np.flatnonzero((np.abs(Y.sum(axis=1) - 1) > 1e-6) | (Y < 0).any(axis=1))
    if len(wrong):
        raise ValueError(f"Y must be one-hot, but Y[{wrong[0]}] is {Y[wrong[0]]}.")
    return Y


def examples(net: Parameters, X: Any, Y: Any) -> tuple[Array, Array]:
    X, Y = inputs(net, X), targets(Y, len(net.b2))
    require.same_rows(X=X, Y=Y)
    return X, Y


def initialize(n_features: int, n_hidden: int, n_classes: int, seed: int = 0) -> Network:
    """A random network: weights uniform on [-1, 1), biases standard normal."""
    require.whole("n_features", n_features)
    require.whole("n_hidden", n_hidden)
    require.whole("n_classes", n_classes, least=2)
    require.whole("seed", seed, least=0)
    return Network(*network.initialize(n_features, n_hidden, n_classes, seed))


def softmax(z: Any) -> Array:
    """Each row of scores as a row of probabilities."""
    return network.softmax(require.numbers("z", z, ndim=2))


def forward(net: Parameters, X: Any) -> Activations:
    """z_h, h, z_o and y_hat, with one row for each row of X."""
    return network.forward(net, inputs(net, X))


def cross_entropy(y_hat: Any, Y: Any) -> float:
    """The mean loss per row."""
    y_hat = require.numbers("y_hat", y_hat, ndim=2)
    Y = targets(Y, y_hat.shape[1])
    require.same_rows(y_hat=y_hat, Y=Y)
    if y_hat.min() < 0 or y_hat.max() > 1:
        raise ValueError("y_hat must hold probabilities, from 0 to 1: apply softmax first.")
    return float(network.cross_entropy(y_hat, Y))


def loss(net: Parameters, X: Any, Y: Any) -> float:
    """The network's mean loss per row."""
    return cross_entropy(forward(net, X).y_hat, Y)


def gradients(net: Parameters, X: Any, Y: Any) -> Parameters:
    """The gradients of the loss, summed over the rows."""
    return network.gradients(net, *examples(net, X, Y))


def matching(net: Parameters, grads: Any) -> Parameters:
    """`grads` as Parameters, if each has the shape of the parameter that it belongs to."""
    if isinstance(grads, tuple | list) and len(grads) == 4:
        grads = Parameters(*grads)
    for name, parameter in net._asdict().items():
        if not hasattr(grads, name):
            raise ValueError("The gradients must be Parameters(dW1, db1, dW2, db2).")
        shape = np.shape(getattr(grads, name))
        if shape != parameter.shape:
            raise ValueError(f"The gradient of {name} has shape {shape}, not {parameter.shape}.")
    return grads


def update(net: Parameters, grads: Parameters, learning_rate: float) -> Network:
    """A new network, one step downhill."""
    require.between("learning_rate", learning_rate, 0, np.inf)
    return Network(*network.update(net, matching(net, grads), learning_rate))
