"""A trained network together with all that it needs to classify raw measurements."""

from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ._support.checked import Network, forward, initialize
from .data import Dataset
from .evaluation import most_probable
from .preprocessing import Scaler, fit_standardizer, one_hot
from .training import train

if TYPE_CHECKING:
    import pandas as pd


class Model(NamedTuple):
    network: Network
    scaler: Scaler
    feature_names: tuple[str, ...]
    classes: tuple[str, ...]

    def __repr__(self) -> str:
        return f"Model({', '.join(self.feature_names)} -> {', '.join(self.classes)})"

    def probabilities(self, X: Any) -> np.ndarray:
        """y_hat for raw measurements whose columns are in the order of `feature_names`."""
        return forward(self.network, self.scaler.apply(X)).y_hat

    def predict(self, rows: Any) -> "pd.DataFrame":
        """The predicted class and each class's probability, for rows of raw measurements.

        `rows` is a file, a DataFrame, a dict or a list of dicts, whose columns are matched by
        name, or else a plain array in the order of `feature_names`.
        """
        import pandas as pd  # it loads only when a table is needed

        from .tables.cells import read_cells
        from .tables.layout import Table, find_column, find_table, report

        if isinstance(rows, str | Path):
            table = find_table(read_cells(rows))
            report("Set aside:", table.notes)
        else:
            if isinstance(rows, dict) and all(np.ndim(value) == 0 for value in rows.values()):
                rows = [rows]
            frame = pd.DataFrame(rows)
            if list(frame.columns) == list(range(len(self.feature_names))):
                frame = frame.set_axis(self.feature_names, axis=1)
            table = Table(frame, frame.apply(pd.to_numeric, errors="coerce"), set(), [])
        names = [find_column(table, name) for name in self.feature_names]
        X = table.numbers[names].to_numpy(dtype=float, na_value=np.nan)
        for row, column in np.argwhere(~np.isfinite(X))[:1]:
            raise ValueError(
                f"Row {table.text.index[row]} has {str(table.text[names[column]].iloc[row])!r} in "
                f"the column {names[column]!r}, where the model needs a number."
            )
        y_hat = self.probabilities(X)
        result = pd.DataFrame(y_hat, table.text.index, [f"P({name})" for name in self.classes])
        result.insert(0, "predicted", [self.classes[c] for c in most_probable(y_hat)])
        return result


def fit(data: Dataset, n_hidden: int = 5, seed: int = 0, **settings: Any) -> Model:
    """Standardise, initialise and train on all of `data`. The settings are those of `train`."""
    scaler = fit_standardizer(data.X)
    net = initialize(data.X.shape[1], n_hidden, len(data.classes), seed)
    run = train(
        net, scaler.apply(data.X), one_hot(data.y, len(data.classes)), seed=seed, **settings
    )
    return Model(run.network, scaler, data.feature_names, data.classes)
