"""One student's sheet: how it is drawn, and how a set of them is stored for marking."""

import json
import re
import unicodedata
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..._support.frozen import Network
from ...blackboard import STAGES, Values, entries, work

VERSION = 2
RECORD = Path("keys", "sheets.json")
CODE = re.compile(r"S\d{3,}-[A-Z]{6}", re.IGNORECASE)
# Every forward value and error is asked for, but only one entry of each parameter array.
UPDATED = ["W2_21", "b2_3", "W1_12", "b1_1"]


class Sheet(NamedTuple):
    code: str  # such as S007-KQTBXM: the place in the list, and letters that tell sets apart
    name: str
    values: Values
    ids: dict[str, str] = {}  # the student's other identifying cells, by the list's headings
    tag: str = ""  # the id that is printed to tell namesakes apart

    @property
    def number(self) -> str:
        return self.code.split("-")[0]

    @property
    def file_name(self) -> str:
        """Safe on any system, and short of 255 bytes even at four bytes to a letter."""
        name = f"{self.number}-{_words(self.name)}"[:50].rstrip("-")
        tag = _words(self.tag).encode()[:30].decode(errors="ignore")
        return f"{name}-{tag}".rstrip("-")

    @property
    def questions(self) -> dict[str, tuple[str, tuple[int, ...]]]:
        """The stage and the index of each entry that is marked, by its key on the form."""
        return {
            key: (name, at)
            for name in STAGES
            for key, at in entries(self.values, name).items()
            if not key.startswith(("grad_", "new_")) or key.split("_", 1)[1] in UPDATED
        }


def _words(text: str) -> str:
    """Only the letters, their marks (such as the vowel signs of Hindi) and the digits."""
    text = unicodedata.normalize("NFC", text)
    kept = (c if unicodedata.category(c)[0] in "LMN" else " " for c in text)
    return "-".join("".join(kept).split())


def record(sheets: list[Sheet]) -> str:
    givens = ["x", "y", "eta", *Network._fields]
    saved = [
        {"code": s.code, "name": s.name, "ids": s.ids, "tag": s.tag}
        | {k: np.asarray(s.values[k]).tolist() for k in givens}
        for s in sheets
    ]
    return json.dumps({"format_version": VERSION, "sheets": saved})


def load_sheets(folder: Path) -> list[Sheet]:
    path = folder / RECORD
    if not path.is_file():
        raise ValueError(f"There is no {path}. Name the folder that `irislab worksheets` wrote.")
    try:
        saved = json.loads(path.read_text(encoding="utf-8"))
        if saved["format_version"] <= VERSION:
            return [
                Sheet(
                    s["code"],
                    s["name"],
                    work(Network(*map(s.get, Network._fields)), s["x"], s["y"], s["eta"]),
                    dict(s.get("ids", {})),  # version 1 had none
                    s.get("tag", ""),
                )
                for s in saved["sheets"]
            ]
    except (KeyError, TypeError, ValueError):
        raise ValueError(
            f"{path} is damaged. Delete it, and run `irislab worksheets` again as you did before."
        ) from None
    raise ValueError(f"{path} has a newer format version than this irislab reads. Upgrade irislab.")
