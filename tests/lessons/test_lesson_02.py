"""Lesson 02's arithmetic by hand, and its problems against their definitions."""

import numpy as np
import pytest

import irislab
from irislab import exercises
from irislab.exercises.lessons.lesson_02 import TASKS, absorb_scaling, loss_from_scores


def test_the_examples_worked_by_hand():
    assert np.exp([2, 1]).round(2).tolist() == [7.39, 2.72]
    assert np.exp([2, 1, 0]).sum().round(2) == 11.11
    assert irislab.softmax([[2, 1, 0]]).round(2).tolist() == [[0.67, 0.24, 0.09]]
    losses = -np.log([0.8, 0.7, 0.6])
    assert losses.round(3).tolist() == [0.223, 0.357, 0.511]
    assert losses.mean().round(3) == 0.364


def test_the_count_is_that_of_a_real_network():
    assert exercises.check("parameters_by_hand", sum(p.size for p in irislab.initialize(6, 9, 4)))


def test_absorbed_scaling_gives_the_same_sums():
    X, net = irislab.load_iris().X, irislab.initialize(4, 5, 3)
    mean, std = X.mean(axis=0), X.std(axis=0)
    W1, b1 = absorb_scaling(net.W1, net.b1, mean, std)
    assert np.allclose(X @ W1 + b1, irislab.forward(net, (X - mean) / std).z_h)


def test_the_loss_from_scores_is_the_cross_entropy_and_needs_no_floor():
    def with_a_floor(z_o, Y):
        return irislab.cross_entropy(irislab.softmax(z_o), Y)

    for case in TASKS["loss_from_scores"].cases:
        assert loss_from_scores(*case) == pytest.approx(with_a_floor(*case))
    assert loss_from_scores(np.array([[0, 1000]]), np.array([[1, 0]])) == 1000
    assert "rounds to 0" in exercises.check("loss_from_scores", with_a_floor).message
