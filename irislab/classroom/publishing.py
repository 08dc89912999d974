"""Writing a site over its earlier export, and over nothing else."""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path

from .._support.files import write_new

RECORD = ".irislab-export.json"  # a digest of each file, as it was exported


def write_site(folder: Path, files: Mapping[str, str | bytes]) -> None:
    """Replace only what an export wrote and nobody has changed since.

    Files that are no longer needed stay, for the browsers that cached a page which uses them.
    """
    record = folder / RECORD
    try:
        earlier = dict(json.loads(record.read_bytes())) if record.exists() else {}
    except (ValueError, TypeError):
        raise ValueError(f"{record} is damaged. Choose another folder.") from None
    digests = {name: _digest(content) for name, content in files.items()}
    outdated = {
        folder / name
        for name in earlier.keys() & files.keys()
        if (folder / name).is_file()
        and _digest((folder / name).read_bytes()) == earlier[name] != digests[name]
    }
    contents = {folder / name: content for name, content in files.items()}
    contents[record] = json.dumps(earlier | digests, indent=0, sort_keys=True)
    write_new(contents, replace={record, *outdated})


def _digest(content: str | bytes) -> str:
    return hashlib.sha256(content.encode() if isinstance(content, str) else content).hexdigest()
