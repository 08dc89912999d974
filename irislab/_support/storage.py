"""Named arrays as .npz files, which load without pickle. docs/formats.md lists the keys."""

import io
from collections.abc import Callable
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

import numpy as np

from . import names
from .files import write_whole

VERSION = 2
T = TypeVar("T")
Rebuild = Callable[[dict[str, Any]], T]


def save(path: str | Path, kind: str, contents: dict[str, Any], rebuild: Rebuild) -> None:
    """An old file is replaced only by one that `rebuild` has been seen to open."""
    path = Path(path).expanduser()
    if path.suffix.lower() != ".npz":  # so that a slip cannot replace a table or a notebook
        raise ValueError(f"The name of a saved {kind} must end in .npz, unlike {path.name!r}.")
    if not path.parent.is_dir():
        raise ValueError(f"There is no folder {str(path.parent)!r} to save in.")
    contents = contents | {
        "feature_names": names.features(contents["feature_names"]),
        "classes": names.classes(contents["classes"]),
    }
    archive = io.BytesIO()
    np.savez(archive, kind=kind, format_version=VERSION, **contents)
    archive.seek(0)
    try:
        _open(archive, f"The {kind}", kind, rebuild)
    except ValueError as error:
        raise ValueError(f"Nothing was saved, because it would not load. {error}") from None
    write_whole(path, archive.getvalue())


def load(path: str | Path, kind: str, rebuild: Rebuild[T]) -> T:
    path = Path(path).expanduser()
    if not path.is_file():
        raise ValueError(f"There is no file {str(path)!r}.")
    with open(path, "rb") as file:
        return _open(file, path.name, kind, rebuild)


def _open(file: BinaryIO, title: str, kind: str, rebuild: Rebuild[T]) -> T:
    damaged = f"{title} is damaged, or is not an irislab {kind}"
    try:
        saved: dict[str, Any] = dict(np.load(file, allow_pickle=False))
        version, found = int(saved["format_version"]), str(saved["kind"])
    except Exception as error:  # a broken archive fails in a dozen different ways
        raise ValueError(f"{damaged}.") from error
    if version > VERSION:
        raise ValueError(
            f"{title} has format version {version}, newer than the version {VERSION} that "
            "this irislab reads. Upgrade irislab."
        )
    if found != kind:
        raise ValueError(f"{title} holds a {found}, not a {kind}.")
    try:
        if version == 1 and saved["classes"].dtype.kind == "U":  # it kept labels 1, 2, 3 as text
            saved["classes"] = names.typed(saved["classes"].tolist())
        saved["feature_names"] = names.features(saved["feature_names"])
        saved["classes"] = names.classes(saved["classes"])
        return rebuild(saved)
    except KeyError as error:
        raise ValueError(f"{damaged}: it lacks {error}.") from None
    except (TypeError, ValueError) as error:
        raise ValueError(f"{damaged}: {error}") from None
