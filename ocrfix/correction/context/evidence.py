"""What the language says of each reading: character models, word counts and word pairs."""

import numpy as np

from ocrfix.correction.context.knowledge import Knowledge, mixing_weights
from ocrfix.correction.context.mixture import Ints, score_readings
from ocrfix.correction.context.proposals import Readings
from ocrfix.correction.context.spans import sums_by
from ocrfix.model.context.characters import (
    CASELESS,
    DIGIT,
    HYPHEN,
    LOWER,
    MARK,
    OTHER,
    SPACE,
    STOP,
    TRAITS,
    UPPER,
)
from ocrfix.model.context.tally import Floats, Keys, Tally, joined
from ocrfix.model.context.words import Words, span_keys, words_in

Features = dict[str, Floats]

_OWN_TYPE_WEIGHT = 0.2
"""What a word's other occurrences in the document count for it: engines repeat their mistakes."""


def gather(knowledge: Knowledge, readings: Readings) -> tuple[Features, Keys]:
    """Measure every reading. Also returns a key for the exact text of each."""
    words = words_in(readings.symbols, knowledge.count)
    each = np.empty(len(readings.symbols), np.float32)
    totals = np.empty((len(readings), 5))
    score_readings(
        knowledge.mixture, TRAITS, readings.symbols, words.folded, readings.bounds, readings.first,
        readings.last, np.argsort(readings.first, kind="stable"), readings.drafts,
        np.zeros((3, len(knowledge.mixture.weights) + 1), np.int32), each, totals,
    )  # fmt: skip
    features = dict(zip(("letters", "shape", "after", "clean", "document"), totals.T, strict=True))
    log_each = np.log(each)
    features["least_letter"] = np.minimum.reduceat(log_each, readings.bounds[:-1]).astype(float)
    running = np.concatenate(([0], np.cumsum(log_each, dtype=np.float64)))
    spelling = running[words.end + 1] - running[words.start]
    keys = span_keys(readings.symbols, readings.bounds[:-1], readings.bounds[1:] - 1)
    itself = keys == keys[readings.original]
    features["token_clean"] = np.log1p(knowledge.library.clean_count(keys))
    features["token_document"] = np.log1p((knowledge.document_count(keys) - itself).clip(0))
    return features | _make_up(readings) | _word_features(
        knowledge, readings, words, spelling
    ), keys


def _make_up(readings: Readings) -> Features:
    """How many characters of each kind a reading has."""
    kinds = TRAITS["kind"][readings.symbols]
    lengths = np.diff(readings.bounds)
    counts = np.bincount(
        np.repeat(np.arange(len(readings)) * 9, lengths) + kinds, minlength=9 * len(readings)
    ).reshape(-1, 9).astype(float)  # fmt: skip
    return {
        "length": lengths - 1.0,
        "small": counts[:, LOWER] + counts[:, CASELESS] + counts[:, MARK],
        "capitals": counts[:, UPPER],
        "digits": counts[:, DIGIT],
        "hyphens": counts[:, HYPHEN],
        "signs": counts[:, OTHER] + counts[:, STOP],
    }


def _word_features(
    knowledge: Knowledge, readings: Readings, words: Words, spelling: Floats
) -> Features:
    n, library = len(readings), knowledge.library
    bounds = np.searchsorted(words.start, readings.bounds)
    n_words = np.diff(bounds)
    owner = np.repeat(np.arange(n), n_words)
    n_read = bounds[readings.n_originals]

    def total(values: Floats) -> Floats:
        return sums_by(owner, values, n)

    def least(values: Floats) -> Floats:
        lowest = np.minimum.reduceat(np.append(values, np.inf), bounds[:-1])
        return np.where(n_words > 0, lowest, -1.0)

    def here(keys: Keys) -> Floats:
        """How often a word stands in the span as read, which is no evidence for it."""
        placed = joined(readings.original[owner], keys)
        return Tally.of(placed[:n_read])[placed]

    own = here(words.key)
    counts = [source.tally[words.key] for source in library.clean]
    clean = sum(counts, np.zeros(len(words)))
    document = (knowledge.document_count(words.key) - own).clip(0)
    # A word is followed by a space, or else by one of a few signs.
    ending = np.where(words.folded[words.end] == SPACE, 0.8, 0.03)
    spelled = np.exp(spelling.clip(-600)) / ending
    shares = [count / source.size for count, source in zip(counts, library.clean, strict=True)]
    table = np.array([*shares, document / knowledge.own_size, spelled])
    weights = mixing_weights(table, bounds[readings.n_tokens])
    table[-2] *= np.where(own > 0, _OWN_TYPE_WEIGHT, 1.0)
    table *= weights[:, None]
    p_clean = table[:-2].sum(axis=0)
    p_known = p_clean + table[-2]
    cased = library.clean_count(words.cased_key)
    cased_document = (knowledge.document_count(words.cased_key) - here(words.cased_key)).clip(0)
    running = [k for k, source in enumerate(library.clean) if not source.listed]
    in_text = sum((counts[k] for k in running), document)
    return {
        "n_words": n_words.astype(float),
        "words": total(np.log((p_known + table[-1]) / spelled)),
        "unigram": total(np.log(p_known + 1e-9)),
        "least_share": least(np.log(p_clean * 1e8 + 1)),
        "least_clean": least(np.log1p(clean)),
        "least_document": least(np.log1p(document)),
        "least_cased": least(np.log1p(cased + cased_document)),
        "casing": total(np.log((cased + cased_document + 0.5) / (in_text + 1))),
        "unknown": total((clean + document == 0).astype(float)),
        "unlisted": total((clean == 0).astype(float)),
        "shortest": least((words.end - words.start).astype(float)),
    } | _pair_features(knowledge, readings, words.key, bounds, in_text)


def _pair_features(
    knowledge: Knowledge, readings: Readings, keys: Keys, bounds: Ints, counts: Floats
) -> Features:
    """How much more often than by chance a reading's words stand beside their neighbours."""
    n, drafts = len(readings), readings.drafts
    if not len(keys):
        return {name: np.zeros(n) for name in ("pair_left", "pair_right", "pair_count")}
    # The nearest words of the draft on either side, across tokens that hold none.
    worded = np.flatnonzero(bounds[drafts + 1] > bounds[drafts])
    before = np.append(bounds[drafts[worded] + 1] - 1, 0)[
        np.searchsorted(worded, readings.first) - 1
    ]
    after = np.append(bounds[drafts[worded]], 0)[np.searchsorted(worded, readings.last, "right")]
    empty = bounds[1:] == bounds[:-1]
    opening = np.where(empty, after, bounds[:-1])
    closing = np.where(empty, before, bounds[1:] - 1)
    size = knowledge.own_size + knowledge.library.running_size
    features = {"pair_count": np.zeros(n)}
    for name, left, right in (("pair_left", before, opening), ("pair_right", closing, after)):
        pairs = joined(keys[left], keys[right])
        seen = knowledge.library.clean_count(pairs)
        seen += (knowledge.document_count(pairs) - (pairs == pairs[readings.original])).clip(0)
        expected = counts[left] * counts[right] / size
        features[name] = np.log((seen + 0.3) / (expected + 0.3))
        features["pair_count"] += np.log1p(seen)
    return features
