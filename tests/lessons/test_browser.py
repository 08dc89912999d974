import pytest
from browser import (
    NOTEBOOK,
    SLIDER_LESSONS,
    cells_of,
    chromium,
    close_all,
    lab,
    nudge,
    run_lesson,
    scroll_to,
    slider_cells,
)
from lessons.finding import lesson
from playwright.sync_api import expect

from irislab.classroom.course import copy_lessons, lessons, read_lesson
from irislab.exercises.solutions import solution_code

pytestmark = pytest.mark.browser


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return tmp_path_factory.mktemp("course")


@pytest.fixture(scope="module")
def address(course):
    with lab(course) as address:
        yield address


@pytest.fixture(scope="module")
def shared_context():
    with chromium() as context:
        yield context


@pytest.fixture
def context(shared_context, address):
    yield shared_context
    shared_context.set_offline(False)
    close_all(shared_context, address)


def count_folds(cell):
    if cell["cell_type"] == "markdown":
        return cell["source"].count("<details")
    pages = [output.get("data", {}).get("text/html", "") for output in cell["outputs"]]
    return sum("".join(html).count("<details") for html in pages)


def unfold(shown, cell):
    """Open each fold of a cell in turn. Its contents must be hidden before, and visible after."""
    folds = shown.locator("details:not(.code)")
    expect(folds).to_have_count(count_folds(cell), timeout=30_000)
    for fold in folds.all():
        contents = fold.locator("> :not(summary)")
        expect(contents.locator("visible=true")).to_have_count(0)
        fold.locator("> summary").click()
        expect(contents.locator("visible=true").first).to_be_visible()
    if name := cell["metadata"].get("help"):
        assert solution_code(name) in shown.locator("details").last.inner_text()
        assert "<!--" not in shown.inner_text()


def test_a_fresh_copy_is_unrun_and_its_help_unfolds_with_no_kernel(context, address, course):
    copy_lessons(course / "fresh")
    page = context.new_page()
    page.goto(address("lab"))
    page.wait_for_selector(".jp-Launcher")
    page.evaluate(
        "options => jupyterapp.commands.execute('docmanager:open', options).then(() => {})",
        {
            "path": f"fresh/{lesson('forward_propagation').name}",
            "kernelPreference": {"shouldStart": False, "canStart": False},
        },
    )
    page.wait_for_function(f"{NOTEBOOK}?.context?.isReady")
    page.wait_for_selector(".jp-RenderedMarkdown h1")
    cells = cells_of(page)
    assert not any(cell.get("outputs") for cell in cells)
    index = next(k for k, cell in enumerate(cells) if "help" in cell["metadata"])
    unfold(scroll_to(page, index), cells[index])
    assert context.request.get(address("api/kernels")).json() == []


@pytest.mark.parametrize("path", lessons(), ids=lambda path: path.stem)
def test_after_run_all_folds_wait_for_a_click_and_sliders_work(context, address, path):
    page = run_lesson(context, address, path.stem)
    for index, (cell, stored) in enumerate(zip(cells_of(page), read_lesson(path).cells)):
        assert count_folds(cell) == count_folds(stored)
        if count_folds(cell):
            unfold(scroll_to(page, index), cell)
    moved = False
    for shown in slider_cells(page):
        picture = shown.locator("img.widget-image")
        for handle in shown.locator(".noUi-handle").all():
            before = picture.screenshot()
            at_end = handle.get_attribute("aria-valuenow") == handle.get_attribute("aria-valuemax")
            nudge(page, handle, "ArrowLeft" if at_end else "ArrowRight")
            assert picture.screenshot() != before
            moved = True
    assert moved == (path.stem in SLIDER_LESSONS)
