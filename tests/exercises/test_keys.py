"""The tasks' keys, against answers that were worked out apart from them."""

import ast
import itertools
import json
import re
from pathlib import Path

import numpy as np
import pytest
from scipy import special

import irislab
from irislab import exercises
from irislab.classroom.course import lessons, read_lesson
from irislab.exercises import check
from irislab.exercises.solutions import solution_code
from irislab.exercises.tasks import TASKS

GIVEN = ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef
NUMBERS = [name for name, task in TASKS.items() if isinstance(task.right, float)]
WORDS = [name for name, task in TASKS.items() if isinstance(task.right, set)]


@pytest.fixture(scope="module")
def answers():
    """What each solution hands to the checker. Part one's get no help from the package."""
    scope = {"np": np, "Activations": irislab.Activations, "Parameters": irislab.Parameters}
    found = {}
    for path in lessons():
        part_two = path.name >= "09"
        scope = {} if part_two else scope
        for cell in read_lesson(path).cells:
            if part_two and cell.cell_type == "code" and "exercise" not in cell.metadata:
                given = [node for node in ast.parse(cell.source).body if isinstance(node, GIVEN)]
                exec(compile(ast.Module(given, []), path.name, "exec"), scope)
            if name := cell.metadata.get("exercise"):
                exec(solution_code(name), scope)
                call = ast.parse(cell.source.splitlines()[-1], mode="eval").body
                in_a_file = call.func.attr == "check_file"
                found[name] = scope["gradients" if in_a_file else call.args[1].id]
    return found


@pytest.mark.parametrize("name", TASKS)
def test_the_solution_in_the_notebook_agrees_with_the_key(name, answers):
    verdict = check(name, answers[name])
    assert verdict.passed, verdict.message


@pytest.mark.parametrize("name", NUMBERS)
def test_a_number_is_worked_out_and_its_neighbours_are_refused(name, answers):
    working = ast.walk(ast.parse(solution_code(name)))
    assert any(isinstance(node, ast.BinOp | ast.Call) for node in working)
    right = answers[name]
    assert TASKS[name].right == pytest.approx(right, abs=5e-5)
    for wrong in [right + 0.002, right - 0.002, -right, 2 * right, 0, np.nan]:
        assert not check(name, wrong).passed, wrong


@pytest.mark.parametrize("name", WORDS)
def test_only_the_whole_list_of_words_passes(name, answers):
    right = [answers[name]] if isinstance(answers[name], str) else answers[name]
    assert check(name, right[::-1]).passed and check(name, ", ".join(right).upper()).passed
    assert not check(name, [*right, "another"]).passed
    for size in range(len(right)):
        for part in itertools.combinations(right, size):
            verdict = check(name, list(part))
            assert not verdict.passed and f"{size} of {len(right)}" in verdict.message


def test_the_slips_are_the_published_lines_that_do_not_follow():
    given = json.loads((Path(__file__).parents[1] / "fixtures/worked_example.json").read_bytes())
    W1, b1, W2, b2 = (np.array(given["initial"][name]) for name in ["W1", "b1", "W2", "b2"])
    scope = {}
    cells = [cell for path in lessons() for cell in read_lesson(path).cells]
    exec(next(cell.source for cell in cells if cell.source.startswith("printed = {")), scope)
    printed = {name: np.array(line) for name, line in scope["printed"].items()}
    follows = {
        "z_h": given["x"] @ W1 + b1,
        "h": special.expit(printed["z_h"]),
        "z_o": printed["h"] @ W2 + b2,
        "y_hat": special.softmax(printed["z_o"]),
        "loss": -np.log(printed["y_hat"][0]),
        "e_o": printed["y_hat"] - given["y"],
        "e_h": W2 @ printed["e_o"] * printed["h"] * (1 - printed["h"]),
    }
    slips = [name for name in printed if np.abs(printed[name] - follows[name]).max() > 0.002]
    assert check("slips", slips).passed


@pytest.mark.parametrize("path", lessons(), ids=lambda path: path.stem)
def test_each_exercise_is_followed_by_its_folded_help(path):
    cells = read_lesson(path).cells
    # The blank lines make GitHub and nbconvert read the inside as Markdown.
    fold = r"<details><summary>{}</summary>\n\n.+\n\n</details>"
    for above, cell in itertools.pairwise(cells):
        assert cell.metadata.get("help") == above.metadata.get("exercise"), above.source
        if name := cell.metadata.get("help"):
            assert cell.cell_type == "markdown"
            both = fold.format("Hint") + "\n\n" + fold.format("Solution")
            assert re.fullmatch(both, cell.source, re.S), name
            assert re.findall(r"```\w*", cell.source) == ["```python", "```"], name
            for node in ast.walk(ast.parse(solution_code(name))):
                assert not getattr(node, "annotation", None) and not getattr(node, "returns", None)


def test_hints_and_solutions_on_request(capsys):
    exercises.hint("softmax")
    assert "def " not in (hint := capsys.readouterr().out) and "row" in hint
    exercises.solution("softmax")
    assert "def softmax(z):" in capsys.readouterr().out
    exercises.solution("steps")
    assert re.fullmatch(r"# The 84 rows .*\nanswer = \(8 \+ 1\) \* 300\n", capsys.readouterr().out)
    for ask in (exercises.hint, exercises.solution, lambda name: check(name, 1)):
        with pytest.raises(ValueError, match="no exercise 'softmx'"):
            ask("softmx")
