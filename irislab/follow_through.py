"""Marking with follow-through: a step is judged by what it should be, given the steps before."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from .blackboard import STAGES, Values, entries

TOLERANCE = 0.002  # covers the rounding of every term of a sum to three decimals
HALF = 0.0005  # the most that one such rounding changes


class Mark(NamedTuple):
    stage: str
    at: tuple[int, ...]
    answer: float  # NaN if there is none
    expected: float  # what follows from the answers before it
    verdict: str  # "right", "follows", "slip" or "missing"
    idle: bool  # a wrong zero carried on, or a weight left alone because of it: that is no work
    working: Values  # all the answers as arrays, with what follows from them in the gaps
    given: dict[tuple[int, ...], float]  # the answers in this stage, without the blanks

    @property
    def earned(self) -> bool:
        return self.verdict in ("right", "follows")


def follow(
    right: Values, answers: Mapping[str, float], tolerance: float = TOLERANCE
) -> dict[str, Mark]:
    """Mark `answers`, which are keyed as `blackboard.entries` keys them, in working order."""
    # People go on from the digits that they wrote, or from those left in the calculator. So we
    # follow each answer as written, and at both ends of what rounds to it. A fourth chain has the
    # wrong zeros put right, to tell a zero that was worked out from one that was only carried on.
    written, low, high, mended = chains = [dict(right) for _ in range(4)]
    marks: dict[str, Mark] = {}
    for name, stage in STAGES.items():
        with np.errstate(all="ignore"):  # an answer can be any number at all
            for values in chains:
                values[name] = np.array(stage.rule(values))
            slack = max(tolerance, _rounding(name, written))
        asked = {key: at for key, at in entries(right, name).items() if key in answers}
        given = {at: answers[key] for key, at in asked.items() if not np.isnan(answers[key])}
        all_tiny = len(given) > 1 and max(map(abs, given.values())) < 0.01
        for key, at in asked.items():
            answer = answers[key]
            *followed, without_zeros = (float(values[name][at]) for values in chains)
            unmoved = right[name.removeprefix("new_")][at] if name.startswith("new_") else 0
            idle = abs(answer - unmoved) <= slack < abs(followed[0] - without_zeros)
            if np.isnan(answer):
                verdict = "missing"
            elif abs(answer - right[name][at]) <= tolerance:
                verdict = "right"
            elif min(followed) - slack <= answer <= max(followed) + slack and not idle:
                verdict = "right" if all(mark.earned for mark in marks.values()) else "follows"
            else:
                verdict = "slip"
            marks[key] = Mark(name, at, answer, followed[0], verdict, bool(idle), written, given)

            # A blank may have been worked out, and rounded term by term, somewhere else.
            value, hidden = (followed[0], tolerance) if verdict == "missing" else (answer, HALF)
            written[name][at], low[name][at], high[name][at] = value, value - hidden, value + hidden
            if not (verdict == "slip" and (answer == 0 or all_tiny or idle)):
                mended[name][at] = value
    return marks


def _rounding(name: str, v: Values) -> float:
    """How far rounding within a stage can move it. Only after a slip is this above TOLERANCE."""
    if name == "y_hat":  # small exponentials keep few digits
        return min(0.02, HALF + 2 * HALF / np.exp(v["z_o"]).sum())
    if name == "e_h":  # each of two factors multiplies the rounding of the other
        blame, slope = v["e_o"] @ v["W2"].T, v["h"] * (1 - v["h"])
        return HALF * (1 + np.abs(blame).max() + 3 * np.abs(slope).max())
    return 0.0


def audit(right: Values, printed: Mapping[str, Any]) -> dict[str, bool]:
    """For each stage in `printed`, whether all of it follows from the printed stages before it."""
    answers = {
        key: float(np.asarray(printed[name])[at])
        for name in printed
        for key, at in entries(right, name).items()
    }
    marks = follow(right, answers).values()
    return {name: all(mark.earned for mark in marks if mark.stage == name) for name in printed}
