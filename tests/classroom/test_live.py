import hashlib
import io
import json
import os
import re
import subprocess
import sys
import zipfile
from importlib import metadata

import nbformat
import pytest
from browser import NOTEBOOK, cells_of, chromium
from lessons.finding import lesson
from live_site import (
    command,
    differences,
    export,
    move_sliders,
    published,
    run_cell,
    wait_for_lesson,
)

from irislab.classroom import live_lessons, live_startup, runtime
from irislab.classroom.cli import main
from irislab.classroom.course import lessons, read_lesson
from irislab.classroom.publishing import RECORD, write_site
from irislab.exercises.solutions import solution_code
from irislab.tables import cells as table_cells
from irislab.tables import workbooks

PYODIDE = os.environ.get("PYODIDE")


def test_live_lessons_are_unrun_with_the_same_code_and_advice_that_applies():
    prose = ""
    for path in lessons():
        copy, original = nbformat.reads(live_lessons.live_copy(path), 4), read_lesson(path)
        nbformat.validate(copy)
        assert "this browser" in copy.cells.pop(1).source
        for cell, stored in zip(copy.cells, original.cells, strict=True):
            if cell.cell_type == "code":
                assert (cell.source, cell.outputs) == (stored.source, [])
            else:
                assert not re.search(r"`irislab \w|in a terminal|can be a spreadsheet", cell.source)
                prose += stored.source
    assert [old for old in live_lessons.ADVICE if not re.search(old, prose)] == []


def test_the_helpers_wheel_is_small_and_stands_alone(tmp_path):
    wheels = runtime.wheels()
    assert wheels == runtime.wheels()
    (wheel,) = [wheels[name] for name in wheels if "/irislab-" in name]
    assert len(wheel) < 700_000
    zipfile.ZipFile(io.BytesIO(wheel)).extractall(tmp_path)
    code = (
        "import sys; sys.modules['python_calamine'] = None\n"
        "import irislab; from irislab import exercises\n"
        "print(irislab.read_table(irislab.data_file('penguins.csv'), label='species').classes)\n"
        "exercises.solution('softmax'); print(irislab.data.COURSE)"
    )
    said = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True)
    assert "Adelie" in said and solution_code("softmax") in said and str(tmp_path) in said


@pytest.mark.parametrize("name, reason", [("a.xlsx", "in the browser"), ("a.csv", "not UTF-8")])
def test_an_upload_that_cannot_be_read_is_refused(monkeypatch, tmp_path, name, reason):
    monkeypatch.setattr(workbooks, "IN_BROWSER", True)
    monkeypatch.setattr(table_cells, "IN_BROWSER", True)
    # The browser stores text as it decoded it, with a mark for each byte that was not UTF-8.
    uploaded = "wing,kind\n1,Zaunkönig".encode("cp1252").decode(errors="replace")
    (tmp_path / name).write_text(uploaded, encoding="utf-8")
    with pytest.raises(ValueError, match=f"{reason}.*'CSV UTF-8'"):
        table_cells.read_cells(tmp_path / name)


