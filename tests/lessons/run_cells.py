"""Run lessons in one IPython shell, which is far cheaper than a kernel for each.

    python run_cells.py LESSONS.json SHOWN.json

The first file maps a lesson to its cells' code. The second gets what each cell showed, as text.
"""

import contextlib
import io
import json
import sys
import traceback
from pathlib import Path

import matplotlib
import numpy as np
import pandas as pd
from IPython.core.displaypub import DisplayPublisher
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from irislab.exercises import Verdict


def as_text(bundle):
    """One form of an output. A picture's is its description, and `source(...)` has none."""
    kinds = ["text/markdown", "text/latex", "text/plain", "text/html"]
    text = next(("".join(bundle[kind]) for kind in kinds if kind in bundle), "")
    return "" if not text or text.startswith("```python") else text + "\n"


class Printer(DisplayPublisher):
    def publish(self, data, *args, transient=None, **kwargs):
        if not (transient or {}).get("display_id"):  # a progress bar, gone when it is done
            print(as_text(data), end="")


def run(shell, code):
    with contextlib.redirect_stdout(io.StringIO()) as shown:
        result = shell.run_cell(code)
    if error := result.error_before_exec or result.error_in_exec:
        return "".join(traceback.format_exception(error))
    if isinstance(result.result, Verdict):  # its wording is free to change
        return f"passed: {result.result.passed}\n"
    return shown.getvalue()


def main(lessons_file, shown_file):
    matplotlib.use("agg")
    pd.set_option("display.max_columns", 20)  # as in a kernel, whatever the terminal's width
    config = Config(HistoryManager={"enabled": False})
    shell = InteractiveShell.instance(config=config, display_pub_class=Printer)
    shell.displayhook.write_output_prompt = lambda: None
    shell.displayhook.write_format_data = lambda data, metadata: shell.display_pub.publish(data)
    shown = {}
    for lesson, cells in json.loads(Path(lessons_file).read_bytes()).items():
        shell.reset()
        Path(lesson).mkdir()
        with contextlib.chdir(lesson), np.printoptions():
            shown[lesson] = [run(shell, code) for code in cells]
    Path(shown_file).write_text(json.dumps(shown), encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
