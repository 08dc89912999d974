"""A layer is a forward and a backward function, and a network is a list of layers.

    forward(X, params)           gives the layer's output, with a row for each row of X
    backward(error, X, params)   gives the error at its input, and a gradient for each of `params`

An error is the slope of the loss with respect to an array, and has the shape of that array.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from .._support import require
from .._support.checked import arguments
from ..network import Array, cross_entropy, sigmoid, softmax


class Layer(NamedTuple):
    forward: Callable
    backward: Callable
    params: Sequence[Array] = ()


def dense_forward(X: Array, params: Sequence[Array]) -> Array:
    W, b = params
    return X @ W + b


def dense_backward(error: Array, X: Array, params: Sequence[Array]) -> tuple[Array, tuple]:
    W, b = params
    return error @ W.T, (X.T @ error, error.sum(axis=0))


def sigmoid_forward(X: Array, params: Sequence[Array]) -> Array:
    return sigmoid(X)


def sigmoid_backward(error: Array, X: Array, params: Sequence[Array]) -> tuple[Array, tuple]:
    h = sigmoid(X)
    return error * h * (1 - h), ()


def tanh_forward(X: Array, params: Sequence[Array]) -> Array:
    return np.tanh(X)


def tanh_backward(error: Array, X: Array, params: Sequence[Array]) -> tuple[Array, tuple]:
    return error * (1 - np.tanh(X) ** 2), ()


def relu_forward(X: Array, params: Sequence[Array]) -> Array:
    return np.maximum(X, 0.0)


def relu_backward(error: Array, X: Array, params: Sequence[Array]) -> tuple[Array, tuple]:
    return error * (X > 0), ()


def dense(W: Array, b: Array) -> Layer:
    return Layer(dense_forward, dense_backward, (W, b))


ACTIVATIONS = {
    "sigmoid": Layer(sigmoid_forward, sigmoid_backward),
    "tanh": Layer(tanh_forward, tanh_backward),
    "relu": Layer(relu_forward, relu_backward),
}


def random_weights(
    n_inputs: int, n_outputs: int, gain: float, random: np.random.RandomState
) -> Array:
    """The fan-in rule: normal weights whose variance is gain / n_inputs."""
    return random.standard_normal((n_inputs, n_outputs)) * np.sqrt(gain / n_inputs)


def build(
    sizes: Sequence[int], activation: str = "relu", seed: int = 0, gain: float | None = None
) -> list[Layer]:
    """A random network such as [4, 5, 3]: dense layers, with the activation between them."""
    if activation not in ACTIVATIONS:
        raise ValueError(f"The activation is one of {list(ACTIVATIONS)}, not {activation!r}.")
    if np.ndim(sizes) != 1 or len(sizes) < 2:
        raise ValueError("sizes is a list from the features to the classes, such as [4, 5, 3].")
    sizes = [require.whole("Each size", size) for size in sizes]
    if gain is None:
        gain = 2 if activation == "relu" else 1  # a ReLU silences half of what it is given
    gain = require.between("gain", gain, 0)
    random = np.random.RandomState(require.whole("seed", seed, least=0))
    layers = []
    for n_inputs, n_outputs in zip(sizes, sizes[1:]):
        W = random_weights(n_inputs, n_outputs, gain, random)
        layers += [dense(W, np.zeros(n_outputs)), ACTIVATIONS[activation]]
    return layers[:-1]  # the last dense layer gives the scores, which go to the softmax


def parameters(layers: Sequence[Layer]) -> list[Array]:
    """Every array that can be learnt, from the first layer to the last."""
    return [array for layer in layers for array in layer.params]


def with_parameters(layers: Sequence[Layer], arrays: Sequence[Array]) -> list[Layer]:
    """The same layers around other arrays, which come in the order of `parameters`."""
    changed, used = [], 0
    for forward, backward, params in layers:
        changed.append(Layer(forward, backward, tuple(arrays[used : used + len(params)])))
        used += len(params)
    return changed


def forward(layers: Sequence[Layer], X: Array) -> list[Array]:
    """X and then each layer's output, so that values[k] is the input of layers[k]."""
    values = [X]
    for layer in layers:
        values.append(layer.forward(values[-1], layer.params))
    return values


def backward(layers: Sequence[Layer], values: Sequence[Array], error: Array) -> list[Array]:
    """From the error at the last output, the gradients in the order of `parameters`."""
    grads: list[Array] = []
    for k in reversed(range(len(layers))):
        error, own = layers[k].backward(error, values[k], layers[k].params)
        grads = list(own) + grads
    return grads


def gradients(layers: Sequence[Layer], X: Array, Y: Array) -> list[Array]:
    """The gradients of the mean loss per row."""
    values = forward(layers, X)
    error = (softmax(values[-1]) - Y) / len(X)
    return backward(layers, values, error)


def probabilities(layers: Sequence[Layer], X: Array) -> Array:
    """y_hat, with a row for each row of X."""
    if not all(hasattr(layer, "params") for layer in layers):
        raise ValueError("A network is a list of layers. After training, it is history[-1].")
    X, n_features = require.numbers("X", X, ndim=2), len(parameters(layers)[0])
    require.columns("X", X, n_features, f"the network takes {n_features} features")
    return softmax(forward(layers, X)[-1])


def loss(layers: Sequence[Layer], X: Array, Y: Array) -> float:
    """The mean loss per row."""
    return float(cross_entropy(**arguments(y_hat=probabilities(layers, X), Y=Y)))


def predict(layers: Sequence[Layer], X: Array) -> Array:
    """The number of the most probable class, for each row."""
    return probabilities(layers, X).argmax(axis=1)
