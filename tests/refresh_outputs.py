"""Run the lessons and store their outputs: `uv run python tests/refresh_outputs.py [FILE ...]`."""

import sys
import tempfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from irislab.classroom.course import lessons, read_lesson

WIDGET = "application/vnd.jupyter.widget-view+json"


def execute(notebook, folder):
    """Run `notebook` in `folder`, and keep only the outputs that make sense without a kernel."""
    options = dict(record_timing=False, store_widget_state=False, coalesce_streams=True)
    NotebookClient(notebook, resources={"metadata": {"path": str(folder)}}, **options).execute()
    for cell in notebook.cells:
        if cell.cell_type == "code":
            for output in cell.outputs:
                output.get("data", {}).pop(WIDGET, None)
                if output.get("metadata", {}).get("standby"):  # a widget's spare picture
                    output.data = {}
            # A finished progress bar leaves an output with nothing in it.
            cell.outputs = [output for output in cell.outputs if output.get("data") != {}]
    notebook.metadata.language_info = {"name": "python", "pygments_lexer": "ipython3"}
    return notebook


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:] or lessons()):
        with tempfile.TemporaryDirectory() as folder:
            nbformat.write(execute(read_lesson(path), folder), path)
        print(path.name)
