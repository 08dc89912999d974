"""The catalogue of mistakes. The checker recognises them by behaviour, and lesson 07 runs them."""

from typing import Any, NamedTuple

import numpy as np
from numpy import exp, log

from ..network import Array, Parameters, forward, gradients, hidden_error, sigmoid, softmax, update
from .tasks import EXAMPLE


class Mistake(NamedTuple):
    task: str
    message: str
    forms: tuple  # the ways to make it: wrong functions, wrong numbers or sets of wrong words


MISTAKES: dict[str, Mistake] = {}


def known(task: str, name: str, message: str, *forms: Any) -> None:
    MISTAKES[name] = Mistake(task, message, forms)


def _shares(e: Array, axis: int | None, keepdims: bool = True) -> Array:
    return e / e.sum(axis=axis, keepdims=keepdims)


def _altered(**changes: Any) -> Any:
    """`gradients`, with each named gradient replaced by change(its value, e, n rows)."""

    def wrong(net: Parameters, X: Array, Y: Array) -> Parameters:
        _, h, _, y_hat = forward(net, X)
        right, e_o = gradients(net, X, Y), y_hat - Y
        e_h = hidden_error(e_o, net.W2, h)
        errors = {"W1": e_h, "b1": e_h, "W2": e_o, "b2": e_o}
        return right._replace(
            **{k: change(getattr(right, k), errors[k], len(X)) for k, change in changes.items()}
        )

    return wrong


def _both(layer: str, change: Any) -> Any:
    return _altered(**{f"{letter}{k}": change for letter in layer for k in "12"})


def _epoch(step: Any, whole_only: bool = False) -> Any:
    def wrong(net: Parameters, X: Array, Y: Array, eta: float, size: int) -> Parameters:
        for k in range(0, len(X) - (size - 1) * whole_only, size):
            net = step(net, X[k : k + size], Y[k : k + size], eta)
        return net

    return wrong


def _step(net: Parameters, X: Array, Y: Array, eta: float) -> Parameters:
    return update(net, gradients(net, X, Y), eta)


def _hasty_step(net: Parameters, X: Array, Y: Array, eta: float) -> Parameters:
    new, (_, h, _, y_hat) = _step(net, X, Y, eta), forward(net, X)
    e_h = hidden_error(y_hat - Y, new.W2, h)
    return new._replace(W1=net.W1 - eta * X.T @ e_h, b1=net.b1 - eta * e_h.sum(axis=0))


def _draws(d: int, m: int, c: int, seed: int) -> Parameters:
    r = np.random.RandomState(seed)
    return Parameters(r.uniform(-1, 1, (d, m)), r.randn(m), r.uniform(-1, 1, (m, c)), r.randn(c))


def _generator(d: int, m: int, c: int, seed: int) -> Parameters:
    r = np.random.default_rng(seed)
    W1, W2 = r.uniform(-1, 1, (d, m)), r.uniform(-1, 1, (m, c))
    return Parameters(W1, r.standard_normal(m), W2, r.standard_normal(c))


def _slope_of_z(net: Parameters, X: Array, Y: Array) -> Parameters:
    z_h, _, _, y_hat = forward(net, X)
    e_h = hidden_error(y_hat - Y, net.W2, z_h)
    return gradients(net, X, Y)._replace(W1=X.T @ e_h, b1=e_h.sum(axis=0))


def _counts(y: Array, predicted: Array, c: int) -> Array:
    return np.eye(c)[y].T @ np.eye(c)[predicted]


x, h, e_o, W1, W2 = (EXAMPLE[name] for name in ["x", "h", "e_o", "W1", "W2"])

# One entry to a paragraph reads better than the formatter's one argument to a line.
# fmt: off
known("impossible_rows", "NaN passes",
      "a missing value slips through: NaN is neither above nor below zero",
      lambda X: np.flatnonzero((X <= 0).any(axis=1)),
      lambda X: np.flatnonzero((X < 0).any(axis=1)))
known("impossible_rows", "zero passes", "you accept a length of exactly zero",
      lambda X: np.flatnonzero(~(X >= 0).all(axis=1)))
known("features", "row counter",
      "a row counter is no measurement, and in a sorted file it gives the species away", {"id"})
known("features", "label as feature",
      "the label, or a copy of it, is among your inputs, so the network could read off the answer",
      {"species", "species code"})
known("one_hot", "classes counted",
      "you count the classes in y, so a class that is absent loses its column",
      lambda y, c: np.eye(y.max() + 1)[y],
      lambda y, c: y[:, None] == np.unique(y),
      lambda y, c: np.eye(len(set(y)))[y])
