"""Where in a grid of cells the table lies: its header, its rows and its numbers."""

import re
import sys
from typing import NamedTuple

import numpy as np
import pandas as pd

from .._support.names import fold, position_of
from .numerals import settle, to_numbers

NO_LABEL = {"", "na", "n/a", "#n/a", "nan", "null", "?"}
NO_NUMBER = NO_LABEL | {"-", "–", ".", "none"}
LABEL_NAMES = {"class", "label", "target", "species"}
TOTAL = re.compile(r"(grand )?(totals?|sum|mean|average):?")
REMARK = re.compile(r"[^\W\d][\w ]*:( .*)?")  # such as "Source: our survey"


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
    dense, numeric, is_data = _body(filled, is_number)
    is_full = filled[:, dense].sum(axis=1) > dense.sum() / 2
    top = _Top(cells.iloc[:1000].loc[:, dense], is_number[:1000, dense], numeric[dense])
    if not numeric.any():
        is_data = is_full.copy()
        is_data[: top.first_of_words(np.flatnonzero(is_full[:200]))] = False
    if not is_data.any():
        raise ValueError("No table with rows of data was found: is it prose, or only a header?")
    header = _header_row(cells, top, is_data, dense)
    first = int(is_data.argmax()) if header is None else header + 1
    while header is None and 0 < first < 1000 and is_full[first - 1] and top.is_usual(first - 1):
        first -= 1  # a first row with gaps is still a row
    last = len(cells) - int(is_data[::-1].argmax())
    while last < len(cells) and is_full[last]:
        last += 1  # and so is a last one
    while last > first and (not is_full[last - 1] or _is_footer(cells.iloc[first:last])):
        last -= 1

    notes = [f"sheets other than {cells.attrs['sheet']!r}"] if cells.attrs.get("sheet") else []
    above, below = cells.index[: first if header is None else header], cells.index[last:]
    for place, rows in [("above", above), ("below", below)]:
        if len(rows):
            start = next(filter(None, cells.loc[rows[0]]))[:40]
            notes.append(f"{listed(rows)}: {place} the table ({start!r})")

    names = [""] * len(dense) if header is None else cells.iloc[header].tolist()
    text, numbers = cells.iloc[first:last], numbers.iloc[first:last]
    has_units = len(text) > 5 and first < 1000 and any(top.cells.iloc[first][top.numeric])
    if has_units and not is_number[first].any() and not top.is_usual(first):
        notes.append(f"{listed(text.index[:1])}: units, or a second header")
        text, numbers, first = text[1:], numbers[1:], first + 1
    wordy = text[~is_data[first:last]]
    if len(again := wordy.index[(wordy == names).all(axis=1)]):
        notes.append(f"{listed(again)}: the header again")
        text, numbers = text.drop(again), numbers.drop(again)
    edge = np.flatnonzero(dense)[-1]
    if header is not None and not names[edge]:
        if not _has_row_names(names[0], text.iloc[:, 0], cells.attrs["quoted"]):
            raise ValueError(
                f"The header in row {cells.index[header]} is one name short, so it is not clear "
                "which name goes with which column. Give every column a name."
            )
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
    numbers, doubts = settle(text, numbers, cells.attrs["separator"])
    return Table(text, numbers, unnamed, notes, doubts)


