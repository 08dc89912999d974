"""A slider that has lost its kernel leaves one picture, and says how to revive it."""

import nbformat
import pytest
from browser import chromium, lab, nudge
from playwright.sync_api import expect

pytestmark = pytest.mark.browser
NOTEBOOK = "window.jupyterapp?.shell.currentWidget"


def open_notebook(context, address):
    page = context.new_page()
    page.goto(address)
    page.wait_for_function(f"{NOTEBOOK}?.sessionContext?.session?.kernel?.status === 'idle'")
    return page


def expect_one_picture(page, sliders):
    expect(page.locator(".noUi-handle:visible")).to_have_count(sliders, timeout=60_000)
    expect(page.locator(".jp-OutputArea img:visible")).to_have_count(1)
    expect(page.get_by_text("to revive them")).to_be_visible()
    expect(page.get_by_text("Error displaying widget")).to_be_hidden()
    expect(page.get_by_text("Loading widget")).to_be_hidden()


def run_and_slide(page):
    page.evaluate("window.jupyterapp.commands.execute('notebook:run-all-cells')")
    expect_one_picture(page, sliders=3)
    nudge(page, page.locator(".noUi-handle").first, "ArrowRight")


def test_a_slider_after_a_restart_a_reopening_and_a_move_to_another_computer(tmp_path):
    code = "from irislab import explorers\nexplorers.worked_example()"
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)])
    notebook.metadata.kernelspec = dict(name="python3", display_name="Python 3")
    with lab(tmp_path) as address, chromium() as context:
        nbformat.write(notebook, tmp_path / "slider.ipynb")
        page = open_notebook(context, address("lab/tree/slider.ipynb"))
        run_and_slide(page)
        page.evaluate(f"{NOTEBOOK}.context.save()")
        page.evaluate(f"{NOTEBOOK}.sessionContext.restartKernel()")
        expect_one_picture(page, sliders=3)
        page.evaluate(f"{NOTEBOOK}.sessionContext.shutdown()")
        page.close()

        # Jupyter strips the style from a notebook that it has not signed.
        saved = nbformat.read(tmp_path / "slider.ipynb", 4)
        saved.cells[0].source += "  # changed elsewhere"
        nbformat.write(saved, tmp_path / "unsigned.ipynb")
        page = open_notebook(context, address("lab/tree/unsigned.ipynb"))
        expect_one_picture(page, sliders=0)
        page.close()

        page = open_notebook(context, address("lab/tree/slider.ipynb"))
        expect(page.locator(".irislab-spare")).to_be_visible(timeout=30_000)
        expect_one_picture(page, sliders=0)
        run_and_slide(page)
