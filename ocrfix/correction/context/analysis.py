"""Everything that is measured on a document before any word is changed."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ocrfix.correction.context.confusions import Adapted, adapt
from ocrfix.correction.context.evidence import Features, gather
from ocrfix.correction.context.knowledge import Knowledge
from ocrfix.correction.context.mixture import Mixture
from ocrfix.correction.context.moves import Channel, note_trigrams
from ocrfix.correction.context.odds import WEIGHTS, compare, terms
from ocrfix.correction.context.proposals import Readings, propose
from ocrfix.jit import kernel
from ocrfix.model.context.rules import Rules
from ocrfix.model.context.stream import Stream
from ocrfix.model.context.tally import Floats, Keys

_WIDE, _NARROW = np.array([2e-3, 3e-3]), np.array([1e-2, 1e-2])
"""The search's least odds and its beam, with no misreadings counted and with very many. Rules from
few counts understate what the engine does, so the search has to look further."""
_HALFWAY = 700
_WEIGHTS = np.array([*WEIGHTS.values()])


@dataclass(frozen=True)
class Analysis:
    """``keys`` and ``features`` have an entry for each reading, and the rest for each candidate."""

    stream: Stream
    knowledge: Knowledge
    rules: Rules
    readings: Readings
    keys: Keys
    features: Features
    was: Features
    gain: Features
    terms: Features
    adapted: Adapted


def analyse(stream: Stream, knowledge: Knowledge, rules: Rules) -> Analysis:
    return weigh(stream, knowledge, rules, find_readings(stream, knowledge, rules))


def find_readings(stream: Stream, knowledge: Knowledge, rules: Rules) -> Readings:
    guide, trigrams = _guide(knowledge.mixture), knowledge.library.trigrams
    if guide.weights[-1]:
        trigrams = trigrams.copy()
        note_trigrams(guide.own, trigrams)
    untried = _HALFWAY / (_HALFWAY + rules["seen"].sum())
    channel = Channel(rules, trigrams, *(_NARROW * (_WIDE / _NARROW) ** untried).tolist())
    return propose(stream, knowledge.words.folded, guide, channel)


def weigh(stream: Stream, knowledge: Knowledge, rules: Rules, readings: Readings) -> Analysis:
    features, keys = gather(knowledge, readings)
    was, gain = compare(readings, features)
    values = terms(stream, knowledge, readings, features, was, gain)
    rest = _weighted_sum(np.array([values[name] for name in WEIGHTS]), _WEIGHTS)
    adapted = adapt(readings, stream.symbols, keys, rest)
    return Analysis(stream, knowledge, rules, readings, keys, features, was, gain, values, adapted)


@kernel
def _weighted_sum(rows: Floats, weights: Floats) -> Floats:
    """Unlike a matrix product, this adds in the same order on every machine."""
    sums = np.zeros(rows.shape[1])
    for k in range(len(weights)):
        for i in range(len(sums)):
            sums[i] += weights[k] * rows[k, i]
    return sums


def _guide(mixture: Mixture) -> Mixture:
    """The mixture to search with. Uncorrected text expects its own errors, so it counts less."""
    return mixture._replace(
        weights=_guide_weights(mixture.weights, mixture.listed, mixture.n_clean)
    )


@kernel
def _guide_weights(fitted: Floats, listed: NDArray[np.bool_], n_clean: int) -> Floats:
    weights = fitted.copy()
    for k in range(n_clean, len(weights)):
        weights[k] *= 0.02
    # A short word list predicts little of a text, yet its words must be found.
    least = 0.1 * weights.sum()
    for k in range(len(listed)):
        weights[k] = max(weights[k], least * listed[k])
    negligible = 0.05 * weights.sum()
    for k in range(n_clean, len(weights)):
        weights[k] *= weights[k] >= negligible
    return weights / weights.sum()
