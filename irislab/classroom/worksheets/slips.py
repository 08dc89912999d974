"""Naming the mistake behind a wrong number."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ...blackboard import STAGES, Values
from ...follow_through import HALF, TOLERANCE, Mark
from ...network import Parameters, sigmoid
from .sheets import Sheet

Mistakes = dict[str, Callable[[Values], Any]]  # what to say, and the stage as it then comes out
TWICE = "you apply the sigmoid twice: h is σ(z_h) already"
NO_BIAS = "you leave out the bias"


def _blame(v: Values) -> Any:
    return v["e_o"] @ v["W2"].T


def _update_mistakes(name: str) -> Mistakes:
    def step(v: Values, rate: float) -> Any:
        return v[name] - rate * v[f"grad_{name}"]

    return {
        "you add the gradient, which climbs the loss": lambda v: step(v, -v["eta"]),
        "you subtract the whole gradient, without the learning rate": lambda v: step(v, 1),
        "this parameter is never updated": lambda v: v[name],
    }


MISTAKES: dict[str, Mistakes] = {
    "z_h": {NO_BIAS: lambda v: v["x"] @ v["W1"]},
    "h": {
        TWICE: lambda v: sigmoid(sigmoid(v["z_h"])),
        "your sigmoid has the wrong sign in the exponent": lambda v: sigmoid(-v["z_h"]),
        "your sigmoid's denominator needs brackets": lambda v: 1 + np.exp(-v["z_h"]),
        "you leave out exp in the sigmoid": lambda v: 1 / (1 - v["z_h"]),
    },
    "z_o": {
        NO_BIAS: lambda v: v["h"] @ v["W2"],
        "you use z_h where h belongs": lambda v: v["z_h"] @ v["W2"] + v["b2"],
    },
    "y_hat": {
        "you use the sigmoid in place of the softmax": lambda v: sigmoid(v["z_o"]),
        "you leave out exp, and divide the raw scores by their sum": lambda v: (
            v["z_o"] / v["z_o"].sum()
        ),
        "you do not divide the exponentials by their sum": lambda v: np.exp(v["z_o"]),
    },
    "loss": {
        "the minus sign before the logarithm is missing": lambda v: np.log(v["y_hat"] @ v["y"]),
        "your logarithm is not the natural one": lambda v: -np.log10(v["y_hat"] @ v["y"]),
        "you take the mean over the classes": lambda v: STAGES["loss"].rule(v) / 3,
    },
    "e_o": {
        "your output error has the wrong sign": lambda v: v["y"] - v["y_hat"],
        "you multiply by a softmax derivative, which is already inside ŷ − y": lambda v: (
            (v["y_hat"] - v["y"]) * v["y_hat"] * (1 - v["y_hat"])
        ),
        "that is the slope with respect to ŷ, not z_o": lambda v: -v["y"] / v["y_hat"],
    },
    "e_h": {
        TWICE: lambda v: _blame(v) * sigmoid(v["h"]) * (1 - sigmoid(v["h"])),
        "you leave out the sigmoid's derivative, h (1 − h)": _blame,
        "the factor h is missing from the sigmoid's derivative": lambda v: _blame(v) * (1 - v["h"]),
        "the factor 1 − h is missing from the sigmoid's derivative": lambda v: _blame(v) * v["h"],
    },
} | {f"new_{name}": _update_mistakes(name) for name in Parameters._fields}


def mistakes(right: Values, mark: Mark, tolerance: float = TOLERANCE) -> list[str]:
    """The known mistakes that give every answer in this mark's stage.

    One number can match by chance. A misconception shows in the whole stage.
    """

    def fits(result: Any) -> bool:
        return all(
            abs(result[at] - a) <= tolerance * max(1, abs(a)) for at, a in mark.given.items()
        )

    with np.errstate(all="ignore"):
        return [
            message
            for message, rule in MISTAKES.get(mark.stage, {}).items()
            if fits(rule(mark.working)) or fits(rule(right))  # rounded inputs, or calculator digits
        ]


def diagnosis(sheet: Sheet, mark: Mark) -> str:
    """What can truly be said of a wrong answer, if anything."""
    if mark.verdict == "missing":
        return "The form has no number for it."
    if found := mistakes(sheet.values, mark):
        return f"It looks as if {', or '.join(found)}."
    alone = mistakes(sheet.values, mark._replace(given={mark.at: mark.answer}), HALF)
    if alone and NO_BIAS not in alone:  # a bias is whole tenths, and so are many slips
        return f"It may be chance, but this one number comes out if {alone[0]}."
    expected = STAGES[mark.stage].rule(mark.working)
    if all(abs(answer - expected[at]) <= 0.006 for at, answer in mark.given.items()):
        return "It is close: check every term, and keep three decimals at every step."
    return ""
