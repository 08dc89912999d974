"""Other people's faulty code, for lesson 07. To read this file is to spoil that lesson."""

from collections.abc import Callable

import numpy as np

from ..network import Parameters, forward, sigmoid


def shuffle_and_cut(X: np.ndarray, y: np.ndarray, n_train: int, seed: int) -> tuple:
    random = np.random.RandomState(seed)
    X = X[random.permutation(len(X))]
    y = y[random.permutation(len(y))]
    return X[:n_train], y[:n_train], X[n_train:], y[n_train:]


def mean_loss(y_hat: np.ndarray, Y: np.ndarray) -> float:
    logs = np.log(y_hat)
    losses = -(Y * logs).sum(axis=1)
    return losses.mean()


def readings(X: np.ndarray) -> np.ndarray:
    return 10_000 * X


def backpropagate(net: Parameters, X: np.ndarray, Y: np.ndarray) -> Parameters:
    z_h, h, z_o, y_hat = forward(net, X)
    e_o = y_hat - Y
    slope = sigmoid(h) * (1 - sigmoid(h))
    e_h = (e_o @ net.W2.T) * slope
    return Parameters(X.T @ e_h, e_h.sum(axis=0), h.T @ e_o, e_o.sum(axis=0))


def classify(net: Parameters, X_train: np.ndarray, X_new: np.ndarray) -> np.ndarray:
    centre = X_new.mean(axis=0)
    spread = X_new.std(axis=0)
    inputs = (X_new - centre) / spread
    return forward(net, inputs).y_hat.argmax(axis=1)


def download(X: np.ndarray) -> np.ndarray:
    return np.insert(X, 2, np.arange(1, len(X) + 1), axis=1)


def mystery(case: int) -> Callable:
    """The function that is behind a case of lesson 07."""
    cases: list[Callable] = [
        shuffle_and_cut,
        mean_loss,
        readings,
        backpropagate,
        classify,
        download,
    ]
    if case not in range(1, len(cases) + 1):
        raise ValueError(f"The cases are numbered 1 to {len(cases)}.")
    return cases[case - 1]
