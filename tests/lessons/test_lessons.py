"""What nbval cannot see in the notebooks."""

import copy
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from lessons.finding import lesson
from refresh_outputs import WIDGET, execute

import irislab
from irislab.classroom.course import copy_lessons, lectures, lessons, read_lesson
from irislab.exercises.solutions import places
from irislab.exercises.tasks import TASKS

every_lesson = pytest.mark.parametrize("path", lessons(), ids=lambda path: path.stem)


def cells(notebook, kind):
    return [cell for cell in notebook.cells if cell.cell_type == kind]


def printed(cell):
    """All that a cell shows as text."""
    parts = []
    for output in cell.outputs:
        data = output.get("data", {})
        parts += [output.get("text", ""), *(data[kind] for kind in sorted(data) if "text" in kind)]
    return "\n".join(parts)


def pictures(cell):
    return [output.get("data", {}).get("image/png") for output in cell.outputs]


def without_pictures(text):
    return re.sub(r"base64,[\w+/=]+", "", text)


@every_lesson
def test_solved_and_with_every_cell_run_again_after_those_below_it(path, tmp_path):
    notebook, stored = read_lesson(path, solutions=True), cells(read_lesson(path), "code")
    down = cells(notebook, "code")
    up = [copy.deepcopy(cell) for cell in down]
    notebook.cells = down + up[::-1]
    for k, cell in enumerate(notebook.cells):
        cell.id = str(k)
    copy_lessons(tmp_path, solutions=True)  # for the answers that are files beside the notebook
    execute(notebook, tmp_path)
    for old, first, second in zip(stored, down, up, strict=True):
        assert without_pictures(printed(first)) == without_pictures(printed(second)), first.source
        assert (printed(first), pictures(first)) == (printed(second), pictures(second)), (
            first.source
        )
        assert not [output for output in first.outputs if output.get("name") == "stderr"]
        same = without_pictures(printed(first)) == without_pictures(printed(old))
        if first.metadata.get("exercise"):
            assert "✓ Correct" in printed(first), printed(first)
        else:
            assert same != bool(first.metadata.get("uses_answers")), first.source


@every_lesson
def test_stored_outputs_are_complete_and_none_is_exempt(path):
    notebook = read_lesson(path)
    code = cells(notebook, "code")
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    assert "widgets" not in notebook.metadata and notebook.metadata.kernelspec.name == "python3"
    for cell in code:
        assert "NBVAL" not in cell.source and not cell.metadata.get("tags")
        assert not re.search(r"exercises\.(hint|solution)", cell.source)
        assert ("Not solved yet" in printed(cell)) == ("exercise" in cell.metadata)
        for output in cell.outputs:
            assert output.output_type != "error" and output.get("name") != "stderr"
            assert WIDGET not in output.get("data", {})
            if "image/png" in output.get("data", {}):
                assert output.metadata["image/png"]["alt"]


def test_exercises_sit_in_the_sections_that_their_messages_name():
    found, headings = [], []
    for path in lessons():
        for cell in read_lesson(path).cells:
            if cell.cell_type == "markdown":
                headings += re.findall(r"^## .+", cell.source, re.M)
            if name := cell.metadata.get("exercise"):
                found.append(name)
                lesson, title = re.fullmatch(r"lesson (\w+), “(.+)”", places()[name]).groups()
                assert path.name.startswith(f"{lesson}_") and headings[-1].endswith(f" {title}")
    assert sorted(found) == sorted(TASKS)


def test_the_tours_map_gives_each_lessons_own_estimate():
    tour, *others = lessons()
    text = "\n".join(cell.source for cell in read_lesson(tour).cells)
    for path in others:
        minutes = re.search(rf"\({path.name}\) \|.*\| ([\d +]+) \|", text)[1]
        estimate = re.search(r"\*\*(.+?)\*\*", read_lesson(path).cells[0].source)[1]
        assert set(re.findall(r"\d+", minutes)) == set(re.findall(r"\d+", estimate)), path.name


def test_links_lead_on():
    for path, following in zip(lessons(), lessons()[1:] + lessons()[:1]):
        assert f"({following.name})" in read_lesson(path).cells[-1].source


def test_every_cell_of_a_lecture_has_a_slide_type():
    assert lesson("backpropagation") in lectures()
    for path in lectures():
        assert read_lesson(path).metadata.rise.start_slideshow_at == "beginning"
        assert all(cell.metadata.slideshow.slide_type for cell in read_lesson(path).cells)


def test_a_wrong_sign_in_the_gradient_fails_the_notebooks(tmp_path):
    root = Path(irislab.__file__).parent
    shutil.copytree(root, tmp_path / "irislab")
    shutil.copytree(irislab.data_file(""), tmp_path / "data")
    tour = lesson("tour")
    shutil.copy(tour, tmp_path)
    file = tmp_path / "irislab/network.py"
    file.write_bytes(file.read_bytes().replace(b"dW1 = X.T", b"dW1 = -X.T"))
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", tour.name]
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    result = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True)
    assert result.returncode == 1 and b"Cell outputs differ" in result.stdout
