"""The course as linked HTML pages that need no network."""

import re
from html import escape, unescape
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from pygments.formatters import HtmlFormatter

from .course import lessons, read_lesson
from .formulas import Formulas

HERE = Path(__file__).parent
SLIDER_CODE = re.compile(r"\bexplorers\.\w+\(|\bExplorer\(")
# A browser would break the line between a formula and its brackets or full stop.
PUNCTUATED = re.compile(r'\(?<span class="formula">.*?</math></span></span>[).,;:?]*')


class _Renderer(IPythonRenderer):
    """Turns one lesson's Markdown into HTML, and notes its sections on the way."""

    def __init__(self) -> None:
        super().__init__(escape=False)
        self.formulas = Formulas()
        self.sections: dict[str, str] = {}

    def markdown(self, text: str) -> str:
        html = MarkdownWithMath(renderer=self).render(text)
        return PUNCTUATED.sub(r'<span class="unbroken">\g<0></span>', html)

    def heading(self, text: str, level: int, **attrs: Any) -> str:
        anchor = unescape(re.sub("<.*?>", "", text)).replace(" ", "-")  # as in JupyterLab
        if level == 2:
            self.sections[anchor] = text
        return f'<h{level} id="{escape(anchor)}">{text}</h{level}>\n'

    def link(self, text: str, url: str, title: str | None = None) -> str:
        return super().link(text, re.sub(r"^(\d\d\w+)\.ipynb", r"\1.html", url), title)

    def inline_math(self, body: str) -> str:
        return f'<span class="formula">{self.formulas.draw(body, inline=True)}</span>'

    def block_math(self, body: str) -> str:
        return f'<span class="formula display">{self.formulas.draw(body, inline=False)}</span>'


def pages(live: bool = False) -> dict[str, str | bytes]:
    """The site's files by relative path. With `live`, each page links to its running lesson."""
    templates = Environment(loader=FileSystemLoader(HERE), autoescape=True, trim_blocks=True)
    notebooks = {path.stem: read_lesson(path) for path in lessons()}
    titles = {
        name: notebook.cells[0].source.splitlines()[0].lstrip("# ")
        for name, notebook in notebooks.items()
    }
    files: dict[str, str | bytes] = {}
    for name, notebook in notebooks.items():
        files[f"{name}.html"] = templates.get_template("page.html").render(
            name=name,
            titles=titles,
            cells=notebook.cells,
            live=live,
            renderer=_Renderer(),
            has_sliders=SLIDER_CODE.search,
        )
    files["index.html"] = next(iter(files.values()))
    colours = HtmlFormatter(style="default").get_token_style_defs(".highlight")
    files["page.css"] = (HERE / "page.css").read_text(encoding="utf-8") + "\n".join(colours)
    return files
