"""Putting figures and source code into a notebook."""

import inspect
import io
from base64 import b64encode
from collections.abc import Callable
from html import escape

import matplotlib.pyplot as plt
from IPython.display import Markdown, display
from matplotlib.figure import Figure

from .folding import folded

DPI = 100


def show(figure: Figure, description: str) -> None:
    """Display a figure, with `description` as its alt text and its caption."""
    png = io.BytesIO()
    figure.savefig(png, format="png", dpi=DPI, facecolor="white", metadata={"Software": None})
    plt.close(figure)
    show_picture(png.getvalue(), description)


def show_picture(png: bytes, description: str, also: dict | None = None) -> None:
    """`also` holds richer forms of the picture, for the front ends that can use them."""
    bundle = {**(also or {}), "image/png": b64encode(png).decode(), "text/plain": description}
    display(bundle, metadata={"image/png": {"alt": description}}, raw=True)
    # JupyterLab drops an output's alt text, so screen readers need the caption.
    display({"text/html": f"<i>{escape(description, quote=False)}</i>"}, raw=True)


def source(*functions: Callable) -> None:
    """Display the real code of functions in the helper."""
    code = "\n\n".join(map(inspect.getsource, functions))
    display(Markdown(f"```python\n{code}```"))
