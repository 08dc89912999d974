"""What lesson 12 claims in words, and what its exercises accept."""

import re

import numpy as np
import pytest
from lessons.finding import lesson
from scipy import ndimage

from irislab.classroom.course import read_lesson
from irislab.exercises import check
from irislab.exercises.lessons.lesson_12 import augment, shift
from irislab.exercises.solutions import solution_code


def test_the_test_file_is_opened_once_and_after_all_training():
    code = "\n".join(c.source for c in read_lesson(lesson("digits")).cells if c.cell_type == "code")
    _, after = code.split("optdigits.tes")
    assert not re.search(r"\b(fit|validate|train)\(", after)


def test_no_test_score_is_in_view_after_run_all():
    cells = read_lesson(lesson("digits")).cells
    (opened,) = [k for k, c in enumerate(cells) if "optdigits.tes" in c.source]
    for cell in cells[opened:]:
        assert not any("text" in output for output in cell.get("outputs", []))
        assert "98.3" not in re.sub(r"(?s)<details>.*?</details>", "", cell.source)


def test_every_seed_beats_the_published_score():
    outputs = [o for c in read_lesson(lesson("digits")).cells for o in c.get("outputs", [])]
    shown = "".join(output.get("data", {}).get("text/html", "") for output in outputs)
    wrong = [int(n) for n in re.findall(r"seed \d: (\d+) of 1797", shown)]
    assert len(wrong) == 5 and 1 - max(wrong) / 1797 > 0.98
    assert f"median network: {np.median(wrong):.0f} of" in shown


def test_moves_agree_with_scipy():
    random = np.random.RandomState(0)
    for right, down in random.uniform(-1, 1, (10, 2)):
        images = random.rand(2, 8, 8)
        expected = ndimage.shift(images, (0, down, right), order=1, mode="grid-constant")
        assert augment(images, right, down, 0, 0) == pytest.approx(expected)


def test_a_slant_moves_the_top_right_and_the_bottom_left():
    images = np.random.RandomState(0).rand(1, 8, 8)
    leaning = augment(images, 0, 0, 0.5, 0)
    assert leaning[0, 0] == pytest.approx(shift(images, 0.5)[0, 0])
    assert leaning[0, -1] == pytest.approx(shift(images, -0.5)[0, -1])


def verdict(name, old, new):
    code, scope = solution_code(name), {"np": np, "shift": shift}
    assert old in code
    exec(code.replace(old, new), scope)
    return check(name, scope[name])


@pytest.mark.parametrize(
    "name, old, new, said",
    [
        ("nearest_neighbour", "digits[distances.argmin()]", "distances.argmin()", "position"),
        ("nearest_neighbour", "argmin", "argmax", ""),
        ("nearest_neighbour", "((known - image) ** 2)", "np.abs(known - image)", ""),
        ("shift", "amount > 0", "amount < 0", "wrong way"),
        ("shift", "(1, 1)])", "(1, 1)], mode='wrap')", "comes back"),
        ("shift", "np.abs(amount)", "amount", ""),
        ("augment", "right + slant", "right - slant", ""),
        ("augment", "down).swapaxes(1, 2)", "down)", ""),
        ("falling_rates", "/ epochs", "/ max(epochs - 1, 1)", "an epoch early"),
        ("falling_rates", "arange(epochs)", "arange(1, epochs + 1)", ""),
    ],
)
def test_slips_are_caught(name, old, new, said):
    found = verdict(name, old, new)
    assert not found.passed and said in found.message


@pytest.mark.parametrize(
    "name, old, new",
    [
        ("nearest_neighbour", "distances.argmin()", "np.argsort(np.sqrt(distances))[0]"),
        ("shift", "(1 - np.abs(amount)) * images", "images - abs(amount) * images"),
        ("augment", "swapaxes(1, 2)", "transpose(0, 2, 1)"),
        ("falling_rates", "(1 - np.arange(epochs) / epochs)", "np.linspace(1, 0, epochs + 1)[:-1]"),
    ],
)
def test_other_styles_pass(name, old, new):
    assert verdict(name, old, new).passed
