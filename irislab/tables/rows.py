"""New rows for a model, in whatever form they come, as a table of its features."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from .._support import names
from ..data import Dataset
from .categories import MISSING, TRUTH, tidy
from .cells import read_cells
from .layout import NO_LABEL, Table, find_table, listed, report
from .numerals import open_mark, settle, to_numbers


def read_rows(
    rows: Any, features: Sequence[str], mean: np.ndarray, spread: np.ndarray
) -> tuple[pd.DataFrame, list[str]]:
    """A column for each of `features`, with NaN in each gap, and a line about each gap.

    `mean` and `spread` are those of the features in the training rows.
    """
    table = find_table(read_cells(rows)) if isinstance(rows, str | Path) else None
    given = _frame(rows, features) if table is None else table.text
    X = np.empty((len(given), len(features)))
    gaps, unknown = [], []
    for position, (places, words) in _sources(names.of(given), features).items():
        cells = given.iloc[:, position]
        if words:
            X[:, places], notes = _one_hot(cells, words, mean[places])
            unknown += notes
            continue
        k = places[0]
        X[:, k] = _numbers(cells, table)
        _refuse_lost_thousands(cells, X[:, k], mean[k])
        is_zero_or_one = mean[k] in (0, 1) or np.isclose(spread[k] ** 2, mean[k] * (1 - mean[k]))
        unread = ~np.isfinite(X[:, k])
        if is_zero_or_one:
            X[unread, k] = [TRUTH.get(names.fold(str(cell)), np.nan) for cell in cells[unread]]
        X[:, places] = X[:, [k]]
        for cell, where in _grouped(cells[~np.isfinite(X[:, k])]):
            found = "a gap" if names.fold(cell) in {*NO_LABEL, "none", "<na>"} else repr(cell)
            gaps.append(
                f"{listed(where).capitalize()} {'has' if len(where) == 1 else 'have'} {found} in "
                f"the column {features[k]!r}, where the model needs a number."
            )
    report("Set aside:", table.notes if table else [])
    report("New to the model, and taken as the average of the words that it knows:", unknown)
    return pd.DataFrame(X, given.index, features), gaps


def _sources(
    columns: Sequence[str], features: Sequence[str]
) -> dict[int, tuple[list[int], list[str]]]:
    """For the position of each column in use: the features that it gives, and their words."""
    numbered = names.features(range(len(columns)))  # what pandas calls columns without names
    if numbered in (tuple(columns), tuple(features)) and not {*features} <= {*columns}:
        columns = features if len(columns) == len(features) else _raw_columns(features)
    if tuple(columns) == tuple(features):
        return {k: ([k], []) for k in range(len(features))}
    keys = set(map(names.key, columns))
    sources: dict[int, tuple[list[int], list[str]]] = {}
    for k, feature in enumerate(features):
        # Both a column's name and a word may hold "=", as in income=<=50K.
        starts = [feature] + [feature[:end] for end, sign in enumerate(feature) if sign == "="]
        name = next((s for s in starts if names.key(s) in keys), feature.split("=")[0] or feature)
        places, words = sources.setdefault(names.position_of(name, columns), ([], []))
        places.append(k)
        if name != feature:
            words.append(feature[len(name) + 1 :])
    return sources


def _raw_columns(features: Sequence[str]) -> list[str]:
    return list(dict.fromkeys(feature.split("=")[0] for feature in features))


def _numbers(cells: pd.Series, table: Table | None) -> np.ndarray:
    """Numbers as they are, and text as `read_table` reads it."""
    if table is not None:
        numbers, doubts = table.numbers[cells.name].to_numpy(), table.doubts
    else:
        numbers = pd.to_numeric(cells, errors="coerce").to_numpy(float, True, np.nan)
        is_text, doubts = np.array([isinstance(cell, str) for cell in cells.tolist()]), {}
        if is_text.any():
            text = cells[is_text].map(str.strip).astype(object).reset_index(drop=True).to_frame()
            read, doubts = settle(text, to_numbers(text), None)
            numbers[is_text] = read.iloc[:, 0]
    if cells.name in doubts:
        raise ValueError(doubts[cells.name])
    return numbers


def _refuse_lost_thousands(cells: pd.Series, numbers: np.ndarray, mean: float) -> None:
    """A few new rows cannot settle what 3.750 means, but the training rows can cast doubt on it."""
    for row, cell in cells[abs(1000 * numbers - mean) < abs(numbers - mean)].items():
        if isinstance(cell, str) and open_mark(cell) and abs(mean) > 500:
            raise ValueError(
                f"Row {row} has {cell!r} in the column {cells.name!r}, whose mean in training was "
                f"{mean:.4g}. Write it without a thousands separator, or with a fourth decimal."
            )


def _one_hot(cells: pd.Series, words: list[str], shares: np.ndarray) -> tuple[np.ndarray, list]:
    """A word that training never met favours none of the others, so it gets their shares."""
    text = cells.astype(object).where(cells.notna(), "").map(str)
    folded = [names.fold(word) for word in words]
    places = {}
    for cell in text.unique():
        word = MISSING if names.fold(cell) in NO_LABEL else tidy(cell)
        if word in words:
            places[cell] = words.index(word)
        elif folded.count(names.fold(word)) == 1:
            places[cell] = folded.index(names.fold(word))
    place = text.map(places).to_numpy(dtype=float)
    X = (place[:, None] == np.arange(len(words))).astype(float)
    if not np.isclose(shares.sum(), 1):
        return X, []  # the model uses only some of the words, and any other is "none of these"
    X[np.isnan(place)] = shares
    return X, [
        f"{listed(where)}: {repr(cell) if cell else 'a gap'} in the column {cells.name!r}"
        for cell, where in _grouped(text[np.isnan(place)])
    ]


def _grouped(cells: pd.Series) -> list[tuple[str, pd.Index]]:
    """Each text with its rows. A long list is cut short, and its remainder is one entry."""
    text = np.array([str(cell)[:40] for cell in cells], dtype=object)
    first = pd.unique(text)[:10]
    text[~np.isin(text, first)] = "other words"
    return [(cell, cells.index[text == cell]) for cell in pd.unique(text)]


def _frame(rows: Any, features: Sequence[str]) -> pd.DataFrame:
    if isinstance(rows, Dataset):
        return pd.DataFrame(rows.X, columns=rows.feature_names)
    values = rows.values() if isinstance(rows, dict) else [rows]
    if not any(map(pd.api.types.is_list_like, values)):
        rows = [rows]
    frame = pd.DataFrame(rows)
    if frame.empty:
        raise ValueError("There are no rows to predict.")
    # pandas makes a column of a flat list or a Series. It is one row, unless it is the one feature.
    is_flat = not isinstance(rows, pd.DataFrame | dict) and np.isscalar(next(iter(rows)))
    labels = [names.key(str(label)) for label in frame.index] if is_flat else []
    raw = _raw_columns(features)
    is_words = is_flat and isinstance(next(iter(rows)), str)
    if is_flat and (len(raw if is_words else features) > 1 or names.key(raw[0]) in labels):
        frame = frame.T
    is_numbered = frame.columns.equals(pd.RangeIndex(frame.shape[1]))
    has_words = any(isinstance(cell, str) for cell in frame.iloc[0])
    fits = frame.shape[1] == len(features) or (has_words and frame.shape[1] == len(raw))
    if is_numbered and not fits and not {*features} <= {*names.of(frame)}:
        raise ValueError(
            f"A row needs {len(features)} numbers, not {frame.shape[1]}: {', '.join(features)}."
        )
    return frame