known("one_hot", "one-hot transposed",
      "your flowers are in the columns, but here each flower is a row", lambda y, c: np.eye(c)[y].T)
known("one_hot", "classes from 1", "your 1 is a column too far left: classes are numbered from 0",
      lambda y, c: np.eye(c)[y - 1])
known("split_rows", "not shuffled",
      "you cut the rows without shuffling them, so a sorted table leaves a species out of "
      "training",
      lambda X, y, order, n: (X[:n], y[:n], X[n:], y[n:]))
known("split_rows", "labels left behind",
      "you shuffle the measurements but not the labels, so flowers get each other's species",
      lambda X, y, order, n: (X[order[:n]], y[:n], X[order[n:]], y[n:]))
known("split_rows", "split order",
      "the four arrays are right, but the order asked for is X_train, y_train, X_test, y_test",
      lambda X, y, order, n: (X[order[:n]], X[order[n:]], y[order[:n]], y[order[n:]]))
known("scale_test", "own statistics",
      "you scale the test set by its own statistics, so a flower's inputs depend on its company",
      lambda A, B: (B - B.mean(axis=0)) / B.std(axis=0))
known("scale_test", "pooled statistics",
      "your statistics include the test rows, which must stay unseen",
      lambda A, B: (B - np.vstack([A, B]).mean(axis=0)) / np.vstack([A, B]).std(axis=0))
known("scale_test", "one statistic",
      "you use one mean and one spread for the whole table, but each column needs its own",
      lambda A, B: (B - A.mean()) / A.std())
known("scale_test", "sample deviation",
      "your standard deviation divides by n − 1, as pandas does; the course divides by n, as "
      "NumPy does",
      lambda A, B: (B - A.mean(axis=0)) / A.std(axis=0, ddof=1))
known("neuron", "neuron without bias", "you left out the bias", 1.2)
known("sigmoid", "sigmoid mirrored",
      "your sigmoid falls where it should rise: look at the sign in the exponent",
      lambda z: sigmoid(-z))
known("sigmoid", "sigmoid brackets",
      "your division happens before your addition: the denominator needs brackets",
      lambda z: 1 + exp(-z))
known("sigmoid", "sigmoid overflow",
      "for a large z your sigmoid divides infinity by infinity, which is NaN",
      lambda z: exp(z) / (1 + exp(z)))
known("softmax", "softmax down columns",
      "your softmax sums down the columns, so the flowers compete with each other",
      lambda z: _shares(exp(z), 0),
      lambda z: _shares(exp(z - z.max(axis=1, keepdims=True)), 0))
known("softmax", "softmax over batch",
      "your softmax sums over the whole batch, so all the flowers share one total of 1",
      lambda z: _shares(exp(z), None),
      lambda z: _shares(exp(z - z.max(axis=1, keepdims=True)), None))
known("softmax", "softmax loses axis",
      "your row totals or maxima lose their axis, so NumPy lines them up with the columns instead "
      "of the rows",
      lambda z: _shares(exp(z), 1, False),
      lambda z: _shares(exp(z - z.max(axis=1)), 1, False),
      lambda z: _shares(exp(z - z.max(axis=1, keepdims=True)), 1, False),
      lambda z: _shares(exp(z - z.max(axis=1)), 1),
      lambda z: _shares(exp(z - z.max()), 1, False))
known("softmax", "softmax without exp",
      "you divide the raw scores by their sum, so a negative score gives a negative probability",
      lambda z: _shares(z, 1))
known("softmax", "softmax overflow",
      "your softmax is right for small scores, but large ones overflow in exp and give NaN",
      lambda z: _shares(exp(z), 1))
known("softmax", "softmax wrong shift",
      "you shift the scores, but not by the row's maximum, so a wide row still overflows",
      lambda z: _shares(exp(z - z.min(axis=1, keepdims=True)), 1),
      lambda z: _shares(exp(z - z.mean(axis=1, keepdims=True)), 1))
known("softmax", "softmax one shift",
      "you shift every row by the largest score of the whole batch, so a low row underflows to 0 "
      "/ 0",
      lambda z: _shares(exp(z - z.max()), 1))
known("forward", "no biases", "your forward pass leaves out a bias",
      *(lambda net, X, p=p, q=q: forward(net._replace(b1=p * net.b1, b2=q * net.b2), X)
          for p, q in [(0, 0), (0, 1), (1, 0)]))
