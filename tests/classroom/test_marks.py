"""The marking rules, against a solver that shares no code with the package."""

import math
import random
import zipfile

import pytest

from irislab.classroom.worksheets import drawing
from irislab.classroom.worksheets.drawing import draw_sheet
from irislab.classroom.worksheets.forms import Form, read_form
from irislab.classroom.worksheets.scoring import score
from irislab.classroom.worksheets.slips import diagnosis


def three(value):
    return round(value, 3)


def sigma(z):
    return 1 / (1 + math.exp(-z))


def solve(sheet, keep=three, wrong=(), **slips):
    """A student who passes each product through `keep`, has the ideas `wrong`, and carries on."""
    x, y, w, b1, v, b2 = (sheet.values[k].tolist() for k in ["x", "y", "W1", "b1", "W2", "b2"])
    answers = {}

    def note(key, value):
        value = keep(slips.get(key, float)(value))
        answers[key] = three(value)
        return value

    def dot(left, right, bias=0):
        return sum(keep(a * b) for a, b in zip(left, right)) + bias * ("bias" not in wrong)

    z = [note(f"z_h_{i + 1}", dot(x, [row[i] for row in w], b1[i])) for i in range(2)]
    z = [sigma(a) for a in z] if "twice in h" in wrong else z
    h = [note(f"h_{i + 1}", 1 / (1 + keep(math.exp(-z[i])))) for i in range(2)]
    o = [note(f"z_o_{j + 1}", dot(h, [row[j] for row in v], b2[j])) for j in range(3)]
    tops = o if "exp" in wrong else [keep(math.exp(a)) for a in o]
    p = [sigma(a) for a in o] if "softmax" in wrong else [a / (sum(tops) or 1) for a in tops]
    p = [note(f"y_hat_{j + 1}", p[j]) for j in range(3)]
    note("loss", -math.log(p[y.index(1)]) if p[y.index(1)] > 0 else math.nan)
    e = [note(f"e_o_{j + 1}", p[j] - y[j]) for j in range(3)]
    s = [sigma(a) for a in h] if "twice" in wrong else h
    slope = [keep((1 if "h" in wrong else a) * (1 - a)) for a in s]
    e_h = [note(f"e_h_{i + 1}", dot(e, v[i]) * slope[i]) for i in range(2)]
    steps = {
        "W2_21": (v[1][0], h[1] * e[0]),
        "b2_3": (b2[2], e[2]),
        "W1_12": (w[0][1], x[0] * e_h[1]),
        "b1_1": (b1[0], e_h[0]),
    }
    grads = {key: note(f"grad_{key}", grad) for key, (_, grad) in steps.items()}
    for key, (old, _) in steps.items():
        note(f"new_{key}", old - keep(0.5 * grads[key]))
    return answers


@pytest.fixture(scope="module")
def sheets(iris):
    drawn = [draw_sheet(iris, "marks", number, "") for number in range(1, 401)]
    return {sheet.code: sheet for sheet in drawn}


def each(sheets):
    """Every sheet, with students who round each term and those who round nothing in turn."""
    return [(sheet, float if k % 2 else three) for k, sheet in enumerate(sheets.values())]


def scored(sheet, answers, sheets):
    typed = {key: str(value) for key, value in answers.items() if not math.isnan(value)}
    return score(Form(None, sheet, typed), sheets)


def lost(sheet, answers, sheets):
    marks, held, notes = scored(sheet, answers, sheets)
    assert not held, notes
    return [key for key, mark in marks.items() if not mark.earned]


def said(sheet, answers, sheets):
    marks, held, notes = scored(sheet, answers, sheets)
    assert not held, notes
    return diagnosis(sheet, next(mark for mark in marks.values() if not mark.earned))


