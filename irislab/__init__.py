"""The helper of the irislab course. Importing it loads NumPy and nothing heavier.

The files beside this one are written to be read, in this order:

    data, preprocessing          a table, and how it becomes inputs      lesson 01
    network                      forward and back propagation            lessons 02 and 03
    gradient_check               slopes by finite differences            lesson 03
    blackboard, follow_through   one step, written out and audited       lesson 04
    training                     the loop                                lesson 05
    evaluation, model            predictions and their scores            lesson 06
    crossval, baselines          many networks, and simpler rivals       lesson 06
    deep/                        layers, optimizers and autograd         lessons 09 to 12

The other folders hold the machinery: reading files, drawing, checking exercises and the command.
"""

from importlib import import_module
from typing import Any

from . import network
from ._support.checked import checked
from ._support.frozen import Network
from .crossval import cross_validate, loss_curves
from .data import Dataset, data_file, load_iris, require_lengths
from .evaluation import (
    accuracy,
    confusion_matrix,
    loss_curve,
    precision_recall,
    predict,
    wilson_interval,
)
from .gradient_check import numerical_gradient, numerical_gradients
from .model import Model, default_settings, fit, load_model, save_model
from .network import Activations, Parameters, sigmoid
from .preprocessing import (
    fit_column_normalizer,
    fit_standardizer,
    load_split,
    normalize_rows,
    one_hot,
    save_split,
    split,
    standardize,
)
from .training import train

# Training calls the formulas many thousand times, so they are checked here and not in their file.
initialize = checked(network.initialize, then=Network.of)
softmax = checked(network.softmax)
forward = checked(network.forward)
cross_entropy = checked(network.cross_entropy, then=float)
loss = checked(network.loss, then=float)
gradients = checked(network.gradients)
update = checked(network.update, then=Network.of)


def __getattr__(name: str) -> Any:
    """Load the heavier parts when they are first used."""
    if name == "read_table":
        return import_module(".tables", __name__).read_table
    if name in ("drawings", "explorers", "plots"):
        return import_module(f".display.{name}", __name__)
    if name in ("blackboard", "deep", "exercises"):
        return import_module(f".{name}", __name__)
    raise AttributeError(f"module 'irislab' has no attribute {name!r}")
