"""The course as a JupyterLite site, where Python runs in the student's browser."""

import json
import subprocess
import sys
import tempfile
from importlib import metadata
from pathlib import Path

from . import runtime
from .course import lessons
from .live_lessons import live_copy

KERNEL = "@jupyterlite/pyodide-kernel-extension"
# The extensions of JupyterLab that the site has, and the package that brings each.
EXTENSIONS = {
    KERNEL: "jupyterlite-pyodide-kernel",
    "@jupyter-widgets/jupyterlab-manager": "jupyterlab-widgets",
}
NEEDS = {"jupyterlite-core": "0.6.", "jupyterlite-pyodide-kernel": "0.6.", "ipywidgets": "8."}
ROOT = "../../../../"  # the site, as the kernel's script in extensions/ sees it
# This JupyterLab would take ← and → from a slider, and fold headings with them.
FREE_ARROWS = [
    {
        "command": f"notebook:move-cursor-heading-{action}",
        "keys": [key],
        "selector": ".jp-Notebook.jp-mod-commandMode:not(.jp-mod-readWrite) :focus",
        "disabled": True,
    }
    for key, action in [("ArrowLeft", "above-or-collapse"), ("ArrowRight", "below-or-expand")]
]
# JupyterLite forgets what was open. With the file's name in the address, a reload returns to it.
KEEP_PLACE = b"""<script>
setInterval(() => {
  const path = window.jupyterapp?.shell.currentWidget?.context?.path;
  if (path && new URLSearchParams(location.search).get("path") !== path)
    history.replaceState(history.state, "", "?path=" + encodeURIComponent(path));
}, 500);
</script></body>"""


def site(pyodide: Path | None = None) -> dict[str, bytes]:
    """The site's files by relative path. With a Pyodide folder, they need no other server."""
    _require_extra()
    wheels = {f"wheels/{name}": content for name, content in runtime.wheels().items()}
    interpreter = runtime.interpreter(pyodide) if pyodide else {}
    kernel = {
        "pyodideUrl": "./pyodide/pyodide.js" if pyodide else runtime.ADDRESS,
        "disablePyPIFallback": bool(pyodide),
        # Every kernel starts with these, so no lesson needs a cell that installs them.
        "loadPyodideOptions": {
            "packages": [*runtime.PACKAGES, *(ROOT + name for name in wheels)],
            "env": {"PYTHONSTARTUP": runtime.STARTUP},
        },
    }
    settings = {
        "appName": "irislab",
        "exposeAppInBrowser": True,
        "litePluginSettings": {f"{KERNEL}:kernel": kernel},
        "settingsOverrides": {
            "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 2},
            "@jupyterlab/shortcuts-extension:shortcuts": {"shortcuts": FREE_ARROWS},
        },
    }
    files = _jupyterlite(settings) | wheels
    files["lab/index.html"] = files["lab/index.html"].replace(b"</body>", KEEP_PLACE)
    files |= {f"pyodide/{name}": content for name, content in interpreter.items()}
    # Without .nojekyll, GitHub Pages would leave some files out.
    return {".nojekyll": b""} | {f"live/{name}": content for name, content in files.items()}


def _require_extra() -> None:
    for name, series in NEEDS.items():
        found = next((package.version for package in metadata.distributions(name=name)), None)
        if not (found or "").startswith(series):
            raise ValueError(
                f"--live needs the extra `live`: it uses {name} {series}x, and you have "
                f'{found or "none"}. In the project\'s folder, run `pip install ".[live]"`, '
                "or `uv run --extra live irislab export ...`."
            )


def _extension(name: str, package: str) -> str:
    """The folder of an extension, wherever its package was installed."""
    for file in metadata.files(package) or []:
        if file.match(f"labextensions/{name}/package.json"):
            return str(Path(file.locate()).resolve().parent)
    raise ValueError(f"{package} is installed without its files. Install it again.")


def _jupyterlite(settings: dict) -> dict[str, bytes]:
    """JupyterLab for the browser, with the lessons in its file browser."""
    build = {
        "apps": ["lab"],
        "contents": ["lessons"],
        "output_dir": "site",
        "ignore_sys_prefix": True,  # or the teacher's other extensions would come too
        "federated_extensions": [_extension(*entry) for entry in EXTENSIONS.items()],
        "no_sourcemaps": True,
    }
    inputs = {
        "jupyter_lite_config.json": json.dumps({"LiteBuildConfig": build}),
        "jupyter-lite.json": json.dumps({"jupyter-config-data": settings}),
        **{f"lessons/{lesson.name}": live_copy(lesson) for lesson in lessons()},
    }
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "lessons").mkdir()
        for name, text in inputs.items():
            Path(scratch, name).write_text(text, encoding="utf-8")
        command = [sys.executable, "-X", "utf8", "-m", "jupyterlite_core", "build"]
        done = subprocess.run(command, cwd=scratch, capture_output=True, encoding="utf-8")
        if done.returncode:
            raise ValueError(f"JupyterLite could not build the site:\n{done.stderr[-2000:]}")
        return runtime.files_in(Path(scratch, "site"))
