"""Automatic differentiation: arrays that record how they were made, and walk the record back.

Each operation links its result to its inputs. A link is an input and a rule, which turns the
gradient of the result into that input's share. Plain arrays and numbers are constants.
"""

from __future__ import annotations

import itertools
from collections.abc import Callable
from typing import Any

import numpy as np

from ..network import Array, cross_entropy, sigmoid, softmax

Link = tuple[Any, Callable[[Array], Array]]
births = itertools.count()


def value(x: Any) -> Array:
    return x.data if isinstance(x, Tensor) else np.asarray(x, dtype=float)


def add(x: Any, y: Any) -> Tensor:
    return Tensor(value(x) + value(y), "+", (x, lambda g: g), (y, lambda g: g))


def subtract(x: Any, y: Any) -> Tensor:
    return Tensor(value(x) - value(y), "-", (x, lambda g: g), (y, lambda g: -g))


def multiply(x: Any, y: Any) -> Tensor:
    a, b = value(x), value(y)
    return Tensor(a * b, "*", (x, lambda g: g * b), (y, lambda g: g * a))


def divide(x: Any, y: Any) -> Tensor:
    a, b = value(x), value(y)
    return Tensor(a / b, "/", (x, lambda g: g / b), (y, lambda g: -g * (a / b) / b))


def power(x: Any, y: Any) -> Tensor:
    a, b = value(x), value(y)
    # The comparisons keep 0 ** -1 and log(0) out of slopes that are 0.
    to_base = x, lambda g: g * b * a ** (b - (b != 0))
    to_exponent = y, lambda g: g * a**b * np.log(a + (a == 0))
    return Tensor(a**b, "**", to_base, to_exponent)


def matmul(x: Any, y: Any) -> Tensor:
    a, b = value(x), value(y)
    if a.ndim == 1:  # a vector counts as a matrix of one row, or of one column
        row = Tensor(a[None, :], "row", (x, lambda g: g[0]))
        return matmul(row, y).sum(axis=-2 if b.ndim > 1 else -1)
    if b.ndim == 1:
        column = Tensor(b[:, None], "column", (y, lambda g: g[:, 0]))
        return matmul(x, column).sum(axis=-1)
    return Tensor(a @ b, "@", (x, lambda g: g @ b.mT), (y, lambda g: a.mT @ g))


def flipped(operation: Callable) -> Callable:
    return lambda right, left: operation(left, right)


class Tensor:
    """An array `data`, and in `grad` the sum of the gradients that have reached it."""

    __array_ufunc__ = None  # so that NumPy leaves `array * tensor` to us

    def __init__(self, data: Any, op: str = "", *links: Link) -> None:
        self.data = np.array(data, dtype=float)
        self.grad = np.zeros(self.data.shape)
        self.op = op
        self.links = [link for link in links if isinstance(link[0], Tensor)]
        self.birth = next(births)

    def backward(self) -> None:
        """Add the gradient of this one number to the `grad` of every tensor that it came from."""
        if self.data.size != 1:
            raise ValueError(f"backward needs one number, not shape {self.data.shape}: use .sum().")
        arrived = {self: np.ones(self.data.shape)}  # this walk's gradients, apart from older ones
        for node in reversed(order(self)):
            grad = arrived.pop(node)
            node.grad = node.grad + grad
            for source, rule in node.links:
                share = unbroadcast(rule(grad), source.data.shape)
                arrived[source] = arrived[source] + share if source in arrived else share

    # For `2 - tensor`, Python calls tensor.__rsub__(2).
    __add__, __radd__ = add, flipped(add)
    __sub__, __rsub__ = subtract, flipped(subtract)
    __mul__, __rmul__ = multiply, flipped(multiply)
    __truediv__, __rtruediv__ = divide, flipped(divide)
    __pow__, __rpow__ = power, flipped(power)
    __matmul__, __rmatmul__ = matmul, flipped(matmul)

    def __neg__(self) -> Tensor:
        return self * -1

    @property
    def T(self) -> Tensor:
        return Tensor(self.data.T, "T", (self, lambda g: g.T))

    def sum(self, axis: Any = None, keepdims: bool = False) -> Tensor:
        total, shape = self.data.sum(axis, keepdims=True), self.data.shape
        result = total if keepdims else total.squeeze(axis)
        return Tensor(result, "sum", (self, lambda g: np.ones(shape) * g.reshape(total.shape)))

    def mean(self, axis: Any = None, keepdims: bool = False) -> Tensor:
        total = self.sum(axis, keepdims)
        return total / (self.data.size / total.data.size)

    def exp(self) -> Tensor:
        result = np.exp(self.data)
        return Tensor(result, "exp", (self, lambda g: g * result))

    def log(self) -> Tensor:
        x = self.data
        return Tensor(np.log(x), "log", (self, lambda g: g / x))

    def tanh(self) -> Tensor:
        h = np.tanh(self.data)
        return Tensor(h, "tanh", (self, lambda g: g * (1 - h**2)))

    def relu(self) -> Tensor:
        h = np.maximum(self.data, 0.0)
        return Tensor(h, "relu", (self, lambda g: g * (h > 0)))

    def sigmoid(self) -> Tensor:
        h = sigmoid(self.data)
        return Tensor(h, "sigmoid", (self, lambda g: g * h * (1.0 - h)))

    def cross_entropy(self, Y: Array) -> Tensor:
        """The mean loss of these scores: softmax and logarithm in one step, by lesson 03's rule."""
        if np.shape(Y) != self.data.shape:
            raise ValueError(f"Y must be one-hot, of shape {self.data.shape}, not {np.shape(Y)}.")
        y_hat = softmax(self.data)
        return Tensor(cross_entropy(y_hat, Y), "loss", (self, lambda g: (y_hat - Y) * (g / len(Y))))

    def __repr__(self) -> str:
        return f"Tensor({self.data})"


def order(result: Tensor) -> list[Tensor]:
    """Every tensor that `result` came from, once each, and after all that it was made from."""
    found, waiting = {result}, [result]
    while waiting:
        for source, _ in waiting.pop().links:
            if source not in found:
                found.add(source)
                waiting.append(source)
    return sorted(found, key=lambda node: node.birth)  # an input is older than its result


def unbroadcast(grad: Array, shape: tuple[int, ...]) -> Array:
    """Add up the gradients of all the copies that broadcasting made of an array of this shape."""
    while grad.ndim > len(shape):
        grad = grad.sum(axis=0)
    for axis, size in enumerate(shape):
        if size != grad.shape[axis]:
            grad = grad.sum(axis=axis, keepdims=True)
    return grad
