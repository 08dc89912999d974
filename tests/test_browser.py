import pytest
from browser import SLIDER_LESSONS, chromium, lab, nudge, run_lesson

from irislab.export import export

pytestmark = pytest.mark.browser


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    with lab(tmp_path_factory.mktemp("course")) as address:
        yield address


@pytest.mark.parametrize("lesson", SLIDER_LESSONS)
def test_every_slider_changes_the_picture(address, lesson):
    with chromium() as context:
        page = run_lesson(context, address, lesson)
        picture = page.locator("img.widget-image")
        for handle in page.locator(".noUi-handle").all():
            before = picture.screenshot()
            at_end = handle.get_attribute("aria-valuenow") == handle.get_attribute("aria-valuemax")
            nudge(page, handle, "ArrowLeft" if at_end else "ArrowRight")
            assert picture.screenshot() != before


def test_exported_mathematics_renders_with_the_network_off(tmp_path):
    export(tmp_path)
    with chromium() as context:
        context.set_offline(True)
        page, failed = context.new_page(), []
        page.on("requestfailed", lambda request: failed.append(request.url))
        for path in sorted(tmp_path.glob("0[2-7]*.html")):
            page.goto(path.as_uri())
            page.evaluate("new Promise(done => MathJax.Hub.Queue(done))")
            assert page.locator(".MathJax").count() > 0
            assert page.locator(".MathJax_Error, .merror, .noError").count() == 0
            assert "$" not in page.inner_text("main")
        assert failed == []
