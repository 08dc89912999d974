"""Networks that cannot be changed, so that running a cell twice gives the same result."""

from typing import Any, Self

from ..network import Parameters
from . import require


class Network(Parameters):
    """Parameters that fit together and cannot be changed."""

    __slots__ = ()

    def __new__(cls, W1: Any, b1: Any, W2: Any, b2: Any) -> Self:
        net = require.network(W1, b1, W2, b2)
        return cls.freeze(Parameters(*(array.copy() for array in net)))

    @classmethod
    def of(cls, net: Parameters) -> Self:
        return cls(*net)

    @classmethod
    def freeze(cls, net: Parameters) -> Self:
        """The same arrays, made read-only. For results, which need no check and no copy."""
        for array in net:
            array.setflags(write=False)
        return cls._make(net)
