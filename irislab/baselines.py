"""Simpler classifiers that a network has to beat. Each returns its predictions for X_test."""

import numpy as np

from .evaluation import most_probable
from .network import Array, output_error, softmax


def majority_class(X_train: Array, Y_train: Array, X_test: Array) -> Array:
    return np.full(len(X_test), Y_train.sum(axis=0).argmax())


def softmax_regression(X_train: Array, Y_train: Array, X_test: Array) -> Array:
    """The network without its hidden layer, after 200 full-batch steps with momentum."""
    X, X_test = [np.column_stack([rows, np.ones(len(rows))]) for rows in (X_train, X_test)]
    W = np.zeros((X.shape[1], Y_train.shape[1]))  # the last row is the bias
    # The loss curves by at most half the largest eigenvalue of XᵀX, which makes this rate safe.
    learning_rate = 2 / np.linalg.eigvalsh(X.T @ X).max()
    step = np.zeros_like(W)
    for _ in range(200):
        z = np.asfortranarray(X @ W)  # column by column in memory, which speeds up softmax
        gradient = X.T @ output_error(softmax(z), Y_train)
        step = 0.9 * step - learning_rate * gradient  # keeping most of the last step saves steps
        W = W + step
    return most_probable(X_test @ W)


def linear_discriminant(X_train: Array, Y_train: Array, X_test: Array) -> Array:
    """Fisher's rule: the nearest class mean, with distances in units of the classes' spread."""
    counts = Y_train.sum(axis=0)
    means = Y_train.T @ X_train / counts[:, None]
    deviations = X_train - Y_train @ means
    covariance = deviations.T @ deviations / len(X_train)
    # A feature with no spread inside the classes is the best kind, but we cannot divide by zero.
    spread = X_train.var(axis=0)
    covariance += np.diag(1e-6 * np.where(spread > 0, spread, 1.0))
    W = np.linalg.solve(covariance, means.T)
    b = np.log(counts / len(X_train)) - np.diag(means @ W) / 2
    return most_probable(X_test @ W + b)


BASELINES = {
    "majority class": majority_class,
    "softmax regression": softmax_regression,
    "linear discriminant": linear_discriminant,
}
