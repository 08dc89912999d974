"""Try an answer, and if it is wrong, say what is wrong with it."""

import copy
import inspect
import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from .faulty import solved_with
from .solutions import places
from .task import Mistake
from .tasks import TASKS, task


@dataclass(frozen=True)
class Verdict:
    passed: bool
    message: str

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.message


def check(name: str, answer: Any) -> Verdict:
    """Check the answer to the exercise `name`: a function, a number or words."""
    right = task(name).right
    if answer is ... or answer is None:
        problem: str | None = _unsolved(name)
    elif callable(right):
        problem = _function_problem(name, answer)
    elif isinstance(right, set):
        problem = _words_problem(name, answer)
    else:
        problem = _number_problem(name, answer)
    return Verdict(problem is None, problem or "✓ Correct.")


def _unsolved(name: str) -> str:
    return "Not solved yet. The lesson runs on without it."


def _not_yet(message: str, name: str) -> str:
    stop = "" if message.endswith((".", "?")) else "."
    return f"✗ Not yet: {message}{stop}" + (f"\nSee {places()[name]}." if name in places() else "")


def _number_problem(name: str, answer: Any) -> str | None:
    try:
        value = np.asarray(answer, dtype=float).item()
    except (TypeError, ValueError):
        return _not_yet("the answer should be one number, written with a decimal point", name)
    if abs(value - TASKS[name].right) <= 0.001:
        return None
    for mistake in TASKS[name].mistakes:
        if any(abs(value - wrong) <= 0.001 for wrong in mistake.forms):
            return _not_yet(mistake.message, name)
    if abs(value + TASKS[name].right) <= 0.001:
        return _not_yet("the size is right, but the sign is wrong", name)
    if abs(value - TASKS[name].right) <= 0.01:
        return _not_yet("close. Keep four decimals as you work", name)
    return _not_yet(f'{value:g} is not it. exercises.hint("{name}") may help', name)


def _words_problem(name: str, answer: Any) -> str | None:
    try:
        words = {
            word.strip().lower()
            for word in (answer.split(",") if isinstance(answer, str) else answer)
        }
    except (TypeError, AttributeError):
        return _not_yet("the answer should be a word in quotes, or a list of them", name)
    right = TASKS[name].right
    if words == right:
        return None
    for mistake in TASKS[name].mistakes:
        if any(words & wrong for wrong in mistake.forms):
            return _not_yet(mistake.message, name)
    if words <= right:
        return _not_yet(f"you have found {len(words)} of {len(right)}", name)
    return _not_yet(f"{min(words - right)!r} is wrong, or not spelt as in the lesson", name)


def _function_problem(name: str, answer: Any) -> str | None:
    right = TASKS[name].right
    if not callable(answer):
        return _not_yet("pass the function itself to check, without brackets after its name", name)
    for cases in (TASKS[name].cases, TASKS[name].extremes):
        results = []
        for case in cases:
            arguments = copy.deepcopy(case)
            result = _call(name, answer, arguments)
            if not _same(arguments, case, tolerance=0):
                return _not_yet(
                    "your function changes its arguments in place, so running a cell twice would "
                    "give another result. Look for -=, *= or an assignment into an array",
                    name,
                )
            if result is ... or isinstance(result, NotImplementedError):
                return _unsolved(name)
            if result is None:
                return _not_yet("your function returns nothing, so it needs a `return`", name)
            results.append(result)
        for case, result in zip(cases, results):
            expected = _call(name, right, case)
            if not _same(result, expected):
                mistake = _diagnose(name, cases, results)
                return (
                    _not_yet(mistake.message, name)
                    if mistake
                    else _contrast(name, case, expected, result)
                )
    return None


def _call(name: str, function: Callable, arguments: tuple) -> Any:
    """What the function returns, or else what it raises."""
    with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
        try:
            result = function(*arguments)
            return result if result is None or result is ... else TASKS[name].gist(result)
        except (Exception, SystemExit) as error:
            return error


def _same(actual: Any, expected: Any, tolerance: float = 1e-5) -> bool:
    """Equal numbers in equal shapes, in whatever containers. Two errors count as the same."""
    if isinstance(actual, BaseException) or isinstance(expected, BaseException):
        return isinstance(actual, BaseException) and isinstance(expected, BaseException)
    try:
        if isinstance(expected, tuple):
            fields = getattr(expected, "_fields", ())
            if fields and isinstance(actual, Mapping):
                actual = [actual.get(field, actual.get(f"d{field}")) for field in fields]
            elif fields and all(hasattr(actual, field) for field in fields):
                actual = [getattr(actual, field) for field in fields]
            pairs = zip(actual, expected, strict=True)
            return all(_same(part, wanted, tolerance) for part, wanted in pairs)
        actual, expected = np.asarray(actual, dtype=float), np.asarray(expected, dtype=float)
    except (TypeError, ValueError, OverflowError):
        return False
    close = dict(rtol=tolerance, atol=tolerance / 5, equal_nan=True)
    return actual.shape == expected.shape and np.allclose(actual, expected, **close)  # type: ignore[arg-type]


def _diagnose(name: str, cases: Sequence[tuple], results: list) -> Mistake | None:
    """The catalogued mistake, in this function or one that it uses, that gives these results."""
    if all(isinstance(result, BaseException) for result in results):
        return None  # an error on every input says more than any likeness
    # Two mistakes can behave alike. Suspect this exercise first, then the latest before it.
    for owner in sorted(reversed(TASKS), key=lambda owner: owner != name):
        for mistake, form in (
            (m, f) for m in TASKS[owner].mistakes for f in m.forms if callable(f)
        ):
            wrong = solved_with(name, owner, form)
            if all(_same(result, _call(name, wrong, case)) for case, result in zip(cases, results)):
                return mistake
    return None


def _contrast(name: str, case: tuple, expected: Any, result: Any) -> str:
    names = inspect.signature(TASKS[name].right).parameters
    lines = [_not_yet("here is the smallest input on which it goes wrong", name)]
    lines += [_shown(argument, value) for argument, value in zip(names, case)]
    lines.append(_shown("expected", expected))
    if isinstance(result, BaseException):
        lines.append(f"Yours raised {type(result).__name__}: {result}")
        if "ellipsis" in str(result):
            lines.append("Is a function that it calls still unsolved?")
    else:
        lines.append(_shown("yours", result))
    return "\n".join(lines)


def _shown(name: str, value: Any) -> str:
    if isinstance(value, tuple):
        labels = getattr(value, "_fields", range(len(value)))
        return "\n".join(_shown(f"{name}.{label}", part) for label, part in zip(labels, value))
    with np.printoptions(precision=6, suppress=True):
        return f"{name} = {value}".replace("\n", "\n" + " " * (len(name) + 3))
