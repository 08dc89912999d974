"""A 64-100-10 ReLU network on the digits, in each library. Each gives a function that predicts."""

import warnings

import numpy as np

from irislab import data_file, one_hot
from irislab.deep import layers, optimizers


def rows(extension):
    table = np.loadtxt(data_file(f"optdigits.{extension}"), delimiter=",")
    return table[:, :64] / 16, table[:, 64].astype(int)


def sklearn(X, y, seed):
    from sklearn.neural_network import MLPClassifier

    with warnings.catch_warnings(action="ignore"):
        return MLPClassifier(random_state=seed).fit(X, y).predict


def rates(epochs):
    return np.linspace(0.1, 0, epochs, endpoint=False)


def irislab(X, y, seed, epochs):
    start = layers.build([64, 100, 10], seed=seed)
    net = optimizers.train(start, X, one_hot(y, 10), epochs, rates(epochs), seed=seed)[-1]
    return lambda X: layers.predict(net, X)


def torch(X, y, seed, epochs):
    """The same starting weights, batches and steps, in PyTorch's own float32."""
    import torch
    from torch import nn

    torch.set_num_threads(1)
    X, y = torch.tensor(X).float(), torch.tensor(y)
    net = nn.Sequential(nn.Linear(64, 100), nn.ReLU(), nn.Linear(100, 10))
    start = layers.parameters(layers.build([64, 100, 10], seed=seed))
    for p, array in zip(net.parameters(), start):
        p.data.copy_(torch.tensor(array.T))
    optimizer = torch.optim.SGD(net.parameters(), momentum=0.9)
    random = np.random.RandomState(seed)
    for rate in rates(epochs):
        optimizer.param_groups[0]["lr"] = rate
        for batch in torch.tensor(random.permutation(len(X))).split(32):
            optimizer.zero_grad()
            nn.functional.cross_entropy(net(X[batch]), y[batch]).backward()
            optimizer.step()
    return lambda X: net(torch.tensor(X).float()).argmax(1).numpy()
