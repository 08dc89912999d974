import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.neural_network import MLPClassifier

import irislab
from irislab import blackboard

EXAMPLE = json.loads((Path(__file__).parent / "fixtures/worked_example.json").read_bytes())
NET, X, Y = irislab.initialize(2, 3, 2), np.array([[1.0, 2], [3, 4]]), np.eye(2)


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


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_training_agrees_with_scikit_learn(iris):
    split = irislab.split(iris, test_share=0.2)
    rows, _ = irislab.standardize(split.X_train, split.X_test)
    net = irislab.initialize(4, 5, 3)
    same = dict(activation="logistic", solver="sgd", alpha=0, momentum=0, shuffle=False)
    mlp = MLPClassifier([5], batch_size=10, learning_rate_init=0.1, **same)
    mlp.partial_fit(rows, split.y_train, classes=[0, 1, 2])  # allocates its arrays
    for theirs, ours in zip([*mlp.coefs_, *mlp.intercepts_], [net.W1, net.W2, net.b1, net.b2]):
        theirs[:] = ours
    for _ in range(100):
        mlp.partial_fit(rows, split.y_train)
    net = irislab.train(net, rows, split.Y_train, epochs=100, shuffle=False).network
    for theirs, ours in zip([*mlp.coefs_, *mlp.intercepts_], [net.W1, net.W2, net.b1, net.b2]):
        close(ours, theirs, 1e-9)


def test_the_published_lab_to_the_last_digit():
    uci, order = irislab.load_iris(uci=True), np.random.RandomState(123456).permutation(150)
    rows, y = irislab.normalize_rows(uci.X)[order], np.array([0, 2, 1])[uci.y][order]
    net = irislab.initialize(4, 5, 3, seed=654321)
    for losses, middle in [
        ([4157, 2450, 1517, 1190, 915, 722, 596, 513, 456, 416], [0, 12, 4]),
        ([386, 364, 346, 333, 322, 313, 305, 299, 294, 289], [0, 13, 3]),
    ]:
        run = irislab.train(net, rows[:105], irislab.one_hot(y[:105], 3), shuffle=False)
        net = run.network
        assert np.rint(run.loss[::100] / 3 * 1e4).tolist() == losses
        counts = irislab.confusion_matrix(y[105:], irislab.predict(net, rows[105:]), 3)
        assert counts.tolist() == [[14, 0, 0], middle, [0, 0, 15]]


def test_loss_and_history_describe_each_epoch(problem):
    run = irislab.train(*problem, epochs=4, batch_size=2)
    close(run.loss, [irislab.loss(net, *problem[1:]) for net in run.history])
    close(run.history[1].W1, irislab.train(*problem, epochs=2, batch_size=2).network.W1)
    assert run.history[-1] is run.network


def test_many_networks_equal_each_alone(problem):
    net, rows, labels = problem
    nets = [irislab.initialize(*net.W1.shape, len(net.b2), seed) for seed in range(3)]
    together = irislab.loss_curves(nets, rows, labels, rows, labels, epochs=5, batch_size=2)
    close(together.T, [irislab.train(one, rows, labels, 5, batch_size=2).loss for one in nets])


def test_train_uses_the_gradients_and_the_seed_that_it_is_given():
    still = irislab.train(NET, X, Y, 2, gradients=lambda net, X, Y: [0 * part for part in net])
    assert_array_equal(still.network.W1, NET.W1)
    losses = [irislab.train(NET, X, Y, 5, batch_size=1, seed=seed).loss[-1] for seed in (0, 0, 1)]
    assert losses[0] == losses[1] != losses[2]


def test_a_network_cannot_be_changed():
    W1 = np.ones((2, 3))
    net = irislab.Network(W1, *NET[1:])
    W1[0, 0] = 5
    assert net.W1[0, 0] == 1
    for frozen in (net, irislab.train(net, X, Y, 1).network):
        with pytest.raises(ValueError, match="read-only"):
            frozen.W1[0, 0] = 2


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: irislab.forward(NET, [1, 2]), "single row"),
        (lambda: irislab.forward(NET, [[1, 2, 3]]), "3 columns.*2 features"),
        (lambda: irislab.forward(NET, [["a", 2]]), "only numbers"),
        (lambda: irislab.gradients(NET, X, [0, 1]), "one_hot"),
        (lambda: irislab.gradients(NET, X, Y[:1]), "X has 2 rows and Y has 1"),
        (lambda: irislab.gradients(NET, X, 2 * Y), "must be one-hot"),
        (lambda: irislab.Network(NET.W1, NET.b2, NET.W2, NET.b2), "do not fit"),
        (lambda: irislab.initialize(4, 0, 3), "n_hidden"),
        (lambda: irislab.train(NET, X, Y, epochs=0), "epochs"),
        (lambda: irislab.train(NET, X, Y, learning_rate=np.nan), "learning_rate"),
        (lambda: irislab.train(NET, X, Y, gradients=lambda *_: None), "must be Parameters"),
        (
            lambda: irislab.train(NET, X, Y, gradients=lambda n, *_: n._replace(b1=X)),
            "b1 has shape",
        ),
        (
            lambda: irislab.train(NET, X, Y, 2, gradients=lambda n, *_: [np.nan * p for p in n]),
            "epoch 1",
        ),
        (lambda: irislab.one_hot([0, 3], 3), "holds 3"),
        (lambda: irislab.cross_entropy(X, Y), "probabilities"),
        (lambda: irislab.split(irislab.load_iris(), test_share=30), "test_share"),
        (lambda: irislab.cross_validate(irislab.load_iris(), folds=1), "folds"),
    ],
)
def test_errors_name_the_cause(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_importing_loads_nothing_heavy():
    code = "import irislab, sys; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"matplotlib", "seaborn", "ipywidgets", "pandas", "IPython"} & set(loaded)
