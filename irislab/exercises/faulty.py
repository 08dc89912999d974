"""The right functions with a catalogued mistake put into them, or into a function they call."""

import inspect
from collections.abc import Callable
from types import FunctionType
from typing import Any

from .tasks import TASKS

# Unwrapped, because a check of arguments would refuse what a mistake hands on.
FORMULAS = [inspect.unwrap(task.right) for task in TASKS.values() if callable(task.right)]


def solved_with(name: str, mistaken: str, wrong: Callable) -> Callable:
    """The solution of `name`, in a course where `wrong` is the answer to the exercise `mistaken`.

    So a mistake is catalogued once, and is still recognised in every function that builds on it.
    """
    if name == mistaken:
        return wrong

    def rebuilt(value: Any) -> Any:
        """For a formula, a copy whose globals and defaults are rebuilt too. Else the value."""
        if not inspect.isfunction(value) or inspect.unwrap(value) not in FORMULAS:
            return value
        formula = inspect.unwrap(value)
        if formula is inspect.unwrap(TASKS[mistaken].right):
            return wrong
        scope = dict(formula.__globals__)
        for used in (scope.keys() & formula.__code__.co_names) - {formula.__name__}:
            scope[used] = rebuilt(scope[used])
        defaults = tuple(map(rebuilt, formula.__defaults__ or ()))
        return FunctionType(formula.__code__, scope, argdefs=defaults)

    return rebuilt(TASKS[name].right)
