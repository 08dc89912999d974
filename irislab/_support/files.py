"""Writing files without losing anybody's work.

A file is written as a hidden draft, and gets its real name only once it is whole.
"""

import csv
import io
import os
import shutil
import time
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path


def write_whole(path: Path, content: bytes, private: bool = False) -> None:
    """Make or replace the file in one step. If that fails, the old file is as it was."""
    with _naming(path):
        target = Path(os.path.realpath(path))  # through a link, as ordinary writing goes
        with _draft(target, content, private) as draft:
            with open(draft, "ab") as file:
                os.fsync(file.fileno())  # or a power cut could cost both the old and the new
            if not private:
                with suppress(OSError):  # there may be no old file, and FAT has no permissions
                    shutil.copymode(target, draft)
            os.replace(draft, target)


def write_new(
    files: Mapping[Path, str | bytes],
    private: Collection[Path] = (),
    replace: Collection[Path] = (),
) -> None:
    """Write all the files, or none if one cannot be written or exists with other contents.

    What is made at or under a path in `private` is its owner's alone from the start. Only the
    files in `replace` may exist with other contents.
    """
    missing = {}
    for path, content in files.items():
        content = content.encode("utf-8") if isinstance(content, str) else content
        if path in replace or not _is_there(path, content):
            missing[path] = content
    with ExitStack() as undo:
        for path, content in missing.items():
            with _naming(path):
                _make_folder(path.parent, undo, private)
            is_private = any(map(path.is_relative_to, private))
            if path in replace and path.exists():
                before = path.read_bytes()
                write_whole(path, content, is_private)
                undo.callback(write_whole, path, before, is_private)
                continue
            with _naming(path):
                if _add(path, content, is_private):
                    undo.callback(path.unlink, missing_ok=True)
        undo.pop_all()  # all went well, so nothing is undone


def set_aside(path: Path, content: bytes) -> Path:
    """Give the file a new name, and write `content` under its old one. Gives the new name."""
    with _naming(path), _draft(path, content) as draft:
        aside = _reserve(path)
        try:
            os.replace(path, aside)
        except OSError:
            aside.unlink()
            raise
        try:
            draft.rename(path)
        except OSError:
            aside.rename(path)
            raise
    return aside


def _reserve(path: Path) -> Path:
    """An empty file named after `path` and the time, so that no name is ever used twice."""
    while True:
        aside = path.with_stem(f"{path.stem}-old-{time.strftime('%Y-%m-%d-%H%M%S')}")
        with suppress(FileExistsError):
            aside.touch(exist_ok=False)
            return aside
        time.sleep(0.1)


def _is_there(path: Path, content: bytes) -> bool:
    """Is the file already written? It is an error if something else has its name."""
    if not os.path.lexists(path):
        return False
    if path.is_file() and path.read_bytes() == content:
        return True
    raise ValueError(f"{path} exists and differs, so nothing was written. Choose another folder.")


def _add(path: Path, content: bytes, private: bool) -> bool:
    """Make the file, unless another program has just made it. Says whether we did."""
    with _draft(path, content, private) as draft:
        try:
            os.link(draft, path)  # unlike renaming, this never overwrites
        except OSError:  # the name is taken, or the disk has no hard links (FAT, some shares)
            if _is_there(path, content):
                return False
            draft.rename(path)
    return True


def _make_folder(folder: Path, undo: ExitStack, private: Collection[Path]) -> None:
    def remove_if_empty() -> None:
        with suppress(OSError):
            folder.rmdir()

    if not folder.exists():
        _make_folder(folder.parent, undo, private)
        folder.mkdir(0o700 if any(map(folder.is_relative_to, private)) else 0o777, exist_ok=True)
        undo.callback(remove_if_empty)


@contextmanager
def _draft(path: Path, content: bytes, private: bool = False) -> Iterator[Path]:
    draft = path.with_name(f".{os.urandom(8).hex()}.tmp")
    try:
        draft.touch(0o600 if private else 0o666)
        draft.write_bytes(content)
        yield draft
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    """Make a failure name the user's file, where the system names the draft or no file at all."""
    try:
        yield
    except OSError as error:
        message = f"Could not write {path}: {error.strerror or error}. Nothing was changed."
        failure = type(error)(message)
        failure.errno = error.errno
        raise failure from None


def spreadsheet(rows: Iterable[Iterable[object]]) -> str:
    """CSV that Excel reads as UTF-8, and in which no text is taken for a formula."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [f"'{cell}" if str(cell).lstrip().startswith(tuple("=+-@")) else cell for cell in row]
        for row in rows
    )
    return "\ufeff" + text.getvalue()
