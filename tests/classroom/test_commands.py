import os
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from irislab.classroom.cli import main
from irislab.classroom.course import lessons, read_lesson
from irislab.exercises.solutions import solution_code

LESSONS = {path.name for path in Path(__file__).parents[2].glob("notebooks/*.ipynb")}


@pytest.fixture
def started(monkeypatch, tmp_path):
    calls = []
    monkeypatch.setattr("jupyterlab.labapp.main", calls.append)
    monkeypatch.chdir(tmp_path)
    return calls


@pytest.mark.parametrize(
    "words, folder, options",
    [
        ("--no-browser --port 8900", "irislab-course", "--no-browser --ServerApp.port=8900"),
        ("mine --no-browser --port=8900", "mine", "--no-browser --ServerApp.port=8900"),
        ("--port 8900 --no-browser mine", "mine", "--ServerApp.port=8900 --no-browser"),
        ("--custom-css v1.2 --solutions", "v1.2", "--custom-css"),
        ("-y port --log-level 10", "port", "-y --Application.log_level=10"),
        ("--IdentityProvider.token a=b mine", "mine", "--IdentityProvider.token=a=b"),
        ("mine --LabApp.token= --Extension.x=1", "mine", "--LabApp.token= --Extension.x=1"),
    ],
)
def test_lab_passes_other_options_on(started, tmp_path, words, folder, options):
    main(["lab", *words.split()])
    assert f"--ServerApp.root_dir={(tmp_path / folder).resolve()}" in started[0]
    assert " ".join(started[0]).endswith(f"/lab/tree/00_tour.ipynb {options}")
    answers = {"my_network.py"} if "--solutions" in words else set()
    assert os.listdir(tmp_path) == [folder] and set(os.listdir(folder)) == LESSONS | answers


@pytest.mark.parametrize("lesson, cause", [("07", "no slides.*02, 03"), ("03", "extra slides")])
def test_slides_says_why_it_cannot_start(started, tmp_path, monkeypatch, lesson, cause):
    monkeypatch.setattr("irislab.classroom.cli.find_spec", lambda name: None)
    with pytest.raises(SystemExit, match=cause):
        main(["slides", lesson])
    assert not started and not os.listdir(tmp_path)


def test_an_option_replaces_our_setting(started):
    main(["lab", "--ServerApp.default_url=/doc"])
    assert [word for word in started[0] if "default_url" in word] == [
        "--ServerApp.default_url=/doc"
    ]


@pytest.mark.parametrize(
    "words, cause",
    [
        ("--copy-only --solution s2", "unrecognized arguments: --solution"),
        ("--solution s2", "unrecognized arguments: --solution"),
        ("s2 --copyonly", "unrecognized arguments: --copyonly"),
        ("-s s2", "unrecognized arguments: -s"),
        ("--prot 8900", "unrecognized arguments: --prot"),
        ("--no-browser one two", "unrecognized arguments: two"),
        ("--solutions=s2", "--solutions"),
        ("--no-browser=s2", "--no-browser"),
        ("--ServerApp.prot=8900", "no option --ServerApp.prot"),
        ("--copy-only --no-browser", "starts no JupyterLab"),
        ("--copy-only --browser s2", "starts no JupyterLab"),
        ("--port s2", "--port needs an int, not 's2'"),
        ("--ServerApp.open_browser s2", "needs a boolean, not 's2'"),
        ("--log-level s2", "not 's2'"),
        ("s2 --port", "--port needs a value"),
        ("--ip --solutions s2", "--ip needs a value"),
        ("--notebook-dir s2", "irislab lab DIR"),
    ],
)
def test_a_wrong_lab_command_writes_nothing(started, tmp_path, capsys, words, cause):
    with pytest.raises(SystemExit) as stop:
        main(["lab", *words.split()])
    assert stop.value.code and cause in f"{stop.value.code} {capsys.readouterr().err}"
    assert not started and not os.listdir(tmp_path)


def contents(folder):
    return {p.relative_to(folder): p.is_file() and p.read_bytes() for p in folder.rglob("*")}


def fail_to_write(words, folder, limit):
    """Run the command where no file can grow past `limit` bytes. Gives its message."""
    pytest.importorskip("resource")
    code = (
        "import resource; from irislab.classroom.cli import main;"
        f"resource.setrlimit(resource.RLIMIT_FSIZE, ({limit}, {limit})); main()"
    )
    command = [sys.executable, "-B", "-c", code, *words.split()]
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert run.returncode == 1 and run.stderr.startswith("irislab: Could not write")
    return run.stderr


