"""Run a learner's function so that it cannot hang the check, and note what it does."""

import copy
import functools
import sys
import sysconfig
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

import numpy as np

from .comparing import holds_itself

STEPS = 200_000  # lines and calls in one run
LARGEST = 1_000_000  # entries in a value that grows in a loop
HELPER = str(Path(__file__).parents[1])
LIBRARIES = (sysconfig.get_path("stdlib"), str(Path(np.__file__).parents[1]), "<frozen", HELPER)

Place = tuple[str, int]  # a file or cell, and the number of a line in it


class Endless(BaseException):
    """Not an Exception, so that a learner's `except Exception` does not swallow it."""


@dataclass
class Run:
    arguments: tuple  # as the function left them
    result: Any = None  # what it returned, or else what it raised
    steps: int = 0
    called: set[CodeType] = field(default_factory=set)
    unsolved: CodeType | None = None  # the first function that met a `...`


@functools.cache
def is_learners(filename: str) -> bool:
    return not filename.startswith(LIBRARIES) and "site-packages" not in filename


def is_among(code: CodeType, codes: Iterable[CodeType]) -> bool:
    """`in` would not do: the same lines, typed in another cell, compare equal."""
    return any(code == other and code.co_filename == other.co_filename for other in codes)


def _too_large(value: Any) -> bool:
    if isinstance(value, int):
        return value.bit_length() > 1000
    if isinstance(value, list | tuple | str):
        return len(value) > LARGEST
    return isinstance(value, np.ndarray) and value.size > LARGEST


def run(function: Callable, case: tuple, limit: int = STEPS, spy: Callable | None = None) -> Run:
    """Call `function` on a copy of `case`. `spy(run, frame)` is called between its lines."""
    this, last_line = Run(copy.deepcopy(case)), 0

    def on_call(frame: FrameType, event: str, value: Any) -> Any:
        this.steps += 1
        this.called.add(frame.f_code)
        return on_line if is_learners(frame.f_code.co_filename) else None

    def on_line(frame: FrameType, event: str, value: Any) -> Any:
        nonlocal last_line
        this.steps += 1
        if spy:
            spy(this, frame)
        if event == "line":
            looped, last_line = frame.f_lineno <= last_line, frame.f_lineno
            if this.steps > limit:
                raise Endless("it ran far longer than this small input needs")
            for held in frame.f_locals.values() if looped else ():
                if _too_large(held):
                    raise Endless("a value grew far larger than this small input needs")
                if isinstance(held, list) and holds_itself(held[-1:]):
                    raise Endless("it made a list that contains itself")
        elif event == "return" and not this.unsolved:
            blank = any(held is ... for held in [value, *frame.f_locals.values()])
            this.unsolved = frame.f_code if blank else None
        return on_line

    debugger = sys.gettrace()
    sys.settrace(on_call)
    try:
        this.result = function(*this.arguments)
    except (Exception, SystemExit, Endless) as error:
        this.result = error
    finally:
        sys.settrace(debugger)
    return this
