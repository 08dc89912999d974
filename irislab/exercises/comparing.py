"""Whether two values agree and, if not, how they differ."""

from typing import Any

import numpy as np


def holds_itself(value: Any, outer: tuple = ()) -> bool:
    """As after `rows.append(rows)`. NumPy would fill the memory in unfolding such a list."""
    if not isinstance(value, list | tuple) or len(outer) > 64:  # NumPy looks no deeper
        return False
    return id(value) in outer or any(holds_itself(part, (*outer, id(value))) for part in value)


def numbers(value: Any) -> np.ndarray | None:
    """The value as an array of floats, if it is made of numbers."""
    if holds_itself(value):
        return None
    try:
        array = np.asarray(value)
        if value is None or array.dtype.kind not in "biufO":
            return None
        return array.astype(float)
    except (TypeError, ValueError, OverflowError):
        return None


def _parts(actual: Any, expected: tuple) -> list | None:
    """The parts of `actual` that answer to those of `expected`. Named parts need their names."""
    if fields := getattr(expected, "_fields", ()):
        named = all(hasattr(actual, field) for field in fields)
        return [getattr(actual, field) for field in fields] if named else None
    in_order = isinstance(actual, tuple | list) or isinstance(actual, np.ndarray) and actual.ndim
    return list(actual) if in_order and len(actual) == len(expected) else None


def _close(actual: Any, expected: Any, tolerance: float = 1e-5) -> np.ndarray:
    near = (np.abs(actual - expected) <= tolerance * (0.2 + np.abs(expected))) & np.isfinite(
        expected
    )
    return near | (actual == expected) | np.isnan(actual) & np.isnan(expected)


def same(actual: Any, expected: Any, tolerance: float = 1e-5) -> bool:
    """Equal numbers in equal shapes, in a form that later code can use in the same way."""
    if isinstance(expected, tuple):
        parts = _parts(actual, expected)
        return parts is not None and all(same(*pair, tolerance) for pair in zip(parts, expected))
    ours, theirs = numbers(expected), numbers(actual)
    if ours is None and isinstance(expected, list):  # arrays of several shapes
        return same(actual, tuple(expected), tolerance)
    if ours is None and isinstance(expected, dict):
        keyed = isinstance(actual, dict) and actual.keys() == expected.keys()
        return keyed and all(same(actual[key], expected[key], tolerance) for key in expected)
    if ours is None:
        return isinstance(actual, type(expected)) and (actual == expected) is True
    if theirs is None or ours.shape != theirs.shape or _list_for_matrix(actual, expected):
        return False
    if np.asarray(expected).dtype.kind in "iu":  # a count that is off by one is wrong at any size
        tolerance = min(tolerance, 0.1 / np.abs(ours).max(initial=1))
    return bool(_close(theirs, ours, tolerance).all())


def _list_for_matrix(actual: Any, expected: Any) -> bool:
    return isinstance(actual, list | tuple) and getattr(expected, "ndim", 0) > 1


def difference(actual: Any, expected: Any, what: str) -> str:
    """A clause that says how `actual`, which is called `what`, differs from `expected`."""
    kind = f"of type `{type(actual).__name__}`"
    if isinstance(expected, tuple):
        fields, parts = getattr(expected, "_fields", ()), _parts(actual, expected)
        if parts is None and fields:
            return (
                f"{what} is {kind}, but later code asks for parts by name, such as "
                f"`.{fields[0]}`, as in `{type(expected).__name__}`"
            )
        if parts is None:
            return f"{what} should have {len(expected)} parts"
        if all(any(same(part, wanted) for part in parts) for wanted in expected):
            return f"{what} has the right parts in the wrong order"
        k = [same(*pair) for pair in zip(parts, expected)].index(False)
        part = f"`{fields[k]}` in {what}" if fields else f"part {k + 1} of {what}"
        return difference(parts[k], expected[k], part)
    ours, theirs = numbers(expected), numbers(actual)
    if ours is None:
        return f"{what} is not what it should be"
    if theirs is None or _list_for_matrix(actual, expected):
        return f"{what} is {kind}, where {'an array' if ours.ndim else 'a number'} is needed"
    if ours.ndim == 2 and min(ours.shape) > 1 and same(theirs.T, ours):
        return f"{what} is transposed: its rows should be its columns"
    if ours.shape != theirs.shape:
        has = f"has shape {theirs.shape}" if theirs.ndim else "is one number"
        return (
            f"{what} {has}, where {f'shape {ours.shape}' if ours.ndim else 'one number'} is needed"
        )
    return f"{what} {_numeric_difference(theirs, ours)}"


def _numeric_difference(theirs: np.ndarray, ours: np.ndarray) -> str:
    wrong = ~_close(theirs, ours)
    if not wrong.any():  # large whole numbers
        return f"is off by {np.abs(theirs - ours).max():g}"
    if not np.isfinite(theirs[wrong]).all():
        return "holds NaN" if np.isnan(theirs[wrong]).any() else "holds an infinity"
    if same(-theirs, ours):
        return "has the right size, but the wrong sign"
    if not ours.ndim:
        return f"is {theirs:.6g}, where {ours:.6g} is needed"
    if np.count_nonzero(ours) > 1:  # any one number is some multiple of any other
        factor = (theirs * ours).sum() / (ours * ours).sum()
        if factor > 0 and abs(factor - 1) > 0.01 and same(theirs / factor, ours):
            return (
                f"is {max(factor, 1 / factor):.4g} times too {'large' if factor > 1 else 'small'}"
            )
    at = tuple(np.argwhere(wrong)[0])
    return (
        f"is wrong in {wrong.sum()} of {wrong.size} entries: [{', '.join(map(str, at))}] is "
        f"{theirs[at]:z.6g}, where {ours[at]:z.6g} is needed"
    )
