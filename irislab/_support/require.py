"""Checks on arguments, with errors that a student can act on."""

from collections.abc import Sequence
from numbers import Integral, Real
from typing import Any

import numpy as np

from ..network import Array, Parameters


def numbers(name: str, values: Any, ndim: int) -> Array:
    """`values` as a float array with `ndim` axes, all of it finite."""
    try:
        array = np.asarray(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must hold only numbers, in equal rows: {error}") from None
    if array.ndim != ndim:
        tip = " Write a single row as [[...]]." if (array.ndim, ndim) == (1, 2) else ""
        raise ValueError(f"{name} must be {ndim}-D, but its shape is {array.shape}.{tip}")
    if array.size == 0:
        raise ValueError(f"{name} is empty: its shape is {array.shape}.")
    if not np.isfinite(array).all():
        place = np.argwhere(~np.isfinite(array))[0].tolist()
        raise ValueError(
            f"{name}{place} is {array[tuple(place)]}. A missing (NaN) or infinite value "
            "would spoil every result that depends on it."
        )
    return array


def whole(name: str, value: Any, least: int = 1) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise ValueError(f"{name} must be a whole number, {least} or more, not {value!r}.")
    return int(value)


def between(name: str, value: Any, low: float, high: float = np.inf) -> float:
    if not isinstance(value, Real) or not low < float(value) < high:
        limit = f" and below {high}" if high < np.inf else ""
        raise ValueError(f"{name} must be a finite number above {low}{limit}, not {value!r}.")
    return float(value)


def labels(name: str, values: Any, n_classes: int) -> Array:
    """`values` as class numbers, each from 0 to n_classes - 1."""
    array = numbers(name, values, ndim=1)
    wrong = ~np.isin(array, np.arange(n_classes))
    if wrong.any():
        raise ValueError(
            f"{name} holds {array[wrong][0]:g}, but {n_classes} classes are numbered "
            f"0 to {n_classes - 1}."
        )
    return array.astype(int)


def one_hot(name: str, values: Any) -> Array:
    if np.ndim(values) == 1:
        raise ValueError(f"{name} must be 2-D, with one-hot rows: see irislab.one_hot.")
    Y = numbers(name, values, ndim=2)
    # e_o = y_hat - Y is the gradient only if each row of Y sums to 1.
    wrong = np.flatnonzero((np.abs(Y.sum(axis=1) - 1) > 1e-6) | (Y < 0).any(axis=1))
    if len(wrong):
        raise ValueError(f"{name} must be one-hot, but {name}[{wrong[0]}] is {Y[wrong[0]]}.")
    return Y


def probabilities(name: str, values: Any) -> Array:
    y_hat = numbers(name, values, ndim=2)
    if y_hat.min() < 0 or y_hat.max() > 1:
        raise ValueError(f"{name} must hold probabilities, from 0 to 1: apply softmax first.")
    return y_hat


def network(W1: Any, b1: Any, W2: Any, b2: Any) -> Parameters:
    """Four finite arrays whose shapes fit together."""
    W1, W2 = numbers("W1", W1, ndim=2), numbers("W2", W2, ndim=2)
    b1, b2 = numbers("b1", b1, ndim=1), numbers("b2", b2, ndim=1)
    if not (W1.shape[1] == len(b1) == len(W2) and W2.shape[1] == len(b2)):
        raise ValueError(
            f"The shapes do not fit: W1 {W1.shape}, b1 {b1.shape}, W2 {W2.shape}, "
            f"b2 {b2.shape}. They must be (features, hidden), (hidden,), "
            "(hidden, classes) and (classes,)."
        )
    whole("The number of classes", len(b2), least=2)
    return Parameters(W1, b1, W2, b2)


def gradients(net: Parameters, grads: Any) -> Parameters:
    """`grads` as Parameters, if each has the shape of the parameter that it belongs to."""
    if all(hasattr(grads, name) for name in net._fields):
        grads = [getattr(grads, name) for name in net._fields]
    if not isinstance(grads, tuple | list) or len(grads) != 4:
        raise ValueError("The gradients must be Parameters(dW1, db1, dW2, db2).")
    grads = Parameters(*map(np.asanyarray, grads))
    for name, grad, parameter in zip(net._fields, grads, net):
        if grad.shape != parameter.shape:
            raise ValueError(
                f"The gradient of {name} has shape {grad.shape}, not {parameter.shape}."
            )
    return grads


def still_finite(net: Sequence[Array], epoch: int) -> None:
    if not np.isfinite(np.concatenate(net, axis=None)).all():
        raise ValueError(
            f"Training broke down in epoch {epoch}: a weight became NaN or infinite. "
            "Check the gradients, the learning rate and the scale of X."
        )


def same_rows(**arrays: Any) -> None:
    if len({np.shape(array)[:1] for array in arrays.values()}) > 1:
        sizes = " and ".join(f"{name} has {len(array)} rows" for name, array in arrays.items())
        raise ValueError(f"{sizes}. Each needs one row for each example.")


def columns(name: str, array: Array, expected: int, reason: str) -> None:
    if array.shape[1] != expected:
        raise ValueError(f"{name} has {array.shape[1]} columns, but {reason}.")
