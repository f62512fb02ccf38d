"""What the language says of each reading: character models, word counts and word pairs."""

import numpy as np
from numpy.typing import NDArray

from ocrfix.correction.context.knowledge import Knowledge, mixing_weights
from ocrfix.correction.context.mixture import Ints, Traits, score_readings
from ocrfix.correction.context.proposals import Readings
from ocrfix.correction.context.spans import least_between, owners, sums_by
from ocrfix.jit import kernel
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
    Symbols,
)
from ocrfix.model.context.tally import Floats, Keys, joined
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
        readings.last, readings.first.argsort(kind="stable"), readings.drafts,
        np.zeros((3, len(knowledge.mixture.weights) + 1), np.int32), each, totals,
    )  # fmt: skip
    features = dict(zip(("letters", "shape", "after", "clean", "document"), totals.T, strict=True))
    log_each = np.log(each)
    features["least_letter"] = least_between(log_each, readings.bounds)
    spelling = _spelling(log_each, words.start, words.end)
    keys = span_keys(readings.symbols, readings.bounds[:-1], readings.bounds[1:] - 1)
    itself = keys == keys[readings.original]
    features["token_clean"] = np.log1p(knowledge.library.clean_count(keys))
    features["token_document"] = np.log1p(np.maximum(knowledge.document_count(keys) - itself, 0))
    return features | _make_up(readings) | _word_features(
        knowledge, readings, words, spelling
    ), keys


def _make_up(readings: Readings) -> Features:
    """How many characters of each kind a reading has."""
    counts = _count_kinds(readings.symbols, readings.bounds, TRAITS)
    return {
        "length": readings.bounds[1:] - readings.bounds[:-1] - 1.0,
        "small": counts[LOWER] + counts[CASELESS] + counts[MARK],
        "capitals": counts[UPPER],
        "digits": counts[DIGIT],
        "hyphens": counts[HYPHEN],
        "signs": counts[OTHER] + counts[STOP],
    }


def _word_features(
    knowledge: Knowledge, readings: Readings, words: Words, spelling: Floats
) -> Features:
    n, library = len(readings), knowledge.library
    bounds = words.start.searchsorted(readings.bounds)
    owner = owners(bounds)

    def total(values: Floats) -> Floats:
        return sums_by(owner, values, n)

    def least(values: Floats) -> Floats:
        return least_between(values, bounds)

    def elsewhere(keys: Keys) -> tuple[Floats, Floats]:
        """A word's count in the span as read, which is no evidence for it, and in the rest."""
        here = _count_as_read(keys, bounds, readings.original)
        return here, np.maximum(knowledge.document_count(keys) - here, 0)

    own, document = elsewhere(words.key)
    counts = [source.tally[words.key] for source in library.clean]
    clean = sum(counts, np.zeros(len(words)))
    # A word is followed by a space, or else by one of a few signs.
    ending = np.where(words.folded[words.end] == SPACE, 0.8, 0.03)
    spelled = np.exp(np.maximum(spelling, -600)) / ending
    shares = [count / source.size for count, source in zip(counts, library.clean, strict=True)]
    table = np.array([*shares, document / knowledge.own_size, spelled])
    weights = mixing_weights(table, bounds[readings.n_tokens])
    table[-2] *= np.where(own > 0, _OWN_TYPE_WEIGHT, 1.0)
    table *= weights[:, None]
    p_clean = table[:-2].sum(axis=0)
    p_known = p_clean + table[-2]
    cased = library.clean_count(words.cased_key) + elsewhere(words.cased_key)[1]
    running = [k for k, source in enumerate(library.clean) if not source.listed]
    in_text = sum((counts[k] for k in running), document)
    return {
        "n_words": (bounds[1:] - bounds[:-1]).astype(float),
        "words": total(np.log((p_known + table[-1]) / spelled)),
        "unigram": total(np.log(p_known + 1e-9)),
        "least_share": least(np.log(p_clean * 1e8 + 1)),
        "least_clean": least(np.log1p(clean)),
        "least_document": least(np.log1p(document)),
        "least_cased": least(np.log1p(cased)),
        "casing": total(np.log((cased + 0.5) / (in_text + 1))),
        "unknown": total((clean + document == 0).astype(float)),
        "unlisted": total((clean == 0).astype(float)),
        "shortest": least((words.end - words.start).astype(float)),
    } | _pair_features(knowledge, readings, words.key, bounds, in_text)


