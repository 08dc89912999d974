"""The exercises of lesson 07: debugging."""

import numpy as np
from numpy import log

from ... import network
from ..inputs import PREDICTIONS, arrays
from ..task import Mistake, Task

TASKS = {
    "case_1": Task({"labels"}),
    "case_2": Task(
        {"log of zero"},
        mistakes=[
            Mistake(
                "that began it, but large steps alone give a large loss. Which suspect makes it "
                "NaN?",
                {"learning rate"},
            )
        ],
    ),
    "safe_cross_entropy": Task(
        network.cross_entropy,
        PREDICTIONS,
        arrays(
            ([[1.0, 0.0]], [[1.0, 0.0]]),
            ([[0.0, 0.3, 0.7]], [[0.0, 1.0, 0.0]]),
            ([[0.0, 1.0]], [[1.0, 0.0]]),
        ),
        gist=lambda loss: 9 if 9 < loss < np.inf else loss,
        mistakes=[
            Mistake(
                "a probability of exactly zero gives log(0) = −inf, and 0 × −inf is NaN",
                lambda p, Y: -(Y * log(p)).sum() / len(Y),
            ),
            Mistake(
                "a probability of zero for the true class still makes your loss infinite",
                lambda p, Y: -log(p[Y == 1]).mean(),
            ),
            Mistake(
                "you skip a probability of zero, so being sure and wrong costs nothing",
                lambda p, Y: -(Y * log(np.where(p > 0, p, 1))).sum() / len(Y),
            ),
        ],
    ),
    "case_3": Task({"scale"}),
    "case_4": Task({"hidden error"}),
    "case_5": Task({"test scaling"}),
    "case_6": Task({"leak"}),
}
