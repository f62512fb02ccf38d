"""The built-in weights, which need no ground truth."""

import numpy as np

from ocrfix.arrays import Floats, Matrix, Records
from ocrfix.correction.context.features.terms import TERMS
from ocrfix.jit import kernel
from ocrfix.model.features import Features

WEIGHTS = {
    "mixed": 0.2, "clean": 0.14, "document": 0.2, "after": -0.15, "words": 0.13, "pairs": 0.3,
    "token": 0.11, "shape": 0.4, "unknown": -0.5, "trusted_unlisted": 0.7, "was_word": -1.3,
    "obvious": 0.35, "obvious_twice": 0.4, "habit_clean": -0.11, "habit_word": -1.4,
    "changes": 1.55, "guess": -0.5, "length": -0.25, "inner_letter": -0.5, "vowel": -0.6,
    "recase": -1.1, "accent_on_capital": -2.0, "split": -0.4, "join": 0.8, "join_at_break": -6.0,
    "hyphen": -1.2, "edge": -0.3, "name": -0.1, "number": -0.6, "bias": -1.35, "little_clean": -0.5,
    "much_text": -0.05,
}  # fmt: skip
"""What each of the ``TERMS`` adds to a candidate's log odds against the text as read."""

CHANNEL_WEIGHT = 0.47
"""The weight of the log probability that the engine made a candidate's changes."""

_IN_ORDER = np.array([WEIGHTS[name] for name in TERMS.names or ()])


def weigh(terms: Records) -> Floats:
    return weighted_sum(Features.of(terms).rows, _IN_ORDER)


@kernel
def weighted_sum(rows: Matrix, weights: Floats) -> Floats:
    """Unlike a matrix product, this adds in the same order on every machine."""
    sums = np.zeros(len(rows))
    for i in range(len(rows)):
        for k in range(len(weights)):
            sums[i] += weights[k] * rows[i, k]
    return sums
