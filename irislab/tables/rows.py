"""New rows for a model, in whatever form they come, as a table of its features."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from .._support import names
from ..data import Dataset
from .cells import read_cells
from .layout import find_table, report


def read_rows(rows: Any, features: Sequence[str]) -> pd.DataFrame:
    """A column of numbers for each of `features`, in that order."""
    if isinstance(rows, str | Path):
        table = find_table(read_cells(rows))
        report("Set aside:", table.notes)
        given, numbers = names.ordered(table.text, features), names.ordered(table.numbers, features)
    else:
        given = names.ordered(_frame(rows, features), features)
        numbers = given.apply(pd.to_numeric, errors="coerce")
    X = numbers.to_numpy(dtype=float, na_value=np.nan)
    gaps = np.argwhere(~np.isfinite(X))
    if len(gaps):
        row, column = gaps[0]
        raise ValueError(
            f"Row {given.index[row]} has {str(given.iloc[row, column])!r} in "
            f"the column {features[column]!r}, where the model needs a number."
        )
    return pd.DataFrame(X, given.index, features)


def _frame(rows: Any, features: Sequence[str]) -> pd.DataFrame:
    if isinstance(rows, Dataset):
        return pd.DataFrame(rows.X, columns=rows.feature_names)
    if np.isscalar(rows) or (isinstance(rows, dict) and all(map(np.isscalar, rows.values()))):
        rows = [rows]
    frame = pd.DataFrame(rows)
    if frame.empty:
        raise ValueError("There are no rows to predict.")
    # pandas makes a column of a flat list or a Series. It is one row, unless it is the one feature.
    is_flat = not isinstance(rows, pd.DataFrame | dict) and np.isscalar(next(iter(rows)))
    labels = [names.key(str(label)) for label in frame.index] if is_flat else []
    if is_flat and (len(features) > 1 or names.key(features[0]) in labels):
        frame = frame.T
    is_numbered = frame.columns.equals(pd.RangeIndex(frame.shape[1]))
    if is_numbered and frame.shape[1] != len(features) and not {*features} <= {*names.of(frame)}:
        raise ValueError(
            f"A row needs {len(features)} numbers, not {frame.shape[1]}: {', '.join(features)}."
        )
    return frame
