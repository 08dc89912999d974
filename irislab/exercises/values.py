"""The values that a function computes on its way, and those that right answers compute."""

import ast
import contextlib
import copy
import functools
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from .comparing import holds_itself, numbers, same
from .edits import is_value
from .running import HELPER, is_learners, run
from .source import Source, functions_in, hooked, sources
from .trial import Trial

Values = dict[Any, list]  # for each expression, in the order first computed, the values it took


def _is_data(value: Any) -> bool:
    return isinstance(value, np.ndarray | np.generic | int | float | tuple | list | slice | range)


@contextlib.contextmanager
def recording(watched: list[Source]) -> Iterator[Values]:
    """While this lasts, every expression in the functions notes its values."""
    values: Values = defaultdict(list)
    nodes: list[ast.AST] = []

    def note(number: int, value: Any) -> Any:
        if _is_data(value) and len(values[nodes[number]]) < 200 and not holds_itself(value):
            with contextlib.suppress(TypeError):  # it holds something that cannot be copied
                values[nodes[number]].append(copy.deepcopy(value))
        return value

    with contextlib.ExitStack() as stack:
        for source in watched:
            changes = []
            for parent, field, index, node in source.slots():
                if is_value(node) and field != "func":
                    changes.append(
                        (parent, field, index, hooked(node, ast.Constant(len(nodes)), node))
                    )
                    nodes.append(node)
            stack.enter_context(source.replaced(changes, note))
        yield values


def _fingerprint(value: Any) -> Any:
    """Equal for values that differ at most by rounding error, or by axes of length 1."""
    array = numbers(value)
    if array is None:
        return tuple(map(_fingerprint, value)) if isinstance(value, tuple | list) else repr(value)
    return array.squeeze().shape, (array.round(7) + 0.0).tobytes()


class RightPaths:
    """What the task's right function, and its other right ways, compute on each case."""

    def __init__(self, trial: Trial) -> None:
        ways = [trial.task.right, *trial.task.ways]
        found = []
        for way in ways:
            found += functions_in(way, lambda file: file.startswith(HELPER) or is_learners(file))
        self.cases: list[Values] = []
        with recording(sources(list(dict.fromkeys(found)))) as values:
            for case in trial.cases:
                self.cases.append({})
                for number, way in enumerate(ways):
                    result = run(way, case).result
                    values["result"].append(result)  # last, so that a step is offered before it
                    self.cases[-1] |= {(number, node): taken for node, taken in values.items()}
                    values.clear()
        self.values = {key: taken for key, taken in self.cases[trial.k].items() if taken}
        runs = {tuple(map(_fingerprint, taken)): key for key, taken in self.values.items()}
        self.keys = list(runs.values())  # one expression for each run of values
        self.known: set = set()
        self._learn(trial.cases[trial.k])
        for taken in self.values.values():
            self._learn(list(filter(_finite, taken)))

    def _learn(self, value: Any) -> None:
        self.known.add(_fingerprint(value))
        if isinstance(value, np.ndarray):
            self.known |= set(map(_fingerprint, [value.T, value.shape, *value.shape]))
        elif isinstance(value, tuple | list):
            for part in value:
                self._learn(part)

    @functools.cached_property
    def pieces(self) -> set:
        """The rows and entries of right values too, which is how a loop meets them."""
        found = set(self.known)
        for taken in self.values.values():
            for array in (value for value in taken[:3] if isinstance(value, np.ndarray)):
                found |= set(map(_fingerprint, [*np.atleast_1d(array), *array.flat]))
        return found

    def strays(self, values: Values) -> int:
        """How many expressions end on a value that is no piece of a right one."""
        return sum(_fingerprint(taken[-1]) not in self.pieces for taken in values.values() if taken)

    def holds(self, values: list) -> bool:
        """Whether each of the values lies on a right path."""
        return all(_fingerprint(value) in self.known for value in values)


def _finite(value: Any) -> bool:
    array = numbers(value)
    return array is None or bool(np.isfinite(array).all())


def stand_in(trial: Trial, paths: RightPaths, source: Source, slot: tuple) -> list | None:
    """Right values which, put in the place of an expression, make the whole function pass."""
    waiting: list = []

    def supply(key: Any) -> Callable:
        def prepare(k: int) -> None:
            waiting[:] = paths.cases[k].get(key, [])

        return prepare

    with source.replaced([(*slot[:3], hooked(slot[3]))], lambda: copy.deepcopy(waiting.pop(0))):
        for key in paths.keys:
            if trial.passes(supply(key)):
                return paths.values[key]
    return None


def first_difference(yours: list, needed: list) -> tuple | None:
    return next((pair for pair in zip(yours, needed) if not same(*pair)), None)
