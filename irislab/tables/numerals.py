"""From cells of text to numbers, whichever marks they use for decimals and thousands."""

import math
import re

import numpy as np
import pandas as pd

SPACED_THOUSANDS = re.compile(r"[-+−]?\d{1,3}([\s'’]\d{3})+(\.\d+)?")
GROUPED = re.compile(r"[-+−]?[1-9]\d{0,2}([.,])(?:\d\d,)*\d{3}(?:\1\d{3})*((?!\1)[.,]\d+)?")
AMBIGUOUS = re.compile(r"\D*[1-9]\d{0,2}([.,])\d{3}\D*")  # 1,234 is small or large
CURRENCY = r"(?:[A-Z]{1,2}\$|[$£¥€₹₩₽₺₪₱₦₫฿]|USD|EUR|GBP|CHF|kr\.?|zł|Kč)"
WITH_UNIT = re.compile(rf"([-+−]?)(?:({CURRENCY})\s*(.+)|(.+?)\s*({CURRENCY}|%))")


class Exact(str):
    """A true number from a workbook. Its point is a decimal point, whatever the other cells say."""


def to_number(text: str) -> float:
    """The finite number that `text` spells, with a decimal point or comma, or else NaN."""
    text = _for_float(text)
    if SPACED_THOUSANDS.fullmatch(text):
        text = re.sub(r"[\s'’]", "", text)
    try:
        value = float(text.replace("−", "-").replace("．", "."))
    except ValueError:
        return math.nan
    return value if math.isfinite(value) else math.nan


def _for_float(text: str) -> str:
    """A decimal comma becomes a point. An underscore is spoilt, or Python would read 1_2 as 12."""
    return text.replace(",", ".").replace("_", "?")


def _split_unit(cell: str) -> tuple[str, str]:
    match = WITH_UNIT.fullmatch(cell)
    return (match[1] + (match[3] or match[4]), match[2] or match[5]) if match else (cell, "")


def to_amount(cell: str) -> float:
    """Like `to_number`, but also for 1,200.50, $3 and 12%, which is 0.12 as in a spreadsheet."""
    if cell[:4].isalpha():  # too long for a currency; this spares most words the patterns below
        return math.nan
    digits, unit = _split_unit(cell)
    if (grouped := GROUPED.fullmatch(digits)) and not AMBIGUOUS.fullmatch(digits):
        digits = digits.replace(grouped[1], "")
    return to_number(digits + "e-2" if unit == "%" else digits)


def to_numbers(cells: pd.DataFrame) -> pd.DataFrame:
    """Each cell as a number, or else NaN. Until `settle` has seen its column, 1,234 is 1.234."""
    numbers = np.empty(cells.shape)
    for start in range(0, len(cells), 1000):  # so that one odd cell slows only its own block
        block = plain = cells.iloc[start : start + 1000].to_numpy().ravel().tolist()
        text = "\0".join(block)  # far quicker to edit than its many cells
        if (edited := _for_float(text)) != text:
            plain = edited.split("\0")
        for k in range(width := cells.shape[1]):
            try:
                numbers[start : start + 1000, k] = np.array(plain[k::width], dtype=float)
            except ValueError:
                known = {cell: to_amount(cell) for cell in set(block[k::width])}
                numbers[start : start + 1000, k] = [known[cell] for cell in block[k::width]]
    numbers[~np.isfinite(numbers)] = np.nan
    return pd.DataFrame(numbers, cells.index, cells.columns)


def settle(
    text: pd.DataFrame, numbers: pd.DataFrame, separator: str | None
) -> tuple[pd.DataFrame, dict[str, str]]:
    """The numbers once each column is read as a whole, and why some columns cannot be."""
    numbers, doubts = numbers.copy(), {}
    is_number = numbers.notna()
    # The decimal marks that each column of numbers shows in its first rows.
    shown = {name: _marks(text[name][:200][is_number[name][:200]].tolist()) for name in text}
    neighbours = [mark for name in text if is_number[name].mean() > 0.9 for mark in shown[name]]
    for name in text:
        column = text[name][is_number[name]]
        signs = "".join(column.tolist()).encode().translate(None, b"0123456789+-eE").decode()
        if not signs.strip("".join(shown[name])[:1]):
            continue  # plain numbers with one decimal mark, which is beyond doubt
        units = {_split_unit(cell)[1] for cell in set(column[numbers[name] != 0])}
        if len(units - {""}) > 1:
            numbers[name] = np.nan  # dollars and euros cannot be compared
        elif units == {"%", ""}:
            doubts[name] = f"Only some numbers in the column {name!r} have a % sign. Give all one."
        for mark, cells in _ambiguous(column).items():
            is_large = _marks_thousands(mark, column, neighbours, separator)
            if is_large is None:
                doubts[name] = (
                    f"Row {cells.index[0]} has {cells.iloc[0]!r} in the column {name!r}, where "
                    f"{mark!r} could be a decimal {'comma' if mark == ',' else 'point'} or mark "
                    "the thousands. Save the table as .xlsx, or write the numbers without "
                    "thousands separators and a fraction with a fourth decimal, as in 1.2340."
                )
            elif is_large:
                numbers.loc[cells.index, name] = (1000 * numbers.loc[cells.index, name]).round(2)
    return numbers, doubts


def open_mark(cell: str) -> str:
    """The mark in a number that can be read in two ways, or else nothing."""
    match = AMBIGUOUS.fullmatch(cell)
    return match[1] if match and not isinstance(cell, Exact) else ""


def _ambiguous(column: pd.Series) -> dict[str, pd.Series]:
    marks = column.map(open_mark)
    return {mark: column[marks == mark] for mark in ".," if (marks == mark).any()}


def _marks(cells: list[str]) -> set[str]:
    """The decimal marks of those numbers that can be read in only one way."""
    found: set[str] = set()
    for cell in cells:
        marks = re.findall(r"[.,](?=\d)", cell)
        if marks and not open_mark(cell):
            last = marks[-1]
            found |= {last} if marks.count(last) == 1 else {".", ","} - {last}
    return found


def _marks_thousands(
    mark: str, column: pd.Series, neighbours: list[str], separator: str | None
) -> bool | None:
    """Is 1,234 large in this column? None if there is no telling."""
    cells = column.tolist()
    own = _marks(cells)
    if own == {mark}:
        return False
    small = [abs(to_amount(cell)) for cell in cells if open_mark(cell) == mark]
    rest = [abs(to_amount(cell)) for cell in cells if not open_mark(cell)]
    dwarfed = bool(rest and np.median(rest) > 10 * min(small))  # as 1.200 would be by 950
    if own:  # 1,2 among 1.234 and 1.456 is more likely a slip than a sign
        return True if mark not in own and (dwarfed or max(rest) >= 1000) else None
    if len(set(map(open_mark, cells)) - {""}) > 1:
        return None
    # The column cannot tell. No single hint from outside it may make it 1000 times larger.
    alike = neighbours.count(mark)
    unlike = len(neighbours) - alike
    in_dollars = mark == "," and _split_unit(cells[0])[1] in ("$", "£")
    if in_dollars or (not alike and unlike + dwarfed + (mark == separator) >= 2):
        return True
    is_usual = mark == "." and separator != ";"  # semicolons go with decimal commas
    return False if not dwarfed and (alike > unlike or is_usual and not unlike) else None
