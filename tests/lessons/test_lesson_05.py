"""What lesson 05 claims in words."""

import numpy as np
import pytest
from lessons.finding import lesson

import irislab
from irislab.classroom.course import read_lesson
from irislab.exercises import check
from irislab.model import set_up


@pytest.fixture(scope="module")
def scope():
    names = {"np": np, "irislab": irislab}
    for cell in read_lesson(lesson("training")).cells:
        if cell.source.startswith(("split = ", "def careless_run")):
            exec(cell.source, names)
    return names


@pytest.mark.parametrize("seed", [0, 1, 5, 6, 7])
def test_the_overfitting_hinges_on_no_one_flower_or_seed(scope, seed):
    run, X, Y = scope["careless_run"](seed), scope["X_val"], scope["Y_val"]
    best = irislab.loss_curve(run.history, X, Y).argmin()
    early, late = (
        -np.log(irislab.forward(run.history[epoch], X).y_hat[Y == 1]) for epoch in (best, -1)
    )
    assert run.loss[-1] < run.loss[best] / 2
    assert np.sort(late - early)[:-2].mean() > 0  # even without the two worst flowers


def test_what_the_slider_shows(scope):
    data = scope["split"].training_set.select("petal length (cm)", "petal width (cm)")
    start, _, X, Y = set_up(data, n_hidden=3, seed=0)

    def named(eta):
        history = irislab.train(start, X, Y, 200, eta).history
        return np.array([irislab.predict(net, X) for net in history])

    slow, fast = named(0.01), named(1.0)[-20:]
    separated = np.array([((slow == c) == (data.y == c)).all(axis=1) for c in range(3)])
    assert separated[0].any() and not separated[1:, : separated[0].argmax() + 1].any()
    changing = (fast != fast[0]).any(axis=0)
    assert changing.any() and not (fast[:, changing] == 0).any()


def test_the_first_step_from_zero(scope):
    zeros = irislab.Network(*(0 * array for array in irislab.initialize(4, 5, 3)))
    measured = irislab.numerical_gradients(zeros, scope["X"][:1], scope["Y"][:1])
    assert check("first_to_move", [name for name, g in measured._asdict().items() if g.any()])


def test_the_first_answer_of_lesson_06_is_not_given_away():
    assert not any("argmax" in cell.source for cell in read_lesson(lesson("training")).cells)
