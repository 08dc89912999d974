"""One step of backpropagation for one flower, written out as on a blackboard.

`Values` maps a name to its numbers: the givens x, y, eta, W1, b1, W2 and b2, then one entry for
each stage below. Lesson 04, its slider, the worksheets and their marking all read these stages.
"""

from collections.abc import Callable, Collection
from typing import Any, NamedTuple

import numpy as np

from ._support.checked import arguments
from ._support.frozen import Network
from .network import Parameters, cross_entropy, hidden_error, output_error, sigmoid, softmax

Values = dict[str, Any]


class Stage(NamedTuple):
    symbol: str  # HTML, with {} for each index
    formula: str  # HTML
    rule: Callable[[Values], Any]  # all of the stage's numbers, from those before it
    arithmetic: Callable[..., str]  # the sum for one entry, given the values and its index


def number(value: float) -> str:
    """At most four decimals, and a real minus sign."""
    return f"{value:z.4f}".rstrip("0").rstrip(".").replace("-", "−")


def _term(value: float) -> str:
    return f"({number(value)})" if number(value).startswith("−") else number(value)


def _dot(left: Any, right: Any) -> str:
    return " + ".join(f"{_term(a)} × {_term(b)}" for a, b in zip(left, right))


def _exp(z: float) -> str:
    return f"e<sup>{number(z)}</sup>"


def _weight_gradient(symbol: str, formula: str, source: str, error: str) -> Stage:
    return Stage(
        f"∂L/∂{symbol}",
        formula,
        lambda v: np.outer(v[source], v[error]),
        lambda v, i, j: _dot([v[source][i]], [v[error][j]]),
    )


def _bias_gradient(symbol: str, formula: str, error: str) -> Stage:
    return Stage(f"∂L/∂{symbol}", formula, lambda v: v[error], lambda v, j: number(v[error][j]))


def _update(name: str, symbol: str, letters: str) -> Stage:
    old, slope = symbol.format(*letters), f"grad_{name}"
    return Stage(
        f"new {symbol}",
        f"new {old} = {old} − η ∂L/∂{old}",
        lambda v: v[name] - v["eta"] * v[slope],
        lambda v, *at: f"{number(v[name][at])} − {_dot([v['eta']], [v[slope][at]])}",
    )


W1, B1, W2, B2 = "w<sub>{}{}</sub>", "b<sub>1,{}</sub>", "v<sub>{}{}</sub>", "b<sub>2,{}</sub>"

STAGES = {
    "z_h": Stage(
        "z<sub>h,{}</sub>",
        "z<sub>h,i</sub> = Σ<sub>k</sub> x<sub>k</sub> w<sub>ki</sub> + b<sub>1,i</sub>",
        lambda v: v["x"] @ v["W1"] + v["b1"],
        lambda v, i: f"{_dot(v['x'], v['W1'][:, i])} + {_term(v['b1'][i])}",
    ),
    "h": Stage(
        "h<sub>{}</sub>",
        "h<sub>i</sub> = σ(z<sub>h,i</sub>) = 1 / (1 + exp(−z<sub>h,i</sub>))",
        lambda v: sigmoid(v["z_h"]),
        lambda v, i: f"1 / (1 + {_exp(-v['z_h'][i])}) = 1 / {number(1 + np.exp(-v['z_h'][i]))}",
    ),
    "z_o": Stage(
        "z<sub>o,{}</sub>",
        "z<sub>o,j</sub> = Σ<sub>i</sub> h<sub>i</sub> v<sub>ij</sub> + b<sub>2,j</sub>",
        lambda v: v["h"] @ v["W2"] + v["b2"],
        lambda v, j: f"{_dot(v['h'], v['W2'][:, j])} + {_term(v['b2'][j])}",
    ),
    "y_hat": Stage(
        "ŷ<sub>{}</sub>",
        "ŷ<sub>j</sub> = exp(z<sub>o,j</sub>) / Σ<sub>l</sub> exp(z<sub>o,l</sub>)",
        lambda v: softmax(v["z_o"][None])[0],
        lambda v, j: (
            f"{_exp(v['z_o'][j])} / ({' + '.join(map(_exp, v['z_o']))}) = "
            f"{number(np.exp(v['z_o'][j]))} / {number(np.exp(v['z_o']).sum())}"
        ),
    ),
    "loss": Stage(
        "L",
        "L = −Σ<sub>j</sub> y<sub>j</sub> log ŷ<sub>j</sub> (natural logarithm)",
        lambda v: cross_entropy(v["y_hat"][None], v["y"][None]),
        lambda v: f"−log {number(v['y_hat'] @ v['y'])}",
    ),
    "e_o": Stage(
        "e<sub>o,{}</sub>",
        "e<sub>o,j</sub> = ŷ<sub>j</sub> − y<sub>j</sub>",
        lambda v: output_error(v["y_hat"], v["y"]),
        lambda v, j: f"{number(v['y_hat'][j])} − {number(v['y'][j])}",
    ),
    "e_h": Stage(
        "e<sub>h,{}</sub>",
        "e<sub>h,i</sub> = (Σ<sub>j</sub> e<sub>o,j</sub> v<sub>ij</sub>) "
        "h<sub>i</sub> (1 − h<sub>i</sub>)",
        lambda v: hidden_error(v["e_o"], v["W2"], v["h"]),
        lambda v, i: (
            f"[{_dot(v['e_o'], v['W2'][i])}] × {number(v['h'][i])} × (1 − {number(v['h'][i])}) = "
            + _dot([v["e_o"] @ v["W2"][i]], [v["h"][i] * (1 - v["h"][i])])
        ),
    ),
    "grad_W2": _weight_gradient(
        W2, "∂L/∂v<sub>ij</sub> = h<sub>i</sub> e<sub>o,j</sub>", "h", "e_o"
    ),
    "grad_b2": _bias_gradient(B2, "∂L/∂b<sub>2,j</sub> = e<sub>o,j</sub>", "e_o"),
    "grad_W1": _weight_gradient(
        W1, "∂L/∂w<sub>ki</sub> = x<sub>k</sub> e<sub>h,i</sub>", "x", "e_h"
    ),
    "grad_b1": _bias_gradient(B1, "∂L/∂b<sub>1,i</sub> = e<sub>h,i</sub>", "e_h"),
    "new_W2": _update("W2", W2, "ij"),
    "new_b2": _update("b2", B2, "j"),
    "new_W1": _update("W1", W1, "ki"),
    "new_b1": _update("b1", B1, "i"),
}

