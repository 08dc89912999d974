"""Lesson 08's claims about the penguins, and its cells on other tables."""

import itertools
import re

import nbformat
import numpy as np
import pandas as pd
import pytest
from lessons.finding import lesson
from refresh_outputs import execute

import irislab
from irislab.classroom.course import read_lesson
from irislab.exercises import check

PENGUINS = pd.read_csv(irislab.data_file("penguins.csv"))
LESSON = lesson("your_own_data")
TEXT = "\n".join(cell.source for cell in read_lesson(LESSON).cells)


def test_the_table_of_islands_is_the_files_and_no_rule_beats_the_key():
    counts = pd.crosstab(PENGUINS.species, PENGUINS.island)
    assert f"| | {' | '.join(counts.columns)} |" in TEXT
    for species, row in counts.iterrows():
        assert f"| {species} | {' | '.join(map(str, row))} |" in TEXT
    rules = [dict(zip(counts, answers)) for answers in itertools.product(counts.index, repeat=3)]
    best = max((PENGUINS.island.map(rule) == PENGUINS.species).mean() for rule in rules)
    assert check("island_alone", round(best, 3)).passed


def test_what_the_discussion_says_of_year_and_sex():
    years = pd.crosstab(PENGUINS.species, PENGUINS.year)
    assert years.shape == (3, 3) and years.to_numpy().all()
    assert (pd.crosstab(PENGUINS.species, PENGUINS.sex).idxmax() == "Adelie").all()
    mass = PENGUINS.pivot_table("body_mass_g", "species", "sex")
    assert (mass.male > mass.female).all()


def own_table(sizes, numbers, words):
    random = np.random.RandomState(0)
    y = np.repeat(range(len(sizes)), sizes)
    X = random.normal(0, 2, (len(sizes), numbers))[y] + random.randn(len(y), numbers)
    names = [f"cost $_{k}^$ <i>" for k in range(numbers)]
    table = pd.DataFrame(0.003 + X.round(2) / 10_000, columns=names)
    for k in range(words):
        table[f"size {k}"] = np.array(["<=5", "$6^$", "big"])[y % 2 + random.randint(0, 2, len(y))]
    return table.assign(kind=[f"_class ${c}^$" for c in y])


def printed(cell):
    return "".join(o.get("text", o.get("data", {}).get("text/plain", "")) for o in cell.outputs)


def run(folder, sources):
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    notebook = read_lesson(LESSON)
    notebook.cells = cells
    return execute(notebook, folder).cells


@pytest.mark.parametrize(
    "sizes, numbers, words", [([40, 30], 1, 0), ([120, 60, 30, 12, 6, 3], 30, 1), ([50, 50], 0, 3)]
)
def test_the_cells_and_the_snippet_run_on_other_tables(tmp_path, sizes, numbers, words):
    table = own_table(sizes, numbers, words)
    table.to_csv(tmp_path / "mine.csv", index=False)
    _, *code = (cell.source for cell in read_lesson(LESSON).cells if cell.cell_type == "code")
    loading = next(source for source in code if "load_model" in source)
    snippet = re.search(r"```python\n(from sklearn.*?)```", TEXT, re.S)[1]
    first = 'FILE, LABEL, FEATURES = "mine.csv", "kind", None'
    cells = run(tmp_path, [first, *code, snippet, "%reset -f", loading])
    *body, onward, _, alone = cells
    shown = "\n".join(map(printed, body))

    assert not [o for cell in body for o in cell.outputs if o.get("name") == "stderr"]
    assert len(irislab.load_model(tmp_path / "mine_model.npz").feature_names) == numbers + 3 * words
    assert "as mine_model.npz" in shown
    assert printed(alone) in shown and "_class" in printed(alone)
    assert ("Atlantis" in shown, "No prediction" in shown) == (words > 0, numbers > 0)
    if numbers:
        assert f"{table.iloc[:, 0].min():.6g}" in shown
    ours = re.search(r"test rows right: ([\d.]+)%", shown)[1]
    theirs = next(output.text for output in onward.outputs if output.get("name") == "stdout")
    assert float(theirs) == pytest.approx(float(ours) / 100, abs=0.1)


def test_the_missed_rows_carry_the_spreadsheets_numbers():
    cell = next(cell for cell in read_lesson(LESSON).cells if cell.source.startswith("missed ="))
    page = cell.outputs[0].data["text/html"]
    rows = re.findall(r"<th>(\d+)</th>((?:\s*<td>.*</td>)+)", page)
    assert rows
    for number, entries in rows:
        penguin = PENGUINS.iloc[int(number) - 2]  # the header is row 1
        assert f">{penguin.bill_length_mm:g}<" in entries and penguin.species in entries
