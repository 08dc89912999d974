import numpy as np
import pytest

import irislab
from irislab.deep import layers, optimizers

IRIS = irislab.load_iris()
(X,), Y = irislab.standardize(IRIS.X, IRIS.X)[:1], irislab.one_hot(IRIS.y, 3)


def test_the_list_of_three_layers_is_part_ones_network():
    net = irislab.initialize(4, 5, 3)
    listed = layers.with_parameters(layers.build([4, 5, 3], "sigmoid"), net)
    for mean, summed in zip(layers.gradients(listed, X, Y), irislab.gradients(net, X, Y)):
        np.testing.assert_allclose(mean * len(X), summed, atol=1e-12)
    ours = optimizers.train(listed, X, Y, 3, 0.1, 10, optimizers.descent)[-1]
    for a, b in zip(layers.parameters(ours), irislab.train(net, X, Y, 3, 0.01).network):
        np.testing.assert_allclose(a, b, atol=1e-12)


@pytest.mark.parametrize("seed", range(12))
def test_random_networks_with_l2_against_finite_differences(seed):
    random = np.random.RandomState(seed)
    sizes = [4, *random.randint(1, 5, size=seed % 4), 3]
    net = layers.build(sizes, list(layers.ACTIVATIONS)[seed % 3])
    params = [random.standard_normal(array.shape) for array in layers.parameters(net)]
    grads = layers.gradients(layers.with_parameters(net, params), X[::25], Y[::25])
    for k, grad in enumerate(optimizers.with_l2(params, grads, 0.3)):

        def penalised(array, k=k):
            arrays = [*params[:k], array, *params[k + 1 :]]
            loss = layers.loss(layers.with_parameters(net, arrays), X[::25], Y[::25])
            return loss + 0.15 * sum((W**2).sum() for W in arrays[::2])

        np.testing.assert_allclose(
            grad, irislab.numerical_gradient(penalised, params[k]), atol=1e-7
        )


@pytest.mark.parametrize("activation", ["tanh", "relu"])
def test_the_fan_in_rule_keeps_the_signal_alive(activation):
    rows = np.random.RandomState(1).standard_normal((50, 200))
    assert 0.2 < layers.forward(layers.build([200] * 9, activation), rows)[-1].std() < 3


@pytest.mark.filterwarnings("ignore:Stochastic Optimizer")
@pytest.mark.parametrize("solver", ["sgd", "adam"])
def test_training_against_scikit_learn(solver):
    from sklearn.neural_network import MLPClassifier

    same = dict(batch_size=150, alpha=15, learning_rate_init=0.01, nesterovs_momentum=False)
    mlp = MLPClassifier([6, 5], solver=solver, random_state=0, **same)
    mlp.partial_fit(X, IRIS.y, classes=[0, 1, 2])
    del mlp._optimizer  # begin from these weights, with no memories

    def theirs():
        return [array.copy() for pair in zip(mlp.coefs_, mlp.intercepts_) for array in pair]

    start = layers.with_parameters(layers.build([4, 6, 5, 3]), theirs())
    optimizer = optimizers.adam if solver == "adam" else optimizers.momentum
    ours = optimizers.train(start, X, Y, 20, 0.01, 150, optimizer, l2=0.1)[-1]
    for _ in range(20):
        mlp.partial_fit(X, IRIS.y)
    for a, b in zip(layers.parameters(ours), theirs()):
        # Its Adam adds the 1e-8 before the correction of s, and ours after.
        np.testing.assert_allclose(a, b, atol=1e-3 if solver == "adam" else 1e-12)


@pytest.mark.parametrize("activation", layers.ACTIVATIONS)
@pytest.mark.parametrize("name", ["descent", "momentum", "adam"])
def test_training_against_pytorch(name, activation):
    torch = pytest.importorskip("torch")
    start = layers.build([4, 6, 5, 3], activation)
    W1, b1, W2, b2, W3, b3 = params = [
        torch.tensor(array, requires_grad=True) for array in layers.parameters(start)
    ]
    options = {"momentum": 0.9} if name == "momentum" else {}
    optimizer = (torch.optim.Adam if name == "adam" else torch.optim.SGD)(params, 0.05, **options)
    f = getattr(torch, activation)
    for _ in range(30):
        optimizer.zero_grad()
        scores = f(f(torch.tensor(X) @ W1 + b1) @ W2 + b2) @ W3 + b3
        torch.nn.functional.cross_entropy(scores, torch.tensor(IRIS.y)).backward()
        optimizer.step()
    ours = optimizers.train(start, X, Y, 30, 0.05, 150, getattr(optimizers, name))[-1]
    for a, b in zip(layers.parameters(ours), params):
        np.testing.assert_allclose(a, b.detach(), atol=1e-10)


def test_each_epoch_has_its_own_rate_and_inputs_and_the_start_is_kept():
    start, rates, seen = layers.build([4, 3]), [], []

    def noting(w, grad, eta):
        rates.append(eta)
        return optimizers.descent(w, grad, eta)

    def blanked(X, random):
        seen.append(random.rand())
        return 0 * X

    history = optimizers.train(start, X, Y, 2, [0.2, 0.1], 100, noting, augment=blanked)
    assert rates == [0.2] * 4 + [0.1] * 4 and len(set(seen)) == len(history) == 2
    assert np.array_equal(history[-1][0].params[0], start[0].params[0])
    assert history[-1][0].params[1].any() and not start[0].params[1].any()


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize(
    "call, message",
    [
        (lambda net: layers.build([4]), "sizes is a list"),
        (lambda net: layers.build([4, 0, 3]), "Each size"),
        (lambda net: layers.build([4, 3], "ReLu"), "'relu'"),
        (lambda net: layers.predict(net, X[:, :2]), "takes 4 features"),
        (lambda net: layers.predict([net, net], X), r"history\[-1\]"),
        (lambda net: layers.loss(net, X, IRIS.y), "one-hot"),
        (lambda net: layers.loss(irislab.initialize(4, 5, 3), X, Y), "list of layers"),
        (lambda net: optimizers.train(net, X, Y[:9], 1, 0.1), "9 rows"),
        (lambda net: optimizers.train(net, X, np.ones((150, 1)), 1, 0.1), "3 classes"),
        (lambda net: optimizers.train(net, X, Y, 3, [0.1, 0.2]), "2 rates"),
        (lambda net: optimizers.train(net, X, Y, 3, -0.1), "eta"),
        (lambda net: optimizers.train(net, X, Y, 3, 0.1, l2=-1), "l2"),
        (lambda net: optimizers.train(net, X, Y, 9, 1e200), "broke down"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call(layers.build([4, 5, 3]))