@pytest.mark.parametrize("has_files", [True, False])
def test_a_kernel_that_cannot_reach_the_files_says_so_once(has_files):
    code = f"""
import os, IPython
os.path.isdir = lambda path, real=os.path.isdir: {has_files} if path == "/drive" else real(path)
shell = IPython.InteractiveShell.instance()
shell.safe_execfile({live_startup.__file__!r}, shell.user_ns)
shell.run_cell("pass")
shell.run_cell("print('_start' in globals())")
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (done.stdout, done.stderr.count("cannot reach")) == ("False\n", not has_files)


@pytest.fixture
def small_pyodide(tmp_path):
    packages = {}
    for name in [*runtime.PACKAGES, "python-dateutil", "scipy"]:
        (tmp_path / f"{name}.whl").write_text(name)
        digest = hashlib.sha256(name.encode()).hexdigest()
        depends = ["Python_dateutil"] if name == "pandas" else []
        packages[name] = {"file_name": f"{name}.whl", "sha256": digest, "depends": depends}
    lock = {"info": {"version": runtime.VERSION}, "packages": packages}
    for name in [*runtime.CORE, runtime.LOCK]:
        (tmp_path / name).write_text(json.dumps(lock))
    return tmp_path


def test_only_the_packages_that_the_lessons_need_are_copied(small_pyodide):
    files = runtime.interpreter(small_pyodide)
    assert {path.name for path in small_pyodide.iterdir()} - set(files) == {"scipy.whl"}
    assert "scipy" not in json.loads(files[runtime.LOCK])["packages"]


@pytest.mark.parametrize(
    "name, content, reason",
    [
        (runtime.LOCK, None, "has no pyodide-lock.json"),
        (runtime.LOCK, "<html>", "lock.json is damaged"),
        (runtime.LOCK, '{"info": {"version": "0.29.0"}, "packages": {}}', "is version 0.29.0"),
        ("pyodide.asm.wasm", None, "has no pyodide.asm.wasm"),
        ("python-dateutil.whl", None, "has no python-dateutil.whl"),
        ("numpy.whl", "nu", "numpy.whl is damaged"),
    ],
)
def test_an_unfit_pyodide_is_refused_with_the_reason(small_pyodide, name, content, reason):
    (small_pyodide / name).unlink()
    if content:
        (small_pyodide / name).write_text(content)
    with pytest.raises(ValueError, match=reason):
        runtime.interpreter(small_pyodide)


@pytest.mark.parametrize(
    "option, reason", [("--live", "needs the extra `live`"), ("--pyodide=x", "needs --live")]
)
def test_a_refused_export_writes_nothing(monkeypatch, tmp_path, option, reason):
    monkeypatch.setattr(metadata, "distributions", lambda name: [])
    with pytest.raises(SystemExit, match=reason):
        main(["export", str(tmp_path / "site"), option])
    assert not any(tmp_path.iterdir())


def test_a_new_export_replaces_only_what_the_last_one_wrote(tmp_path):
    def contents():
        return {path.name: path.read_text() for path in tmp_path.iterdir() if path.name != RECORD}

    write_site(tmp_path, {"a": "1", "b": "1", "c": "1"})
    (tmp_path / "mine").write_text("notes")
    write_site(tmp_path, {"a": "2", "b": "1"})
    write_site(tmp_path, {"c": "2"})
    (tmp_path / "b").write_text("edited")
    for name in ["b", "mine"]:
        with pytest.raises(ValueError, match=f"{name} exists and differs"):
            write_site(tmp_path, {"a": "3", name: "3"})
    assert contents() == {"a": "2", "b": "edited", "c": "2", "mine": "notes"}


def upload(page, name, text):
    with page.expect_file_chooser() as chooser:
        page.get_by_title("Upload Files").first.click()
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": text.encode()})
    page.locator(".jp-DirListing-item", has_text=name).wait_for()


@pytest.mark.browser
@pytest.mark.skipif(not PYODIDE, reason="set PYODIDE to the folder of a Pyodide distribution")
def test_a_student_works_through_a_lesson_and_finds_the_work_again(tmp_path, monkeypatch):
    path, requests = lesson("backpropagation"), []
    with published(tmp_path, PYODIDE) as (address, _), chromium() as context:
        context.on("request", lambda request: requests.append(request.url))
        page = context.new_page()
        page.goto(f"{address}{path.stem}.html")
        page.locator("a[href^='live/']").first.click()
        wait_for_lesson(page, path.name)
        command(page, "notebook:run-all-cells")
        assert differences(page, path) == []
        assert move_sliders(page)

        cells = cells_of(page)
        index = [cell["metadata"].get("exercise") for cell in cells].index("hidden_error")
        answer = solution_code("hidden_error") + "\n" + cells[index]["source"].splitlines()[-1]
        said = run_cell(page, index, answer.replace("1.0 - h", "1.0 + h"))
        assert "Not yet" in said and "1.0 + h" in said  # the faulty line is traced
        assert "✓ Correct" in run_cell(page, index, answer)

        rows = [f"{k % 2 + k / 100},{k % 7},{['wren', 'owl'][k % 2]}" for k in range(40)]
        upload(page, "birds.csv", "\n".join(["wing,tail,kind", *rows]))
        own = next(
            c.metadata.exercise
            for c in read_lesson(lesson("training")).cells
            if "file" in c.metadata
        )
        upload(page, "my_network.py", solution_code(own))
        spare = next(k for k, c in enumerate(cells) if k > index and c["cell_type"] == "code")
        assert "Running your" in run_cell(page, spare, "import my_network; exercises.my_network()")
        code = "import irislab; irislab.read_table('birds.csv', label='kind').classes"
        assert "('owl', 'wren')" in run_cell(page, spare, code)
        page.wait_for_function(f"!{NOTEBOOK}.context.model.dirty")  # nobody pressed Save

        monkeypatch.setattr(live_lessons, "NOTICE", "A new edition")
        export(tmp_path, PYODIDE)
        page.reload()
        wait_for_lesson(page, path.name)
        assert cells_of(page)[index]["source"] == answer
        # The tour's advice for a fresh copy.
        page.evaluate(f"{NOTEBOOK}.dispose()")  # closing might ask to save, as the kernel starts
        page.evaluate(
            "name => jupyterapp.serviceManager.contents.rename(name, 'old.ipynb')", path.name
        )
        page.locator(".jp-DirListing-item", has_text="my_network.py").wait_for()
        page.locator(".jp-DirListing-item", has_text=path.name).dblclick()
        wait_for_lesson(page, path.name)
        assert cells_of(page)[index]["source"] == cells[index]["source"]
        assert cells_of(page)[1]["source"] == "A new edition"
        page.locator(".jp-DirListing-item", has_text="old.ipynb").click(button="right")
        with page.expect_download() as download:
            page.get_by_role("menuitem", name="Download", exact=True).click()
        assert nbformat.read(download.value.path(), 4).cells[index].source == answer
    assert [url for url in requests if url.startswith("http") and "//127.0.0.1:" not in url] == []