def _pair_features(
    knowledge: Knowledge, readings: Readings, keys: Keys, bounds: Ints, counts: Floats
) -> Features:
    """How much more often than by chance a reading's words stand beside their neighbours."""
    n = len(readings)
    if not len(keys):
        return {name: np.zeros(n) for name in ("pair_left", "pair_right", "pair_count")}
    before, opening, closing, after = _edge_words(
        bounds, readings.drafts, readings.first, readings.last
    )
    size = knowledge.own_size + knowledge.library.running_size
    features = {"pair_count": np.zeros(n)}
    for name, left, right in (("pair_left", before, opening), ("pair_right", closing, after)):
        pairs = joined(keys[left], keys[right])
        seen = knowledge.library.clean_count(pairs)
        seen += np.maximum(knowledge.document_count(pairs) - (pairs == pairs[readings.original]), 0)
        expected = counts[left] * counts[right] / size
        features[name] = np.log((seen + 0.3) / (expected + 0.3))
        features["pair_count"] += np.log1p(seen)
    return features


@kernel
def _spelling(log_each: NDArray[np.float32], start: Ints, end: Ints) -> Floats:
    """The log probability of each word's symbols, with the one that ends it."""
    running, sums = np.zeros(len(log_each) + 1), np.empty(len(start))
    for at in range(len(log_each)):
        running[at + 1] = running[at] + log_each[at]
    for word in range(len(start)):
        sums[word] = running[end[word] + 1] - running[start[word]]
    return sums


@kernel
def _count_kinds(symbols: Symbols, bounds: Ints, traits: Traits) -> Floats:
    """A row for each kind of character, and a column for each reading."""
    counts = np.zeros((STOP + 1, len(bounds) - 1))
    for r in range(len(bounds) - 1):
        for at in range(bounds[r], bounds[r + 1]):
            counts[traits[symbols[at]].kind, r] += 1
    return counts


@kernel
def _count_as_read(keys: Keys, bounds: Ints, original: Ints) -> Floats:
    """For each word of each reading, how often it stands in the same span as read."""
    counts = np.zeros(len(keys))
    for r in range(len(original)):
        for word in range(bounds[r], bounds[r + 1]):
            for read in range(bounds[original[r]], bounds[original[r] + 1]):
                counts[word] += keys[word] == keys[read]
    return counts


@kernel
def _edge_words(bounds: Ints, drafts: Ints, first: Ints, last: Ints) -> Ints:
    """In four rows: the word before each reading, its first, its last and the word after it.

    The neighbours are the nearest words of the draft, across tokens that hold none. A reading
    without a word leaves them beside each other.
    """
    n = len(drafts)
    before, after = np.zeros(n + 1, np.int64), np.zeros(n + 1, np.int64)
    for token in range(n):
        low, high = bounds[drafts[token]], bounds[drafts[token] + 1]
        before[token + 1] = high - 1 if high > low else before[token]
    for token in range(n - 1, -1, -1):
        low, high = bounds[drafts[token]], bounds[drafts[token] + 1]
        after[token] = low if high > low else after[token + 1]
    words = np.empty((4, len(first)), np.int64)
    for r in range(len(first)):
        left, right, worded = before[first[r]], after[last[r] + 1], bounds[r + 1] > bounds[r]
        words[0, r], words[3, r] = left, right
        words[1, r], words[2, r] = (bounds[r], bounds[r + 1] - 1) if worded else (right, left)
    return words
