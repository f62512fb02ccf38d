"""Everything that is measured on a document before any word is changed."""

from dataclasses import dataclass

import numpy as np

from ocrfix.correction.context.confusions import Adapted, adapt
from ocrfix.correction.context.evidence import Features, gather
from ocrfix.correction.context.knowledge import Knowledge
from ocrfix.correction.context.mixture import Mixture
from ocrfix.correction.context.moves import Channel, note_trigrams
from ocrfix.correction.context.odds import WEIGHTS, terms
from ocrfix.correction.context.proposals import Readings, propose
from ocrfix.model.context.rules import Rules
from ocrfix.model.context.stream import Stream
from ocrfix.model.context.tally import Keys

_WIDE, _NARROW = np.array([2e-3, 3e-3]), np.array([1e-2, 1e-2])
"""The search's least odds and its beam, with no misreadings counted and with very many. Rules from
few counts understate what the engine does, so the search has to look further."""
_HALFWAY = 700


@dataclass(frozen=True)
class Analysis:
    """``keys`` and ``features`` have an entry for each reading, ``terms`` for each candidate."""

    stream: Stream
    knowledge: Knowledge
    rules: Rules
    readings: Readings
    keys: Keys
    features: Features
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
    values = terms(stream, knowledge, readings, features)
    rest = np.zeros(readings.n_candidates)
    for name, weight in WEIGHTS.items():
        rest += weight * values[name]
    adapted = adapt(readings, stream.symbols, keys, rest)
    return Analysis(stream, knowledge, rules, readings, keys, features, values, adapted)


def _guide(mixture: Mixture) -> Mixture:
    """The mixture to search with. Uncorrected text expects its own errors, so it counts less."""
    weights = mixture.weights.copy()
    weights[mixture.n_clean :] *= 0.02
    # A short word list predicts little of a text, yet its words must be found.
    lists = np.flatnonzero(mixture.listed)
    weights[lists] = np.maximum(weights[lists], 0.1 * weights.sum())
    negligible = weights < 0.05 * weights.sum()
    weights[mixture.n_clean :][negligible[mixture.n_clean :]] = 0
    return mixture._replace(weights=weights / weights.sum())
