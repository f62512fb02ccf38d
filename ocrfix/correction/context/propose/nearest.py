"""Propose the nearest known words for an unknown word that the search could not mend."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cpdist

from ocrfix.arrays import Ints
from ocrfix.correction.context.propose.beam import searched
from ocrfix.correction.context.propose.candidates import Proposal
from ocrfix.correction.context.section import Section
from ocrfix.correction.context.sources.language import SourceSet
from ocrfix.correction.context.sources.mixture import bits_set
from ocrfix.jit import kernel
from ocrfix.limits import MAX_WORD_CHARACTERS
from ocrfix.text.characters import Symbols, decode
from ocrfix.text.stream import token_starts

MAX_EDITS, _LETTERS_PER_EDIT = 3, 3
_SHORTEST = 6
"""A shorter word is allowed one edit at most, which the search has tried."""
_GOOD_ODDS = 1.0
"""With a candidate of these odds from the search, a word needs no other."""
_STRANGE = 3.2
"""An unknown word is mostly right, unless its symbols surprise by this many nats on average."""
_MOST = 2
_MOST_KNOWN = 400_000
"""So many symbols of each source's commonest words are searched."""


class WordIndex(NamedTuple):
    """Words sorted by length, with bit masks that rule out most of them at little cost.

    Word k is number ``rank[k]`` of its list, and lies in ``text`` from ``start[k]``.
    ``masks`` has shape (3, n_words): 32 bits for its letters, and 64 for its pairs of letters.
    """

    text: str
    rank: Ints
    start: Ints
    length: Ints
    masks: NDArray[np.uint32]

    @classmethod
    def of(cls, symbols: Symbols, start: Ints, end: Ints) -> "WordIndex":
        rank = (end - start).astype(np.uint8).argsort(kind="stable")
        start, end = start[rank], end[rank]
        return cls(decode(symbols), rank, start, end - start, _masks(symbols, start, end))

    def words(self, numbers: Ints) -> list[str]:
        spans = zip(self.start[numbers].tolist(), self.length[numbers].tolist(), strict=True)
        return [self.text[start : start + length] for start, length in spans]


def nearest_words(section: Section) -> list[Proposal]:
    stream, language = section.stream, section.languages.searching
    words, ((spans, _), as_read) = language.words, searched(section)
    lengths, log_p = words.end - words.start, np.log(as_read).cumsum(dtype=float)
    strange = log_p[words.end] - log_p[words.start] < -_STRANGE * lengths
    (asked,) = (strange & (lengths >= _SHORTEST) & (lengths <= MAX_WORD_CHARACTERS)).nonzero()
    mended, good = np.zeros(stream.n_tokens, np.bool_), spans["odds"] >= _GOOD_ODDS
    mended[spans["first"][good]] = mended[spans["last"][good]] = True
    tokens = stream.starts.searchsorted(words.start[asked], "right") - 1
    left = ~mended[tokens] & (language.count(words.key[asked]) <= 1)  # Only its own occurrence.
    asked, tokens = asked[left], tokens[left]
    if not (len(asked) and language.sources.clean):
        return []
    start, end, proposals = words.start[asked], words.end[asked], []
    for k, folded, known in nearest(
        WordIndex.of(words.folded, start, end), _known(language.sources)
    ):
        token, read = int(tokens[k]), stream.text[start[k] : end[k]]
        word = Levenshtein.editops(folded, known).apply(
            read, known.upper() if read.isupper() else known
        )
        before = stream.text[stream.starts[token] : start[k]]
        after = stream.text[end[k] : stream.starts[token + 1]]
        proposals.append(Proposal(token, token, before + word + after, 0.01))
    return proposals


def nearest(asked: WordIndex, known: WordIndex) -> list[tuple[int, str, str]]:
    """The rank and text of each asked word, with the first few known words that are nearest."""
    edits = np.minimum(asked.length // _LETTERS_PER_EDIT, MAX_EDITS)
    first = known.length.searchsorted(np.arange(MAX_WORD_CHARACTERS + MAX_EDITS + 2))
    pairs, n = np.empty((2, 0), np.int64), 200 * len(edits)
    while n > pairs.shape[1]:
        pairs = np.empty((2, n), np.int64)
        n = _possible(asked.masks, asked.length, edits, known.masks, first, pairs)
    ones, others = pairs[:, :n]
    texts = asked.words(ones), known.words(others)
    distance = cpdist(*texts, scorer=Levenshtein.distance, score_cutoff=MAX_EDITS)
    least = edits.copy()
    np.minimum.at(least, ones, distance)
    (found,) = (distance == least[ones]).nonzero()
    found = found[np.lexsort((known.rank[others[found]], ones[found]))]
    found = found[np.arange(len(found)) - ones[found].searchsorted(ones[found]) < _MOST]
    return [(asked.rank[ones[k]], texts[0][k], texts[1][k]) for k in found.tolist()]


@lru_cache(maxsize=4)
def _known(sources: SourceSet) -> WordIndex:
    commonest = [source.spellings[:_MOST_KNOWN] for source in sources.clean]
    symbols = np.concatenate([part[: token_starts(part)[-1]] for part in commonest])
    starts = token_starts(symbols)
    return WordIndex.of(symbols, starts[:-1], starts[1:] - 1)


@kernel
def _masks(symbols: Symbols, start: Ints, end: Ints) -> NDArray[np.uint32]:
    masks = np.zeros((3, len(start)), np.uint32)
    for k in range(len(start)):
        before = 0
        for at in range(start[k], end[k] + 1):
            symbol = symbols[at] if at < end[k] else 0
            pair = (before * 1021 + symbol) * 2654435761 >> 20 & 63
            masks[0, k] |= 1 << (symbol & 31)
            masks[1 + pair // 32, k] |= 1 << pair % 32
            before = symbol
    return masks


@kernel
def _possible(
    asked: NDArray[np.uint32], lengths: Ints, edits: Ints, known: NDArray[np.uint32], first: Ints,
    pairs: Ints,
) -> int:  # fmt: skip
    """Count the asked and known words that may be near, and list as many as ``pairs`` can hold.

    An edit takes away one letter and two pairs of letters at most. ``first[n]`` is the first known
    word of length n.
    """
    n = 0
    for a in range(len(lengths)):
        letters, k = asked[0, a], edits[a]
        for size in range(lengths[a] - k, lengths[a] + k + 1):
            lost, gained = k - max(size - lengths[a], 0), k - max(lengths[a] - size, 0)
            for b in range(np.uint64(first[size]), np.uint64(first[size + 1])):
                if (bits_set(letters & ~known[0, b]) > lost) | (
                    bits_set(known[0, b] & ~letters) > gained
                ):
                    continue
                gone = bits_set(asked[1, a] & ~known[1, b]) + bits_set(asked[2, a] & ~known[2, b])
                new = bits_set(known[1, b] & ~asked[1, a]) + bits_set(known[2, b] & ~asked[2, a])
                if gone <= k + lost and new <= k + gained:
                    if n < pairs.shape[1]:
                        pairs[0, n], pairs[1, n] = a, b
                    n += 1
    return n
