"""From returned files to a grade table, feedback and the gradebook's file."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from ..._support.files import spreadsheet, write_new
from ..._support.names import fold
from .feedback import feedback, held_feedback
from .forms import Form
from .gradebook import gradebooks
from .returned import printable, read_returned
from .scoring import score
from .senders import Sender, Senders
from .sheets import Sheet, load_sheets

HIDDEN = re.compile(r"(^|/)(\.[^./]|~\$)|(Thumbs\.db|desktop\.ini|\.html?)$", re.IGNORECASE)
RECEIPT = re.compile(r"_attempt_[\d-]+\.txt$|receipt[^/]*\.(txt|pdf)$", re.IGNORECASE)
WORKING = re.compile(r"\.(jpe?g|png|heic|pdf)$", re.IGNORECASE)
HEADER = ["sheet", "name", "marks", "out of", "first wrong step", "file", "note"]


@dataclass
class Row:
    sheet: Sheet | None  # of the student whom it is listed against
    file: str = ""
    notes: list[str] = field(default_factory=list)
    total: int | None = None
    first_wrong: str = ""
    page: str = ""  # every form that could be read has one
    doubtful: bool = False  # the teacher must look before this student's mark is passed on

    @property
    def code(self) -> str:
        return self.sheet.code if self.sheet else ""


def mark(folder: Path, returned: Path) -> tuple[Path, list[str]]:
    """Mark the forms in a folder or zip. Gives the new folder of results, and what to report."""
    sheets = {sheet.code: sheet for sheet in load_sheets(folder)}
    rows, skipped = _rows(returned, sheets)
    if not rows:
        raise ValueError(f"There are no forms in {str(returned)!r}.")
    files = _pages(rows)
    report = []
    for row in rows:
        for note in row.notes:
            report.append(
                f"{row.file}: {note}" if row.page else f"{row.file} was not marked: {note}"
            )
    if skipped:
        files["skipped.csv"] = spreadsheet([["file"], *([row.file] for row in skipped)])
        report.append(f"Receipts, web pages and hidden files: {len(skipped)}, in skipped.csv.")
    title = printable(f"Worksheet {folder.resolve().name}")
    for name, book in gradebooks(list(sheets.values()), _settled(rows), title).items():
        files[name] = spreadsheet([*book.top, *book.students.values()])
        report.append(f"{name} has the marks of {len(book.students)} of {len(sheets)} students.")
        for row in rows:
            if row.total is not None and row.code not in book.students:
                row.notes.append(f"left out of {name}")
    listed = {row.code for row in rows}
    rows += [Row(sheet, notes=["no form"]) for code, sheet in sheets.items() if code not in listed]
    files["grades.csv"] = _table(rows, sheets)

    # A teacher may have edited the last grade table, so every run gets a folder of its own.
    candidates = (folder / ("marks" if k == 1 else f"marks-{k}") for k in count(1))
    out = next(path for path in candidates if not path.exists())
    write_new({out / name: text for name, text in files.items()}, private=[out])
    return out, list(map(printable, report))


def _rows(returned: Path, sheets: dict[str, Sheet]) -> tuple[list[Row], list[Row]]:
    """A row for every file: those for the grade table, and those that need no attention."""
    senders = Senders(sheets.values())
    rows, litter = [], []
    for name, form in read_returned(returned, sheets):
        sender, file = senders.of(name), printable(name)
        owner = sheets[min(sender.codes)] if len(sender.codes) == 1 else None
        if HIDDEN.search(name) or (isinstance(form, str) and RECEIPT.search(name)):
            litter.append(Row(owner, file, ["it is a receipt, a web page or a hidden file"]))
        elif isinstance(form, str):
            # It may be a later form than the one that was read, unless it is a scan of working.
            rows.append(Row(owner, file, [printable(form)], doubtful=not WORKING.search(name)))
        else:
            rows.append(_marked(form, file, sender, owner, sheets))
    listed = {"", *(row.code for row in rows)}
    skipped: list[Row] = []
    for row in litter:  # a student who sent nothing else did still send something
        (skipped if row.code in listed else rows).append(row)
        listed.add(row.code)
    return rows, skipped


def _marked(
    form: Form, file: str, sender: Sender, owner: Sheet | None, sheets: dict[str, Sheet]
) -> Row:
    sheet, doubts = form.sheet, []
    if sender.codes and sheet.code not in sender.codes:
        carried = f"it carries the sheet {sheet.code} {sheet.name}".strip()
        if sender.filed:
            note = printable(f"held: filed under {sender.filed!r}, but {carried}")
            return Row(owner, file, [note], page=held_feedback(owner or sheet, file), doubtful=True)
        doubts.append(f"the file is named after another student, but {carried}")
    elif sender.filed and sheet.name and not sender.codes:
        doubts.append(f"filed under {sender.filed!r}, who is not on the class list")
    sheet = sheet._replace(name=sheet.name or form.typed.get("name", ""))
    marks, held, notes = score(form, sheets)
    signed = form.typed.get("name", "").lstrip("'")
    if signed and "\ufffd" not in signed and fold(signed) != fold(sheet.name):
        (notes if sender.filed and owner else doubts).append(f"the form is signed {signed!r}")
    if sender.filed and len(sender.codes) > 1:
        notes.append("filed under a name that students share, so only the sheet's code tells whose")
    if held:
        return Row(sheet, file, notes + doubts, page=held_feedback(sheet, file), doubtful=True)
    total = sum(mark.earned for mark in marks.values())
    first_wrong = next((key for key, mark in marks.items() if not mark.earned), "")
    page = feedback(sheet, form.typed, marks, file)
    return Row(sheet, file, notes + doubts, total, first_wrong, page, bool(doubts))


def _pages(rows: list[Row]) -> dict[str, str]:
    """The feedback by file name. Several forms of one student are numbered, and noted as such."""
    copies = Counter(row.code for row in rows if row.page)
    pages: dict[str, str] = {}
    for row in rows:
        if row.page and row.sheet:
            name = row.sheet.file_name
            if copies[row.code] > 1:
                row.notes.append(f"one of {copies[row.code]} forms for this sheet")
                name += f"-{len(pages) + 1}"
            pages[f"feedback/{name}.html"] = row.page
    return pages


def _settled(rows: list[Row]) -> dict[str, int]:
    """The mark of each student whose files leave no doubt about it."""
    totals = defaultdict(set)
    for row in rows:
        if row.total is not None:
            totals[row.code].add(row.total)
    doubtful = {row.code for row in rows if row.doubtful}
    return {code: min(t) for code, t in totals.items() if len(t) == 1 and code not in doubtful}


def _table(rows: list[Row], sheets: dict[str, Sheet]) -> str:
    headings = list(dict.fromkeys(heading for sheet in sheets.values() for heading in sheet.ids))
    lines: list[list] = [HEADER + [f"{k} (class list)" if k in HEADER else k for k in headings]]
    for row in sorted(rows, key=lambda row: (not row.code, len(row.code), row.code)):
        sheet = row.sheet
        name, out_of, ids = (sheet.name, len(sheet.questions), sheet.ids) if sheet else ("", "", {})
        note = ("unreadable: " if row.file and not row.page else "") + "; ".join(row.notes)
        cells = [row.code, name, row.total, out_of, row.first_wrong, row.file, note]
        lines.append(cells + [ids.get(heading, "") for heading in headings])
    return spreadsheet(lines)
