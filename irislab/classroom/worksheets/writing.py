"""The pages that students and teachers get: the sheet, its answer form and its worked key."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from html import escape
from pathlib import Path

import numpy as np

from ... import blackboard
from ..._support import require
from ..._support.files import spreadsheet, write_new
from ...blackboard import STAGES, number, symbol
from ...data import load_iris
from .drawing import draw_sheet, is_its_key
from .roster import Student, enrol, spelling, tag
from .sheets import RECORD, Sheet, load_sheets, record

MAX_STUDENTS = 5000
PRINTED, PRINTED_TITLE = "print.html", "irislab worksheets for the whole class"
STYLE = """
body { font: 10.5pt/1.35 Georgia, "DejaVu Serif", serif; max-width: 18cm; margin: auto; }
h1 { font-size: 15pt; margin: 0.5em 0; } p { margin: 0.5em 0; break-inside: avoid; }
table { border-collapse: collapse; } sub, sup { line-height: 0; }
.givens { display: flex; gap: 2em; align-items: start; }
.givens td, .givens th { padding: 0 0.5em; text-align: right; font-weight: normal; }
.steps { width: 100%; } .steps td { border-top: 1px solid #999; padding: 0.2em; }
.answer { display: inline-block; margin-left: 0.7em; white-space: nowrap; text-align: right; }
.answer small { display: block; font: 7pt monospace; color: #555; }
@page { margin: 1.4cm; } section + section { break-before: page; }
@media screen {
  body { padding: 0 0.5em; } p { overflow-wrap: anywhere; }
  .givens { flex-wrap: wrap; gap: 0.5em 2em; }
}
"""


def write_worksheets(folder: Path, students: Sequence[Student | str], key: str) -> list[Sheet]:
    """Write a set, or add to it the students who have no sheet. Gives all of its sheets."""
    require.whole("The number of students", len(students))
    if len(students) > MAX_STUDENTS:
        raise ValueError(f"The limit is {MAX_STUDENTS} students.")
    if not key.strip():
        raise ValueError("The key is empty. Choose a phrase that students cannot guess.")
    iris = load_iris()
    old = load_sheets(folder) if (folder / RECORD).exists() else []
    if old and not is_its_key(key, old[0]):
        raise ValueError(
            f"The set in {folder} has a different key, so nothing was written. "
            "Give its key to add students, or choose another folder for a new set."
        )
    old, late = enrol(old, [Student(s, {}) if isinstance(s, str) else s for s in students])
    if len(old) + len(late) > MAX_STUDENTS:
        raise ValueError(f"The limit is {MAX_STUDENTS} students.")
    namesakes = defaultdict(list)
    for name, ids in [(sheet.name, sheet.ids) for sheet in old] + late:
        namesakes[spelling(name)].append(ids)
    new = []
    for place, student in enumerate(late, start=len(old) + 1):
        shown = tag(student, namesakes[spelling(student.name)]) if student.ids else ""
        new.append(draw_sheet(iris, key, place, student.name)._replace(ids=student.ids, tag=shown))

    sheets = old + new
    keys, printed = folder / "keys", folder / PRINTED
    sections = (f"<section>{_heading('Worksheet', s)}{_task(s)}</section>\n" for s in sheets)
    files = _missing_files(folder, old, new)
    files |= {printed: _html(PRINTED_TITLE, "".join(sections)), folder / RECORD: record(sheets)}
    ours = printed.is_file() and PRINTED_TITLE.encode() in printed.read_bytes()
    write_new(files, [keys, printed], replace=[folder / RECORD, *([printed] if ours else [])])
    with suppress(OSError):  # the folder may be older than this run, and FAT has no permissions
        keys.chmod(0o700)
    if old:
        for sheet in new:
            print(f"Added {sheet.file_name}, on page {int(sheet.number[1:])} of {PRINTED}.")
    return sheets


def _missing_files(folder: Path, old: list[Sheet], new: list[Sheet]) -> dict[Path, str]:
    """A file that is there may have been handed out, so it stays, whichever release wrote it."""
    there = {
        (part, path.stem.split("-")[0], path.suffix): path
        for part in ("sheets", "keys")
        for path in (folder / part).glob("S*")
    }
    files = {}
    for k, sheet in enumerate(old + new):
        form = [("question", "answer"), ("sheet", sheet.code), ("name", sheet.name)]
        form += [(question, "") for question in sheet.questions]
        worked = _givens(sheet) + blackboard.html(sheet.values, STAGES, only=sheet.questions)
        for part, suffix, text, sign in [
            ("sheets", ".html", page("Worksheet", sheet, _task(sheet)), _givens(sheet)),
            ("sheets", ".csv", spreadsheet(form), sheet.code),
            ("keys", ".html", page("Key", sheet, worked), _givens(sheet)),
        ]:
            path = there.get((part, sheet.number, suffix))
            if not path:
                files[folder / part / f"{sheet.file_name}{suffix}"] = text
            elif k >= len(old) and sign.encode() not in path.read_bytes():
                raise ValueError(
                    f"{path} is another set's, so nothing was written. Choose another folder."
                )
    return files


def page(title: str, sheet: Sheet, body: str) -> str:
    return _html(f"{title} {sheet.code}", _heading(title, sheet) + body)


def _html(title: str, body: str) -> str:
    return (
        f'<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{title}</title><style>{STYLE}</style></head><body>\n{body}\n</body></html>\n"
    )


def _heading(title: str, sheet: Sheet) -> str:
    name = escape(sheet.name) or "_" * 30
    shown = f" ({escape(sheet.tag)})" if sheet.tag else ""
    return (
        f"<h1>{title}: one step of backpropagation</h1>\n<p>Name: "
        f"<bdi><b>{name}</b></bdi>{shown} &emsp; Sheet: {sheet.code}</p>\n"
    )


def _layer(
    weights: np.ndarray, biases: np.ndarray, corner: str, row: str, column: str, bias: str
) -> str:
    rows = [[corner, *(f"{column} = {k + 1}" for k in range(len(biases)))]]
    rows += [[f"{row} = {k + 1}", *map(number, values)] for k, values in enumerate(weights)]
    rows += [[bias, *map(number, biases)]]
    lines = ("<tr>" + "".join(f"<td>{cell}</td>" for cell in cells) + "</tr>" for cells in rows)
    return f"<table>{''.join(lines)}</table>"


def _givens(sheet: Sheet) -> str:
    v = sheet.values
    x, y = (", ".join(map(number, v[name])) for name in "xy")
    return (
        f"<p>Your flower is x = ({x}), in cm, and its one-hot label is y = ({y}). The network has "
        f"4 inputs (k), 2 hidden units (i) and 3 outputs (j, l). The learning rate is "
        f'η = {number(v["eta"])}.</p>\n<div class="givens">'
        + _layer(v["W1"], v["b1"], "<b>w<sub>ki</sub></b>", "k", "i", "<b>b<sub>1,i</sub></b>")
        + _layer(v["W2"], v["b2"], "<b>v<sub>ij</sub></b>", "i", "j", "<b>b<sub>2,j</sub></b>")
        + "</div>\n"
    )


def _task(sheet: Sheet) -> str:
    blanks = dict.fromkeys(STAGES, "")
    for key, (name, at) in sheet.questions.items():
        blanks[name] += (
            f'<span class="answer">{symbol(name, at)} = _______<small>{key}</small></span>'
        )
    rows = [
        f'<tr><td>{STAGES[name].formula}</td><td style="text-align: right">{blanks[name]}</td></tr>'
        for name in STAGES
    ]
    return (
        _givens(sheet)
        + "<p>Work to three decimals. Copy each answer into your form, beside the name printed "
        "under its blank. Each earns one mark, also if it rightly follows from an earlier slip.</p>"
        + '\n<table class="steps">\n'
        + "\n".join(rows)
        + "\n</table>"
    )
