"""A teacher's own exercises: what is refused, and what a student is told."""

import itertools
import linecache
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from irislab.exercises import check, define, hint, solution
from irislab.exercises.defining import flaw
from irislab.exercises.tasks import TASKS

CASES = [np.array([1.0, 4.0]), np.array([0.5, 2.0, 7.0])]
TEACHER = """
import numpy as np
def centred(x):
    return x - x.sum() / len(x)
def spread(x):
    gaps = centred(x)
    squares = gaps**2
    return squares.mean()
def spare(x):
    return x.reshape(5, 5)
"""
NUMBERS = itertools.count()


@pytest.fixture(autouse=True)
def only_the_course_is_left():
    before = dict(TASKS)
    yield
    TASKS.clear()
    TASKS.update(before)


def cell(text, scope):
    """Run the text as a notebook would: with a file name of its own, and shared variables."""
    file = f"<own cell {next(NUMBERS)}>"
    linecache.cache[file] = len(text), None, text.splitlines(True), file
    exec(compile(text, file, "exec"), scope)
    return scope


@pytest.fixture
def notebook():
    scope = cell(TEACHER, {})
    define("spread", scope["spread"], CASES)
    return scope


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("name", TASKS)
def test_the_courses_tasks_meet_the_same_rules(name):
    assert flaw(TASKS[name]) is None


def endless(x):
    while True:
        pass


@pytest.mark.parametrize(
    "change, words",
    [
        ({"name": "sigmoid"}, "one of the course's"),
        ({"name": len}, "must be text"),
        ({"reference": 3.5}, "must be a function"),
        ({"cases": []}, "no cases"),
        ({"cases": CASES[0]}, "must be a list"),
        ({"cases": [CASES[0], (1, 2)]}, r"case 2, the reference takes \(x\), but is given 2"),
        ({"cases": [(k for k in "ab")]}, "fresh copy"),
        ({"reference": lambda x: x[2]}, "case 1, the reference stops with IndexError"),
        ({"reference": endless}, "far longer"),
        ({"reference": lambda x: None}, "returns nothing"),
        ({"reference": lambda x: x + next(NUMBERS)}, "different results"),
        ({"reference": lambda x: object()}, "cannot be compared"),
        ({"reference": lambda x: (x, (k for k in x))}, "cannot be compared"),
        ({"reference": lambda x: lambda: x}, "cannot be compared"),
        ({"reference": lambda x: x * 1e-9}, "too near 0"),
        ({"reference": lambda x: np.log(-x)}, "every result is NaN"),
        ({"mistakes": {"sign": lambda x: -x}}, "list of pairs"),
        ({"mistakes": [("fine", lambda x: x + x)]}, "'fine' passes every case"),
        ({"mistakes": [("typo", lambda x: x.sun())]}, "'typo' gives no result"),
        ({"mistakes": [("a", lambda x: x), ("a", lambda x: -x)]}, "two mistakes have"),
        ({"mistakes": [("a", lambda x: x), ("b", lambda x: +x)]}, "no case tells"),
    ],
)
def test_an_unsound_exercise_is_refused_and_changes_nothing(change, words):
    sound = {"name": "double", "reference": lambda x: 2 * x, "cases": CASES}
    define(**sound)
    before = dict(TASKS)
    with pytest.raises(ValueError, match=words):
        define(**sound | change)
    assert all(TASKS[name] is before[name] for name in TASKS)


def test_defining_again_replaces_the_exercise_and_its_help(capsys):
    define("scale", lambda x: 2 * x, CASES)
    define("scale", lambda x: 3 * x, CASES, mistakes=[("a cube", lambda x: x**3)], hint="Add.")
    assert check("scale", lambda x: x + x + x) and not check("scale", lambda x: x + x)
    assert "a cube" in check("scale", lambda x: x * x * x).message
    hint("scale")
    assert capsys.readouterr().out == "Add.\n"
    with pytest.raises(ValueError, match="no solution"):
        solution("scale")


