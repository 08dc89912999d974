"""Lessons by name or by kind, so that no test depends on their number or their order."""

from irislab.classroom.course import lessons


def lesson(title):
    """The lesson whose file is named NUMBER_title.ipynb."""
    return {path.stem.partition("_")[2]: path for path in lessons()}[title]
