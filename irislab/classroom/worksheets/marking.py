"""From returned forms to a grade table and feedback."""

from collections import Counter
from itertools import count
from pathlib import Path

from ..._support.files import spreadsheet, write_new
from ..._support.names import fold
from .feedback import feedback
from .forms import read_form
from .scoring import score
from .sheets import load_sheets


def mark(folder: Path, returned: Path) -> tuple[Path, list[str]]:
    """Mark every form under `returned`. Gives the new folder of results, and the problems met."""
    sheets = {sheet.code: sheet for sheet in load_sheets(folder)}
    if not returned.is_dir():
        raise ValueError(f"There is no folder {str(returned)!r}.")
    forms, problems, unread = [], [], []
    for path in sorted(returned.rglob("*")):
        is_litter = path.name.startswith((".", "~$")) or path.suffix == ".html"
        if path.is_file() and not is_litter:
            try:
                forms.append(read_form(path, sheets))
            except (ValueError, OSError) as error:
                problems.append(f"{path.relative_to(returned)} was not marked: {error}")
                unread.append(
                    ["", "", "", "", "", path.relative_to(returned), f"unreadable: {error}"]
                )
    if not forms and not problems:
        raise ValueError(f"There are no forms in {str(returned)!r}.")

    # A teacher may have edited the last grade table, so every run gets a folder of its own.
    candidates = (folder / ("marks" if k == 1 else f"marks-{k}") for k in count(1))
    out = next(path for path in candidates if not path.exists())
    copies = Counter(form.sheet.code for form in forms)
    files: dict[Path, str] = {}
    grades: list[list] = []
    for form in forms:
        sheet = form.sheet._replace(name=form.sheet.name or form.typed.get("name", ""))
        marks, held, notes = score(form, sheets)
        first_wrong = next((key for key, mark in marks.items() if not mark.earned), "")
        signed = form.typed.get("name", "").lstrip("'")
        if signed and "\ufffd" not in signed and fold(signed) != fold(sheet.name):
            notes.append(f"the form is signed {signed!r}")
        file_name = sheet.file_name
        if copies[sheet.code] > 1:
            notes.append(f"one of {copies[sheet.code]} forms for this sheet")
            file_name += f"-{len(files) + 1}"
        source = form.path.relative_to(returned)
        problems += [f"{source}: {note}" for note in notes]
        total = "" if held else sum(mark.earned for mark in marks.values())
        grades.append(
            [sheet.code, sheet.name, total, len(marks), first_wrong, source, "; ".join(notes)]
        )
        page = feedback(sheet, form.typed, marks)
        files[out / "feedback" / f"{file_name}.html"] = page
    for sheet in sheets.values():
        if not copies[sheet.code]:
            grades.append([sheet.code, sheet.name, "", len(sheet.questions), "", "", "no form"])
    grades.sort(key=lambda row: row[0])
    header = ["sheet", "name", "marks", "out of", "first wrong step", "file", "note"]
    write_new(files | {out / "grades.csv": spreadsheet([header, *grades, *unread])})
    return out, problems
