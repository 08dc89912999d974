"""Which column is the label, and what its classes are."""

import re

import pandas as pd

from .._support.names import fold
from . import leaks
from .categories import Column, read_words
from .layout import Table

MAX_CLASSES = 50
MIN_CLASS_ROWS = 3  # one each to train on, to validate and to test
NAMES = ("target", "label", "class")


def find_label(columns: list[Column]) -> tuple[str, str]:
    """The label and why it is, where there can be no doubt."""
    named = [column for column in columns if fold(column.name) in NAMES]
    possible = [column for column in columns if _could_be_label(column)]
    varied = [column for column in possible if column.values.nunique() > 1]
    # Of a column of names and its copy in numbers, either gives the same classes.
    found = sorted(named or varied or possible[-1:], key=lambda column: column.kind == "number")
    if not found:
        raise ValueError(
            "No column looks like a label, with a few words or whole numbers that repeat. This may "
            "be prose, a table of too few rows, or one whose target is continuous. If one of "
            f"{[column.name for column in columns]} does hold classes, name it with label=."
        )
    first = found[0]
    found[1:] = [column for column in found[1:] if not _counts_within(column, first)]
    if all(leaks.is_copy(column.values, first.values) for column in found[1:]):
        if named:
            return first.name, "by its name"
        if not _may_be_a_count(first, columns):
            return first.name, "the only column that looks like one"
    ends = (columns[0].name, columns[-1].name)
    found.sort(key=lambda column: (column.name not in ends, column.values.nunique()))
    shown = {column.name for column in found[:6]}
    listing = ", ".join(repr(column.name) for column in columns if column.name in shown)
    more = f" and {len(found) - 6} more" if len(found) > 6 else ""
    raise ValueError(
        "The table does not say which column is to be predicted: name it with label=. "
        f"These hold a few repeated values, so could be the label: {listing}{more}."
    )


def _could_be_label(column: Column) -> bool:
    if column.kind not in ("number", "category") or not leaks.has_few_values(column.values):
        return False
    counts = column.values.value_counts()
    # Whole-number measurements repeat too, but they take many values, some of them rarely.
    measured = column.kind == "number" and (
        leaks.has_fractions(column.values) or (len(counts) > 10 and counts.min() < MIN_CLASS_ROWS)
    )
    return not measured and counts.sum() >= max(2 * len(counts), (len(column.values) + 1) / 2)


def _counts_within(column: Column, label: Column) -> bool:
    """A counter that starts again in each class repeats as a label does, but never in one class."""
    pairs = pd.DataFrame({"value": column.values, "label": label.values}).dropna()
    is_counter = column.kind == "number" and leaks.is_counter(pairs["value"])
    return is_counter and not pairs.duplicated().any()


def _may_be_a_count(column: Column, columns: list[Column]) -> bool:
    """Whole numbers amid the measurements, like the rooms of area, rooms, price."""
    if column.kind != "number" or column.values.nunique() <= 2 or fold(column.name) == "species":
        return False
    numeric = [c.name for c in columns if c.kind == "number" and not re.search(leaks.ID, c.name)]
    return column.name in numeric[1:-1] and not column.values.is_monotonic_increasing


def read_labels(table: Table, column: Column, match_case: bool) -> tuple[pd.Series, list[str]]:
    """Each row's class name, or NaN, and notes on the spellings that were merged."""
    label, text = column.name, table.text[column.name]
    if column.kind == "number" and not text.str.endswith("%").any():  # 10% may name a class
        numbers = table.numbers[label].dropna()
        if leaks.has_fractions(numbers):
            raise ValueError(
                f"The label {label!r} is continuous: it holds fractions. This network predicts "
                "classes, so the label must be words or whole numbers."
            )
        text = text.mask(text.index.isin(numbers.index), numbers.map(lambda x: str(int(x))))
    labels, merged = read_words(text, match_case)
    classes = labels.dropna().unique().tolist()
    if len(classes) < 2:
        found = f"a single class, {classes[0]!r}" if classes else "no class at all"
        problem = f"The label {label!r} has {found}. Classifying needs at least two."
        raise ValueError(" ".join([problem, *merged]))
    if len(classes) > MAX_CLASSES:
        raise ValueError(
            f"The label {label!r} has {len(classes)} different values, so it is continuous or an "
            f"id. The limit is {MAX_CLASSES} classes."
        )
    return labels, merged