@pytest.mark.parametrize(
    "words, limit, failing",
    [
        ("lab new/course --copy-only", 15_000, ".ipynb"),
        ("worksheets new --count 60 --key k", 10_000, "print.html"),
        ("worksheets new --count 3 --key k", 3000, "S001.html"),
        ("mark set set/sheets", 1000, "S001.html"),
    ],
    ids=["lab", "last", "sheets", "mark"],
)
def test_a_full_disk_leaves_nothing_and_the_rerun_is_whole(
    tmp_path, monkeypatch, words, limit, failing
):
    full, roomy = tmp_path / "full", tmp_path / "roomy"
    for folder in full, roomy:
        main(["worksheets", str(folder / "set"), "--count=2", "--key=k"])
    before = contents(full)
    error = fail_to_write(words, full, limit)
    assert f"{failing}: File too large" in error
    assert contents(full) == before
    for folder in full, roomy:
        monkeypatch.chdir(folder)
        main(words.split())
    assert contents(full) == contents(roomy) != before


def test_lab_never_overwrites(started, tmp_path, capsys):
    mine = tmp_path / lessons()[2].name
    mine.write_bytes(b"my work")
    main(["lab", ".", "--solutions", "--copy-only"])
    assert mine.read_bytes() == b"my work" and mine.name in capsys.readouterr().out
    solved = read_lesson(tmp_path / lessons()[3].name)
    answers = [cell for cell in solved.cells if "exercise" in cell.metadata]
    assert answers and all(solution_code(c.metadata.exercise) in c.source for c in answers)
    assert not started


@pytest.mark.parametrize("options", [[], ["--solutions"]])
def test_copies_arrive_unrun(tmp_path, options):
    main(["lab", str(tmp_path), "--copy-only", *options])
    for name in LESSONS:
        notebook = read_lesson(tmp_path / name)
        nbformat.validate(notebook)
        code = [cell for cell in notebook.cells if cell.cell_type == "code"]
        assert code and not any(cell.outputs or cell.execution_count for cell in code)


@pytest.fixture
def originals(tmp_path_factory, monkeypatch, started):
    """A small course in place of the real one."""
    root = tmp_path_factory.mktemp("clone")
    (root / "notebooks").mkdir()
    hidden = {"jupyter": {"source_hidden": True}}
    cells = [
        new_markdown_cell("# Title"),
        new_code_cell(
            "# Draws <b>\nplot()", metadata=hidden, outputs=[new_output("stream", text="drawn")]
        ),
        new_code_cell("# in a file\ncheck()", metadata={"exercise": "x", "file": "mine.py"}),
    ]
    for name in "01_one", "03_three", "03b_more", "10_ten":
        nbformat.write(new_notebook(cells=cells), root / f"notebooks/{name}.ipynb")
    monkeypatch.setattr("irislab.classroom.course.COURSE", root)
    monkeypatch.setattr("irislab.classroom.course.solution_code", lambda name: f"{name} = 1")
    return root / "notebooks"


@pytest.fixture
def course(originals, tmp_path):
    main(["lab", "--copy-only"])
    return tmp_path / "irislab-course"


def edit(path, cell, source):
    notebook = read_lesson(path)
    notebook.cells[cell].source = source
    nbformat.write(notebook, path)
    return path.read_bytes()


def test_a_solution_goes_to_its_file_but_never_over_or_beside_a_students_work(course):
    main(["lab", "--solutions", "--copy-only"])
    assert not (course / "mine.py").exists()
    main(["lab", "new", "--solutions", "--copy-only"])
    assert Path("new/mine.py").read_text() == "x = 1\n"
    assert read_lesson(Path("new/01_one.ipynb")).cells[2].source == "# in a file\ncheck()"
    Path("mine.py").write_text("my work")
    main(["lab", ".", "--solutions", "--copy-only"])
    assert Path("mine.py").read_text() == "my work" and Path("01_one.ipynb").exists()


@pytest.mark.parametrize(
    "where, words",
    [
        (".", "03"),
        (".", "irislab-course/03_three.ipynb"),
        ("irislab-course", "3"),
        ("irislab-course", "03_three.ipynb"),
        ("irislab-course/notes/week 1", "03_three"),
        ("elsewhere", "03 ../irislab-course"),
    ],
)
def test_reset_keeps_the_work_and_writes_a_fresh_copy(course, monkeypatch, capsys, where, words):
    Path(where).mkdir(parents=True, exist_ok=True)
    monkeypatch.chdir(where)
    fresh = contents(course)
    work = edit(course / "03_three.ipynb", 2, "my work")
    main(["reset", *words.split()])
    (aside,) = course.glob("03_three-old-*.ipynb")
    assert contents(course) == fresh | {Path(aside.name): work}
    out = capsys.readouterr().out
    assert aside.name in out and "close its tab" in out


