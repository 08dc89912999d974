"""Judge an answer that is a function."""

import contextlib
import inspect
import io
import warnings
from collections.abc import Callable, Iterator
from types import CodeType, FunctionType
from typing import NamedTuple

import numpy as np

from .comparing import same
from .diagnosis import Search
from .faulty import solved_with
from .running import HELPER, is_among, is_learners, run
from .source import functions_in, text
from .tasks import TASKS
from .trial import Trial


class Finding(NamedTuple):
    passed: bool
    message: str = ""
    line: str | None = None


def judge(name: str, answer: Callable) -> Finding | None:
    """None if the answer is still the blank that the lesson gave."""
    task = TASKS[name]
    if not callable(answer):
        return Finding(False, "pass the function itself to check, without brackets after its name")
    with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
        trial = Trial(task, answer)
        if not trial.failed:
            return _passed(trial)
        with contextlib.redirect_stdout(io.StringIO()):  # its prints have been seen once
            return _failed(name, trial)


def _code(function: Callable) -> CodeType | None:
    return getattr(inspect.unwrap(function), "__code__", None)


def _passed(trial: Trial) -> Finding:
    own = _code(trial.task.right)
    if own and all(is_among(own, this.called) for this in trial.runs):
        whose = "irislab's own" if own.co_filename.startswith(HELPER) else "the reference"
        return Finding(False, f"{whose} `{own.co_name}` does the work here. Write your own")
    if trial.is_open(0) and not same(trial.again(0).result, trial.runs[0].result):
        return Finding(False, "called twice with the same arguments, it gives different results")
    for k, this in enumerate(trial.runs):
        if changed := trial.changed(k, this):
            return Finding(
                True,
                f"Take care: it changes its argument `{changed[0]}` in place, so whoever passed "
                "that in loses the old values.",
            )
    return Finding(True)


def _failed(name: str, trial: Trial) -> Finding | None:
    first = trial.runs[trial.failed[0]]
    parts = first.result if isinstance(first.result, tuple) else [first.result]
    outermost = getattr(trial.answer, "__code__", first.unsolved)
    if first.unsolved and first.unsolved is not outermost:
        waiting = first.unsolved.co_name
        return Finding(False, f"it calls `{waiting}`, which is not solved yet. Do that first")
    if first.unsolved or any(p is ... or isinstance(p, NotImplementedError) for p in parts):
        return None
    if isinstance(first.result, TypeError) and not takes(trial.answer, trial.cases[0]):
        wanted = ", ".join(trial.names[: len(trial.cases[0])])
        return Finding(False, f"your function must take these arguments, in this order: {wanted}")
    return _in_a_function_it_calls(name, trial) or _explained(name, trial)


def takes(function: Callable, case: tuple) -> bool:
    try:
        inspect.signature(function).bind(*case)
    except TypeError:
        return False
    except ValueError:  # some built-in functions do not say
        pass
    return True


@contextlib.contextmanager
def _mended(function: FunctionType, right: Callable) -> Iterator[None]:
    """For a while, whoever calls `function` gets the result of `right`."""
    before = function.__code__, function.__kwdefaults__
    function.__code__ = (lambda *args, _right, **named: _right(*args, **named)).__code__
    function.__kwdefaults__ = {"_right": right}
    try:
        yield
    finally:
        function.__code__, function.__kwdefaults__ = before


def _in_a_function_it_calls(name: str, trial: Trial) -> Finding | None:
    """The fault of an earlier answer, if this one passes once the earlier ones are right."""
    wrong = []
    for function in functions_in(trial.answer, is_learners):
        task = TASKS.get(function.__name__)
        earlier = function is not trial.answer and not function.__closure__
        earlier = earlier and trial.may_blame(function.__code__)
        if task and task.cases and earlier and (inner := Trial(task, function)).failed:
            wrong.append((function, inner))
    with contextlib.ExitStack() as stack:
        for function, inner in wrong:
            stack.enter_context(_mended(function, inner.task.right))
        if not wrong or not trial.passes():
            return None
    function, inner = wrong[-1]  # the deepest, whose fault the others may only inherit
    found = _explained(function.__name__, inner)
    start = f"the fault is in your `{function.__name__}`, which this function relies on. There, "
    return found._replace(message=start + found.message)


def _explained(name: str, trial: Trial) -> Finding:
    fault, raised_at = Search(trial).fault(), trial.raised_at()
    line = text(fault.place) if fault else None
    named = _misconception(name, trial)
    lines = [named or trial.symptom(trial.k)]
    if fault and line:
        remark = fault.remark[:1].upper() + fault.remark[1:]
        lead = "The rest works once this line is right:" if fault.alone else "The fault shows here:"
        lines += [lead, f"    {line}"]
        repeats = fault.remark.replace("its value", "the result") == lines[0]
        lines += [remark] if remark and not repeats else []
    elif raised_at and text(raised_at):
        lines += [
            "It had reached this line, but the cause may lie earlier:",
            f"    {text(raised_at)}",
        ]
    if not named:
        lines.append(f"Tried with {_described(trial)}")
    ended = [s if s.startswith(" ") or s.endswith((".", "?", ":")) else f"{s}." for s in lines]
    return Finding(False, "\n".join(ended), line or None)


def _described(trial: Trial) -> str:
    """The case in one line: short arguments in full, and others by their shape."""
    parts = []
    for name, value in zip(trial.names, trial.cases[trial.k]):
        if isinstance(value, np.ndarray):
            full = f"{name} = {value.tolist()}"
            parts.append(full if len(full) < 70 else f"{name} of shape {value.shape}")
        else:
            is_plain = np.isscalar(value) or isinstance(value, list) and len(repr(value)) < 70
            parts.append(f"{name} = {value!r}" if is_plain else name)
    return ", ".join(parts)


def _misconception(name: str, trial: Trial) -> str | None:
    """The catalogued mistake, in this function or one that it uses, that gives these results."""
    ordinary = len(trial.task.cases)
    runs = trial.runs[:ordinary] if trial.k < ordinary else trial.runs
    if all(isinstance(this.result, BaseException) for this in runs):
        return None  # an error on every input says more than any likeness
    if trial.spoilt(trial.k, trial.runs[trial.k]):
        return None
    # Two mistakes can behave alike. Suspect this exercise first, then the latest before it.
    called = {code for this in trial.right for code in this.called}
    used = [owner for owner in reversed(TASKS) if _code(TASKS[owner].right) in called]
    for owner in dict.fromkeys([name, *used]):
        for mistake in TASKS[owner].mistakes:
            for form in filter(callable, mistake.forms):
                wrong = solved_with(name, owner, form)
                order = [trial.k, *range(len(runs))]
                if all(
                    trial.agree(runs[k].result, run(wrong, trial.cases[k]).result) for k in order
                ):
                    return mistake.message if owner == name else f"it is as if {mistake.message}"
    return None
