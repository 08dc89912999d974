"""Splits and models as .npz files, which load without pickle. docs/formats.md lists the keys."""

import os
import uuid
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from ..data import Dataset
from ..model import Model
from ..preprocessing import Scaler, Split
from . import require
from .checked import Network

VERSION = 1
T = TypeVar("T")
Arrays = dict[str, np.ndarray]


def save_split(path: str | Path, split: Split) -> None:
    _save(path, "split", split._asdict())


def load_split(path: str | Path) -> Split:
    def build(saved: Arrays) -> Split:
        names = _names(saved)
        train = Dataset(saved["X_train"], saved["y_train"], *names)
        test = Dataset(saved["X_test"], saved["y_test"], *names)
        return Split(train.X, train.y, test.X, test.y, *names)

    return _load(path, "split", build)


def save_model(path: str | Path, model: Model) -> None:
    names = {"feature_names": model.feature_names, "classes": model.classes}
    _save(path, "model", model.network._asdict() | model.scaler._asdict() | names)


def load_model(path: str | Path) -> Model:
    def build(saved: Arrays) -> Model:
        net = Network(*(saved[name] for name in Network._fields))
        shift, scale = (require.numbers(name, saved[name], ndim=1) for name in Scaler._fields)
        features, classes = _names(saved)
        sizes = {len(net.W1), len(shift), len(scale), len(features)}
        if len(sizes) > 1 or len(classes) != len(net.b2) or scale.min() <= 0:
            raise ValueError("its weights, scaler and names do not fit together")
        return Model(net, Scaler(shift, scale), features, classes)

    return _load(path, "model", build)


def _names(saved: Arrays) -> tuple[tuple[str, ...], tuple[str, ...]]:
    return tuple(saved["feature_names"].tolist()), tuple(saved["classes"].tolist())


def _save(path: str | Path, kind: str, contents: dict[str, Any]) -> None:
    path = Path(path).expanduser()
    if path.suffix.lower() != ".npz":  # so that a slip cannot replace a table or a notebook
        raise ValueError(f"The name of a saved {kind} must end in .npz, unlike {path.name!r}.")
    if not path.parent.is_dir():
        raise ValueError(f"There is no folder {str(path.parent)!r} to save in.")
    # The old file is replaced in one step, and only once the new one is complete.
    draft = path.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        with open(draft, "wb") as file:
            np.savez(file, kind=kind, format_version=VERSION, **contents)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def _load(path: str | Path, kind: str, build: Callable[[Arrays], T]) -> T:
    path = Path(path).expanduser()
    if not path.is_file():
        raise ValueError(f"There is no file {str(path)!r}.")
    damaged = f"{path.name} is damaged, or is not an irislab {kind}"
    with open(path, "rb") as file:
        try:
            saved = dict(np.load(file, allow_pickle=False))
            version, found = int(saved["format_version"]), str(saved["kind"])
        except Exception as error:  # a broken archive fails in a dozen different ways
            raise ValueError(f"{damaged}.") from error
    if version > VERSION:
        raise ValueError(
            f"{path.name} has format version {version}, newer than the version {VERSION} that "
            "this irislab reads. Upgrade irislab."
        )
    if found != kind:
        raise ValueError(f"{path.name} holds a {found}, not a {kind}.")
    try:
        return build(saved)
    except KeyError as error:
        raise ValueError(f"{damaged}: it lacks {error}.") from None
    except (TypeError, ValueError) as error:
        raise ValueError(f"{damaged}: {error}") from None
