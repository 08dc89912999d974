"""Results that stay out of view until the reader unfolds them."""

import io
import itertools
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from html import escape
from typing import Any

from IPython import get_ipython
from IPython.display import display
from IPython.utils.capture import capture_output


class _Printer(io.TextIOBase):
    """Turns printed text into outputs, so that it keeps its place among the figures."""

    def write(self, text: str) -> int:
        display({"text/plain": text}, metadata={"printed": True}, raw=True)
        return len(text)


@contextmanager
def folded(title: str) -> Iterator[None]:
    """All that the block prints or shows appears under `title`, one click away."""
    if get_ipython() is None:  # a plain script has nothing to click
        yield
        return
    with capture_output(stdout=False, stderr=False) as captured, redirect_stdout(_Printer()):
        yield
    outputs = [output for output in captured.outputs if not output.update]  # no progress bars
    parts = []
    for printed, run in itertools.groupby(outputs, lambda output: "printed" in output.metadata):
        if printed:
            parts.append(_text("".join(output.data["text/plain"] for output in run)))
        else:
            parts += [_html(output) for output in run if output.data]
    html = f"<details><summary>{escape(title)}</summary>\n{''.join(parts)}</details>"
    display({"text/html": html, "text/plain": f"[folded: {title}]"}, raw=True)


def _text(text: str) -> str:
    return f'<pre style="margin: 0.5em 0">{escape(text.rstrip(), quote=False)}</pre>\n'


def _html(output: Any) -> str:
    data = output.data
    if "image/png" in data:
        picture = f"data:image/png;base64,{data['image/png']}"
        return f'<p><img src="{picture}" alt="{escape(data["text/plain"])}"></p>\n'
    return f"<div>{data['text/html']}</div>\n" if "text/html" in data else _text(data["text/plain"])
