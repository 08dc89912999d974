"""Students keep their copies, so the released lessons must run unchanged on today's package.

A file in fixtures/released/ lists a lesson's code cells, each with the text that it showed at
release. After them, marked "solved", come the released solutions and the cells that use them.
"""

import json
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent
RELEASED = {
    path.stem: json.loads(path.read_bytes())
    for path in sorted((HERE.parent / "fixtures/released").glob("*.json"))
}

# The only lines that may differ (see CHANGELOG.md): the softmax baseline is now trained to its
# minimum, and the reader gives its totals and can use columns of words.
CHANGED = {
    "06_evaluation": {"softmax regression   96.4%\n": "softmax regression   97.1%\n"},
    "08_your_own_data": {
        "softmax regression   99.2%\n": "softmax regression   99.0%\n",
        "The label is 'species'. Set aside:\n": (
            "The label is 'species' (as asked).\n"
            "- 342 of 344 rows are kept, and 4 of the 7 other columns, as 4 features\n"
            "Set aside:\n"
        ),
        "- column 'island': text\n": "- column 'island': not among the features asked for\n",
        "- column 'sex': text\n": "- column 'sex': not among the features asked for\n",
    },
}


@pytest.fixture(scope="module")
def shown_today(tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    code = {lesson: [cell["code"] for cell in cells] for lesson, cells in RELEASED.items()}
    (folder / "lessons.json").write_text(json.dumps(code), encoding="utf-8")
    command = [sys.executable, HERE / "run_cells.py", "lessons.json", "shown.json"]
    subprocess.run(command, cwd=folder, check=True)
    return json.loads((folder / "shown.json").read_bytes())


@pytest.mark.parametrize("lesson", RELEASED)
def test_a_released_lesson_shows_what_it_showed_and_its_solutions_pass(lesson, shown_today):
    for cell, shown in zip(RELEASED[lesson], shown_today[lesson], strict=True):
        expected = cell["shown"]
        for old, new in CHANGED.get(lesson, {}).items():
            expected = expected.replace(old, new)
        assert shown == expected, f"{cell['code']}\n\nnow shows\n\n{shown}"
