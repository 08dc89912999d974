"""Small inputs on which to try a function."""

import numpy as np

from ..network import Array, Parameters, softmax

# (rows, features, hidden units, classes). Square shapes let a missing transpose run unnoticed.
SHAPES = [(1, 2, 3, 2), (2, 2, 2, 2), (3, 3, 3, 3), (5, 4, 2, 3), (7, 3, 5, 4)]


class Draw:
    """Seeded random inputs. Each lesson has its own, so a new task changes no other lesson's."""

    def __init__(self, seed: int) -> None:
        self.random = np.random.RandomState(seed)

    def numbers(self, *shape: int) -> Array:
        return self.random.uniform(-2, 2, shape).round(1)

    def shares(self, *shape: int) -> Array:
        return self.random.uniform(0.1, 0.9, shape).round(2)

    def y_hat(self, n: int, c: int) -> Array:
        return softmax(self.numbers(n, c) / 2)

    def Y(self, n: int, c: int) -> Array:
        return np.eye(c)[self.random.randint(c, size=n)]

    def network(self, d: int, m: int, c: int) -> Parameters:
        return Parameters(self.numbers(d, m), self.numbers(m), self.numbers(m, c), self.numbers(c))


def arrays(*cases: tuple) -> list[tuple]:
    """The cases, with every list as an array."""
    return [tuple(np.array(x) if isinstance(x, list) else x for x in case) for case in cases]


_draw = Draw(0)
PREDICTIONS = [(_draw.y_hat(n, c), _draw.Y(n, c)) for n, d, m, c in SHAPES]
BATCHES = [(_draw.network(d, m, c), _draw.numbers(n, d), _draw.Y(n, c)) for n, d, m, c in SHAPES]
