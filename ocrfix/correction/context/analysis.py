"""Everything that is measured on a document before any word is changed."""

from dataclasses import dataclass

from ocrfix.correction.context.confusions import Adapted, adapt
from ocrfix.correction.context.evidence import Features, gather
from ocrfix.correction.context.knowledge import Knowledge
from ocrfix.correction.context.odds import WEIGHTS, terms
from ocrfix.correction.context.proposals import Readings, propose
from ocrfix.correction.context.search import Channel, note_trigrams
from ocrfix.model.context.rules import Rules
from ocrfix.model.context.stream import Stream
from ocrfix.model.context.tally import Keys

SEARCH = dict(least=1e-2, beam=1e-2, calm=0.1, reach=3, most_hope=500., again=10.0, idle=0.005, slack=2.0, unseen=0.01)
GUESSES = [5e-5, 5e-4, 5e-5, 5e-5]
DOC = [0.02, 0.05]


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
    weights = knowledge.mixture.weights.copy()
    weights[knowledge.mixture.n_clean :] *= DOC[0]
    weights[weights < DOC[1] * weights.sum()] = 0
    trigrams = knowledge.library.trigrams
    if weights[-1]:
        note_trigrams(knowledge.mixture.own, trigrams := trigrams.copy())
    guide = knowledge.mixture._replace(weights=weights / weights.sum())
    readings = propose(stream, knowledge.words.folded, guide, Channel(rules, trigrams, *GUESSES, **SEARCH))
    features, keys = gather(knowledge, readings)
    values = terms(stream, knowledge, readings, features)
    rest = sum(WEIGHTS.get(name, 0) * value for name, value in values.items())
    adapted = adapt(readings, stream.symbols, keys, rest, WEIGHTS["channel"])
    return Analysis(stream, knowledge, rules, readings, keys, features, values, adapted)
