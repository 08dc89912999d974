"""The exercises of lesson 04: the worked example."""

import numpy as np

from ... import blackboard
from ...network import sigmoid
from ..task import Mistake, Task

STEP = blackboard.worked_example()
x, h, z_o, y_hat = (STEP[name] for name in ["x", "h", "z_o", "y_hat"])
e_o, e_h, W1, W2 = (STEP[name] for name in ["e_o", "e_h", "W1", "W2"])
RELABELLED = blackboard.work(blackboard.EXAMPLE, x, [0, 0, 1], learning_rate=0.1)
AGAIN = blackboard.work(blackboard.updated(STEP), x, STEP["y"], learning_rate=0.1)

TASKS = {
    "hand_z_h": Task(
        STEP["z_h"][1],
        mistakes=[Mistake("you have the four products, but not the bias", x @ W1[:, 1])],
    ),
    "hand_e_h": Task(
        STEP["e_h"][1],
        mistakes=[
            Mistake("you stopped before the sigmoid's derivative", e_o @ W2[1]),
            Mistake(
                "you took a column of W2, but the weights that leave a hidden unit are its row",
                e_o @ W2[:, 1] * h[1] * (1 - h[1]),
            ),
            Mistake(
                "you put h through the sigmoid a second time",
                e_o @ W2[1] * sigmoid(h[1]) * (1 - sigmoid(h[1])),
            ),
        ],
    ),
    "hand_update": Task(
        STEP["new_W2"][0, 0],
        mistakes=[
            Mistake(
                "you moved the weight uphill: subtracting a negative gradient makes it larger",
                W2[0, 0] + 0.1 * h[0] * e_o[0],
            ),
            Mistake(
                "you left out h, the activation that this weight multiplies",
                W2[0, 0] - 0.1 * e_o[0],
            ),
            Mistake("you left out the learning rate", W2[0, 0] - h[0] * e_o[0]),
        ],
    ),
    "slips": Task(
        {"z_h", "z_o", "y_hat", "e_h"},
        mistakes=[
            Mistake(
                "you list a line that is wrong only because it rightly follows from a wrong line "
                "before it",
                {"h", "loss", "e_o"},
            )
        ],
    ),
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