EXAMPLE = Network(
    W1=[[0.2, -0.3, 0.4], [0.1, 0.2, -0.2], [0.3, -0.1, 0.1], [0.2, 0.4, -0.3]],
    b1=[0.1, 0.2, 0.1],
    W2=[[0.1, 0.2, -0.1], [-0.2, 0.1, 0.3], [0.05, -0.1, 0.2]],
    b2=[0.1, 0.05, 0.2],
)


def work(net: Parameters, x: Any, y: Any, learning_rate: float) -> Values:
    """Every value of one step, for the flower x with the one-hot label y."""
    net, X, Y = arguments(net=net, X=[x], Y=[y]).values()
    values = {"x": X[0], "y": Y[0], "eta": learning_rate, **net._asdict()}
    for name, stage in STAGES.items():
        values[name] = stage.rule(values)
    return values


def worked_example() -> Values:
    return work(EXAMPLE, [5.1, 3.5, 1.4, 0.2], [1, 0, 0], learning_rate=0.1)


def updated(values: Values) -> Network:
    return Network(*(values[f"new_{name}"] for name in Network._fields))


def entries(values: Values, name: str) -> dict[str, tuple[int, ...]]:
    """The index of each entry of a stage, under a key such as 'loss', 'h_2' or 'new_W1_31'."""
    indices = np.ndindex(np.shape(values[name]))
    return {f"{name}_{''.join(str(k + 1) for k in at)}".rstrip("_"): at for at in indices}


def symbol(name: str, at: tuple[int, ...]) -> str:
    return STAGES[name].symbol.format(*(k + 1 for k in at))


def line(values: Values, name: str, at: tuple[int, ...]) -> str:
    """One entry as HTML: its symbol, the arithmetic and the result."""
    arithmetic, result = STAGES[name].arithmetic(values, *at), number(values[name][at])
    middle = "" if arithmetic == result else f"{arithmetic} = "
    return f"{symbol(name, at)} = {middle}<b>{result}</b>"


def html(values: Values, names: Collection[str], only: Collection[str] | None = None) -> str:
    """The stages `names`, each as its formula and then a line for each entry (among `only`)."""
    blocks = []
    for name in names:
        wanted = [at for key, at in entries(values, name).items() if only is None or key in only]
        lines = "<br>\n".join(line(values, name, at) for at in wanted)
        blocks.append(
            '<p style="line-height: 1.6; border-left: 3px solid #999; padding-left: 0.8em">'
            f"<i>{STAGES[name].formula}</i><br>\n{lines}</p>"
        )
    return "\n".join(blocks)


def write(values: Values, *names: str, only: Collection[str] | None = None) -> None:
    """Show the stages `names` in a notebook, or `only` some entries, such as 'h_1'."""
    from IPython.display import display

    display({"text/html": html(values, names, only)}, raw=True)
