"""Try an answer, and if it is wrong, say what is wrong with it."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from .functions import judge
from .solutions import places
from .tasks import TASKS, task


@dataclass(frozen=True)
class Verdict:
    passed: bool
    message: str
    line: str | None = None  # the learner's faulty line, if one can be blamed

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.message


UNSOLVED = Verdict(False, "Not solved yet. The lesson runs on without it.")
CORRECT = Verdict(True, "✓ Correct.")


def check(name: str, answer: Any) -> Verdict:
    """Check the answer to the exercise `name`: a function, a number or words."""
    right = task(name).right
    if answer is ... or answer is None:
        return UNSOLVED
    if not callable(right):
        problem = (_words_problem if isinstance(right, set) else _number_problem)(name, answer)
        return _not_yet(problem, name) if problem else CORRECT
    found = judge(name, answer)
    if found is None:
        return UNSOLVED
    if found.passed:
        return Verdict(True, f"{CORRECT} {found.message}".strip())
    return _not_yet(found.message, name, found.line)


def working(name: str, yours: Callable) -> Callable:
    """The learner's function if it passes its check, or else the course's. Prints which."""
    if check(name, yours):
        print(f"{name}: running your code")
        return yours
    print(f"{name}: running the course's code, until yours passes")
    return task(name).right


def _not_yet(message: str, name: str, line: str | None = None) -> Verdict:
    stop = "" if message.endswith((".", "?")) or "\n" in message else "."
    where = f"\nSee {places()[name]}." if name in places() else ""
    return Verdict(False, f"✗ Not yet: {message}{stop}{where}", line)


def _number_problem(name: str, answer: Any) -> str | None:
    try:
        value = np.asarray(answer, dtype=float).item()
    except (TypeError, ValueError, OverflowError):
        return "the answer should be one number, written with a decimal point"

    def is_about(number: float) -> bool:
        return abs(value - number) <= min(0.001, max(abs(number) / 50, 0.00005))

    right = TASKS[name].right
    if is_about(right):
        return None
    for mistake in TASKS[name].mistakes:
        if any(map(is_about, mistake.forms)):
            return mistake.message
    if is_about(-right):
        return "the size is right, but the sign is wrong"
    if 0 < right < 1 and abs(value / 100 - right) <= 0.001:
        return "that is the percentage. Give the share, between 0 and 1"
    if value and value == round(right, 2):
        return "that agrees to two decimals, which is too few to tell. Give four"
    return f'{value:g} is not it. exercises.hint("{name}") may help'


def _spellings(words: Iterable[str]) -> dict[str, str]:
    """Each word under a key that ignores case, spaces, quotes and the marks that join words."""
    return {re.sub(r"""[\s_`'"()]|(?<=\w)-|\.$""", "", w.lower()): w for w in words if w.strip()}


def _words_problem(name: str, answer: Any) -> str | None:
    try:
        words = _spellings(answer.split(",") if isinstance(answer, str) else answer)
    except (TypeError, AttributeError):
        return "the answer should be a word in quotes, or a list of them"
    right = _spellings(TASKS[name].right).keys()
    if words.keys() == right:
        return None
    extra = words.keys() - right
    if not extra:
        return f"you have found {len(words)} of {len(right)}"
    for mistake in TASKS[name].mistakes:
        if any(extra & _spellings(wrong).keys() for wrong in mistake.forms):
            return mistake.message
    return (
        f"{words[min(extra)].strip()!r} is not among the words expected. If you think that it "
        "should be, compare its spelling with the lesson's"
    )
