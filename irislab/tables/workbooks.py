"""The rows of an .xlsx, .xls or .ods workbook, and the size limits that text files share."""

import re
import sys
import zipfile
from collections import defaultdict
from pathlib import Path
from typing import Any

from .numerals import Exact

IN_BROWSER = sys.platform == "emscripten"  # in Pyodide, which has no calamine
MAX_BYTES = 100_000_000
MAX_CELLS = 6_000_000
Merge = tuple[tuple[int, int], tuple[int, int]]  # the first and last (row, column), from 0


def limit(path: Path, amount: int, most: int, unit: str) -> None:
    if amount > most:
        raise ValueError(f"{path.name} is too large: the limit is {most:,} {unit}.")


def workbook_rows(path: Path) -> tuple[str | None, list[list[str]]]:
    """The rows of the fullest visible sheet, and its name if there was a choice."""
    if IN_BROWSER:
        raise ValueError(
            f"{path.name} is a workbook, which cannot be read in the browser. "
            "Save the table as 'CSV UTF-8', and upload that."
        )
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    suffix = path.suffix.lower()
    sheets = {}
    try:
        merges = _survey(path) if suffix != ".xls" else {}
        with CalamineWorkbook.from_path(path) as book:
            for k, about in enumerate(book.sheets_metadata):
                if about.visible == SheetVisibleEnum.Visible:
                    sheet = book.get_sheet_by_index(k, load_merged_cells=suffix != ".ods")
                    bottom, right = sheet.end or (0, 0)
                    limit(path, (bottom + 1) * (right + 1), MAX_CELLS, "cells")
                    rows = [list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False)]
                    _fill_down(rows, merges[k] if suffix == ".ods" else sheet.merged_cell_ranges)
                    sheets[about.name] = rows
            had_choice = len(book.sheet_names) > 1
    except (zipfile.BadZipFile, CalamineError) as error:
        raise ValueError(f"{path.name} is damaged, or is not an {suffix} file: {error}") from None
    filled = {name: sum(len(row) - row.count("") for row in sheets[name]) for name in sheets}
    name = max(filled, key=filled.__getitem__, default="")
    return name if had_choice else None, sheets.get(name, [])


def _text(cell: Any) -> str:
    text = str(cell).strip().removesuffix(" 00:00:00")  # dates come out as 2024-01-31
    if not isinstance(cell, float):
        return text
    return Exact(text) if text[-4:-3] == "." else text.removesuffix(".0")


def _fill_down(rows: list[list[str]], merges: list[Merge]) -> None:
    """A cell merged over several rows belongs to each of them."""
    for (top, column), (bottom, _) in merges:
        for row in rows[top + 1 : bottom + 1]:
            if column < len(row):
                row[column] = rows[top][column]


def _survey(path: Path) -> dict[int, list[Merge]]:
    """Measure the sheets before they are loaded: one value far away can take gigabytes."""
    with zipfile.ZipFile(path) as archive:
        limit(path, sum(f.file_size for f in archive.infolist()), 3 * MAX_BYTES, "bytes")
        for name in archive.namelist():
            if name == "content.xml":
                return _survey_ods(path, archive.read(name))
            if "worksheets/" in name:
                xml = archive.read(name)
                corner = re.findall(rb'<dimension ref="\w+:([A-Z]+)(\d+)"', xml[:4000])
                if not 0 < _area(corner) <= MAX_CELLS:  # that counts cells with only a format
                    filled = re.findall(rb'<c [^>]*?\br="([A-Z]+)(\d+)"[^>/]*><(?!/)', xml)
                    limit(path, _area(filled), MAX_CELLS, "cells")
    return defaultdict(list)


def _area(cells: list[tuple[bytes, bytes]]) -> int:
    """How many cells lie between A1 and the furthest of these, such as (b"AB", b"12")."""
    letters = max((column for column, _ in cells), key=lambda c: (len(c), c), default=b"")
    columns = sum((letter - 64) * 26**k for k, letter in enumerate(reversed(letters)))
    return columns * max((int(row) for _, row in cells), default=0)


def _survey_ods(path: Path, xml: bytes) -> dict[int, list[Merge]]:
    """Measure each sheet, and find its merged cells, which calamine does not give for .ods."""

    def count(what: bytes, tag: bytes) -> int:
        found = re.search(what + rb'="(\d+)"', tag) if what in tag else None
        return int(found[1]) if found else 1

    merges = defaultdict(list)
    for k, sheet in enumerate(re.split(rb"<table:table[ >]", xml)[1:]):
        top = width = 0
        for row in sheet.split(b"<table:table-row")[1:]:
            column, height = 0, count(b"rows-repeated", row)
            for cell in re.findall(rb"<table:(?:covered-)?table-cell[^>]*", row):
                if (span := count(b"rows-spanned", cell)) > 1:
                    merges[k].append(((top, column), (top + span - 1, column)))
                column += count(b"columns-repeated", cell)
                if b"value-type" in cell:
                    width = max(width, column)
                    limit(path, (top + height) * width, MAX_CELLS, "cells")
            top += height
    return merges
