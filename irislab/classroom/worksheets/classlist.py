"""The students' names and ids, from a class list as a platform or a spreadsheet saves it."""

import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from ..._support.names import fold, key
from ...tables.cells import read_cells
from .roster import Student, personal, spelling

# Headings are matched as `key` spells them: in lower case, without spaces or brackets.
ROLE = r"(student|pupil|learner|participant)'?s?"
PART = rf"({ROLE})?(first|last|given|family|sur|fore)-?names?"
NAME = rf"({ROLE})?(full)?names?(ofstudent)?|{ROLE}|{PART}|firstname/(last|sur)name"
ID = rf"identifier|(id|{ROLE})(id|number|no)|e-?mail(address)?|username|login|section|rootaccount"
ID_CELL = r"\S+@\S+|[A-Za-z/-]*\d{4,}[A-Za-z]?"  # under any heading: no grade looks like this
TOTAL = r"points possible|(grand )?totals?( students)?\W*\d*|average|\W*"
REMARK = r".*:.*|mean|count|\d{1,3}( students)?"  # not a student, unless the row has an id


def read_class_list(path: str | Path, name_columns: Sequence[str] = ()) -> list[Student]:
    """`name_columns` are headings or, in a list that has none, column numbers."""
    cells = read_cells(path, spaces=False)
    top = _heading_row(cells, name_columns)
    headings = {c: (cells.at[top, c] if top else "") or f"column {c}" for c in cells}
    body = cells.loc[top + 1 :]
    if top:
        body = body[(body != cells.loc[top]).any(axis=1)]  # headings may be repeated on each page
    if body.empty:
        raise ValueError(f"{Path(path).name} holds no names.")
    if name_columns:
        columns = _chosen(headings, name_columns)
    else:
        columns = _headed(body, headings) if top else _bare(body, Path(path).expanduser())
    if not columns:
        row = top or cells.head(20).map(bool).sum(axis=1).idxmax()
        raise ValueError(
            f"It is not clear which columns of {Path(path).name} hold the names. Row {row} has "
            f"{[cell for cell in cells.loc[row] if cell]}. Give their headings, as in "
            '--name-columns "Given" "Family", or put the heading \'name\' above them. '
            "If there are no headings, give their numbers, as in --name-columns 1 2."
        )
    id_columns = [c for c in body if c not in columns and _holds_ids(headings[c], body[c])]
    students = []
    for number, row in body.iterrows():
        name = unicodedata.normalize("NFC", " ".join(" ".join(row[columns]).split()))
        student = Student(name, {headings[c]: row[c] for c in id_columns})
        if _is_student(student):
            students.append(student)
        elif name or personal(student.ids):
            print(f"Row {number} gets no sheet: {name or 'it has no name'!r}.")
    if not students:
        raise ValueError(f"{Path(path).name} holds no names.")
    return students


def _is(pattern: str, heading: str) -> bool:
    return bool(re.fullmatch(pattern, key(heading).rstrip(":*")))


def _is_id(heading: str) -> bool:
    return _is(ID, heading) or bool(re.search(r"(\b|_)id$", fold(heading)))


def _mostly_words(column: pd.Series) -> bool:
    words = [bool(re.search(r"[^\W\d]", cell)) and "@" not in cell[1:] for cell in column if cell]
    return 2 * sum(words) > len(words)


def _heading_row(cells: pd.DataFrame, wanted: Sequence[str]) -> int:
    """The row with the most known headings, since a title may say 'Name' too. 0 if none."""
    if wanted and all(map(str.isdecimal, wanted)):
        return cells.index[0] if _heads_numbers(cells) else 0
    best, most, widest = 0, 0, 1
    for number, row in zip(cells.index[:20], cells.to_numpy().tolist()):
        width = sum(map(bool, row))
        if wanted and set(map(key, wanted)) <= set(map(key, row)):
            known = width
        else:
            # "Student" is also what a column of roles holds, below other full rows or repeatedly.
            names = [c for c, cell in zip(cells, row) if _is(NAME, cell) and not wanted]
            is_role = [
                _is(ROLE, cells.at[number, c])
                and (width <= widest > 1 or list(cells[c]).count(cells.at[number, c]) > 1)
                for c in names
            ]
            known = 0 if all(is_role) else len(names) + sum(map(_is_id, row))
        if known and known >= most and not (best and row == list(cells.loc[best])):
            best, most = number, known
        widest = max(widest, width)
    return best


