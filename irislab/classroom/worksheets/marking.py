"""From returned forms to a grade table and feedback."""

import math
import re
from collections import Counter
from itertools import count
from pathlib import Path
from typing import NamedTuple

from ..._support.files import spreadsheet, write_new
from ..._support.names import fold
from ...follow_through import follow
from ...tables.cells import read_cells
from ...tables.numerals import to_number
from .feedback import feedback
from .sheets import CODE, Sheet, load_sheets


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


def _answer(text: str) -> float:
    """The number in a cell, whatever its decimal mark, and despite a remark in the next cell."""
    text = re.sub(r",[^\W\d].*", "", fold(text), flags=re.DOTALL)
    return to_number(text.strip("'\"=").replace("–", "-"))


def mark(folder: Path, returned: Path) -> tuple[Path, list[str]]:
    """Mark every form under `returned`. Gives the new folder of results, and the problems met."""
    sheets = {sheet.code: sheet for sheet in load_sheets(folder)}
    if not returned.is_dir():
        raise ValueError(f"There is no folder {str(returned)!r}.")
    forms, problems, unread = [], [], []
    for path in sorted(returned.rglob("*")):
        is_litter = path.name.startswith((".", "~$")) or path.suffix == ".html"
        if path.is_file() and not is_litter:
            try:
                forms.append(read_form(path, sheets))
            except (ValueError, OSError) as error:
                problems.append(f"{path.relative_to(returned)} was not marked: {error}")
                unread.append(
                    ["", "", "", "", "", path.relative_to(returned), f"unreadable: {error}"]
                )
    if not forms and not problems:
        raise ValueError(f"There are no forms in {str(returned)!r}.")

    # A teacher may have edited the last grade table, so every run gets a folder of its own.
    candidates = (folder / ("marks" if k == 1 else f"marks-{k}") for k in count(1))
    out = next(path for path in candidates if not path.exists())
    copies = Counter(form.sheet.code for form in forms)
    files: dict[Path, str] = {}
    grades: list[list] = []
    for form in forms:
        sheet = form.sheet._replace(name=form.sheet.name or form.typed.get("name", ""))
        answers = {key: _answer(form.typed.get(key, "")) for key in sheet.questions}
        marks = follow(sheet.values, answers)
        first_wrong = next((key for key, mark in marks.items() if not mark.earned), "")
        notes = [
            f"{k} is not a number" for k in answers if math.isnan(answers[k]) and form.typed.get(k)
        ]
        signed = form.typed.get("name", "").lstrip("'")
        if signed and "\ufffd" not in signed and fold(signed) != fold(sheet.name):
            notes.append(f"the form is signed {signed!r}")
        file_name = sheet.file_name
        if copies[sheet.code] > 1:
            notes.append(f"one of {copies[sheet.code]} forms for this sheet")
            file_name += f"-{len(files) + 1}"
        source = form.path.relative_to(returned)
        problems += [f"{source}: {note}" for note in notes]
        score = sum(mark.earned for mark in marks.values())
        grades.append(
            [sheet.code, sheet.name, score, len(marks), first_wrong, source, "; ".join(notes)]
        )
        page = feedback(sheet, form.typed, marks)
        files[out / "feedback" / f"{file_name}.html"] = page
    for sheet in sheets.values():
        if not copies[sheet.code]:
            grades.append([sheet.code, sheet.name, "", len(sheet.questions), "", "", "no form"])
    grades.sort(key=lambda row: row[0])
    header = ["sheet", "name", "marks", "out of", "first wrong step", "file", "note"]
    write_new(files | {out / "grades.csv": spreadsheet([header, *grades, *unread])})
    return out, problems
