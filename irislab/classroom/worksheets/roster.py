"""Who is who: telling namesakes apart, and finding a list's students among a set's sheets."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from ..._support.names import fold, key
from .sheets import Sheet


class Student(NamedTuple):
    name: str
    ids: dict[str, str]  # by the class list's headings, in its order


def personal(ids: dict[str, str]) -> dict[str, str]:
    """The ids that are one student's own. Canvas needs the others back, but they are shared."""
    shared = ("section", "rootaccount")
    return {key(h): cell for h, cell in ids.items() if cell and key(h) not in shared}


def spelling(name: str) -> str:
    """One spelling for 'Okoro, Ama' and 'Ama Okoro', since exports differ."""
    return " ".join(sorted(fold(name).replace(",", " ").split()))


def tag(student: Student, namesakes: list[dict[str, str]]) -> str:
    """The one id to print beside a shared name, if possible one that the student knows."""
    own = personal(student.ids)
    taken = Counter(cell for ids in namesakes for cell in personal(ids).values())
    known_first = sorted(own, key=lambda h: not re.search("number|mail|username|login", h))
    unique = (own[h] for h in known_first if taken[own[h]] <= list(own.values()).count(own[h]))
    return next(unique, "") if len(namesakes) > 1 else ""


def enrol(sheets: list[Sheet], students: list[Student]) -> tuple[list[Sheet], list[Student]]:
    """The sheets, with the ids that the list adds to them, and the students who have none yet."""
    # A student who is in two groups may be listed twice.
    rows = {
        (s.name, *personal(s.ids).items()) if personal(s.ids) else k: s
        for k, s in enumerate(students)
    }
    students = list(rows.values())
    old, new = _lasting_ids(sheets, students), _lasting_ids(students, sheets)
    by_id = {pair: k for k, ids in enumerate(old) for pair in ids.items()}
    owner: dict[int, Student] = {}
    waiting = defaultdict(list)
    for row, student in enumerate(students):
        found = [by_id[pair] for pair in new[row].items() if pair in by_id]
        if found and found[0] not in owner:
            owner[found[0]] = student
        else:
            waiting[spelling(student.name)].append(row)

    free = defaultdict(list)
    for k, sheet in enumerate(sheets):
        if k not in owner:
            free[spelling(sheet.name)].append(k)
    late: dict[int, Student] = {}
    written = {sheet.name for sheet in sheets}
    for name, group in waiting.items():
        group.sort(key=lambda row: students[row].name not in written)  # Li Wei is not Wei Li
        # A sheet with another id under the same heading is a namesake's.
        places = [k for k in free[name] if not old[k].keys() & new[group[0]].keys()]
        has_ids = any(personal(students[row].ids) for row in group)
        if places and has_ids and max(len(places), len(group)) > 1:
            print(f"Nothing tells which {students[group[0]].name!r} is which, so no ids are added.")
            for row in group:
                students[row] = Student(students[row].name, {})
        owner |= {k: students[row] for k, row in zip(places, group)}
        late |= {row: students[row] for row in group[len(places) :]}

    kept = list(sheets)
    for k, sheet in enumerate(sheets):
        if k not in owner:
            print(f"{sheet.file_name} is not on this list, and stays in the set.")
            continue
        if spelling(owner[k].name) != spelling(sheet.name):
            print(f"{owner[k].name!r} has the id of {sheet.file_name}, and keeps that sheet.")
        added = {
            h: cell
            for h, cell in owner[k].ids.items()
            if h not in sheet.ids or (cell and cell != sheet.ids[h].lstrip("0"))
        }
        kept[k] = sheet._replace(ids=sheet.ids | added)
    return kept, [late[row] for row in sorted(late)]


def _lasting_ids(
    people: Sequence[Sheet | Student], others: Sequence[Sheet | Student]
) -> list[dict[str, str]]:
    """Each one's ids, less any column that is shared or has passed on, as row numbers do."""
    holders = defaultdict(list)
    for side, group in enumerate([people, others]):
        for person in group:
            for heading, cell in personal(person.ids).items():
                holders[heading, _plain(cell)].append((side, spelling(person.name)))
    unsure = set()
    for (heading, cell), held in holders.items():
        sides, names = map(set, zip(*held))
        is_row_number = (
            cell.isdecimal() and len(cell) < 5 and int(cell) <= len(people) + len(others)
        )
        if len(sides) < len(held) or (is_row_number and len(names) > 1):
            unsure.add(heading)
    return [{h: _plain(c) for h, c in personal(p.ids).items() if h not in unsure} for p in people]


def _plain(cell: str) -> str:
    """An id as it compares, even after a spreadsheet has dropped its leading zeros."""
    return fold(cell).lstrip("0") or "0"
