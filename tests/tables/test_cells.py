import datetime
import zipfile

import numpy as np
import openpyxl
import pytest
from numpy.testing import assert_array_equal

from irislab.tables.cells import read_cells
from irislab.tables.layout import find_table


@pytest.fixture
def table(tmp_path):
    def table(content):
        if isinstance(content, str):
            (path := tmp_path / "t.csv").write_text(content, encoding="utf-8")
        else:
            content.save(path := tmp_path / "t.xlsx")
        return find_table(read_cells(path))

    return table


def column(cells, separator=",", beside=()):
    rows = [["x", "kind", *"pqr"[: len(beside)]], *([cell, "a", *beside] for cell in cells)]
    quoted = [[f'"{cell}"' if separator in cell else cell for cell in row] for row in rows]
    return "\n".join(map(separator.join, quoted))


@pytest.mark.parametrize(
    "content, numbers",
    [
        (column(["1.234", "1.456"]), [1.234, 1.456]),
        (column(["1.234", "2", "1.456"], "\t"), [1.234, 2, 1.456]),
        ('x,kind,rooms\n1.234,a,"1,2"\n1.456,a,x', [1.234, 1.456]),
        (column(["1.234", "0.456"], ";", ["1,5", "2,5"]), [1.234, 0.456]),
        (column(["1,234", "1,456"], ";", ["1,5"]), [1.234, 1.456]),
        (column(["950", "1.200"], ";", ["1,5"]), [950, 1200]),
        (column(["950", "1,200"]), [950, 1200]),
        (column(["1.001", "1.200.000"], ";"), [1001, 1200000]),
        (column(["950,5", "1.200"], ";"), [950.5, 1200]),
        (column(["1,23,456", "1,200"]), [123456, 1200]),
        (column(["12%", "0.7 %", "0"]), [0.12, 0.007, 0]),
        (column(["$1,200.50", "-$3", "$-4", "5"]), [1200.5, -3, -4, 5]),
        (column(["$1,200", "$2,400"], "\t"), [1200, 2400]),
        (column(["3,50 €", "1.200,00\u00a0€"], ";"), [3.5, 1200]),
        (column(["$3", "4 €"]), [np.nan, np.nan]),
    ],
)
def test_each_column_settles_its_own_numbers(table, content, numbers):
    found = table(content)
    assert_array_equal(found.numbers["x"], numbers)
    assert not found.doubts


@pytest.mark.parametrize(
    "content",
    [column(["950", "1.200", "3.750"], separator) for separator in ";,\t"]
    + [
        column(["3.750"], ";"),
        column(["1,234", "1,456"], ";"),
        column(["1.234", "1,456"], "\t"),
        column(["1.234", "1.456", "1,2"]),
        column(["1.234", "1.456"], ";", ["1,2"]),
        column(["12%", "15"]),
    ],
)
def test_an_ambiguous_column_is_doubted(table, content):
    assert list(table(content).doubts) == ["x"]


WORDS = [[a, b, c] for a in ("smoker", "never") for b in ("Room 1 east", "hall") for c in "xyz"]


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("header", [[], ["smoker", "place", "kind"]])
@pytest.mark.parametrize("above", ["", "Our survey\n\n", "Rows:,12\n"])
@pytest.mark.parametrize("below", ["", "\n\nAsked in May,by post", "\nSource: us,2020"])
def test_a_table_of_words_is_found(table, separator, header, above, below):
    content = above + "\n".join(map(",".join, filter(None, [header, *WORDS]))) + below
    found = table(content.replace(",", separator))
    assert found.text.to_numpy().tolist() == WORDS
    assert list(found.text) == (header or ["column 1", "column 2", "column 3"])


def test_first_rows_without_numbers_are_kept(table):
    rows = [[doors, kind] for doors in ("more", "2", "3", "4") for kind in "ab"]
    assert table("\n".join(map(",".join, rows))).text.to_numpy().tolist() == rows


@pytest.mark.parametrize("units", ["cm,-", "-,-"])
def test_a_row_of_units_is_no_example(table, units):
    found = table(f"x,kind\n{units}\n" + "1.5,a\n2.5,b\n" * 3)
    assert found.text["kind"].tolist() == list("ababab")
    assert found.notes == ["row 2: units, or a second header"]


def test_one_new_row_of_words(table):
    assert table("size,colour\nbig,red").text.to_dict("records") == [dict(size="big", colour="red")]


def test_a_short_header_needs_rows_with_names(table):
    for content in ["width kind\n1 2.5 a\n2 3.5 b", '"width" "kind"\n"Al" 2.5 "a"\n"Bo" 3.5 "b"']:
        assert table(content).numbers["width"].tolist() == [2.5, 3.5]
    for content in ["x,kind\n7,2.5,a\n4,3.5,b", "a,b\n" + "\n".join(map(",".join, WORDS))]:
        with pytest.raises(ValueError, match="row 1 is one name short"):
            table(content)


def test_a_workbook_as_people_keep_it(table):
    book = openpyxl.Workbook()
    sheet, hidden = book.active, book.create_sheet("old")
    sheet.append(["x", "kind", "p", "q", "day"])
    for x in [1.234, 950, 1.456]:
        sheet.append([x, "elm", "1,2", "3,4", datetime.date(2024, 1, 31)])
    sheet.merge_cells("B2:B4")
    sheet["Z1000000"].number_format = "0.00"
    for _ in range(50):
        hidden.append([1, 2, 3])
    hidden.sheet_state = "hidden"
    found = table(book)
    assert found.numbers["x"].tolist() == [1.234, 950, 1.456] and not found.doubts
    assert found.text[["kind", "day"]].to_numpy().tolist() == [["elm", "2024-01-31"]] * 3


def write_ods(path, *rows):
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        body = "".join(f"<table:table-row{row}</table:table-row>" for row in rows)
        archive.writestr("content.xml", f'<table:table table:name="s">{body}</table:table>')
    return path


def test_ods_with_merged_cells_and_its_size_limit(tmp_path):
    cell = '<table:table-cell office:value-type="float" office:value="{}" {}/>'.format
    merged = ">" + cell(1.5, "") + cell(7, 'table:number-rows-spanned="2"')
    covered = ">" + cell(2, "") + "<table:covered-table-cell/>"
    many, wide = ' table:number-rows-repeated="1000000">', 'table:number-columns-repeated="999"'
    path = write_ods(tmp_path / "t.ods", merged, covered, f"{many}<table:table-cell {wide}/>")
    assert read_cells(path).to_numpy().tolist() == [["1.5", "7"], ["2", "7"]]
    with pytest.raises(ValueError, match="too large"):
        read_cells(write_ods(path, many + cell(1, wide)))


@pytest.mark.parametrize("suffix", [".xls", ".ods"])
def test_text_under_a_workbooks_name_is_refused(tmp_path, suffix):
    (path := tmp_path / f"t{suffix}").write_text("a,b\n1,2\n")
    with pytest.raises(ValueError, match=f"not an {suffix} file"):
        read_cells(path)
