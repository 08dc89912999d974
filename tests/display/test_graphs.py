import io

import pytest

from irislab.display.graphs import Node, Wire, graph

w, square, L = Node("w", 0), Node("square", 2), Node("L", 4)


def drawn(wires):
    figure = graph(wires)
    figure.savefig(io.BytesIO())
    return [text for text in figure.axes[0].texts if text.get_text()]


def named(wires):
    return {text.get_text(): text for text in drawn(wires)}


@pytest.mark.parametrize("height", [0, 1, -1])
def test_the_value_is_above_its_wire_and_the_gradient_below(height):
    texts = named([Wire(w, Node("L", 2, height), 3, 6)])
    start, value, gradient, end = (
        texts[name].get_window_extent().get_points().mean(axis=0) for name in "w36L"
    )
    assert start[0] < value[0] < end[0] and start[0] < gradient[0] < end[0]
    assert gradient[1] < (start[1] + end[1]) / 2 < value[1]


@pytest.mark.parametrize(
    "entry, written",
    [(-1 / 3, "−0.3333"), (0, "0"), (-0.0, "0"), ("?", "?"), ("(n, 5)",) * 2, ("$_^$",) * 2],
)
def test_numbers_are_rounded_and_text_is_kept(entry, written):
    assert written in named([Wire(w, L, gradient=entry)])


def test_a_gradient_may_be_left_blank():
    assert set(named([Wire(w, L, 3, 6)])) - set(named([Wire(w, L, 3)])) == {"6"}


def test_each_operation_is_boxed_once_even_if_two_share_a_label():
    other = Node("square", 2, 1)
    texts = drawn([Wire(w, square), Wire(w, other), Wire(square, L), Wire(other, L)])
    boxed = [t for t in texts if t.get_bbox_patch() and t.get_bbox_patch().get_edgecolor()[3]]
    assert [text.get_text() for text in boxed] == ["square", "square"]
