import re
from pathlib import Path
from urllib.parse import unquote

import nbformat
import pytest
from browser import SLIDER_LESSONS, chromium
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from irislab.classroom.cli import main
from irislab.classroom.course import lessons, read_lesson
from irislab.classroom.export import pages
from irislab.classroom.formulas import Formulas
from irislab.exercises.solutions import solution_code

each_lesson = pytest.mark.parametrize("path", lessons(), ids=lambda path: path.stem)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    main(["export", str(folder)])
    return folder


def read(site, path):
    return BeautifulSoup((site / f"{path.stem}.html").read_bytes(), "html.parser")


@pytest.fixture
def small_course(tmp_path, monkeypatch):
    cells = [
        new_markdown_cell("# A <title> & more\n\n## Costs `$1` or `$2`\n\nIf $a < b$, stop."),
        new_code_cell(
            "# Draws <b>\nplot()",
            metadata={"jupyter": {"source_hidden": True}},
            outputs=[new_output("stream", text="<drawn> $x$")],
        ),
    ]
    (tmp_path / "notebooks").mkdir()
    for name in "01_one", "02_two":
        nbformat.write(new_notebook(cells=cells), tmp_path / f"notebooks/{name}.ipynb")
    monkeypatch.setattr("irislab.classroom.course.COURSE", tmp_path)
    monkeypatch.chdir(tmp_path)


def test_hidden_code_folds_without_its_output_and_text_stays_text(small_course):
    page = BeautifulSoup(pages()["01_one.html"], "html.parser")
    fold = page.select_one("details.code")
    assert fold.summary.text == "Code: Draws <b>" and "plot()" in fold.text
    assert "drawn" not in fold.text and page.select_one(".output pre").text == "<drawn> $x$"
    assert page.title.text.startswith("A <title> & more")
    assert page.h2.text == "Costs $1 or $2"
    assert [formula.text for formula in page.select(".unbroken:has(.formula)")] == ["a<b,"]


def test_a_page_says_how_to_run_it(small_course):
    plain, live = (BeautifulSoup(pages(live)["02_two.html"], "html.parser") for live in (0, 1))
    assert "for reading" in plain.find(id="run").text and "for reading" in live.find(id="run").text
    assert "uv run irislab lab" in plain.find(id="run").text and "live/" not in str(plain)
    assert live.find(id="run").a["href"] == "live/lab/index.html?path=02_two.ipynb"
    assert plain.find(rel="prev")["href"] == "01_one.html" and not plain.find(rel="next")


def test_export_completes_a_folder_and_keeps_an_edited_page(small_course):
    main(["export", "site"])
    Path("site/page.css").unlink()
    main(["export", "site"])
    assert {path.name: path.read_text("utf-8") for path in Path("site").glob("[!.]*")} == pages()
    Path("site/page.css").unlink()
    Path("site/02_two.html").write_text("edited")
    with pytest.raises(SystemExit, match="nothing was written"):
        main(["export", "site"])
    assert Path("site/02_two.html").read_text() == "edited" and not Path("site/page.css").exists()


@pytest.mark.parametrize("sign, minus", [("a = -b", "a = {}-b"), (r"\sum_l -b", r"\sum_l {}-b")])
def test_a_sign_is_set_closer_than_a_subtraction(sign, minus):
    def width(tex):
        return float(re.search(r"width: ([\d.]+)", Formulas().draw(tex, inline=False))[1])

    assert width(sign) < width(minus) - 0.3


def test_the_export_is_a_page_a_lesson_and_one_style_sheet(site):
    names = {f"{path.stem}.html" for path in lessons()}
    assert {path.name for path in site.glob("[!.]*")} == {"index.html", "page.css", *names}
    assert not re.search(r"url\(|@import", (site / "page.css").read_text("utf-8"))


@each_lesson
def test_only_links_for_further_reading_lead_outside(site, path):
    page = read(site, path)
    assert not page.select("script, iframe, object") and "url(" not in str(page)
    anchors = {tag["id"] for tag in page.select("[id]")} | {""}
    for tag in page.select("[href], [src]"):
        target = tag.get("href") or tag["src"]
        if target.startswith("#"):
            assert unquote(target[1:]) in anchors
        elif not re.match("https?://" if tag.name == "a" else "data:", target):
            assert (site / target.partition("#")[0]).is_file(), target
    assert all(len(picture["alt"]) > 10 for picture in page.select("img"))


@each_lesson
def test_what_needs_the_notebook_says_so(site, path):
    page = read(site, path)
    assert not re.search(r"exercises\.(hint|solution)|Not solved yet", page.main.text)
    assert ("still picture" in page.main.text) == (path.stem in SLIDER_LESSONS)
    for cell in read_lesson(path).cells:
        if "exercise" in cell.metadata or "uses_answers" in cell.metadata:
            assert page.find(id=f"cell-{cell.id}").select(".note a[href='#run']")


@each_lesson
def test_every_formula_is_drawn(site, path):
    page = read(site, path)
    for cell in read_lesson(path).cells:
        if cell.cell_type == "markdown":
            prose = re.sub(r"```.*?```|`.*?`|<!--.*?-->", "", cell.source, flags=re.S)
            written = re.findall(r"\$\$.+?\$\$|\$.+?\$", prose, re.S)
            assert len(page.find(id=f"cell-{cell.id}").select(".formula")) == len(written)
    for formula in page.select(".formula"):
        assert not re.search(r"[\\&]", formula.math.text), "TeX that was not understood"
        outlines = [use["href"] for use in formula.select("use")]
        assert not any(name.endswith("_0") for name in outlines), "a character that the font lacks"
        assert len(outlines) >= len("".join(formula.math.text.split())), formula.math.text


@pytest.fixture(scope="module")
def phone():
    with chromium() as context:
        context.set_offline(True)
        page = context.new_page()
        page.set_viewport_size({"width": 390, "height": 844})
        yield page


# Whatever sticks out of a box, unless that box scrolls and can be scrolled to its start.
CUT_OFF = """() => [...document.querySelectorAll("body *:not(svg *, .spoken, .spoken *)")]
    .filter(box => {
        const style = getComputedStyle(box), edges = box.getBoundingClientRect();
        if (edges.left < 0) return true;
        const spills = box.scrollWidth > box.clientWidth + 1 && style.display != "inline";
        return spills && style.overflowX != "auto";
    }).map(box => box.outerHTML.slice(0, 200))"""


@pytest.mark.browser
@each_lesson
def test_on_a_phone_folds_open_and_nothing_is_cut_off(site, phone, path):
    phone.goto((site / f"{path.stem}.html").as_uri())
    for fold in phone.locator("details").all():
        contents = fold.locator("> :not(summary)").locator("visible=true")
        assert contents.count() == 0
        fold.locator("> summary").click()
        assert contents.count() > 0
    for cell in read_lesson(path).cells:
        if name := cell.metadata.get("help"):
            assert solution_code(name) in phone.inner_text(f"#cell-{cell.id} details:last-of-type")
    assert phone.evaluate("document.documentElement.scrollWidth") <= 390
    assert phone.evaluate(CUT_OFF) == []
    assert phone.locator("meta[name=viewport][content*=device-width]").count() == 1
