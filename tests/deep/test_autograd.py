import operator

import numpy as np
import pytest

import irislab
from irislab import blackboard
from irislab.deep import Tensor

BINARY = [operator.add, operator.sub, operator.mul, operator.truediv, operator.pow]
# Each keeps its values moderate and inside its domain, and works on PyTorch's tensors too.
STEPS = [
    lambda a, b: a + b,
    lambda a, b: a - b,
    lambda a, b: a * b.tanh(),
    lambda a, b: a / (1 + b**2),
    lambda a, b: (1 + a.sigmoid()) ** b.tanh(),
    lambda a, b: -a.tanh().exp(),
    lambda a, b: (a * a + 0.5).log(),
    lambda a, b: (a + 0.123).relu(),
    lambda a, b: 2 / (2 - a.sigmoid()),
    lambda a, b: a.mean() * b,
    lambda a, b: a.sum(axis=0) / 3,
    lambda a, b: a.sum(axis=-1, keepdims=True) / 3,
    lambda a, b: (a + b).T if a.data.ndim == 2 else a,
    lambda a, b: a.tanh() @ b if a.data.shape[-1:] == b.data.shape[:1] != () else b,
]
SHAPES = [(3, 3), (3, 3), (3, 1), (1, 3), (3,), (1,)]


def random_graph(seed, leaves):
    random, nodes = np.random.RandomState(seed), list(leaves)
    for _ in range(15):
        a, b = (nodes[k] for k in random.randint(len(nodes), size=2))
        nodes.append(STEPS[random.randint(len(STEPS))](a if a.data.ndim else leaves[0], b))
    return sum((k * node).sum() for k, node in enumerate(nodes, start=1))


def arrays(seed, shapes=SHAPES):
    random = np.random.RandomState(seed)
    return [random.uniform(-1, 1, shape) for shape in shapes]


def assert_measured(function, values):
    leaves = [Tensor(array) for array in values]
    function(leaves).backward()
    for k, leaf in enumerate(leaves):

        def nudged(array, k=k):
            return function([Tensor(a) for a in [*values[:k], array, *values[k + 1 :]]]).data

        measured = irislab.numerical_gradient(nudged, values[k], 1e-6)
        assert np.shape(leaf.grad) == measured.shape
        np.testing.assert_allclose(leaf.grad, measured, rtol=1e-5, atol=1e-6)


@pytest.mark.parametrize("seed", range(25))
def test_random_graphs_against_finite_differences(seed):
    assert_measured(lambda leaves: random_graph(seed, leaves), arrays(seed))


def test_random_graphs_against_pytorch():
    torch = pytest.importorskip("torch")
    for seed in range(200):
        ours = [Tensor(array) for array in arrays(seed)]
        theirs = [torch.tensor(array, requires_grad=True) for array in arrays(seed)]
        random_graph(seed, ours).backward()
        random_graph(seed, theirs).backward()
        for a, b in zip(ours, theirs):
            np.testing.assert_allclose(a.grad, b.grad, rtol=1e-10, atol=1e-12)


@pytest.mark.parametrize(
    "left, right",
    [((3,), (3,)), ((3,), (3, 2)), ((2, 3), (3,)), ((4, 2, 3), (3, 5)), ((3,), (4, 3, 2))]
    + [((4, 2, 3), (3,)), ((1, 2, 3), (4, 3, 1)), ((1,), (1, 1))],
)
def test_products_of_vectors_and_stacks(left, right):
    a, b = arrays(0, [left, right])
    for product in [Tensor(a) @ b, a @ Tensor(b)]:
        assert product.data.shape == np.shape(a @ b) and np.allclose(product.data, a @ b)
    assert_measured(lambda t: (t[0] @ t[1]).tanh().sum(), [a, b])


@pytest.mark.parametrize("operation", BINARY)
@pytest.mark.parametrize("constant", [2, np.float64(1.5), [1, 2], np.array([[1], [2], [3]])])
def test_constants_on_either_side(operation, constant):
    x = np.array([0.5, 1.5])
    assert np.array_equal(operation(constant, Tensor(x)).data, operation(np.array(constant), x))
    assert_measured(lambda t: operation(t[0], constant).sum(), [x])
    assert_measured(lambda t: operation(constant, t[0]).sum(), [x])


@pytest.mark.parametrize("axis", [None, 0, -1, (0, 2)])
@pytest.mark.parametrize("keepdims", [False, True])
def test_sums_and_means(axis, keepdims):
    (x,) = arrays(0, [(2, 1, 4)])
    for name in ["sum", "mean"]:
        ours, theirs = (getattr(a, name)(axis=axis, keepdims=keepdims) for a in (Tensor(x), x))
        assert ours.data.shape == theirs.shape and np.allclose(ours.data, theirs)
    assert_measured(lambda t: t[0].mean(axis, keepdims).exp().sum(), [x])


def test_powers_at_zero_and_below():
    x = Tensor([-2, 0, 3])
    (x**2 + x**0 + x**1).sum().backward()
    assert x.grad.tolist() == [-3, 1, 7]


def test_the_worked_example():
    X, Y = irislab.load_iris().X[:1], np.eye(3)[:1]
    W1, b1, W2, b2 = net = [Tensor(array) for array in blackboard.EXAMPLE]
    exp_z = ((X @ W1 + b1).sigmoid() @ W2 + b2).exp()
    (-(Y * (exp_z / exp_z.sum(axis=1, keepdims=True)).log()).sum()).backward()
    for p, by_hand in zip(net, irislab.gradients(blackboard.EXAMPLE, X, Y)):
        np.testing.assert_allclose(p.grad, by_hand, rtol=0, atol=1e-12)


def test_cross_entropy():
    Y = np.eye(3)[[0, 2]]
    assert_measured(lambda t: 3 * t[0].cross_entropy(Y), arrays(0, [(2, 3)]))
    with pytest.raises(ValueError, match="one-hot"):
        Tensor(Y).cross_entropy([0, 2])


def test_long_chains_and_shared_nodes():
    x = chain = doubled = Tensor(1)
    for _ in range(20_000):
        chain = chain + 1
    for _ in range(200):
        doubled = doubled + doubled
    chain.backward()
    assert x.grad == 1
    doubled.backward()
    assert x.grad == 2.0**200


def test_a_second_walk_adds_the_gradient_once_more():
    x = Tensor([1, 2])
    result = (x * x * 2).sum()
    result.backward()
    result.backward()
    assert x.grad.tolist() == [8, 16]


def test_no_array_is_shared():
    given = np.ones(2)
    a, b = Tensor(given), Tensor(given)
    (a + b).sum().backward()
    a.data -= a.grad
    a.grad *= 0
    assert given.tolist() == b.grad.tolist() == [1, 1]


def test_backward_needs_one_number():
    with pytest.raises(ValueError, match=r"shape \(2,\)"):
        Tensor([1, 2]).backward()
