"""No exercise's answer is in view: in the prose, code or outputs outside `<details>`.

This finds code and numbers. Formulas, words and pictures that give an answer away need a reader.
"""

import ast
import html
import re

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from irislab.classroom.course import lessons, read_lesson
from irislab.exercises.solutions import solution_code
from irislab.exercises.tasks import TASKS

# (exercise, the start of a cell's source): why what is found in that cell is not the answer
COINCIDENCES = {}

INNERMOST_FOLD = re.compile(
    r"<details>\s*<summary>((?:(?!<details).)*?)</summary>((?!<details).)*?</details>", re.S
)
NUMBER = r"\d+\.?\d*(?:e-?\d+)?"


def unfolded(text):
    """The text without what is folded. A fold's title is in view."""
    while INNERMOST_FOLD.search(text):
        text = INNERMOST_FOLD.sub(r" \1 ", text)
    return text


def in_view(cell):
    parts = [unfolded(cell.source) if cell.cell_type == "markdown" else cell.source]
    for output in cell.get("outputs", []):
        data = output.get("data", {})
        if "text/html" in data:
            page = re.sub(
                r"<style.*?</style>|<[^>]*>", " ", unfolded(data["text/html"]), flags=re.S
            )
            parts.append(html.unescape(page))
        elif "text/markdown" in data:
            parts.append(unfolded(data["text/markdown"]))
        else:
            parts.append(data.get("text/plain", output.get("text", "")))
    return "\n;\n".join(parts)


def tokens(code):
    """One spelling for code, whatever its spacing and brackets: `net.W1 * 1.0` is `W1 * 1`."""
    code = re.sub(r"\b\w+\.(?=[Wb]\d\b)", "", code).replace("−", "-").replace("×", "*")
    found = re.findall(rf"{NUMBER}|\w+|[^\s()]", code)
    return [f"{float(word):g}" if re.fullmatch(NUMBER, word) else word for word in found]


def operations(node):
    """How much is worked out in an expression. Handing names to a function is only half a step."""
    count = 0
    for part in ast.walk(node):
        if isinstance(part, ast.Call):
            count += 1 if part.keywords else 0.5
        count += isinstance(part, ast.BinOp | ast.Compare)
    return count


def telling(solution):
    """The solution's lines that work something out, and their larger parts, each with a pattern."""
    tree = ast.parse(solution)
    lines = [n.value for n in ast.walk(tree) if isinstance(n, ast.Assign | ast.Return)]
    for node in ast.walk(tree):
        if not isinstance(node, ast.BinOp | ast.Call | ast.Compare):
            continue
        size = operations(node)
        if size < (1 if node in lines else 2):
            continue
        words = tokens(ast.unparse(node))
        called = {ast.unparse(n.func) for n in ast.walk(node) if isinstance(n, ast.Call)}
        names = {n.id for n in ast.walk(node) if isinstance(n, ast.Name)} - called - {"np"}
        names |= {word for word in words if re.fullmatch(r"[Wb]\d", word)}
        # A short expression under other names, such as `a - b`, could be anything.
        if size < 2.5 and not (size >= 2 and any(words.count(name) > 1 for name in names)):
            names = set()
        pattern = []
        for k, word in enumerate(words):
            if word not in names:
                pattern.append(re.escape(word))
            else:
                pattern.append(f"(?P={word})" if word in words[:k] else rf"(?P<{word}>[^\W\d]\w*)")
        yield ast.unparse(node), re.compile(rf"(?<!\S){' '.join(pattern)}(?!\S)")


def roundings(key, text):
    """The numbers in `text` that are `key`, to enough digits that chance is unlikely."""
    for number in re.findall(
        r"(?<![\w.])\d+(?:\.\d+)?(?!\w|\.\d)", re.sub(r"(?<=\d),(?=\d{3}\b)", "", text)
    ):
        decimals, digits = len(number.partition(".")[2]), len(number.replace(".", "").lstrip("0"))
        error = abs(float(number) - abs(key))
        exact = error < 1e-9 and digits >= 2 and number not in ("10", "100")
        rounded = error <= 0.51 * 10**-decimals and decimals > 0 and digits + (decimals > 2) >= 3
        if (exact or rounded) and not (float(number) < 10 and float(number).is_integer()):
            yield number


