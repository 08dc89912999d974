"""Hints and solutions, read from the folded cell that follows each exercise in its lesson."""

import functools
import json
import re
import textwrap

from ..data import COURSE
from .tasks import task


def hint(name: str) -> None:
    print(textwrap.fill(task(name).hint or _folded(name, "Hint"), 90))


def solution(name: str) -> None:
    """Print the solution as code to paste, under its explanation as a comment."""
    before, code, after = _solution_parts(name)
    comment = textwrap.wrap(f"{before} {after}".strip(), 88)
    print(*(f"# {line}" for line in comment), code, sep="\n")


def solution_code(name: str) -> str:
    """Python that a student could type as the answer."""
    return _solution_parts(name)[1]


@functools.cache
def places() -> dict[str, str]:
    """Where each exercise is: its lesson, and the title of its section."""
    found = {}
    for path in sorted((COURSE / "notebooks").glob("*.ipynb")):
        place = lesson = f"lesson {path.stem.partition('_')[0]}"
        for cell in json.loads(path.read_bytes())["cells"]:
            if cell["cell_type"] == "markdown":
                for title in re.findall(r"^## (?:\d\w*\.\d+ )?(.+)", "".join(cell["source"]), re.M):
                    place = f"{lesson}, “{title}”"
            elif name := cell["metadata"].get("exercise"):
                found[name] = place
    return found


def _solution_parts(name: str) -> list[str]:
    """The prose before the code, the code, and the prose after it."""
    return [part.strip() for part in re.split("```(?:python)?", _folded(name, "Solution"))]


def _folded(name: str, title: str) -> str:
    """The Markdown that unfolds under `title`, in the cell with the metadata {"help": name}."""
    task(name)  # refuses a name that is no exercise
    for path in sorted((COURSE / "notebooks").glob("*.ipynb")):
        for cell in json.loads(path.read_bytes())["cells"]:
            if cell["metadata"].get("help") == name:
                text = "".join(cell["source"])
                if found := re.search(f"<summary>{title}</summary>(.*?)</details>", text, re.S):
                    return found[1].strip()
    raise ValueError(f"The exercise {name!r} has no {title.lower()} to show.")
