"""What a lesson says differently when it runs in a browser."""

import re
from pathlib import Path

import nbformat

from .course import fresh_copy

NOTICE = """\
**Your work is saved in this browser only**, every few seconds. It is lost if the browser's data \
is cleared or a private window closes, and Safari may clear it after a week away. So keep a copy: \
right-click the lesson in the file browser, on the left, and choose *Download*.

<details><summary>More about working in a browser</summary>

- The first cell that you run takes a while, as Python starts. It shows `[*]` until it is done.
- The folder icon on the left edge opens the file browser. Download your other files from there \
too, such as `my_network.py`. Its *Upload Files* arrow brings in a table, or your downloaded work.
- Keep the course open in one tab of your browser. Two would each save their own version.
- The stop button cannot stop a cell here. Choose *Kernel → Restart Kernel*, which keeps all that \
you typed.
- For a fresh copy of a lesson, close it and rename it in the file browser. The newest edition \
appears under the old name.

</details>"""

# Advice that is for an installed course, and what takes its place.
ADVICE = {
    r"type `irislab reset.*": (
        "in the file browser right-click the lesson, choose *Rename*, and give it another name. "
        "That sets your copy aside, answers and all, and a fresh one appears under the old name."
    ),
    r"The file can be a spreadsheet such as.*": (
        "In the browser the file must be text, such as `.csv`: a workbook such as `.xlsx` cannot "
        "be read here, so save it as *CSV UTF-8* first. Then press the *Upload Files* arrow above "
        "the file browser, which puts it beside this notebook. It does not leave your computer."
    ),
    r"To try this, install it,": (
        "It cannot run in a browser. To try this, install it and the course on your own computer,"
    ),
    r"(with `pip install [^`]+`)": r"on your own computer, outside this site, \1",
}


def live_copy(lesson: Path) -> str:
    notebook = nbformat.reads(fresh_copy(lesson), as_version=4)
    notebook.metadata.kernelspec.update(name="python", display_name="Python (Pyodide)")
    for cell in notebook.cells:
        for old, new in ADVICE.items() if cell.cell_type == "markdown" else []:
            cell.source = re.sub(old, new, cell.source)
    notebook.cells.insert(1, nbformat.v4.new_markdown_cell(NOTICE, id="in-the-browser"))
    return nbformat.writes(notebook) + "\n"
