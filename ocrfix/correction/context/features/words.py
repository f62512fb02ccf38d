"""The measures that come from the counts of words, word pairs and whole tokens."""

import numpy as np
from numpy.typing import NDArray

from ocrfix.arrays import Floats, Ints, Keys, Records
from ocrfix.correction.context.propose.candidates import Candidates
from ocrfix.correction.context.sources.language import LanguageModel, mixing_weights
from ocrfix.jit import bare_kernel, inline, kernel
from ocrfix.text.characters import SPACE
from ocrfix.text.counts import pair_key
from ocrfix.text.words import Words, span_keys

_OWN_TYPE_WEIGHT = 0.2
"""What a word's other occurrences in the document count for it: engines repeat their mistakes."""

_WORD = np.dtype(
    [(name, "f8") for name in ("clean", "document", "cased", "in_text", "share", "known", "boost")]
)
"""A word's counts, its probability in the clean sources and in all, and how far that exceeds what
its spelling alone gives. ``in_text`` leaves out word lists, which know neither case nor pairs."""


def measure_words(
    measures: Records, language: LanguageModel, candidates: Candidates, words: Words,
    each: NDArray[np.float32],
) -> Keys:  # fmt: skip
    """Fill in the measures of each row, and return a key for its text.

    ``words`` are those of the rows, and ``each`` is the probability of each of their symbols. The
    document's counts hold the row ``original[r]`` in the place of row r, so that is taken off.
    """
    sources = language.sources
    bounds = words.start.searchsorted(candidates.bounds)
    counts = language.counts_by_source(np.concatenate((words.key, words.cased_key)))
    sizes = np.array([*(source.size for source in sources.clean), language.own_size], float)
    weighed = _weigh_words(candidates, words, bounds, each, counts, sizes, sources.listed)
    _add_words(measures, words, bounds, weighed)
    keys = span_keys(candidates.symbols, candidates.bounds[:-1], candidates.bounds[1:] - 1)
    size = language.own_size + sources.running_size
    pairs, expected = _pairs(candidates, words.key, bounds, weighed, size)
    asked = np.concatenate((keys, pairs))
    counted = sources.clean_count(asked), language.document_count(asked)
    _add_spans(measures, candidates.original, asked, *counted, expected)
    return keys


@kernel
def _weigh_words(
    candidates: Candidates, words: Words, bounds: Ints, each: NDArray[np.float32], counts: Floats,
    sizes: Floats, listed: NDArray[np.bool_],
) -> Records:  # fmt: skip
    """A ``_WORD`` for each word. Row r has the words ``bounds[r]:bounds[r + 1]``.

    ``counts`` has shape (n_sources, 2 * n_words): by key, then by cased key.
    A word's probability mixes its share in each source with that of its spelling.
    """
    n, own = len(words.key), len(sizes) - 1
    weighed, shares = np.zeros(n, _WORD), np.empty((own + 2, n))
    as_read = _count_as_read(words.key, bounds, candidates.original)
    cased_as_read = _count_as_read(words.cased_key, bounds, candidates.original)
    for w in range(n):
        word = weighed[w]
        word.in_text = word.document = max(counts[own, w] - as_read[w], 0.0)
        word.cased = max(counts[own, n + w] - cased_as_read[w], 0.0)
        for k in range(own):
            shares[k, w] = counts[k, w] / sizes[k]
            word.clean += counts[k, w]
            word.cased += counts[k, n + w]
            word.in_text += counts[k, w] * (not listed[k])
        shares[own, w], shares[own + 1, w] = word.document / sizes[own], _spelled(words, each, w)
    weights = mixing_weights(shares, bounds[len(candidates.drafts)])
    for w in range(n):
        word = weighed[w]
        for k in range(own):
            word.share += weights[k] * shares[k, w]
        repeats = weights[own] * shares[own, w] * (_OWN_TYPE_WEIGHT if as_read[w] else 1.0)
        word.known = word.share + repeats
        word.boost = word.known / shares[own + 1, w] + weights[own + 1]
    return weighed


@inline
def _spelled(words: Words, each: NDArray[np.float32], w: int) -> float:
    """The probability of a word's symbols, with any of the few that could end it."""
    p = 1.0
    for at in range(words.start[w], words.end[w] + 1):
        p = max(p * each[at], 1e-260)
    return p / (0.8 if words.folded[words.end[w]] == SPACE else 0.03)