known("forward", "sigmoid outputs",
      "your output layer uses the sigmoid, so the probabilities do not sum to 1",
      lambda net, X: (a := forward(net, X))._replace(y_hat=sigmoid(a.z_o)))
known("forward", "activation skipped",
      "your second layer is fed z_h instead of h, which makes the network linear",
      lambda net, X:
          (a := forward(net, X))._replace(z_o=(z := a.z_h @ net.W2 + net.b2), y_hat=softmax(z)))
known("cross_entropy", "loss summed",
      "you return the sum over the flowers, but the reported loss is their mean",
      lambda p, Y: -(Y * log(p)).sum())
known("cross_entropy", "loss over classes",
      "you take the mean over the classes as well as the flowers, so the loss is too small",
      lambda p, Y: -(Y * log(p)).mean())
known("cross_entropy", "loss sign",
      "your loss is negative: the logarithm of a probability is below zero, so a sign is missing",
      lambda p, Y: (Y * log(p)).sum() / len(Y))
known("cross_entropy", "loss base", "your logarithm is not the natural one",
      lambda p, Y: -(Y * np.log10(p)).sum() / len(Y),
      lambda p, Y: -(Y * np.log2(p)).sum() / len(Y))
known("cross_entropy", "loss per flower",
      "you return a loss for each flower, where one number, their mean, is wanted",
      lambda p, Y: -(Y * log(p)).sum(axis=1))
known("safe_cross_entropy", "log of zero",
      "a probability of exactly zero gives log(0) = −inf, and 0 × −inf is NaN",
      lambda p, Y: -(Y * log(p)).sum() / len(Y))
known("safe_cross_entropy", "infinite loss",
      "a probability of zero for the true class still makes your loss infinite",
      lambda p, Y: -log(p[Y == 1]).mean())
known("safe_cross_entropy", "zero skipped",
      "you skip a probability of zero, so being sure and wrong costs nothing",
      lambda p, Y: -(Y * log(np.where(p > 0, p, 1))).sum() / len(Y))
known("case_2", "first cause",
      "that began it, but large steps alone give a large loss. Which suspect makes it NaN?",
      {"learning rate"})
known("chain_rule", "chain cut short",
      "that is the slope with respect to z: one more link leads on to w", 6.0)
known("sigmoid_slope", "slope of slope", "you apply σ again, but h is σ(z) already",
      lambda h: sigmoid(h) * (1 - sigmoid(h)))
known("output_error", "error sign",
      "your output error has the wrong sign, so training would climb the loss", lambda p, Y: Y - p)
known("output_error", "softmax derivative again",
      "you multiply by a softmax derivative, but it is already inside the output error, where it "
      "cancelled against the logarithm's",
      lambda p, Y: (p - Y) * p * (1 - p))
known("output_error", "stopped at y_hat",
      "that is the slope with respect to y_hat: it has yet to pass back through the softmax",
      lambda p, Y: -Y / p)
known("output_error", "error averaged",
      "you divide by the number of flowers, taking a mean, but this course sums its gradients "
      "over the batch", lambda p, Y: (p - Y) / len(Y))
known("hidden_error", "sigmoid twice",
      "you apply the sigmoid twice: h is σ(z_h) already, so the slope comes from h itself",
      lambda e, W, h: e @ W.T * sigmoid(h) * (1 - sigmoid(h)))
known("hidden_error", "slope left out",
      "you leave out the sigmoid's derivative σ′: the error must pass back through the activation "
      "too", lambda e, W, h: e @ W.T)
known("hidden_error", "half a slope",
      "one of the two factors of the sigmoid's derivative is missing", lambda e, W, h: e @ W.T * h,
      lambda e, W, h: e @ W.T * (1 - h))
known("hidden_error", "transpose left out",
      "you use W2 without its transpose, which runs only when W2 is square and then mixes up the "
      "weights",
      lambda e, W, h: e @ W * h * (1 - h))
known("gradients", "gradients averaged",
      "you take the mean over the batch, but this course sums its gradients",
      _both("Wb", lambda g, e, n: g / n),
      _both("b", lambda g, e, n: g / n),
      _both("W", lambda g, e, n: g / n))
known("gradients", "bias not summed",
      "a bias gradient is not summed over the rows, so the bias would grow to the batch's shape",
      _both("b", lambda g, e, n: e),
      _altered(b1=lambda g, e, n: e),
      _altered(b2=lambda g, e, n: e))
known("gradients", "bias summed whole",
      "your bias gradients are summed over the units as well, but each unit needs its own",
      _both("b", lambda g, e, n: g.sum()))
