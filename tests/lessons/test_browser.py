import pytest
from browser import SLIDER_LESSONS, chromium, lab, nudge, run_lesson
from lessons.finding import lectures, lesson
from playwright.sync_api import expect

from irislab.classroom.course import lessons, read_lesson
from irislab.classroom.export import export
from irislab.exercises.solutions import solution_code

pytestmark = pytest.mark.browser


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    with lab(tmp_path_factory.mktemp("course")) as address:
        yield address


@pytest.mark.parametrize("name", SLIDER_LESSONS)
def test_every_slider_changes_the_picture(address, name):
    with chromium() as context:
        page = run_lesson(context, address, name)
        picture = page.locator("img.widget-image")
        for handle in page.locator(".noUi-handle").all():
            before = picture.screenshot()
            at_end = handle.get_attribute("aria-valuenow") == handle.get_attribute("aria-valuemax")
            nudge(page, handle, "ArrowLeft" if at_end else "ArrowRight")
            assert picture.screenshot() != before


def unfold(page, name):
    """Open the hint and then the solution of an exercise, each of which must start out hidden."""
    first_line = solution_code(name).splitlines()[0]
    cell = page.locator(".jp-RenderedMarkdown", has=page.locator("details", has_text=first_line))
    hint, solution = cell.locator("details > p").first, cell.locator("details pre")
    expect(hint).to_be_hidden()
    cell.locator("summary", has_text="Hint").click()
    expect(hint).to_be_visible()
    expect(solution).to_be_hidden()
    cell.locator("summary", has_text="Solution").click()
    expect(solution).to_be_visible()
    assert solution.inner_text().strip() == solution_code(name)
    assert "<!--" not in page.inner_text("body")


def test_help_unfolds_in_jupyterlab(address):
    with chromium() as context:
        page = context.new_page()
        page.set_viewport_size({"width": 1280, "height": 4000})  # cells out of view are not drawn
        page.goto(address(f"lab/tree/{lesson('forward_propagation').name}"))
        page.wait_for_selector("details")
        unfold(page, "sigmoid")


def test_help_unfolds_in_the_export(tmp_path):
    export(tmp_path)
    with chromium() as context:
        page = context.new_page()
        page.goto((tmp_path / f"{lesson('forward_propagation').stem}.html").as_uri())
        unfold(page, "softmax")


def test_exported_mathematics_renders_with_the_network_off(tmp_path):
    export(tmp_path)
    with chromium() as context:
        context.set_offline(True)
        page, failed = context.new_page(), []
        page.on("requestfailed", lambda request: failed.append(request.url))
        for path in lessons():
            prose = [c.source for c in read_lesson(path).cells if c.cell_type == "markdown"]
            if "$" not in "".join(prose):
                continue
            page.goto((tmp_path / f"{path.stem}.html").as_uri())
            page.evaluate("new Promise(done => MathJax.Hub.Queue(done))")
            assert page.locator(".MathJax").count() > 0
            assert page.locator(".MathJax_Error, .merror, .noError").count() == 0
            assert "$" not in page.inner_text("main")
        assert set(failed) <= {"about:blank"}  # MathJax probes fonts with that empty address


@pytest.mark.parametrize("path", lectures(), ids=lambda path: path.stem)
def test_slides_fit_and_their_sliders_work(address, path):
    pytest.importorskip("jupyterlab_rise", reason="needs the `slides` extra")
    kinds = [cell.metadata.slideshow.slide_type for cell in read_lesson(path).cells]
    with chromium() as context:
        if path.stem in SLIDER_LESSONS:
            run_lesson(context, address, path.stem)  # the slides share its kernel
        page, moved = context.new_page(), False
        page.goto(address(f"rise/{path.name}"))
        page.wait_for_selector(".reveal.ready")
        for number in range(kinds.count("slide")):
            slide = page.locator(f"section#slide-{number}-0.present")
            page.wait_for_timeout(300)  # for the mathematics to be laid out
            if "explorers." in slide.inner_text():
                slide.locator(".cm-content", has_text="explorers.").click()
                page.keyboard.press("Control+Enter")
                picture = slide.locator("img.widget-image")
                before = picture.get_attribute("src")
                slide.locator(".noUi-target").first.click(position={"x": 20, "y": 2})
                expect(picture).not_to_have_attribute("src", before, timeout=30_000)
                page.evaluate("document.activeElement.blur()")
                moved = True
            box = slide.bounding_box()
            assert box["y"] >= 0 and box["y"] + box["height"] <= 720, number
            page.keyboard.press("Space")
        assert moved == (path.stem in SLIDER_LESSONS)
