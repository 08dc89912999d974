"""Columns that would give the label away, or that only tell the rows apart."""

import re

import numpy as np
import pandas as pd

from .._support.names import fold
from .categories import MAX_VALUES, Column
from .layout import Table

ID = r"(?i:(^|[\W_])id($|[\W_])|^unnamed: ?0)|[a-z]I[dD]$"
ID_WORDS = r"#|(^|[\W_])(index|row|no|nr|key|code|serial|number|sample|subject|patient|ticket)\.?$"
TIME_WORDS = r"(^|[\W_])(date|day|week|month|year|time|timestamp)($|[\W_])"
PERSON = r"(first|last|sur|full)?[ _]?name"
FIXED = "fixed by the label, like a copy of it"


def has_fractions(numbers: pd.Series) -> bool:
    return bool((numbers > np.floor(numbers)).any())


def has_few_values(values: pd.Series, most: int = MAX_VALUES) -> bool:
    # The first rows nearly always settle it, and spare a count of the whole column.
    return all(part.nunique() <= most for part in (values.head(1000), values))


def is_copy(values: pd.Series, labels: pd.Series) -> bool:
    """Does each value go with just one class, and each class with just one value?"""
    pairs = pd.DataFrame({"value": values, "label": labels}).dropna().drop_duplicates()
    return len(pairs) > 1 and pairs["value"].is_unique and pairs["label"].is_unique


def is_counter(numbers: pd.Series) -> bool:
    if has_fractions(numbers) or numbers.nunique() < 5:
        return False
    in_order = max((np.diff(numbers) == step).mean() for step in (1, -1)) >= 0.8
    return in_order or (numbers.is_unique and (np.diff(np.sort(numbers)) == 1).mean() >= 0.9)


def fault(column: Column, y: pd.Series) -> str | None:
    """Why the column can never be a feature. `y` holds class numbers, or NaN."""
    if column.kind not in ("number", "category"):
        return {"date": "a date or time"}.get(column.kind, column.kind)
    if re.search(ID, column.name):
        return "an id"
    if column.kind == "number" and is_counter(column.values.dropna()):
        return "a row counter"
    if has_few_values(column.values) and is_copy(column.values, y):
        return "a copy of the label"
    return None


def doubt(table: Table, column: Column, y: pd.Series) -> str | None:
    """Why the column is left out unless `features` asks for it."""
    numbers = column.values.dropna()
    if column.kind == "category":
        codes = pd.Series(column.values.factorize()[0], y.index)  # in order of appearance
        numbers = codes[codes >= 0]
        if codes.nunique() == 1:
            return "the same word in every row"
        if codes.max() >= MAX_VALUES:
            return f"more than {MAX_VALUES} different words"
        if re.fullmatch(PERSON, fold(column.name)):
            return "names"
        if _is_fixed(codes < 0, y):  # such as a reason for leaving, which only leavers have
            return "filled in for some classes only, which gives the label away"
    elif len(numbers) <= len(y) / 2:
        return "mostly empty"
    if _is_fixed(numbers, y):
        return FIXED
    if _is_running_order(column.name, numbers, y):
        return "running order, not a measurement"
    if column.kind == "number" and _is_like_an_id(table, column.name, y):
        return "probably an id"
    return None


def traits(columns: list[Column], reasons: dict[str, str | None], y: pd.Series) -> list[str]:
    """Among many yes-or-no traits of many classes, a few are fixed by nature: all birds have
    feathers. Those are no leaks."""
    two_valued = [column.name for column in columns if has_few_values(column.values, 2)]
    fixed = [name for name in two_valued if reasons[name] == FIXED]
    free = [name for name in two_valued if reasons[name] is None]
    return fixed if y.nunique() >= 5 and len(free) >= max(8, 2 * len(fixed)) else []


def _is_fixed(values: pd.Series, y: pd.Series) -> bool:
    varies = has_few_values(values) and values.nunique() > 1
    return varies and bool((values.groupby(y).nunique() <= 1).all())


def _runs(y: pd.Series) -> int:
    """How many unbroken runs of one class there are."""
    return 1 + int(np.count_nonzero(np.diff(y.dropna())))


def _is_running_order(name: str, numbers: pd.Series, y: pd.Series) -> bool:
    """A column that only rises or falls may also be a measurement that the file was sorted by.
    Then it has no telling name, and the classes mingle or its steps are uneven fractions."""
    steps = np.diff(numbers)
    steps = steps[steps != 0]
    one_way = max((steps > 0).mean(), (steps < 0).mean()) if len(steps) >= 2 else 0
    if one_way < 0.9:
        return False
    if re.search(rf"{ID_WORDS}|(^|[\W_])date|timestamp", fold(name)) and len(steps) >= 4:
        return True
    if _runs(y) > min(2 * y.nunique(), len(y) / 3):
        return False
    if re.search(TIME_WORDS, fold(name)):
        return True
    like_a_clock = np.allclose(steps, steps[0]) or np.ptp(numbers) < numbers.min() / 20
    return one_way == 1 and len(steps) >= 4 and (like_a_clock or not has_fractions(numbers))


def _is_like_an_id(table: Table, name: str, y: pd.Series) -> bool:
    """Nearly distinct whole numbers, with a name, a place or an order that gives them away."""
    numbers = table.numbers[name].dropna()
    if numbers.empty or has_fractions(numbers) or numbers.nunique() < 0.9 * len(numbers):
        return False
    if re.search(ID_WORDS, fold(name)):
        return True
    leads_unnamed = name == table.text.columns[0] and name in table.unnamed
    if leads_unnamed and (len(table.unnamed) == 1 or numbers.median() >= 100_000):
        return True
    sorts_the_classes = _runs(y[numbers.sort_values().index]) == y.nunique()
    issued_in_turn = numbers.is_monotonic_increasing and np.ptp(numbers) < numbers.min() / 20
    return (sorts_the_classes or issued_in_turn) and numbers.is_unique and len(numbers) >= 20
