"""The random numbers of a sheet."""

import hashlib
import json

import numpy as np

from ...blackboard import Values, work
from ...data import Dataset
from ...follow_through import TOLERANCE
from ...network import Parameters
from .sheets import Sheet
from .slips import MISTAKES, TWICE


def draw_sheet(iris: Dataset, key: str, number: int, name: str) -> Sheet:
    digest = _digest(key, number, name)
    letters = _letters(digest)
    random = np.random.RandomState(list(digest[6:]))
    tenths = np.array([k / 10 for k in range(-9, 10) if k])
    while True:
        row = random.randint(len(iris.y))
        drawn = tenths[random.randint(len(tenths), size=19)]
        net = Parameters(
            drawn[:8].reshape(4, 2), drawn[8:10], drawn[10:16].reshape(2, 3), drawn[16:]
        )
        if np.abs(iris.X[row] @ net.W1 + net.b1).max() > 2:  # a unit would be near saturation
            continue
        values = work(net, iris.X[row], np.eye(3)[iris.y[row]], learning_rate=0.5)
        sheet = Sheet(f"S{number:03}-{letters}", name, values)
        if _is_fair(sheet):
            if _shows_a_second_sigmoid(values):
                return sheet
            # Version 0.1 gave out this sheet. Its code must not come to mean other numbers.
            letters = _letters(digest[6:])


def is_its_key(key: str, first: Sheet) -> bool:
    """Whether a set's first sheet was drawn with this key, under either form of its code."""
    digest = _digest(key, 1, first.name)
    return first.code.partition("-")[2] in (_letters(digest), _letters(digest[6:]))


def _digest(key: str, number: int, name: str) -> bytes:
    return hashlib.sha256(json.dumps([key, number, name]).encode()).digest()


def _letters(digest: bytes) -> str:
    return "".join(chr(ord("A") + byte % 26) for byte in digest[:6])


def _shows_a_second_sigmoid(v: Values) -> bool:
    """For some z_h, applying the sigmoid twice gives nearly the right numbers."""
    return all(
        np.abs(MISTAKES[name][TWICE](v) - v[name]).max() > 2 * TOLERANCE for name in ("h", "e_h")
    )


def _is_fair(sheet: Sheet) -> bool:
    """Rounding cannot cost a mark, and a zero or a copied weight cannot earn one."""
    v = sheet.values
    if v["y_hat"].min() < 0.15 or v["y_hat"].max() > 0.6 or v["z_o"].max() < 0:
        return False
    sizes = (
        abs(v[name][at] - v[name.removeprefix("new_")][at] if "new_" in name else v[name][at])
        for name, at in sheet.questions.values()
    )
    return min(sizes) >= 10 * TOLERANCE
