"""The lessons as files: copies for a student, and solved copies for a teacher."""

import os
from pathlib import Path

import nbformat

from .._support.files import write_new
from ..data import COURSE
from ..exercises.solutions import solution_code


def lessons() -> list[Path]:
    return sorted((COURSE / "notebooks").glob("[0-9][0-9]_*.ipynb"))


def read_lesson(path: Path, solutions: bool = False) -> nbformat.NotebookNode:
    notebook = nbformat.read(path, as_version=4)
    for cell in notebook.cells if solutions else []:
        if name := cell.metadata.get("exercise"):
            check = cell.source.splitlines()[-1]
            gap = "\n\n\n" if "def " in cell.source else "\n"
            cell.source = solution_code(name) + gap + check
        if name or cell.metadata.get("uses_answers"):
            cell.update(outputs=[], execution_count=None)  # they say "not solved yet"
    return notebook


def copy_lessons(folder: Path, solutions: bool = False) -> list[str]:
    """Add the lessons that `folder` lacks. Gives the names of those that it had, and keeps."""
    kept = [path.name for path in lessons() if os.path.lexists(folder / path.name)]
    write_new(
        {
            folder / path.name: nbformat.writes(read_lesson(path, solutions)) + "\n"
            for path in lessons()
            if path.name not in kept
        }
    )
    return kept
