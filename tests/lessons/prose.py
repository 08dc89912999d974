"""Tie the numbers in a lesson's prose to its code: `python tests/lessons/prose.py NOTEBOOK ...`.

Checked are decimals, percentages, counts such as "43 of 45", and whole numbers from 10 up. Each
must round from a number in the code or stored output of the two code cells above it or the one
below. docs/development.md gives the rules for exercises and summaries, and the two kinds of note.
"""

import json
import re
import sys
from pathlib import Path

ABOVE, BELOW = 2, 1
DIGITS = r"(?:\d{1,3}(?:[,_]\d{3})+(?!\d)|\d+)(?:\.\d+)?(?:e[-+]?\d+)?"
MINUS = r"(?<![\w)}\]%-])-"  # a sign, and not a hyphen
NUMBER = re.compile(rf"\d+ of \d+\b(?!\.\d)|(?:{MINUS})?(?<![\w.]){DIGITS}%?")
NOTE = re.compile(r"<!-- *(?:given|from section (\S+)): *([^(>]*?) *(\(.+?\))? *-->", re.S)
NOT_RESULTS = re.compile(
    r"""```.*?``` | `[^`]*` | <!--.*?--> | \]\([^)]*\)    # code, notes and links' addresses
    | ^\#+\ [\d.]+\w? | \[\d\d\w?\ | ^\ *\d+\.\           # numbers of headings, links and lists
    | \b(?:lesson|section|exercise)s?\ \d[\d.]*(?:(?:,|\ and|\ to|\ or)\ \d[\d.]*)*
    | [Aa]bout\ \d+\ minutes | \|\ \d+\ \|$                  # the time that a lesson takes
    | \b10(?=\^) | [_^]\{[^}]*\}                          # powers and subscripts
    | \b(?:19|20)\d\ds?\b(?![%.]\d|%|\ (?:of|epochs|rows|steps|updates))  # years
    """,
    re.S | re.M | re.X | re.I,
)


def numbers(text):
    text = text.replace("−", "-").replace("\\%", "%")
    text = re.sub(r"(?<=\d) ?(?:%|per ?cent)", "%", text)
    text = re.sub(r"(?<=\d) (?:out of the|out of|of the) (?=\d)", " of ", text)
    return NUMBER.findall(re.sub(r"\\[a-z]+", " ", text))


def value(number):
    return float(number.rstrip("%").replace(",", ""))


def agrees(quoted, shown):
    """Whether the prose may write `quoted` for the number `shown`."""
    if " of " in quoted:
        return quoted == shown
    if " of " in shown:
        return any(agrees(quoted, part) for part in shown.split(" of "))
    wanted, found = value(quoted), value(shown)
    if quoted.endswith("%") and not shown.endswith("%"):
        if "." not in shown:
            return False
        found *= 100  # a share
    elif shown.endswith("%") and not quoted.endswith("%"):
        found /= 100
    if wanted >= 0:
        found = abs(found)  # prose may give only the size
    digits, _, exponent = quoted.rstrip("%").partition("e")
    last_place = 10.0 ** (int(exponent or 0) - len(digits.partition(".")[2]))
    return abs(wanted - found) <= last_place * 0.500001


def source(cell):
    return "".join(cell["source"])


def evidence(cells):
    """The numbers in these cells and in their outputs."""
    texts = []
    for cell in cells:
        texts.append(source(cell))
        for output in cell.get("outputs", []):
            texts.append("".join(output.get("text", "")))
            for kind, form in output.get("data", {}).items():
                if kind == "text/html":
                    texts.append(re.sub(r"(?s)<style.*?</style>|<.*?>", " ", "".join(form)))
                elif kind.startswith("text/"):
                    texts.append("".join(form))
    return numbers("\n".join(texts))


def is_evidence(cell):
    return cell["cell_type"] == "code" and "exercise" not in cell["metadata"]


def near(cells, k):
    """The cells that the prose of cell `k` may quote."""
    above, below = (list(filter(is_evidence, side)) for side in (cells[:k], cells[k:]))
    nearby = above[-ABOVE:] + below[:BELOW]
    if "help" in cells[k]["metadata"]:  # the exercise's statement, and the solution's own code
        return [*nearby, *cells[k - 2 : k], solution(cells[k])]
    if k + 2 < len(cells) and "help" in cells[k + 2]["metadata"]:  # a statement, with its givens
        return [*nearby, solution(cells[k + 2])]
    return nearby


def solution(cell):
    """A help cell's code, in which subtracting 0.5 stands for a given of -0.5."""
    code = "".join(re.findall(r"```python(.*?)```", source(cell), re.S))
    return {"source": code.replace(" - ", " -")}


def sections(cells):
    """For each cell, the number of its section, or the first word of an unnumbered heading."""
    current = ""
    for cell in cells:
        if cell["cell_type"] == "markdown" and (heading := re.match(r"## (\S+)", source(cell))):
            current = heading[1].rstrip(":")
        yield current


def problems(cells):
    """A message for each number that nothing supports, and for each note that is of no use."""
    section, tied = list(sections(cells)), []
    for k, cell in enumerate(cells):
        if cell["cell_type"] != "markdown":
            continue
        place = f"cell {k + 1} ({' '.join(source(cell).split())[:40]!r}...)"
        quotes = numbers(NOT_RESULTS.sub(" ", source(cell)))
        shown = evidence(near(cells, k)) + (tied if section[k] == "Summary" else [])
        noted = {}
        for elsewhere, listed, reason in NOTE.findall(source(cell)):
            there = [c for c, s in zip(cells, section) if s == elsewhere and is_evidence(c)]
            if not elsewhere and not reason:
                yield f"{place}: say in brackets where the given {listed} comes from."
            for number in numbers(listed):
                noted[number] = evidence(there) if elsewhere else [number]
                if number not in quotes:
                    yield f"{place}: a note names {number}, but the prose does not. Mend either."
        for quoted in dict.fromkeys(quotes):
            if re.fullmatch(r"-?\d", quoted):
                continue
            candidates = noted.get(quoted, shown)
            if any(agrees(quoted, number) for number in candidates):
                tied.append(quoted)
            else:
                where = "of the section that its note names" if quoted in noted else "near it"
                yield f"{place}: {quoted} is not in the code or output {where}."


ADVICE = f"""
A number must round from one in the {ABOVE} code cells above its prose or the {BELOW} below.
Refresh the stored outputs if they are old. Then, best first: correct the number, print it in a cell
nearby, or end the Markdown cell with a note:
    <!-- from section 6.5: 96.8%, 43 of 45 -->    if that section of this lesson shows it
    <!-- given: 1.96, 95% (the normal curve) -->  if it is no result of the code"""


def report(path):
    """What is wrong in a notebook and what to do about it, or "" if nothing is."""
    found = [f"{path.name}, {line}" for line in problems(json.loads(path.read_bytes())["cells"])]
    return "\n".join([*found, ADVICE]) if found else ""


if __name__ == "__main__":
    reports = [report(Path(name)) for name in sys.argv[1:] or sys.exit(__doc__)]
    sys.exit("\n\n".join(filter(None, reports)) or None)
