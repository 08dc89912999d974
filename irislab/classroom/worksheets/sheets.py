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

    @property
    def file_name(self) -> str:
        """The number, then only the letters and digits of the name: safe on any system."""
        words = re.findall(r"[^\W_]+", unicodedata.normalize("NFC", self.name))
        return "-".join([self.code.split("-")[0], *words])[:50].rstrip("-")

    @property
    def questions(self) -> dict[str, tuple[str, tuple[int, ...]]]:
        """The stage and the index of each entry that is marked, by its key on the form."""
        return {
            key: (name, at)
            for name in STAGES
            for key, at in entries(self.values, name).items()
            if not key.startswith(("grad_", "new_")) or key.split("_", 1)[1] in UPDATED
        }


def record(sheets: list[Sheet]) -> str:
    givens = ["x", "y", "eta", *Network._fields]
    saved = [
        {"code": code, "name": name, "ids": ids}
        | {k: np.asarray(values[k]).tolist() for k in givens}
        for code, name, values, ids in sheets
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
                )
                for s in saved["sheets"]
            ]
    except (KeyError, TypeError, ValueError):
        raise ValueError(
            f"{path} is damaged. Delete it, and run `irislab worksheets` with the same arguments."
        ) from None
    raise ValueError(f"{path} has a newer format version than this irislab reads. Upgrade irislab.")
