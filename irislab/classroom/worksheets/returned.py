"""The files that came back, in a folder or in a platform's zip."""

import os
import re
import shutil
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from ...tables.workbooks import limit
from .forms import Form, read_form
from .sheets import Sheet

MAX_BYTES = 200_000_000  # of a zip, packed or unpacked
MAX_FILES = 20_000
Read = Iterator[tuple[str, Form | str]]  # each file's name, with its form or why it is none


def read_returned(returned: Path, sheets: dict[str, Sheet]) -> Read:
    if returned.is_dir():
        return _folder(returned, sheets)
    if not returned.is_file():
        raise ValueError(f"There is no folder or zip {str(returned)!r}.")
    return _zip(returned, sheets)


def printable(text: str) -> str:
    """Control characters and undecodable bytes spelt out, so that they can be shown and saved."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def _folder(folder: Path, sheets: dict[str, Sheet]) -> Read:
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder).as_posix()
        if not os.path.isdir(path):
            yield name, _read(path, sheets)
        elif path.is_symlink() or not os.access(path, os.R_OK):
            yield name, "it is a link to a folder, or a folder that you may not read"


def _zip(path: Path, sheets: dict[str, Sheet]) -> Read:
    limit(path, path.stat().st_size, MAX_BYTES, "bytes")
    try:
        archive = zipfile.ZipFile(path)
    except (zipfile.BadZipFile, NotImplementedError, UnicodeError) as error:
        raise ValueError(f"{path.name} is neither a folder nor a sound zip: {error}") from None
    with archive, TemporaryDirectory() as scratch:
        members = [member for member in archive.infolist() if not member.filename.endswith("/")]
        limit(path, len(members), MAX_FILES, "files")
        limit(path, sum(member.file_size for member in members), MAX_BYTES, "bytes unpacked")
        for member in sorted(members, key=lambda member: member.filename):
            name = member.filename.replace("\\", "/")
            with suppress(UnicodeError):  # macOS writes UTF-8 names without saying so
                name = name.encode("cp437").decode("utf-8")
            # The name in the zip never becomes a path, so it cannot lead out of the folder.
            suffix = re.search(r"\.\w{1,8}\Z", name, re.ASCII)
            copy = Path(scratch, "file" + (suffix[0] if suffix else ""))
            yield name, _unpack(archive, member, copy) or _read(copy, sheets)


def _unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo, copy: Path) -> str:
    """Write the member to `copy`, or say why not."""
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return "its kind of compression is not supported"  # only these stop at the declared size
    if member.flag_bits & 1:
        return "it needs a password"
    try:
        with archive.open(member) as source, open(copy, "wb") as target:
            shutil.copyfileobj(source, target)
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError):
        return "it is damaged in the zip"
    return ""


def _read(path: Path, sheets: dict[str, Sheet]) -> Form | str:
    try:
        return read_form(path, sheets)
    except (ValueError, OSError, zlib.error) as error:
        return str(error)
