"""The page that tells a student what went wrong first, and what followed from it."""

from html import escape

from ...blackboard import STAGES, line, symbol
from ...follow_through import Mark
from .sheets import Sheet
from .slips import diagnosis
from .writing import page

STYLE = """
body { font-size: 12pt; padding: 0 0.7em; overflow-wrap: anywhere; }
.steps th { text-align: left; padding: 0.2em; } .steps tr > * { vertical-align: baseline; }
.steps th, .steps td:first-child { white-space: nowrap; }
"""


def feedback(sheet: Sheet, typed: dict[str, str], marks: dict[str, Mark], file: str = "") -> str:
    wrong = [mark for mark in marks.values() if not mark.earned]
    body = f"<p><b>{len(marks) - len(wrong)} of {len(marks)} marks.</b></p>"
    if wrong:
        name, at = wrong[0].stage, wrong[0].at
        body += (
            f"<p>Your first wrong step is {symbol(name, at)}. {diagnosis(sheet, wrong[0])}</p>"
            f"<p>The rule is {STAGES[name].formula}. With unrounded inputs it gives</p>"
            f"<p>{line(sheet.values, name, at)}</p>"
        )
    rows = [
        f"<tr><td>{symbol(mark.stage, mark.at)}</td><td>{escape(typed.get(key, ''))}</td>"
        f"<td>{'✗ see above' if wrong and mark is wrong[0] else _verdict(mark)}</td></tr>"
        for key, mark in marks.items()
    ]
    headings = "<tr><th>Step</th><th>Your answer</th><th>Result</th></tr>"
    return _page(sheet, file, f'{body}<table class="steps">{headings}{"".join(rows)}</table>')


def held_feedback(sheet: Sheet, file: str) -> str:
    """Nothing is worked, because the student may yet be asked to do the sheet again."""
    return _page(
        sheet, file, "<p><b>This form has no mark yet.</b> Your teacher will look at it.</p>"
    )


def _page(sheet: Sheet, file: str, body: str) -> str:
    html = page("Feedback", sheet, f"<p>File: {escape(file)}</p>{body}")
    return html.replace("</style>", f"{STYLE}</style>", 1)


def _verdict(mark: Mark) -> str:
    if mark.earned:
        return "✓ right" if mark.verdict == "right" else "✓ follows from your earlier answers"
    if mark.verdict == "missing":
        return "✗ no number"
    if mark.idle:
        return "✗ a zero, or an unchanged weight, cannot earn this mark"
    return f"✗ your own working leads to {mark.expected:z.3f}"
