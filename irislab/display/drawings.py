"""The course's drawings: a flower, and the network with or without its values."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.patches import Circle, Ellipse, Rectangle
from matplotlib.text import Text

from ..blackboard import Values, updated
from ..network import loss
from .plots import BLACK, CLASS_COLOURS, GREY, PURPLE, RED

STEPS = [
    "the inputs x, the weights and the biases",
    "weighted sums: z_h = x W1 + b1",
    "hidden activations: h = σ(z_h)",
    "scores: z_o = h W2 + b2",
    "probabilities: ŷ = softmax(z_o)",
    "output error: e_o = ŷ − y",
    "second-layer gradients: ∂L/∂W2 = hᵀ e_o",
    "hidden error: e_h = (e_o W2ᵀ) ⊙ h ⊙ (1 − h)",
    "first-layer gradients: ∂L/∂W1 = xᵀ e_h",
    "new weights and biases (the activations and errors are still the old ones)",
]
FEATURES = ["sepal\nlength", "sepal\nwidth", "petal\nlength", "petal\nwidth"]
SPECIES = ["setosa", "versicolor", "virginica"]
UNIT_COLOURS, DASHES = [BLACK, "#CC79A7", "#8C6D31"], ["-", "--", ":"]
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def _canvas(width: float, height: float) -> tuple[Figure, Axes]:
    """A blank figure whose coordinates are inches."""
    fig = Figure(figsize=(width, height), dpi=100)
    ax = fig.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(0, height))
    ax.set_axis_off()
    return fig, ax


def flower() -> Figure:
    """An iris from above, with the four measurements marked."""
    fig, ax = _canvas(7, 3.9)
    centre = np.array([3.5, 1.95])
    parts = [("sepal", 180, 2.0, 0.95, "#A98FD3"), ("petal", 0, 1.45, 0.55, "#DCCBF2")]
    for name, angle, length, width, colour in parts:
        for turn in angle + np.array([0, 120, 240]):
            middle = centre + length / 2 * np.array(
                [np.cos(np.radians(turn)), np.sin(np.radians(turn))]
            )
            ax.add_patch(Ellipse(middle, length, width, angle=turn, fc=colour, ec=PURPLE))
        side = np.cos(np.radians(angle))
        tip, (x, y) = centre[0] + side * length, centre
        arrow = dict(arrowstyle="<->", color=BLACK, lw=1.4, shrinkA=0, shrinkB=0)
        ax.annotate("", (x + side * 0.12, y), (tip, y), arrowprops=arrow)
        across = (x + tip) / 2
        ax.annotate("", (across, y - width / 2), (across, y + width / 2), arrowprops=arrow)
        align = "left" if side > 0 else "right"
        ax.text(tip + side * 0.08, y, f"{name} length", ha=align, va="center", size=11)
        ax.text(across + side * 0.12, y + width / 2 + 0.08, f"{name} width", ha=align, size=11)
    ax.add_patch(Circle((centre[0], centre[1]), 0.11, fc="#F0E442", ec=PURPLE))
    ax.text(0.2, 0.5, "Three sepals: the large\nouter leaves, which droop", size=10)
    ax.text(4.95, 0.5, "Three petals: the small\ninner leaves, which stand", size=10)
    return fig


class Diagram:
    """A 4-m-3 network whose labels can be filled in again and again."""

    def __init__(self, n_hidden: int, numbered: bool = True) -> None:
        self.figure, self.ax = _canvas(9, 4.6)
        self.labels: list[Text] = []
        self.title = self._label(4.5, 4.4, size=12)
        self.nodes = [
            [(x, 2.25 + gap * ((n - 1) / 2 - k)) for k in range(n)]
            for x, n, gap in [(1.15, 4, 0.98), (4.3, n_hidden, 3.75 / n_hidden), (7.3, 3, 1.25)]
        ]
        rims = [[GREY] * 4, (UNIT_COLOURS if numbered else [GREY]) * n_hidden, CLASS_COLOURS]
        for units, colours in zip(self.nodes, rims):
            for centre, colour in zip(units, colours):
                self.ax.add_patch(Circle(centre, 0.31, fc="white", ec=colour, lw=2, zorder=2))
        self.boxes: dict[str, list[Text]] = {"W1": [], "b1": [], "W2": [], "b2": []}
        for layer in (1, 2):
            if numbered:
                self._wire(layer, rims[layer])
            else:
                edges = [(a, b) for a in self.nodes[layer - 1] for b in self.nodes[layer]]
                self.ax.add_collection(LineCollection(edges, colors="#ccc", lw=1, zorder=1))
        for (x, y), name in zip(self.nodes[0], FEATURES):
            self.ax.text(x - 0.4, y, name, ha="right", va="center")
        for (x, y), name in zip(self.nodes[2], SPECIES):
            self.ax.text(x + 0.4, y, name, va="center", size=11)
        self.inside = [[self._label(x, y) for x, y in layer] for layer in self.nodes]
        self.sums = [[self._label(x, y - 0.42, size=9) for x, y in units] for units in self.nodes]
        self.errors = [[self._label(x, y - 0.57, size=9) for x, y in units] for units in self.nodes]
        self.footer = self._label(4.5, 0.14, size=11)

    def _wire(self, layer: int, colours: list[str]) -> None:
        """Each line runs through the box of its own weight, in the colour of the unit it feeds."""
        targets = self.nodes[layer]
        t = np.linspace(0, 1, 30)
        for x, y in self.nodes[layer - 1]:
            for k, ((to_x, to_y), colour) in enumerate(zip(targets, colours)):
                level = y + 0.28 * ((len(targets) - 1) / 2 - k)
                xs = [x, x + 0.5, *np.linspace(x + 1.66, to_x - 0.45, len(t)), to_x]
                ys = [y, level, *(level + (to_y - level) * t**2 * (3 - 2 * t)), to_y]
                self.ax.plot(xs, ys, color=colour, ls=DASHES[k % 3], lw=1.3, zorder=1)
                self.boxes[f"W{layer}"].append(self._box(x + 1.08, level, colour))
        for (x, y), colour in zip(targets, colours):
            self.ax.plot([x, x], [y, y + 0.48], color=colour, zorder=1)
            self.boxes[f"b{layer}"].append(self._box(x - 0.13, y + 0.48, colour))

    def _box(self, x: float, y: float, colour: str) -> Text:
        self.ax.add_patch(Rectangle((x - 0.58, y - 0.1), 1.16, 0.2, fc="w", ec=colour, zorder=2))
        return self._label(x, y, size=8.5)

    def _label(self, x: float, y: float, **look: Any) -> Text:
        self.labels.append(self.ax.text(x, y, "", ha="center", va="center", **look))
        return self.labels[-1]

    def fill(self, values: Values, step: int) -> None:
        """Write in all that is known after `step`, an index of STEPS."""

        def put(labels: list[Text], name: str, since: int, form: str, colour: str = BLACK) -> None:
            for label, value in zip(labels, np.ravel(values[name])):
                if step >= since:
                    label.set_text(form.format(value).replace("-", "−"))
                    label.set_color(colour)

        for label in self.labels:
            label.set_text("")
        self.title.set_text(f"Step {step}, {STEPS[step]}")
        put(self.inside[0], "x", 0, "{:.1f}")
        put(self.sums[1], "z_h", 1, "z_h {:z.3f}")
        put(self.inside[1], "h", 2, "{:.3f}")
        put(self.sums[2], "z_o", 3, "z_o {:z.3f}")
        put(self.inside[2], "y_hat", 4, "{:.3f}")
        put(self.errors[2], "e_o", 5, "e_o {:z.3f}", RED)
        put(self.errors[1], "e_h", 7, "e_h {:z.3f}", RED)
        for name, letter, since in [("W1", "w", 8), ("b1", "b", 8), ("W2", "v", 6), ("b2", "b", 6)]:
            if step == 9:
                stage, form, colour = f"new_{name}", "new {} {:z.3f}", PURPLE
            elif step >= since:
                stage, form, colour = f"grad_{name}", "∂L/∂{} {:z.3f}", RED
            else:
                stage, form, colour = name, "{} = {:z.2f}", BLACK
            for label, (at, value) in zip(self.boxes[name], np.ndenumerate(values[stage])):
                index = "".join(str(k + 1) for k in at).translate(SUBSCRIPTS)
                symbol = "bias" if letter == "b" else letter + index
                text = form.format(symbol, value).replace("∂bias", "∂b").replace("-", "−")
                label.set(text=text, color=colour)
        footer = f"η = {values['eta']:g};  true species: {SPECIES[values['y'].argmax()]}"
        if step >= 4:
            footer += f";  loss {values['loss']:.4f}"
        if step == 9:
            after = loss(updated(values), values["x"][None], values["y"][None])
            footer += f" → {after:.4f} after the update"
        self.footer.set_text(footer)


def network(n_hidden: int) -> Figure:
    """The network in symbols."""
    diagram = Diagram(n_hidden, numbered=False)
    for labels, letter in zip(diagram.inside, ["x", "h", r"\hat y"]):
        for k, label in enumerate(labels, start=1):
            label.set(text=f"${letter}_{k}$", size=14)
    for x, text in [(1.15, "inputs"), (4.3, "hidden layer, σ"), (7.3, "outputs, softmax")]:
        diagram.ax.text(x, 4.3, text, ha="center", size=12)
    for x, text in [
        (2.7, "$W_1$ (entries $w_{ki}$), $b_1$"),
        (5.9, "$W_2$ (entries $v_{ij}$), $b_2$"),
    ]:
        diagram.ax.text(x, 0.2, text, ha="center", size=12)
    return diagram.figure


def network_step(values: Values, step: int) -> Figure:
    """The network with the numbers of one flower, as far as `step`."""
    diagram = Diagram(len(values["h"]))
    diagram.fill(values, step)
    return diagram.figure
