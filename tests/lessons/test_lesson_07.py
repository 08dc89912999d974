"""What lesson 07 claims in words."""

import re

import numpy as np
import pytest
from lessons.finding import lesson

import irislab
from irislab import exercises
from irislab.classroom.course import read_lesson
from irislab.training import descend

CELLS = read_lesson(lesson("debugging")).cells
SUSPECTS = re.findall(r'\| `"(.+?)"`', CELLS[0].source)
CASES = [name for cell in CELLS if (name := cell.metadata.get("exercise", "")).startswith("case")]


@pytest.mark.parametrize("case", CASES)
def test_one_suspect_is_guilty_and_each_of_the_others_gets_its_own_reason(case):
    verdicts = [exercises.check(case, suspect) for suspect in SUSPECTS]
    assert sum(verdict.passed for verdict in verdicts) == 1
    assert len({verdict.message for verdict in verdicts}) == len(SUSPECTS)
    assert not any("spel" in verdict.message for verdict in verdicts)


@pytest.mark.parametrize(
    "case, repair", [(1, "repair_1"), (2, "safe_cross_entropy"), (4, "repair_4"), (5, "repair_5")]
)
def test_their_code_fails_until_it_is_repaired(case, repair):
    assert not exercises.check(repair, exercises.mystery(case))


def test_any_shuffle_that_keeps_the_pairs_is_a_repair():
    def other(X, y, n, seed):
        order = np.random.default_rng(seed).permutation(len(y))
        return X[order[:n]], y[order[:n]], X[order[n:]], y[order[n:]]

    assert exercises.check("repair_1", other)


def test_half_a_repair_of_the_scaling_fails():
    def half(net, X_train, X_new):
        return irislab.predict(net, (X_new - X_train.mean(axis=0)) / X_train.std())

    assert not exercises.check("repair_5", half)


def test_the_cures_give_back_the_healthy_inputs(iris):
    readings = exercises.mystery(3)(iris.X)
    cured, healthy = (irislab.standardize(rows, rows)[0] for rows in (readings, iris.X))
    np.testing.assert_allclose(cured, healthy, atol=1e-12)
    download = irislab.Dataset(exercises.mystery(6)(iris.X), iris.y, "ABCDE", iris.classes)
    np.testing.assert_array_equal(download.select(*"ABDE").X, iris.X)


def test_the_readings_saturate_every_unit_and_the_first_layer_never_moves(iris):
    split, start = irislab.split(iris, seed=3), irislab.initialize(4, 5, 3)
    readings = exercises.mystery(3)(split.X_train)
    assert np.abs(irislab.forward(start, readings).z_h).min() > 1000
    np.testing.assert_array_equal(descend(start, readings, split.Y_train, 300).W1, start.W1)


def test_the_wrong_slope_does_much_worse_from_the_usual_start(iris):
    split, start = irislab.split(iris, seed=3), irislab.initialize(4, 5, 3)
    X, Y = irislab.standardize(split.X_train, split.X_test)[0], split.Y_train
    healthy = descend(start, X, Y, 300)
    theirs = descend(start, X, Y, 300, gradients=exercises.mystery(4))
    assert irislab.loss(theirs, X, Y) > 5 * irislab.loss(healthy, X, Y)
