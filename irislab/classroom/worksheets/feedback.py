"""The page that tells a student what went wrong first, and what followed from it."""

from html import escape

import numpy as np

from ...blackboard import STAGES, line, symbol
from ...exercises.tasks import TASKS
from ...follow_through import TOLERANCE, Mark
from ...network import Parameters
from .sheets import Sheet
from .writing import page


def feedback(sheet: Sheet, typed: dict[str, str], marks: dict[str, Mark]) -> str:
    wrong = [mark for mark in marks.values() if not mark.earned]
    body = f"<p><b>{len(marks) - len(wrong)} of {len(marks)} marks.</b></p>"
    if wrong:
        name, at = wrong[0].stage, wrong[0].at
        body += (
            f"<p>Your first wrong step is {symbol(name, at)}. {_diagnosis(sheet, wrong[0])}</p>"
            f"<p>The rule is {STAGES[name].formula}. With unrounded inputs it gives</p>"
            f"<p>{line(sheet.values, name, at)}</p>"
        )
    rows = [
        f"<tr><td>{symbol(mark.stage, mark.at)}</td><td>{escape(typed.get(key, ''))}</td>"
        f"<td>{'✗ see above' if wrong and mark is wrong[0] else _verdict(mark)}</td></tr>"
        for key, mark in marks.items()
    ]
    return page("Feedback", sheet, f'{body}<table class="steps">{"".join(rows)}</table>')


def _verdict(mark: Mark) -> str:
    if mark.earned:
        return "✓ right" if mark.verdict == "right" else "✓ follows from your earlier answers"
    if mark.verdict == "missing":
        return "✗ no number"
    if mark.idle:
        return "✗ a zero, or an unchanged weight, cannot earn this mark"
    return f"✗ your own working leads to {mark.expected:z.3f}"


def _diagnosis(sheet: Sheet, mark: Mark) -> str:
    """The catalogued mistake that gives the student's number, if there is one."""
    if mark.verdict == "missing":
        return "The form has no number for it."
    v = sheet.values
    net, grads = (
        Parameters(*(v[of + name] for name in Parameters._fields)) for of in ("", "grad_")
    )
    exercises: dict[str, tuple[str, tuple]] = {
        "h": ("sigmoid", (v["z_h"],)),
        "loss": ("cross_entropy", (v["y_hat"][None], v["y"][None])),
        "e_o": ("output_error", (v["y_hat"][None], v["y"][None])),
        "e_h": ("hidden_error", (v["e_o"], v["W2"], v["h"])),
    } | {f"new_{name}": ("update", (net, grads, v["eta"])) for name in net._fields}
    task, arguments = exercises.get(mark.stage, ("", ()))
    for mistake in TASKS[task].mistakes if task else ():
        try:
            result = mistake.forms[0](*arguments)
        except ValueError:  # this mistake does not fit the sheet's shapes
            continue
        result = getattr(result, mark.stage.removeprefix("new_"), result)
        if abs(np.squeeze(result)[mark.at] - mark.answer) <= TOLERANCE:
            return f"It looks as if {escape(mistake.message)}."
    if abs(mark.answer - mark.expected) <= 0.006:
        return "It is close: check every term, and keep three decimals at every step."
    return ""
