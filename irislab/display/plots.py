"""The course's charts. Those that take `ax` draw on it; the others return a new figure."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap, to_hex
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.textpath import text_to_path
from matplotlib.ticker import LogLocator, MaxNLocator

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


def labels(names: Iterable[object]) -> list[str]:
    """Each name on one line. A very long one loses its middle, unless two would then look alike."""
    whole = [" ".join(str(name).split()) for name in names]
    short = [text if len(text) <= 40 else f"{text[:20]}…{text[-19:]}" for text in whole]
    return [literal(cut if short.count(cut) == 1 else text) for cut, text in zip(short, whole)]


def room(texts: Iterable[str]) -> float:
    """The width of the widest text, in inches. Figures grow by it, so that panels do not shrink."""
    measure = text_to_path.get_text_width_height_descent
    return max(measure(text, FontProperties(), ismath=False)[0] for text in texts) / 72


def wrapped(name: str, width: int) -> str:
    """A name on as many lines as it needs, broken between its words where it has any."""
    lines = [""]
    for word in re.findall(rf"[^ _.=-]{{1,{width}}}[ _.=-]?|.", name):
        if lines[-1] and len(lines[-1] + word.rstrip()) > width:
            lines.append("")
        lines[-1] += word
    return literal("\n".join(line.strip() for line in lines))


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
    """Each feature against each other. Dots at a few whole numbers are spread, so that all show."""
    import pandas as pd
    import seaborn as sns  # both are slow to import, and only two charts need them

    random = np.random.RandomState(0)
    in_steps = (data.X % 1 == 0).all(axis=0) & (np.ptp(data.X, axis=0) <= 10)
    table = pd.DataFrame(data.X + in_steps * random.uniform(-0.2, 0.2, data.X.shape))
    n, d = len(data.classes), len(data.feature_names)
    if d == 1:  # there is no pair
        by_class = [table[0][data.y == c] for c in range(n)]
        fig, ax = strips(data.classes, by_class, class_colours(n), alpha=0.7)
        ax.set(xlabel=wrapped(data.feature_names[0], 50))
        return fig
    side = max(1.8, 4.5 / d)
    pairs = sns.pairplot(
        # Shuffled, so that no class lies on top. More dots than these only blot.
        table.assign(y=data.y).sample(min(len(table), 2000), random_state=0),
        hue="y",
        hue_order=range(n),
        palette=class_colours(n),
        markers=class_markers(n),
        corner=True,
        plot_kws={"s": 18},
        diag_kws={"warn_singular": False},
    )
    names = [wrapped(name, int(10 * side)) for name in data.feature_names]
    for k, name in enumerate(names):
        for axis in (pairs.axes[-1, k].xaxis, pairs.axes[k, 0].yaxis):
            axis.set_label_text(name)
            axis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10], integer=in_steps[k]))
            axis.set_major_formatter("{x:.7g}")  # a separate "1e-6" would cover the name
        if room(tick.get_text() for tick in pairs.axes[-1, k].get_xticklabels()) > side / 6:
            pairs.axes[-1, k].tick_params(axis="x", rotation=90)
    pairs.legend.remove()
    size = d * side + 0.17 * max(name.count("\n") for name in names)
    pairs.figure.set(size_inches=(size, size), layout_engine="constrained")
    add_key(pairs.figure, data.classes)
    return pairs.figure


def add_key(fig: Figure, classes: Sequence[object]) -> None:
    """Enlarge a figure by a legend: beside it for a few classes, and below it for many."""
    names, n = labels(classes), len(classes)
    looks = zip(class_colours(n), class_markers(n))
    dots = [Line2D([], [], color=colour, marker=marker, ls="", ms=5) for colour, marker in looks]
    width, height = fig.get_size_inches()
    column = room(names) + 0.7
    if n <= 15:
        fig.legend(dots, names, loc="outside right center", frameon=False)
        fig.set_size_inches(width + column, height)
    else:
        columns = max(2, int(width / column))
        fig.legend(dots, names, loc="outside lower center", frameon=False, ncols=columns)
        fig.set_size_inches(max(width, columns * column), height + 0.22 * (n // columns + 1))


def confusion(counts: Array, classes: Sequence[object]) -> Figure:
    """A heatmap in which each true class's row sums to 100%."""
    import seaborn as sns

    names, n = labels(classes), len(classes)
    side = max(3, n * (0.55 if n <= 15 else 0.2))  # a cell holds its number, or else a line of text
    margin = room(names)
    names_fit = margin + 0.1 < side / n
    height = side + 0.6 + (0 if names_fit else margin)
    fig = Figure(figsize=(side + margin + 1.7, height), layout="constrained")
    ax = fig.subplots()
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    look = dict(cmap="Greys", vmin=0, vmax=1, linewidths=0.5, linecolor="#ccc", fmt=".0%")
    bar = {"label": "share of the true class"}
    sns.heatmap(
        shares, ax=ax, annot=n <= 15, xticklabels=names, yticklabels=names, cbar_kws=bar, **look
    )
    ax.set(xlabel="predicted class", ylabel="true class")
    ax.tick_params(axis="x", rotation=0 if names_fit else 90)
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


def strips(
    names: Iterable[object], groups: Sequence[Array], colours: Sequence[str], alpha: float
) -> tuple[Figure, Axes]:
    """A named row of dots for each group of values."""
    texts, n = labels(names), len(groups)
    fig, ax = figure(height=1.2 + n * (0.55 if n <= 10 else 0.25))
    fig.set_figwidth(max(6.5, 4.5 + room(texts)))
    random = np.random.RandomState(0)
    for row, (values, colour) in enumerate(zip(groups, colours)):
        jitter = random.uniform(-0.28, 0.28, len(values))
        ax.scatter(values, row + jitter, s=14, color=colour, alpha=alpha, lw=0)
    ax.set_yticks(range(n), texts)
    ax.set_ylim(n - 0.4, -0.6)
    return fig, ax


def scores(accuracies: Mapping[str, Array]) -> Figure:
    """A dot for each fold's accuracy and a bar at the mean, in a row for each method."""
    percentages = [100 * values for values in accuracies.values()]
    fig, ax = strips(accuracies, percentages, [BLACK] * len(accuracies), alpha=0.35)
    for row, values in enumerate(percentages):
        ax.vlines(values.mean(), row - 0.4, row + 0.4, color=RED, lw=2.5)
    ax.set(xlabel="accuracy on the held-out fold (%)")
    return fig
