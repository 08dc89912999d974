"""The marks in the layouts that Canvas, Moodle and Blackboard import."""

from collections import Counter
from typing import NamedTuple

from .sheets import Sheet

CANVAS = ["ID", "SIS User ID", "SIS Login ID", "Section"]


class Book(NamedTuple):
    top: list[list]
    students: dict[str, list]  # each one's row, by the code of their sheet


def platform_ids(sheet: Sheet) -> dict[str, str]:
    """What each platform whose headings the class list had knows this student by."""
    ids = sheet.ids
    if "ID" in ids and ids.keys() & CANVAS[1:]:
        return {"canvas": ids["ID"]}
    if "Username" in ids and not ids.keys() & {"ID number", "Email address"}:
        return {"blackboard": ids["Username"]}
    return {"moodle-worksheet": ids["Identifier"]} if "Identifier" in ids else {}


def gradebooks(sheets: list[Sheet], marks: dict[str, int], title: str) -> dict[str, Book]:
    """Each file, by its name. A student who is not in `marks` gets no row at all, because an
    empty cell would erase a grade that the platform already has.
    """

    def graded(heading: str) -> list[Sheet]:
        # Moodle gives a row with no id to the student of the row above.
        uses = Counter(sheet.ids.get(heading, "").casefold() for sheet in sheets)
        own = {value for value in uses if value and uses[value] == 1}
        return [s for s in sheets if s.code in marks and s.ids.get(heading, "").casefold() in own]

    platforms = {platform for sheet in sheets for platform in platform_ids(sheet)}
    books = {}
    if "canvas" in platforms:
        points = ["Points Possible", *[""] * len(CANVAS), len(sheets[0].questions)]
        rows = {
            s.code: [s.name, *(s.ids.get(k, "") for k in CANVAS), marks[s.code]]
            for s in graded("ID")
        }
        books["canvas.csv"] = Book([["Student", *CANVAS, title], points], rows)
    if "blackboard" in platforms:
        rows = {s.code: [s.ids["Username"], marks[s.code]] for s in graded("Username")}
        books["blackboard.csv"] = Book([["Username", title]], rows)
    # Moodle's import asks which column is which, so addresses serve under any heading.
    headings = [k for s in sheets for k, v in s.ids.items() if "@" in v or k == "ID number"]
    if headings and "canvas" not in platforms:
        key = max(dict.fromkeys(headings), key=lambda heading: len(graded(heading)))
        rows = {s.code: [s.ids[key], s.name, marks[s.code]] for s in graded(key)}
        books["moodle.csv"] = Book([[key, "Full name", title]], rows)
    if "moodle-worksheet" in platforms:
        header = ["Identifier", "Full name", "Grade", "Last modified (grade)"]
        rows = {
            s.code: [s.ids["Identifier"], s.name, marks[s.code], ""] for s in graded("Identifier")
        }
        books["moodle-worksheet.csv"] = Book([header], rows)
    return books
