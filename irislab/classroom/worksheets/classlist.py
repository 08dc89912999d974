"""The students' names, from a class list as a spreadsheet saves it."""

import re
import unicodedata
from pathlib import Path

from ..._support.names import fold
from ...tables.cells import read_cells

NAME_HEADING = re.compile(
    r"((student|pupil|full|first|last|given|family|sur|fore|vor|nach)[ _'s-]*)?names?( of student)?"
    r"|students?|pupils?|learners?|participants?|nom|prénom|nombre|apellidos?|nome|cognome|naam"
)


def read_class_list(path: str | Path) -> list[str]:
    """The names under a heading such as 'name', or in a bare list with one on each row."""
    cells = read_cells(path, spaces=False)
    for row in cells.index[:20]:
        columns = [c for c in cells if NAME_HEADING.fullmatch(fold(cells.at[row, c]))]
        if columns:
            cells = cells.loc[row + 1 :, columns]
            break
    else:
        # Without a heading, numbers and e-mail addresses are the only columns we can rule out.
        is_word = cells.map(lambda cell: bool(re.search(r"[^\W\d]", cell)) and "@" not in cell[1:])
        cells = cells.loc[:, is_word.sum() > len(cells) / 2]
        set_apart = len(cells) > 2 and cells.index[1] > cells.index[0] + 1
        partly_filled = (cells == "").to_numpy().any()
        if (
            cells.shape[1] > 2
            or set_apart
            or partly_filled
            or not is_word[cells.columns].all(axis=None)
        ):
            raise ValueError(
                f"It is not clear which cells of {Path(path).name} are names. "
                "Put the heading 'name' above them."
            )
    names = [" ".join(" ".join(row).split()) for row in cells.to_numpy().tolist()]
    if not any(names):
        raise ValueError(f"{Path(path).name} holds no names.")
    return [unicodedata.normalize("NFC", name) for name in names if name]
