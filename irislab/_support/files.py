"""Writing files without losing anybody's work."""

import csv
import io
from collections.abc import Iterable, Mapping
from pathlib import Path


def write_new(files: Mapping[Path, str]) -> None:
    """Write all the files, or none if one of them exists with other contents."""
    contents = {path: text.encode("utf-8") for path, text in files.items()}
    for path, content in contents.items():
        if path.exists() and path.read_bytes() != content:
            raise ValueError(
                f"{path} exists and differs, so nothing was written. Choose another folder."
            )
    for path, content in contents.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.write_bytes(content)


def spreadsheet(rows: Iterable[Iterable[object]]) -> str:
    """CSV that Excel reads as UTF-8, and in which no text is taken for a formula."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [f"'{cell}" if str(cell).lstrip().startswith(tuple("=+-@")) else cell for cell in row]
        for row in rows
    )
    return "\ufeff" + text.getvalue()
