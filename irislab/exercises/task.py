"""What an exercise is. Its statement, hint and solution are in its lesson."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple


class Mistake:
    """A misconception, and the ways to make it: wrong functions, numbers or sets of words."""

    def __init__(self, message: str, *forms: Any) -> None:
        self.message, self.forms = message, forms


class Task(NamedTuple):
    right: Any  # a function, a number or a set of words
    cases: Sequence[tuple] = ()  # a function's arguments, the smallest first
    extremes: Sequence[tuple] = ()  # tried once all of `cases` pass
    gist: Callable = lambda result: result  # the part of a result that has to be right
    wanted: str = ""  # in words, where the gist lets unlike results pass
    mistakes: Sequence[Mistake] = ()
    ways: Sequence[Callable] = ()  # other right functions, whose steps a learner may take
    leaves: Sequence[str] = ()  # the arguments that the exercise says must not be changed
    hint: str = ""  # for a teacher's own exercise, which has no lesson
