"""Every lecture, shown by the guide's route on a screen of 1280 x 720."""

import re
from importlib.util import find_spec
from pathlib import Path

import pytest
from browser import NOTEBOOK, SLIDER_CODE, chromium, close_all, lab
from lessons.finding import lesson
from playwright.sync_api import expect

from irislab.classroom.course import copy_lessons, lectures, read_lesson

pytestmark = [
    pytest.mark.browser,
    pytest.mark.skipif(not find_spec("jupyterlab_rise"), reason="needs the `slides` extra"),
]
FAULTS = Path(__file__).with_name("slide_faults.js").read_text(encoding="utf-8")
SETTLE = """async slide => {
    await Promise.allSettled([...slide.querySelectorAll("img")].map(image => image.decode()));
    await document.fonts.ready;
    await new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)));
}"""


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    course = tmp_path_factory.mktemp("course")
    copy_lessons(course / "solved", solutions=True)
    with lab(course, ["slides", "03"]) as address:
        yield address


@pytest.fixture
def page(address):
    with chromium() as context:
        yield context.new_page()
        close_all(context, address)


def open_deck(page, url):
    page.goto(url)
    page.wait_for_selector("body[data-lesson=run]", state="attached")


def walk(page, path, look=lambda: None):
    """Go through the deck with →, using every slider and fold. Gives its faults."""
    cells = [(c.metadata.slideshow.slide_type, c) for c in read_lesson(path).cells]
    faults, explorers = [], 0
    for number in range(sum(kind == "slide" for kind, _ in cells)):
        slide = page.locator(f"section#slide-{number}-0")
        expect(slide).to_have_class(re.compile("present"), timeout=30_000)
        slide.evaluate(SETTLE)
        for spare in slide.locator("> .jp-Cell:not(.reveal-skip):has(.irislab-spare)").all():
            picture = spare.locator("img.widget-image")
            expect(picture).to_be_visible(timeout=30_000)
            for track in spare.locator(".noUi-target").all():
                before, handle = picture.get_attribute("src"), track.locator(".noUi-handle")
                box = track.bounding_box()
                on_left = handle.bounding_box()["x"] < box["x"] + box["width"] * 0.8
                x = box["x"] + box["width"] * (0.97 if on_left else 0.03)
                handle.hover()
                page.mouse.down()
                page.mouse.move(x, box["y"])
                page.mouse.up()
                expect(picture).not_to_have_attribute("src", before, timeout=30_000)
            explorers += 1
            slide.evaluate(SETTLE)
        found = slide.evaluate(FAULTS)
        while (folds := slide.locator("details:not([open]) > summary:visible")).count():
            if "too tall" in slide.evaluate(FAULTS):  # the fold may be out of reach
                break
            folds.first.click()
            slide.evaluate(SETTLE)
        found += [
            f"{fault} when unfolded" for fault in slide.evaluate(FAULTS) if fault not in found
        ]
        if found:
            faults.append(f"slide {number + 1} ({slide.inner_text()[:40]!r}): {', '.join(found)}")
        look()
        page.keyboard.press("ArrowRight")
    shown = [c for kind, c in cells if c.cell_type == "code" and kind not in ("skip", "notes")]
    assert explorers == sum(bool(SLIDER_CODE.search(cell.source)) for cell in shown)
    return faults


def test_the_command_opens_the_first_slide_filling_the_window(page, address):
    open_deck(page, address(""))
    slide = page.locator("section#slide-0-0.present")
    expect(slide.locator("h1")).to_contain_text("Backpropagation")
    assert slide.bounding_box() == pytest.approx(dict(x=0, y=0, width=1280, height=720), abs=1)
    cells = page.evaluate(f"{NOTEBOOK}.content.model.toJSON().cells")
    assert all(cell["execution_count"] for cell in cells if cell["cell_type"] == "code")


def test_notes_open_and_an_exercise_can_be_answered_on_its_slide(page, address):
    path = lesson("forward_propagation")
    open_deck(page, address(f"rise/{path.name}"))
    with page.expect_popup() as notes:
        page.keyboard.press("t")
    expect(notes.value.locator(".speaker-controls-notes")).to_contain_text(
        "After this lesson", timeout=60_000
    )
    notes.value.close()
    slide = page.locator("section > section.present")
    while "a neuron by hand" not in slide.inner_text():
        before = slide.get_attribute("id")
        page.keyboard.press("Space")
        expect(slide).not_to_have_id(before)
    slide.locator("h3").click()
    page.keyboard.type("xdd")  # the notebook's keys for cutting and deleting a cell
    assert page.evaluate(f"{NOTEBOOK}.content.widgets.length") == len(read_lesson(path).cells)
    slide.locator(".cm-line:visible").first.click()
    page.keyboard.press("Shift+Home")
    page.keyboard.type("answer = 0.7")
    page.keyboard.press("Control+Enter")
    expect(slide).to_contain_text("✓ Correct", timeout=30_000)
    page.keyboard.press("PageDown")
    expect(slide).to_contain_text("The sigmoid")


@pytest.mark.parametrize("copy", ["", "solved/"], ids=["unsolved", "solved"])
@pytest.mark.parametrize("path", lectures(), ids=lambda path: path.stem)
def test_slides_fit_and_can_be_read_and_their_sliders_work(page, address, path, copy):
    open_deck(page, address(f"rise/{copy}{path.name}"))
    faults = walk(page, path)
    assert not faults, "\n".join(faults)
