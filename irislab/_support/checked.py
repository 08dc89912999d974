"""`@checked` tests a function's arguments, so that its body can be the bare mathematics.

An argument's name means the same throughout the helper, so the name chooses the test.
"""

import functools
import inspect
import itertools
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np

from .. import network
from ..network import Array, Parameters
from . import names, require

# For each kind of object that is passed by mistake, the call that was probably meant.
TO_A_NETWORK = {
    "Model": "A Model scales its own inputs: call model.predict(X) or model.probabilities(X). "
    "Its bare network is model.network.",
    "Run": "The trained network is run.network.",
    "": "Make one with net = irislab.initialize(n_features, n_hidden, n_classes), and pass it "
    "first, as in irislab.train(net, X, Y).",
}
TO_A_DATASET = {
    "Split": "Its training rows are split.training_set.",
    "": """Make one in one of these ways, and pass it alone, as in irislab.fit(data):
    data = irislab.read_table("table.csv", label="kind")      # from a file
    data = irislab.Dataset(X, y, feature_names, classes)      # y holds class numbers from 0
For a DataFrame df whose label is the column "kind":
    X = df.drop(columns="kind")
    y, classes = df["kind"].factorize(sort=True)
    data = irislab.Dataset(X, y, X.columns, classes)""",
}


def checked(function: Callable, then: Callable = lambda result: result) -> Callable:
    """`function` behind the tests of its arguments. `then` is applied to its result."""
    parameters = inspect.signature(function).parameters
    positions = list(parameters)
    optional = [name for name in positions if parameters[name].default is None]

    @functools.wraps(function)  # so that help and ?? show the function itself
    def call(*args: Any, **options: Any) -> Any:
        given = dict(zip(positions, args)) | options
        given |= arguments(**{k: v for k, v in given.items() if v is not None or k not in optional})
        leading = [given[name] for name in positions[: len(args)]]
        extra = args[len(positions) :]  # Python has the best words for too many
        return then(function(*leading, *extra, **{name: given[name] for name in options}))

    call.__module__ = "irislab"  # where pickle has to look for it
    return call


def arguments(**given: Any) -> dict[str, Any]:
    """Each argument, tested and converted, once they are seen to fit each other."""
    for training, validation in [("X", "X_val"), ("Y", "Y_val")]:
        if validation in given:
            given[validation] = names.ordered(given[validation], names.of(given.get(training)))
    given = {name: _argument(name, value) for name, value in given.items()}
    for name in ("y", "predicted"):
        if name in given and "n_classes" in given:
            given[name] = require.labels(name, given[name], given["n_classes"])
    for group in [("X", "y_hat", "Y"), ("X_val", "Y_val"), ("y", "predicted")]:
        require.same_rows(**{name: given[name] for name in group if name in given})
    if "y_hat" in given and "Y" in given:
        n_classes = given["y_hat"].shape[1]
        require.columns("Y", given["Y"], n_classes, f"y_hat has {n_classes} classes")
    for name in given.keys() & {"net", "nets", "history"}:
        _fit_network(given[name] if name == "net" else given[name][0], given)
    return given


def _fit_network(net: Parameters, given: dict[str, Any]) -> None:
    n_features, n_classes = len(net.W1), len(net.b2)
    for name, value in given.items():
        if name in ("X", "X_val"):
            require.columns(name, value, n_features, f"the network takes {n_features} features")
        elif name in ("Y", "Y_val"):
            require.columns(name, value, n_classes, f"the network has {n_classes} classes")
        elif name == "grads":
            given[name] = require.gradients(net, value)


