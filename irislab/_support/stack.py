"""Many networks as one: every array gains a last axis, with one entry for each network.

Adding, multiplying and summing need no change for that. Only `@` and `.T` must be told that the
matrix lies in the first two axes, and then the formulas in `irislab.network` run as they are.
What a stack saves is NumPy's overhead on each operation, so only small networks share one.
"""

from collections.abc import Callable, Iterator, Sequence
from math import ceil
from typing import Any

import numpy as np

from ..network import Array, Parameters, loss

CACHE_LIMIT = 100_000  # numbers that one step of a stack may touch; more would leave the cache
LAYER_LIMIT = 16_000  # numbers in one layer's activations; larger arrays are slow to allocate
MEMORY_LIMIT = 16_000_000  # numbers in one stack of training sets (128 MB)
FEWEST = 3  # a stack's own overhead is that of a little over two networks


class Stack(np.ndarray):
    """An array in which stack[..., k] belongs to network k, and is one block of memory."""

    def __matmul__(self, other: Any) -> Any:
        product = np.matmul(self.transpose(2, 0, 1), other.transpose(2, 0, 1))
        return product.transpose(1, 2, 0)

    @property
    def T(self) -> Any:
        return self.swapaxes(0, 1)


class Interleaved(Stack):
    """For many tiny networks, NumPy is faster when their numbers alternate in memory."""

    def __matmul__(self, other: Any) -> Any:
        return np.einsum("ijk,jlk->ilk", self, other).view(Interleaved)


class Group(list[int]):
    """The numbers of the networks that share a stack. A network on its own keeps plain arrays."""

    interleaved = False

    def stack(self, arrays: Sequence[Array]) -> Array:
        if len(self) == 1:
            return arrays[0]
        side_by_side = np.moveaxis(np.array(arrays), 0, -1)
        if self.interleaved:
            return np.ascontiguousarray(side_by_side).view(Interleaved)
        return side_by_side.view(Stack)

    def stack_networks(self, nets: Sequence[Parameters]) -> Parameters:
        return Parameters(*map(self.stack, zip(*nets)))

    def unstack_networks(self, net: Parameters) -> list[Parameters]:
        if len(self) == 1:
            return [net]
        return [Parameters(*(np.asarray(a)[..., k] for a in net)) for k in range(len(self))]

    def counter(self, advance: Callable[[int], None]) -> Callable[[Parameters], None]:
        """What to call after each epoch, to tell a progress bar of every network's share."""
        return lambda net: advance(len(self))


def shape_of(net: Parameters) -> tuple[int, int, int]:
    return len(net.W1), len(net.b1), len(net.b2)


def groups(shape: tuple[int, int, int], at_once: int, sizes: Sequence[int]) -> Iterator[Group]:
    """Networks of `shape` that gain from a stack. Each has sizes[k] rows, `at_once` in a step."""
    d, m, c = shape
    weights = d * m + m * c
    for size in sorted(set(sizes)):
        alike = [k for k, rows in enumerate(sizes) if rows == size]
        n = min(at_once, size)
        most = min(
            CACHE_LIMIT // (weights + n * (d + m + c)),
            LAYER_LIMIT // (n * max(m, c)),
            MEMORY_LIMIT // (size * (d + c)),
        )
        for members in np.array_split(alike, ceil(len(alike) / max(1, most))):
            group = Group(members.tolist())
            group.interleaved = len(group) >= max(10, weights / 4) and weights <= 100
            yield from [group] if len(group) >= FEWEST else [Group([k]) for k in group]


def losses(nets: Sequence[Parameters], X: Array, Y: Array) -> Array:
    """The mean loss per row of each network."""
    parts = []
    for group in groups(shape_of(nets[0]), len(X), [len(X)] * len(nets)):
        stacked = group.stack_networks([nets[k] for k in group])
        parts.append(loss(stacked, group.stack([X]), group.stack([Y])))
    return np.array(np.hstack(parts))
