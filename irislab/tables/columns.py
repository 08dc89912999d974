"""From a table to a Dataset: its label, its features, and a report of what was set aside."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from .._support.names import fold, typed
from ..data import Dataset
from . import leaks
from .categories import Column, as_features, read_column
from .cells import read_cells
from .label import MIN_CLASS_ROWS, find_label, read_labels
from .layout import NO_NUMBER, Table, find_column, find_table, listed, report

MAX_NUMBERS = 30_000_000  # in X, where a category takes a column for each of its words


def read_table(
    path: str | Path,
    label: str | int | None = None,
    features: Sequence[str | int] | None = None,
    match_case: bool = False,
) -> Dataset:
    """Read a text file or a workbook, and print what was kept and what was set aside.

    Without `label`, a column named target, label or class is taken, or else the only one that can
    be the label. Without `features`, every column of numbers or of a few repeated words is, except
    for ids, running order and copies of the label. `match_case` keeps 'AA' apart from 'Aa'.
    """
    table = find_table(read_cells(path))
    columns = {name: read_column(table, name, match_case) for name in table.text.columns}
    if label is None:
        label, why = find_label(list(columns.values()))
    else:
        label, why = find_column(table, label), "as asked"
    labels, remarks = read_labels(table, columns[label], match_case)

    numbered = labels.map({name: k for k, name in enumerate(labels.dropna().unique())})
    used, aside, kept_anyway = _choose(table, columns, label, numbered, features)
    numeric = [column for column in used if column.kind == "number"]
    for column in [columns[label], *used]:
        if column.kind == "number" and column.name in table.doubts:
            raise ValueError(table.doubts[column.name])
    remarks += kept_anyway + [note for column in used for note in column.merged]
    notes = table.notes + aside + _gap_notes(table, numeric, label, labels)

    keep = labels.notna()
    for column in numeric:
        keep &= column.values.notna()
    classes = _classes(label, labels, keep)
    y = labels[keep].map({name: number for number, name in enumerate(classes)})
    X, names = _features(used, keep)

    totals = (
        f"{len(y)} of {len(labels)} rows are kept, and {len(used)} of the {len(columns) - 1} other "
        f"columns, as {len(names)} feature{'s' * (len(names) > 1)}"
    )
    report(f"The label is {label!r} ({why}).", [totals, *remarks])
    report("Set aside:", notes)
    return Dataset(X, y.to_numpy(), names, typed(classes), (*notes, *remarks), y.index.to_numpy())


def _choose(
    table: Table,
    columns: dict[str, Column],
    label: str,
    y: pd.Series,
    features: Sequence[str | int] | None,
) -> tuple[list[Column], list[str], list[str]]:
    """The columns to use, notes on the others, and notes on those used in spite of a doubt."""
    others = [column for column in columns.values() if column.name != label]
    faults = {column.name: leaks.fault(column, y) for column in others}
    reasons = {c.name: faults[c.name] or leaks.doubt(table, c, y) for c in others}
    if features is None:
        traits = leaks.traits(others, reasons, y)
        used = [name for name, reason in reasons.items() if not reason or name in traits]
    else:
        asked = [features] if isinstance(features, str) else features
        used = list(dict.fromkeys(find_column(table, name) for name in asked))
    for name in used:
        if reason := "the label" if name == label else faults[name]:
            raise ValueError(f"The column {name!r} cannot be a feature: it is {reason}.")
    aside = [
        f"column {name!r}: {reason or 'not among the features asked for'}"
        for name, reason in reasons.items()
        if name not in used
    ]
    if not used:
        raise ValueError("No column is left as a feature. " + "; ".join(table.notes + aside))
    doubted = [
        f"column {name!r} is used, though it is constant within each class"
        for name in used
        if reasons[name] == leaks.FIXED
    ]
    return [columns[name] for name in used], aside, doubted


def _classes(label: str, labels: pd.Series, keep: pd.Series) -> list[str]:
    counts = labels[keep].value_counts().reindex(labels.dropna().unique(), fill_value=0)
    if counts.min() < MIN_CLASS_ROWS:
        name = counts.idxmin()
        raise ValueError(
            f"The class {name!r} of {label!r} is too small to split: it has {counts.min()} "
            f"complete row(s) and needs {MIN_CLASS_ROWS}. Correct the spelling, fill the gaps or "
            f"remove the class: see {listed(labels.index[labels == name])}."
        )
    all_integers = all(re.fullmatch(r"-?\d+", name) for name in counts.index)
    return sorted(counts.index, key=lambda name: int(name) if all_integers else fold(name))


def _features(used: list[Column], keep: pd.Series) -> tuple[np.ndarray, tuple[str, ...]]:
    widths = {c.name: 1 if c.kind == "number" else c.values.nunique(dropna=False) for c in used}
    if sum(widths.values()) * keep.sum() > MAX_NUMBERS:
        raise ValueError(
            f"With a feature for each word, the table is too large: the limit is {MAX_NUMBERS:,} "
            f"numbers. Name fewer columns with features=. The widest is "
            f"{max(widths, key=widths.__getitem__)!r}."
        )
    parts = [as_features(column, keep) for column in used]
    X = np.concatenate([part.to_numpy() for part in parts], axis=1, dtype=float)
    return np.ascontiguousarray(X), tuple(name for part in parts for name in part.columns)


def _gap_notes(table: Table, numeric: list[Column], label: str, labels: pd.Series) -> list[str]:
    notes = []
    gaps: dict[tuple, list[str]] = {}  # columns whose gaps are in the same rows share a note
    for name, _, values, _ in numeric:
        unread = table.text[name][values.isna()]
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
