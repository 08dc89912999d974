"""A trained network together with all that it needs to classify raw measurements."""

from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ._support import require, storage
from ._support.checked import checked
from ._support.frozen import Network
from .data import Dataset
from .evaluation import most_probable
from .network import Array, Parameters, forward, initialize
from .preprocessing import Scaler, encode
from .training import EPOCHS, descend

if TYPE_CHECKING:
    import pandas as pd


class Model(NamedTuple):
    """`rows` below is a file, a DataFrame, a Series, a dict or a list of dicts, whose columns are
    matched by name, or else plain numbers in the order of `feature_names`. A feature such as
    `sex=female` is worked out from the words in the column `sex`."""

    network: Network
    scaler: Scaler
    feature_names: tuple[str, ...]
    classes: tuple[Any, ...]

    def __repr__(self) -> str:
        return f"Model({', '.join(self.feature_names)} -> {', '.join(map(str, self.classes))})"

    def probabilities(self, rows: Any) -> Array:
        """y_hat for rows of raw measurements."""
        if not isinstance(rows, np.ndarray) or rows.ndim != 2:
            from .tables.rows import read_rows  # it loads pandas, which a plain array can spare

            rows, gaps = read_rows(rows, self.feature_names, self.scaler.shift, self.scaler.scale)
            if gaps:
                raise ValueError(f"{gaps[0]} Use model.predict to get the other rows' classes.")
        return forward(self.network, self.scaler.apply(rows)).y_hat

    def predict(self, rows: Any) -> "pd.DataFrame":
        """The predicted class and each class's probability, for rows of raw measurements.

        A row that lacks a number keeps its place, with no prediction.
        """
        import pandas as pd

        from .tables.layout import report
        from .tables.rows import read_rows

        table, gaps = read_rows(rows, self.feature_names, self.scaler.shift, self.scaler.scale)
        report("No prediction for these rows:", gaps)
        complete = np.isfinite(table.to_numpy()).all(axis=1)
        y_hat = np.full((len(table), len(self.classes)), np.nan)
        predicted = np.full(len(table), np.nan, dtype=object)
        if complete.any():
            y_hat[complete] = self.probabilities(table.to_numpy()[complete])
            predicted[complete] = [self.classes[c] for c in most_probable(y_hat[complete])]
        result = pd.DataFrame(y_hat, table.index, [f"P({name})" for name in self.classes])
        result.insert(0, "predicted", predicted if gaps else predicted.tolist())
        return result


class Start(NamedTuple):
    """Everything that training starts from."""

    net: Parameters
    scaler: Scaler
    X: Array
    Y: Array


@checked
def default_settings(data: Dataset) -> dict[str, int]:
    """What `fit` and `cross_validate` use for these training rows, unless they are told otherwise.

    More rows give more steps in each epoch, and more features make noise easier to memorise, so
    both shorten the training. More classes have more borders to learn. Iris gets 5 and 1000.
    """
    n, d = data.X.shape
    borders = len(data.classes) - 1
    epochs_per_border = max(20, 1_200_000 // (n * d**2))
    return {
        "n_hidden": max(5, 2 * borders + 1, min(d // 4, 100)),
        "epochs": min(borders * epochs_per_border, EPOCHS),
    }


def set_up(data: Dataset, n_hidden: int, seed: int) -> Start:
    """Scale the features, encode the labels and draw a network of the right size."""
    scaler, X, Y = encode(data)
    return Start(initialize(X.shape[1], n_hidden, Y.shape[1], seed), scaler, X, Y)


@checked
def fit(data: Dataset, n_hidden: int | None = None, seed: int = 0, **settings: Any) -> Model:
    """Standardise, initialise and train on all of `data`. The settings are those of `train`."""
    defaults = default_settings(data)
    net, scaler, X, Y = set_up(data, n_hidden or defaults["n_hidden"], seed)
    settings.setdefault("epochs", defaults["epochs"])
    net = descend(net, X, Y, seed=seed, **settings)
    return Model(Network(*net), scaler, data.feature_names, data.classes)


@checked
def save_model(path: str | Path, model: Model) -> None:
    """Write the weights, the scaler and the names to one .npz file."""
    contents = model.network._asdict()
    contents.update(shift=model.scaler.shift, scale=model.scaler.scale)
    contents.update(feature_names=model.feature_names, classes=model.classes)
    storage.save(path, "model", contents, _rebuild_model)


def load_model(path: str | Path) -> Model:
    """The model that `save_model` wrote."""
    return storage.load(path, "model", _rebuild_model)


def _rebuild_model(saved: dict[str, Any]) -> Model:
    net = Network(saved["W1"], saved["b1"], saved["W2"], saved["b2"])
    shift = require.numbers("shift", saved["shift"], ndim=1)
    scale = require.numbers("scale", saved["scale"], ndim=1)
    features, classes = saved["feature_names"], saved["classes"]
    widths_agree = len(net.W1) == len(shift) == len(scale) == len(features)
    if not widths_agree or len(classes) != len(net.b2) or scale.min() <= 0:
        raise ValueError("its weights, scaler and names do not fit together")
    return Model(net, Scaler(shift, scale, features), features, classes)