def test_resets_in_a_row_keep_every_copy(course):
    work = set()
    for text in "ab":
        work.add(edit(course / "03b_more.ipynb", 2, text))
        main(["reset", "3b"])
    assert {path.read_bytes() for path in course.glob("*-old-*")} == work


def test_reset_restores_a_deleted_lesson(course):
    fresh = contents(course)
    (course / "10_ten.ipynb").unlink()
    main(["reset", "10"])
    assert contents(course) == fresh


@pytest.mark.parametrize(
    "words, cause",
    [
        ("0", "no lesson '0'. Choose from 01, 03, 03b, 10"),
        ("03_other.ipynb", "no lesson"),
        ("03 typo", "no lessons in .*typo"),
        ("03 .", "no lessons in"),
        ("03 {}", "originals"),
    ],
)
def test_a_wrong_reset_changes_nothing(course, originals, words, cause):
    before = contents(course.parent), contents(originals)
    with pytest.raises(SystemExit, match=cause):
        main(["reset", *(word.format(originals) for word in words.split())])
    assert (contents(course.parent), contents(originals)) == before


@pytest.mark.parametrize("step", ["Path.write_bytes", "Path.touch", "os.replace", "Path.rename"])
def test_a_reset_that_fails_at_any_step_changes_nothing(course, monkeypatch, step):
    def fail_once(*arguments, **options):
        patch.undo()
        raise OSError(28, "No space left on device")

    edit(course / "03_three.ipynb", 2, "my work")
    before = contents(course)
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match="03_three.*No space"):
        patch.setattr(f"irislab._support.files.{step}", fail_once)
        main(["reset", "03"])
    assert contents(course) == before


def news(capsys, *words):
    capsys.readouterr()
    main(["lab", "--copy-only", *words])
    return [line for line in capsys.readouterr().out.splitlines() if "irislab reset" in line]


def test_a_new_edition_is_announced_and_a_students_work_is_not(course, originals, capsys):
    edit(course / "01_one.ipynb", 0, "# My notes")
    edit(course / "03_three.ipynb", 2, "my work")
    assert not news(capsys)
    edit(originals / "03_three.ipynb", 1, "plot(better)")
    assert news(capsys) == [
        "03_three.ipynb has a newer edition. For a fresh copy: irislab reset 03"
    ]
    course.rename("my course")
    assert news(capsys, "my course")[0].endswith(f"reset 03 '{course.with_name('my course')}'")
    main(["reset", "03", "my course"])
    assert not news(capsys, "my course")


def test_a_copy_without_a_stamp_is_judged_by_its_prose(course, originals, capsys):
    shutil.copytree(originals, course, dirs_exist_ok=True)
    edit(course / "01_one.ipynb", 2, "my work")
    edit(originals / "10_ten.ipynb", 0, "# A better title")
    (line,) = news(capsys)
    assert line.startswith("10_ten.ipynb has a newer edition")


@pytest.mark.parametrize("damage", [b"", b'{"cells": [', b"\xff\xfe", b"[]", b'{"metadata": 1}'])
def test_an_unreadable_copy_is_named_and_the_cure_works(course, capsys, damage):
    (course / "01_one.ipynb").write_bytes(damage)
    (line,) = news(capsys)
    assert line.startswith("01_one.ipynb cannot be read")
    main(line.partition("irislab ")[2].split())
    assert not news(capsys) and damage in contents(course).values()


@pytest.mark.parametrize("where, words", [("mine", []), ("mine/a/b", []), ("mine", ["mine"])])
def test_lab_inside_the_course_opens_that_course(course, started, monkeypatch, where, words):
    mine = course.rename(course.with_name("mine"))
    (mine / "a/b").mkdir(parents=True)
    before = contents(mine)
    monkeypatch.chdir(where)
    main(["lab", *words])
    assert f"--ServerApp.root_dir={mine}" in started[0] and contents(mine) == before


def test_originals_and_stray_lessons_are_not_a_students_course(originals, tmp_path, monkeypatch):
    shutil.copy(originals / "01_one.ipynb", tmp_path)
    other_clone = shutil.copytree(originals, tmp_path / "clone/notebooks")
    (tmp_path / "clone/irislab").mkdir()
    (tmp_path / "clone/irislab/network.py").touch()
    for folder in originals, other_clone, tmp_path:
        monkeypatch.chdir(folder)
        main(["lab", "--copy-only"])
        assert (folder / "irislab-course/10_ten.ipynb").exists()


def test_an_empty_name_is_not_lesson_zero(started):
    with pytest.raises(SystemExit, match="no lesson ''"):
        main(["reset", ""])
