import csv
import json
import math
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from irislab.blackboard import STAGES, entries
from irislab.classroom.cli import main
from irislab.classroom.worksheets import mark, write_worksheets
from irislab.classroom.worksheets.drawing import draw_sheet
from irislab.classroom.worksheets.feedback import feedback
from irislab.classroom.worksheets.sheets import load_sheets
from irislab.follow_through import follow

NAMES = ["Zoë Ñu", "Al Li", "Al Li", "=1+1<script>/../x"]


def pencil(sheet, keep=lambda value: round(value, 3), slip=None):
    """A student with a calculator, who passes every product and result through `keep`."""
    x, y, w, b1, v, b2, eta = (sheet.values[k] for k in ["x", "y", "W1", "b1", "W2", "b2", "eta"])
    answers = {}

    def note(key, value):
        value = keep(float(value)) + 0.1 * (key == slip)
        answers[key] = round(value, 3)
        return value

    def dot(left, right):
        return sum(keep(a * b) for a, b in zip(left, right))

    z = [note(f"z_h_{i + 1}", dot(x, w[:, i]) + b1[i]) for i in range(2)]
    h = [note(f"h_{i + 1}", 1 / (1 + keep(math.exp(-z[i])))) for i in range(2)]
    exps = [keep(math.exp(note(f"z_o_{j + 1}", dot(h, v[:, j]) + b2[j]))) for j in range(3)]
    p = [note(f"y_hat_{j + 1}", exps[j] / sum(exps)) for j in range(3)]
    note("loss", -math.log(p[y.argmax()]))
    e = [note(f"e_o_{j + 1}", p[j] - y[j]) for j in range(3)]
    e_h = [note(f"e_h_{i + 1}", dot(e, v[i]) * keep(h[i] * (1 - h[i]))) for i in range(2)]
    for key, old, slope in [
        ("W2_21", v[1, 0], h[1] * e[0]),
        ("b2_3", b2[2], e[2]),
        ("W1_12", w[0, 1], x[0] * e_h[1]),
        ("b1_1", b1[0], e_h[0]),
    ]:
        note(f"new_{key}", old - keep(eta * note(f"grad_{key}", slope)))
    return answers


def form(sheet, answers, separator=",", point="."):
    rows = [("question", "answer"), ("sheet", sheet.code), ("name", "Zoë")]
    rows += [(key, str(value).replace(".", point)) for key, value in answers.items()]
    return "\n".join(map(separator.join, rows))


def written_record(folder, names, key):
    write_worksheets(folder, names, key)
    return json.loads((folder / "keys/sheets.json").read_bytes())["sheets"]


