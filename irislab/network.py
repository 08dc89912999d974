"""The network: one hidden layer of sigmoid units and a softmax output.

Rows are flowers. In the comments there are n flowers, d features, m hidden units and c classes.
These are the bare formulas; `irislab.checked` tests the arguments before it calls them.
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


def initialize(n_features: int, n_hidden: int, n_classes: int, seed: int) -> Parameters:
    random = np.random.RandomState(seed)
    W1 = random.uniform(-1, 1, size=(n_features, n_hidden))
    W2 = random.uniform(-1, 1, size=(n_hidden, n_classes))
    b1 = random.standard_normal(n_hidden)
    b2 = random.standard_normal(n_classes)
    return Parameters(W1, b1, W2, b2)


def sigmoid(z: Array) -> Array:
    z = np.maximum(z, -700.0)  # σ is already below 1e-300 there, and exp(710) would overflow
    return 1.0 / (1.0 + np.exp(-z))


def softmax(z: Array) -> Array:
    z = z - z.max(axis=1, keepdims=True)  # the same probabilities, and exp cannot overflow
    exp_z = np.exp(z)
    return exp_z / exp_z.sum(axis=1, keepdims=True)


def forward(net: Parameters, X: Array) -> Activations:
    z_h = X @ net.W1 + net.b1  # (n, d) @ (d, m) + (m,) -> (n, m)
    h = sigmoid(z_h)
    z_o = h @ net.W2 + net.b2  # (n, m) @ (m, c) + (c,) -> (n, c)
    y_hat = softmax(z_o)
    return Activations(z_h, h, z_o, y_hat)


def cross_entropy(y_hat: Array, Y: Array) -> Array:
    y_hat = np.maximum(y_hat, 1e-300)  # a probability can round to 0, and log(0) is -inf
    losses = -(Y * np.log(y_hat)).sum(axis=1)  # one for each flower
    return losses.mean(axis=0)


def output_error(y_hat: Array, Y: Array) -> Array:
    return y_hat - Y  # (n, c)


def hidden_error(e_o: Array, W2: Array, h: Array) -> Array:
    return (e_o @ W2.T) * h * (1.0 - h)  # (n, c) @ (c, m) -> (n, m)


def gradients(net: Parameters, X: Array, Y: Array) -> Parameters:
    z_h, h, z_o, y_hat = forward(net, X)
    e_o = output_error(y_hat, Y)
    e_h = hidden_error(e_o, net.W2, h)
    dW2 = h.T @ e_o  # (m, n) @ (n, c) -> (m, c)
    db2 = e_o.sum(axis=0)  # (n, c) -> (c,)
    dW1 = X.T @ e_h  # (d, n) @ (n, m) -> (d, m)
    db1 = e_h.sum(axis=0)  # (n, m) -> (m,)
    return Parameters(dW1, db1, dW2, db2)


def update(net: Parameters, grads: Parameters, learning_rate: float) -> Parameters:
    W1 = net.W1 - learning_rate * grads.W1
    b1 = net.b1 - learning_rate * grads.b1
    W2 = net.W2 - learning_rate * grads.W2
    b2 = net.b2 - learning_rate * grads.b2
    return Parameters(W1, b1, W2, b2)
