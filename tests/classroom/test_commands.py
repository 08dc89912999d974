import re
import sys
import types

import pytest

from irislab.classroom.cli import main
from irislab.classroom.course import lessons, read_lesson


@pytest.fixture
def started(monkeypatch, tmp_path):
    calls = []
    monkeypatch.setitem(sys.modules, "jupyterlab.labapp", types.SimpleNamespace(main=calls.append))
    monkeypatch.chdir(tmp_path)
    return calls


@pytest.mark.parametrize(
    "words, folder",
    [
        ("--no-browser --port 8900", "irislab-course"),
        ("mine --no-browser --port 8900", "mine"),
        ("--no-browser mine --port 8900", "mine"),
    ],
)
def test_lab_passes_other_options_on(started, tmp_path, words, folder):
    main(["lab", *words.split()])
    root = f"--ServerApp.root_dir={(tmp_path / folder).resolve()}"
    assert started[0][:4] == [root, "--no-browser", "--port", "8900"]
    assert len(list((tmp_path / folder).iterdir())) == 9


def test_lab_never_overwrites(started, tmp_path, capsys):
    mine = tmp_path / lessons()[2].name
    mine.write_bytes(b"my work")
    main(["lab", ".", "--solutions", "--copy-only"])
    assert mine.read_bytes() == b"my work" and mine.name in capsys.readouterr().out
    solved = read_lesson(tmp_path / lessons()[3].name)
    assert not any("..." in cell.source for cell in solved.cells if "exercise" in cell.metadata)
    assert not started


def test_export_links_only_to_its_own_files_and_keeps_an_edited_page(tmp_path):
    main(["export", str(tmp_path)])
    pages = list(tmp_path.glob("*.html"))
    assert len(pages) == 10
    for page in pages:
        html = page.read_text(encoding="utf-8")
        assert "No description has been provided" not in html
        for target in re.findall(r'(?:src|href)="(?!data:|#)([^"?]+)', html):
            assert (tmp_path / target).is_file(), target
    pages[0].write_bytes(b"edited")
    with pytest.raises(SystemExit, match="nothing was written"):
        main(["export", str(tmp_path)])
