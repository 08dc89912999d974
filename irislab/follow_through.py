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
    # People go on from the digits that they wrote, or from those left in the calculator. So we
    # follow each answer three times: as written, and at both ends of what rounds to it.
    chains = {hidden_digits: dict(right) for hidden_digits in (0.0, -0.0005, 0.0005)}
    marks: dict[str, Mark] = {}
    for name, stage in STAGES.items():
        with np.errstate(all="ignore"):  # an answer can be any number at all
            for values in chains.values():
                values[name] = np.array(stage.rule(values))
        for key, at in entries(right, name).items():
            if key not in answers:
                continue
            answer = answers[key]
            followed = [float(values[name][at]) for values in chains.values()]
            if name.startswith("new_"):
                idle = abs(answer - right[name.removeprefix("new_")][at]) <= tolerance
            else:
                honest_zero = any(mark.earned and mark.answer == 0 for mark in marks.values())
                idle = answer == followed[0] == 0 and not honest_zero
            if np.isnan(answer):
                verdict = "missing"
            elif abs(answer - right[name][at]) <= tolerance:
                verdict = "right"
            elif min(followed) - tolerance <= answer <= max(followed) + tolerance and not idle:
                verdict = "right" if all(mark.earned for mark in marks.values()) else "follows"
            else:
                verdict = "slip"
            marks[key] = Mark(name, at, answer, followed[0], verdict, bool(idle))
            for hidden_digits, values in chains.items():
                if verdict == "missing":  # it may have been worked out, and rounded, elsewhere
                    values[name][at] += 2 * hidden_digits
                else:
                    values[name][at] = answer + hidden_digits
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
