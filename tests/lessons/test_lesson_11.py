"""Lesson 11's engine, the slips that its exercises catch, and its PyTorch snippet."""

import json
import re
from pathlib import Path

import numpy as np
import pytest

import irislab
from irislab import exercises
from irislab.deep import Tensor

NOTEBOOK = Path(__file__).parents[2] / "notebooks/11_automatic_differentiation.ipynb"
CELLS = json.loads(NOTEBOOK.read_bytes())["cells"]


def block(cell):
    return re.search(r"```python\n(.*?)```", "".join(cell["source"]), re.S)[1]


SOLUTIONS = {c["metadata"]["help"]: block(c) for c in CELLS if "help" in c["metadata"]}
(SNIPPET,) = [block(cell) for cell in CELLS if "import torch\n" in cell["source"]]


@pytest.fixture(scope="module")
def solved():
    """The lesson's names after Run All, with every exercise solved."""
    names = {}
    with np.printoptions():
        for cell in CELLS:
            if cell["cell_type"] == "code":
                code = SOLUTIONS.get(cell["metadata"].get("exercise"), "".join(cell["source"]))
                exec(code, names)
                names["show"] = lambda figure, description: None
    return names


def run_as_ours():
    """The snippet, with each `# ours:` comment in the place of the lines that it stands above."""
    code = re.sub(r"# ours: \(.*\n.*", "", SNIPPET)
    code = re.sub(r"# ours: (.*)(\n.+)+", r"\1", code)
    code = re.sub(r".*torch.*", "", code)
    names = {"Tensor": Tensor, "np": np}
    exec(SOLUTIONS["mended_step"] + code, names)
    return names


def test_the_students_pieces_make_the_engine_and_it_trains_as_part_one_does(solved):
    assert all(piece is solved[name] for name, piece in vars(solved["engine"]).items())
    assert solved["gaps"].size == 27 and np.abs(solved["gaps"]).max() < 1e-12
    X, Y, net = solved["X"], solved["Y"], irislab.initialize(4, 5, 3)
    for _ in range(300):
        net = irislab.update(net, irislab.gradients(net, X, Y), 1 / len(X))
    for by_hand, node, tensor in zip(net, solved["params"], run_as_ours()["params"], strict=True):
        np.testing.assert_allclose(node.data, by_hand, atol=1e-10)
        np.testing.assert_allclose(tensor.data, by_hand, atol=1e-10)


def test_uncleared_gradients_are_the_sum_of_all_slopes_so_far(solved):
    w, grad, measured = solved["one_weight"](solved["step"]).T
    np.testing.assert_allclose(grad, measured.cumsum(), atol=1e-6)
    assert np.ptp(w[-10:]) > 2.5
    assert solved["one_weight"](solved["mended_step"])[-1, 0] == pytest.approx(2, abs=1e-5)


def test_the_pytorch_snippet_gives_our_numbers(capsys):
    pytest.importorskip("torch")
    exec(SNIPPET, names := {})
    printed = capsys.readouterr().out.strip()
    assert f"after 300 steps: loss {printed}" in json.dumps(CELLS)
    for theirs, ours in zip(names["params"], run_as_ours()["params"], strict=True):
        np.testing.assert_allclose(theirs.detach().numpy(), ours.data, rtol=0, atol=1e-10)


def verdict_after(name, old, new, solved, folder):
    assert old in SOLUTIONS[name]
    file = folder / "answer.py"
    file.write_text(SOLUTIONS[name].replace(old, new), encoding="utf-8")
    names = dict(solved)
    exec(compile(file.read_text(encoding="utf-8"), str(file), "exec"), names)
    return exercises.check(name, names[name])


ADDING = "grads[source] = grads.get(source, 0) + share"


