"""The marks that one form earns."""

import math
from typing import NamedTuple

from ...follow_through import Mark, follow
from .forms import Form, answer
from .sheets import Sheet


class Score(NamedTuple):
    marks: dict[str, Mark]
    held: bool  # for the teacher to review, with no mark; the notes say why
    notes: list[str]


def score(form: Form, sheets: dict[str, Sheet]) -> Score:
    answers = {key: answer(form.typed.get(key, "")) for key in form.sheet.questions}
    notes = [
        f"{k} is not a number" for k in answers if math.isnan(answers[k]) and form.typed.get(k)
    ]
    return Score(follow(form.sheet.values, answers), False, notes)
