import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from irislab.classroom.cli import main
from irislab.classroom.course import lessons, read_lesson

LESSONS = {path.name for path in Path(__file__).parents[2].glob("notebooks/*.ipynb")}


@pytest.fixture
def started(monkeypatch, tmp_path):
    calls = []
    monkeypatch.setattr("jupyterlab.labapp.main", calls.append)
    monkeypatch.chdir(tmp_path)
    return calls


@pytest.mark.parametrize(
    "words, folder, options",
    [
        ("--no-browser --port 8900", "irislab-course", "--no-browser --ServerApp.port=8900"),
        ("mine --no-browser --port=8900", "mine", "--no-browser --ServerApp.port=8900"),
        ("--port 8900 --no-browser mine", "mine", "--ServerApp.port=8900 --no-browser"),
        ("--custom-css v1.2 --solutions", "v1.2", "--custom-css"),
        ("-y port --log-level 10", "port", "-y --Application.log_level=10"),
        ("--IdentityProvider.token a=b mine", "mine", "--IdentityProvider.token=a=b"),
        ("mine --LabApp.token= --Extension.x=1", "mine", "--LabApp.token= --Extension.x=1"),
    ],
)
def test_lab_passes_other_options_on(started, tmp_path, words, folder, options):
    main(["lab", *words.split()])
    assert f"--ServerApp.root_dir={(tmp_path / folder).resolve()}" in started[0]
    assert " ".join(started[0]).endswith(f"/lab/tree/00_tour.ipynb {options}")
    assert os.listdir(tmp_path) == [folder] and set(os.listdir(folder)) == LESSONS


def test_an_option_replaces_our_setting(started):
    main(["lab", "--ServerApp.default_url=/doc"])
    assert [word for word in started[0] if "default_url" in word] == [
        "--ServerApp.default_url=/doc"
    ]


@pytest.mark.parametrize(
    "words, cause",
    [
        ("--copy-only --solution s2", "unrecognized arguments: --solution"),
        ("--solution s2", "unrecognized arguments: --solution"),
        ("s2 --copyonly", "unrecognized arguments: --copyonly"),
        ("-s s2", "unrecognized arguments: -s"),
        ("--prot 8900", "unrecognized arguments: --prot"),
        ("--no-browser one two", "unrecognized arguments: two"),
        ("--solutions=s2", "--solutions"),
        ("--no-browser=s2", "--no-browser"),
        ("--ServerApp.prot=8900", "no option --ServerApp.prot"),
        ("--copy-only --no-browser", "starts no JupyterLab"),
        ("--copy-only --browser s2", "starts no JupyterLab"),
        ("--port s2", "--port needs an int, not 's2'"),
        ("--ServerApp.open_browser s2", "needs a boolean, not 's2'"),
        ("--log-level s2", "not 's2'"),
        ("s2 --port", "--port needs a value"),
        ("--ip --solutions s2", "--ip needs a value"),
        ("--notebook-dir s2", "irislab lab DIR"),
    ],
)
def test_a_wrong_lab_command_writes_nothing(started, tmp_path, capsys, words, cause):
    with pytest.raises(SystemExit) as stop:
        main(["lab", *words.split()])
    assert stop.value.code and cause in f"{stop.value.code} {capsys.readouterr().err}"
    assert not started and not os.listdir(tmp_path)


def contents(folder):
    return {p.relative_to(folder): p.is_file() and p.read_bytes() for p in folder.rglob("*")}


def fail_to_write(words, folder, limit):
    """Run the command where no file can grow past `limit` bytes. Gives its message."""
    pytest.importorskip("resource")
    code = (
        "import resource; from irislab.classroom.cli import main;"
        f"resource.setrlimit(resource.RLIMIT_FSIZE, ({limit}, {limit})); main()"
    )
    command = [sys.executable, "-B", "-c", code, *words.split()]
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert run.returncode == 1 and run.stderr.startswith("irislab: Could not write")
    return run.stderr


@pytest.mark.parametrize(
    "words, limit, failing",
    [
        ("lab new/course --copy-only", max(p.stat().st_size for p in lessons()) - 999, ".ipynb"),
        ("worksheets new --count 3 --key k", 300, "sheets.json"),
        ("worksheets new --count 3 --key k", 3000, "S001.html"),
        ("mark set set/sheets", 1000, "S001.html"),
    ],
    ids=["lab", "record", "sheets", "mark"],
)
def test_a_full_disk_leaves_nothing_and_the_rerun_is_whole(
    tmp_path, monkeypatch, words, limit, failing
):
    full, roomy = tmp_path / "full", tmp_path / "roomy"
    for folder in full, roomy:
        main(["worksheets", str(folder / "set"), "--count=2", "--key=k"])
    before = contents(full)
    error = fail_to_write(words, full, limit)
    assert f"{failing}: File too large" in error
    assert contents(full) == before
    for folder in full, roomy:
        monkeypatch.chdir(folder)
        main(words.split())
    assert contents(full) == contents(roomy) != before


def test_lab_never_overwrites(started, tmp_path, capsys):
    mine = tmp_path / lessons()[2].name
    mine.write_bytes(b"my work")
    main(["lab", ".", "--solutions", "--copy-only"])
    assert mine.read_bytes() == b"my work" and mine.name in capsys.readouterr().out
    solved = read_lesson(tmp_path / lessons()[3].name)
    assert not any("..." in cell.source for cell in solved.cells if "exercise" in cell.metadata)
    assert not started


def test_export_completes_its_mathjax_folder_after_a_full_disk(tmp_path):
    main(["export", str(tmp_path)])
    whole = contents(tmp_path)
    shutil.rmtree(tmp_path / "mathjax/jax")
    before = contents(tmp_path)
    assert "mathjax" in fail_to_write("export .", tmp_path, 20_000)
    assert contents(tmp_path) == before
    main(["export", str(tmp_path)])
    assert contents(tmp_path) == whole


def test_export_links_only_to_its_own_files_and_keeps_an_edited_page(tmp_path):
    main(["export", str(tmp_path)])
    pages = list(tmp_path.glob("*.html"))
    assert {page.stem for page in pages} == {"index", *(Path(name).stem for name in LESSONS)}
    for page in pages:
        html = page.read_text(encoding="utf-8")
        assert "No description has been provided" not in html
        for target in re.findall(r'(?:src|href)="(?!data:|#)([^"?]+)', html):
            assert (tmp_path / target).is_file(), target
    pages[0].write_bytes(b"edited")
    with pytest.raises(SystemExit, match="nothing was written"):
        main(["export", str(tmp_path)])
