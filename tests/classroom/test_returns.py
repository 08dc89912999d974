"""From a platform's zip to its gradebook. The marking rules have their own tests."""

import csv
import json
import os
import zipfile

import pytest

from irislab.classroom.cli import main
from irislab.classroom.worksheets import mark, marking, returned
from irislab.classroom.worksheets.senders import Senders
from irislab.classroom.worksheets.sheets import Sheet, load_sheets

NAMES = ["Ama Okoro", "José Núñez", "Mei Tanaka", "Mei Tanaka"]
SQUASHED = ["okoroama", "núñezjosé", "tanakamei", "tanakamei"]
IDS = {
    "canvas": lambda k: {"ID": f"50{k}", "SIS Login ID": f"u{k}", "Section": "ML 101"},
    "moodle-worksheet": lambda k: {"Identifier": f"Participant 81{k}", "Email address": f"u{k}@x"},
    "blackboard": lambda k: {"Username": f"u_{k}", "Student ID": f"100{k}"},
}
FILED = {
    "canvas": lambda k, file: f"{SQUASHED[k]}_{'LATE_' * (k % 2)}50{k}_501_{file}",
    "moodle-worksheet": lambda k, file: f"{NAMES[k]}_81{k}_assignsubmission_file/{file}",
    "blackboard": lambda k, file: f"Week_3_u_{k}_attempt_2026-02-03-10-15-38_{file}",
}
KEY = {"canvas": "ID", "moodle-worksheet": "Identifier", "blackboard": "Username"}


def write_set(folder, ids=IDS["canvas"]):
    (folder / "class.csv").write_text("\n".join(["name", *NAMES]), "utf-8")
    main(["worksheets", str(folder), "--class-list", str(folder / "class.csv"), "--key=k"])
    record = json.loads((folder / "keys/sheets.json").read_bytes())
    for k, sheet in enumerate(record["sheets"]):
        sheet["ids"] = ids(k)
    (folder / "keys/sheets.json").write_text(json.dumps(record))
    return load_sheets(folder)


def form(sheet, blank=""):
    rows = [
        f"{key},{'' if key == blank else round(float(sheet.values[name][at]), 3)}"
        for key, (name, at) in sheet.questions.items()
    ]
    return "\n".join([f"sheet,{sheet.code}", *rows])