def _argument(name: str, value: Any) -> Any:
    match name:
        case "net":
            return _network(name, value)
        case "nets" | "history":
            return _networks(name, value)
        case "data" if not hasattr(value, "select") or not hasattr(value, "classes"):
            raise _wrong_kind(name, "an irislab.Dataset", value, TO_A_DATASET)
        case "path" if not isinstance(value, str) and not hasattr(value, "__fspath__"):
            raise _wrong_kind(name, "a file's name", value, {"": "The name comes first."})
        case "model" if not hasattr(value, "scaler"):
            raise _wrong_kind(name, "a Model", value, {"": "Make one with irislab.fit(data)."})
        case "split" if not hasattr(value, "X_train"):
            raise _wrong_kind(name, "a Split", value, {"": "Make one with irislab.split(data)."})
        case "X" | "X_val" | "z":
            return require.numbers(name, value, ndim=2)
        case "counts":
            counts = require.numbers(name, value, ndim=2)
            require.columns(name, counts, len(counts), "a confusion matrix is square")
            return counts
        case "Y" | "Y_val":
            return require.one_hot(name, value)
        case "y" | "predicted":
            return require.numbers(name, value, ndim=1)
        case "y_hat":
            return require.probabilities(name, value)
        case "n_features" | "n_hidden" | "n_classes" | "epochs" | "batch_size" | "repeats":
            return require.whole(name, value)
        case "folds":
            return require.whole(name, value, least=2)
        case "seed":
            return require.whole(name, value, least=0)
        case "test_share":
            return require.between(name, value, 0, 1)
        case "step":
            return require.between(name, value, 0)
        case "learning_rate":  # as an array, or NumPy would convert it anew for each product
            return np.array(require.between(name, value, 0))
        case "gradients":
            return network.gradients if value is None else _watched(value)
    return value


def _wrong_kind(name: str, wanted: str, value: Any, advice: dict[str, str]) -> ValueError:
    kind = type(value).__name__
    return ValueError(f"{name} must be {wanted}, not a {kind}. {advice.get(kind, advice[''])}")


def _network(name: str, value: Any) -> Parameters:
    fields = getattr(value, "_fields", Parameters._fields)  # a plain tuple of four will do
    if isinstance(value, tuple | list) and len(value) == 4 and set(fields) == {*Parameters._fields}:
        return require.network(**dict(zip(fields, value)))
    raise _wrong_kind(name, "a network", value, TO_A_NETWORK)


def _networks(name: str, values: Any) -> list[Parameters]:
    if hasattr(values, "_fields") or not np.iterable(values):
        raise _wrong_kind(name, "a list of networks", values, {"": "Pass run.history, or [net]."})
    nets = [_network(f"Each of {name}", net) for net in values]
    if len({(net.W1.shape, net.W2.shape) for net in nets}) != 1:
        raise ValueError(f"{name} must hold one or more networks, all of the same shape.")
    return nets


def _watched(gradients: Any) -> Callable[[Parameters, Array, Array], Parameters]:
    """A user's own gradients, with a warning if they belong to some other network or loss."""
    if not callable(gradients):
        raise ValueError("gradients must be a function, called as gradients(net, X, Y).")
    steps, told = itertools.count(1), False

    def watched(net: Parameters, X: Array, Y: Array) -> Parameters:
        nonlocal told
        grads = require.gradients(net, gradients(net, X, Y))
        is_sampled = next(steps).bit_count() == 1  # steps 1, 2, 4, 8 and so on
        if is_sampled and not told and not _same_direction(grads, network.gradients(net, X, Y)):
            told = True
            warnings.warn(
                "These gradients are not the sigmoid network's, but the loss and `predict` are: "
                "`gradients=` replaces only backpropagation. Either they hold a mistake, or they "
                "belong to another activation or loss, which needs its own forward pass too.",
                stacklevel=2,
            )
        return grads

    return watched


def _same_direction(theirs: Parameters, ours: Parameters) -> bool:
    """A positive multiple, such as the mean over the batch, only changes the learning rate."""
    a, b = np.concatenate(theirs, axis=None), np.concatenate(ours, axis=None)
    if np.linalg.norm(b) < 1e-4 or not np.isfinite(a).all():  # rounding; or an error to come
        return True
    return bool(a.any() and np.allclose(a / np.linalg.norm(a), b / np.linalg.norm(b), atol=1e-4))
