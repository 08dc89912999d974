"""The guide's nbgrader recipe, run as it is written."""

import csv
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

DOCS = Path(__file__).parents[2] / "docs"
SLOPE = "return (np.exp(h) - 1) / np.exp(h)"
SCORE = "squares = (y_hat - Y) ** 2\n    rows = squares.sum(axis={})\n    return rows.mean()"
ANSWERS = {"right": [SLOPE, SCORE.format(1)], "wrong": [SLOPE, SCORE.format(0)], "empty": []}


@pytest.mark.grading
def test_a_right_a_wrong_and_an_empty_submission_get_their_marks(tmp_path):
    def shell(commands):
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        env = os.environ | {"PATH": path, "JUPYTER_DATA_DIR": str(tmp_path / "jupyter")}
        subprocess.run(["sh", "-ec", commands], cwd=tmp_path, env=env, check=True)

    guide = (DOCS / "exercises.md").read_text("utf-8")
    release, grade = re.findall(r"```sh\n(.*?)```", guide, re.S)
    shutil.copy(DOCS / "assignment.ipynb", tmp_path)
    shell(release)

    [copy] = (tmp_path / "release/week3").iterdir()
    for secret in ["np.exp", "** 2", "axis=1", "reference", "define", "in terms of z", "0.7"]:
        assert secret in (DOCS / "assignment.ipynb").read_text("utf-8")
        assert secret not in copy.read_text("utf-8")

    for student, answers in ANSWERS.items():
        notebook = nbformat.read(copy, 4)
        blanks = [cell for cell in notebook.cells if "NotImplementedError" in cell.source]
        for cell, answer in zip(blanks, answers):
            cell.source = cell.source.replace("raise NotImplementedError()", answer)
        folder = tmp_path / "submitted" / student / "week3"
        folder.mkdir(parents=True)
        nbformat.write(notebook, folder / copy.name)
    shell(grade)

    rows = csv.DictReader((tmp_path / "grades.csv").read_text().splitlines())
    marks = {row["student_id"]: (float(row["score"]), float(row["max_score"])) for row in rows}
    assert marks == {"right": (5, 5), "wrong": (2, 5), "empty": (0, 5)}
    [error] = nbformat.read(tmp_path / "autograded/wrong/week3" / copy.name, 4).cells[-1].outputs
    assert "\n    rows = squares.sum(axis=0)\n" in error.evalue
