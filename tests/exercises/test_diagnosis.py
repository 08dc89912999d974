"""What the checker says about a faulty answer: the right line, and nothing untrue."""

import numpy as np
import pytest
from exercises import slips
from exercises.slips import typed

from irislab import network
from irislab.exercises import check

GRADIENTS = """
def f(net, X, Y):
    z_h, h, z_o, y_hat = forward(net, X)
    e_o = y_hat - Y
    e_h = (e_o @ net.W2.T) * h * (1 - h)
    dW1 = X.T @ e_h
    db1 = e_h.sum(axis=0)
    return Parameters(dW1, db1, h.T @ e_o, e_o.sum(axis=0))
"""
EPOCH = """
def f(net, X, Y, eta, size):
    k = 0
    while k < len(X):
        net = update(net, gradients(net, X[k : k + size], Y[k : k + size]), eta)
        k += size
    return net
"""
FORWARD = """
def f(net, X):
    z_h = X @ net.W1 + net.b1
    h = sigmoid(z_h)
    z_o = h @ net.W2 + net.b2
    return Activations(z_h, h, z_o, softmax(z_o))
"""


@pytest.mark.parametrize("name, text", slips.answers(), ids=lambda value: value.split()[0])
def test_the_answers_pass_without_their_slips(name, text):
    assert check(name, typed(slips.right(text))).passed


def test_most_slips_are_traced_and_none_passes():
    sample = list(slips.slips(slips.answers()))[::6]
    traced, misplaced, passed = slips.measure(sample)
    assert traced >= 0.85 * len(sample) and misplaced <= 0.05 * len(sample) and not passed


@pytest.mark.parametrize(
    "right, slip, line, words",
    [
        ("e_h.sum(axis=0)", "e_h.mean(axis=0)", "db1 = e_h.mean(axis=0)", "7 times too small"),
        ("X.T @ e_h", "e_h.T @ X", "dW1 = e_h.T @ X", "`dW1` is transposed"),
        ("X.T @ e_h", "-X.T @ e_h", "dW1 = -X.T @ e_h", "wrong sign"),
        ("e_h.sum(axis=0)", "e_h.sum(axis=1)", "db1 = e_h.sum(axis=1)", "where shape (5,) is"),
    ],
)
def test_the_line_is_quoted_and_its_fault_named_but_not_its_fix(right, slip, line, words):
    verdict = check("gradients", typed(GRADIENTS.replace(right, slip)))
    assert verdict.line == line and line in verdict.message and words in verdict.message
    assert right not in verdict.message.replace(slip, "")
    assert len(verdict.message.splitlines()) <= 6


def test_a_return_inside_the_loop_is_not_called_missing():
    verdict = check("train_epoch", typed(EPOCH.replace("    return", "        return")))
    assert verdict.line == "return net" and "inside the block" in verdict.message
    assert "None" not in verdict.message


def test_an_endless_answer_is_stopped():
    verdict = check("train_epoch", typed(EPOCH.replace("k += size", "k + size")))
    assert not verdict and "was stopped" in verdict.message


def test_edits_that_never_end_do_not_hide_the_line():
    """The search tries `k -= size` and `k *= size` on its way."""
    verdict = check("train_epoch", typed(EPOCH.replace("k += size", "k += 1")))
    assert verdict.line == "k += 1"


@pytest.mark.parametrize(
    "name, answer",
    [
        ("impossible_rows", lambda X: 3),
        ("safe_cross_entropy", lambda y_hat, Y: "small"),
        ("gradient_check", lambda net, X, Y, grads: {}),
        ("repair_1", lambda X, y, n, seed: 0),
    ],
)
def test_an_error_in_reading_the_result_is_not_put_down_to_the_learner(name, answer):
    verdict = check(name, answer)
    assert not verdict and "Error" not in verdict.message


