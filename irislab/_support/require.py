"""Checks on arguments, with errors that a student can act on."""

from numbers import Integral, Real
from typing import Any

import numpy as np


def numbers(name: str, values: Any, ndim: int) -> np.ndarray:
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


def whole(name: str, value: Any, least: int = 1) -> None:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise ValueError(f"{name} must be a whole number, {least} or more, not {value!r}.")


def between(name: str, value: Any, low: float, high: float) -> None:
    if not isinstance(value, Real) or not low < float(value) < high:
        limit = f" and below {high}" if high < np.inf else ""
        raise ValueError(f"{name} must be a finite number above {low}{limit}, not {value!r}.")


def labels(name: str, values: Any, n_classes: int) -> np.ndarray:
    """`values` as class numbers, each from 0 to n_classes - 1."""
    array = numbers(name, values, ndim=1)
    wrong = ~np.isin(array, np.arange(n_classes))
    if wrong.any():
        raise ValueError(
            f"{name} holds {array[wrong][0]:g}, but {n_classes} classes are numbered "
            f"0 to {n_classes - 1}."
        )
    return array.astype(int)


def same_rows(**arrays: Any) -> None:
    if len({np.shape(array)[:1] for array in arrays.values()}) > 1:
        sizes = " and ".join(f"{name} has {len(array)} rows" for name, array in arrays.items())
        raise ValueError(f"{sizes}. Each needs one row for each example.")


def columns(name: str, array: np.ndarray, expected: int, reason: str) -> None:
    if array.shape[1] != expected:
        raise ValueError(f"{name} has {array.shape[1]} columns, but {reason}.")
