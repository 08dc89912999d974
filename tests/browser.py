"""Driving the real `irislab lab` in Chromium, for the browser tests and the slider benchmark."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from irislab.classroom.course import lessons, read_lesson
from irislab.classroom.export import SLIDER_CODE

NOTEBOOK = "window.jupyterapp?.shell.currentWidget"
SLIDER_LESSONS = [
    path.stem
    for path in lessons()
    if any(c.cell_type == "code" and SLIDER_CODE.search(c.source) for c in read_lesson(path).cells)
]


@contextmanager
def chromium():
    program = os.environ.get("CHROMIUM") or shutil.which("chromium")
    assert program, "Install Chromium, or set CHROMIUM to its path."
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)
        context = browser.new_context(viewport={"width": 1280, "height": 720})
        context.set_default_timeout(120_000)
        yield context
        browser.close()


@contextmanager
def lab(folder, words=("lab",), **environment):
    """Gives a function from a path on the server to its address."""
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    token = secrets.token_hex()
    options = [
        *f"--no-browser --allow-root --ip 127.0.0.1 --port {port}".split(),
        f"--IdentityProvider.token={token}",
        "--LabApp.expose_app_in_browser=True",
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    command = [
        sys.executable,
        "-c",
        "from irislab.classroom.cli import main; main()",
        *words,
        folder,
    ]
    settings = {
        f"JUPYTERLAB_{name}_DIR": f"{folder}/.{name}" for name in ("WORKSPACES", "SETTINGS")
    }
    server = subprocess.Popen([*command, *options], env=os.environ | settings | environment)
    try:
        for _ in range(600):
            assert server.poll() is None, "irislab lab has exited"
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.1)
        yield lambda path: f"http://127.0.0.1:{port}/{path}?token={token}&reset"
    finally:
        server.terminate()
        server.wait(30)


def run_lesson(context, address, lesson):
    """Open a lesson, Run All, and scroll to its first sliders if it has any."""
    page = context.new_page()
    page.goto(address(f"lab/tree/{lesson}.ipynb"))
    page.wait_for_function(f"{NOTEBOOK}?.sessionContext?.session?.kernel?.status === 'idle'")
    assert page.evaluate("window.jupyterapp.commands.execute('notebook:run-all-cells')")
    next(slider_cells(page), None)
    return page


def close_all(context, address):
    """Close the pages and shut down their kernels, which would otherwise live on."""
    for page in context.pages:
        page.close()
    for session in context.request.get(address("api/sessions")).json():
        assert context.request.delete(address(f"api/sessions/{session['id']}")).ok


def scroll_to(page, index):
    """The notebook's cell of that index. JupyterLab draws only the cells near the window."""
    page.evaluate(
        f"""index => {{
            const notebook = {NOTEBOOK}.content;
            notebook.widgets[index].node.dataset.cell = index;
            return notebook.scrollToItem(index, "start");
        }}""",
        index,
    )
    return page.locator(f"[data-cell='{index}']")


def cells_of(page):
    """The cells as they stand in the page, with their outputs."""
    return page.evaluate(f"{NOTEBOOK}.content.model.toJSON().cells")


def slider_cells(page):
    """Scroll to each cell that shows sliders, in turn."""
    for index, cell in enumerate(cells_of(page)):
        kinds = [kind for output in cell.get("outputs", []) for kind in output.get("data", {})]
        if any("widget-view" in kind for kind in kinds):
            shown = scroll_to(page, index)
            expect(shown.locator(".noUi-handle").first).to_be_visible(timeout=60_000)
            expect(shown.locator("img.widget-image")).to_be_visible(timeout=60_000)
            yield shown


def nudge(page, handle, key):
    """Press an arrow key on a slider. Gives the milliseconds until a new picture has loaded."""
    handle.focus()
    handle.evaluate(
        """handle => { window.delay = new Promise((resolve, reject) => {
            let start;
            const picture = handle.closest(".jp-Cell").querySelector("img.widget-image");
            addEventListener("keydown", event => start = event.timeStamp, true);
            picture.onload = () => resolve(performance.now() - start);
            setTimeout(() => reject("the picture did not change"), 30000);
        }) }"""
    )
    page.keyboard.press(key)
    return page.evaluate("window.delay")
