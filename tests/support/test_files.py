import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

from irislab._support.files import spreadsheet, write_new, write_whole

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX limits, links and permissions")


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.is_file() and path.read_bytes()
        for path in folder.rglob("*")
    }


@pytest.fixture(params=["hard links", "no hard links"])
def any_disk(request, monkeypatch):
    def refuse(*paths):
        raise PermissionError(errno.EPERM, "Operation not permitted")

    if request.param == "no hard links":
        monkeypatch.setattr(os, "link", refuse)


@posix
@pytest.mark.parametrize(
    "call",
    [
        "write_whole(Path('big'), bytes(2000))",
        "write_whole(Path('old'), bytes(2000))",
        "write_new({Path('old'): 'mine', Path('a/b/small'): 'x', Path('a/big'): bytes(2000)})",
    ],
)
def test_a_write_that_fails_half_way_changes_nothing(tmp_path, call):
    (tmp_path / "old").write_bytes(b"mine")
    code = (
        "from irislab._support.files import *; import resource;"
        f"resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)); {call}"
    )
    run = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True)
    assert run.stderr.endswith(
        tuple(f"{name}: File too large. Nothing was changed.\n" for name in ("big", "old"))
    )
    assert contents(tmp_path) == {"old": b"mine"}


def test_new_files_are_written_and_equal_ones_accepted(tmp_path, any_disk):
    write_new({tmp_path / "a/b": "é\n"})
    write_new({tmp_path / "a/b": "é\n", tmp_path / "c": b"\0"})
    with pytest.raises(ValueError, match="c exists and differs"):
        write_new({tmp_path / "d": "new", tmp_path / "c": "other"})
    assert contents(tmp_path) == {"a": False, "a/b": b"\xc3\xa9\n", "c": b"\0"}


def test_a_file_that_appears_meanwhile_is_not_overwritten(tmp_path, any_disk, monkeypatch):
    write = Path.write_bytes

    def write_while_a_student_saves(path, content):
        write(tmp_path / "b", b"my work")
        write(path, content)

    monkeypatch.setattr(Path, "write_bytes", write_while_a_student_saves)
    with pytest.raises(ValueError, match="nothing was written"):
        write_new({tmp_path / "a": "1", tmp_path / "b": "2"})
    assert contents(tmp_path) == {"b": b"my work"}


@posix
def test_permissions_are_those_of_ordinary_writing(tmp_path, any_disk):
    (tmp_path / "ordinary").touch()
    (tmp_path / "private").touch(0o600)
    (tmp_path / "link").symlink_to("private")
    write_new({tmp_path / "new": "1"})
    write_whole(tmp_path / "whole", b"2")
    write_whole(tmp_path / "link", b"3")
    mode = {path.name: path.stat().st_mode & 0o777 for path in tmp_path.iterdir()}
    assert mode["new"] == mode["whole"] == mode["ordinary"] and mode["private"] == 0o600
    assert (tmp_path / "private").read_bytes() == b"3" and (tmp_path / "link").is_symlink()


def test_a_failure_keeps_its_kind_and_names_the_real_file(tmp_path):
    with pytest.raises(FileNotFoundError, match="Could not write .*model.npz: No such") as caught:
        write_whole(tmp_path / "absent/model.npz", b"")
    assert caught.value.errno == errno.ENOENT


def test_no_cell_of_a_spreadsheet_is_a_formula():
    row = ["=1", "+1", "-1", "@a", " =1", "a=1", 24]
    assert spreadsheet([row]) == "\ufeff'=1,'+1,'-1,'@a,' =1,a=1,24\r\n"
