"""The exercises of lesson 07: debugging."""

import numpy as np
from numpy import log

from ... import evaluation, network, preprocessing
from ...network import Array, Parameters
from ..inputs import BATCHES, PREDICTIONS, Draw, arrays
from ..task import Mistake, Task

NAN = "{} would make the loss NaN, and this loss is a number"
NO_NAN = {
    "log of zero": NAN.format("the logarithm of 0"),
    "missing value": NAN.format("a NaN in the data"),
}

# For each case, its cause, and the evidence against every other suspect.
# fmt: off
CASES = {
    "case_1": ("labels", NO_NAN | {
        "hidden error": "the same gradients trained the healthy run, and have just memorised ten "
        "rows. Nor can a formula for e_h change the mean petals in the table",
        "output error": "with this e_o the loss on ten rows fell almost to 0, so it points "
        "downhill. And the mean petals come from the table, before any training",
        "leak": "a leak makes a score too good, and this one is that of guessing",
        "scale": "these inputs were standardised, and the network could learn ten of their rows",
        "test scaling": "that would harm only the test score, and here the training loss is "
        "stuck too",
    }),
    "case_2": ("log of zero", {
        "missing value": "every entry of X is finite, and so are the weights trained on it",
        "hidden error": "e_h only moves the weights. They are finite, and so are the "
        "probabilities, so the NaN arises later",
        "output error": "e_o takes no part in computing the loss, and the weights that it moved "
        "are all finite",
        "labels": "the healthy network has a small loss with these same labels, and a wrong label "
        "is still a finite number",
        "leak": "a leak gives a loss that is too small, not one that is NaN",
        "scale": "this is the standardised X on which the healthy network does well",
        "test scaling": "no new rows are involved: both losses are on the training rows",
        "learning rate": "that began it, but large steps alone give a large loss. Which suspect "
        "makes it NaN?",
    }),
    "case_3": ("scale", NO_NAN | {
        "labels": "these are the healthy run's labels, and no label can pin every activation to "
        "0 or 1",
        "hidden error": "the formula is the healthy run's. It does give zeros here, but rightly: "
        "put these activations into it, and ask how they came about",
        "output error": "the formula is the healthy run's, and the trouble shows in h, which the "
        "forward pass computes before any error",
        "leak": "a leak makes a score too good, and this one is that of guessing",
        "test scaling": "the loss and the activations shown are those of the training rows",
    }),
    "case_4": ("hidden error", NO_NAN | {
        "output error": "the gradients of W2 and b2 are made from e_o, and both pass the check",
        "labels": "both sides of a gradient check use the same labels, so even wrong ones would "
        "give no difference",
        "leak": "the inputs are the healthy run's, and no choice of inputs makes a derived slope "
        "differ from the measured one",
        "scale": "this is the healthy run's standardised X, and right formulas would pass the "
        "check on it",
        "test scaling": "the check that fails uses only training rows",
    }),
    "case_5": ("test scaling", {
        "hidden error": "e_h is used only in training, and these weights did well on these "
        "flowers in the test set",
        "output error": "e_o is used only in training, and the weights have not changed since "
        "they did well on these flowers",
        "labels": "predicting uses no labels, yet one and the same flower is treated in two ways",
        "leak": "the same four measurements are there both times, so no telltale input has gone",
        "log of zero": "predicting computes no loss, and so takes no logarithm",
        "missing value": "these flowers did well in the test set, so none of them has a gap",
        "scale": "inputs that were far too large would harm this flower in any company, but "
        "among the whole test set it does well",
    }),
    "case_6": ("leak", NO_NAN | {
        "hidden error": "the gradients are the healthy run's, and a wrong one would not explain "
        "which column the network leans on most",
        "output error": "the gradients are the healthy run's, and the loss fell almost to 0",
        "labels": "labels on the wrong rows bring the score down to guessing, and this one is "
        "perfect",
        "scale": "every column was standardised, and saturated units would stall the loss",
        "test scaling": "both sets were scaled by the training rows, and a mismatch would cost "
        "test flowers, where none is lost",
    }),
}
# fmt: on


def diagnosis(cause: str, alibis: dict[str, str]) -> Task:
    return Task({cause}, mistakes=[Mistake(why, {suspect}) for suspect, why in alibis.items()])


def shuffle_and_cut(X: Array, y: Array, n_train: int, seed: int) -> tuple:
    order = np.random.RandomState(seed).permutation(len(X))
    return preprocessing.split_rows(X, y, order, n_train)


def any_shuffle(parts: tuple) -> tuple:
    """Whatever the order: the rows with their labels, the cut, and whether they were shuffled."""
    X_train, y_train, X_test, y_test = parts
    rows = np.vstack([np.column_stack([X_train, y_train]), np.column_stack([X_test, y_test])])
    return sorted(rows.tolist()), len(X_train), bool((np.diff(rows[:, -1]) < 0).any())


def classify(net: Parameters, X_train: Array, X_new: Array) -> Array:
    inputs = (X_new - X_train.mean(axis=0)) / X_train.std(axis=0)
    return evaluation.most_probable(network.forward(net, inputs).y_hat)


draw = Draw(7)


def lively(d: int, c: int) -> Parameters:
    """A network whose prediction changes readily with its inputs."""
    return Parameters(draw.numbers(d, c), np.zeros(c), 5 * np.eye(c), np.zeros(c))


TASKS = {name: diagnosis(*case) for name, case in CASES.items()} | {
    "repair_1": Task(
        shuffle_and_cut,
        [(draw.numbers(n, 2), np.arange(n) // 4, n - 5, n) for n in (12, 20)],
        gist=any_shuffle,
        wanted="every row once, shuffled, each beside its own label, with n_train rows to train on",
        mistakes=[
            Mistake(
                "the labels stay with their rows, but the table is no longer shuffled",
                lambda X, y, n, seed: (X[:n], y[:n], X[n:], y[n:]),
            )
        ],
    ),
    "safe_cross_entropy": Task(
        network.cross_entropy,
        PREDICTIONS,
        arrays(
            ([[1.0, 0.0]], [[1.0, 0.0]]),
            ([[0.0, 0.3, 0.7]], [[0.0, 1.0, 0.0]]),
            ([[0.0, 1.0]], [[1.0, 0.0]]),
            ([[0.0, 1.0]] * 2, [[1.0, 0.0]] * 2),
        ),
        gist=lambda loss: 9 if 9 < loss < np.inf else loss,  # any tiny floor will do
        wanted="a large but finite loss when the network is sure and wrong",
        mistakes=[
            Mistake(
                "a probability of exactly zero gives log(0) = −inf, and 0 × −inf is NaN",
                lambda p, Y: -(Y * log(p)).sum() / len(Y),
            ),
            Mistake(
                "a probability of zero for the true class still makes your loss infinite",
                lambda p, Y: -log(p[Y == 1]).mean(),
            ),
            Mistake(
                "you skip a probability of zero, so being sure and wrong costs nothing",
                lambda p, Y: -(Y * log(np.where(p > 0, p, 1))).sum() / len(Y),
            ),
        ],
    ),
    "repair_4": Task(network.gradients, BATCHES),
    "repair_5": Task(
        classify,
        [
            (lively(d, 4), draw.numbers(9, d) * 4.0 ** np.arange(d), draw.numbers(n, d) * 4 + 1)
            for n, d in [(8, 2), (40, 3), (1, 2), (60, 2)]
        ],
    ),
}