def zipped(folder, files, compression=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(folder / "back.zip", "w", compression) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return folder / "back.zip"


def table(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def passed_on(out, platform):
    """The marks in the platform's file, by the student's place in the list."""
    rows = [row for row in table(out / f"{platform}.csv") if row[KEY[platform]]]
    column = "Grade" if platform == "moodle-worksheet" else f"Worksheet {out.parent.name}"
    return {int(row[KEY[platform]][-1]): row[column] for row in rows}


@pytest.mark.parametrize("platform", IDS)
def test_a_platforms_zip_reaches_its_gradebook(tmp_path, platform):
    sheets, filed = write_set(tmp_path, IDS[platform]), FILED[platform]
    files = {
        filed(0, "a.csv"): form(sheets[0], "new_b1_1"),
        filed(0, "working.jpg"): b"\0",
        filed(2, "S001.pdf"): b"%PDF",
        filed(3, "a.csv"): form(sheets[3]),
    }
    out, _ = mark(tmp_path, zipped(tmp_path, files))
    assert passed_on(out, platform) == {0: "23", 3: "24"}
    absent, unread, namesake = table(out / "grades.csv")[2:]
    assert absent["note"] == "no form"
    assert unread["sheet"] == sheets[2].code and unread["note"].startswith("unreadable")
    assert unread.items() >= IDS[platform](2).items()
    assert namesake.items() >= IDS[platform](3).items()


@pytest.mark.parametrize("platform", IDS)
def test_anothers_sheet_credits_nobody(tmp_path, platform):
    sheets, filed = write_set(tmp_path, IDS[platform]), FILED[platform]
    files = {filed(k, "a.csv"): form(sheets[carried]) for k, carried in [(0, 0), (1, 0), (2, 3)]}
    out, _ = mark(tmp_path, zipped(tmp_path, files))
    assert passed_on(out, platform) == {0: "24"}
    rows = table(out / "grades.csv")
    assert [row["marks"] for row in rows] == ["24", "", "", ""]
    assert sheets[0].code in rows[1]["note"] and sheets[3].code in rows[2]["note"]
    page = (out / f"feedback/{sheets[1].file_name}.html").read_text("utf-8")
    assert "no mark yet" in page and "Okoro" not in page


def test_only_a_mark_beyond_doubt_is_passed_on(tmp_path):
    sheets, filed = write_set(tmp_path), FILED["canvas"]
    files = {filed(k, "a.csv"): form(sheets[k]) for k in range(3)} | {
        filed(0, "same.csv"): form(sheets[0]),
        filed(1, "differs.csv"): form(sheets[1], "loss"),
        filed(2, "later.xlsx"): "damaged",
        "strangersam_999_1_a.csv": form(sheets[3]),
    }
    out, report = mark(tmp_path, zipped(tmp_path, files))
    assert passed_on(out, "canvas") == {0: "24"}
    assert "canvas.csv has the marks of 1 of 4 students." in report
    assert "not on the class list; left out of canvas.csv" in table(out / "grades.csv")[-1]["note"]
    assert (out / "canvas.csv").read_text("utf-8-sig").splitlines() == [
        f"Student,ID,SIS User ID,SIS Login ID,Section,Worksheet {tmp_path.name}",
        "Points Possible,,,,,24",
        "Ama Okoro,500,,u0,ML 101,24",
    ]


def test_a_held_form_has_no_mark_anywhere_and_nothing_worked(tmp_path, monkeypatch):
    sheet, score = write_set(tmp_path)[0], marking.score
    monkeypatch.setattr(marking, "score", lambda *args: score(*args)._replace(held=True))
    out, _ = mark(tmp_path, zipped(tmp_path, {"<b>.csv": form(sheet, "loss")}))
    assert passed_on(out, "canvas") == {} and table(out / "grades.csv")[0]["marks"] == ""
    body = next(out.glob("feedback/*")).read_text("utf-8").split("<body>")[1]
    assert "File: &lt;b&gt;.csv" in body and "of 24" not in body and "=" not in body


def test_moodle_never_gets_an_empty_or_shared_id(tmp_path):
    cells = [("", "a@x"), ("7", "b@x"), ("7", "c@x"), ("8", "")]
    sheets = write_set(tmp_path, lambda k: dict(zip(["ID number", "Correo"], cells[k])))
    out, _ = mark(tmp_path, zipped(tmp_path, {f"{k}.csv": form(s) for k, s in enumerate(sheets)}))
    assert [row["Correo"] for row in table(out / "moodle.csv")] == ["a@x", "b@x", "c@x"]
    assert table(out / "grades.csv")[3]["note"] == "left out of moodle.csv"


def test_moodles_own_export_comes_back_with_the_columns_that_it_asks_for(tmp_path):
    (tmp_path / "c.csv").write_text('Identifier,"Full name",Grade\n"Participant 8","Al Li",\n')
    main(["worksheets", str(tmp_path), "--class-list", str(tmp_path / "c.csv"), "--key=k"])
    out, _ = mark(tmp_path, zipped(tmp_path, {"a.csv": form(*load_sheets(tmp_path))}))
    assert (out / "moodle-worksheet.csv").read_text("utf-8-sig").splitlines() == [
        "Identifier,Full name,Grade,Last modified (grade)",
        "Participant 8,Al Li,24,",
    ]


def test_receipts_take_one_line_and_every_file_is_listed(tmp_path):
    sheets = write_set(tmp_path, IDS["blackboard"])
    files = {f"W_u_{k}_attempt_2026-02-03-10-15-38.txt": "Name: A B" for k in range(4)}
    files |= {FILED["blackboard"](k, "a.csv"): form(sheets[k]) for k in range(3)}
    files |= {"__MACOSX/._a.csv": "\0", "index.html": "<p>", "stray.txt": "hello"}
    out, report = mark(tmp_path, zipped(tmp_path, files))
    rows = table(out / "grades.csv")
    assert sorted(row["file"] for row in rows + table(out / "skipped.csv")) == sorted(files)
    assert rows[3]["sheet"] == sheets[3].code and "receipt" in rows[3]["note"]
    assert len(report) == 4


@pytest.mark.parametrize(
    "file, places",
    [
        ("NUNEZ, Jose - week 3.pdf", [1]),
        ("Jose Nunez/scan.pdf", [1]),
        ("nunezjose_77_1_Al Li.pdf", [1]),
        ("nunezjose_77_1_Al Li_8_assignsubmission_.pdf", [1]),
        ("scan_2026_02_03_Al Li Wu.pdf", [2]),
        ("Al Li.pdf", [3, 4]),
        ("S004-Al-Li.numbers", [4]),
        ("scan 20263.pdf", [3]),
        ("Al Li and Jose Nunez.pdf", []),
        ("Wal Lim.pdf", []),
    ],
)
def test_whose_a_file_is(file, places):
    names = enumerate(["José Núñez", "Al Li Wu", "Al Li", "Al Li"], start=1)
    senders = Senders(Sheet(f"S00{k}-A", name, {}, {"No.": f"2026{k}"}) for k, name in names)
    assert senders.of(file).codes == {f"S00{k}-A" for k in places}


@pytest.mark.skipif(
    os.name != "posix" or os.uname()[0] != "Linux", reason="needs any byte in a name"
)
def test_odd_names_in_a_folder_and_private_results(tmp_path):
    sheets, back = write_set(tmp_path), tmp_path / "back"
    back.mkdir()
    for sheet, name in zip(sheets, [os.fsdecode(b"\xe9"), "x" * 251, "a\n\x1b[2J", "=1+1"]):
        (back / f"{name}.csv").write_text(form(sheet))
    (back / os.fsdecode(b"\xff\x1b.pdf")).touch()
    (back / "gone.csv").symlink_to("nowhere")
    (back / "loop").symlink_to(back)
    out, report = mark(tmp_path, back)
    rows = table(out / "grades.csv")
    assert [row["marks"] for row in rows] == ["24"] * 4 + [""] * 3 and rows[3]["file"][0] == "'"
    assert all(line.isprintable() for line in report)
    assert not any(path.stat().st_mode & 0o077 for path in [out, *out.rglob("*")])


def test_odd_members_of_a_zip_stay_inside_and_do_not_stop_the_run(tmp_path):
    sheets = write_set(tmp_path)
    names = ["../up.csv", f"{tmp_path}/absolute.csv", "x" * 5000 + ".csv", "a\\b\x07.csv"]
    files = dict(zip(names, map(form, sheets))) | {"torn.csv": "WHOLE"}
    path = zipped(tmp_path, files, zipfile.ZIP_STORED)
    path.write_bytes(path.read_bytes().replace(b"WHOLE", b"WRONG"))
    with zipfile.ZipFile(path, "a", zipfile.ZIP_BZIP2) as archive:
        archive.writestr("unbounded.csv", "x")
    rows = table(mark(tmp_path, path)[0] / "grades.csv")
    assert [row["marks"] for row in rows[:4]] == ["24"] * 4
    assert "damaged" in rows[4]["note"] and "compression" in rows[5]["note"]
    assert not (tmp_path / "absolute.csv").exists()


@pytest.mark.parametrize(
    "limit, most, words",
    [("MAX_BYTES", 50, "50 bytes."), ("MAX_BYTES", 999, "unpacked"), ("MAX_FILES", 1, "1 files")],
)
def test_a_zip_past_a_limit_is_refused_unread(tmp_path, monkeypatch, limit, most, words):
    write_set(tmp_path)
    monkeypatch.setattr(returned, limit, most)
    monkeypatch.delattr(returned, "_unpack")
    with pytest.raises(ValueError, match=words):
        mark(tmp_path, zipped(tmp_path, {"a": "0" * 500, "b": "0" * 500}))
    with pytest.raises(ValueError, match="too large|sound zip"):
        mark(tmp_path, tmp_path / "class.csv")
    assert not (tmp_path / "marks").exists()


@pytest.mark.browser
def test_feedback_fits_a_phone(tmp_path):
    from browser import chromium

    sheet = write_set(tmp_path)[0]
    text = form(sheet, "z_h_1").replace("z_h_1,", "z_h_1," + "w" * 99)
    out, _ = mark(tmp_path, zipped(tmp_path, {"x" * 200 + ".csv": text}))
    with chromium() as context:
        page = context.new_page()
        page.set_viewport_size({"width": 390, "height": 800})
        page.goto(next(out.glob("feedback/*")).as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
        assert page.locator("th").all_inner_texts() == ["Step", "Your answer", "Result"]
