"""The words of a source as a trie, and a character model of the words that it may lack."""

from typing import NamedTuple

import numpy as np

from ocrfix.arrays import Floats, Records
from ocrfix.jit import kernel
from ocrfix.model.ngrams import Nodes, build_ngrams
from ocrfix.text.characters import LOWER, MARK, SHARP_S, SPACE, TRAITS, Symbols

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
        trie = np.zeros(len(folded) + np.count_nonzero(folded == SHARP_S) + 2, PREFIX)
        text = np.concatenate(([SPACE], folded[:_SPELLED]), dtype=np.int32)
        ngrams = build_ngrams(text, _ORDER, leave_one_out=leave_one_out)
        return cls(trie[: _insert(trie, folded, p) + 1].copy(), ngrams)

    def letters(self) -> set[str]:
        """The letters that are more than strays: several others follow each."""
        nodes = self.ngrams[1 : self.ngrams["children"][1] + 1]
        symbols = nodes["symbol"][:-1][np.diff(nodes["children"]) >= 4]
        kinds = TRAITS["kind"][symbols]
        return set(map(chr, symbols[(kinds >= LOWER) & (kinds < MARK)].tolist()))


@kernel
def _insert(trie: Records, folded: Symbols, p: Floats) -> int:
    """Fill an empty trie, and return its number of nodes. As in word lists, ß is spelled ss."""
    n, node, word = 1, 0, 0
    for symbol in folded:
        if symbol == SPACE:
            trie[node].p += p[word]
            trie[0].best, node, word = p[0], 0, word + 1
            continue
        letter = _S if symbol == SHARP_S else symbol
        for _ in range(1 + (symbol == SHARP_S)):
            elder, child = 0, trie[node].child
            while child and trie[child].symbol != letter:
                elder, child = child, trie[child].sibling
            if not child:
                child, n = n, n + 1
                trie[child].symbol, trie[child].best = letter, p[word]
                if elder:
                    trie[elder].sibling = child
                else:
                    trie[node].child = child
            node = child
    return n
