"""Lessons by name or by kind, so that no test depends on their number or their order."""

import numpy as np

from irislab.classroom.course import lessons, read_lesson


def lesson(title):
    """The lesson whose file is named NUMBER_title.ipynb."""
    return {path.stem.partition("_")[2]: path for path in lessons()}[title]


def names_after_run_all(title):
    """The lesson's names. Its figures are built, but not rendered."""
    names = {}
    for cell in read_lesson(lesson(title)).cells:
        if cell.cell_type == "code" and not cell.source.startswith("explorers."):
            with np.printoptions():
                exec(cell.source, names)
            names["show"] = lambda figure, description: None
    return names
