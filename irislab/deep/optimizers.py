"""Three ways to step downhill, and the loop that takes the steps.

An optimizer moves one array. It returns the new array, followed by whatever it wants to remember,
and is handed those memories back at that array's next step.
"""

from collections.abc import Callable, Sequence

import numpy as np

from .._support import require
from .._support.checked import checked
from ..network import Array
from .layers import Layer, gradients, loss, parameters, with_parameters

Memory = Array | float  # 0 before the first step


def descent(w: Array, grad: Array, eta: float) -> tuple[Array]:
    return (w - eta * grad,)


def momentum(w: Array, grad: Array, eta: float, v: Memory = 0) -> tuple:
    """Step along v, a sum of the gradients so far in which the older ones fade."""
    v = 0.9 * v + grad
    return w - eta * v, v


def adam(w: Array, grad: Array, eta: float, m: Memory = 0, s: Memory = 0, t: int = 0) -> tuple:
    """Step along the recent mean gradient, in units of its recent size. t counts the steps."""
    t = t + 1
    m = 0.9 * m + 0.1 * grad
    s = 0.999 * s + 0.001 * grad**2
    mean = m / (1 - 0.9**t)  # m and s began at 0, which these divisions make up for
    size = np.sqrt(s / (1 - 0.999**t))
    return w - eta * mean / (size + 1e-8), m, s, t


def with_l2(params: Sequence[Array], grads: Sequence[Array], l2: float) -> list[Array]:
    """The gradients once the loss gains l2 / 2 times each squared weight, but no bias."""
    return [grad + l2 * w if w.ndim == 2 else grad for w, grad in zip(params, grads)]


@checked
def train(
    layers: Sequence[Layer],
    X: Array,
    Y: Array,
    epochs: int,
    eta: float | Sequence[float],
    batch_size: int = 32,
    optimizer: Callable = momentum,
    l2: float = 0,
    augment: Callable[[Array, np.random.RandomState], Array] | None = None,
    seed: int = 0,
) -> list[list[Layer]]:
    """The network after each epoch, so that the trained one is the last.

    `eta` is one learning rate, or one for each epoch. `augment(X, random)` gives the altered copy
    of X that an epoch learns from.
    """
    rates = [require.between("eta", rate, 0) for rate in np.ravel(eta)]
    if len(rates) not in (1, epochs):
        raise ValueError(f"eta holds {len(rates)} rates. Give one, or one for each epoch.")
    l2 = l2 and require.between("l2", l2, 0)
    loss(layers, X[:1], Y[:1])  # refuses rows that do not fit the network

    random = np.random.RandomState(seed)
    params, history = parameters(layers), []
    memories: list[list] = [[] for _ in params]
    for epoch, rate in enumerate(np.broadcast_to(rates, epochs), start=1):
        inputs = augment(X, random) if augment else X
        order = random.permutation(len(X))
        for start in range(0, len(X), batch_size):
            rows = order[start : start + batch_size]
            grads = gradients(layers, inputs[rows], Y[rows])
            if l2:
                grads = with_l2(params, grads, l2)
            for k, grad in enumerate(grads):
                params[k], *memories[k] = optimizer(params[k], grad, rate, *memories[k])
            layers = with_parameters(layers, params)
        require.still_finite(params, epoch)
        history.append(list(layers))
    return history
