"""The rules laid out for the search, and a table of trigrams that tells which are worth trying."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ocrfix.correction.context.mixture import Records
from ocrfix.jit import bare_kernel, step
from ocrfix.model.context.characters import BREAK, DASH, TRAITS, describe
from ocrfix.model.context.ngrams import Nodes
from ocrfix.model.context.rules import BITS, MAX_RULE, SYMBOL_MASK, Rules
from ocrfix.model.context.tally import Tally, count_in, joined, pair_key

N_TRIGRAMS = 1 << 17

_UNIT, _CERTAIN = 16, 110
"""A trigram's entry counts in sixteenths of a nat, from 0 for one unseen up to certainty."""
_CHANCE = np.exp(-np.arange(2 * _CERTAIN + 1) / _UNIT)

_ENTRY = np.dtype(
    [
        ("read", "i8"), ("printed", "i8"), ("folded", "i8"), ("p", "f8"), ("worth", "f8"),
        ("number", "i4"), ("shift", "i2"), ("breaks", "?"),
    ],
    align=True,
)  # fmt: skip
"""A rule with its ``number``. ``folded`` is what it prints as the language models see it, in
``shift`` bits, and ``breaks`` says that this ends in a break mark."""


class Channel(NamedTuple):
    """The rules, and how far the search goes with them.

    ``entries`` are sorted by what they read and then by falling worth, between two that read
    nothing possible, and ``starts`` is a tally of where each run begins. A reading is kept while
    its odds against the text as read reach ``least``, and ``beam`` times those of the best.
    """

    rules: Rules
    entries: Records
    starts: Records
    least: float
    beam: float


_WIDE, _NARROW = np.array([2e-3, 3e-3]), np.array([2e-2, 1.5e-2])
"""The search's least odds and its beam, with no misreadings counted and with very many. Rules from
few counts understate what the engine does, so the search has to look further."""
_HALFWAY = 700


def channel_of(rules: Rules) -> Channel:
    order = np.lexsort((-rules["worth"], rules["read"]))
    entries = np.zeros(len(rules) + 2, _ENTRY)
    entries["read"], listed = -1, entries[1:-1]
    for name in ("read", "printed", "p", "worth"):
        listed[name] = rules[name][order]
    shifts = BITS * np.arange(MAX_RULE)
    printed = listed["printed"][:, None] >> shifts & SYMBOL_MASK
    describe(map(chr, set(printed.ravel().tolist()) - {0}))
    lengths = np.count_nonzero(printed, axis=1)
    listed["folded"] = (np.where(printed, TRAITS["folded"][printed], 0) << shifts).sum(axis=1)
    listed["number"], listed["shift"] = order, BITS * lengths
    listed["breaks"] = printed[np.arange(len(rules)), lengths - 1] == BREAK
    reads, firsts = np.unique(listed["read"], return_index=True)
    starts = Tally.of(joined(reads, reads), firsts.astype(float) + 1).slots
    untried = _HALFWAY / (_HALFWAY + rules["seen"].sum())
    return Channel(rules, entries, starts, *(_NARROW * (_WIDE / _NARROW) ** untried).tolist())


@step
def first_entry(channel: Channel, read: np.int64) -> np.uint64:
    """Where the rules that read these packed symbols start, if there are any."""
    return np.uint64(count_in(channel.starts, pair_key(read, read)))


@step
def _trigram(first: int, second: int, third: int) -> np.uint64:
    return np.uint64((first * 7919 + second) * 1009 + third * 29 & N_TRIGRAMS - 1)


@bare_kernel
def note_trigrams(nodes: Nodes, table: NDArray[np.uint8]) -> None:
    """Raise each trigram's entry to its probability in a model."""
    for a in range(nodes[0].children, nodes[1].children):
        for b in range(nodes[a].children, nodes[a + 1].children):
            for c in range(nodes[b].children, nodes[b + 1].children):
                at = _trigram(nodes[a].symbol, nodes[b].symbol, nodes[c].symbol)
                p = min(0.8, 0.8 * nodes[c].p + 0.003)
                table[at] = max(table[at], int(_CERTAIN + _UNIT * np.log(p)))


@step
def _cost(trigrams: NDArray[np.uint8], first: int, second: int, third: int) -> int:
    """Integers let this compile without a branch. A hyphen may be silent, so it costs nothing."""
    judged = (first != DASH) & (second != DASH) & (third != DASH) & (third != 0)
    return int(_CERTAIN - trigrams[_trigram(first, second, third)]) * judged


@step
def chance_of(trigrams: NDArray[np.uint8], first: int, second: int, packed: int) -> float:
    """About how likely one or two packed symbols are after two others, all of them folded."""
    third, fourth = packed & SYMBOL_MASK, packed >> BITS & SYMBOL_MASK
    cost = _cost(trigrams, first, second, third) + _cost(trigrams, second, third, fourth)
    return float(_CHANCE[np.uint64(cost)])
