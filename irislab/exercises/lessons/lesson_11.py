"""The exercises of lesson 11: the pieces of an engine."""

from collections import namedtuple
from collections.abc import Callable
from typing import Any

import numpy as np

from ...deep.autograd import order, unbroadcast
from ...network import Array
from ..inputs import SHAPES, Draw
from ..task import Mistake, Task

draw = Draw(11)

Record = namedtuple("Record", "data links share_of_x share_of_y")
Gradients = namedtuple("Gradients", "L c a x w")
Stepped = namedtuple("Stepped", "data grad")


class Node:
    """Stands in for the lesson's node. It has no arithmetic, which would do the learner's work."""

    __array_ufunc__ = None  # so that `array * node` comes to `__rmul__`

    def __init__(self, data: Any, op: str = "", *links: tuple) -> None:
        self.data = np.array(data, dtype=float)
        self.grad = np.zeros(self.data.shape)
        self.op, self.links, self.birth = op, links, 0

    def __repr__(self) -> str:
        return f"<node {self.op}>"

    def __mul__(self, other: Any) -> Any:
        raise TypeError(
            "here `*` needs plain arrays, such as a `.data` or a gradient, and not nodes"
        )

    __rmul__ = __mul__


def multiply(x: Any, y: Any) -> Any:
    a, b = x.data, y.data
    return type(x)(a * b, "*", (x, lambda g: g * b), (y, lambda g: g * a))


def _without_g(x: Node, y: Node) -> Node:
    return Node(x.data * y.data, "*", (x, lambda g: y.data), (y, lambda g: x.data))


def _add(x: Node, y: Node) -> Node:
    return Node(x.data + y.data, "+", (x, lambda g: g), (y, lambda g: g))


def _exp(x: Node) -> Node:
    result = np.exp(x.data)
    return Node(result, "exp", (x, lambda g: g * result))


def _with_repeats(result: Node) -> list[Node]:
    earlier = [node for source, _ in result.links for node in _with_repeats(source)]
    return sorted([*earlier, result], key=lambda node: node.birth)


def _task(right: Callable, cases: list, gist: Callable, form: str, *mistakes: Mistake) -> Task:
    """A task whose result holds nodes. One that `gist` cannot read is told the `form` to have."""

    def read(result: Any) -> Any:
        try:
            return gist(result)
        except Exception:
            return "unreadable"

    unreadable = Mistake(f"the result should be {form}", lambda *case: None)
    return Task(right, cases, gist=read, mistakes=[unreadable, *mistakes])


def _record(node: Any) -> Record:
    """What a product holds, and what its rules make of one gradient."""
    rules = {source.op: rule for source, rule in node.links}
    g = np.full(node.data.shape, 0.7)
    return Record(node.data, len(node.links), rules["x"](g), rules["y"](g))


def first_walk(nodes: list) -> dict:
    grads = {nodes[-1]: np.ones(())}
    for node in reversed(nodes):
        for source, rule in node.links:
            grads[source] = rule(grads[node])
    return grads


def second_walk(nodes: list) -> dict:
    grads = {nodes[-1]: np.ones(())}
    for node in reversed(nodes):
        for source, rule in node.links:
            grads[source] = grads.get(source, 0) + rule(grads[node])
    return grads


def _adding_in_place(nodes: list) -> dict:
    grads = {nodes[-1]: np.ones(())}
    for node in reversed(nodes):
        for source, rule in node.links:
            if source in grads:
                grads[source] += rule(grads[node])
            else:
                grads[source] = rule(grads[node])
    return grads


def finished_walk(nodes: list) -> dict:
    grads = {nodes[-1]: np.ones(())}
    for node in reversed(nodes):
        for source, rule in node.links:
            share = unbroadcast(rule(grads[node]), source.data.shape)
            grads[source] = grads.get(source, 0) + share
    return grads


def _by_name(grads: dict) -> Gradients:
    named = {node.op: grad for node, grad in grads.items()}
    return Gradients(**named)


def _graph(second: Any, w_shape: tuple = (3,), x_shape: tuple = (3,)) -> list[Node]:
    """The nodes of a = w * x, c = second(a, w) and L = c.sum(), numbered from 0."""
    w, x = Node(draw.numbers(*w_shape)), Node(draw.numbers(*x_shape))
    a = multiply(w, x)
    c = second(a, w)
    shape = c.data.shape
    nodes = [w, x, a, c, Node(c.data.sum(), "L", (c, lambda g: g * np.ones(shape) if shape else g))]
    for birth, (node, name) in enumerate(zip(nodes, "wxacL")):
        node.birth, node.op = birth, name
    return nodes


