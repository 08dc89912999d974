"""What the tour says to a flower as people really type it."""

import re

import numpy as np
import pytest
from lessons.finding import lesson

import irislab
from irislab.classroom.course import read_lesson

IRIS = irislab.load_iris()


@pytest.fixture(scope="module")
def read_flower():
    (cell,) = [c for c in read_lesson(lesson("tour")).cells if "def read_flower" in c.source]
    names = {"np": np, "re": re, "iris": IRIS}
    exec(cell.source, names)
    return names["read_flower"]


@pytest.mark.parametrize(
    "typed, reason",
    [
        ("6.0, 2.9, 4.9", "has 3"),
        ("", "has 0"),
        ("6,0 2,9 4,9 1,6", "not 4,9"),
        ([6, 0, 2, 9, 4, 9, 1, 6], "not 4,9"),
        (["6,0", "3", "4,9", "1,6"], "not 4,9"),
        ("six, 2.9, 4.9, 1.6", "'six'"),
        ("6.0cm, 2.9, 4.9, 1.6", "'6.0cm'"),
        ([6.0, np.nan, 4.9, 1.6], "'nan'"),
        ("6.0, -2.9, 4.9, 1.6", "above zero"),
        ("6.0, 2.9, 1.6, 4.9", "order"),
        ("6.0, 29, 4.9, 1.6", "No iris"),
    ],
)
def test_a_slip_gets_one_line(read_flower, capsys, typed, reason):
    assert read_flower(typed) is None
    (line,) = capsys.readouterr().out.splitlines()
    assert reason in line


@pytest.mark.parametrize("unit, cm", [("inches", 2.54), ("millimetres", 0.1), ("metres", 100)])
def test_every_flower_in_another_unit_is_recognised(read_flower, capsys, unit, cm):
    for row in IRIS.X:
        assert read_flower((row / cm).round(3).tolist()) is None
        assert f"those {unit}?" in capsys.readouterr().out


def test_real_irises_and_the_suggested_ones_pass(read_flower):
    suggested = [[6.0, 2.9, 1.5, 0.2], [6.0, 2.9, 6.0, 2.2]]
    for row in np.vstack([IRIS.X, IRIS.X * 0.9, IRIS.X * 1.1, suggested]).tolist():
        assert read_flower(row) == read_flower(" ".join(map(str, row))) == row


def test_the_limit_is_twice_the_largest_gap_between_neighbours():
    distances = np.linalg.norm(IRIS.X[:, None] - IRIS.X, axis=2)
    assert 2 * np.sort(distances)[:, 1].max() == pytest.approx(1.5, abs=0.05)


def test_require_lengths_says_how_to_write_a_number():
    with pytest.raises(ValueError, match="such as 4.9.*'6,0'"):
        irislab.require_lengths([["6,0", 2.9, 4.9, 1.6]])
