"""The character models as the search reads them, which is not quite how they judge."""

from typing import NamedTuple

import numpy as np

from ocrfix.correction.context.knowledge import Knowledge
from ocrfix.correction.context.mixture import Mixture
from ocrfix.correction.context.trigrams import Trigrams, note_trigrams
from ocrfix.model.context.characters import TRAITS, Symbols


class Guide(NamedTuple):
    """A mixture, its trigrams, and the document as it sees it."""

    mixture: Mixture
    trigrams: Trigrams
    folded: Symbols


def guide_of(knowledge: Knowledge) -> Guide:
    """Uncorrected text expects its own errors, so it counts less, the more clean text there is."""
    mixture, library = knowledge.mixture, knowledge.library
    heeded = min(max(500 / (library.clean_size + 1), 0.02), 1.0)
    clean = mixture.weights[: mixture.n_clean].tolist()
    others = [heeded * weight for weight in mixture.weights[mixture.n_clean :].tolist()]
    # A short word list predicts little of a text, yet its words must be found.
    least = 0.1 * sum(clean + others)
    clean = [max(weight, least * s.listed) for weight, s in zip(clean, library.clean, strict=True)]
    negligible = 0.05 * sum(clean + others)
    weights = clean + [weight * (weight >= negligible) for weight in others]
    trigrams = library.trigrams
    if weights[-1]:
        trigrams = trigrams.copy()
        note_trigrams(mixture.own, TRAITS, trigrams)
    shares = np.array(weights) / sum(weights)
    return Guide(mixture._replace(weights=shares), trigrams, knowledge.words.folded)
