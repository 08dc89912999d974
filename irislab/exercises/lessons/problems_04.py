"""Lesson 04: more of the pencil work, and the closing problems."""

import numpy as np

from ... import blackboard
from ..task import Mistake, Task

STEP = blackboard.worked_example()
x, h, y_hat, e_h, z_o = (STEP[name] for name in ["x", "h", "y_hat", "e_h", "z_o"])
RELABELLED = blackboard.work(blackboard.EXAMPLE, x, [0, 0, 1], learning_rate=0.1)
AGAIN = blackboard.work(blackboard.updated(STEP), x, STEP["y"], learning_rate=0.1)

TASKS = {
    "hand_loss": Task(
        STEP["loss"],
        mistakes=[
            Mistake("that is setosa's probability, and the loss is one step further", y_hat[0]),
            Mistake("you took the logarithm to base 10. Use ln", -np.log10(y_hat[0])),
            Mistake("you used the probability of a wrong species", *-np.log(y_hat[1:])),
            Mistake("only the true species counts: the others have y = 0", -np.log(y_hat).sum()),
            Mistake("you took the logarithm of a score, not of a probability", -np.log(z_o[0])),
            Mistake("the softmax takes exp of each score first", -np.log(z_o[0] / z_o.sum())),
        ],
    ),
    "hand_gradient": Task(
        STEP["grad_W1"][0, 1],
        mistakes=[
            Mistake("that is for w₂₁. The first index counts the inputs", x[1] * e_h[0]),
            Mistake("that is the error alone, which is the gradient of the bias", e_h[1]),
            Mistake("you multiplied by the weight, not by its input", STEP["W1"][0, 1] * e_h[1]),
            Mistake("h is the unit's output, not this weight's input", h[1] * e_h[1]),
            Mistake("this weight feeds a hidden unit, not an output", x[0] * STEP["e_o"][1]),
        ],
    ),
    "hand_relabelled": Task(
        RELABELLED["e_h"][1],
        mistakes=[
            Mistake("that is the error for a setosa. The output errors change", e_h[1]),
            Mistake("you stopped before the sigmoid's slope", RELABELLED["e_o"] @ STEP["W2"][1]),
        ],
    ),
    "hand_shift": Task(
        AGAIN["z_h"][1] - STEP["z_h"][1],
        mistakes=[
            Mistake("you have the four weights, but the bias moves too", -0.1 * e_h[1] * (x @ x)),
            Mistake("that is the new sum. Give the change", AGAIN["z_h"][1]),
            Mistake(
                "each weight's change reaches the sum multiplied by that weight's input",
                -0.1 * e_h[1] * (x.sum() + 1),
            ),
        ],
    ),
    "hand_detective": Task(
        -0.232 / -0.04,
        mistakes=[
            Mistake("that is the sepal width. Petal length is the third input", -0.108 / -0.04),
            Mistake("your division is upside down", -0.04 / -0.232),
        ],
    ),
}
