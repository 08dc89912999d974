"""The network that the student keeps in a file: check it piece by piece, and put it to work."""

import ast
import io
import linecache
import sys
import traceback
from contextlib import redirect_stdout
from dataclasses import replace
from importlib.util import decode_source
from pathlib import Path
from types import ModuleType
from typing import Any
from unittest.mock import patch

from .. import network, training
from .checker import Verdict, check
from .lessons import lesson_05

FILE = "my_network.py"
# The helper's version of each piece. A piece uses only those before it.
PIECES: dict[str, Any] = {
    "Parameters": network.Parameters,
    "Activations": network.Activations,
    "sigmoid": network.sigmoid,
    "softmax": network.softmax,
    "forward": network.forward,
    "cross_entropy": network.cross_entropy,
    "output_error": network.output_error,
    "hidden_error": network.hidden_error,
    "gradients": network.gradients,
    "initialize": network.initialize,
    "update": network.update,
    "train_epoch": training.train_epoch,
    "train": lesson_05.train,
    "gradient_check": lesson_05.gradient_check,
}


class Unfinished(Exception):
    """What is wrong with the file, in words that continue "Not yet: "."""


def check_file(file: str | Path = FILE) -> Verdict:
    """Check the file as it is saved now, up to the first piece that is missing or wrong."""
    return _examine(Path(file))[0]


def my_network(file: str | Path = FILE) -> ModuleType:
    """The student's functions if their file passes, or else the helper's. Prints which."""
    path = Path(file)
    verdict, module = _examine(path)
    if module:
        print(f"Running your code, from {path.name}.")
        return module
    if path.is_file():
        print(f"Running the helper's code, because {path.name} does not pass yet.\n{verdict}")
    else:
        print(f"Running the helper's code, because there is no {path.name} in this folder.")
    helper = ModuleType("helper")
    vars(helper).update(PIECES)
    return helper


def _examine(path: Path) -> tuple[Verdict, ModuleType | None]:
    """The verdict, and the module too if it passes."""
    if not path.is_file():
        message = f"Not solved yet: there is no {path.name} in this folder."
        # JupyterLab's Rename keeps the extension, so typing the whole name doubles it.
        for other in [f"{path.name}.py", f"{path.name}.txt", "untitled.py"]:
            if path.with_name(other).is_file():
                message += f" If {other} is your network, rename it."
        return Verdict(False, message), None
    try:
        module = _load(path)
    except Unfinished as problem:
        return Verdict(False, f"✗ Not yet: {problem}"), None
    for count, name in enumerate(PIECES):
        if not (verdict := _check_piece(module, name)):
            done = f": {', '.join(list(PIECES)[:count])}" if count else ""
            message = f"{count} of {len(PIECES)} pieces done{done}.\nNext: {name}\n{verdict}"
            return replace(verdict, message=message), None
    return Verdict(True, f"✓ Correct. All {len(PIECES)} pieces of {path.name} work."), module


def _load(path: Path) -> ModuleType:
    """Run the file. `import` would remember an older version of it."""
    filename = str(path.resolve())
    try:
        text = decode_source(path.read_bytes())
    except (SyntaxError, UnicodeError):
        raise Unfinished(f"{path.name} is not UTF-8 text. Save it in that encoding.") from None
    lines = io.StringIO(text).readlines()
    # The checker quotes lines from this cache.
    linecache.cache[filename] = (len(text), None, lines, filename)

    def at(number: int | None, problem: str) -> Unfinished:
        number = min(number or 1, len(lines))
        return Unfinished(
            f"line {number} of {path.name} {problem}\n    {lines[number - 1].strip()}"
        )

    try:
        code = compile(text, filename, "exec")
    except SyntaxError as error:
        raise at(error.lineno, f"is not valid Python: {error.msg}") from None
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.Import | ast.ImportFrom) and (library := _foreign(node)):
            raise at(node.lineno, f"imports {library}, but the file must stand on NumPy alone.")
    module = ModuleType(path.stem)
    try:
        with redirect_stdout(io.StringIO()):
            exec(code, vars(module))
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        number = [frame.lineno for frame in frames if frame.filename == filename][-1]
        problem = f"raised {type(error).__name__}: {error}"
        if isinstance(error, NameError) and error.name == "exercises":
            problem = "belongs in the notebook. Copy only the function."
        raise at(number, problem) from None
    return module


def _foreign(node: ast.Import | ast.ImportFrom) -> str | None:
    """The first thing imported that is neither NumPy nor a part of Python."""
    if isinstance(node, ast.Import):
        names = [alias.name for alias in node.names]
    else:
        names = ["." * node.level + (node.module or "")]
    allowed = {"numpy", *sys.stdlib_module_names}
    return next((name for name in names if name.partition(".")[0] not in allowed), None)


def _check_piece(module: ModuleType, name: str) -> Verdict:
    if not hasattr(module, name):
        return Verdict(False, f"✗ Not yet: the file has no `{name}`. If you typed it, save.")
    piece = getattr(module, name)
    if fields := getattr(PIECES[name], "_fields", None):
        if getattr(piece, "_fields", None) == fields:
            return Verdict(True, "")
        wanted = f"a namedtuple with the fields {', '.join(fields)}, in that order"
        return Verdict(False, f"✗ Not yet: `{name}` should be {wanted}.")
    verdict = check(name, piece)
    if verdict and (problem := _misfit(module, name)):
        return Verdict(False, f"✗ Not yet: {problem}.")
    return verdict


def _misfit(module: ModuleType, name: str) -> str | None:
    """Why a function whose numbers are right still cannot do its job among the others."""
    net, X, Y = lesson_05.SMALL
    piece = getattr(module, name)
    if name == "gradient_check":
        with patch.object(module, "gradients", wraps=module.gradients) as gradients:
            piece(net, X, Y, network.gradients(net, X, Y))
        return "it calls `gradients`, which cannot be its own judge" if gradients.called else None
    arguments = {
        "forward": (net, X),
        "gradients": (net, X, Y),
        "initialize": (2, 3, 2, 0),
        "update": (net, net, 0.1),
        "train_epoch": (net, X, Y, 0.1, 1),
        "train": (net, X, Y, 1, 0.1, 1, 0),
    }
    container = "Activations" if name == "forward" else "Parameters"
    if name in arguments and not isinstance(piece(*arguments[name]), getattr(module, container)):
        return f"the numbers are right, but return them in your `{container}`, to give them names"
    return None
