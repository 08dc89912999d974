import json
import os
import re
import shutil
import subprocess

import pytest

import irislab
from irislab._support import files
from irislab.classroom.worksheets import drawing, write_worksheets
from irislab.classroom.worksheets.roster import Student
from irislab.classroom.worksheets.sheets import load_sheets


def people(*rows):
    return [Student(name, {"ID": id_, "Section": "A"}) for name, id_ in rows]


def contents(folder, pattern="*/S*"):
    return {path: path.read_bytes() for path in folder.glob(pattern) if path.is_file()}


def listed(folder):
    return [(sheet.name, sheet.ids.get("ID")) for sheet in load_sheets(folder)]


def as_version_1(folder):
    path = folder / "keys/sheets.json"
    saved = json.loads(path.read_bytes())["sheets"]
    saved = [{k: v for k, v in sheet.items() if k not in ("ids", "tag")} for sheet in saved]
    path.write_text(json.dumps({"format_version": 1, "sheets": saved}))
    (folder / "print.html").unlink()
    (folder / "keys").chmod(0o755)
    for page in folder.glob("*/*.html"):
        page.write_bytes(page.read_bytes().replace(b"viewport", b""))


def test_a_namesake_sees_their_own_id_only(tmp_path):
    write_worksheets(
        tmp_path, people(("Al Li", "00771"), ("Al Li", "<00772"), ("Bo", "00773")), "k"
    )
    pages = {p.stem: p.read_text("utf-8") for p in (tmp_path / "sheets").glob("*.html")}
    assert {name: re.findall(r"0077\d", text) for name, text in pages.items()} == {
        "S001-Al-Li-00771": ["00771"],
        "S002-Al-Li-00772": ["00772"],
        "S003-Bo": [],
    }
    assert "(&lt;00772)" in (tmp_path / "print.html").read_text("utf-8")


def test_file_names_keep_vowel_signs_and_fit(tmp_path):
    long = "𠮷" * 300
    rows = people(("प्रिया शर्मा", "1"), ("สมศักดิ์", "2"), (long, long), (long, long + "x"))
    names = [sheet.file_name for sheet in write_worksheets(tmp_path, rows, "k")]
    assert names[:2] == ["S001-प्रिया-शर्मा", "S002-สมศักดิ์"]
    assert max(len(name.encode()) for name in names) < 230


FIRST = [("Al Li", "101"), ("Bo Yu", "102")]


@pytest.mark.parametrize(
    "again, added",
    [
        ([("Ab", "103"), *FIRST[::-1]], [("Ab", "103")]),
        ([("Al Li", "103"), *FIRST], [("Al Li", "103")]),
        ([("Al Li", "103")], [("Al Li", "103")]),
        ([("Li, Al", "101"), ("Bo Wed", "102"), ("Bo Wed", "102")], []),
    ],
)
def test_latecomers_change_nothing_that_was_handed_out(tmp_path, again, added):
    write_worksheets(tmp_path, people(*FIRST), "k")
    before = contents(tmp_path)
    for _ in range(2):
        sheets = write_worksheets(tmp_path, people(*again), "k")
        assert listed(tmp_path) == FIRST + added
        assert contents(tmp_path).items() >= before.items()
        assert len(contents(tmp_path)) == 3 * len(sheets)
    assert all(sheet.code in (tmp_path / "print.html").read_text("utf-8") for sheet in sheets)


def test_a_latecomer_may_have_anothers_name_in_reverse(tmp_path):
    write_worksheets(tmp_path, ["Li Wei"], "k")
    sheets = write_worksheets(tmp_path, ["Wei Li", "Li Wei"], "k")
    assert [sheet.name for sheet in sheets] == ["Li Wei", "Wei Li"]


def test_a_list_that_lost_its_zeros_changes_no_id(tmp_path):
    for id_ in "00771", "771":
        write_worksheets(tmp_path, people(("Al", id_)), "k")
    assert listed(tmp_path) == [("Al", "00771")]


def test_row_numbers_are_not_taken_for_lasting_ids(tmp_path):
    write_worksheets(tmp_path, people(("Bo", "1"), ("Cy", "2")), "k")
    write_worksheets(tmp_path, people(("Al", "1"), ("Bo", "2"), ("Cy", "3")), "k")
    assert listed(tmp_path) == [("Bo", "2"), ("Cy", "3"), ("Al", "1")]