@pytest.mark.parametrize(
    "name, old, new",
    [
        ("multiply", "g * b", "g * a"),
        ("multiply", "Node(a * b", "Node(a + b"),
        ("multiply", 'Node(a * b, "*", to_x, to_y)', "x * y"),
        ("order", "source not in found", "source in found"),
        ("order", "node: node.birth", "node: -node.birth"),
        ("first_walk", "rule(grads[node])", "grads[node]"),
        ("first_walk", "rule(grads[node])", "rule(grads[source])"),
        ("second_walk", ADDING, "grads[source] = share"),
        ("second_walk", "get(source, 0)", "get(node, 0)"),
        ("exp_share", "g * np.exp(x)", "np.exp(x)"),
        ("exp_share", "g * np.exp(x)", "g * x"),
        ("log_share", "g / x", "x / g"),
        ("log_share", "g / x", "g * np.log(x)"),
        ("sum_share", "g * np.ones(x.shape)", "g * x"),
        ("sum_share", "g * np.ones(x.shape)", "np.ones(x.shape)"),
        ("matmul_shares", "B.T", "B"),
        ("matmul_shares", "A.T @ g", "g.T @ A"),
        ("unbroadcast", "sum(axis=0)", "mean(axis=0)"),
        ("unbroadcast", "axis=axis, keepdims=True", "axis=axis"),
        ("finished_walk", "source.data.shape", "node.data.shape"),
        ("finished_walk", ADDING, "grads[source] = share"),
        ("mended_step", "- eta", "+ eta"),
        ("mended_step", "np.zeros", "np.ones"),
    ],
)
def test_a_slip_is_traced_to_its_line(name, old, new, solved, tmp_path):
    verdict = verdict_after(name, old, new, solved, tmp_path)
    assert not verdict.passed and new in (verdict.line or ""), verdict.message


@pytest.mark.parametrize(
    "name, old, new, form",
    [
        ("multiply", "lambda g: g * b", "b", "a node with two links"),
        ("order", "sorted(found, key=lambda node: node.birth)", "found", "a list of nodes"),
        ("first_walk", "return grads", "return grads[nodes[0]]", "a dictionary"),
        ("mended_step", "np.zeros(p.data.shape)", "None", "the list of nodes"),
        ("mended_step", "return params", "return [Node(p.data) for p in params]", "the list of"),
    ],
)
def test_a_result_of_another_form_is_told_the_right_one(name, old, new, form, solved, tmp_path):
    assert f"should be {form}" in verdict_after(name, old, new, solved, tmp_path).message


@pytest.mark.parametrize(
    "name, old, new, said",
    [
        ("first_walk", "reversed(nodes)", "nodes", "KeyError: <node a>"),
        ("first_walk", "rule(grads[node])", "rule(node)", "not nodes"),
        ("order", ", key=lambda node: node.birth", "", "'Node' and 'Node'"),
        ("mended_step", "p.data - eta", "p - eta", "Node"),
    ],
)
def test_messages_speak_of_the_lessons_nodes(name, old, new, said, solved, tmp_path):
    message = verdict_after(name, old, new, solved, tmp_path).message
    assert said in message and "Tensor" not in message


def test_adding_into_a_shared_array_is_named(solved, tmp_path):
    new = f"if source in grads: grads[source] += share\n{' ' * 12}else: grads[source] = share"
    assert "in place" in verdict_after("second_walk", ADDING, new, solved, tmp_path).message


@pytest.mark.parametrize(
    "name, old, new",
    [
        ("multiply", "to_x, to_y)", "to_y, to_x)"),
        ("order", "waiting.pop()", "waiting.pop(0)"),
        ("first_walk", "= rule(", "= grads.get(source, 0) + rule("),
        ("second_walk", "reversed(nodes)", "nodes[::-1]"),
        ("exp_share", "np.exp(x)", "np.e**x"),
        ("log_share", "g / x", "x**-1 * g"),
        ("sum_share", "g * np.ones(x.shape)", "np.broadcast_to(g, x.shape)"),
        ("matmul_shares", "A.T @ g", "(g.T @ A).T"),
        ("unbroadcast", "size == 1", "size != grad.shape[axis]"),
        ("finished_walk", "grads.get(source, 0)", "grads.get(source, 0 * share)"),
        ("mended_step", "np.zeros(p.data.shape)", "0"),
    ],
)
def test_other_right_styles_pass(name, old, new, solved, tmp_path):
    verdict = verdict_after(name, old, new, solved, tmp_path)
    assert verdict.passed, verdict.message
