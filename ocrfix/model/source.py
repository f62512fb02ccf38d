"""One body of evidence about the language: typed truth, a corpus, a word list or documents."""

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ocrfix.arrays import Floats, Ints, Keys
from ocrfix.limits import MAX_WORD_CHARACTERS
from ocrfix.model.ngrams import Nodes, build_ngrams
from ocrfix.model.vocabulary import Vocabulary
from ocrfix.text.characters import SILENT, SPACE, TRAITS, Symbols, encode
from ocrfix.text.counts import Counts, joined, numbered
from ocrfix.text.stream import token_starts
from ocrfix.text.words import Words, nothing_known, span_keys, words_in

CLEAN_ORDER = 8
LIST_ORDER = 10
DOCUMENT_ORDER = 5

_MANY_WORDS = 1_000_000
"""In a larger text, word pairs and tokens that occur once are not kept."""

LIST_SPELLINGS = 100_000
"""How many of a list's commonest words the character model reads."""


@dataclass(frozen=True)
class LanguageSource:
    """A character model, and counts of words, word pairs, cased words and whole tokens.

    Attributes
    ----------
    size
        The number of words.
    common
        The lowest count among the commonest words, which make up ``common_share`` of the text.
    spellings, shares
        Its words, commonest first, folded and each with a closing space; and each one's share.
    listed
        It comes from a word list, so it counts only words, and knows no punctuation.
    """

    nodes: Nodes
    counts: Counts
    size: float
    common: float
    common_share: float
    spellings: Symbols
    shares: Floats
    listed: bool = False

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary.of(self.spellings, self.shares)

    def fits(self, words: Keys) -> bool:
        """Whether a text has this source's commonest words about as often as the source has."""
        if self.common < 3 and not self.listed:  # Too little text for any word to be common.
            return True
        expected = self.common_share * len(words)
        found = np.count_nonzero(self.counts[words] >= self.common)
        return bool(found >= 0.45 * expected - np.sqrt(expected) - 1)


def text_keys(symbols: Symbols, words: Words) -> list[Keys]:
    """What a source counts: words, cased words, pairs of words, and tokens."""
    starts = token_starts(symbols)
    tokens = span_keys(symbols, starts[:-1], starts[1:] - 1)
    return [words.key, words.cased_key, joined(words.key[:-1], words.key[1:]), tokens]


def passage_keys(words: Words) -> Keys:
    """A key for each word with its two neighbours, to recognise text that was counted before."""
    keys = np.concatenate((words.key[:1], words.key, words.key[-1:]))
    return joined(joined(keys[:-2], keys[1:-1]), keys[2:])


def clean_source(symbols: Symbols) -> LanguageSource:
    words = words_in(symbols, nothing_known, own=True)
    single, *others = text_keys(symbols, words)
    if len(words.key) > _MANY_WORDS:
        others = [keys[Counts.of(keys)[keys] > 1] for keys in others]
    counts = Counts.of(np.concatenate((single, *others))).compact()
    return _running_source(build_ngrams(words.folded, CLEAN_ORDER), counts, words)


def uncorrected_source(symbols: Symbols, known: Callable[[Keys], Floats]) -> LanguageSource:
    """A source for OCR text, which may come back to be corrected."""
    words = words_in(symbols, known, own=True)
    counts = Counts.of(np.concatenate([*text_keys(symbols, words), passage_keys(words)])).compact()
    nodes = build_ngrams(words.folded, DOCUMENT_ORDER, leave_one_out=True)
    return _running_source(nodes, counts, words)


def _running_source(nodes: Nodes, counts: Counts, words: Words) -> LanguageSource:
    each = counts[words.key]
    (firsts,) = (numbered(words.key) == np.arange(len(each))).nonzero()
    ranked = firsts[np.argsort(-each[firsts], kind="stable")]
    known = _spellings(words, ranked, each / max(len(each), 1))
    return LanguageSource(nodes, counts, len(each), *_commonest(each, np.ones(len(each))), *known)


def list_source(
    entries: list[str], counts: Floats, size: float, spellings: int = LIST_SPELLINGS
) -> LanguageSource:
    """A source for words without white space, commonest first, as counted in ``size`` words."""
    symbols = encode(unicodedata.normalize("NFC", " ".join([*entries, ""])))
    words = words_in(symbols, nothing_known)
    entry = np.searchsorted(np.flatnonzero(symbols == SPACE), words.start)
    word_counts = Counts.of(words.key, counts[entry])
    folded, lengths = _laid_out(words, np.arange(len(entry))[:spellings])
    weights = np.repeat(counts[entry[:spellings]], lengths).astype(np.float32)
    nodes = build_ngrams(
        np.concatenate(([SPACE], folded), dtype=np.int32),
        LIST_ORDER,
        weights=np.concatenate(([1], weights), dtype=np.float32),
    )
    known = _spellings(words, np.arange(len(entry)), counts[entry] / size)
    return LanguageSource(nodes, word_counts, size, *_commonest(counts, counts), *known, True)


def _laid_out(words: Words, chosen: Ints) -> tuple[Symbols, Ints]:
    """Some words, folded, with a space after each; and the number of symbols that each takes."""
    lengths = words.end[chosen] - words.start[chosen] + 1
    ends = np.cumsum(lengths)
    folded = words.folded[
        np.arange(lengths.sum()) + np.repeat(words.end[chosen] + 1 - ends, lengths)
    ]
    folded[ends - 1] = SPACE
    return folded, lengths


def _spellings(words: Words, ranked: Ints, shares: Floats) -> tuple[Symbols, Floats]:
    ranked = ranked[(words.end - words.start)[ranked] <= MAX_WORD_CHARACTERS]
    folded = _laid_out(words, ranked)[0]
    return folded[(folded != SILENT) & (TRAITS["bare"][folded] != 0)], shares[ranked]


def _commonest(counts: Floats, weights: Floats) -> tuple[float, float]:
    """The count from which words make up two fifths of the text, and their exact share."""
    if not len(counts):
        return 1.0, 0.0
    order = np.argsort(-counts)
    share = np.cumsum(weights[order]) / weights.sum()
    common = counts[order[np.searchsorted(share, 0.4)]]
    return float(common), float(weights[counts >= common].sum() / weights.sum())
