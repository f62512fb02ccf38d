"""The words of a source as a trie, and a character model of the words that it may lack."""

from typing import NamedTuple

import numpy as np

from ocrfix.arrays import Floats, Ints, Records
from ocrfix.jit import kernel
from ocrfix.model.ngrams import Nodes, build_ngrams
from ocrfix.text.characters import LOWER, MARK, SHARP_S, SPACE, TRAITS, Symbols
from ocrfix.text.stream import token_starts

PREFIX = np.dtype(
    [("symbol", "i4"), ("child", "i4"), ("sibling", "i4"), ("p", "f4"), ("best", "f4")]
)
"""A node of the trie: its last folded symbol, its first child and next sibling (0 for none), its
probability as a whole word, and that of the likeliest word below it. Likelier siblings come first.
"""

_ORDER = 4
_SPELLED = 350_000
"""The character model reads this many symbols of the commonest words."""
_S = ord("s")


class Vocabulary(NamedTuple):
    """Known words, and a character model in which each of them counts once."""

    trie: Records
    ngrams: Nodes

    @classmethod
    def of(cls, folded: Symbols, p: Floats, *, leave_one_out: bool = False) -> "Vocabulary":
        """``folded`` holds the words, likeliest first, each with a closing space."""
        text = np.concatenate(([SPACE], folded[:_SPELLED]), dtype=np.int32)
        ngrams = build_ngrams(text, _ORDER, leave_one_out=leave_one_out)
        if (is_sharp := folded == SHARP_S).any():  # As in word lists, ß is spelled ss.
            folded = np.where(is_sharp, _S, folded).astype(np.int32).repeat(1 + is_sharp)
        trie, starts = np.zeros(len(folded) + 2, PREFIX), token_starts(folded)
        n = _fill(trie, folded, starts[:-1], p, np.zeros(folded.max(initial=0) + 1, np.int64))
        return cls(trie[: n + 1].copy(), ngrams)

    def letters(self) -> set[str]:
        """The letters that are more than strays: several others follow each."""
        nodes = self.ngrams[1 : self.ngrams["children"][1] + 1]
        symbols = nodes["symbol"][:-1][np.diff(nodes["children"]) >= 4]
        kinds = TRAITS["kind"][symbols]
        return set(map(chr, symbols[(kinds >= LOWER) & (kinds < MARK)].tolist()))


@kernel
def _fill(trie: Records, folded: Symbols, starts: Ints, p: Floats, child_of: Ints) -> int:
    """Fill an empty trie breadth first, so that siblings lie together. Returns its number of nodes.

    A node's words are ``words[low[node]:high[node]]``, likeliest first, and ``at`` has the place of
    each word's next symbol. ``child_of`` is for the latest node that each symbol has made.
    """
    words, at, spare = np.arange(len(starts)), starts.copy(), np.empty(len(starts), np.int64)
    low, high = np.zeros(len(trie), np.int32), np.zeros(len(trie), np.int32)
    node, n, high[0], trie[0].best = 0, 1, len(starts), p[0] if len(starts) else 0.0
    while node < n:
        first = n
        for i in range(low[node], high[node]):
            word = spare[i] = words[i]
            symbol = folded[at[word]]
            if symbol == SPACE:
                trie[node].p += p[word]
                continue
            if child_of[symbol] < first:
                child_of[symbol], trie[n].symbol, trie[n].best, n = n, symbol, p[word], n + 1
            high[child_of[symbol]] += 1
        place = low[node]
        for child in range(first, n):
            low[child], high[child], place = place, place, place + high[child]
            trie[node].child, trie[child].sibling = first, (child + 1) * (child + 1 < n)
        for i in range(low[node], high[node]):
            word = spare[i]
            if folded[at[word]] != SPACE:
                child = child_of[folded[at[word]]]
                words[high[child]], high[child], at[word] = word, high[child] + 1, at[word] + 1
        node += 1
    return n
