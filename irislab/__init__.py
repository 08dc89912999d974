"""The helper of the irislab course. Importing it loads NumPy and nothing heavier."""

from importlib import import_module
from typing import Any

from ._support.checked import (
    Network,
    cross_entropy,
    forward,
    gradients,
    initialize,
    loss,
    softmax,
    update,
)
from ._support.storage import load_model, load_split, save_model, save_split
from .crossval import cross_validate
from .data import Dataset, data_file, load_iris, require_lengths
from .evaluation import accuracy, confusion_matrix, precision_recall, predict, wilson_interval
from .gradient_check import numerical_gradient, numerical_gradients
from .model import Model, fit
from .network import Activations, Parameters, sigmoid
from .preprocessing import (
    fit_column_normalizer,
    fit_standardizer,
    normalize_rows,
    one_hot,
    split,
    standardize,
)
from .training import loss_curve, loss_curves, train


def __getattr__(name: str) -> Any:
    """Load the heavier parts when they are first used."""
    if name == "read_table":
        return import_module(".tables", __name__).read_table
    if name in ("drawings", "explorers", "plots"):
        return import_module(f".display.{name}", __name__)
    if name in ("blackboard", "exercises"):
        return import_module(f".{name}", __name__)
    raise AttributeError(f"module 'irislab' has no attribute {name!r}")
