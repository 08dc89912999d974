import re

import numpy as np
import openpyxl
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import irislab
from irislab.tables import cells, numerals

RANDOM = np.random.RandomState(0)
TABLE = pd.DataFrame(RANDOM.uniform(1, 9, (30, 3)).round(1), columns=["a", "b", "c"])
TABLE["kind"] = np.repeat(["elm", "fir", "oak"], 10)
X, y = TABLE[["a", "b", "c"]].to_numpy(), np.repeat([0, 1, 2], 10)


def text(table=TABLE, **options):
    return table.to_csv(**{"index": False, "lineterminator": "\n", **options})


def with_cell(row, column, value):
    table = TABLE.astype(object)
    table.loc[row, column] = value
    return table


@pytest.fixture
def read(tmp_path):
    def read(content, name="t.csv", **options):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return irislab.read_table(tmp_path / name, **options)

    return read


CLEAN = text()
SAME = {
    "semicolons and decimal commas": text(sep=";", decimal=","),
    "quoted decimal commas": text(decimal=","),
    "tabs": text(sep="\t"),
    "doubled tabs": text(sep="\t").replace("\tfir", "\t\tfir", 2),
    "spaces": TABLE.to_string(index=False),
    "spaces and decimal commas": text(sep=" ", decimal=","),
    "R's write.table": text(TABLE.set_axis(range(1, 31)), sep=" ", index=True, index_label=False),
    "old Mac lines": CLEAN.replace("\n", "\r"),
    "byte-order mark, no header": "\ufeff" + text(header=False),
    "title": "Trees, measured in May\n\nRows:,30\n" + CLEAN,
    "title, no header": "Trees\n" + text(header=False),
    "notes below": CLEAN + ",,,\nSource: our survey, 2020\n",
    "total": CLEAN + "150.1,140.2,130.3,Total\n",
    "units": CLEAN.replace("kind\n", "kind\ncm,cm,g,\n"),
    "group names": "size,size,mass,tree\n" + CLEAN,
    "empty rows and columns": "".join(f",{line},,\n,,,,,,\n" for line in CLEAN.splitlines()),
    "padding": CLEAN.replace(",", " , "),
    "label case": text(with_cell(3, "kind", " ELM ")),
    "label first": text(TABLE[["kind", "a", "b", "c"]]),
    "integer labels": text(TABLE.assign(kind=np.array([-1, 2, 10])[y]), header=False),
    "numbered header": text(TABLE.assign(kind=y).set_axis(range(4), axis=1)),
    "index": text(index=True),
    "shuffled counter": text(TABLE.assign(n=RANDOM.permutation(30))),
    "counter in each class": text(TABLE.assign(n=np.arange(30) % 10 + 1)),
    "id": text(TABLE.assign(TreeID=RANDOM.randint(999, size=30))),
    "unnamed id": text(TABLE.set_index(RANDOM.randint(1e6, 1e7, 30)), index=True, header=False),
    "codes issued class by class": text(
        TABLE.assign(specimen=1000 * y + RANDOM.permutation(900)[:30])
    ),
    "spaces below a sentence": "Thirty trees that we measured in May\n"
    + text(sep=" ", header=False),
    "label code": text(TABLE.assign(code=2 - y)),
    "gaps in an unused column": text(TABLE.assign(remark=["see me", *[""] * 29])),
    "pasted together": CLEAN.replace("elm\n", "elm\na,b,c,kind\n", 1),
}


@pytest.mark.parametrize("kind", SAME)
def test_every_form_of_the_table_reads_alike(read, kind):
    data = read(SAME[kind])
    assert_array_equal(data.X, X)
    assert_array_equal(data.y, y)
    assert data.feature_names == ("a", "b", "c") or not re.search(r"\bkind\b", SAME[kind])


def test_excel_with_a_sheet_of_notes(tmp_path):
    with pd.ExcelWriter(tmp_path / "t.xlsx") as book:
        pd.DataFrame(["Read me"]).to_excel(book, sheet_name="notes")
        TABLE.to_excel(book, sheet_name="trees", startrow=2, startcol=1)
    data = irislab.read_table(tmp_path / "t.xlsx")
    assert_array_equal(data.X, X)
    assert "sheets other than 'trees'" in data.notes


@pytest.mark.parametrize("marks", [",.", ".,", "\u00a0,", "'."])
def test_thousands_follow_the_decimal_mark_of_the_other_columns(read, marks):
    grouped = text(TABLE.assign(c=[f"{1000 * c:,.0f}" for c in TABLE.c]), sep=";")
    assert_allclose(read(grouped.translate(str.maketrans(",.", marks))).X, X * [1, 1, 1000])


@pytest.mark.parametrize("header", [True, False])
@pytest.mark.parametrize("row", [0, 7, 29])
def test_a_stray_word_is_reported_with_its_place(read, capsys, header, row):
    data = read(text(with_cell(row, "b", "tall"), header=header))
    assert_array_equal(data.X, np.delete(X, row, axis=0))
    column = "b" if header else "column 2"
    assert f"row {row + 1 + header}: 'tall' in column '{column}'" in capsys.readouterr().out


def test_only_gaps_in_the_columns_in_use_cost_a_row(read):
    gappy = text(with_cell(4, "b", "NA"))
    assert read(gappy).notes == ("row 6: no value for 'b'",)
    assert_array_equal(read(gappy, features=["C", "a"]).X, X[:, [2, 0]])


