"""Lesson 03's problems against finite differences, and the claims that it makes in words."""

import numpy as np
import pytest
from lessons.finding import names_after_run_all
from scipy.special import expit, softmax

import irislab
from irislab import exercises, network, numerical_gradient
from irislab.exercises.solutions import solution_code
from irislab.exercises.tasks import TASKS


@pytest.fixture(scope="module")
def scope():
    return names_after_run_all("backpropagation")


def solution_and_key(name):
    names = {"np": np}
    exec(solution_code(name), names)
    return names[name], TASKS[name].right


@pytest.mark.parametrize("n, d, m, c", [(1, 2, 3, 2), (3, 3, 3, 3), (5, 4, 2, 3)])
def test_the_problems_agree_with_finite_differences(n, d, m, c):
    random = np.random.RandomState(n)
    net = irislab.initialize(d, m, c, seed=n)
    X, Y = random.randn(n, d), np.eye(c)[random.randint(c, size=n)]
    z_h, h, z_o, y_hat = irislab.forward(net, X)
    e_h = network.hidden_error(y_hat - Y, net.W2, h)

    def cross_entropy(X):
        scores = expit(X @ net.W1 + net.b1) @ net.W2 + net.b2
        return -(Y * np.log(softmax(scores, axis=1))).sum()

    def squared_loss(z):
        return ((softmax(z, axis=1) - Y) ** 2).sum() / 2

    for name, arguments, f, at in [
        ("tanh_slope", [np.tanh(z_h)], lambda z: np.tanh(z).sum(), z_h),
        ("input_gradient", [e_h, net.W1], cross_entropy, X),
        ("squared_output_error", [y_hat, Y], squared_loss, z_o),
    ]:
        for function in solution_and_key(name):
            np.testing.assert_allclose(function(*arguments), numerical_gradient(f, at), atol=1e-8)


@pytest.mark.parametrize(
    "name, wrong, reason",
    [
        ("tanh_slope", lambda h: 1 - np.tanh(h) ** 2, "tanh again"),
        ("tanh_slope", lambda h: h - h**2, "sigmoid's slope"),
        ("squared_output_error", lambda p, Y: p - Y, "no logarithm"),
        ("squared_output_error", lambda p, Y: (p - Y) * (p - p**2), "other probabilities"),
    ],
)
def test_a_misconception_is_named(name, wrong, reason):
    assert reason in exercises.check(name, wrong).message


def test_sure_and_wrong_learns_nothing_from_the_squared_loss():
    error, _ = solution_and_key("squared_output_error")
    assert not error(np.array([[0.0, 1, 0]]), np.array([[1.0, 0, 0]])).any()


def test_the_answers_to_the_sliders_questions(scope):
    descend, loss = scope["descend"], scope["neuron_loss"]
    assert descend(0.125)[1] == pytest.approx(2)
    assert descend(0.2)[1] > 2 and (np.diff(loss(descend(0.245))) < 0).all()
    assert descend(0.25)[:3] == pytest.approx([0.5, 3.5, 0.5])
    assert (np.diff(loss(descend(0.255))) > 0).all()


def test_the_slider_reaches_an_overshoot_and_draws_it(scope):
    figure, (tangents, path, status), redraw, (slider,) = scope["one_weight"]()
    redraw(slider.max)
    assert path.get_xdata()[1] > 2 and path.get_ydata()[1] > path.get_ydata()[0]


def test_the_gradients_on_the_wires_are_the_measured_ones(scope, monkeypatch):
    monkeypatch.setitem(scope, "graph", lambda wires: [wire.gradient for wire in wires])
    slope = numerical_gradient
    assert scope["chain"]() == pytest.approx(
        np.array([slope(lambda w: (2 * w) ** 2, 3), slope(np.square, 6), 1])
    )
    total, *others = scope["fork"]()
    branches = slope(lambda w: 2 * w[0] * w[1] ** 2, [5, 5])
    assert others == pytest.approx([*branches, *slope(np.prod, [10, 25]), 1])
    assert total == "{:.0f} + {:.0f} = {:.0f}".format(*branches, branches.sum())


def test_descent_on_the_map_falls_and_slows_down(scope):
    path = scope["descend_pair"]()
    losses = [network.loss(scope["with_pair"](pair), scope["X"], scope["Y"]) for pair in path]
    lengths = np.linalg.norm(np.diff(path, axis=0), axis=1)
    assert (np.diff(losses) < 0).all() and lengths[0] > 10 * lengths[20]
    assert losses[-1] > np.log(3)  # still a poor network


def test_the_hidden_error_keeps_its_sign_and_at_most_a_quarter_of_its_size(scope):
    ratio = scope["e_h"][0] / scope["dL_dh"]
    assert ((ratio > 0) & (ratio <= 1 / 4)).all()


def test_the_gap_is_a_v_with_its_tip_near_the_default_step(scope):
    nudges, gaps = scope["nudges"], scope["gaps"]
    assert np.log10(nudges[np.argmin(gaps)]) == pytest.approx(-5, abs=1.01)
    assert gaps[-2] / gaps[-3] == pytest.approx(100, rel=0.01)
