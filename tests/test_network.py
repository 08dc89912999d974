import inspect
import json
import pickle
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose

import irislab
from irislab import blackboard

EXAMPLE = json.loads((Path(__file__).parent / "fixtures/worked_example.json").read_bytes())


def close(actual, expected, tolerance=1e-10):
    assert_allclose(actual, expected, rtol=0, atol=tolerance)


def test_worked_example_in_the_network_and_on_the_blackboard():
    net, x, y = irislab.Network(**EXAMPLE["initial"]), [EXAMPLE["x"]], [EXAMPLE["y"]]
    board, grads = blackboard.worked_example(), irislab.gradients(net, x, y)
    for name, value in irislab.forward(net, x)._asdict().items():
        close(value[0], EXAMPLE[name])
    for name in ["z_h", "h", "z_o", "y_hat", "loss", "e_o", "e_h"]:
        close(board[name], EXAMPLE[name])
    run = irislab.train(net, x, y, epochs=1, learning_rate=0.1)
    for name in net._fields:
        close(getattr(grads, name), EXAMPLE["gradients"][name])
        close(board[f"grad_{name}"], EXAMPLE["gradients"][name])
        close(getattr(run.network, name), EXAMPLE["updated"][name])
        close(board[f"new_{name}"], EXAMPLE["updated"][name])
    close(run.loss, [EXAMPLE["loss_after"]])


def test_gradients_agree_with_finite_differences(problem):
    for derived, measured in zip(
        irislab.gradients(*problem), irislab.numerical_gradients(*problem)
    ):
        assert derived.shape == measured.shape
        close(derived, measured, 1e-8)


@pytest.mark.parametrize(
    "name", ["initialize", "softmax", "forward", "cross_entropy", "loss", "gradients", "update"]
)
def test_a_public_name_shows_its_formula(name):
    public = getattr(irislab, name)
    assert inspect.getsource(public) == inspect.getsource(getattr(irislab.network, name))
    assert public.__doc__ and pickle.loads(pickle.dumps(public)) is public


@pytest.mark.parametrize("n_features, n_hidden", [(24, 600), (600, 24), (3, 2000)])
def test_starting_weights_shrink_with_the_fan_in(n_features, n_hidden):
    net = irislab.initialize(n_features, n_hidden, 40)
    for W in (net.W1, net.W2):
        limit = {3: 1, 24: 0.5, 600: 0.1, 2000: 0.0548}[len(W)]
        assert np.abs(W).max() == pytest.approx(limit, rel=0.01)
