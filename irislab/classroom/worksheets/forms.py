"""What a student typed into a returned form."""

import re
from pathlib import Path
from typing import NamedTuple

from ..._support.names import fold
from ...tables.cells import read_cells
from ...tables.numerals import to_number
from .sheets import CODE, Sheet


class Form(NamedTuple):
    path: Path
    sheet: Sheet
    typed: dict[str, str]  # the text beside each question, and beside "name"


def read_form(path: Path, sheets: dict[str, Sheet]) -> Form:
    # The code and the numbers are ASCII, so a name in an old encoding must not cost a grade.
    rows = read_cells(path, spaces=False, errors="replace").to_numpy().tolist()
    code = CODE.search(" ".join(cell for row in rows for cell in row))
    if not code:
        raise ValueError("it has no sheet code, such as S001-ABCDEF")
    if code[0].upper() not in sheets:
        raise ValueError(f"its sheet {code[0]} is not one of this set")
    sheet = sheets[code[0].upper()]
    questions = {fold(key): key for key in [*sheet.questions, "name"]}
    typed: dict[str, str] = {}
    for row in rows:
        if fold(row[-1]) in questions and fold(row[0]) not in questions:  # the columns are swapped
            row = [row[-1], *row[:-1]]
        # Joining the cells mends a decimal comma that was taken for the separator.
        parts = re.fullmatch(r'(\w+)[,;"\s]*(.*)', ",".join(filter(None, row)), re.DOTALL)
        if parts and (key := questions.get(fold(parts[1]))):
            if typed.get(key) and parts[2] and typed[key] != parts[2]:
                raise ValueError(f"it has two different answers for {key}")
            typed[key] = typed.get(key) or parts[2]
    if not typed.keys() & sheet.questions.keys():
        raise ValueError("it has none of the sheet's questions")
    return Form(path, sheet, typed)


def answer(text: str) -> float:
    """The number in a cell, whatever its decimal mark, and despite a remark in the next cell."""
    text = re.sub(r",[^\W\d].*", "", fold(text), flags=re.DOTALL)
    return to_number(text.strip("'\"=").replace("–", "-"))