def test_a_version_1_set_takes_latecomers_and_guesses_no_id(tmp_path, capsys):
    write_worksheets(tmp_path, ["Al Li", "Bo Yu"], "k")
    as_version_1(tmp_path)
    before = contents(tmp_path)
    write_worksheets(tmp_path, people(("Ab", "104"), ("Al Li", "103"), *FIRST), "k")
    assert listed(tmp_path) == [("Al Li", None), ("Bo Yu", "102"), ("Ab", "104"), ("Al Li", None)]
    assert "which 'Al Li' is which" in capsys.readouterr().out
    assert contents(tmp_path).items() >= before.items()
    assert json.loads((tmp_path / "keys/sheets.json").read_bytes())["format_version"] == 2
    assert os.name == "nt" or (tmp_path / "keys").stat().st_mode & 0o077 == 0


def test_a_lost_record_is_rebuilt_only_for_the_same_sheets(tmp_path):
    write_worksheets(tmp_path, ["Al", "Bo"], "k")
    before = contents(tmp_path, "**/*")
    (tmp_path / "keys/sheets.json").unlink()
    with pytest.raises(ValueError, match="another set's"):
        write_worksheets(tmp_path, ["Bo", "Al"], "k")
    write_worksheets(tmp_path, ["Al", "Bo"], "k")
    assert contents(tmp_path, "**/*") == before


def test_another_key_or_a_full_disk_changes_nothing(tmp_path, monkeypatch):
    write_worksheets(tmp_path, [""] * 2, "k")
    before = contents(tmp_path, "**/*")
    with pytest.raises(ValueError, match="different key"):
        write_worksheets(tmp_path, [""] * 3, "K")

    def replace(draft, target, replace=os.replace):
        if target.suffix == ".json":
            raise OSError(28, "No space left on device")
        replace(draft, target)

    monkeypatch.setattr(files.os, "replace", replace)
    with pytest.raises(OSError, match="Nothing was changed"):
        write_worksheets(tmp_path, [""] * 3, "k")
    assert contents(tmp_path, "**/*") == before


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such permissions")
def test_keys_and_the_whole_class_are_private_without_a_later_chmod(tmp_path, monkeypatch):
    monkeypatch.setattr(type(tmp_path), "chmod", lambda *_: None)
    for names in ["Al"], ["Al", "Bo"]:
        write_worksheets(tmp_path, names, "k")
        private = [tmp_path / "print.html", tmp_path / "keys", *tmp_path.glob("keys/*")]
        assert [path.stat().st_mode & 0o077 for path in private] == [0] * (3 + len(names))


@pytest.mark.browser
def test_the_class_prints_a_sheet_to_a_page(tmp_path):
    long = "María de los Ángeles Fernández de Córdoba y Álvarez de Toledo"
    write_worksheets(tmp_path, people((long, "a" * 40), (long, "b" * 40), ("Al", "c")), "k")
    browser = os.environ.get("CHROMIUM") or shutil.which("chromium")
    options = ["--headless", "--no-sandbox", f"--user-data-dir={tmp_path / 'profile'}"]
    options += [f"--print-to-pdf={tmp_path / 'all.pdf'}", (tmp_path / "print.html").as_uri()]
    subprocess.run([browser, *options], check=True, capture_output=True, timeout=120)
    assert len(re.findall(rb"/Type /Page\b", (tmp_path / "all.pdf").read_bytes())) == 3


def test_a_set_whose_first_sheet_is_now_drawn_otherwise_takes_latecomers(tmp_path, monkeypatch):
    with monkeypatch.context() as released:
        released.setattr(drawing, "_shows_a_second_sigmoid", lambda values: True)
        old = {key: write_worksheets(tmp_path / key, ["Al"], key)[0] for key in map(str, range(40))}
    iris = irislab.load_iris()
    key = next(k for k in old if drawing.draw_sheet(iris, k, 1, "Al").code != old[k].code)
    write_worksheets(tmp_path / key, ["Bo", "Al"], key)
    first, late = load_sheets(tmp_path / key)
    assert (first.code, late.name) == (old[key].code, "Bo")
