"""Simpler classifiers that a network has to beat. Each returns its predictions for X_test."""

from collections.abc import Callable

import numpy as np

from .evaluation import most_probable
from .network import Array, cross_entropy, output_error, softmax

# Where a straight border separates two classes, larger weights always lower the loss, and no fit
# is the best. So we add PENALTY / 2 times the sum of their squares to the summed loss. Stopping
# early holds weights back about as much as a penalty of 1 / (η × epochs): 0.1 for our defaults.
PENALTY = 0.1


def majority_class(X_train: Array, Y_train: Array, X_test: Array) -> Array:
    return np.full(len(X_test), Y_train.sum(axis=0).argmax())


def softmax_regression(X_train: Array, Y_train: Array, X_test: Array) -> Array:
    """The network without its hidden layer, trained until its loss stops falling."""
    X, X_test = [np.column_stack([rows, np.ones(len(rows))]) for rows in (X_train, X_test)]
    return most_probable(X_test @ softmax_weights(X, Y_train))


def softmax_weights(X: Array, Y: Array) -> Array:
    """The W with the least loss plus penalty. X ends in a column of ones, for the biases."""
    penalty = np.full((X.shape[1], 1), PENALTY)
    penalty[-1] = 0  # the biases go free
    X, Y = np.asfortranarray(X), np.asfortranarray(Y)  # column by column in memory, for speed

    def cost_and_gradient(W: Array) -> tuple[float, Array]:
        y_hat = softmax((W.T @ X.T).T)  # X @ W, also column by column
        cost = len(X) * cross_entropy(y_hat, Y) + np.sum(penalty * W**2) / 2
        return float(cost), X.T @ output_error(y_hat, Y) + penalty * W

    return minimize(cost_and_gradient, np.zeros((X.shape[1], Y.shape[1])))


def minimize(cost_and_gradient: Callable[[Array], tuple[float, Array]], W: Array) -> Array:
    """Descend from W by L-BFGS, which needs far fewer steps than plain gradient descent."""
    cost, gradient = cost_and_gradient(W)
    rate = 1 / cost
    past: list[tuple[Array, Array]] = []
    for _ in range(1000):
        step = -over_curvature(gradient, past, rate)
        if -np.vdot(gradient, step) < 1e-8 * (1 + cost):  # next to nothing is left to gain
            break
        new_cost, new_gradient = cost_and_gradient(W + step)
        while new_cost > cost:  # we overshot
            step = step / 2
            new_cost, new_gradient = cost_and_gradient(W + step)
        change = new_gradient - gradient
        past = [*past[-9:], (step, change)]
        rate = np.vdot(step, change) / np.vdot(change, change)
        W, cost, gradient = W + step, new_cost, new_gradient
    return W


def over_curvature(gradient: Array, past: list[tuple[Array, Array]], rate: float) -> Array:
    """The gradient divided by the curvature, judged from how `past` steps changed the gradient."""
    if not past:
        return rate * gradient
    *earlier, (step, change) = past
    curvature = np.vdot(step, change)
    share = np.vdot(step, gradient) / curvature
    rest = over_curvature(gradient - share * change, earlier, rate)
    return rest + (share - np.vdot(change, rest) / curvature) * step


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
