"""Lesson 10's claims in words, and what its checker says to natural slips."""

import numpy as np
import pytest
from lessons.finding import lesson, names_after_run_all

from irislab.classroom.course import read_lesson
from irislab.deep import layers, optimizers
from irislab.exercises import check
from irislab.exercises.solutions import solution_code


@pytest.fixture(scope="module")
def scope():
    return names_after_run_all("training_well")


def test_steeper_walls_stall_momentum_and_leave_adam_alone(scope):
    walk = scope["walk"]
    assert np.allclose(walk(optimizers.adam, 0.3), walk(optimizers.adam, 0.3, 10_000), atol=1e-6)
    for eta in np.geomspace(1e-5, 1e-3, 20):  # no other rate would have rescued it
        assert np.linalg.norm(walk(optimizers.momentum, eta, 10_000)[-1]) > 8


def test_the_race(scope):
    assert all(0.01 < eta < 3 for eta in scope["best_rate"].values())
    descent, momentum, adam = (np.percentile(c[-1], [10, 90]) for c in scope["curves"].values())
    assert max(momentum[1], adam[1]) < descent[0]
    assert max(momentum[0], adam[0]) < min(momentum[1], adam[1])


def test_the_penalty_raises_the_training_loss_until_one_class_is_left(scope):
    nets = [history[-1] for history in scope["priced"].values()]
    assert np.all(np.diff([layers.loss(net, scope["X"], scope["Y"]) for net in nets]) > 0)
    assert len(set(layers.predict(nets[-1], scope["X_val"]))) == 1


def test_the_test_rows_are_read_in_the_last_cell_alone():
    code = [c.source for c in read_lesson(lesson("training_well")).cells if c.cell_type == "code"]
    made, read = [source for source in code if "X_test" in source]
    assert made.count("X_test") == 1 and read == code[-1]


def altered(name, old, new):
    code, names = solution_code(name), {"np": np}
    assert old in code
    exec(code.replace(old, new), names)
    return check(name, names[name])


@pytest.mark.parametrize(
    "name, old, new, said",
    [
        ("momentum", "0.9 * v + grad", "0.9 * (v + grad)", "Not yet"),
        ("momentum", "+ grad", "+ 0.1 * grad", "count in full"),
        ("adam", "mean / (size", "m / (np.sqrt(s)", "uncorrected"),
        ("adam", " + 1e-8", "", "NaN"),
        ("adam", "t = t + 1", "t = 1", "Not yet"),
        ("adam", "**t)", "**(t - 1))", "the old t"),
        ("step_all", ", *memory)", ")", "every step is a first step"),
        ("step_all", "append(memory)", "extend(memory)", "Not yet"),
        ("with_l2", " if w.ndim == 2 else grad", "", "biases"),
        ("with_l2", "l2 * w", "2 * l2 * w", "twice too large"),
        ("early_stopping", "return best", "return net", "not the best one"),
        ("early_stopping", "net, loss, 0", "net, loss, waited", "Not yet"),
        ("early_stopping", "waited == patience", "waited > patience", "one epoch too long"),
        ("early_stopping", "loss < lowest", "loss <= lowest", "Not yet"),
    ],
)
def test_slips_are_caught(name, old, new, said):
    verdict = altered(name, old, new)
    assert not verdict.passed and said in verdict.message, verdict.message


@pytest.mark.parametrize(
    "name, old, new",
    [
        ("momentum", "w - eta * v, v", "[w + -eta * v, v]"),
        ("adam", "np.sqrt(s / (1 - 0.999**t))", "s**0.5 / (1 - 0.999**t) ** 0.5"),
        ("step_all", "append(memory)", "append(tuple(memory))"),
        ("with_l2", "l2 * w if w.ndim == 2 else grad", "l2 * w * (w.ndim > 1)"),
        ("early_stopping", "waited == patience", "waited >= patience"),
    ],
)
def test_other_styles_pass(name, old, new):
    verdict = altered(name, old, new)
    assert verdict.passed, verdict.message