@kernel
def _count_as_read(keys: Keys, bounds: Ints, original: Ints) -> Floats:
    """How often each word of each row stands in the same span as read: that is no evidence."""
    counts = np.zeros(len(keys))
    for r in range(len(original)):
        for word in range(bounds[r], bounds[r + 1]):
            for read in range(bounds[original[r]], bounds[original[r] + 1]):
                counts[word] += keys[word] == keys[read]
    return counts


@bare_kernel
def _add_words(measures: Records, words: Words, bounds: Ints, weighed: Records) -> None:
    """Sum up the words of each row. Without any, each least value is -1."""
    for r in range(len(measures)):
        row = measures[r]
        share = clean = document = cased = shortest = np.inf
        for w in range(bounds[r], bounds[r + 1]):
            word = weighed[w]
            row.n_words += 1
            row.words += np.log(word.boost)
            row.unigram += np.log(word.known + 1e-9)
            row.casing += np.log((word.cased + 0.5) / (word.in_text + 1))
            row.unknown += word.clean + word.document == 0
            row.unlisted += word.clean == 0
            share, clean = min(share, word.share), min(clean, word.clean)
            document, cased = min(document, word.document), min(cased, word.cased)
            shortest = min(shortest, words.end[w] - words.start[w])
        if row.n_words:
            row.least_share, row.least_clean = np.log(share * 1e8 + 1), np.log(clean + 1)
            row.least_document, row.least_cased = np.log(document + 1), np.log(cased + 1)
            row.shortest = shortest
        else:
            row.least_share = row.least_clean = row.least_document = row.least_cased = -1
            row.shortest = -1


@kernel
def _pairs(
    candidates: Candidates, keys: Keys, bounds: Ints, weighed: Records, size: float
) -> tuple[Keys, Floats]:
    """The pair of words at the left edge of each row, and then that at the right edge.

    Also returns how often each would occur by chance. The neighbours are the nearest words of the
    draft, across tokens that hold none. A row without a word leaves them beside each other.
    Beyond either end of the text, its first word stands in.
    """
    drafts, n = candidates.drafts, len(candidates.first)
    before, after = np.zeros(len(drafts) + 1, np.int64), np.zeros(len(drafts) + 1, np.int64)
    for token in range(len(drafts)):
        low, high = bounds[drafts[token]], bounds[drafts[token] + 1]
        before[token + 1] = high - 1 if high > low else before[token]
    for token in range(len(drafts) - 1, -1, -1):
        low, high = bounds[drafts[token]], bounds[drafts[token] + 1]
        after[token] = low if high > low else after[token + 1]
    pairs, expected = np.zeros(2 * n, np.uint64), np.zeros(2 * n)
    for r in range(n if len(keys) else 0):
        left, right = before[candidates.first[r]], after[candidates.last[r] + 1]
        opening, closing = (bounds[r], bounds[r + 1] - 1)
        if closing < opening:
            opening, closing = right, left
        for at, one, other in ((r, left, opening), (n + r, closing, right)):
            pairs[at] = pair_key(keys[one], keys[other])
            expected[at] = weighed[one].in_text * weighed[other].in_text / size
    return pairs, expected


@bare_kernel
def _add_spans(
    measures: Records, original: Ints, keys: Keys, clean: Floats, document: Floats, expected: Floats
) -> None:
    """Note the counts of three runs of keys: the rows' own, and those from ``_pairs``."""
    n = len(measures)

    def elsewhere(run: int, r: int) -> float:
        itself = keys[run * n + r] == keys[run * n + original[r]]
        return float(max(document[run * n + r] - itself, 0.0))

    for r in range(n):
        row = measures[r]
        row.token_clean, row.token_document = np.log(clean[r] + 1), np.log(elsewhere(0, r) + 1)
        left, right = clean[n + r] + elsewhere(1, r), clean[2 * n + r] + elsewhere(2, r)
        row.pair_left = np.log((left + 0.3) / (expected[r] + 0.3))
        row.pair_right = np.log((right + 0.3) / (expected[n + r] + 0.3))
        row.pair_count = np.log((left + 1) * (right + 1))
