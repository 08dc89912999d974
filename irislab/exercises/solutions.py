"""Solutions as text, cut from the helper's real source, and as functions made from that text."""

import ast
import inspect
import textwrap
from collections.abc import Callable
from functools import cache
from types import CodeType
from typing import Any

import numpy as np

from ..network import Activations, Parameters
from .mistakes import MISTAKES
from .tasks import TASKS, Task


def task(name: str) -> Task:
    if name not in TASKS:
        raise ValueError(f"There is no exercise {name!r}. The exercises are: {', '.join(TASKS)}.")
    return TASKS[name]


def hint(name: str) -> None:
    print(textwrap.fill(task(name).hint, 90))


def solution(name: str) -> None:
    print(solution_code(name))


def solution_code(name: str) -> str:
    """Python that a student could type as the answer."""
    right = task(name).right
    if callable(right):
        return "\n\n\n".join(map(_as_typed, [*task(name).needs, right]))
    if isinstance(right, set):
        value = repr(sorted(right) if len(right) > 1 else min(right))
    else:
        value = f"{round(float(right), 4):g}"
    return f"# {task(name).working}\nanswer = {value}"


def _as_typed(function: Callable) -> str:
    """Its source without the annotations, the optional arguments and the checks of arguments."""
    code = inspect.getsource(function)
    definition: Any = ast.parse(code).body[0]
    body = code.splitlines()[definition.body[0].lineno - 1 :]
    names = [
        p.name for p in inspect.signature(function).parameters.values() if p.default is p.empty
    ]
    header = f"def {function.__name__}({', '.join(names)}):"
    return "\n".join([header, *(line for line in body if "require." not in line)])


@cache
def _all_solutions() -> CodeType:
    functions = [name for name in TASKS if callable(TASKS[name].right)]
    return compile("\n".join(map(solution_code, functions)), "solutions", "exec")


def solved_with(name: str, mistaken: str, wrong: Callable) -> Callable:
    """The solution of `name`, in a course where `wrong` is the answer to the exercise `mistaken`.

    So a mistake is catalogued once, and is still recognised in every function that builds on it.
    """
    course: dict[str, Any] = {"np": np, "Activations": Activations, "Parameters": Parameters}
    exec(_all_solutions(), course)
    course[TASKS[mistaken].right.__name__] = wrong
    return course[TASKS[name].right.__name__]


def mystery(case: int) -> Callable:
    """A function with a catalogued mistake in it, for a case of lesson 07."""
    cases = {
        2: ("cross_entropy", "log of zero"),
        4: ("gradients", "sigmoid twice"),
    }
    name, mistake = cases[case][0], MISTAKES[cases[case][1]]
    return solved_with(name, mistake.task, mistake.forms[0])
