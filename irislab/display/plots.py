"""The course's charts. Those that take `ax` draw on it; the others return a new figure."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap, to_hex
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator

from ..data import Dataset
from ..network import Array

# Okabe and Ito's colour-blind-safe palette. Its first three colours belong to the species.
CLASS_COLOURS = ["#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#000000"]
BLACK, RED, PURPLE, GREY = "#222222", "#D55E00", "#7B3294", "#888888"
MARKERS = "os^DvP*X"


def class_colours(n: int) -> list[str]:
    if n <= len(CLASS_COLOURS):
        return CLASS_COLOURS[:n]
    return [to_hex(colour) for colour in colormaps["viridis"](np.linspace(0, 1, n))]


def class_markers(n: int) -> list[str]:
    return [MARKERS[c % len(MARKERS)] for c in range(n)]


def literal(name: object) -> str:
    """A name from a user's table, in a form that matplotlib does not read as markup."""
    text = str(name).replace("$", r"\$")
    return f" {text}" if text.startswith("_") else text


def figure(panels: int = 1, height: float = 3.2, **options: Any) -> tuple[Figure, Any]:
    """A figure and its axes, side by side, in the course's style."""
    fig = Figure(figsize=(6.5 if panels == 1 else 9, height), layout="constrained")
    axes = fig.subplots(1, panels, **options)
    for ax in fig.axes:
        ax.spines[["top", "right"]].set_visible(False)
        ax.set_prop_cycle(color=[BLACK, RED, PURPLE, GREY], linestyle=["-", "--", "-.", ":"])
    return fig, axes


def scatter(ax: Axes, data: Dataset, ringed: Any = (), legend: bool = True) -> None:
    """The first two features of each class, with a ring around the rows `ringed`."""
    n = len(data.classes)
    # A table with one feature is drawn against its class numbers.
    x, y = np.column_stack([data.X, data.y]).T[:2]
    names = [*data.feature_names, "class number"]
    for c, (colour, marker) in enumerate(zip(class_colours(n), class_markers(n))):
        look: dict[str, Any] = dict(c=colour, marker=marker, s=24, edgecolors="white", lw=0.4)
        ax.scatter(x[data.y == c], y[data.y == c], label=literal(data.classes[c]), **look)
    if len(ringed):
        rows = np.asarray(ringed)
        ax.scatter(x[rows], y[rows], s=130, fc="none", ec=BLACK, label="misclassified")
    ax.set(xlabel=literal(names[0]), ylabel=literal(names[1]))
    if legend:
        ax.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False, ncols=n // 13 + 1)


def grid(data: Dataset, size: int) -> tuple[Array, tuple[float, float, float, float]]:
    """size × size points that cover a table of two features, and the limits of that cover."""
    margin = 0.08 * np.ptp(data.X, axis=0)
    (left, bottom), (right, top) = data.X.min(axis=0) - margin, data.X.max(axis=0) + margin
    xs, ys = np.meshgrid(np.linspace(left, right, size), np.linspace(bottom, top, size))
    return np.column_stack([xs.ravel(), ys.ravel()]), (left, right, bottom, top)


def regions(
    ax: Axes, data: Dataset, probabilities: Callable[[Array], Array], legend: bool = True
) -> None:
    """Tint each point of the plane by the class predicted there, under the table's rows."""
    points, extent = grid(data, 400)
    n = len(data.classes)
    predicted = probabilities(points).argmax(axis=1).reshape(400, 400)
    look: dict[str, Any] = dict(cmap=ListedColormap(class_colours(n)), vmin=0, vmax=n - 1)
    ax.imshow(predicted, extent=extent, origin="lower", aspect="auto", alpha=0.2, **look)
    scatter(ax, data, legend=legend)


def pair_plot(data: Dataset) -> Figure:
    import seaborn as sns  # slow to import, and only two charts need it

    if len(data.feature_names) == 1:  # there is no pair
        fig, ax = figure()
        scatter(ax, data)
        return fig
    table = pd.DataFrame(data.X, columns=[literal(name) for name in data.feature_names])
    names = [literal(name) for name in data.classes]
    table[" "] = np.array(names)[data.y]
    pairs = sns.pairplot(
        table.sample(min(len(table), 2000), random_state=0).sort_index(),  # more only blot
        hue=" ",
        hue_order=names,
        palette=class_colours(len(names)),
        markers=class_markers(len(names)),
        corner=True,
        height=max(1.8, 4.5 / len(data.feature_names)),
        plot_kws={"s": 18},
        diag_kws={"warn_singular": False},
    )
    return pairs.figure


def confusion(counts: Array, classes: Sequence[object]) -> Figure:
    """A heatmap in which each true class's row sums to 100%."""
    import seaborn as sns

    n = len(classes)
    side = min(3 + 0.35 * n, 12)
    fig = Figure(figsize=(side + 1.5, side - 0.4), layout="constrained")
    ax = fig.subplots()
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    names = [literal(name) for name in classes]
    look = dict(cmap="Greys", vmin=0, vmax=1, linewidths=0.5, linecolor="#ccc", fmt=".0%")
    bar = {"label": "share of the true class"}
    sns.heatmap(
        shares, ax=ax, annot=n <= 15, xticklabels=names, yticklabels=names, cbar_kws=bar, **look
    )
    ax.set(xlabel="predicted class", ylabel="true class")
    ax.tick_params(axis="y", rotation=0)
    return fig


def loss_axes(ax: Axes, name: str) -> None:
    """Epochs against a logarithmic loss, with ticks that read as plain numbers."""
    ax.set(xlabel="epoch", ylabel=f"{name} (mean per flower)", yscale="log")
    ax.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    ax.yaxis.set_major_formatter("{x:g}")
    ax.yaxis.set_minor_formatter("")


def bands(ax: Axes, curves: Mapping[str, Array]) -> None:
    """For each (epochs, networks) array of losses, the median and the middle 80%."""
    for name, losses in curves.items():
        epochs = np.arange(1, len(losses) + 1)
        low, median, high = np.percentile(losses, [10, 50, 90], axis=1)
        (line,) = ax.plot(epochs, median, label=name)
        ax.fill_between(epochs, low, high, color=line.get_color(), alpha=0.18, lw=0)
    loss_axes(ax, "validation loss")
    lowest = min(np.median(losses, axis=1).min() for losses in curves.values())
    ax.set_ylim(bottom=lowest / 2)  # a few lucky runs must not squash the rest
    ax.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False)


def scores(accuracies: Mapping[str, Array]) -> Figure:
    """A dot for each fold's accuracy and a bar at the mean, in a row for each method."""
    fig, ax = figure(height=1.2 + 0.55 * len(accuracies))
    random = np.random.RandomState(0)
    for row, values in enumerate(accuracies.values()):
        jitter = random.uniform(-0.28, 0.28, len(values))
        ax.scatter(100 * values, row + jitter, s=14, color=BLACK, alpha=0.35, lw=0)
        ax.vlines(100 * values.mean(), row - 0.4, row + 0.4, color=RED, lw=2.5)
    ax.set_yticks(range(len(accuracies)), list(accuracies))
    ax.set(xlabel="accuracy on the held-out fold (%)")
    ax.invert_yaxis()
    return fig
