"""What a student typed into a returned form."""

import math
import re
from pathlib import Path
from typing import NamedTuple

from python_calamine import CalamineWorkbook, SheetVisibleEnum

from ..._support.names import fold
from ...tables.cells import read_cells
from ...tables.numerals import to_number
from .sheets import CODE, Sheet

Rows = list[list[str]]


class Form(NamedTuple):
    path: Path
    sheet: Sheet
    typed: dict[str, str]  # the text beside each question, and beside "name"


def read_form(path: Path, sheets: dict[str, Sheet]) -> Form:
    tabs = _tabs(path)
    codes = [CODE.search(" ".join(cell for row in rows for cell in row)) for rows in tabs]
    found = [code[0].upper() for code in codes if code]
    if not found:
        raise ValueError("it has no sheet code, such as S001-ABCDEF")
    if not (sheet := next((sheets[code] for code in found if code in sheets), None)):
        raise ValueError(f"its sheet {found[0]} is not one of this set")
    keys = {fold(key): key for key in [*sheet.questions, "name"]}
    pairs = [_pairs(rows, keys) for rows in tabs]

    def likeness(tab: int) -> tuple[bool, bool, int]:
        """The form is the tab with numbers and the code. Any other tab is working."""
        numbers = sum(not math.isnan(answer(text)) for _, text in pairs[tab])
        return numbers > 0, bool(codes[tab]), numbers

    typed: dict[str, str] = {}
    for key, text in pairs[max(range(len(tabs)), key=likeness)]:
        old, new = answer(typed.get(key, "")), answer(text)
        if abs(old - new) > 0:
            raise ValueError(f"it has two different answers for {key}")
        if not typed.get(key) or not math.isnan(new):
            typed[key] = text
    if not typed.keys() - {"name"}:
        raise ValueError("it has none of the sheet's questions")
    return Form(path, sheet, typed)


def _tabs(path: Path) -> list[Rows]:
    # The code and the numbers are ASCII, so a name in an old encoding must not cost a grade.
    cells = read_cells(path, spaces=False, errors="replace")  # also applies the size limits
    if cells.attrs["sheet"] is None:
        return [cells.to_numpy().tolist()]
    with CalamineWorkbook.from_path(path) as book:
        shown = [tab for tab in book.sheets_metadata if tab.visible == SheetVisibleEnum.Visible]
        tabs = [
            book.get_sheet_by_name(tab.name, load_merged_cells=False).to_python() for tab in shown
        ]
    return [[[str(cell).strip() for cell in row] for row in rows] for rows in tabs]


def _pairs(rows: Rows, keys: dict[str, str]) -> list[tuple[str, str]]:
    """Each question with the text in its answer cell. The other cells are working."""
    headings = [fold(cell) for row in rows[:1] for cell in row]
    gap = 0  # columns of working between the question and the answer
    if "question" in headings and "answer" in headings:
        gap = max(0, headings.index("answer") - headings.index("question") - 1)
    beside = []
    for row in rows:
        # A line that was typed with another separator, or with a space, arrives as one cell.
        parts = re.fullmatch(r'(\w+)[,;"=\s]+(.*)', row[0], re.DOTALL)
        if parts and fold(parts[1]) in keys:
            row = [parts[1], *filter(None, re.split(r"[;\t]", parts[2])), *row[1:]]
        row = [cell.strip(",;") for cell in row]
        at = next((k for k, cell in enumerate(row) if fold(cell) in keys), None)
        if at is not None:
            swapped = at > 0 and not any(row[at + 1 :]) and headings[at : at + 1] != ["question"]
            cells = row[:at] if swapped or "answer" in headings[:at] else row[at + 1 + gap :]
            beside.append((keys[fold(row[at])], cells or [""]))
    if any(answer(cells[0]) % 1 > 0 and any(cells[1:]) for _, cells in beside):
        return [(key, cells[0]) for key, cells in beside]  # the later cells are working

    # Otherwise an answer may have slid along, or been cut in two at its decimal comma.
    pairs = []
    for key, cells in beside:
        first, second, *_ = *filter(None, cells), "", ""
        joined = f"{first},{second}"
        is_cut = second if key == "name" else re.fullmatch(r"[-+−–]?\d+,\d+", joined)
        pairs.append((key, joined if is_cut else first))
    return pairs


def answer(text: str) -> float:
    """The number in a cell, whatever its decimal mark, and despite a remark in the next cell."""
    text = re.sub(r",[^\W\d].*", "", fold(text), flags=re.DOTALL)
    return to_number(text.strip("'\"=").replace("–", "-"))