@pytest.mark.parametrize(
    "lines, faulty",
    [
        (["d = x + x.mean()", "s = d * d", "return s.mean()"], 0),
        (["d = centred(x)", "s = abs(d)", "return s.mean()"], 1),
        (["d = centred(list(x))", "return (d * d).mean()"], 0),
        (["d = spare(x)", "return (d * d).mean()"], 0),
        (["v = -spread(x)", "return v"], 0),
    ],
)
def test_the_students_line_is_blamed_and_no_line_of_the_teachers_is_shown(notebook, lines, faulty):
    verdict = check("spread", cell("\n    ".join(["def f(x):", *lines]), notebook)["f"])
    assert not verdict and verdict.line == lines[faulty]
    assert not any(line.strip() in verdict.message for line in TEACHER.strip().splitlines())


def test_the_teachers_helper_is_not_blamed_in_a_file_that_holds_the_answer_too():
    scope = cell(TEACHER + "def f(x):\n    return centred(None)", {})
    define("spread", scope["spread"], CASES)
    verdict = check("spread", scope["f"])
    assert "x.sum()" not in verdict.message and "return centred(None)" in verdict.message


def test_the_reference_is_no_solution_but_the_same_lines_typed_again_are(notebook):
    reference = notebook["spread"]
    for answer in (reference, lambda x: reference(x)):
        verdict = check("spread", answer)
        assert not verdict and "Write your own" in verdict.message
    assert check("spread", cell(TEACHER, notebook)["spread"])


def test_a_student_who_rebinds_the_teachers_names_does_not_change_the_reference(notebook):
    cell("len = 3\ndef centred(x):\n    return x\nf = lambda x: (centred(x)**2).mean()", notebook)
    assert not check("spread", notebook["f"]) and check("spread", np.var)


def test_a_function_that_calls_itself_is_diagnosed_under_the_references_name():
    text = "def factorial(n):\n    if n < 2:\n        return 1\n    return n * factorial(n - 1)"
    scope = cell(text, {})
    define("factorial", scope["factorial"], [1, 3, 6])
    verdict = check("factorial", cell(text.replace("*", "+"), scope)["factorial"])
    assert verdict.line == "return n + factorial(n - 1)"


def test_a_fault_is_traced_into_an_earlier_answer(notebook):
    define("centred", notebook["centred"], CASES)
    cell("def centred(x):\n    return x - x.max()\nf = lambda x: (centred(x)**2).mean()", notebook)
    assert check("spread", notebook["f"]).line == "return x - x.max()"


@pytest.mark.parametrize("body", ["...", "return ...", "pass", "raise NotImplementedError()"])
def test_an_unsolved_answer_fails_an_assert(notebook, body):
    assert not check("spread", cell(f"def f(x):\n    {body}", notebook)["f"])
    assert not check("spread", ...) and not check("spread", None)


@pytest.mark.parametrize(
    "right, wrong", [(10**6, 10**6 + 1), ({"a": 1}, {"a": 1, "b": 0}), (["a", "b"], ["b", "a"])]
)
def test_results_that_are_nearly_right_fail(right, wrong):
    define("exact", lambda x: right, CASES)
    assert check("exact", lambda y: right) and not check("exact", lambda y: wrong)


def test_the_guide_shows_what_its_code_prints(tmp_path):
    guide = (Path(__file__).parents[2] / "docs/exercises.md").read_text("utf-8")
    teacher, student, shown, hidden = re.findall(r"```(?:python|text)\n(.*?)```", guide, re.S)
    (tmp_path / "week3.py").write_text(teacher)
    mended = student.replace("axis=0", "axis=1")
    rest = f"import numpy as np\nsoftplus_slope = lambda h: -np.expm1(-h)\n{hidden}"
    (tmp_path / "student.py").write_text(student + mended + rest)
    command = [sys.executable, "-X", "utf8", "student.py"]
    printed = subprocess.check_output(command, cwd=tmp_path, encoding="utf-8")
    assert printed.startswith(shown + "✓ Correct.\n")
