import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.neural_network import MLPClassifier

import irislab

NET, X, Y = irislab.initialize(2, 3, 2), np.array([[1.0, 2], [3, 4]]), np.eye(2)


def close(actual, expected, tolerance=1e-10):
    assert_allclose(actual, expected, rtol=0, atol=tolerance)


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


def test_train_uses_the_gradients_and_the_seed_that_it_is_given():
    with pytest.warns(UserWarning, match="not the sigmoid"):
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


def relu_gradients(net, X, Y):
    h = np.maximum(X @ net.W1 + net.b1, 0)
    e_o = irislab.softmax(h @ net.W2 + net.b2) - Y
    e_h = e_o @ net.W2.T * (h > 0)
    return X.T @ e_h, e_h.sum(0), h.T @ e_o, e_o.sum(0)


def test_gradients_of_another_network_are_pointed_out_once(iris):
    for call in [
        lambda **given: irislab.train(NET, X, Y, **given),
        lambda **given: irislab.fit(iris, **given),
        lambda **given: irislab.loss_curves([NET] * 4, X, Y, X, Y, **given),
    ]:
        with pytest.warns(UserWarning, match="not the sigmoid network's.*`predict`") as told:
            call(epochs=9, gradients=relu_gradients)
        assert len(told) == 1


@pytest.mark.filterwarnings("error")
def test_right_gradients_get_no_warning_whether_summed_averaged_or_measured(problem):
    def averaged(net, X, Y):
        return [part / len(X) for part in irislab.gradients(net, X, Y)]

    for gradients in [None, irislab.gradients, averaged, irislab.numerical_gradients]:
        assert irislab.train(*problem, epochs=4, gradients=gradients).loss[-1] > 0
