"""From a text file or workbook to a grid of cells. Tables, class lists and forms all start here."""

import csv
import io
import math
import re
from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd

from .numerals import to_amount
from .workbooks import IN_BROWSER, MAX_BYTES, MAX_CELLS, limit, workbook_rows

OTHER_FORMATS = ".arff .doc .docx .htm .html .json .jsonl .numbers .pdf .rtf .xml .zip"
SAVE_AS = "Save the table as 'CSV UTF-8'" + ("." if IN_BROWSER else " or as .xlsx.")


def read_cells(path: str | Path, spaces: bool = True, errors: str = "strict") -> pd.DataFrame:
    """The cells as unpadded text, without the empty rows and columns.

    Rows and columns keep the numbers that a spreadsheet would show, counted from 1. `spaces` says
    whether a space may be the separator, and `errors` is that of `bytes.decode`.
    """
    path = Path(path).expanduser()
    if not path.is_file():
        raise ValueError(f"There is no file {str(path)!r}.")
    if path.suffix.lower() in OTHER_FORMATS.split():
        raise ValueError(f"{path.name}: the {path.suffix} format is not supported. {SAVE_AS}")
    size = path.stat().st_size
    limit(path, size, MAX_BYTES, "bytes")
    sheet, separator, text = None, None, ""
    if size and path.suffix.lower() in (".xlsx", ".xls", ".ods"):
        sheet, rows = workbook_rows(path)
    else:
        text = _text(path, errors)
        separator, rows = _text_rows(path, text, spaces)
    kept = {number: row for number, row in enumerate(rows, start=1) if any(row)}
    if not kept:
        raise ValueError(f"{path.name} is empty.")
    width = max(map(len, kept.values()))
    limit(path, len(kept) * width, MAX_CELLS, "cells")
    grid = np.full((len(kept), width), "", dtype=object)
    for k, row in enumerate(kept.values()):
        grid[k, : len(row)] = row
    cells = pd.DataFrame(grid, list(kept), range(1, width + 1), dtype=object, copy=False)
    cells = cells.loc[:, [any(cells[column]) for column in cells]]
    quoted = bool(re.match(r'".*\n"', text))  # as R writes its header and the names of its rows
    cells.attrs = {"sheet": sheet, "separator": separator, "quoted": quoted}
    return cells


def _text(path: Path, errors: str) -> str:
    try:
        text = path.read_text(encoding="utf-8-sig", errors=errors)
    except UnicodeDecodeError:
        raise ValueError(f"{path.name} is not UTF-8 text. {SAVE_AS}") from None
    if IN_BROWSER and "\ufffd" in text:  # a browser's upload has decoded it
        raise ValueError(f"{path.name} is not UTF-8 text. {SAVE_AS}")
    if "\0" in text:
        raise ValueError(f"{path.name} holds NUL bytes: its format is not plain text. {SAVE_AS}")
    if re.match(r'\s*(\[\s*[\[{]|\{\s*"|<[?!a-z])', text):
        raise ValueError(f"{path.name}: the JSON, XML and HTML formats are unsupported. {SAVE_AS}")
    return text


def _text_rows(path: Path, text: str, spaces: bool) -> tuple[str, list[list[str]]]:
    try:
        separator = _separator(text, "\t;,| " if spaces else "\t;,")
        between = len(text[:100_000].split()) * len(text) // 100_000
        count = between if separator == " " else text.count(separator)
        limit(path, max(count, text.count("\n")), MAX_CELLS, "cells")
        rows = _split(text, separator)
    except csv.Error as error:
        raise ValueError(f"{path.name} is not a table, or a quote is left open: {error}") from None
    if '"' in text:
        _refuse_open_quote(path, rows, separator)
    return separator, _close_doubled_tabs(rows) if separator == "\t" else rows


def _split(text: str, separator: str) -> list[list[str]]:
    if separator == " ":
        text = "\n".join(line.strip() for line in text.replace("\t", " ").split("\n"))
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    return [list(map(str.strip, row)) for row in reader]


def _separator(text: str, choices: str) -> str:
    """The separator that lays bare the most numbers; failing that, the one that cuts evenly."""
    text = text[:50_000]
    lines = [line for line in re.sub(r'"[^"]*"', "x", text).split("\n") if line.strip()]
    if 2 * sum(bool(re.search(r"[;|]|\D,|,\D", line)) for line in lines) > len(lines):
        choices = choices.replace(" ", "")  # the spaces are within cells, as in "Room 12,east"

    def merit(separator: str) -> tuple[int, bool, int]:
        rows = [row for row in _split(text, separator) if any(row)]
        cut = [row for row in rows if len(row) > 1]
        numbers = sum(math.isfinite(to_amount(cell)) for row in cut for cell in row)
        most = 2 * len(cut) > len(rows)
        if separator in "\t;" and most:
            numbers *= 2  # nobody types these by chance, unlike commas and spaces
        even = max(Counter(map(len, cut)).values()) if most else 0
        return numbers, most, even

    if merit("\t")[2] > merit(" ")[2]:
        choices = choices.replace(" ", "")
    return max(choices, key=merit)


def _refuse_open_quote(path: Path, rows: list[list[str]], separator: str) -> None:
    """A quotation mark that is never closed would silently swallow the rows after it."""
    width = Counter(map(len, filter(any, rows))).most_common(1)
    for number, row in enumerate(rows, start=1):
        if "\n" in "".join(row) and separator != " ":
            lines = [line for cell in row for line in cell.split("\n")[1:]]
            if any(line.count(separator) >= max(2, width[0][0] - 1) for line in lines):
                raise ValueError(f"{path.name}, row {number}: a quotation mark is not closed.")


def _close_doubled_tabs(rows: list[list[str]]) -> list[list[str]]:
    """People press Tab twice to line columns up. Such a row is too long by just its gaps."""
    widths = Counter(len(row) for row in rows if any(row))
    width = max(widths, key=widths.__getitem__, default=0)
    return [
        [cell for cell in row if cell] if len(row) > width == len(row) - row.count("") else row
        for row in rows
    ]
