"""A function on trial: its runs on the cases of a task, beside the right results."""

from collections.abc import Callable
from functools import cached_property
from inspect import signature, unwrap
from traceback import walk_tb
from types import CodeType
from typing import Any

from .comparing import difference, holds_itself, same
from .running import STEPS, Endless, Place, Run, is_among, is_learners, run
from .source import codes_in, functions_in
from .task import Task

# Errors that come of writing mathematics as it is written on paper.
NOTATION = {
    "bitwise_xor": "(in Python a power is `**`, not `^`)",
    "for ^": "(in Python a power is `**`, not `^`)",
    "'numpy.ndarray' object is not callable": "(a product needs its `*`, and an index takes `[ ]`)",
}


class Trial:
    def __init__(self, task: Task, answer: Callable) -> None:
        self.task, self.answer = task, answer
        self.cases = [*task.cases, *task.extremes]
        self.names = list(signature(task.right).parameters)
        self.right = [run(task.right, case) for case in self.cases]
        self.runs: list[Run] = []
        for case in self.cases:
            self.runs.append(run(answer, case))
            if isinstance(self.runs[-1].result, Endless):
                break
        self.failed = [k for k, this in enumerate(self.runs) if not self.accepts(k, this)]
        ordinary = [k for k in self.failed if k < len(task.cases)]
        # The case to study is a large one, in which values seldom agree by chance.
        self.k = ordinary[-1] if ordinary else min(self.failed, default=0)
        ended = [this.steps for this in self.runs if not isinstance(this.result, Endless)]
        self.limit = min(STEPS, 2000 + 3 * max(ended + [this.steps for this in self.right]))
        self.work = 0  # steps spent on variants of the answer

    @cached_property
    def teachers(self) -> list[CodeType]:
        """The code behind a teacher's reference and cases, which no file name sets apart."""
        given = [self.task.right, *(value for case in self.cases for value in case)]
        found = [function for value in given for function in functions_in(value, is_learners)]
        return [code for function in found for code in codes_in(function.__code__)]

    def may_blame(self, code: CodeType) -> bool:
        """Whether it is the learner's: not the teacher's, nor in a cell or file of theirs."""
        if not is_learners(code.co_filename) or is_among(code, self.teachers):
            return False
        outermost = getattr(unwrap(self.answer), "__code__", code)
        theirs = {other.co_filename for other in self.teachers} - {outermost.co_filename}
        return code.co_filename not in theirs

    def raised_at(self) -> Place | None:
        """The learner's last line before the error, in the case that is studied."""
        frames = walk_tb(getattr(self.runs[self.k].result, "__traceback__", None))
        places = [(f.f_code.co_filename, line) for f, line in frames if self.may_blame(f.f_code)]
        return places[-1] if places else None

    def gist(self, result: Any) -> Any:
        """The part of a result that counts, or all of a result that has no such part."""
        try:
            return result if holds_itself(result) else self.task.gist(result)
        except Exception:
            return result

    def is_open(self, k: int) -> bool:
        """Whether our result is only one of many that pass, so that its values are no guide."""
        right = self.right[k].result
        return bool(self.task.wanted) and not same(right, self.gist(right))

    def changed(self, k: int, this: Run) -> list[str]:
        """The arguments that a run changed in place, though the right function does not."""
        return [
            name
            for name, before, right, after in zip(
                self.names, self.cases[k], self.right[k].arguments, this.arguments
            )
            if not same(after, before, 0) and same(right, before, 0)
        ]

    def spoilt(self, k: int, this: Run) -> list[str]:
        if not self.task.leaves:
            return []
        return [name for name in self.changed(k, this) if name in self.task.leaves]

    def agree(self, result: Any, other: Any) -> bool:
        if isinstance(result, BaseException) or isinstance(other, BaseException):
            return type(result) is type(other)
        return same(self.gist(result), self.gist(other))

    def accepts(self, k: int, this: Run) -> bool:
        return self.agree(this.result, self.right[k].result) and not self.spoilt(k, this)

    def again(self, k: int) -> Run:
        this = run(self.answer, self.cases[k], self.limit)
        self.work += this.steps + 50
        return this

    def passes(self, prepare: Callable = lambda k: None) -> bool:
        """Whether the answer passes now that it has been altered."""
        for k in dict.fromkeys([*self.failed[:1], self.k, *range(len(self.cases))]):
            prepare(k)
            if not self.accepts(k, self.again(k)):
                return False
        return True

    def symptom(self, k: int) -> str:
        """What is seen to go wrong in case k."""
        result, right = self.runs[k].result, self.right[k].result
        if isinstance(result, Endless):
            return f"your function was stopped, as {result}"
        if isinstance(result, BaseException):
            error = f"{type(result).__name__}: {str(result).strip()[:200]}"
            tips = [tip for words, tip in NOTATION.items() if words in error]
            return " ".join([f"your function stops with {error}", *tips])
        if spoilt := self.spoilt(k, self.runs[k]):
            return (
                f"your function changes `{spoilt[0]}` in place, which the exercise asks you to "
                "leave as it is: whoever passed it in loses the old values"
            )
        if holds_itself(result):
            return "the result has a list that contains itself"
        if result is None:
            return "your function gives back None: no `return` with a value was reached"
        if self.is_open(k):
            return f"the result is not what is asked for: {self.task.wanted}"
        if same(result, self.gist(result)) or not same(right, self.gist(right)):
            result, right = self.gist(result), self.gist(right)
        return difference(result, right, "the result")
