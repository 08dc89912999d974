"""The same training in each library: 4-5-3, 120 rows, shuffled batches of 10, float64.

Each imports its library when called, so `python peers.py NAME ROWS.npz` times a fresh process.
"""

import sys
import warnings
from functools import cache

import numpy as np

EPOCHS = 1000


def irislab(X, y):
    import irislab

    return irislab.train(irislab.initialize(4, 5, 3), X, irislab.one_hot(y, 3), EPOCHS)


def sklearn(X, y):
    from sklearn.neural_network import MLPClassifier

    plain = dict(activation="logistic", solver="sgd", alpha=0, momentum=0, n_iter_no_change=EPOCHS)
    mlp = MLPClassifier([5], batch_size=10, learning_rate_init=0.1, max_iter=EPOCHS, **plain)
    with warnings.catch_warnings(action="ignore"):
        assert mlp.fit(X, y).n_iter_ == EPOCHS
    return mlp


def torch(X, y):
    import torch
    from torch import nn

    torch.set_num_threads(1)
    X, y = torch.tensor(X), torch.tensor(y)
    net = nn.Sequential(nn.Linear(4, 5), nn.Sigmoid(), nn.Linear(5, 3)).double()
    optimizer = torch.optim.SGD(net.parameters(), lr=0.1)
    for _ in range(EPOCHS):
        for rows in torch.randperm(len(X)).split(10):
            optimizer.zero_grad()
            nn.functional.cross_entropy(net(X[rows]), y[rows]).backward()
            optimizer.step()
    return net


@cache
def _jax_trainer(many):
    import jax

    jax.config.update("jax_enable_x64", True)

    def loss(net, X, Y):
        W1, b1, W2, b2 = net
        return -(Y * jax.nn.log_softmax(jax.nn.sigmoid(X @ W1 + b1) @ W2 + b2)).sum()

    def train(net, X, Y, batches):
        def step(net, rows):
            grads = jax.grad(loss)(net, X[rows], Y[rows])
            return [p - 0.01 * g for p, g in zip(net, grads)], None

        return jax.lax.scan(step, net, batches)[0]

    return jax.jit(jax.vmap(train, (0, 0, 0, None)) if many else train)


def jax(X, y):
    """One network, or with a leading axis on X and y, one for each fold."""
    random, folds = np.random.RandomState(0), X.shape[:-2]
    net = [random.uniform(-1, 1, (*folds, *shape)) for shape in [(4, 5), (5,), (5, 3), (3,)]]
    batches = np.array([random.permutation(120) for _ in range(EPOCHS)]).reshape(-1, 10)
    return [np.asarray(p) for p in _jax_trainer(bool(folds))(net, X, np.eye(3)[y], batches)]


def engine(X, y, epochs=EPOCHS):
    import irislab
    from irislab.deep import Tensor

    random, Y = np.random.RandomState(0), np.eye(3)[y]
    W1, b1, W2, b2 = net = [Tensor(array) for array in irislab.initialize(4, 5, 3)]
    for _ in range(epochs):
        for rows in random.permutation(len(X)).reshape(-1, 10):
            ((X[rows] @ W1 + b1).sigmoid() @ W2 + b2).cross_entropy(Y[rows]).backward()
            for p in net:
                p.data, p.grad = p.data - 0.1 * p.grad, 0
    return [p.data for p in net]


def micrograd(X, y, epochs=EPOCHS):
    """micrograd's engine, with the two operations that it lacks added in its own manner."""
    import math

    from micrograd.engine import Value

    import irislab

    def function(x, result, slope):
        out = Value(result, (x,))

        def backward():
            x.grad += slope * out.grad

        out._backward = backward
        return out

    def exp(x):
        return function(x, math.exp(x.data), math.exp(x.data))

    def sigmoid(x):
        h = 1 / (1 + math.exp(-x.data))
        return function(x, h, h * (1 - h))

    def layer(inputs, W, b):
        return [sum((w * x for w, x in zip(column, inputs)), bias) for column, bias in zip(W.T, b)]

    def loss(x, label):
        z = layer([sigmoid(z) for z in layer(x, W1, b1)], W2, b2)
        total = sum(map(exp, z))
        return function(total, math.log(total.data), 1 / total.data) - z[label]

    random = np.random.RandomState(0)
    W1, b1, W2, b2 = net = [np.frompyfunc(Value, 1, 1)(a) for a in irislab.initialize(4, 5, 3)]
    values = np.concatenate(net, axis=None).tolist()
    for _ in range(epochs):
        for rows in random.permutation(len(X)).reshape(-1, 10):
            (sum(map(loss, X[rows].tolist(), y[rows])) / 10).backward()
            for p in values:
                p.data, p.grad = p.data - 0.1 * p.grad, 0
    return [np.vectorize(lambda p: p.data)(array) for array in net]


def irislab_from_its_table(X, y):
    """What a user pays, from reading the table on. The peers are handed their rows."""
    import irislab

    return irislab.fit(irislab.split(irislab.load_iris(), test_share=0.2).training_set)


if __name__ == "__main__":
    globals()[sys.argv[1]](**np.load(sys.argv[2]))
