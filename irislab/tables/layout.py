"""Where in a grid of cells the table lies: its header, its rows and its numbers."""

import re
import sys
from typing import NamedTuple

import numpy as np
import pandas as pd

from .._support.names import fold, position_of
from .numerals import to_numbers

NO_LABEL = {"", "na", "n/a", "#n/a", "nan", "null", "?"}
NO_NUMBER = NO_LABEL | {"-", "–", ".", "none"}
LABEL_NAMES = {"class", "label", "target", "species"}
TOTAL = re.compile(r"(grand )?(totals?|sum|mean|average):?")


class Table(NamedTuple):
    """Rows are indexed by their numbers in the file."""

    text: pd.DataFrame
    numbers: pd.DataFrame  # NaN wherever the cell is no number
    unnamed: set[str]  # the columns that we had to call "column 1" and so on
    notes: list[str]
    doubts: dict[str, str]  # why a column's numbers are ambiguous: an error for whoever uses it


def find_column(table: Table, wanted: str | int) -> str:
    """The column with this name, or at this position, counted from 0."""
    names = list(table.text.columns)
    if isinstance(wanted, int) and -len(names) <= wanted < len(names):
        return names[wanted]
    return names[position_of(str(wanted), names)]


def listed(rows: pd.Index) -> str:
    more = f" and {len(rows) - 10} more" if len(rows) > 10 else ""
    return f"row{'s' * (len(rows) > 1)} {', '.join(map(str, rows[:10]))}{more}"


def report(heading: str, notes: list[str]) -> None:
    if notes:
        text = "\n- ".join([heading, *notes])
        encoding = sys.stdout.encoding or "utf-8"  # a terminal may lack the table's letters
        print(text.encode(encoding, "backslashreplace").decode(encoding))


def find_table(cells: pd.DataFrame) -> Table:
    numbers = to_numbers(cells)
    is_number = numbers.notna().to_numpy()
    filled = is_number.copy()
    filled[~is_number] = cells.to_numpy()[~is_number] != ""
    # The body is the run of well-filled rows that have numbers where most rows do.
    has_number = is_number.any(axis=1)
    in_column = filled[has_number].sum(axis=0)
    dense = in_column >= max(1, has_number.sum() / 2)
    numeric = dense & (is_number.sum(axis=0) >= in_column / 2)
    is_data = is_number[:, numeric].sum(axis=1) > numeric.sum() / 2
    is_data &= filled[:, dense].sum(axis=1) > dense.sum() / 2
    if not is_data.any():
        raise ValueError("No table with rows of numbers was found: is it prose, or only a header?")
    header = _header_row(cells, is_number, is_data, dense, numeric)
    first = int(is_data.argmax()) if header is None else header + 1
    last = len(cells) - int(is_data[::-1].argmax())
    while last < len(cells) and filled[last, dense].sum() > dense.sum() / 2:
        last += 1  # a last row with gaps is still a row
    while last > first and _is_total(cells.iloc[last - 1], cells.iloc[first:last]):
        last -= 1

    notes = [f"sheets other than {cells.attrs['sheet']!r}"] if cells.attrs.get("sheet") else []
    above, below = cells.index[: first if header is None else header], cells.index[last:]
    for place, rows in [("above", above), ("below", below)]:
        if len(rows):
            start = next(filter(None, cells.loc[rows[0]]))[:40]
            notes.append(f"{listed(rows)}: {place} the table ({start!r})")

    names = [""] * len(dense) if header is None else cells.iloc[header].tolist()
    text, numbers = cells.iloc[first:last], numbers.iloc[first:last]
    wordy = text[~is_data[first:last]]
    if len(again := wordy.index[(wordy == names).all(axis=1)]):
        notes.append(f"{listed(again)}: the header again")
        text, numbers = text.drop(again), numbers.drop(again)
    edge = np.flatnonzero(dense)[-1]
    if names[0] and not names[edge] and _row_names(names[0], numbers.iloc[:, 0]):
        names = ["", *names[:-1]]
    # A number just past the last column shows that the row's cells have slid sideways.
    if edge + 1 < len(names) and not names[edge + 1]:
        slid = numbers.iloc[:, edge + 1].notna() & (np.diff(cells.columns)[edge] == 1)
        if slid.any():
            notes.append(f"{listed(text.index[slid])}: more cells than the table has columns")
            text, numbers = text[~slid], numbers[~slid]

    used = filled[first:last].any(axis=0) | np.array(names, dtype=bool)  # not just by a title
    if not used.all():
        text, numbers = text.loc[:, used], numbers.loc[:, used]
        names = [name for name, keep in zip(names, used) if keep]

    titles: list[str] = []
    for position, name in zip(text.columns, names):
        title = " ".join(name.split()) or f"column {position}"
        titles.append(f"{title} (column {position})" if title in titles else title)
    unnamed = {title for title, name in zip(titles, names) if not name}
    text, numbers = text.set_axis(titles, axis=1), numbers.set_axis(titles, axis=1)
    return Table(text, numbers, unnamed, notes, {})


def _header_row(
    cells: pd.DataFrame,
    is_number: np.ndarray,
    is_data: np.ndarray,
    dense: np.ndarray,
    numeric: np.ndarray,
) -> int | None:
    """The row above the body that names most columns, or a top row that numbers them."""
    whole_rows = is_data[:1000] & (cells.iloc[:1000].to_numpy()[:, dense] != "").all(axis=1)
    start = int((whole_rows if whole_rows.any() else is_data).argmax())
    values = {c: set(cells[c].iloc[start + 1 : start + 1000]) for c in cells.columns[~numeric]}

    def merit(position: int) -> int:
        row = cells.iloc[position]
        if cells.attrs["separator"] == " " and any(row[~dense]):
            return 0  # a sentence, or names with spaces in them, which fit no columns
        words = np.array([fold(cell) not in NO_NUMBER for cell in row]) & ~is_number[position]
        recurs = sum(row[column] in values[column] for column in values if row[column])
        repeated = (cells.iloc[start:1000] == row).all(axis=1).any()  # files pasted together
        if words[numeric].sum() < numeric.sum() / 2 or (recurs and not repeated):
            return 0
        names = set(row[dense]) - {""}
        return len(names) if (row[dense] != "").sum() >= max(2, dense.sum() - 1) else 0

    best = max(reversed(range(max(0, start - 200), start)), key=merit, default=None)
    if best is not None and merit(best):
        return best
    for position in {int(is_data.argmax()), start}:
        row = cells.iloc[position]
        spelt = row[is_number[position]].tolist()
        counts_up = spelt == [str(k) for k in range(len(spelt))] and len(spelt) >= 3
        names_label = any(fold(row[c]) in LABEL_NAMES for c in cells)
        if names_label or (counts_up and not any(row[c] in values[c] for c in values if row[c])):
            return position
    return None


def _is_total(row: pd.Series, body: pd.DataFrame) -> bool:
    words = [column for column in row.index if TOTAL.fullmatch(fold(row[column]))]
    return any((body[column] == row[column]).sum() == 1 for column in words)


def _row_names(name: str, column: pd.Series) -> bool:
    """R's write.table numbers the rows, but leaves no gap for that column in the header."""
    is_id = re.search(r"id|index|^no|^nr|^row|#", name, re.IGNORECASE)
    return not is_id and column.tolist() == list(range(1, len(column) + 1))
