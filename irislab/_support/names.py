"""The names of columns and classes, whatever container or spelling they come in."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np


def fold(text: str) -> str:
    """One spelling for texts that differ only in case, spacing or the coding of their accents."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def key(name: str) -> str:
    """One spelling for 'Sepal.Length', 'sepal_length' and 'sepal length'."""
    return re.sub(r"[\s._()\[\]]", "", fold(name))


def features(names: Iterable[Any]) -> tuple[str, ...]:
    return tuple(map(str, names))


def classes(names: Iterable[Any]) -> tuple[Any, ...]:
    """Plain numbers or truth values if all of them are such, and otherwise text."""
    names = list(names)
    array = np.array([name if np.isscalar(name) else str(name) for name in names])
    return tuple(array.tolist()) if array.dtype.kind in "biuf" else features(names)


def typed(texts: Sequence[str]) -> tuple[Any, ...]:
    """Class names from a file, as the values that pandas or a spreadsheet shows for them."""
    if all(re.fullmatch(r"0|-?[1-9][0-9]{0,17}", text) for text in texts):
        return tuple(map(int, texts))
    if sorted(map(fold, texts)) == ["false", "true"]:
        return tuple(fold(text) == "true" for text in texts)
    return tuple(texts)


def of(X: Any) -> tuple[str, ...]:
    """The column names of a DataFrame. An array has none."""
    return features(getattr(X, "columns", ()))


def position_of(wanted: str, names: Sequence[str]) -> int:
    found = [k for k, name in enumerate(names) if name == wanted]
    found = found or [k for k, name in enumerate(names) if key(name) == key(wanted)]
    if len(found) != 1:
        raise ValueError(f"There is no single column {wanted!r}. The columns are {list(names)}.")
    return found[0]


def ordered(X: Any, wanted: Sequence[str]) -> Any:
    """The `wanted` columns of a DataFrame. Where either side has no names, X as it is."""
    names = of(X)
    if not names or not wanted or names == tuple(wanted):
        return X
    numbered = features(range(len(wanted)))  # what pandas calls columns that have no names
    if numbered in (names, tuple(wanted)) and not set(wanted) <= set(names):
        return X
    return X.iloc[:, [position_of(name, names) for name in wanted]]
