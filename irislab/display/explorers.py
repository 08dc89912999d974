"""Pictures with sliders. Each is live with a kernel, and a still picture without one."""

import io
from base64 import b64encode
from collections.abc import Callable, Sequence
from functools import cache
from html import escape
from typing import Any

import ipywidgets as widgets
import numpy as np
from IPython.display import DisplayHandle
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_hex, to_rgba_array
from matplotlib.figure import Figure
from matplotlib.font_manager import findfont
from matplotlib.text import Text
from PIL import Image, ImageDraw, ImageFont

from .. import blackboard
from ..data import Dataset, load_iris
from ..model import Model, set_up
from ..network import forward
from ..preprocessing import one_hot
from ..training import train
from . import DPI, drawings, plots, show_picture

# Jupyter shows an error in place of a widget whose kernel has gone. So the output above a widget
# holds a spare picture, and this style swaps the two whenever the widget has no picture to show.
STANDBY = """<style>
.jp-OutputArea-child:has(.irislab-spare) + :not(:has(img)) {{ display: none }}
.jp-OutputArea-child:not(:has(+ * img)) .irislab-spare {{ display: block !important }}
</style>
<small>Sliders missing or stuck? Choose <i>Run → Run All Cells</i> to revive them.</small>
<img class="irislab-spare" style="display: none" src="data:image/png;base64,{png}" alt="{alt}">"""


@cache
def _font(points: float) -> ImageFont.FreeTypeFont:
    file = findfont("DejaVu Sans")
    return ImageFont.truetype(file, points * DPI / 72, layout_engine=ImageFont.Layout.BASIC)


def _write(image: Image.Image, label: Text) -> None:
    """Draw a centred label with Pillow, which is several times quicker at it than matplotlib."""
    x, y = label.get_transform().transform(label.get_position())
    look: dict[str, Any] = dict(fill=to_hex(label.get_color()), font=_font(label.get_fontsize()))
    ImageDraw.Draw(image).text((x, image.height - y), label.get_text(), anchor="mm", **look)


class Explorer:
    """Sliders and a figure. `redraw` takes the sliders' values and changes the `moving` artists."""

    def __init__(
        self,
        figure: Figure,
        moving: Sequence[Artist],
        redraw: Callable[..., None],
        sliders: Sequence[Any],
        description: str,
    ) -> None:
        self.moving, self.redraw, self.sliders = moving, redraw, sliders
        self.description = description
        # Axes and ticks are slow to draw, so they are drawn once and kept as a backdrop.
        for artist in moving:
            artist.set_animated(True)
        figure.set_dpi(DPI)
        self.canvas = FigureCanvasAgg(figure)
        self.canvas.draw()
        self.backdrop = self.canvas.copy_from_bbox(figure.bbox)
        self.picture = widgets.Image(layout={"max_width": "100%", "align_self": "flex-start"})
        self._refresh()
        for slider in sliders:
            slider.style.description_width = "initial"
            slider.layout.width = "370px"
            slider.observe(self._refresh, "value")

    def frame(self, *values: Any) -> Image.Image:
        self.redraw(*values)
        self.canvas.restore_region(self.backdrop)
        for artist in self.moving:
            if not isinstance(artist, Text):
                self.canvas.figure.draw_artist(artist)
        image = Image.fromarray(np.asarray(self.canvas.buffer_rgba())).convert("RGB")
        for artist in self.moving:
            if isinstance(artist, Text):
                _write(image, artist)
        return image

    def _refresh(self, change: Any = None) -> None:
        png = io.BytesIO()
        self.frame(*(slider.value for slider in self.sliders)).save(png, "png", compress_level=1)
        self.picture.value = png.getvalue()

    def _ipython_display_(self) -> None:
        controls = widgets.HBox(self.sliders, layout={"flex_flow": "row wrap"})
        live = widgets.VBox([controls, self.picture])
        png = bytes(self.picture.value)
        html = STANDBY.format(png=b64encode(png).decode(), alt=escape(self.description))
        standby = DisplayHandle()
        standby.display({}, raw=True)  # filled by an update, which nbval does not compare
        standby.update({"text/html": html}, metadata={"standby": True}, raw=True)
        # Spelt out, because ipywidgets 7 has no method that gives it.
        view = {"model_id": live.model_id, "version_major": 2, "version_minor": 0}
        show_picture(png, self.description, also={"application/vnd.jupyter.widget-view+json": view})


