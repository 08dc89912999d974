"""The marks that one form earns, if it shows that its own sheet was read."""

import math
from collections import Counter
from typing import NamedTuple

import numpy as np

from ...blackboard import STAGES, Values
from ...follow_through import TOLERANCE, Mark, follow
from .forms import Form, answer
from .sheets import UPDATED, Sheet
from .slips import mistakes

# Half of the steps follow from made-up numbers on any sheet. The others are evidence that this
# sheet was read, in bits: a guess hits a step of 4 bits about once in 2⁴ tries.
BITS = {"z_h": 5, "h": 8, "e_h": 4, "grad_W1": 4, "new": 3}
OTHER_BITS = 6
BITS_PER_MARK = 0.8
ENOUGH = 12  # bits, for any number of marks
FEW_MARKS = 4  # a form that is barely begun needs no evidence


class Score(NamedTuple):
    marks: dict[str, Mark]
    held: bool  # for the teacher to review, with no mark; the notes say why
    notes: list[str]


def score(form: Form, sheets: dict[str, Sheet]) -> Score:
    answers = {key: answer(form.typed.get(key, "")) for key in form.sheet.questions}
    notes = [
        f"{k} is not a number" for k in answers if math.isnan(answers[k]) and form.typed.get(k)
    ]
    marks = follow(form.sheet.values, answers)
    doubt = _doubt(form.sheet, marks, sheets)
    return Score(marks, bool(doubt), [f"held for review: {doubt}", *notes] if doubt else notes)


def _doubt(sheet: Sheet, marks: dict[str, Mark], sheets: dict[str, Sheet]) -> str:
    answers = {key: mark.answer for key, mark in marks.items()}
    total = sum(mark.earned for mark in marks.values())
    if total >= len(marks) - 2:  # the rest is evidence enough
        return ""
    given = [a for a in answers.values() if not math.isnan(a)]
    whole = [a for a in given if abs(a) >= 10 and a.is_integer()]
    if len(whole) >= 2 and 3 * len(whole) > len(given):
        return (
            f"the decimal points seem lost, as in {whole[0]:g}. A spreadsheet in a German or "
            "similar locale takes the point for a thousands separator"
        )
    own = _evidence(sheet.values, answers)
    for other in _likely_sources(sheet, answers, sheets):
        # Among thousands of sheets one fits a little by chance, so this needs twice the evidence.
        if _evidence(other.values, answers) > max(2 * ENOUGH, own):
            return f"the answers solve sheet {other.code}, not this one"
    if total > FEW_MARKS and own < min(ENOUGH, BITS_PER_MARK * total):
        return "too few of the answers come from this sheet's flower and weights"
    return ""


def _evidence(right: Values, answers: dict[str, float]) -> float:
    """The bits of the steps that this sheet explains, and a decoy with other numbers does not."""
    decoy = right | {name: 1.5 * right[name] + 1 for name in ("x", "W1", "b1", "W2", "b2")}
    for name, stage in STAGES.items():
        decoy[name] = stage.rule(decoy)
    marks = follow(right, answers)
    telling = _explained(right, marks) - _explained(decoy, follow(decoy, answers))
    kinds = {k: "new" if k.startswith("new_") else mark.stage for k, mark in marks.items()}
    tries = Counter(kinds[key] for key, mark in marks.items() if mark.verdict != "missing")
    hits = Counter(kinds[key] for key in telling)
    # A hit among misses of its kind is more likely to be luck, so it counts for less.
    return sum(BITS.get(kind, OTHER_BITS) * n * n / tries[kind] for kind, n in hits.items())


def _explained(right: Values, marks: dict[str, Mark]) -> set[str]:
    """The answers that earn their marks, or that come from a known misconception."""
    return {
        key
        for key, mark in marks.items()
        if mark.earned or (mark.verdict == "slip" and len(mark.given) > 1 and mistakes(right, mark))
    }


_fingerprints: dict[tuple[str, ...], np.ndarray] = {}  # of the set that is being marked


def _likely_sources(own: Sheet, answers: dict[str, float], sheets: dict[str, Sheet]) -> list[Sheet]:
    """The other sheets that share the most numbers with these answers."""
    questions, codes = own.questions, tuple(sheets)

    def fingerprint(answers: dict[str, float]) -> list[float]:
        # The old weights, worked back from the updates, survive any slip that is carried through.
        eta = own.values["eta"]
        old = [answers[f"new_{key}"] + eta * answers[f"grad_{key}"] for key in UPDATED]
        return [*(answers[key] for key in questions if key.startswith("z_")), *old]

    if codes not in _fingerprints:
        _fingerprints.clear()
        keys = (
            {key: sheet.values[name][at] for key, (name, at) in questions.items()}
            for sheet in sheets.values()
        )
        _fingerprints[codes] = np.array([fingerprint(key) for key in keys])
    shared = (np.abs(_fingerprints[codes] - fingerprint(answers)) <= TOLERANCE).sum(axis=1)
    likely = sorted(np.flatnonzero(shared >= 4), key=lambda k: -shared[k])[:3]
    return [sheets[codes[k]] for k in likely if codes[k] != own.code]
