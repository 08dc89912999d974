"""The exercises of lesson 04: the worked example."""

from ... import blackboard
from ...network import sigmoid
from ..task import Mistake, Task

EXAMPLE = blackboard.worked_example()
x, h, e_o, W1, W2 = (EXAMPLE[name] for name in ["x", "h", "e_o", "W1", "W2"])


TASKS = {
    "hand_z_h": Task(
        EXAMPLE["z_h"][1],
        mistakes=[Mistake("you have the four products, but not the bias", x @ W1[:, 1])],
    ),
    "hand_e_h": Task(
        EXAMPLE["e_h"][1],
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
        EXAMPLE["new_W2"][0, 0],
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
}
