"""Computation graphs, with a value above each wire and a gradient below it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.figure import Figure

from .plots import BLACK, GREY, RED


class Node(NamedTuple):
    """An input, an operation or a result, and its place in inches, rightwards and upwards."""

    label: str
    x: float
    y: float = 0


class Wire(NamedTuple):
    """What it carries is a number, or short text such as a shape, "?" or nothing."""

    start: Node
    end: Node
    value: float | str = ""
    gradient: float | str = ""


def _written(entry: float | str) -> str:
    return entry if isinstance(entry, str) else f"{entry + 0:.4g}".replace("-", "−")


def graph(wires: Sequence[Wire]) -> Figure:
    """Draw the wires, left to right. A node with wires both in and out is boxed as an operation."""
    starts, ends = [wire.start for wire in wires], [wire.end for wire in wires]
    places = np.array([(node.x, node.y) for node in starts + ends])
    (left, bottom), (right, top) = places.min(axis=0) - (0.6, 0.8), places.max(axis=0) + (0.6, 0.4)
    fig = Figure(figsize=(right - left, top - bottom))
    ax = fig.add_axes((0, 0, 1, 1), xlim=(left, right), ylim=(bottom, top))
    ax.set_axis_off()

    boxes = {}
    for node in dict.fromkeys(starts + ends):
        edge = BLACK if node in starts and node in ends else "none"
        box = dict(boxstyle="round,pad=0.4", facecolor="white", edgecolor=edge)
        label = ax.text(node.x, node.y, node.label, size=12, ha="center", va="center", bbox=box)
        boxes[node] = label.get_bbox_patch()

    for start, end, value, gradient in wires:
        arrow = dict(arrowstyle="-|>", color=GREY, patchA=boxes[start], patchB=boxes[end])
        ax.annotate("", (end.x, end.y), (start.x, start.y), arrowprops=arrow, zorder=4)
        middle = (start.x + end.x) / 2, (start.y + end.y) / 2
        slant = np.degrees(np.arctan2(end.y - start.y, end.x - start.x))
        for entry, colour, rise in [(value, BLACK, 10), (gradient, RED, -11)]:
            text = ax.annotate(_written(entry), middle, (0, rise), textcoords="offset points")
            text.set(color=colour, size=11, ha="center", va="center", rotation=slant)

    ax.text(right - 0.1, bottom + 0.25, "above a wire: value", color=BLACK, size=9, ha="right")
    ax.text(right - 0.1, bottom + 0.08, "below it: gradient", color=RED, size=9, ha="right")
    for written in ax.texts:
        written.set_parse_math(False)  # a label with dollar signs stays text
    return fig
