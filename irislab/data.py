"""A table in the form that the network needs, and the tables that come with the course."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from ._support import require

# A wheel carries data/ and notebooks/ inside the package; in a checkout they lie beside it.
_PACKAGE = Path(__file__).parent
COURSE = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent


@dataclass(frozen=True, eq=False)
class Dataset:
    """Measurements X, a row for each example, and class numbers y, which index `classes`."""

    X: np.ndarray
    y: np.ndarray
    feature_names: tuple[str, ...]
    classes: tuple[str, ...]
    notes: tuple[str, ...] = ()  # what was set aside when the table was read

    def __post_init__(self) -> None:
        X = require.numbers("X", self.X, ndim=2)
        y = require.labels("y", self.y, len(self.classes))
        require.same_rows(X=X, y=y)
        n_names = len(self.feature_names)
        require.columns("X", X, n_names, f"there are {n_names} feature names")
        # A frozen dataclass can set its own fields only in this roundabout way.
        object.__setattr__(self, "X", X)
        object.__setattr__(self, "y", y)

    def __repr__(self) -> str:
        counts = np.bincount(self.y, minlength=len(self.classes))
        classes = ", ".join(f"{name} ({n})" for name, n in zip(self.classes, counts))
        return f"{len(self.y)} rows\nfeatures: {', '.join(self.feature_names)}\nclasses: {classes}"

    def select(self, *features: str) -> "Dataset":
        """The same rows with only the named features."""
        for name in features:
            if name not in self.feature_names:
                raise ValueError(f"There is no feature {name!r}, only {self.feature_names}.")
        columns = [self.feature_names.index(name) for name in features]
        return replace(self, X=self.X[:, columns], feature_names=features)


def data_file(name: str) -> Path:
    """The path of iris.csv, iris_uci.csv or penguins.csv."""
    return COURSE / "data" / name


def load_iris(uci: bool = False) -> Dataset:
    """Fisher's 150 flowers, or with `uci` the widespread copy that differs in two rows."""
    from .tables import read_table  # pandas loads only when a table is read

    data = read_table(data_file("iris_uci.csv" if uci else "iris.csv"))
    require_lengths(data.X)
    return data


def impossible_rows(X: np.ndarray) -> np.ndarray:
    is_length = np.isfinite(X) & (X > 0)  # NaN, a missing value, fails both tests
    return np.flatnonzero(~is_length.all(axis=1))


def require_lengths(X: np.ndarray) -> None:
    """Refuse measurements that no flower can have. Other tables may hold negative values."""
    X = np.asarray(X, dtype=float)
    if len(rows := impossible_rows(X)):
        raise ValueError(
            f"Row {rows[0] + 1} is {X[rows[0]].tolist()}, but every measurement of a flower "
            "is a length, and must be a number above zero."
        )