def leaks(cells, name, solution, key):
    """Where `cells` show the answer. Code that the exercise's own cell hands out is no secret."""
    given = " ".join(
        tokens("\n".join(c.source for c in cells if c.metadata.get("exercise") == name))
    )
    secrets = [(code, pattern) for code, pattern in telling(solution) if not pattern.search(given)]
    functions = re.findall(r"^def (\w+)", solution, re.M)
    found = []
    for number, cell in enumerate(cells):
        if any(name == whose and cell.source.startswith(start) for whose, start in COINCIDENCES):
            continue
        text = in_view(cell)
        spelt = " ".join(tokens(text))
        shown = [code for code, pattern in secrets if pattern.search(spelt)]
        if isinstance(key, int | float):
            shown += roundings(key, text)
        for arguments in re.findall(r"^source\((.*?)\)", cell.source, re.M | re.S):
            sound = re.findall(r"\w+", re.sub(r"faulty\.\w+", "", arguments))
            shown += [f"source({function})" for function in functions if function in sound]
        if shown:
            found.append(f"{name}: cell {number} ({cell.source[:40]!r}) shows {sorted(set(shown))}")
    return found


@pytest.mark.parametrize("path", lessons(), ids=lambda path: path.stem)
def test_no_answer_is_in_view(path):
    cells, found = read_lesson(path).cells, []
    for cell in cells:
        if name := cell.metadata.get("exercise"):
            found += leaks(cells, name, solution_code(name), TASKS[name].right)
    assert not found, "\n".join(found)


SOLUTION = "def hidden(e_o, net, h):\n    back = e_o @ net.W2.T\n    return back * (h * (1.0 - h))"


def showing(kind, text):
    return new_code_cell(outputs=[new_output("display_data", {kind: text})])


def fold(text, title="Answer"):
    return f"<details><summary>{title}</summary>\n\n{text}\n\n</details>"


@pytest.mark.parametrize(
    "cell",
    [
        new_code_cell("print((e_o@W2.T).round(2))"),
        new_code_cell("slope = 2 * a*(1-a)"),
        new_code_cell("source(network.forward, network.hidden)"),
        new_code_cell("# a picture\nh * (1 - h)", metadata={"jupyter": {"source_hidden": True}}),
        new_code_cell(outputs=[new_output("stream", text="[ 0.1  -0.0632]")]),
        new_markdown_cell("So it is `h * (1 - h)`."),
        new_markdown_cell(f"{fold('a')} It is $-0.063$. {fold('b')}"),
        new_markdown_cell(fold("a", title="Why 0.06318?")),
        new_markdown_cell(fold("0.0632").replace("<details>", "<details open>")),
        showing("text/html", "<table><tr><td>0.0632</td></tr></table>"),
        showing("text/markdown", f"```python\n{SOLUTION}\n```"),
        showing("text/plain", "np.float64(-0.06318)"),
    ],
)
def test_a_planted_leak_is_found(cell):
    assert leaks([cell], "hidden", SOLUTION, -0.06318)


@pytest.mark.parametrize(
    "cell",
    [
        new_markdown_cell(fold(f"{fold('a')} {SOLUTION} 0.0632")),
        showing("text/html", fold("<pre>0.0632</pre>")),
        new_code_cell("a * (1 - b), x @ W.T, 0.06, 10.0632, 0.0639"),
        new_code_cell("back = e_o @ net.W2.T\n...", metadata={"exercise": "hidden"}),
    ],
)
def test_what_is_folded_or_given_or_different_is_no_leak(cell):
    assert not leaks([cell], "hidden", SOLUTION, -0.06318)
