"""A teacher's own exercises, and what any exercise must satisfy to be marked fairly."""

import copy
import inspect
import warnings
from collections.abc import Callable, Sequence
from types import FunctionType
from typing import Any

import numpy as np

from .comparing import numbers, same
from .functions import takes
from .running import run
from .task import Mistake, Task
from .tasks import COURSE_NAMES, TASKS
from .trial import Trial


def define(
    name: str,
    reference: Callable,
    cases: Sequence,
    *,
    mistakes: Sequence[tuple[str, Callable]] = (),
    hint: str = "",
) -> None:
    """Define the exercise `name`: to write a function that agrees with `reference` on `cases`.

    A case is a tuple of arguments, or the one argument. A mistake is (message, wrong function).
    Defining a name again replaces its exercise, so the cell can be rerun.
    """
    if not isinstance(name, str) or not name.strip() or not isinstance(hint, str):
        raise ValueError("The name of an exercise, which comes first, and its hint must be text.")
    if name in COURSE_NAMES:
        raise ValueError(f"{name!r} is one of the course's exercises. Choose another name.")
    if not inspect.isfunction(reference):
        raise ValueError("The reference must be a function written with `def` or `lambda`.")
    if not isinstance(cases, list | tuple):
        raise ValueError("The cases must be a list, with a tuple of arguments for each case.")
    # Not a dict, which would drop a repeated message before it could be refused.
    if not isinstance(mistakes, list | tuple) or not all(map(_is_mistake, mistakes)):
        raise ValueError("The mistakes must be a list of pairs: (message, wrong function).")
    try:
        cases = [copy.deepcopy(case if type(case) is tuple else (case,)) for case in cases]
    except TypeError as error:
        raise ValueError(f"Each try needs a fresh copy of the cases, but: {error}.") from None
    wrong = [Mistake(message, _frozen(function)) for message, function in mistakes]
    task = Task(_frozen(reference), cases, mistakes=wrong, hint=hint)
    with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
        problem = flaw(task)
    if problem:
        raise ValueError(f"The exercise {name!r} cannot be defined: {problem}.")
    TASKS[name] = task


def _is_mistake(pair: Any) -> bool:
    match pair:
        case (str(message), FunctionType()):
            return bool(message.strip())
    return False


def _frozen(function: Any) -> Callable:
    """A copy that keeps today's global names, which a student in the same notebook may rebind."""
    scope = dict(function.__globals__)

    def moved(old: Any) -> Callable:
        new = FunctionType(old.__code__, scope, old.__name__, old.__defaults__, old.__closure__)
        new.__kwdefaults__ = old.__kwdefaults__
        vars(new).update(vars(old))
        return new

    for name, value in scope.items():
        if inspect.isfunction(value) and value.__globals__ is function.__globals__:
            scope[name] = moved(value)
    return moved(function)


def flaw(task: Task) -> str | None:
    """What would let the task pass a wrong answer, fail a right one, or misname a mistake."""
    messages = [mistake.message for mistake in task.mistakes]
    if twice := [message for message in messages if messages.count(message) > 1]:
        return f"two mistakes have the message {twice[0]!r}"
    if not callable(task.right):
        return None
    if not task.cases:
        return "it has no cases, so any answer would pass"
    for number, case in enumerate([*task.cases, *task.extremes], 1):
        if problem := _flaw_in_case(task, case):
            return f"on case {number}, {problem}"
    if all(_is_nil(task.gist(run(task.right, case).result)) for case in task.cases):
        return "every result is NaN, 0 or too near 0 to tell a right answer from a wrong one"
    return _flaw_in_mistakes(task)


def _is_nil(result: Any) -> bool:
    array = numbers(result)
    return array is not None and same(np.zeros_like(array), np.nan_to_num(array))


def _flaw_in_case(task: Task, case: tuple) -> str | None:
    if not takes(task.right, case):
        return (
            f"the reference takes {inspect.signature(task.right)}, but is given {len(case)} "
            "argument(s). Write each case as a tuple of arguments"
        )
    result = run(task.right, case).result
    if isinstance(result, BaseException):
        return f"the reference stops with {type(result).__name__}: {result}"
    if result is None or result is ...:
        return "the reference returns nothing"
    gist = task.gist(result)
    if not _comparable(gist):
        return (
            f"the result, of type `{type(result).__name__}`, cannot be compared. Return numbers, "
            "arrays of numbers or text, or tuples, lists or dicts of them"
        )
    if not all(same(task.gist(run(task.right, case).result), gist) for _ in range(5)):
        return "the reference gives different results each time. Make any seed an argument"
    return None


def _comparable(result: Any) -> bool:
    try:
        return not callable(result) and same(copy.deepcopy(result), result)
    except (TypeError, ValueError, RecursionError):
        return False


def _flaw_in_mistakes(task: Task) -> str | None:
    earlier: list[tuple[Mistake, Trial]] = []
    for mistake in task.mistakes:
        for form in mistake.forms:
            trial, start = Trial(task, form), f"the mistake {mistake.message!r}"
            if not trial.failed:
                return f"{start} passes every case. Add a case on which it goes wrong"
            if all(isinstance(this.result, BaseException) for this in trial.runs):
                return f"{start} gives no result to know it by: {trial.runs[0].result!r}"
            for other, tried in earlier:
                alike = all(trial.agree(a.result, b.result) for a, b in zip(trial.runs, tried.runs))
                if alike and other is not mistake:
                    return f"no case tells {start} from {other.message!r}"
            earlier.append((mistake, trial))
    return None
