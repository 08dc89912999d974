"""What lesson 04 says in words, and that its diagram adds up."""

import re

import numpy as np
import pytest

import irislab
from irislab import blackboard, drawings, exercises, explorers
from irislab.exercises.lessons.lesson_04 import TASKS

STEP = blackboard.worked_example()


def shown(labels):
    return np.array([float(label.get_text().split()[-1].replace("−", "-")) for label in labels])


def test_the_numbers_in_the_diagram_add_up():
    diagram = drawings.Diagram(3)
    diagram.fill(STEP, 4)
    for layer in (1, 2):
        inputs, weights = shown(diagram.inside[layer - 1]), shown(diagram.boxes[f"W{layer}"])
        total = inputs @ weights.reshape(-1, 3) + shown(diagram.boxes[f"b{layer}"])
        assert total == pytest.approx(shown(diagram.sums[layer]), abs=0.001)


def test_each_weight_sits_on_its_own_line_and_no_other():
    diagram = drawings.Diagram(3)
    for layer in (1, 2):
        ends = [(a, b) for a in diagram.nodes[layer - 1] for b in diagram.nodes[layer]]
        for label, wanted in zip(diagram.boxes[f"W{layer}"], ends, strict=True):
            x, y = label.get_position()
            lines = [line.get_xydata() for line in diagram.ax.lines]
            through = [xy for xy in lines if abs(np.interp(x, *xy.T, left=9, right=9) - y) < 0.1]
            assert [(tuple(xy[0]), tuple(xy[-1])) for xy in through] == [wanted]


def test_the_slider_starts_with_the_givens_alone_and_ends_with_a_warning():
    explorer = explorers.worked_example()
    text = " ".join(label.get_text() for label in explorer.moving)
    assert "w₁₂ = −0.30" in text and not re.search(r"\.\d{3}", text)
    explorer.sliders[0].value = 9
    assert any("still the old ones" in label.get_text() for label in explorer.moving)


def test_what_moves_which_way():
    assert np.array_equal(STEP["grad_W2"] < 0, [[True, False, False]] * 3)
    assert np.all(STEP["e_o"] * STEP["W2"][1] > 0) and np.abs(STEP["e_h"]).argmax() == 1
    assert np.all(STEP["new_W1"][:, 1] < STEP["W1"][:, 1])
    assert irislab.predict(blackboard.EXAMPLE, [STEP["x"]]) == [2]
    assert irislab.predict(blackboard.updated(STEP), [STEP["x"]]) == [0]


def test_the_negative_error_belongs_to_the_true_species(iris):
    for x, y in zip(iris.X, irislab.one_hot(iris.y, 3)):
        assert np.array_equal(blackboard.work(blackboard.EXAMPLE, x, y, 0.1)["e_o"] < 0, y == 1)


@pytest.mark.parametrize("name", [name for name in TASKS if name.startswith("hand_")])
def test_each_wrong_number_gets_its_own_reason(name):
    for mistake in TASKS[name].mistakes:
        for wrong in mistake.forms:
            assert mistake.message in exercises.check(name, round(wrong, 4)).message


def test_the_sliders_largest_rate_suits_one_flower_and_calls_all_setosa(iris):
    rates = explorers.worked_example().sliders[-1].options
    steps = [blackboard.work(blackboard.EXAMPLE, STEP["x"], STEP["y"], rate) for rate in rates]
    nets = [blackboard.updated(step) for step in steps]
    losses = [irislab.loss(net, [STEP["x"]], [STEP["y"]]) for net in nets]
    assert rates[-1] == max(rates) == 10  # the rate that the lesson's count uses
    assert losses[-1] == min(losses) < 0.0001
    assert set(irislab.predict(nets[-1], iris.X)) == {0}
