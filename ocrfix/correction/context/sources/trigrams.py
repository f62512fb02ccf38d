"""A small table of trigrams, which tells the search what is worth asking the models."""

import numpy as np
from numpy.typing import NDArray

from ocrfix.jit import bare_kernel, step
from ocrfix.model.ngrams import Nodes
from ocrfix.text.characters import DASH_CODE, N_CODES, Traits

Trigrams = NDArray[np.uint8]
"""The square root of a symbol's probability after two others, in 255ths, by their three codes."""

_UNSEEN = 8


def no_trigrams() -> Trigrams:
    """A hyphen may be silent, and code 0 is no symbol at all, so neither counts against a text."""
    table = np.full((N_CODES,) * 3, _UNSEEN, np.uint8)
    table[DASH_CODE] = table[:, DASH_CODE] = table[:, :, DASH_CODE] = table[:, :, 0] = 255
    return table.ravel()


@step
def index_of(first: int, second: int, third: int) -> np.uint64:
    return np.uint64((first * N_CODES + second) * N_CODES + third)


@step
def chance(root: int) -> float:
    """The probability that an entry stands for."""
    return root * root * (1 / 255**2)


@bare_kernel
def note_trigrams(nodes: Nodes, traits: Traits, table: Trigrams) -> None:
    """Raise each trigram's entry to its probability in a model."""

    def code(node: int) -> int:
        return int(traits[nodes[node].symbol].code)

    for a in range(nodes[0].children, nodes[1].children):
        for b in range(nodes[a].children, nodes[a + 1].children):
            for c in range(nodes[b].children, nodes[b + 1].children):
                at, p = index_of(code(a), code(b), code(c)), 0.8 * min(nodes[c].p, 1.0) + 0.003
                table[at] = max(table[at], int(255 * p**0.5))
