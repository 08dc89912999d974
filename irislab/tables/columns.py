"""From a table to a Dataset: which column is the label, and which are fit to be features."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from .._support.names import fold, typed
from ..data import Dataset
from .cells import read_cells
from .layout import LABEL_NAMES, NO_LABEL, NO_NUMBER, Table, find_column, find_table, listed, report

MAX_CLASSES = 50
MIN_CLASS_ROWS = 3  # one each to train on, to validate and to test
ID_WORDS = r"#|(^|[\W_])(index|row|no|nr|key|code|serial|number|sample|subject|patient)$"


def read_table(
    path: str | Path, label: str | int | None = None, features: Sequence[str | int] | None = None
) -> Dataset:
    """Read a text or .xlsx table, and print whatever had to be set aside.

    Without `label`, the one column that can be the label is taken. Without `features`, every
    numeric column is, except for ids, row counters and copies of the label.
    """
    table = find_table(read_cells(path))
    notes = list(table.notes)
    label = _find_label(table) if label is None else find_column(table, label)
    labels = _labels(table, label)
    _refuse_unfit_label(table, label, labels)

    if isinstance(features, str):
        features = [features]
    asked = None if features is None else [find_column(table, name) for name in features]
    used = list(dict.fromkeys(asked or []))
    for name in table.text.columns:
        if name in used:
            if reason := "the label" if name == label else _fault(table, name, labels):
                raise ValueError(f"The column {name!r} cannot be a feature: it is {reason}.")
        elif name != label:
            reason = _fault(table, name, labels) or _doubt(table, name, labels)
            if reason or asked is not None:
                notes.append(f"column {name!r}: {reason or 'not among the features asked for'}")
            else:
                used.append(name)
    if not used:
        raise ValueError("No numeric column is left as a feature. " + "; ".join(notes))

    keep = labels.notna() & table.numbers[used].notna().all(axis=1)
    notes += _gap_notes(table, used, label, labels)
    counts = labels[keep].value_counts().reindex(labels.dropna().unique(), fill_value=0)
    if counts.min() < MIN_CLASS_ROWS:
        name = counts.idxmin()
        raise ValueError(
            f"The class {name!r} of {label!r} is too small to split: it has {counts.min()} "
            f"complete row(s) and needs {MIN_CLASS_ROWS}. Correct the spelling, fill the gaps or "
            f"remove the class: see {listed(labels.index[labels == name])}."
        )
    all_integers = all(re.fullmatch(r"-?\d+", name) for name in counts.index)
    classes = sorted(counts.index, key=lambda name: int(name) if all_integers else fold(name))
    y = labels[keep].map({name: number for number, name in enumerate(classes)})
    report(f"The label is {label!r}. Set aside:", notes)
    X = np.ascontiguousarray(table.numbers.loc[keep, used].to_numpy())
    return Dataset(X, y.to_numpy(), tuple(used), typed(classes), tuple(notes))


def _labels(table: Table, name: str) -> pd.Series:
    """The column as class names, each in its commonest spelling; NaN where there is none."""
    text = table.text[name]
    number = dict(zip(text.tolist(), table.numbers[name].tolist()))
    spellings: dict[str, str] = {}
    names = {}
    for cell in text.value_counts().index:
        if fold(cell) not in NO_LABEL:
            spelt = str(int(number[cell])) if number[cell] % 1 == 0 else " ".join(cell.split())
            names[cell] = spellings.setdefault(fold(spelt), spelt)
    return text.map(names)


def _has_fractions(numbers: pd.Series) -> bool:
    return bool((numbers != np.floor(numbers)).any())


def _has_few_values(numbers: pd.Series) -> bool:
    # The first rows nearly always settle it, and spare a count of the whole column.
    return all(part.nunique() <= MAX_CLASSES for part in (numbers.head(1000), numbers))


def _is_numeric(table: Table, name: str) -> bool:
    """Are there at least as many numbers as words? A few stray words do not make it text."""
    is_number = table.numbers[name].notna()
    others = table.text[name][~is_number].value_counts()
    words = sum(count for cell, count in others.items() if fold(cell) not in NO_NUMBER)
    return is_number.any() and is_number.sum() >= words


def _find_label(table: Table) -> str:
    candidates, constant = {}, []
    for name in table.text.columns:
        numbers, numeric = table.numbers[name].dropna(), _is_numeric(table, name)
        named = fold(name) in LABEL_NAMES
        if not named and numeric and (_has_fractions(numbers) or not _has_few_values(numbers)):
            continue
        labels = _labels(table, name)
        counts = labels.value_counts()
        repeats = len(counts) <= min(MAX_CLASSES, counts.sum() / 2)
        # Whole-number measurements repeat too, but they take many values, some of them rarely.
        measured = numeric and len(counts) > 10 and counts.min() < MIN_CLASS_ROWS
        if named or (repeats and not measured and counts.sum() > len(labels) / 2):
            if len(counts) > 1 or named:
                candidates[name] = labels
            else:
                constant.append(name)
    # Of a column of names and its copy in numbers, either gives the same classes.
    names = sorted(
        candidates, key=lambda name: (_is_numeric(table, name), fold(name) not in LABEL_NAMES)
    )
    names[1:] = [n for n in names[1:] if not _counts_within(table.numbers[n], candidates[names[0]])]
    if names and all(_is_copy(candidates[name], candidates[names[0]]) for name in names[1:]):
        return names[0]
    if names:
        raise ValueError(
            f"Several columns could be the label: {', '.join(map(repr, names))}. "
            f"Choose one, as in label={names[0]!r}."
        )
    if constant:
        return constant[-1]
    raise ValueError(
        "No column looks like a label, with a few words or whole numbers that repeat. This may be "
        "prose, a table of too few rows, or one whose target is continuous. If one of "
        f"{list(table.text.columns)} does hold classes, name it with label=."
    )


def _refuse_unfit_label(table: Table, label: str, labels: pd.Series) -> None:
    classes = labels.dropna().unique().tolist()
    if len(classes) < 2:
        found = f"a single class, {classes[0]!r}" if classes else "no class at all"
        raise ValueError(f"The label {label!r} has {found}. Classifying needs at least two.")
    if _is_numeric(table, label) and _has_fractions(table.numbers[label].dropna()):
        raise ValueError(
            f"The label {label!r} is continuous: it holds fractions. This network predicts "
            "classes, so the label must be words or whole numbers."
        )
    if len(classes) > MAX_CLASSES:
        raise ValueError(
            f"The label {label!r} has {len(classes)} different values, so it is continuous or an "
            f"id. The limit is {MAX_CLASSES} classes."
        )


def _is_copy(column: pd.Series, labels: pd.Series) -> bool:
    """Does each value go with just one class, and each class with just one value?"""
    pairs = pd.DataFrame({"value": column, "label": labels}).dropna().drop_duplicates()
    return len(pairs) > 1 and pairs["value"].is_unique and pairs["label"].is_unique


def _is_counter(numbers: pd.Series) -> bool:
    if _has_fractions(numbers) or numbers.nunique() < 5:
        return False
    in_order = max((np.diff(numbers) == step).mean() for step in (1, -1)) >= 0.8
    return in_order or (numbers.is_unique and (np.diff(np.sort(numbers)) == 1).mean() >= 0.9)


def _counts_within(numbers: pd.Series, labels: pd.Series) -> bool:
    """A counter that starts again in each class repeats as a label does, but never in one class."""
    pairs = pd.DataFrame({"value": numbers, "label": labels}).dropna()
    return _is_counter(pairs["value"]) and not pairs.duplicated().any()


def _fault(table: Table, name: str, labels: pd.Series) -> str | None:
    """Why the column can never be a feature."""
    numbers = table.numbers[name].dropna()
    if not _is_numeric(table, name):
        return "text" if any(table.text[name]) else "empty"
    if re.search(r"(?i:(^|[\W_])id($|[\W_])|^unnamed: ?0)|[a-z]I[dD]$", name):
        return "an id"
    if _is_counter(numbers):
        return "a row counter"
    if _has_few_values(numbers) and _is_copy(numbers, labels):
        return "a copy of the label"
    return None


def _doubt(table: Table, name: str, labels: pd.Series) -> str | None:
    """Why the column is left out unless `features` asks for it."""
    numbers = table.numbers[name].dropna()
    if len(numbers) <= len(labels) / 2:
        return "mostly empty"
    if (
        _has_few_values(numbers)
        and numbers.nunique() > 1
        and (numbers.groupby(labels).nunique() <= 1).all()
    ):
        return "fixed by the label, like a copy of it"
    return "probably an id" if _is_like_an_id(table, name, labels) else None


def _is_like_an_id(table: Table, name: str, labels: pd.Series) -> bool:
    """Nearly distinct whole numbers, with a name, a place or an order that gives them away."""
    numbers = table.numbers[name].dropna()
    if _has_fractions(numbers) or numbers.nunique() < 0.9 * len(numbers):
        return False
    if re.search(ID_WORDS, fold(name)):
        return True
    leads_unnamed = name == table.text.columns[0] and name in table.unnamed
    if leads_unnamed and (len(table.unnamed) == 1 or numbers.median() >= 100_000):
        return True
    in_its_order = labels[numbers.sort_values().index].dropna()
    sorts_the_classes = (in_its_order != in_its_order.shift()).sum() == labels.nunique()
    telling = numbers.is_monotonic_increasing or sorts_the_classes
    return telling and numbers.is_unique and len(numbers) >= 20


def _gap_notes(table: Table, used: list[str], label: str, labels: pd.Series) -> list[str]:
    notes = []
    gaps: dict[tuple, list[str]] = {}  # columns whose gaps are in the same rows share a note
    for name in used:
        unread = table.text[name][table.numbers[name].isna()]
        is_word = np.array([fold(cell) not in NO_NUMBER for cell in unread], dtype=bool)
        words = unread[is_word]
        for row, word in words.head(10).items():
            notes.append(f"row {row}: {word[:40]!r} in column {name!r} is not a number")
        if len(words) > 10:
            notes.append(f"{listed(words.index[10:])}: more words in column {name!r}")
        gaps.setdefault(tuple(unread.index[~is_word]), []).append(name)
    gaps.setdefault(tuple(labels.index[labels.isna()]), []).append(label)
    for rows, names in gaps.items():
        if rows:
            notes.append(f"{listed(pd.Index(rows))}: no value for {', '.join(map(repr, names))}")
    return notes
