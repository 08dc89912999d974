"""Find the faulty line of a function that fails, or none: no line is better than a wrong one.

A line is blamed if what it reads is right and a right value in its place mends the function, or
if a small edit to it does.
"""

import ast
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from .comparing import difference, numbers, same
from .edits import Edit, edits, is_value
from .running import Endless, Place, Run, is_learners, run
from .source import changed_tree, functions_in, sources
from .trial import Trial
from .values import RightPaths, first_difference, recording, stand_in

WORK = 300_000  # steps to spend on variants, which is about a second
BRANCHES = (ast.For, ast.While, ast.If)
REPACKS = re.compile(r"\w+|np\.(array|stack)\(\w+\)(\.T)?")  # hands on what other lines computed


class Fault(NamedTuple):
    place: Place
    remark: str = ""
    alone: bool = False  # whether a change to this line alone was seen to mend the function


def _opposite(pair: tuple | None) -> bool:
    """Whether two values differ only in sign, or as true does from false."""
    if not pair or (yours := numbers(pair[0])) is None:
        return False
    return (
        same(-yours, pair[1]) or getattr(pair[0], "dtype", 0) == "bool" and same(1 - yours, pair[1])
    )


class Search:
    def __init__(self, trial: Trial) -> None:
        self.trial, self.this = trial, trial.runs[trial.k]
        self.raised_at = trial.raised_at()
        called = {code for this in trial.runs for code in this.called}
        found = [f for f in functions_in(trial.answer, is_learners) if trial.may_blame(f.__code__)]
        self.sources = sources([function for function in found if function.__code__ in called])
        self.paths = RightPaths(trial)
        with recording(self.sources) as self.values:
            self.stale = trial.accepts(trial.k, trial.again(trial.k))
        self.slots = {slot[3]: (source, slot) for source in self.sources for slot in source.slots()}

    def fault(self) -> Fault | None:
        if self.stale:  # the source is not what ran, or the function is not repeatable
            return None
        if self.trial.spoilt(self.trial.k, self.this):
            return self.overwriting()
        if isinstance(self.this.result, NameError) and self.raised_at:
            return Fault(self.raised_at)
        if self.trial.is_open(self.trial.k):
            return self.by_edit() or self.by_error()
        # In a loop, right values can come too seldom or too often, so edits are the surer guide.
        if any(isinstance(node, BRANCHES) for node in self.slots):
            return self.by_edit() or self.by_value() or self.by_error()
        return self.by_value() or self.by_edit() or self.by_error() or self.by_name()

    def overwriting(self) -> Fault | None:
        """The line that changes an argument which must be left alone."""
        places = []

        def spy(this: Run, frame: Any) -> None:
            if self.trial.may_blame(frame.f_code) and not self.trial.spoilt(self.trial.k, this):
                places.append((frame.f_code.co_filename, frame.f_lineno))

        run(self.trial.answer, self.trial.cases[self.trial.k], self.trial.limit, spy)
        return Fault(places[-1]) if places else None

    def is_right(self, node: ast.AST) -> bool:
        return bool(self.values.get(node)) and self.paths.holds(self.values[node])

    def reads_right_values(self, node: ast.AST) -> bool:
        """Whether its variables, and the results of the learner's functions in it, are right."""
        own = {source.code.co_name for source in self.sources}
        return all(
            self.paths.holds(self.values.get(part, []))
            for part in ast.walk(node)
            if isinstance(part, ast.Name)
            or isinstance(part, ast.Call)
            and ast.unparse(part.func).split(".")[-1] in own
        )

    def steps(self) -> Iterator[Any]:
        """The expressions that fill a line, or a part of a tuple, in the order they were run."""
        raised = [n for n in self.slots if self.place(n) == self.raised_at][::-1]
        for node in dict.fromkeys([*self.values, *raised]):
            parent = self.slots[node][1][0]
            while isinstance(parent, ast.keyword):
                parent = self.slots[parent][1][0]
            whole = isinstance(parent, ast.Assign | ast.AugAssign | ast.Return | ast.Lambda)
            spread = isinstance(parent, ast.expr) and parent.lineno != parent.end_lineno
            if isinstance(node, ast.Constant):
                continue  # any answer could be planted in a starting value
            if is_value(node) and (whole or spread and node.lineno == node.end_lineno):
                yield node

    def place(self, node: Any) -> Place:
        return self.slots[node][0].file, getattr(node, "lineno", 0)

    def by_value(self) -> Fault | None:
        for node in self.steps():
            if self.trial.work > 1.5 * WORK:
                break
            needed = stand_in(self.trial, self.paths, *self.slots[node])
            if needed is None:
                continue
            pair = first_difference(self.values.get(node, []), needed)
            last = isinstance(self.slots[node][1][0], ast.Return | ast.Lambda)
            sound = not last and self.is_right(node)
            if sound and (_opposite(pair) or self.fits_later(node, needed)):
                continue  # a right step, and what it lacks a later line may just as well supply
            if not self.reads_right_values(node) or last and REPACKS.fullmatch(ast.unparse(node)):
                return None
            fault = Fault(self.place(node), self.remark(node, pair), alone=True)
            # A right result mends any `return`, so the line may only be passing on a fault.
            parts = getattr(node, "args", getattr(node, "elts", []))
            gathers = last and len(parts) > 1 or node.lineno != node.end_lineno
            if gathers or last or self.is_right(node):
                edited = self.by_edit(3 if gathers else 1)
                return edited if edited and (gathers or edited.place != fault.place) else fault
            return fault
        return None

    def fits_later(self, node: Any, needed: list) -> bool:
        """Whether the same values mend a later step, having passed through a copy, `abs` or so."""
        steps = list(self.steps())
        later = steps[steps.index(node) + 1 :]
        return any(stand_in(self.trial, self.paths, *self.slots[n]) is needed for n in later)

    def remark(self, node: Any, pair: tuple | None) -> str:
        if not pair:
            return ""
        parent, name = self.slots[node][1][0], "its value"
        if isinstance(parent, ast.Assign) and isinstance(parent.targets[0], ast.Name):
            name = f"`{parent.targets[0].id}`"
        return difference(pair[0], pair[1], name)

    def step_of(self, node: Any) -> Any:
        """The value of the statement in which a node stands."""
        while node in self.slots and not isinstance(node, ast.stmt):
            node, inner = self.slots[node][1][0], node
            if isinstance(node, ast.Lambda):
                return inner
        return next((getattr(node, f) for f in ("value", "iter") if hasattr(node, f)), None)

    def by_edit(self, sizes: int = 3) -> Fault | None:
        for size in range(sizes):
            mending: dict[Place, Edit] = {}
            for edit in (edit for source in self.sources for edit in edits(source, size)):
                if self.trial.work > WORK:
                    break
                if self.place(edit.node) not in mending:
                    with edit.source.replaced(edit.changes):
                        if self.trial.passes():
                            mending[self.place(edit.node)] = edit
            if mending:
                return self.likeliest(list(mending.values()))
        return None

    def strays(self, edit: Edit) -> int:
        """How far the function is from the right paths once it is edited."""
        with changed_tree(edit.changes), recording(self.sources) as values:
            self.trial.again(self.trial.k)
        return self.paths.strays(values)

    def likeliest(self, mending: list[Edit]) -> Fault:
        """Of lines that can each make up for the fault, the first to leave the right paths.

        An edit that only cancels the fault leaves wrong values on the way, so it is passed over.
        """
        if len(mending) > 1:
            strays = [self.strays(edit) for edit in mending]
            mending = [edit for edit, count in zip(mending, strays) if count == min(strays)]
        taken = [self.values.get(self.step_of(edit.node), []) for edit in mending]
        off = [edit for edit, values in zip(mending, taken) if not self.paths.holds(values)]
        edit = off[0] if off else mending[-1]
        part = ast.get_source_segment(edit.source.text, edit.node) or ""
        look = f"look at `{part}`" if isinstance(edit.node, ast.expr) and "\n" not in part else ""
        return Fault(self.place(edit.node), edit.remark or look, alone=True)

    def by_error(self) -> Fault | None:
        """The line that raises, unless it may have been handed a wrong value."""
        place = self.raised_at
        if not place or isinstance(self.this.result, Endless):
            return None
        there = [node for node in self.slots if self.place(node) == place and is_value(node)]
        return Fault(place) if there and all(map(self.reads_right_values, there)) else None

    def by_name(self) -> Fault | None:
        """With several faults no one change mends all, but a variable may show what it is for."""
        meant = {
            key[1].id: taken
            for key, taken in self.paths.values.items()
            if isinstance(key[1], ast.Name) and key[1].id not in self.trial.names
        }
        stored = [n.id for n in self.slots if isinstance(n, ast.Name) and not is_value(n)]
        for node in self.steps():
            target = getattr(self.slots[node][1][0], "targets", [None])[0]
            name = getattr(target, "id", None)
            if name in meant and stored.count(name) == 1 and not self.is_right(node):
                pair = first_difference(self.values.get(node, []), meant[name])
                if pair and self.reads_right_values(node):
                    return Fault(self.place(node), self.remark(node, pair))
        return None
