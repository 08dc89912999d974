"""The lessons as files: copies for a student, and solved copies for a teacher."""

from pathlib import Path

import nbformat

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
    folder.mkdir(parents=True, exist_ok=True)
    kept = []
    for path in lessons():
        content = (nbformat.writes(read_lesson(path, solutions)) + "\n").encode("utf-8")
        try:
            with open(folder / path.name, "xb") as file:  # "x" never overwrites
                file.write(content)
        except FileExistsError:
            kept.append(path.name)
    return kept
