"""The exercises of lesson 09: deeper networks."""

import numpy as np

from ...deep import layers
from ...network import Array
from ..inputs import SHAPES, Draw
from ..task import Mistake, Task

draw = Draw(9)


def _dense(n_inputs: int, n_outputs: int) -> layers.Layer:
    return layers.dense(draw.numbers(n_inputs, n_outputs) / 2, draw.numbers(n_outputs) / 2)


def fan_in_weights(noise: Array, gain: float) -> Array:
    return noise * np.sqrt(gain / len(noise))


# (error, X, params). No input is 0, where either of ReLU's two slopes is right.
ENTRYWISE = [(draw.numbers(n, m), draw.numbers(n, m) + 0.05, ()) for n, d, m, c in SHAPES]
TANH, SIGMOID = layers.ACTIVATIONS["tanh"], layers.ACTIVATIONS["sigmoid"]
WALKS = [
    ([_dense(d, m), TANH, *[_dense(m, m), SIGMOID] * (n > 2), _dense(m, c)], draw.numbers(n, d))
    for n, d, m, c in SHAPES
]
_values = [layers.forward(*walk) for walk in WALKS]

TASKS = {
    "dense_backward": Task(
        layers.dense_backward,
        [(draw.numbers(n, m), draw.numbers(n, d), _dense(d, m).params) for n, d, m, c in SHAPES],
        mistakes=[
            Mistake(
                "you average over the rows, but each row is one more path, and across paths "
                "slopes add",
                lambda e, X, p: (e @ p[0].T, (X.T @ e / len(X), e.mean(axis=0))),
                lambda e, X, p: (e @ p[0].T, (X.T @ e, e.mean(axis=0))),
            )
        ],
    ),
    "tanh_backward": Task(
        layers.tanh_backward,
        ENTRYWISE,
        mistakes=[
            Mistake(
                "you treat X as the activation h, but X is the layer's input, before the tanh",
                lambda e, X, p: (e * (1 - X**2), ()),
            ),
            Mistake(
                "that is the local slope alone: the chain rule multiplies it by the arriving error",
                lambda e, X, p: (1 - np.tanh(X) ** 2, ()),
            ),
        ],
    ),
    "relu_backward": Task(
        layers.relu_backward,
        ENTRYWISE,
        mistakes=[
            Mistake(
                "you look at the sign of the error, but the slope depends on the input X",
                lambda e, X, p: (np.maximum(e, 0), ()),
            ),
            Mistake(
                "you multiply by the ReLU's value, where the chain rule needs its slope",
                lambda e, X, p: (e * np.maximum(X, 0), ()),
            ),
        ],
    ),
    "walk_forward": Task(
        layers.forward,
        WALKS,
        gist=tuple,
        leaves=["layers"],
        mistakes=[
            Mistake(
                "your list leaves out X, which the walk back needs as the first layer's input",
                lambda net, X: layers.forward(net, X)[1:],
            )
        ],
    ),
    "walk_back": Task(
        layers.backward,
        [(net, v, draw.numbers(*v[-1].shape)) for (net, X), v in zip(WALKS, _values)],
        gist=tuple,
        leaves=["layers"],
    ),
    "fan_in_weights": Task(
        fan_in_weights,
        [(draw.numbers(d, m), gain) for d, m, gain in [(4, 2, 1), (3, 3, 2), (5, 3, 2)]],
        mistakes=[
            Mistake(
                "you multiply by the variance that you want, but multiplying numbers by s "
                "multiplies their variance by s²",
                lambda noise, gain: noise * gain / len(noise),
            ),
            Mistake(
                "you multiply the size by the gain, but it should multiply the mean square",
                lambda noise, gain: noise * gain / np.sqrt(len(noise)),
            ),
            Mistake(
                "you count the layer's outputs, but a unit's sum has one term for each input",
                lambda noise, gain: noise * np.sqrt(gain / noise.shape[1]),
            ),
        ],
    ),
}
