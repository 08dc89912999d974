"""Many networks at once: repeated stratified cross-validation, and loss curves over seeds."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ._support import stack
from ._support.checked import checked
from ._support.frozen import Network
from ._support.progress import progress
from .baselines import BASELINES
from .data import Dataset
from .evaluation import accuracy, predict
from .model import default_settings, set_up
from .network import Array, Parameters, loss
from .preprocessing import encode, rows_by_class
from .training import BATCH_SIZE, LEARNING_RATE, descend


class Fold(NamedTuple):
    train: Array  # row numbers
    test: Array
    seed: int  # of the initial weights

    def prepare(self, data: Dataset) -> tuple[Array, Array, Array]:
        """X_train, Y_train and X_test, scaled by this fold's own training rows."""
        scaler, X_train, Y_train = encode(data.take(self.train))
        return X_train, Y_train, scaler.apply(data.X[self.test])


class CrossValidation(NamedTuple):
    """Everything but `data` has one entry for each fold."""

    data: Dataset
    folds: list[Fold]
    networks: list[Network]
    predictions: list[Array]  # for the fold's test rows

    def __repr__(self) -> str:
        return f"CrossValidation({len(self.folds)} folds, accuracy {self.accuracy.mean():.3f})"

    @property
    def accuracy(self) -> Array:
        pairs = zip(self.folds, self.predictions)
        return np.array([accuracy(self.data.y[fold.test], guess) for fold, guess in pairs])

    @property
    def miss_rate(self) -> Array:
        """For each row of the table, the share of its tests in which it was misclassified."""
        rows = np.concatenate([fold.test for fold in self.folds])
        missed = np.concatenate(self.predictions) != self.data.y[rows]
        return np.bincount(rows, weights=missed) / np.bincount(rows)

    def compare(self) -> dict[str, Array]:
        """The accuracy of each baseline and of the network, on the same folds."""
        scores: dict[str, list[float]] = {name: [] for name in BASELINES}
        with progress("Fitting the baselines", len(self.folds)) as advance:
            for fold in self.folds:
                prepared = fold.prepare(self.data)
                for name, baseline in BASELINES.items():
                    scores[name].append(accuracy(self.data.y[fold.test], baseline(*prepared)))
                advance(1)
        return {name: np.array(row) for name, row in scores.items()} | {"network": self.accuracy}


def make_folds(data: Dataset, folds: int, repeats: int, seed: int) -> list[Fold]:
    if folds > len(data.y):
        raise ValueError(f"{folds} folds need at least {folds} rows, not {len(data.y)}.")
    random = np.random.RandomState(seed)
    made = []
    for _ in range(repeats):
        # Dealing the rows out like cards, class after class, gives each fold its share of each.
        deck = np.concatenate(rows_by_class(data, random))
        for k in range(folds):
            train = random.permutation(np.delete(deck, slice(k, None, folds)))
            made.append(Fold(train, np.sort(deck[k::folds]), int(random.randint(2**31 - 1))))
    return made


@checked
def cross_validate(
    data: Dataset,
    folds: int = 5,
    repeats: int = 20,
    epochs: int | None = None,
    n_hidden: int | None = None,
    learning_rate: float = LEARNING_RATE,
    batch_size: int = BATCH_SIZE,
    seed: int = 0,
) -> CrossValidation:
    """Train and test folds × repeats networks, each with its own scaler and initial weights."""
    made = make_folds(data, folds, repeats, seed)
    defaults = default_settings(data.take(made[0].train))
    n_hidden, epochs = n_hidden or defaults["n_hidden"], epochs or defaults["epochs"]
    shape = (len(data.feature_names), n_hidden, len(data.classes))
    nets, predictions = {}, {}
    with progress(f"Training {len(made)} networks", len(made) * epochs) as advance:
        for group in stack.groups(shape, batch_size, [len(fold.train) for fold in made]):
            starts = [set_up(data.take(made[k].train), n_hidden, made[k].seed) for k in group]
            net = group.stack_networks([start.net for start in starts])
            X = group.stack([start.X for start in starts])
            Y = group.stack([start.Y for start in starts])
            scalers = [start.scaler for start in starts]
            del starts  # or every fold's rows would be in memory once more
            count = group.counter(advance)
            net = descend(net, X, Y, epochs, learning_rate, batch_size, seed=seed, watch=count)
            for k, scaler, trained in zip(group, scalers, group.unstack_networks(net)):
                nets[k] = Network(*trained)
                predictions[k] = predict(trained, scaler.apply(data.X[made[k].test]))
    order = range(len(made))
    return CrossValidation(data, made, [nets[k] for k in order], [predictions[k] for k in order])


@checked
def loss_curves(
    nets: Sequence[Parameters],
    X: Array,
    Y: Array,
    X_val: Array,
    Y_val: Array,
    epochs: int,
    **settings: Any,
) -> Array:
    """Train all `nets` at once, as `train` would. Column k is the validation loss of net k."""

    def curves(group: stack.Group) -> Array:
        rows, labels = group.stack([X]), group.stack([Y])  # one copy serves every network
        val_rows, val_labels = group.stack([X_val]), group.stack([Y_val])
        losses = []

        def validate(net: Parameters) -> None:
            losses.append(loss(net, val_rows, val_labels))

        start = group.stack_networks([nets[k] for k in group])
        descend(start, rows, labels, epochs, watch=validate, **settings)
        return np.reshape(losses, (epochs, len(group)))

    if settings.get("gradients"):  # a function written for one network
        return np.hstack([curves(stack.Group([k])) for k in range(len(nets))])
    at_once = max(settings.get("batch_size", BATCH_SIZE), len(X_val))
    groups = stack.groups(stack.shape_of(nets[0]), at_once, [len(X)] * len(nets))
    return np.hstack([curves(group) for group in groups])
