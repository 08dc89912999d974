"""The network: one hidden layer of sigmoid units and a softmax output.

Rows are flowers. In the comments there are n flowers, d features, m hidden units and c classes.
Called as `irislab.forward` and so on, these same functions first have their arguments checked.
"""

from typing import NamedTuple

import numpy as np

Array = np.ndarray


class Parameters(NamedTuple):
    """The weights and biases of a network, or their gradients, which have the same shapes."""

    W1: Array  # (d, m)
    b1: Array  # (m,)
    W2: Array  # (m, c)
    b2: Array  # (c,)


class Activations(NamedTuple):
    """Everything that the forward pass computes."""

    z_h: Array
    h: Array
    z_o: Array
    y_hat: Array


def weight_limit(n_inputs: int) -> float:
    """A unit that adds up many inputs needs smaller weights, or it starts out saturated."""
    return min(1.0, np.sqrt(6 / n_inputs))


def initialize(n_features: int, n_hidden: int, n_classes: int, seed: int = 0) -> Parameters:
    """A random network: weights uniform between ±weight_limit, and biases standard normal."""
    random = np.random.RandomState(seed)
    W1 = random.uniform(-1, 1, size=(n_features, n_hidden)) * weight_limit(n_features)
    W2 = random.uniform(-1, 1, size=(n_hidden, n_classes)) * weight_limit(n_hidden)
    b1 = random.standard_normal(n_hidden)
    b2 = random.standard_normal(n_classes)
    return Parameters(W1, b1, W2, b2)


def sigmoid(z: Array) -> Array:
    """σ of each entry: a smooth switch from 0 to 1."""
    z = np.maximum(z, -700.0)  # σ is already below 1e-300 there, and exp(710) would overflow
    return 1.0 / (1.0 + np.exp(-z))


def softmax(z: Array) -> Array:
    """Each row of scores as a row of probabilities."""
    z = z - z.max(axis=1, keepdims=True)  # the same probabilities, and exp cannot overflow
    exp_z = np.exp(z)
    return exp_z / exp_z.sum(axis=1, keepdims=True)


def forward(net: Parameters, X: Array) -> Activations:
    """z_h, h, z_o and y_hat, with one row for each row of X."""
    z_h = X @ net.W1 + net.b1  # (n, d) @ (d, m) + (m,) -> (n, m)
    h = sigmoid(z_h)
    z_o = h @ net.W2 + net.b2  # (n, m) @ (m, c) + (c,) -> (n, c)
    y_hat = softmax(z_o)
    return Activations(z_h, h, z_o, y_hat)


def cross_entropy(y_hat: Array, Y: Array) -> Array:
    """The mean loss per row, of the probabilities y_hat against the one-hot labels Y."""
    y_hat = np.maximum(y_hat, 1e-300)  # a probability can round to 0, and log(0) is -inf
    losses = -(Y * np.log(y_hat)).sum(axis=1)  # one for each flower
    return losses.mean(axis=0)


def loss(net: Parameters, X: Array, Y: Array) -> Array:
    """The network's mean loss per row."""
    return cross_entropy(forward(net, X).y_hat, Y)


def output_error(y_hat: Array, Y: Array) -> Array:
    """e_o, the slope of each flower's loss with respect to z_o."""
    return y_hat - Y  # (n, c)


def hidden_error(e_o: Array, W2: Array, h: Array) -> Array:
    """e_h, the slope of each flower's loss with respect to z_h."""
    return (e_o @ W2.T) * h * (1.0 - h)  # (n, c) @ (c, m) -> (n, m)


def gradients(net: Parameters, X: Array, Y: Array) -> Parameters:
    """The gradients of the loss by backpropagation, summed over the rows."""
    z_h, h, z_o, y_hat = forward(net, X)
    e_o = output_error(y_hat, Y)
    e_h = hidden_error(e_o, net.W2, h)
    dW2 = h.T @ e_o  # (m, n) @ (n, c) -> (m, c)
    db2 = e_o.sum(axis=0)  # (n, c) -> (c,)
    dW1 = X.T @ e_h  # (d, n) @ (n, m) -> (d, m)
    db1 = e_h.sum(axis=0)  # (n, m) -> (m,)
    return Parameters(dW1, db1, dW2, db2)


def update(net: Parameters, grads: Parameters, learning_rate: float) -> Parameters:
    """A new network, one step downhill."""
    W1 = net.W1 - learning_rate * grads.W1
    b1 = net.b1 - learning_rate * grads.b1
    W2 = net.W2 - learning_rate * grads.W2
    b2 = net.b2 - learning_rate * grads.b2
    return Parameters(W1, b1, W2, b2)