known("gradients", "bias as a row",
      "your bias gradients hold the right numbers in a 2-D row, but the biases are 1-D",
      _both("b", lambda g, e, n: g[None]))
known("gradients", "bias gradient zero",
      "your bias gradients are zero, so the biases would never be updated",
      _both("b", lambda g, e, n: 0 * g))
known("gradients", "gradients transposed",
      "your weight gradients are transposed: each must have the shape of its weights",
      _both("W", lambda g, e, n: g.T))
known("gradients", "slope of z_h",
      "you compute the sigmoid's slope from z_h, but the formula takes the activation h",
      _slope_of_z)
known("gradients", "gradient order",
      "the four arrays are right, but Parameters takes them layer by layer: W1, b1, W2, b2",
      lambda *case: Parameters(*(gradients(*case)[k] for k in (0, 2, 1, 3))))
known("hand_z_h", "hand bias", "you have the four products, but not the bias", x @ W1[:, 1])
known("hand_e_h", "hand slope", "you stopped before the sigmoid's derivative", e_o @ W2[1])
known("hand_e_h", "hand column",
      "you took a column of W2, but the weights that leave a hidden unit are its row",
      e_o @ W2[:, 1] * h[1] * (1 - h[1]))
known("hand_e_h", "hand twice", "you put h through the sigmoid a second time",
      e_o @ W2[1] * sigmoid(h[1]) * (1 - sigmoid(h[1])))
known("hand_update", "hand uphill",
      "you moved the weight uphill: subtracting a negative gradient makes it larger",
      W2[0, 0] + 0.1 * h[0] * e_o[0])
known("hand_update", "hand rate", "you left out the learning rate", W2[0, 0] - h[0] * e_o[0])
known("slips", "inherited slip",
      "you list a line that is wrong only because it rightly follows from a wrong line before it",
      {"h", "loss", "e_o"})
known("initialize", "all zeros",
      "your weights are all zero, so the hidden units could never come to differ",
      lambda d, m, c, seed: (np.zeros((d, m)), np.zeros(m), np.zeros((m, c)), np.zeros(c)))
known("initialize", "order of draws",
      "you draw b1 before W2: a sound network, but not the one that this seed should give", _draws)
known("initialize", "other generator",
      "default_rng is a fine generator, but its numbers differ from those of RandomState",
      _generator)
known("update", "uphill", "you add the gradient, which climbs the loss",
      lambda net, g, eta: update(net, g, -eta))
known("update", "biases frozen", "your biases are never updated",
      lambda net, g, eta: update(net, g, eta)._replace(b1=net.b1, b2=net.b2))
known("update", "no learning rate", "you subtract the whole gradient, without the learning rate",
      lambda net, g, eta: update(net, g, 1))
known("train_epoch", "W2 too early",
      "you update W2 before you compute the hidden error, which needs the old W2",
      _epoch(_hasty_step))
known("train_epoch", "last batch dropped", "you drop the last batch when it is short",
      _epoch(_step, whole_only=True))
known("train_epoch", "one batch only",
      "you stop after the first batch: is your `return` inside the loop?",
      lambda net, X, Y, eta, size: _step(net, X[:size], Y[:size], eta))
known("train_epoch", "update discarded",
      "the network comes back unchanged: `update` returns a new one, which you must keep",
      lambda net, X, Y, eta, size: net)
known("steps", "short batch uncounted",
      "you did not count the short batch at the end of each epoch", 8 * 300.0, 8.4 * 300)
known("most_probable", "argmax down columns",
      "you pick the best flower for each class, instead of the best class for each flower",
      lambda p: p.argmax(axis=0))
known("most_probable", "max for argmax",
      "you return the largest probability instead of its position", lambda p: p.max(axis=1))
known("accuracy", "count for share", "you count the right answers, but accuracy is their share",
      lambda y, p: (y == p).sum())
known("accuracy", "percent", "you return a percentage, where a share from 0 to 1 is wanted",
      lambda y, p: 100 * (y == p).mean())
known("confusion_matrix", "confusion transposed",
      "your rows are the predictions, but here rows are the true classes",
      lambda y, p, c: _counts(p, y, c))
known("confusion_matrix", "counted once",
      "a cell never gets past 1: with arrays as indices, += counts a repeated cell only once",
      lambda y, p, c: _counts(y, p, c) > 0)
known("precision_recall", "rates swapped",
      "precision and recall have changed places: a row holds a true class, and a column a "
      "predicted one",
      lambda C: (np.diag(C) / C.sum(axis=1), np.diag(C) / C.sum(axis=0)))
# fmt: on
