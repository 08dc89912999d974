"""Serving the live site under a sub-path and driving it, for the browser tests and a benchmark."""

import re
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from browser import NOTEBOOK, cells_of, nudge, slider_cells

from irislab.classroom.cli import main
from irislab.classroom.course import read_lesson

SUB_PATH = "classes/year 1"


@contextmanager
def published(root, pyodide):
    """Gives the site's address, and a list that grows by each request's (path, status, bytes)."""
    export(root, pyodide)
    served = []

    class Handler(SimpleHTTPRequestHandler):  # what `python -m http.server` runs
        def log_message(self, *_):
            pass

        def log_request(self, code):
            file = Path(self.translate_path(self.path))
            size = file.stat().st_size if code == 200 and file.is_file() else 0
            served.append((self.path, code, size))

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=root)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{SUB_PATH}/", served
        finally:
            server.shutdown()


def export(root, pyodide):
    main(["export", str(root / SUB_PATH), "--live", "--pyodide", str(pyodide)])


def open_lesson(page, address, name):
    page.goto(f"{address}live/lab/index.html?path={name}")
    wait_for_lesson(page, name)


def wait_for_lesson(page, name):
    page.wait_for_function(
        f"name => {NOTEBOOK}?.context?.path === name && {NOTEBOOK}.sessionContext.session?.kernel",
        arg=name,
    )


def command(page, name, **arguments):
    page.evaluate("async c => { await jupyterapp.commands.execute(...c) }", [name, arguments])


def run_cell(page, index, source=None):
    """Run a cell, after typing `source` in its place. Gives the text of its outputs."""
    page.evaluate(
        f"""([index, source]) => {{
            const notebook = {NOTEBOOK}.content;
            notebook.deselectAll();
            notebook.activeCellIndex = index;
            if (source !== null) notebook.activeCell.model.sharedModel.setSource(source);
        }}""",
        [index, source],
    )
    command(page, "notebook:run-cell")
    return text_of(cells_of(page)[index])


def move_sliders(page):
    """Move each explorer's first slider. Gives the milliseconds until each picture changed."""
    delays = []
    for cell in slider_cells(page):
        handle = cell.locator(".noUi-handle").first
        at_end = handle.get_attribute("aria-valuenow") == handle.get_attribute("aria-valuemax")
        delays.append(round(nudge(page, handle, "ArrowLeft" if at_end else "ArrowRight")))
    return delays


def text_of(cell):
    """What a cell shows, but for its pictures and sliders."""
    printed, parts = [], []  # kept apart: the stored outputs join all of a cell's printing
    for output in cell.get("outputs", []):
        data = output.get("data", {})
        if output["output_type"] == "error":
            parts.append(f"{output['ename']}: {output['evalue']}")
        elif not output.get("metadata", {}).get("standby"):
            parts += ["".join(data[kind]) for kind in sorted(data) if kind.startswith("text/")]
            printed += output.get("text", "")
    # A folded picture lies inside HTML, and pandas 2 gives its tables one class fewer.
    return re.sub(r"data:image/png;base64,[\w+/=]+| mathjax_ignore", "", "".join(printed + parts))


def differences(page, lesson):
    """Each (stored, shown) text in which the page departs from the lesson."""
    shown = {cell["id"]: text_of(cell) for cell in cells_of(page)}
    pairs = [(text_of(cell), shown[cell.id]) for cell in read_lesson(lesson).cells]
    return [(stored, live) for stored, live in pairs if stored != live]