def test_honest_rounding_earns_every_mark_and_a_blank_costs_its_own(sheets):
    for k, (sheet, keep) in enumerate(each(sheets)):
        answers = solve(sheet, keep)
        assert lost(sheet, answers, sheets) == []
        for key in "e_h_2", list(answers)[k // 2 % 24]:
            assert lost(sheet, answers | {key: math.nan}, sheets) == [key]


def test_a_sign_slip_carried_through_costs_one_mark(sheets):
    for sheet, keep in each(sheets):
        term = sheet.values["x"][0] * sheet.values["W1"][0, 1]  # often saturates the unit
        for slip in (lambda z: -z), (lambda z, term=term: z - 2 * term):
            assert lost(sheet, solve(sheet, keep, z_h_2=slip), sheets) == ["z_h_2"]


def test_several_slips_on_a_form_of_any_length_cost_only_their_own_marks(sheets):
    chance = random.Random(0)
    for sheet, keep in each(sheets):
        keys = list(solve(sheet))
        slips = {key: lambda a: a + math.copysign(0.137, a) for key in chance.sample(keys, 3)}
        done = dict(list(solve(sheet, keep, **slips).items())[: chance.randint(1, 24)])
        assert set(lost(sheet, done, sheets)) & set(done) <= set(slips)


@pytest.mark.parametrize(
    "idea, stages, words",
    [
        ("twice", "e_h", "sigmoid twice"),
        ("twice in h", "h_", "sigmoid twice"),
        ("bias", "z_", "leave out the bias"),
        ("softmax", "y_hat", "in place of the softmax"),
        ("exp", ("y_hat", "loss"), "leave out exp"),
        ("h", "e_h", "factor h is missing"),
    ],
)
def test_a_misconception_is_named_and_costs_only_its_own_stage(sheets, idea, stages, words):
    for sheet, keep in each(sheets):
        if idea == "exp" and abs(sheet.values["z_o"].sum()) < 0.003:
            continue  # the student would divide by zero
        marks, held, _ = scored(sheet, solve(sheet, keep, [idea]), sheets)
        wrong = [key for key, mark in marks.items() if not mark.earned]
        assert wrong and not held and all(key.startswith(stages) for key in wrong)
        assert words in diagnosis(sheet, marks[wrong[0]])


def test_a_lone_slip_is_not_called_a_misconception_or_close(sheets):
    for sheet, keep in each(sheets):
        bias = sheet.values["b1"][0]
        assert said(sheet, solve(sheet, keep, z_h_1=lambda z, b=bias: z - b), sheets) == ""
    assert "three decimals" in said(sheet, solve(sheet, h_1=lambda h: h + 0.004), sheets)


def test_many_misconceptions_on_half_a_form_are_not_held(sheets):
    for k, (sheet, keep) in enumerate(each(sheets)):
        answers = solve(sheet, keep, ["bias", "softmax", "h"])
        assert lost(sheet, dict(list(answers.items())[: 5 + k % 20]), sheets)


def made_up(sheet, chance, **honest):
    """A chain that follows wherever the sheet is not needed, and guesses tenths where it is."""
    guessed = ("z_", "e_h", "grad_W1", "new_")
    guesses = {
        key: lambda _: chance.choice([-1, 1]) * chance.randint(1, 9) / 10
        for key in sheet.questions
        if key.startswith(guessed)
    }
    return solve(sheet, **guesses | honest)


def test_a_form_filled_without_the_sheet_gets_four_marks_at_most(sheets):
    chance = random.Random(0)
    for sheet in sheets.values():
        flat = dict.fromkeys(sheet.questions, 0.0) | {"z_h_1": -9, "z_h_2": -9, "loss": 1.099}
        flat |= {f"y_hat_{j}": 0.333 for j in (1, 2, 3)}
        for answers in flat, made_up(sheet, chance), made_up(sheet, chance, z_h_1=float):
            marks, held, notes = scored(sheet, answers, sheets)
            assert (held and notes) or sum(mark.earned for mark in marks.values()) <= 4


def test_a_classmates_answers_are_held_and_traced(sheets):
    listed = list(sheets.values())
    for k, sheet in enumerate(listed):
        slips = {"z_h_2": lambda z: -z} if k % 2 else {}
        _, held, notes = scored(sheet, solve(listed[k - 1], **slips), sheets)
        assert held and listed[k - 1].code in notes[0]


@pytest.mark.parametrize("error", [0, 0.001])
def test_made_up_zeros_and_copied_weights_earn_nothing(sheets, error):
    for sheet in list(sheets.values())[:50]:
        answers = solve(sheet, **{f"e_o_{j}": lambda _: error for j in (1, 2, 3)})
        assert len(lost(sheet, answers, sheets)) == 13


def test_the_tolerance_is_two_thousandths(sheets):
    sheet = next(iter(sheets.values()))
    for miss, is_lost in [(0.0019, False), (-0.0019, False), (0.0021, True), (-0.0021, True)]:
        answers = {"z_h_1": sheet.values["z_h"][0] + miss}
        assert ("z_h_1" in lost(sheet, answers, sheets)) == is_lost


def returned(path, sheet, rows, sheets, separator=","):
    rows = [("question", "answer"), ("sheet", sheet.code), ("name", ""), *rows]
    path.write_text("\n".join(separator.join(map(str, row)) for row in rows), encoding="utf-8")
    return score(read_form(path, sheets), sheets)


def is_full(result):
    return not result.held and not result.notes and all(m.earned for m in result.marks.values())


def test_lost_decimal_points_are_held_with_the_cause(sheets, tmp_path):
    for sheet in sheets.values():
        rows = [(key, round(1000 * value)) for key, value in solve(sheet).items()]
        _, held, notes = returned(tmp_path / "a.csv", sheet, rows, sheets, ";")
        assert held and "decimal points" in notes[0]


def test_a_third_column_is_working(sheets, tmp_path):
    workings = ["5.1*0.2+3", "12", "0.25", "h_1", "= 1/(1+e^-z); see above", "-3,4"]
    for k, sheet in enumerate(sheets.values()):
        separator, point = [",.", ";,", ",,", "\t.", ";."][k % 5]
        rows = [
            (key, f"{value:g}".replace(".", point), f'"{workings[k % 6]}"')
            for key, value in solve(sheet).items()
        ]
        if separator == point:  # unquoted, so a whole number needs its decimals too
            rows = [(key, a if "," in a else a + ",0", working) for key, a, working in rows]
        assert is_full(returned(tmp_path / "a.csv", sheet, rows, sheets, separator))


@pytest.mark.parametrize("line", ["{} {}", "{} = {}", "{},,{}", "{},;{}", "{},\t{}", "{1},{0}"])
def test_a_form_typed_loosely_with_mixed_decimal_marks(sheets, tmp_path, line):
    sheet = next(iter(sheets.values()))
    rows = [
        [line.format(key, str(value).replace(".", "," if key < "i" else "."))]
        for key, value in solve(sheet).items()
    ]
    assert is_full(returned(tmp_path / "a.csv", sheet, rows, sheets))


def test_working_does_not_fill_a_blank(sheets, tmp_path):
    sheet = next(iter(sheets.values()))
    rows = [(key, "" if key == "loss" else value, value) for key, value in solve(sheet).items()]
    assert returned(tmp_path / "a.csv", sheet, rows, sheets).marks["loss"].verdict == "missing"


def workbook(path, tabs):
    """The least that makes an .xlsx file. A library takes ten times as long."""

    def cell(value):
        if isinstance(value, str):
            return f'<c t="inlineStr"><is><t>{value}</t></is></c>'
        return f"<c><v>{value}</v></c>"

    kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    names = links = ""
    with zipfile.ZipFile(path, "w") as book:
        for k, rows in enumerate(tabs, start=1):
            data = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
            xml = f"<worksheet><sheetData>{data}</sheetData></worksheet>"
            book.writestr(f"xl/worksheets/sheet{k}.xml", xml)
            names += f'<sheet name="tab{k}" sheetId="{k}" r:id="r{k}"/>'
            target = f'Target="worksheets/sheet{k}.xml"'
            links += f'<Relationship Id="r{k}" Type="{kind}/worksheet" {target}/>'
        xml = f'<workbook xmlns:r="{kind}"><sheets>{names}</sheets></workbook>'
        book.writestr("xl/workbook.xml", xml)
        book.writestr("xl/_rels/workbook.xml.rels", f"<Relationships>{links}</Relationships>")
        main = f'<Relationship Id="r" Type="{kind}/officeDocument" Target="xl/workbook.xml"/>'
        book.writestr("_rels/.rels", f"<Relationships>{main}</Relationships>")
    return path


def test_another_tab_is_working(sheets, tmp_path):
    for k, sheet in enumerate(sheets.values()):
        form = [("sheet", sheet.code), *solve(sheet).items()]
        tabs = [form, [(key, 1.5, 2, 3) for key, _ in form[1:]]]
        path = workbook(tmp_path / "a.xlsx", tabs if k % 2 else tabs[::-1])
        assert is_full(score(read_form(path, sheets), sheets))


def test_a_zero_is_followed_if_it_was_worked_out(sheets):
    sheet = next(iter(sheets.values()))
    assert lost(sheet, solve(sheet, z_h_2=lambda _: 20), sheets) == ["z_h_2"]
    slip = solve(sheet, grad_b2_3=lambda _: 0)
    assert lost(sheet, slip, sheets) == ["grad_b2_3", "new_b2_3"]
    assert len(lost(sheet, dict.fromkeys(sheet.questions, 0), sheets)) == 24


def test_a_sheet_that_hid_a_second_sigmoid_is_redrawn_under_another_code(iris, monkeypatch):
    new = [draw_sheet(iris, "marks", number, "") for number in range(1, 41)]
    monkeypatch.setattr(drawing, "_shows_a_second_sigmoid", lambda _: True)
    old = [draw_sheet(iris, "marks", number, "") for number in range(1, 41)]
    same = [(a.values["W1"] == b.values["W1"]).all() for a, b in zip(new, old)]
    assert same == [a.code == b.code for a, b in zip(new, old)] and 30 < sum(same) < 40
