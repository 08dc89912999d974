"""The exercises of lesson 12: handwritten digits."""

import numpy as np

from ...network import Array
from ..inputs import Draw, arrays
from ..task import Mistake, Task

draw = Draw(12)


def nearest_neighbour(known: Array, digits: Array, image: Array) -> int:
    distances = ((known - image) ** 2).sum(axis=(1, 2))
    return digits[distances.argmin()]


def shift(images: Array, amount: Array | float) -> Array:
    padded = np.pad(images, [(0, 0), (0, 0), (1, 1)])
    neighbour = np.where(amount > 0, padded[:, :, :-2], padded[:, :, 2:])
    return (1 - np.abs(amount)) * images + np.abs(amount) * neighbour


def _wrapped(images: Array, amount: Array) -> Array:
    neighbour = np.where(amount > 0, np.roll(images, 1, axis=2), np.roll(images, -1, axis=2))
    return (1 - np.abs(amount)) * images + np.abs(amount) * neighbour


def augment(images: Array, right: Array, down: Array, slant: Array, specks: Array) -> Array:
    height = np.linspace(1, -1, images.shape[1]).reshape(-1, 1)
    sideways = shift(images, right + slant * height)
    moved = shift(sideways.swapaxes(1, 2), down).swapaxes(1, 2)
    return moved + specks


def falling_rates(eta: float, epochs: int) -> Array:
    return eta * (1 - np.arange(epochs) / epochs)


def _amounts(*shape: int) -> Array:
    return draw.numbers(*shape) / 4


TASKS = {
    "nearest_neighbour": Task(
        nearest_neighbour,
        [
            (draw.shares(n, side, side), draw.random.permutation(10)[:n], draw.shares(side, side))
            for n, side in [(3, 2), (4, 2), (5, 3), *[(10, 4)] * 9]
        ],
        mistakes=[
            Mistake(
                "that is the nearest image's position in `known`, and not its digit",
                lambda known, digits, image: nearest_neighbour(known, np.arange(len(known)), image),
            ),
        ],
    ),
    "part_of_a_pixel": Task(
        0.7 * 4 + 0.3 * 16,
        mistakes=[
            Mistake("that is the ink that stays. Some also arrives from a neighbour", 0.7 * 4),
            Mistake("the shares are swapped: a small move leaves most ink in place", 12.4),
            Mistake("the pixel gains that ink, but it also loses some of its own", 4 + 0.3 * 16),
        ],
    ),
    "shift": Task(
        shift,
        [
            *arrays(([[[0.0, 8, 4]]], [[[0.25]]]), ([[[2.0, 8, 4]]], [[[-0.25]]])),
            (draw.shares(2, 2, 3), np.array([0.4, -1]).reshape(2, 1, 1)),
            (draw.shares(2, 4, 4), 2 * _amounts(2, 4, 1)),
        ],
        leaves=["images"],
        mistakes=[
            Mistake(
                "your ink moves the wrong way: in a move to the right, it arrives from the left",
                lambda images, amount: shift(images, -amount),
            ),
            Mistake("ink that leaves at one edge comes back in at the other", _wrapped),
        ],
    ),
    "augment": Task(
        augment,
        [
            (draw.shares(n, side, side), *_amounts(3, n, 1, 1), _amounts(n, side, side))
            for n, side in [(1, 2), (2, 3), (3, 8)]
        ],
        leaves=["images"],
    ),
    "falling_rates": Task(
        falling_rates,
        [(0.6, 3), (1.0, 4), (0.5, 1), (0.2, 10)],
        mistakes=[
            Mistake(
                "your rate reaches 0 an epoch early, so the last epoch would learn nothing",
                lambda eta, epochs: np.linspace(eta, 0, epochs),
            ),
        ],
    ),
}
