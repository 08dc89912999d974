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

SLIDER_LESSONS = {"04_worked_example": 3, "05_training": 2, "06_evaluation": 4}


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
def lab(folder, **environment):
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
        "lab",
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
    """Open a lesson, Run All, and scroll to its sliders."""
    page = context.new_page()
    page.goto(address(f"lab/tree/{lesson}.ipynb"))
    widget = "window.jupyterapp?.shell.currentWidget"
    page.wait_for_function(f"{widget}?.sessionContext?.session?.kernel?.status === 'idle'")
    assert page.evaluate("window.jupyterapp.commands.execute('notebook:run-all-cells')")
    page.evaluate(
        f"""() => {{
            const notebook = {widget}.content;
            const source = cell => cell.model.sharedModel.source;
            return notebook.scrollToCell(notebook.widgets.find(c => /^explorers/.test(source(c))));
        }}"""
    )
    expect(page.locator(".noUi-handle:visible")).to_have_count(
        SLIDER_LESSONS[lesson], timeout=60_000
    )
    return page


def nudge(page, handle, key):
    """Press an arrow key on a slider. Gives the milliseconds until a new picture has loaded."""
    handle.focus()
    page.evaluate(
        """() => { window.delay = new Promise((resolve, reject) => {
            let start;
            const picture = document.querySelector("img.widget-image");
            addEventListener("keydown", event => start = event.timeStamp, true);
            picture.onload = () => resolve(performance.now() - start);
            setTimeout(() => reject("the picture did not change"), 30000);
        }) }"""
    )
    page.keyboard.press(key)
    return page.evaluate("window.delay")
