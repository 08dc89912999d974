"""The lessons as files: copies for a student, and solved copies for a teacher."""

import hashlib
import json
import os
from pathlib import Path

import nbformat

from .._support.files import set_aside, write_new
from ..data import COURSE
from ..exercises.solutions import solution_code

FOLDER = "irislab-course"


def lessons() -> list[Path]:
    return sorted((COURSE / "notebooks").glob("[0-9][0-9]*_*.ipynb"))


def number(lesson: Path) -> str:
    return lesson.name.partition("_")[0]


def find_lesson(name: str) -> Path:
    """The lesson that `03`, `3` or the name of its file stands for."""
    for lesson in lessons():
        short = number(lesson).removeprefix("0")
        if name.lower() in (short, number(lesson), lesson.stem, lesson.name):
            return lesson
    raise ValueError(
        f"There is no lesson {name!r}. Choose from {', '.join(map(number, lessons()))}."
    )


def read_lesson(path: Path, solutions: bool = False) -> nbformat.NotebookNode:
    notebook = nbformat.read(path, as_version=4)
    for cell in notebook.cells if solutions else []:
        if "exercise" in cell.metadata and "file" not in cell.metadata:
            check = cell.source.splitlines()[-1]
            gap = "\n\n\n" if "def " in cell.source else "\n"
            cell.source = solution_code(cell.metadata.exercise) + gap + check
    return notebook


def lectures() -> list[Path]:
    """The lessons that are also slides."""
    return [path for path in lessons() if "slideshow" in read_lesson(path).cells[0].metadata]


def _edition(lesson: Path) -> str:
    """A stamp that changes whenever the lesson's prose or code does."""
    sources = [cell.source for cell in read_lesson(lesson).cells]
    return hashlib.sha256(json.dumps(sources).encode()).hexdigest()[:12]


def fresh_copy(lesson: Path, solutions: bool = False) -> str:
    notebook = read_lesson(lesson, solutions)
    notebook.metadata.irislab = {"edition": _edition(lesson)}
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.update(outputs=[], execution_count=None)
    return nbformat.writes(notebook) + "\n"


def copy_lessons(folder: Path, solutions: bool = False) -> list[Path]:
    """Add the lessons that `folder` lacks. Gives those that it had, and keeps."""
    kept, files = _lessons_in(folder), {}
    for lesson in lessons():
        if lesson in kept:
            continue
        files[folder / lesson.name] = fresh_copy(lesson, solutions)
        for cell in read_lesson(lesson).cells if solutions else []:
            if "file" in cell.metadata and not os.path.lexists(folder / cell.metadata.file):
                files[folder / cell.metadata.file] = solution_code(cell.metadata.exercise) + "\n"
    write_new(files)
    return kept


def reset_lesson(lesson: Path, folder: Path) -> Path | None:
    """Write a fresh copy. Gives the new name of the student's copy, if there was one."""
    if _is_source(folder):
        raise ValueError(f"{folder} holds the course's originals, and not your copies.")
    if not _lessons_in(folder):
        raise ValueError(
            f"There are no lessons in {folder}. "
            f"Name the folder that has yours: irislab reset {number(lesson)} DIR"
        )
    if lesson in _lessons_in(folder):
        return set_aside(folder / lesson.name, fresh_copy(lesson).encode())
    write_new({folder / lesson.name: fresh_copy(lesson)})
    return None


def condition(lesson: Path, folder: Path) -> str:
    """Whether the copy in `folder` is "current", "outdated" or "unreadable"."""
    try:
        copy = json.loads((folder / lesson.name).read_text(encoding="utf-8"))
        stamp = copy["metadata"].get("irislab", {}).get("edition")
        sources = {"".join(cell["source"]) for cell in copy["cells"]}
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        return "unreadable"
    if stamp:
        return "current" if stamp == _edition(lesson) else "outdated"
    # With no stamp, go by the prose: a student's work changes the code.
    prose = {cell.source for cell in read_lesson(lesson).cells if cell.cell_type == "markdown"}
    return "current" if prose <= sources else "outdated"


def find_folder(named: Path | None) -> Path:
    """The folder named, or the course that we are beside or inside, or the place for a new one."""
    wanted, here = named or Path(FOLDER), Path.cwd()
    if not wanted.exists():
        for folder in here, *here.parents:
            found = 0 if _is_source(folder) else len(_lessons_in(folder))
            if found and folder.name == str(wanted):
                return folder
            if found >= 3 and not named:  # a stray download or two is not a course
                return folder
    return wanted.resolve()


def _lessons_in(folder: Path) -> list[Path]:
    return [lesson for lesson in lessons() if os.path.lexists(folder / lesson.name)]


def _is_source(folder: Path) -> bool:
    """Are these the originals, of this installation or of any clone?"""
    in_clone = folder.name == "notebooks" and os.path.exists(folder.parent / "irislab/network.py")
    return in_clone or folder == (COURSE / "notebooks").resolve()
