"""The Python that the live site runs: Pyodide, and wheels of the packages that it lacks."""

import hashlib
import io
import json
import zipfile
from importlib import metadata
from pathlib import Path

from ..data import COURSE
from .course import fresh_copy, lessons

VERSION = "0.27.7"
ADDRESS = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full/pyodide.js"
CORE = ["pyodide.js", "pyodide.asm.js", "pyodide.asm.wasm", "python_stdlib.zip"]
STARTUP = "/lib/python3.12/site-packages/irislab/classroom/live_startup.py"
LOCK = "pyodide-lock.json"
# Pyodide's own packages: the kernel's, and then the lessons'.
PACKAGES = ["micropip", "ssl", "sqlite3", "jedi", "ipython", "numpy", "pandas", "matplotlib"]
# These are pure Python, so the installed copies serve. The widgets then match their front end.
BORROWED = ["comm", "ipywidgets", "seaborn"]


def interpreter(folder: Path) -> dict[str, bytes]:
    """The files of a Pyodide distribution that the lessons need, by name."""

    def unfit(why: str) -> ValueError:
        return ValueError(
            f"{folder} is not the full Pyodide {VERSION}: {why}. Unpack "
            f"pyodide-{VERSION}.tar.bz2, from Pyodide's releases, and name its folder `pyodide`."
        )

    def read(name: str) -> bytes:
        if not (folder / name).is_file():
            raise unfit(f"it has no {name}" if folder.is_dir() else "there is no such folder")
        return (folder / name).read_bytes()

    text = read(LOCK)
    try:
        lock = json.loads(text)
        version, known = lock["info"]["version"], lock["packages"]
    except (ValueError, KeyError, TypeError):
        raise unfit(f"its {LOCK} is damaged") from None
    if version != VERSION:
        raise unfit(f"it is version {version}")
    files, kept, wanted = {name: read(name) for name in CORE}, {}, list(PACKAGES)
    while wanted:
        name = wanted.pop().lower().replace("_", "-")
        if name not in known:
            raise unfit(f"its {LOCK} does not list {name}")
        if name not in kept:
            kept[name] = package = known[name]
            files[package["file_name"]] = content = read(package["file_name"])
            if hashlib.sha256(content).hexdigest() != package["sha256"]:
                raise unfit(f"its {package['file_name']} is damaged")
            wanted += package["depends"]
    # Pyodide would try to fetch any listed package that a student imports.
    return files | {LOCK: json.dumps(lock | {"packages": kept}).encode()}


def wheels() -> dict[str, bytes]:
    """A wheel for the helper and for each borrowed package, by name."""
    packages = {"irislab": _helper()} | {name: _installed(name) for name in BORROWED}
    made = {}
    for name, files in packages.items():
        wheel = io.BytesIO()
        with zipfile.ZipFile(wheel, "w") as archive:
            for path in sorted(files):  # ZipInfo has a fixed date: the same files, the same wheel
                archive.writestr(zipfile.ZipInfo(path), files[path], zipfile.ZIP_DEFLATED)
        # A changed wheel gets a new address, so that no browser goes on with the one it cached.
        stamp = hashlib.sha256(wheel.getvalue()).hexdigest()[:12]
        made[f"{stamp}/{name}-{metadata.version(name)}-py3-none-any.whl"] = wheel.getvalue()
    return made


def files_in(folder: Path, pattern: str = "*", under: str = "") -> dict[str, bytes]:
    paths = sorted(path for path in folder.rglob(pattern) if path.is_file())
    return {under + path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _installed(name: str) -> dict[str, bytes]:
    paths = metadata.files(name) or []
    return {
        path.as_posix(): path.read_binary()
        for path in paths
        if path.suffix != ".pyc" and ".." not in path.parts
    }


def _helper() -> dict[str, bytes]:
    """Laid out as the installed package is. The checker reads hints from the unrun lessons."""
    files = files_in(Path(__file__).parents[1], "*.py", under="irislab/")
    files |= files_in(COURSE / "data", under="irislab/bundled/data/")
    for lesson in lessons():
        files[f"irislab/bundled/notebooks/{lesson.name}"] = fresh_copy(lesson).encode()
    version = metadata.version("irislab")
    about = f"Metadata-Version: 2.1\nName: irislab\nVersion: {version}\n"
    return files | {f"irislab-{version}.dist-info/METADATA": about.encode()}
