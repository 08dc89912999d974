import pandas as pd
import pytest

from irislab.classroom.cli import main
from irislab.classroom.worksheets import read_class_list

NAMES = ["Zoë Ñu", "Al Li", "Al Li"]
CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz ID (12),Final Score
,,,,,Manual Posting,
    Points Possible,,,,,10.00,(read only)
"Ñu, Zoë",71,007,zn,Stats,9.00,90.00
"Li, Al",72,,al,Stats,8.00,80.00
"Student, Test",99,,3fa2,Stats,,0.00
"""


@pytest.fixture
def read(tmp_path):
    def read(text, *columns):
        (tmp_path / "class.csv").write_bytes(text.encode())
        return read_class_list(tmp_path / "class.csv", columns)

    return read


@pytest.mark.parametrize(
    "text",
    [
        "Zoë Ñu\nAl Li\nAl Li\n",
        "Zoë, Ñu\nAl, Li\nAl, Li\n",
        "\ufeffName\r\n Zoe\u0308  Ñu \r\n\r\nAl Li\r\nAl Li",
        "Class 7\n\nID;First name;Surname;Email\n1;Zoë;Ñu;z@x\n2;Al;Li;a@x\n3;Al;Li;\n;;;\n",
        "1,Zoë Ñu,z@x\n2,Al Li,a@x\n3,Al Li,b@x\n",
        "Zoë,Ñu,s1001\nAl,Li,s1002\nAl,Li,s1003\n",
        "Student ID,Student Name\ns1,Zoë Ñu\ns2,Al Li\ns3,Al Li\n",
        "Forename(s),Surname,Student no.\nZoë,Ñu,1\nAl,Li,2\nAl,Li,3\nTotal: 3,,\n",
        "Name,First name,Last name\nZoë Ñu,Zoë,Ñu\nAl Li,Al,Li\nAl Li,Al,Li\n",
        "Name,Surname\nZoë,Ñu\nAl,Li\nName,Surname\nAl,Li\n",
        "Name,Surname\nZoë Ñu,Ñu\nAl Li,Li\nAl Li,Li\n",
        "Name,Role,Tutor name\nZoë Ñu,Student,Bo\nAl Li,Auditor,Bo\nAl Li,Guest,Bo\n",
        "Name,Statistics\nYear,Two\n\nName,Group\nZoë Ñu,a\nAl Li,b\nAl Li,c\n",
        "Name,ID\nZoë Ñu,1\nAl Li,2\n-----,\nAl Li,3\nTotal,3\n",
        "STUDENT,ID,SECTION\nZoë Ñu,1,a\nAl Li,2,a\nAl Li,3,a\nTest Student,9,a\n",
        "Student,Name\n1001,Zoë Ñu\n1002,Al Li\n1003,Al Li\n",
        "First Name,Last Name,Username\nZoë,Ñu,z\nAl,Li,a\nAl,Li,b\nBo,Yu,by_previewuser\n",
    ],
)
def test_each_part_of_each_name_is_read_once(read, text):
    assert [student.name for student in read(text)] == NAMES


def test_canvas_keeps_its_leading_columns_and_no_grades(read, capsys):
    headings = ["ID", "SIS User ID", "SIS Login ID", "Section"]
    assert [(name, list(ids.items())) for name, ids in read(CANVAS)] == [
        ("Ñu, Zoë", list(zip(headings, ["71", "007", "zn", "Stats"]))),
        ("Li, Al", list(zip(headings, ["72", "", "al", "Stats"]))),
    ]
    assert "Row 6 gets no sheet: 'Student, Test'" in capsys.readouterr().out


def test_a_name_may_begin_like_a_summary(read):
    assert len(read("name\nMean Dara\nCount Oba\nTest Student\n")) == 3


def test_moodle_keeps_its_ids_and_no_grades(read):
    text = "Identifier,Full name,Email address,Grade,Last downloaded from this course\n"
    assert read(text + "Participant 5,Al Li,a@x,12.00,1790000000\n") == [
        ("Al Li", {"Identifier": "Participant 5", "Email address": "a@x"})
    ]


def test_a_workbook_keeps_leading_zeros(tmp_path):
    pd.DataFrame({"Name": ["Al Li"], "ID": ["007"]}).to_excel(tmp_path / "a.xlsx", index=False)
    assert read_class_list(tmp_path / "a.xlsx") == [("Al Li", {"ID": "007"})]


@pytest.mark.parametrize(
    "text, columns",
    [
        ("Imię,Nazwisko\nZoë,Ñu\nAl,Li\nAl,Li\n", ["imię", "Nazwisko"]),
        ("Name,Vorname\nÑu,Zoë\nLi,Al\nLi,Al\n", ["Vorname", "Name"]),
        ("Known as,Surname\nZoë,Ñu\nAl,Li\nAl,Li\n", ["Known as", "Surname"]),
        ("Élève\nZoë Ñu\nAl Li\nAl Li\n", ["Élève"]),
        ("Legal Name,Role\nZoë Ñu,Student\nAl Li,Tutor\nAl Li,Guest\n", ["Legal Name"]),
        ("Zoë,Ñu\nAl,Li\nAl,Li\n", ["1", "2"]),
        ("Nr,Kto\n1,Zoë Ñu\n2,Al Li\n3,Al Li\n", ["2"]),
        ("Zoë Ñu,Student\nAl Li,Student\nAl Li,Student\n", ["1"]),
    ],
)
def test_uncertain_headings_are_shown_and_can_be_named(read, text, columns):
    for wrong in [], ["Nope"], ["9"]:
        with pytest.raises(ValueError, match="--name-columns") as error:
            read(text, *wrong)
        assert str(text.split("\n")[0].split(",")) in str(error.value)
    assert [student.name for student in read(text, *columns)] == NAMES


def test_ids_are_known_by_their_look_under_any_heading(read):
    text = "Kto,Numer,Poczta,Ocena,Phone\nAl Li,00123,a@x,91,5550101\nBo Yu,00124,b@x,78,5550102\n"
    assert read(text, "Kto")[0].ids == {"Numer": "00123", "Poczta": "a@x"}


def test_a_title_over_a_bare_list_is_refused(tmp_path):
    (tmp_path / "class.csv").write_bytes(b"Class of 2027\n\nAl Li\nBo Yu\n")
    with pytest.raises(SystemExit, match="heading 'name'"):
        main(["worksheets", str(tmp_path), "--class-list", str(tmp_path / "class.csv"), "--key=k"])
