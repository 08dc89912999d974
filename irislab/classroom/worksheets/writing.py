"""The pages that students and teachers get: the sheet, its answer form and its worked key."""

from html import escape
from pathlib import Path

import numpy as np

from ... import blackboard
from ..._support import require
from ..._support.files import spreadsheet, write_new
from ...blackboard import STAGES, number, symbol
from ...data import load_iris
from .drawing import draw_sheet
from .sheets import RECORD, Sheet, record

MAX_STUDENTS = 5000
STYLE = """
body { font: 10.5pt/1.35 Georgia, "DejaVu Serif", serif; max-width: 18cm; margin: auto; }
h1 { font-size: 15pt; margin: 0.5em 0; } p { margin: 0.5em 0; break-inside: avoid; }
table { border-collapse: collapse; } sub, sup { line-height: 0; }
.givens { display: flex; gap: 2em; align-items: start; }
.givens td, .givens th { padding: 0 0.5em; text-align: right; font-weight: normal; }
.steps { width: 100%; } .steps td { border-top: 1px solid #999; padding: 0.2em; }
.answer { display: inline-block; margin-left: 0.7em; white-space: nowrap; text-align: right; }
.answer small { display: block; font: 7pt monospace; color: #555; }
@page { margin: 1.4cm; }
"""


def write_worksheets(folder: Path, names: list[str], key: str) -> list[Sheet]:
    """Write folder/sheets for the students and folder/keys for the teacher."""
    require.whole("The number of students", len(names))
    if len(names) > MAX_STUDENTS:
        raise ValueError(f"The limit is {MAX_STUDENTS} students.")
    if not key.strip():
        raise ValueError("The key is empty. Choose a phrase that students cannot guess.")
    iris = load_iris()
    sheets = [draw_sheet(iris, key, number, name) for number, name in enumerate(names, start=1)]
    files = {folder / RECORD: record(sheets)}
    for sheet in sheets:
        form = [("question", "answer"), ("sheet", sheet.code), ("name", sheet.name)]
        form += [(question, "") for question in sheet.questions]
        worked = blackboard.html(sheet.values, STAGES, only=sheet.questions)
        files |= {
            folder / "sheets" / f"{sheet.file_name}.html": page("Worksheet", sheet, _task(sheet)),
            folder / "sheets" / f"{sheet.file_name}.csv": spreadsheet(form),
            folder / "keys" / f"{sheet.file_name}.html": page(
                "Key", sheet, _givens(sheet) + worked
            ),
        }
    write_new(files, private=[folder / "keys"])
    return sheets


def page(title: str, sheet: Sheet, body: str) -> str:
    return (
        f'<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{title} {sheet.code}</title><style>{STYLE}</style></head><body>\n"
        f"<h1>{title}: one step of backpropagation</h1>\n"
        f"<p>Name: <b>{escape(sheet.name) or '_' * 30}</b> &emsp; Sheet: {sheet.code}</p>\n"
        f"{body}\n</body></html>\n"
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
