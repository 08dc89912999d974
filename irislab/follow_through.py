"""Marking with follow-through: a step is judged by what it should be, given the steps before."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from .blackboard import STAGES, Values, entries

TOLERANCE = 0.002  # covers the rounding of every term of a sum to three decimals


class Mark(NamedTuple):
    stage: str
    at: tuple[int, ...]
    answer: float  # NaN if there is none
    expected: float  # what follows from the answers before it
    verdict: str  # "right", "follows", "slip" or "missing"
    idle: bool  # an old weight copied out, or a zero carried on: no work, so no follow-through

    @property
    def earned(self) -> bool:
        return self.verdict in ("right", "follows")


def follow(
    right: Values, answers: Mapping[str, float], tolerance: float = TOLERANCE
) -> dict[str, Mark]:
    """Mark `answers`, which are keyed as `blackboard.entries` keys them, in working order."""
    # People go on either from the digits that they wrote, or from those left in the calculator.
    written, carried = dict(right), dict(right)
    marks: dict[str, Mark] = {}
    for name, stage in STAGES.items():
        with np.errstate(all="ignore"):  # an answer can be any number at all
            written[name], carried[name] = (
                np.array(stage.rule(written)),
                np.array(stage.rule(carried)),
            )
        for key, at in entries(right, name).items():
            if key not in answers:
                continue
            answer, expected = answers[key], float(written[name][at])
            is_right, from_written, from_carried = (
                abs(answer - float(values[name][at])) <= tolerance + 1e-9
                for values in (right, written, carried)
            )
            if name.startswith("new_"):
                idle = abs(answer - right[name.removeprefix("new_")][at]) <= tolerance
            else:
                idle = answer == 0 and carried[name][at] == 0
            if np.isnan(answer):
                verdict = "missing"
            elif is_right:
                verdict = "right"
            elif (from_written or from_carried) and not idle:
                verdict = "right" if all(mark.earned for mark in marks.values()) else "follows"
            else:
                verdict = "slip"
            marks[key] = Mark(name, at, answer, expected, verdict, bool(idle))
            if not np.isnan(answer):
                written[name][at] = answer
                if abs(answer - float(carried[name][at])) > 0.0005 + 1e-9:
                    carried[name][at] = answer
    return marks


def audit(right: Values, printed: Mapping[str, Any]) -> dict[str, bool]:
    """For each stage in `printed`, whether all of it follows from the printed stages before it."""
    answers = {
        key: float(np.asarray(printed[name])[at])
        for name in printed
        for key, at in entries(right, name).items()
    }
    marks = follow(right, answers).values()
    return {name: all(mark.earned for mark in marks if mark.stage == name) for name in printed}