def test_a_column_fixed_by_the_label_is_set_aside_unless_asked_for(read):
    # Two kinds share a value, so it is no plain copy, yet it gives the third away.
    table = text(TABLE.assign(price=np.repeat([2.5, 2.5, 7.5], 10)))
    data = read(table)
    assert data.feature_names == ("a", "b", "c")
    assert_array_equal(data.X, X)
    assert read(table, features=["a", "price"]).feature_names == ("a", "price")


@pytest.mark.parametrize(
    "cell, number",
    [("0,5", 0.5), ("−1,25", -1.25), ("1 234,5", 1234.5), ("2,5e-1", 0.25), ("0.5", 0.5)]
    + [(cell, np.nan) for cell in ["1_2", "1,2,3", ",", "inf"]],
)
def test_a_cell_reads_alike_alone_and_in_a_table(cell, number):
    assert_array_equal(numerals.to_number(cell), number)
    assert_array_equal(numerals.to_numbers(pd.DataFrame([[cell]])), [[number]])


def test_a_row_whose_cells_slid_is_not_misread(read):
    lines = text(TABLE[["kind", "a", "b", "c"]]).splitlines()
    lines[5] = lines[5].replace(".", ",", 1)
    data = read("\n".join(lines))
    assert_array_equal(data.X, np.delete(X, 4, axis=0))
    assert "row 6: more cells" in data.notes[0]


@pytest.mark.parametrize(
    "content, options, message",
    [
        ("", {}, "empty"),
        ("a,b,kind\n", {}, "only a header"),
        ("It was a dark night, and long.\nNobody came, in 1850 or later.\n", {}, "prose"),
        (TABLE.to_json(), {}, "JSON"),
        (CLEAN, {"name": "t.arff"}, "not supported"),
        (CLEAN, {"name": "t.xlsx"}, "not an .xlsx"),
        (CLEAN.replace("elm", "é").encode("cp1252"), {}, "CSV UTF-8"),
        (CLEAN.replace("fir", '"fir', 1), {}, "row 12: a quotation mark"),
        (text(TABLE[:10]), {}, "single class"),
        (text(with_cell(3, "kind", "eml")), {}, "'eml'.*too small.*row 5"),
        (CLEAN, {"label": "a"}, "continuous"),
        (text(TABLE[["a", "b"]]), {}, "continuous"),
        (CLEAN, {"label": "tree"}, "no single column 'tree'"),
        (text(TABLE.assign(site=["n", "s"] * 15)), {}, "could be the label: 'kind', 'site'.$"),
        (text(TABLE.assign(n=np.arange(30) % 5)), {}, "could be the label: 'kind', 'n'"),
        (text(TABLE.assign(n=range(30))), {"features": ["a", "n"]}, "row counter"),
        (text(TABLE.assign(n=y)), {"features": ["a", "n"]}, "copy of the label"),
        ("a;kind\n" + "1,234;x\n2,345;y\n2,345;x\n" * 5, {}, "decimal comma or"),
    ],
)
def test_refusals_name_the_cause(read, content, options, message):
    with pytest.raises(ValueError, match=message):
        read(content, **options)


def test_the_size_limits(read, monkeypatch, tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1000000"] = 1, 1
    book.save(tmp_path / "far.xlsx")
    with pytest.raises(ValueError, match="too large"):
        irislab.read_table(tmp_path / "far.xlsx")
    for limit in ["MAX_CELLS", "MAX_BYTES"]:
        monkeypatch.setattr(cells, limit, 50)
        with pytest.raises(ValueError, match=f"limit is 50 {limit[4:].lower()}"):
            read(CLEAN)


def test_percentages_may_name_the_classes(tmp_path):
    rows = [f"{k * 7 % 11}.5,{10 + k % 2 * 10}%" for k in range(12)]
    (tmp_path / "t.csv").write_text("\n".join(["x,dose", *rows]))
    assert irislab.read_table(tmp_path / "t.csv", "dose").classes == ("10%", "20%")


@pytest.mark.parametrize("text", ["g\tx\n3.750\t1\n", "g,x\n3.750,1\n", "g;x\n3.750;1\n"])
def test_a_new_row_does_not_lose_its_thousands(tmp_path, text):
    (tmp_path / "new.csv").write_text(text)
    X = np.array([[3000, 1], [5000, 2], [3500, 1], [5500, 3]])
    with pytest.raises(ValueError, match="'3.750' in the column 'g'"):
        irislab.fit(irislab.Dataset(X, [0, 1, 0, 1], "gx", "ab")).predict(tmp_path / "new.csv")
    small = irislab.fit(irislab.Dataset(X / 1000, [0, 1, 0, 1], "gx", "ab"))
    assert small.predict({"g": "3.750", "x": 0.001}).predicted.tolist() == ["a"]


def test_a_table_of_words_saved_with_its_index_keeps_its_header(tmp_path):
    random = np.random.RandomState(0)
    table = pd.DataFrame(random.choice(["low", "high"], (40, 3)), columns=["a", "b", "kind"])
    table.to_csv(tmp_path / "t.csv")
    data = irislab.read_table(tmp_path / "t.csv", "kind")
    assert len(data.y) == 40 and data.feature_names == ("a=high", "a=low", "b=high", "b=low")
