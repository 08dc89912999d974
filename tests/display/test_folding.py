"""`folded`, in a real IPython shell, whose outputs are what a notebook would store."""

import re
import subprocess
import sys

import pandas as pd
import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.display import display
from IPython.utils.capture import capture_output
from matplotlib.figure import Figure
from traitlets.config import Config

from irislab.display import folded, show


@pytest.fixture
def cell(tmp_path):
    """Gives a context in which all that reaches the page is collected."""
    config = Config({"HistoryManager": {"enabled": False}})
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # the shell replaces it
        InteractiveShell.instance(config=config, ipython_dir=str(tmp_path))
        yield capture_output
        InteractiveShell.clear_instance()


def test_text_figures_and_tables_keep_their_order_inside_one_fold(cell):
    with cell() as page, folded("title"):
        print("first", 1)
        show(Figure(figsize=(1, 1)), "second")
        print("third")
        display(pd.DataFrame({"fourth": [4]}))
    (output,) = page.outputs
    html = output.data["text/html"]
    assert html.startswith("<details><summary>title</summary>") and html.endswith("</details>")
    order = ["first 1", "<img", 'alt="second"', "<i>second", "third", "<th>fourth"]
    assert re.findall("|".join(order), html) == order
    assert not page.stdout and "first" not in output.data["text/plain"]


def test_text_stays_text(cell):
    text = '</details><b a="1">&'
    with cell() as page, folded(text):
        print(text)
        display(text)
        show(Figure(figsize=(1, 1)), text)
    html = page.outputs[0].data["text/html"]
    assert html.count("</details>") == 1 and "<b" not in html
    assert html.count("&lt;/details&gt;&lt;b a=") == 5


def test_an_error_is_raised_and_later_output_is_not_swallowed(cell):
    with cell() as page:
        with pytest.raises(ZeroDivisionError), folded("title"):
            print("secret")
            print(1 / 0)
        print("printed")
        display("displayed")
    assert page.stdout == "printed\n"
    assert page.outputs[-1].data == {"text/plain": "'displayed'"}


def test_a_plain_script_prints_what_a_notebook_would_fold():
    code = "from irislab.display import folded\nwith folded('title'): print(7)"
    assert subprocess.check_output([sys.executable, "-c", code], timeout=60).strip() == b"7"
