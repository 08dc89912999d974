"""How often the checker finds a slip's line: `python tests/exercises/slips.py [FILE]`.

In slips.txt, «right¦slip¦slip» marks the choices. Each slip is tried with the rest left right.
"""

import linecache
import math
import re
import sys
import time
from pathlib import Path

import numpy as np

from irislab import exercises, network

SLIPS = Path(__file__).with_suffix(".txt")
CHOICE = re.compile("«(.*?)»")


def typed(source):
    """The function `f` of a notebook cell, with its source where IPython keeps it."""
    cell = f"<cell {hash(source)}>"
    linecache.cache[cell] = (len(source), None, source.splitlines(True), cell)
    scope = {**vars(network), "np": np, "math": math, "__name__": "__main__"}
    exec(compile(source, cell, "exec"), scope)
    return scope["f"]


def right(text):
    return CHOICE.sub(lambda choice: choice[1].split("¦")[0], text)


def answers(path=SLIPS):
    return re.findall(r"## (\w+)\n([^#]+)", path.read_text(encoding="utf-8"))


def slips(answers):
    """The exercise, the source and the faulty line of every slip."""
    for name, text in answers:
        for choice in CHOICE.finditer(text):
            before, after = right(text[: choice.start()]), right(text[choice.end() :])
            for slip in choice[1].split("¦")[1:]:
                source = before + slip + after
                yield name, source, source.splitlines()[before.count("\n")].strip()


def measure(slips):
    traced, misplaced, passed, slowest = 0, 0, 0, 0
    for name, source, line in slips:
        start = time.process_time()
        verdict = exercises.check(name, typed(source))
        slowest = max(slowest, time.process_time() - start)
        traced += verdict.line == line
        misplaced += verdict.line not in (line, None)
        passed += verdict.passed
        if verdict.line != line:
            print(f"--- {name}: {line}\n{verdict}")
    print(f"{traced} of {len(slips)} traced, {misplaced} blamed on a sound line, {passed} passed")
    print(f"slowest: {slowest:.2f} s of CPU time")
    return traced, misplaced, passed


if __name__ == "__main__":
    measure(list(slips(answers(*map(Path, sys.argv[1:])))))
