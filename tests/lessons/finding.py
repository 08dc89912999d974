"""Lessons by name or by kind, so that no test depends on their number or their order."""

from irislab.classroom.course import lessons, read_lesson


def lesson(title):
    """The lesson whose file is named NUMBER_title.ipynb."""
    return {path.stem.partition("_")[2]: path for path in lessons()}[title]


def lectures():
    """The lessons that are also slides."""
    return [
        path
        for path in lessons()
        if any("slideshow" in cell.metadata for cell in read_lesson(path).cells)
    ]
