"""The exercises of lesson 08: categories. Neither depends on the table that the lesson reads."""

import numpy as np

from ...network import Array
from ..task import Mistake, Task

ISLANDS = ["Biscoe", "Dream", "Torgersen"]


def encode_words(words: list[str], known: list[str]) -> Array:
    return np.array([[word == name for name in known] for word in words], dtype=float)


TASKS = {
    "encode_words": Task(
        encode_words,
        [
            (["Dream"], ISLANDS),
            (["Torgersen", "Biscoe", "Dream", "Biscoe"], ISLANDS),
            (["Dream", "Anvers"], ISLANDS),
            (["female", "male", "male"], ["male", "female"]),
            (["low", "very high", "none", "high", "low"], ["low", "medium", "high", "very high"]),
        ],
        mistakes=[
            Mistake(
                "you take the columns from the new rows, but the network's inputs are the known "
                "words",
                lambda words, known: encode_words(words, sorted(set(words))),
                lambda words, known: encode_words(words, list(dict.fromkeys(words))),
                lambda words, known: encode_words(words, words),
            ),
            Mistake(
                "you sort the known words, so a word can meet another word's weights",
                lambda words, known: encode_words(words, sorted(known)),
            ),
            Mistake(
                "you give an unknown word a column, but the network has no weights for it",
                lambda words, known: encode_words(words, list(dict.fromkeys([*known, *words]))),
                lambda words, known: np.column_stack(
                    [encode_words(words, known), [word not in known for word in words]]
                ),
            ),
            Mistake(
                "you pass an unknown word off as one of the known ones",
                lambda words, known: encode_words(
                    [word if word in known else known[0] for word in words], known
                ),
                lambda words, known: encode_words(
                    [word if word in known else known[-1] for word in words], known
                ),
            ),
            Mistake(
                "you leave out the row of an unknown word, but every new row needs its inputs",
                lambda words, known: encode_words([word for word in words if word in known], known),
            ),
        ],
    ),
    "island_alone": Task(
        244 / 344,
        mistakes=[
            Mistake("that is always answering Adelie, which makes no use of the island", 152 / 344),
            Mistake(
                "you pick the best island for each species, but the model is told the island and "
                "must pick one species for it",
                248 / 344,
            ),
            Mistake(
                "you average the islands' accuracies, but they hold different numbers of penguins",
                (124 / 168 + 68 / 124 + 1) / 3,
            ),
            Mistake("that counts only the island with a single species", 52 / 344),
            Mistake("you miss the island on which Adelie is the best answer", 192 / 344),
            Mistake("that is the number of right answers, but accuracy is their share", 244),
        ],
    ),
}