def worked_example() -> Explorer:
    """Step forward and back through the example of lesson 04."""
    iris = load_iris()
    Y = one_hot(iris.y, 3)
    diagram = drawings.Diagram(n_hidden=3)

    def redraw(step: int, row: int, eta: float) -> None:
        diagram.fill(blackboard.work(blackboard.EXAMPLE, iris.X[row - 1], Y[row - 1], eta), step)

    sliders = [
        widgets.IntSlider(0, 0, len(drawings.STEPS) - 1, description="step"),
        widgets.IntSlider(1, 1, len(Y), description="flower"),
        widgets.SelectionSlider(
            options=[0.01, 0.03, 0.1, 0.3, 1, 3, 10], value=0.1, description="η"
        ),
    ]
    description = "The 4-3-3 network with the values, errors and weights of the chosen step."
    return Explorer(diagram.figure, diagram.labels, redraw, sliders, description)


def training(data: Dataset, epochs: int = 200) -> Explorer:
    """Scrub through the training of a network with three hidden units on two features."""
    if data.X.shape[1] != 2:
        raise ValueError("The picture needs exactly two features: choose them with data.select.")
    n = len(data.classes)
    start, scaler, X, Y = set_up(data, n_hidden=3, seed=0)
    runs = {eta: train(start, X, Y, epochs, eta) for eta in [0.001, 0.01, 0.1, 1.0]}

    fig, (left, right) = plots.figure(2, height=3.7, width_ratios=[5, 4])
    points, extent = plots.grid(data, 150)
    points, tints = scaler.apply(points), to_rgba_array(plots.class_colours(n), alpha=0.22)
    tints = (255 * tints).astype(np.uint8)
    tint = left.imshow(np.zeros((1, 1, 4)), extent=extent, origin="lower", aspect="auto")
    tint.set_interpolation("nearest")
    plots.scatter(left, data, legend=False)
    units = [left.plot([], [], "--", color=plots.BLACK, lw=1)[0] for _ in start.b1]
    units[0].set_label("hidden unit: h = 0.5")
    left.set(xlim=extent[:2], ylim=extent[2:])
    fig.legend(loc="outside upper left", ncols=4, frameon=False)
    for run in runs.values():
        right.plot(range(1, epochs + 1), run.loss, "-", color="#ddd", lw=0.7)
    (curve,) = right.plot([], [], "-o", color=plots.RED, markevery=[-1])
    plots.loss_axes(right, "training loss")
    status = right.text(0.55, 1.06, "", transform=right.transAxes)

    def redraw(epoch: int, eta: float) -> None:
        net, loss = runs[eta].history[epoch - 1], runs[eta].loss[:epoch]
        tint.set_data(tints[forward(net, points).z_o.argmax(axis=1)].reshape(150, 150, 4))
        ends = (np.array(extent[:2]) - scaler.shift[0]) / scaler.scale[0]
        for line, (w1, w2), b in zip(units, net.W1.T, net.b1):  # where w1 x1 + w2 x2 + b = 0
            line.set_data(extent[:2], -(w1 * ends + b) / w2 * scaler.scale[1] + scaler.shift[1])
        curve.set_data(range(1, epoch + 1), loss)
        status.set_text(f"η = {eta:g}, epoch {epoch}: loss {loss[-1]:.3f}")

    sliders = [
        widgets.IntSlider(epochs // 2, 1, epochs, description="epoch"),
        widgets.SelectionSlider(options=list(runs), value=0.01, description="η"),
    ]
    description = (
        "Left: the decision regions, with a dashed line for each hidden unit. "
        "Right: the loss up to the chosen epoch, with the other learning rates in grey."
    )
    return Explorer(
        fig, [tint, *left.collections, *units, curve, status], redraw, sliders, description
    )


def flower(model: Model) -> Explorer:
    """Four measurements in; the hidden activations and the probabilities out."""
    fig, (left, right) = plots.figure(2, height=2.8)
    n_hidden, names = len(model.network.b1), list(map(plots.literal, model.classes))
    bars = [
        *left.bar([str(k + 1) for k in range(n_hidden)], 0, color=plots.GREY),
        *right.bar(names, 0, color=plots.class_colours(len(names))),
    ]
    labels = [bar.axes.text(0, 0, "") for bar in bars]
    left.set(xlabel="hidden unit", ylabel="activation h", ylim=(0, 1.1))
    right.set(xlabel="species", ylabel="probability ŷ", ylim=(0, 1.1))

    def redraw(*measurements: float) -> None:
        result = forward(model.network, model.scaler.apply([measurements]))
        for bar, label, value in zip(bars, labels, [*result.h[0], *result.y_hat[0]]):
            bar.set_height(value)
            label.set(text=f"{value:.2f}", position=(bar.get_center()[0], value + 0.05))

    sliders = [
        widgets.FloatSlider(
            round(mean, 1),
            min=0.1,
            max=np.ceil(mean + 3 * spread),
            step=0.1,
            description=name,
            readout_format=".1f",
        )
        for name, mean, spread in zip(model.feature_names, model.scaler.shift, model.scaler.scale)
    ]
    description = "The hidden activations and the species' probabilities for the chosen flower."
    return Explorer(fig, [*bars, *labels], redraw, sliders, description)