def _body(filled: np.ndarray, is_number: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The well-filled columns, the numeric ones, and the rows with numbers where most rows have."""
    has_number = is_number.any(axis=1)
    in_column = filled[has_number].sum(axis=0)
    dense = in_column >= max(1, has_number.sum() / 2)
    numeric = dense & (is_number.sum(axis=0) >= in_column / 2)
    is_data = is_number[:, numeric].sum(axis=1) > numeric.sum() / 2
    is_data &= filled[:, dense].sum(axis=1) > dense.sum() / 2
    widths = filled.sum(axis=1)
    is_wide = widths > np.percentile(widths, 75) / 2
    if (is_data & is_wide).sum() < is_wide.sum() / 4:  # a table of words, with the odd number
        return filled[is_wide].mean(axis=0) >= 0.5, np.zeros_like(numeric), is_data
    return dense, numeric, is_data


class _Top(NamedTuple):
    """The first rows of the well-filled columns. Values recur in their columns; names do not."""

    cells: pd.DataFrame
    is_number: np.ndarray
    numeric: np.ndarray

    def is_word(self, position: int) -> np.ndarray:
        is_text = [fold(cell) not in NO_NUMBER for cell in self.cells.iloc[position]]
        return np.array(is_text, dtype=bool) & ~self.is_number[position]

    def is_usual(self, position: int) -> bool:
        """Do as many of the row's words recur as are new, where a new word would stand out?"""
        grid = self.cells.to_numpy()
        same = grid == grid[position]
        is_copy = same.all(axis=1)
        if self.numeric.any() or is_copy.mean() < 0.1:  # files pasted together repeat the header
            same[is_copy] = False
        same[position] = False
        recurs, words = same.any(axis=0), self.is_word(position)
        telling = self.numeric | [len(set(column)) <= len(grid) / 2 for column in grid.T]
        return (words & recurs).sum() >= max(1, (words & ~recurs & telling).sum())

    def names(self, position: int) -> int:
        """How many columns the row would name, if it can be a header at all."""
        names = [cell for cell in self.cells.iloc[position] if cell]
        if len(names) < max(min(2, len(self.numeric)), len(self.numeric) - 1):
            return 0
        if REMARK.fullmatch(names[0]) and (
            self.is_number[position].any() or len(names) < len(self.numeric)
        ):
            return 0
        named = self.numeric & (self.cells.iloc[position] != "").to_numpy()
        if self.is_word(position)[named].sum() < named.sum() / 2:
            return 0
        return 0 if self.is_usual(position) else len(set(names) - NO_NUMBER)

    def first_of_words(self, rows: np.ndarray) -> int:
        """Where a table of words starts: below its header, or else at its first usual row."""
        usual = next((row for row in rows if self.is_usual(row)), 200)
        numbers = self.cells.index

        def merit(row: int) -> tuple[int, bool, bool]:
            is_remark = bool(REMARK.fullmatch(self.cells.iat[row, 0]))
            return self.names(row), not is_remark, numbers[row] + 1 in numbers

        header = max(rows[rows < usual][:20], key=merit, default=None)
        return usual if header is None or not self.names(header) else header + 1


def _header_row(
    cells: pd.DataFrame, top: _Top, is_data: np.ndarray, dense: np.ndarray
) -> int | None:
    """The row above the body that names most columns, or a top row that numbers them."""
    whole_rows = is_data[:1000] & (top.cells.to_numpy() != "").all(axis=1)
    first = int(is_data.argmax())
    start = int(whole_rows.argmax()) if whole_rows.any() and top.numeric.any() else first
    if start >= 1000:
        raise ValueError("No table was found in the first 1,000 rows. Remove what is above it.")

    def merit(position: int) -> int:
        if cells.attrs["separator"] == " " and any(cells.iloc[position][~dense]):
            return 0  # a sentence, or names with spaces in them, which fit no columns
        return top.names(position)

    best = max(reversed(range(start)), key=merit, default=None)
    if best is not None and merit(best):
        return best
    for position in sorted({first, start}):
        row = top.cells.iloc[position]
        spelt = row[top.is_number[position]].tolist()
        counts_up = spelt == [str(k) for k in range(len(spelt))] and len(spelt) >= 3
        names_label = any(fold(cell) in LABEL_NAMES for cell in row)
        if (names_label or counts_up) and not top.is_usual(position):
            return position
    return None


def _is_footer(body: pd.DataFrame) -> bool:
    """Is the last row a total or a remark, unlike the rows above it?"""
    row, above = body.iloc[-1], body.iloc[-1000:-1]
    if any(TOTAL.fullmatch(fold(row[c])) and row[c] not in set(above[c]) for c in body):
        return True
    lead = next(c for c in body if row[c])
    is_new = not any(row[c] in set(above[c]) for c in body if row[c])
    set_apart = len(above) > 10 and row.name - above.index[-1] > np.diff(above.index).max()
    is_remark = REMARK.fullmatch(row[lead]) and not any(map(REMARK.fullmatch, above[lead][:10]))
    in_words = not any(re.search(r"^\W*\d", cell) for cell in row)
    return len(above) > 0 and is_new and bool(is_remark or set_apart and in_words)


def _has_row_names(name: str, column: pd.Series, quoted: bool) -> bool:
    """R's write.table numbers or names the rows, but leaves no gap for them in the header."""
    is_id = re.search(r"(?i:(^|[\W_])(id|index|no|nr|row|name)($|[\W_]))|[a-z]I[dD]$|#", name)
    counts = column.tolist() == [str(k + 1) for k in range(len(column))]
    return bool(name) and not is_id and (counts or quoted and column.is_unique)
