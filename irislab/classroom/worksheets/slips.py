"""Naming the mistake behind a wrong number."""

from html import escape

import numpy as np

from ...exercises.tasks import TASKS
from ...follow_through import TOLERANCE, Mark
from ...network import Parameters
from .sheets import Sheet


def diagnosis(sheet: Sheet, mark: Mark) -> str:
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