def grades(folder):
    with open(folder / "grades.csv", encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture(scope="module")
def sheets(iris):
    return [draw_sheet(iris, "key", number, "") for number in range(1, 61)]


def test_the_numbers_depend_on_the_key_the_place_and_the_name(tmp_path):
    weights = [
        sheet["W1"]
        for k, (key, name) in enumerate([("one", "Al"), ("two", "Al"), ("one", "Bo")])
        for sheet in written_record(tmp_path / str(k), [name, name], key)
    ]
    assert len(set(map(str, weights))) == 6


def test_a_released_key_gives_the_released_sheet(iris):
    sheet = draw_sheet(iris, "key", 1, "Al")
    assert (sheet.code, sheet.values["b2"].tolist()) == ("S001-SGKOKX", [0.4, -0.4, 0.2])


def test_sheets_differ_and_no_unit_is_saturated(sheets):
    assert len({sheet.values["W1"].tobytes() for sheet in sheets}) == len(sheets)
    assert all(np.abs(sheet.values["h"] - 0.5).max() < 0.39 for sheet in sheets)


def test_the_written_arithmetic_gives_the_written_result(sheets):
    plain = {"−": "-", "×": "*", "[": "(", "]": ")", "e<sup>": "exp(", "</sup>": ")"}
    for values in (sheet.values for sheet in sheets[:5]):
        for name, stage in STAGES.items():
            for at in entries(values, name).values():
                text = stage.arithmetic(values, *at)
                for symbol, python in plain.items():
                    text = text.replace(symbol, python)
                text = text.replace("log ", "log(") + ")" * ("log" in text)
                for side in text.split(" = "):
                    assert eval(side, vars(math)) == pytest.approx(values[name][at], abs=5e-4)


def test_the_same_arguments_give_the_same_files_and_nothing_is_overwritten(tmp_path):
    def contents(folder):
        return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*.*")}

    for folder in "aab":
        write_worksheets(tmp_path / folder, NAMES, "key")
    with pytest.raises(ValueError, match="nothing was written"):
        write_worksheets(tmp_path / "a", NAMES, "another key")
    assert contents(tmp_path / "a") == contents(tmp_path / "b")
    assert len(contents(tmp_path / "a")) == 3 * len(NAMES) + 2


def test_marking_a_class(tmp_path, capsys):
    sheets = write_worksheets(tmp_path, [*NAMES, "Absent"], "key")
    back = tmp_path / "back"
    back.mkdir()
    (back / "a.csv").write_bytes(form(sheets[0], pencil(sheets[0]), ";", ",").encode("cp1252"))
    (back / "b.csv").write_bytes(form(sheets[1], pencil(sheets[1], slip="h_2"), ",", ",").encode())
    gappy = pencil(sheets[2]) | {"z_o_1": "", "loss": "<b>?"}
    (back / "c.txt").write_bytes(form(sheets[2], gappy, "\t").encode())
    rows = [("sheet", sheets[3].code), *pencil(sheets[3]).items()]
    pd.DataFrame(rows)[[1, 0]].to_excel(back / "d.xlsx", index=False)
    (back / "e.csv").write_bytes(b"\0\1")
    main(["mark", str(tmp_path), str(back)])

    table = grades(tmp_path / "marks")
    assert [row["marks"] for row in table] == ["24", "23", "22", "24", "", ""]
    assert [row["first wrong step"] for row in table[:3]] == ["", "h_2", "z_o_1"]
    assert [row["name"] for row in table[:4]] == [*NAMES[:3], "'" + NAMES[3]]
    assert "e.csv was not marked" in capsys.readouterr().out
    pages = b"".join(page.read_bytes() for page in tmp_path.rglob("*.html"))
    assert b"<script>" not in pages and b"<b>?" not in pages and b"first wrong step is h" in pages
    assert mark(tmp_path, back)[0].name == "marks-2"


def test_two_forms_for_one_sheet_and_a_foreign_form_are_reported(tmp_path, sheets):
    (sheet,) = write_worksheets(tmp_path, ["Al"], "mine")
    for name, one in [("a", sheet), ("b", sheet), ("c", sheets[0])]:
        (tmp_path / "sheets" / f"{name}.csv").write_bytes(form(one, pencil(one)).encode())
    problems = "\n".join(mark(tmp_path, tmp_path / "sheets")[1])
    assert "b.csv: one of 3 forms" in problems and "not one of this set" in problems
    assert "signed 'Zoë'" in problems


def test_each_form_gets_feedback_but_litter_and_contradictions_do_not(tmp_path):
    (sheet,) = write_worksheets(tmp_path, ["Zoë"], "key")
    back = tmp_path / "back"
    back.mkdir()
    for name in "a.csv", "b.csv", "._a.csv", "~$a.xlsx", "a.html":
        (back / name).write_bytes(form(sheet, pencil(sheet)).encode())
    (back / "c.csv").write_bytes((form(sheet, pencil(sheet)) + "\nloss,9").encode())
    out, problems = mark(tmp_path, back)
    assert [row["file"] for row in grades(out)] == ["a.csv", "b.csv", "c.csv"]
    assert (out / "skipped.csv").read_text("utf-8").split()[1:] == ["._a.csv", "a.html", "~$a.xlsx"]
    assert "c.csv was not marked: it has two different answers for loss" in problems
    assert len(list((out / "feedback").iterdir())) == 2


@pytest.mark.parametrize(
    "record, message", [('{"format_version": 99, "sheets": []}', "newer"), ('{"form', "Delete it")]
)
def test_an_unreadable_record_says_what_to_do(tmp_path, record, message):
    (tmp_path / "keys").mkdir()
    (tmp_path / "keys/sheets.json").write_text(record)
    with pytest.raises(ValueError, match=message):
        load_sheets(tmp_path)


def test_feedback_names_a_catalogued_mistake(sheets):
    sheet, v = sheets[0], sheets[0].values
    for key, value, words in [
        ("e_h_1", v["e_o"] @ v["W2"][0], "leave out the sigmoid"),
        ("new_b2_3", v["b2"][2] + 0.5 * v["e_o"][2], "add the gradient"),
        ("h_1", v["h"][0] + 0.004, "keep three decimals"),
    ]:
        assert words in feedback(sheet, {}, follow(v, pencil(sheet) | {key: value}))


def test_a_version_1_set_can_still_be_marked(tmp_path):
    (tmp_path / "keys").mkdir()
    shutil.copy(
        Path(__file__).parents[1] / "fixtures/sheets_v1.json", tmp_path / "keys/sheets.json"
    )
    (sheet,) = load_sheets(tmp_path)
    (tmp_path / "back").mkdir()
    (tmp_path / "back/a.csv").write_bytes(form(sheet, pencil(sheet)).encode())
    assert grades(mark(tmp_path, tmp_path / "back")[0])[0]["marks"] == "24"
