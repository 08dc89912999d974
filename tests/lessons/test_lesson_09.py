"""Lesson 09's claims in words, its playground, and its exercises' verdicts."""

import linecache

import numpy as np
import pytest
from lessons.finding import names_after_run_all

from irislab.deep import layers
from irislab.exercises import check
from irislab.exercises.solutions import solution_code


@pytest.fixture(scope="module")
def scope():
    return names_after_run_all("deeper_networks")


def right(net, data):
    return np.mean(layers.predict(net, data.X) == data.y)


def test_the_gradient_vanishes_and_only_both_changes_cure_it(scope):
    stalled = scope["gradient_sizes"](scope["six"][0])
    sigmoid, small, *cured = map(scope["gradient_sizes"], scope["starts"].values())
    assert 2e5 < stalled[-1] / stalled[0] < 1e6
    assert 70 < sigmoid[0] / stalled[0] < 150
    assert max(small) < 1e-3 and max(small) / min(small) < 5
    assert np.min(cured) > 0.01


def test_the_long_steps_kill_the_sixth_layer_for_good(scope):
    assert not scope["activity"](scope["rushed"])[5].any()
    before, after = (layers.parameters(scope[name])[:-1] for name in ["rushed", "repented"])
    assert all(map(np.array_equal, before, after))


def test_the_wide_network_needs_twice_the_epochs(scope):
    data, (wide, deep) = scope["spirals"], scope["trained"].values()
    later = scope["descend"](wide, data.X, scope["targets"], 0.3, 1000)[-1]
    assert right(wide, data) < 0.93 and min(right(deep, data), right(later, data)) > 0.97


def test_the_answers_to_the_playgrounds_questions(scope):
    def end(*settings):
        data, nets, losses = scope["snapshots"](*settings)
        return right(nets[-1], data), losses[-1]

    assert end("rings", 1, 2, "tanh", 0.3)[0] < 0.9 < 0.99 < end("rings", 1, 3, "tanh", 0.3)[0]
    assert end("spirals", 4, 8, "sigmoid", 0.3)[1] == pytest.approx(np.log(2), abs=0.02)
    assert end("spirals", 4, 8, "relu", 10)[0] == 0.5


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("activation", layers.ACTIVATIONS)
def test_too_large_an_eta_gives_a_message_in_the_picture(scope, activation):
    _, (*_, status), redraw, _ = scope["playground"]()
    redraw("spirals", 4, 8, activation, 30, 1500)
    assert "Lower η" in status.get_text()


def verdict(name, old, new):
    """The verdict on the solution with one change."""
    assert old in solution_code(name)
    code, file, names = solution_code(name).replace(old, new), f"<{name} {new}>", {"np": np}
    linecache.cache[file] = (len(code), None, code.splitlines(True), file)
    exec(compile(code, file, "exec"), names)
    return check(name, names[name])


@pytest.mark.parametrize(
    "name, old, new, said",
    [
        ("dense_backward", "error.sum", "error.mean", "average"),
        ("dense_backward", "W.T", "W", "error_in = error @ W"),
        ("tanh_backward", "np.tanh(X)", "X", "before the tanh"),
        ("tanh_backward", "error * ", "", "local slope alone"),
        ("relu_backward", "(X > 0)", "(error > 0)", "sign of the error"),
        ("relu_backward", "(X > 0)", "np.maximum(X, 0)", "value"),
        ("walk_forward", "values[-1]", "X", "layer.forward(X,"),
        ("walk_forward", "return values", "return values[1:]", "leaves out X"),
        ("walk_back", "values[k]", "values[k + 1]", "values[k + 1]"),
        ("walk_back", "list(own) + grads", "grads + list(own)", "order"),
        ("fan_in_weights", "np.sqrt(gain / d)", "gain / d", "s²"),
        ("fan_in_weights", "np.sqrt(gain / d)", "gain / np.sqrt(d)", "the size by the gain"),
        ("fan_in_weights", "shape[0]", "shape[1]", "outputs"),
    ],
)
def test_slips_are_named(name, old, new, said):
    found = verdict(name, old, new)
    assert not found.passed and said in found.message, found.message


@pytest.mark.parametrize(
    "name, old, new",
    [
        ("dense_backward", "(dW, db)", "[dW, db]"),
        ("tanh_backward", "* (1 - h**2)", "/ np.cosh(X) ** 2"),
        ("relu_backward", "error * (X > 0)", "np.where(X >= 0, error, 0)"),
        (
            "walk_forward",
            "layer.forward(values[-1], layer.params)",
            "layer[0](values[-1], layer[2])",
        ),
        ("walk_back", "list(own) + grads", "[*own, *grads]"),
        ("fan_in_weights", "* np.sqrt(gain / d)", "/ (d / gain) ** 0.5"),
    ],
)
def test_other_right_styles_pass(name, old, new):
    assert verdict(name, old, new).message == "✓ Correct."