def matmul_shares(g: Array, A: Array, B: Array) -> tuple[Array, Array]:
    return g @ B.T, A.T @ g


def exp_share(g: Array, x: Array) -> Array:
    return g * np.exp(x)


def log_share(g: Array, x: Array) -> Array:
    return g / x


def sum_share(g: Array, x: Array) -> Array:
    return g * np.ones(x.shape)


def mended_step(params: list, eta: float) -> list:
    for p in params:
        p.data = p.data - eta * p.grad
        p.grad = np.zeros(p.data.shape)
    return params


def _with_gradient(*shape: int) -> Node:
    node = Node(draw.numbers(*shape), "given")
    node.grad = draw.numbers(*shape)
    return node


def _stepped(params: list) -> Stepped:
    given = [p for p in params if p.op == "given"]  # new nodes would leave the network as it was
    data, grads = zip(*[(p.data, p.grad + np.zeros(p.data.shape)) for p in given])
    return Stepped(np.concatenate(data, axis=None), np.concatenate(grads, axis=None))


CHAINS = [(_graph(lambda a, w: _exp(a), shape, shape),) for shape in [(3,), (2, 3)]]
FORKS = [(_graph(f),) for f in (lambda a, w: multiply(a, a), multiply, _add)]
COPIES: list = [((2, 3), (2, 3)), ((3, 3), (3,)), ((2, 3), ()), ((2, 3), (2, 1)), ((2, 3), (1, 3))]
COPIES += [((), ()), ((1, 3), (3,)), ((2, 4, 3), (4, 1)), ((4, 3), (3,))]
EVERY_NODE = "a dictionary with each node as a key, and its gradient as the value"
LOCAL_SLOPE = "that is the local slope alone: the chain rule multiplies it by the gradient g"
IN_PLACE = Mistake(
    "`+=` changes an array in place, and the rule of a sum hands the very same array to several "
    "nodes, so their gradients change too. Make a new array, as in `total = total + more`",
    _adding_in_place,
)

TASKS = {
    "multiply": _task(
        multiply,
        [(Node(draw.numbers(*s), "x"), Node(draw.numbers(*s), "y")) for s in [(2,), (2, 3)]],
        _record,
        "a node with two links, each a pair of an input node and a function that runs on an array",
        Mistake(LOCAL_SLOPE, _without_g),
    ),
    "order": _task(
        order,
        [(nodes[k],) for k in (0, 2, 4) for (nodes,) in CHAINS[:1] + FORKS],
        lambda nodes: [node.birth for node in nodes[:]],
        "a list of nodes",
        Mistake("a node that is used twice is in your list twice", _with_repeats),
        Mistake("those are links: pairs of a node and a rule", lambda result: list(result.links)),
    ),
    "first_walk": _task(first_walk, CHAINS, _by_name, EVERY_NODE),
    "second_walk": _task(
        second_walk,
        CHAINS + FORKS,
        _by_name,
        EVERY_NODE,
        Mistake("a node that is used twice keeps only the last of its shares", first_walk),
        IN_PLACE,
    ),
    "matmul_shares": Task(
        matmul_shares,
        [(draw.numbers(n, m), draw.numbers(n, d), draw.numbers(d, m)) for n, d, m, c in SHAPES],
    ),
    "exp_share": Task(
        exp_share,
        [(draw.numbers(n, m), draw.numbers(n, m)) for n, d, m, c in SHAPES],
        mistakes=[Mistake(LOCAL_SLOPE, lambda g, x: np.exp(x))],
    ),
    "log_share": Task(
        log_share,
        [(draw.numbers(n, m), draw.shares(n, m)) for n, d, m, c in SHAPES],
        mistakes=[Mistake(LOCAL_SLOPE, lambda g, x: 1 / x)],
    ),
    "sum_share": Task(
        sum_share,
        [(draw.numbers(*s), draw.numbers(n, m)) for n, d, m, c in SHAPES for s in [(), (n, 1)]],
    ),
    "unbroadcast": Task(unbroadcast, [(draw.numbers(*big), small) for big, small in COPIES]),
    "finished_walk": _task(
        finished_walk,
        FORKS + [(_graph(_add, small, big),) for big, small in COPIES],
        _by_name,
        EVERY_NODE,
        Mistake("the shares still have the shapes that the rules gave", second_walk),
    ),
    "mended_step": _task(
        mended_step,
        [([_with_gradient(2)], 0.5), ([_with_gradient(2, 3), _with_gradient(3)], 0.1)],
        _stepped,
        "the list of nodes that was passed in, each with numbers in its `data` and its `grad`",
    ),
}