def test_changing_an_argument_is_refused_only_where_the_exercise_forbids_it():
    softmax = """
def f(z):
    z -= z.max(axis=1, keepdims=True)
    return np.exp(z) / np.exp(z).sum(axis=1, keepdims=True)
"""
    verdict = check("softmax", typed(softmax))
    assert verdict.passed and "changes its argument `z`" in verdict.message
    update = """
def f(net, grads, eta):
    for part, slope in zip(net, grads):
        part -= eta * slope
    return net
"""
    verdict = check("update", typed(update))
    assert not verdict and verdict.line == "part -= eta * slope"


def test_a_right_function_is_not_blamed_for_the_one_that_it_calls():
    verdict = check("forward", typed("def sigmoid(z):\n    return ...\n" + FORWARD))
    assert "`sigmoid`, which is not solved yet" in verdict.message and verdict.line is None
    line = "return 1 / (1 + np.exp(z))"
    verdict = check("forward", typed(f"def sigmoid(z):\n    {line}\n{FORWARD}"))
    assert "in your `sigmoid`" in verdict.message and verdict.line == line


def test_a_plain_tuple_is_refused_because_later_code_needs_the_names():
    verdict = check("initialize", lambda *sizes: tuple(network.initialize(*sizes)))
    assert not verdict and "parts by name" in verdict.message


@pytest.mark.parametrize("answer", [network.softmax, lambda z: network.softmax(z)])
def test_the_helpers_own_function_is_no_answer(answer):
    verdict = check("softmax", answer)
    assert not verdict and "Write your own" in verdict.message


def softmax_in_the_type_of_its_scores(z):
    out = np.zeros_like(z)
    for r, row in enumerate(z):
        out[r] = np.exp(row - row.max()) / np.exp(row - row.max()).sum()
    return out


@pytest.mark.parametrize(
    "name, answer",
    [
        ("softmax", softmax_in_the_type_of_its_scores),
        ("impossible_rows", lambda X: np.flatnonzero(~(X >= 1).all(axis=1))),
        ("train_epoch", typed(EPOCH.replace(", eta)", ", 0.5)"))),
    ],
)
def test_answers_that_are_right_only_on_easy_inputs_fail(name, answer):
    assert not check(name, answer)


def test_a_slip_near_the_right_number_is_named_and_not_called_rounding():
    assert "you left out h" in check("hand_update", 0.1693).message


@pytest.mark.parametrize("words", ["log_of_zero", "Log of zero.", "log-of-zero"])
def test_words_pass_however_they_are_joined(words):
    assert check("case_2", words)


@pytest.mark.parametrize("result", ["rows", "np.array(rows)"])
def test_a_list_that_contains_itself_does_not_fill_the_memory(result):
    source = f"""
def f(e_h, W1):
    rows = []
    for e in e_h:
        row = W1 @ e
        rows.append(rows)
    return {result}
"""
    assert "contains itself" in check("input_gradient", typed(source)).message


SHUFFLE = """
def f(X, y, n, seed):
    order = {}.permutation(len(X))
    X, y = X[order], y[{}]
    return X[:n], y[:n], X[n:], y[n:]
"""


def test_where_many_results_pass_none_of_ours_is_called_needed():
    assert check("repair_1", typed(SHUFFLE.format("np.random.default_rng(seed)", "order")))
    apart = check("repair_1", typed(SHUFFLE.format("np.random.default_rng(seed)", ":")))
    assert "beside its own label" in apart.message and "needed" not in apart.message
    assert "called twice" in check("repair_1", typed(SHUFFLE.format("np.random", "order"))).message
    huge = typed("def f(p, Y):\n    return -(Y * np.nan_to_num(np.log(p))).sum(axis=1).mean()")
    assert "large but finite" in check("safe_cross_entropy", huge).message


@pytest.mark.parametrize("slope, tip", [("1 - h ^ 2", "`**`"), ("h(1 - h)", "its `*`")])
def test_paper_notation_is_named(slope, tip):
    assert tip in check("sigmoid_slope", typed(f"def f(h):\n    return {slope}")).message


def test_a_percentage_is_not_a_share():
    assert "percentage" in check("rare_precision", 24.62).message
