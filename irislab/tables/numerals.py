"""From cells of text to numbers, whichever marks they use for decimals and thousands."""

import math
import re

import numpy as np
import pandas as pd

SPACED_THOUSANDS = re.compile(r"[-+−]?\d{1,3}([\s'’]\d{3})+(\.\d+)?")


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


def to_numbers(cells: pd.DataFrame) -> pd.DataFrame:
    """Each cell as a number, or else NaN."""
    mark = _thousands_mark(cells.iloc[:: len(cells) // 500 + 1].to_numpy().ravel().tolist())
    grouped = re.compile(rf"\0[-+−]?[1-9]\d?\d?([{mark}]\d\d\d)+([.,]\d+)?(?=\0)")
    numbers = np.empty(cells.shape)
    for start in range(0, len(cells), 1000):  # so that one odd cell slows only its own block
        block = cells.iloc[start : start + 1000].to_numpy().ravel().tolist()
        text = "\0" + "\0".join(block) + "\0"  # far quicker to edit than its many cells
        edited = grouped.sub(lambda m: m[0].replace(mark, ""), text) if mark in text else text
        edited = _for_float(edited)
        if edited != text:
            block = edited[1:-1].split("\0")
        for k in range(cells.shape[1]):
            column = block[k :: cells.shape[1]]
            try:
                numbers[start : start + 1000, k] = np.array(column, dtype=float)
            except ValueError:
                known = {cell: to_number(cell) for cell in set(column)}
                numbers[start : start + 1000, k] = [known[cell] for cell in column]
    numbers[~np.isfinite(numbers)] = np.nan
    return pd.DataFrame(numbers, cells.index, cells.columns)


def _thousands_mark(sample: list[str]) -> str:
    """Is 1,234 small or large? The cells that can be read in only one way decide."""
    ambiguous = [cell for cell in sample if re.fullmatch(r"-?[1-9]\d?\d?[.,]\d\d\d", cell)]
    plain = set(sample).difference(ambiguous)
    decimal = re.compile(r"-?(?:\d*|\d+(?:([.,])\d\d\d)+)(?!\1)([.,])\d+(?:[eE][-+]?\d+)?")
    marks = [match[2] for match in map(decimal.fullmatch, plain) if match]
    commas = [cell for cell in ambiguous if "," in cell]
    if commas and not marks:
        raise ValueError(
            f"The comma in {commas[0]!r} could be a decimal comma or mark the thousands. "
            "Save the numbers with a decimal point and without thousands separators."
        )
    return "." if marks.count(",") > marks.count(".") else ","
