"""Charts of users' tables stay readable, measured on the drawn figure."""

import itertools

import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg

from irislab import Dataset, plots

SIZES = [(3, 7), (2, 30), (15, 30), (50, 30), (4, 90)]  # classes, and letters in a name


def names(n, length):
    return [f"_{k} $x^$ WATER_content_of_the_upper_soil_{'layer ' * 12}"[:length] for k in range(n)]


def table(n, length, d):
    y = np.repeat(range(n), 6)
    X = np.random.RandomState(0).uniform(2e-6, 5e-6, (len(y), d))
    return Dataset(X, y, names(d, length), names(n, length))


def assert_readable(fig, texts, panel_inches):
    FigureCanvasAgg(fig).draw()
    plt.close(fig)
    boxes = [text.get_window_extent() for text in texts]
    assert not any(a.overlaps(b) for a, b in itertools.combinations(boxes, 2))
    for box in boxes:
        assert fig.bbox.contains(*box.min) and fig.bbox.contains(*box.max)
        assert not box.overlaps(fig.axes[0].bbox)
    assert min(fig.axes[0].bbox.size) / fig.dpi > panel_inches


@pytest.mark.parametrize("n, length", SIZES)
def test_the_confusion_matrix_keeps_its_size_and_shape(n, length):
    fig = plots.confusion(np.eye(n), names(n, length))
    ax = fig.axes[0]
    texts = ax.get_xticklabels() + ax.get_yticklabels()
    assert len(texts) == 2 * n
    assert_readable(fig, texts, 2.5)
    assert ax.bbox.width == pytest.approx(ax.bbox.height, rel=0.2)


@pytest.mark.parametrize("n, length, d", [(2, 30, 4), (50, 30, 2), (15, 90, 2)])
def test_no_name_in_a_pair_plot_covers_another(n, length, d):
    fig = plots.pair_plot(table(n, length, d))
    (legend,) = fig.legends
    axes = [axis for ax in fig.axes if ax.axison for axis in (ax.xaxis, ax.yaxis)]
    titles = [axis.label for axis in axes if axis.get_visible() and axis.label.get_visible()]
    assert len(legend.texts) == n and len(titles) == 2 * d - 1
    assert_readable(fig, titles + legend.texts, 1.2)
    for axis in axes:
        ticks = [tick.get_window_extent() for tick in axis.get_ticklabels()]
        assert not any(a.overlaps(b) for a, b in itertools.pairwise(ticks))
    assert not any(axis.get_offset_text().get_text() for axis in axes)


@pytest.mark.parametrize("n, length", SIZES)
def test_rows_of_dots_are_named(n, length):
    accuracies = dict.fromkeys(names(n, length), np.array([0.5, 0.7]))
    for fig in (plots.scores(accuracies), plots.pair_plot(table(n, length, 1))):
        assert len(fig.axes[0].get_yticklabels()) == n
        assert_readable(fig, fig.axes[0].get_yticklabels(), 1.2)


def test_rows_with_the_same_categories_do_not_hide_each_other():
    X = np.tile([[0, 1], [1, 0], [1, 1]], (10, 1))
    fig = plots.pair_plot(Dataset(X, np.arange(30) % 2, ["a=x", "b=y"], ["p", "q"]))
    plt.close(fig)
    dots = fig.axes[1].collections[0].get_offsets()
    assert len(np.unique(dots, axis=0)) == 30 and sorted(dots.round().tolist()) == sorted(
        X.tolist()
    )


def test_shortened_names_stay_distinct_and_wrapped_ones_whole():
    alike = [f"{'a' * 30}{k}{'z' * 30}" for k in range(2)]
    assert plots.labels([*alike, "b" * 60]) == [*alike, f"{'b' * 20}…{'b' * 19}"]
    assert plots.wrapped("credit_history=fully repaid", 16) == "credit_history=\nfully repaid"
    assert plots.wrapped("x" * 20, 16) == "x" * 16 + "\nxxxx"
