"""The course as linked HTML pages that need no network."""

import re
from pathlib import Path

import jupyter_server_mathjax
from jinja2 import DictLoader
from nbconvert import HTMLExporter

from .._support.files import write_new
from .course import lessons, read_lesson

# nbconvert's page, without the scripts that it would fetch from the web.
TEMPLATE = """
{% extends "lab/index.html.j2" %}
{% block html_head_js %}{% endblock %}
{% block html_head_js_mermaidjs %}{% endblock %}
{% block html_head_js_mathjax %}
<script type="text/x-mathjax-config">
MathJax.Hub.Config({
  tex2jax: {inlineMath: [["$", "$"]], displayMath: [["$$", "$$"]], processEscapes: true},
  "HTML-CSS": {availableFonts: [], preferredFont: null, webFont: "STIX-Web", imageFont: null},
  messageStyle: "none", showMathMenu: false
});
</script>
<script src="mathjax/MathJax.js?config=TeX-AMS-MML_HTMLorMML-full"></script>
<style>
main { max-width: 1050px; margin: auto; }
summary { cursor: pointer; }
details.code > summary { margin: 0.5em; color: var(--jp-content-font-color2); }
nav { margin: 1em; text-align: center; }
.jp-RenderedMarkdown .highlight pre { font-family: var(--jp-code-font-family); }
</style>
{% endblock %}
{% block input_group %}
{% if cell.metadata.get("jupyter", {}).get("source_hidden") %}
<details class="code"><summary>Code: {{ cell.source.splitlines()[0].lstrip("# ") | e }}</summary>
{{ super() }}
</details>
{% else %}{{ super() }}{% endif %}
{% endblock %}
{% block data_png %}
<div class="jp-RenderedImage jp-OutputArea-output">
<img src="data:image/png;base64,{{ output.data['image/png'] }}"
     alt="{{ output.metadata['image/png'].alt | e }}">
</div>
{% endblock %}
{% block body_header %}{{ super() }}
<nav class="jp-RenderedHTMLCommon">
{% for page in resources.pages %}
<a href="{{ page }}.html">{{ page | replace("_", "&nbsp;") }}</a>&ensp;
{% endfor %}
{% if resources.live %}
<p><a href="live/lab/index.html?path={{ resources.live }}">Run this lesson</a></p>
{% endif %}
</nav>
{% endblock %}
"""


def pages(live: bool = False) -> dict[str, str | bytes]:
    """The site's files by relative path. With `live`, each page links to its running lesson."""
    exporter = HTMLExporter(
        extra_loaders=[DictLoader({"course": TEMPLATE})],
        template_file="course",
        exclude_input_prompt=True,
        exclude_output_prompt=True,
    )
    names = [path.stem for path in lessons()]
    files: dict[str, str | bytes] = {}
    for path in lessons():
        notebook = read_lesson(path)
        notebook.metadata.title = notebook.cells[0].source.splitlines()[0].lstrip("# ")
        html, _ = exporter.from_notebook_node(
            notebook, {"pages": names, "live": live and path.name}
        )
        files[f"{path.stem}.html"] = re.sub(r'(href="\d\d\w+)\.ipynb', r"\1.html", html)
    files["index.html"] = files[f"{names[0]}.html"]
    static = Path(jupyter_server_mathjax.__file__).parent / "static"
    for path in static.rglob("*"):
        if path.is_file():
            files[f"mathjax/{path.relative_to(static).as_posix()}"] = path.read_bytes()
    return files


def export(folder: Path) -> Path:
    """Write a page for each lesson, with its stored outputs. Gives the page to start from."""
    write_new({folder / name: content for name, content in pages().items()})
    return folder / "index.html"
