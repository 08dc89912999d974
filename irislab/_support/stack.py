"""Many networks as one: every array gains a last axis, with one entry for each network.

Adding, multiplying and summing need no change for that. Only `@` and `.T` must be told that the
matrix lies in the first two axes, and then the formulas in `irislab.network` run as they are.
The extra axis comes last because NumPy is fastest when the last axis is long.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..network import Array, Parameters


class Stack(np.ndarray):
    """An array in which stack[..., k] belongs to network k."""

    def __matmul__(self, other: Any) -> Any:
        return np.einsum("ijk,jlk->ilk", self, other).view(Stack)

    @property
    def T(self) -> Any:
        return self.swapaxes(0, 1)


def stack(arrays: Sequence[Array]) -> Stack:
    return np.stack(arrays, axis=-1).view(Stack)


def stack_networks(nets: Sequence[Parameters]) -> Parameters:
    return Parameters(*map(stack, zip(*nets)))


def unstack_networks(nets: Parameters) -> list[Parameters]:
    arrays = [np.moveaxis(np.asarray(array), -1, 0) for array in nets]
    return [Parameters(*one) for one in zip(*arrays)]