def _chosen(headings: dict[int, str], wanted: Sequence[str]) -> list[int]:
    found = [
        [c for c, heading in headings.items() if key(one) in (key(heading), str(c))]
        for one in wanted
    ]
    return [columns[0] for columns in found] if all(len(c) == 1 for c in found) else []


def _headed(body: pd.DataFrame, headings: dict[int, str]) -> list[int]:
    """The columns that give each part of the name once, or none if that is not certain."""
    words = [c for c in headings if _mostly_words(body[c]) and not _is_id(headings[c])]
    named = [c for c in words if _is(NAME, headings[c])]
    parts = [c for c in named if _is(PART, headings[c])]
    whole = [c for c in named if c not in parts]
    others = [headings[c] for c in words if c not in named]
    if len(parts) > 1:
        return parts if len(parts) == 2 else []
    if len(whole) != 1:
        return [] if whole or others else parts
    if parts:  # beside 'Surname', 'Name' may be all of the name or the rest of it
        pairs = zip(body[parts[0]], body[whole[0]])
        return whole if all(fold(part) in fold(name) for part, name in pairs) else named
    is_half = not any(" " in name for name in body[whole[0]])
    return [] if is_half and any(re.search(r"\wname", fold(h)) for h in others) else whole


def _bare(body: pd.DataFrame, path: Path) -> list[int]:
    """The columns of words, unless the first row might be a title or headings that we lack."""
    columns = [c for c in body if _mostly_words(body[c]) and not _holds_ids("", body[c])]
    shapes = body.map(lambda cell: tuple(bool(re.search(p, cell)) for p in (r"\d", "@", " ")))
    stands_out = len(body) > 2 and (
        body.index[1] > body.index[0] + 1
        or any(shapes[c].iloc[0] not in set(shapes[c].iloc[1:]) for c in body if len(columns) == 1)
    )
    is_heading = _heads_numbers(body) or any(re.search(r"names?\b", fold(c)) for c in body.iloc[0])
    if len(columns) == 2 == body.shape[1]:
        # Two words look like two headings, unless they were typed as one name: "Okoro, Ama".
        is_heading |= body.attrs["separator"] != "," or path.read_bytes().count(b", ") < len(body)
    has_gaps = (body[columns] == "").to_numpy().any()
    return [] if len(columns) > 2 or stands_out or is_heading or has_gaps else columns


def _heads_numbers(cells: pd.DataFrame) -> bool:
    """Has the first row a plain word over a column of numbers or addresses?"""
    return any(
        re.fullmatch(r"[^\d@]+", cells[c].iloc[0]) and cells[c].iloc[1:].str.contains(r"\d|@").all()
        for c in cells
        if len(cells) > 1
    )


def _holds_ids(heading: str, column: pd.Series) -> bool:
    filled = [cell for cell in column if cell]
    is_other = re.search(
        r"phone|mobile|birth|parent|last|total|score|points|\(\d+\)", fold(heading)
    )
    looks_so = len(set(filled)) == len(filled) > 0 and all(re.fullmatch(ID_CELL, c) for c in filled)
    return _is_id(heading) or (looks_so and not is_other)


def _is_student(student: Student) -> bool:
    """Not a row of totals, Canvas's test student or Blackboard's preview user."""
    name, own = fold(student.name), personal(student.ids)
    is_canvas = "section" in map(key, student.ids)
    is_test = is_canvas and spelling(name) == "student test" and "sisuserid" not in own
    is_summary = re.fullmatch(TOTAL, name) or (re.fullmatch(REMARK, name) and not own)
    return not (is_test or is_summary or own.get("username", "").endswith("_previewuser"))
