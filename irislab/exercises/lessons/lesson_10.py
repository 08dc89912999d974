"""The exercises of lesson 10: optimizers, and cures for overfitting."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...deep.optimizers import adam, descent, momentum, with_l2
from ..inputs import SHAPES, Draw
from ..task import Mistake, Task

draw = Draw(10)


def step_all(params: list, grads: list, memories: list, optimizer: Callable, eta: float) -> tuple:
    new_params, new_memories = [], []
    for w, grad, memory in zip(params, grads, memories):
        w, *memory = optimizer(w, grad, eta, *memory)
        new_params.append(w)
        new_memories.append(memory)
    return new_params, new_memories


def early_stopping(run: Iterable, score: Callable, patience: int) -> tuple[Any, int]:
    best, lowest, waited, epochs = None, np.inf, 0, 0
    for net in run:
        epochs += 1
        loss = score(net)
        if loss < lowest:
            best, lowest, waited = net, loss, 0
        else:
            waited += 1
        if waited == patience:
            break
    return best, epochs


@dataclass
class Run:
    """Like a training run, it can be looped over, but has no length and no index."""

    nets: list

    def __iter__(self) -> Iterator:
        return iter(self.nets)


def _last_network(run: Iterable, score: Callable, patience: int) -> tuple[Any, int]:
    epochs = early_stopping(run, score, patience)[1]
    return list(run)[epochs - 1], epochs


def _adam_returning_corrected(*arguments: Any) -> tuple:
    w, m, s, t = adam(*arguments)
    return w, m / (1 - 0.9**t), s / (1 - 0.999**t), t


def _adam_uncorrected(w: Any, grad: Any, eta: float, *memory: Any) -> tuple:
    _, m, s, t = adam(w, grad, eta, *memory)
    return w - eta * m / (np.sqrt(s) + 1e-8), m, s, t


def _adam_counting_late(w: Any, grad: Any, eta: float, m: Any = 0, s: Any = 0, t: int = 0) -> tuple:
    return *adam(w, grad, eta, m, s, t - 1)[:3], t + 1


def _arrays(d: int, m: int, c: int) -> list:
    return list(draw.network(d, m, c))


STEPS = [(draw.numbers(d, m), draw.numbers(d, m), 0.1 * n) for n, d, m, c in SHAPES]
NETS = [(_arrays(d, m, c), _arrays(d, m, c)) for n, d, m, c in SHAPES]
LOSSES = {"A": 5, "B": 3, "C": 4, "D": 2, "E": 4, "F": 3, "G": 1, "H": 2}

TASKS = {
    "momentum": Task(
        momentum,
        [(*step, draw.numbers(*step[0].shape)) for step in STEPS] + STEPS[:1],
        mistakes=[
            Mistake(
                "you step along the old v, which this step's gradient has not yet joined",
                lambda w, grad, eta, v=0: (w - eta * v, 0.9 * v + grad),
            ),
            Mistake(
                "you fade the newest gradient too, but it should count in full",
                lambda w, grad, eta, v=0: momentum(w, 0.9 * grad, eta, v),
                lambda w, grad, eta, v=0: momentum(w, 0.1 * grad, eta, v),
            ),
        ],
    ),
    "adam": Task(
        adam,
        [(*step, -step[1] / 2, draw.shares(*step[0].shape), t) for t, step in enumerate(STEPS, 1)]
        + STEPS[:1],
        extremes=[(np.ones(3), np.array([0, 1e-6, 1]), 0.1)],
        mistakes=[
            Mistake("you step with m and s as they are, uncorrected", _adam_uncorrected),
            Mistake(
                "you correct with the old t, but the averages already include this step",
                _adam_counting_late,
            ),
            Mistake(
                "you hand back the corrected m and s, so the next step would correct them again",
                _adam_returning_corrected,
            ),
        ],
    ),
    "step_all": Task(
        step_all,
        [(*net, [[w / 2] for w in net[0]], momentum, 0.1) for net in NETS]
        + [(*NETS[0], [[w, w**2, 3] for w in NETS[0][0]], adam, 0.2)]
        + [(*NETS[0], [[], [], [], []], optimizer, 0.3) for optimizer in (descent, momentum, adam)],
        mistakes=[
            Mistake(
                "you do not hand the optimizer its memories, so every step is a first step",
                lambda params, grads, _, *rest: step_all(params, grads, [[]] * len(params), *rest),
            )
        ],
    ),
    "with_l2": Task(
        with_l2,
        [(*net, 0.1 * k) for k, net in enumerate(NETS, 1)],
        mistakes=[
            Mistake(
                "you penalise the biases too, but they are not in the penalty",
                lambda params, grads, l2: [grad + l2 * w for w, grad in zip(params, grads)],
            ),
            Mistake(
                "the penalty's slope is twice too large: the penalty has a half in front",
                lambda params, grads, l2: with_l2(params, grads, 2 * l2),
            ),
        ],
    ),
    "early_stopping": Task(
        early_stopping,
        [
            (Run(list(nets)), LOSSES.get, patience)
            for nets in ["ABCDEFG", "ADHCEG", "ABDG", "GABCD", "BCFAEDA"]
            for patience in (2, 1, 3)
        ],
        mistakes=[
            Mistake("you return the network that you stopped at, not the best one", _last_network),
            Mistake(
                "you wait one epoch too long: stop as soon as `patience` epochs have failed",
                lambda run, score, patience: early_stopping(run, score, patience + 1),
            ),
        ],
    ),
}
