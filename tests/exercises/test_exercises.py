import numpy as np
import pandas as pd
import pytest
from scipy import special

import irislab
from irislab.exercises import check
from irislab.exercises.faulty import solved_with
from irislab.exercises.tasks import TASKS


@pytest.mark.parametrize("name", TASKS)
def test_every_mistake_gets_its_own_diagnosis(name):
    for mistake in TASKS[name].mistakes:
        for form in mistake.forms:
            verdict = check(name, form)
            assert not verdict.passed and mistake.message in verdict.message


@pytest.mark.parametrize(
    "outer, inner",
    [("forward", "sigmoid"), ("gradients", "hidden_error"), ("train_epoch", "hidden_error")],
)
def test_a_mistake_is_named_inside_a_function_that_builds_on_it(outer, inner):
    mistake = TASKS[inner].mistakes[0]
    assert mistake.message in check(outer, solved_with(outer, inner, mistake.forms[0])).message


@pytest.mark.parametrize(
    "name, answer",
    [
        ("sigmoid", special.expit),
        ("sigmoid", lambda z: 1 / (1 + np.e**-z)),
        ("sigmoid", lambda z: (1 + np.tanh(z / 2)) / 2),
        ("softmax", lambda z: np.array([special.softmax(row) for row in z])),
        ("softmax", lambda z: special.softmax(z.astype("float32"), axis=1)),
        ("one_hot", lambda y, n: pd.get_dummies(pd.Categorical(y, range(n)))),
        ("cross_entropy", lambda p, Y: -np.sum(Y * np.log(p)) / len(Y)),
        ("cross_entropy", lambda p, Y: -np.log(p[Y == 1] + 1e-7).mean()),
        ("safe_cross_entropy", lambda p, Y: -(Y * np.log(p.clip(1e-7, 1 - 1e-7))).sum(1).mean()),
        ("hidden_error", lambda e, W, h: np.einsum("nc,mc,nm->nm", e, W, h - h**2)),
        ("gradients", lambda *a: irislab.numerical_gradients(*a)),
        ("slips", "Z_h, z_o, y_hat, e_h"),
        ("hand_e_h", 0.063),
        ("impossible_rows", lambda X: np.where(~(X > 0).all(axis=1))),
    ],
)
def test_right_answers_pass_in_any_style(name, answer):
    assert check(name, answer).passed


@pytest.mark.parametrize(
    "answer, words",
    [
        (lambda z: None, "no `return` with a value was reached"),
        (lambda z: ..., "Not solved yet"),
        (lambda z: 1 / 0, "ZeroDivisionError"),
        (lambda: 0, "must take these arguments, in this order: z"),
        (lambda z: "soft", "of type `str`"),
        (lambda z: z * 0 + 7, "[0, 0] is 7, where"),
        (0.5, "the function itself"),
        (
            lambda z: np.exp(z - z.max(axis=0)) / np.exp(z - z.max(axis=0)).sum(0),
            "down the columns",
        ),
    ],
)
def test_other_wrong_answers_are_explained(answer, words):
    for _ in range(2):  # the first try must not spoil the inputs for the second
        verdict = check("softmax", answer)
        assert not verdict.passed and words in verdict.message
