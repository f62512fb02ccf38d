"""The noisy channel: how likely the engine is to read one string as another."""

from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from ocrfix.arrays import Records
from ocrfix.jit import step
from ocrfix.model.confusions import (
    BITS,
    MAX_SIDE,
    SYMBOL_MASK,
    Confusion,
    ConfusionTable,
    confusions_of,
)
from ocrfix.text.characters import BREAK, N_CODES, TRAITS, describe
from ocrfix.text.counts import Counts, count_in, joined, pair_key

GUESS = -1
"""Stands for the confusion of a change that the table lacks."""
P_GUESS = 1e-4
"""The chance that a letter is lost, that a stray one appears, or that one is read as any other."""
P_ACCENT = 1e-3
"""The chance that a letter is read with another accent or in the other case."""

_INDEXED = np.dtype(
    [
        ("read", "i8"), ("printed", "i8"), ("p", "f8"), ("worth", "f8"),
        ("number", "i4"), ("codes", "u4"), ("place", "u2"), ("breaks", "?"),
    ],
    align=True,
)  # fmt: skip
"""Row ``number`` of the table. ``codes + place * c`` is the index among the trigrams of what was
printed, followed by a symbol with code c. ``breaks`` says that it ends in a break mark."""

_WIDE, _NARROW = np.array([2e-3, 3e-3]), np.array([2.5e-2, 2e-2])
"""The search's least odds and its beam, with no misreadings counted and with very many. A table
from few counts understates what the engine does, so the search has to look further."""
_HALFWAY = 700

Explanation = tuple[float, tuple[tuple[str, str, float, int], ...]]
"""A probability, and the ``(printed, read, p, confusion)`` changes whose product it is."""


class ChannelIndex(NamedTuple):
    """A table laid out for the search.

    ``confusions`` are sorted by what was read and then by falling worth, with a sentinel at each
    end. ``starts`` maps what was read to its first row. A candidate is kept while its odds against
    the text as read reach ``least``, and ``beam`` times those of the best.
    """

    confusions: Records
    starts: Records
    least: float
    beam: float


class Channel:
    """A table of confusions, with guesses for those that it lacks."""

    def __init__(self, table: ConfusionTable) -> None:
        self.table, self.index = table, _index(table)

    @cached_property
    def rows(self) -> dict[Confusion, tuple[float, int]]:
        """The probability and the row of each ``(printed, read)`` confusion."""
        return {c: (p, k) for k, (c, (p, _, _)) in enumerate(confusions_of(self.table).items())}

    @cached_property
    def chances(self) -> dict[Confusion, float]:
        return {confusion: p for confusion, (p, _) in self.rows.items()}


@lru_cache(maxsize=1 << 15)
def explain(channel: Channel, printed: str, read: str) -> Explanation:
    """The likeliest run of changes by which one short string is read as another."""
    best: Explanation = (float(not printed and not read), ())
    for i in range(min(len(printed), MAX_SIDE) + 1):
        for j in range(not i, min(len(read), MAX_SIDE) + 1):
            a, b = printed[:i], read[:j]
            if (a, b) in channel.rows or max(i, j) == 1:
                akin = i == j == 1 and TRAITS["bare"][ord(a)] == TRAITS["bare"][ord(b)]
                guess = 1.0 if a == b else P_ACCENT if akin else P_GUESS
                p, row = channel.rows.get((a, b), (guess, GUESS))
                rest, changes = explain(channel, printed[i:], read[j:])
                if p * rest > best[0]:
                    best = p * rest, ((a, b, p, row), *changes)
    return best


def _index(table: ConfusionTable) -> ChannelIndex:
    order = np.lexsort((-table["worth"], table["read"]))
    confusions = np.zeros(len(table) + 2, _INDEXED)
    confusions["read"], listed = -1, confusions[1:-1]
    for name in ("read", "printed", "p", "worth"):
        listed[name] = table[name][order]
    printed = listed["printed"][:, None] >> BITS * np.arange(MAX_SIDE) & SYMBOL_MASK
    describe(map(chr, set(printed.ravel().tolist()) - {0}))
    lengths = np.count_nonzero(printed, axis=1)
    places = np.array([N_CODES**2, N_CODES, 1, 0])
    listed["codes"] = (TRAITS["code"][printed] * (printed > 0) * places[:-1]).sum(axis=1)
    listed["number"], listed["place"] = order, places[lengths]
    listed["breaks"] = printed[np.arange(len(table)), lengths - 1] == BREAK
    reads, firsts = np.unique(listed["read"], return_index=True)
    starts = Counts.of(joined(reads, reads), firsts.astype(float) + 1).slots
    untried = _HALFWAY / (_HALFWAY + table["seen"].sum())
    return ChannelIndex(confusions, starts, *(_NARROW * (_WIDE / _NARROW) ** untried).tolist())


@step
def first_confusion(channel: ChannelIndex, read: np.int64) -> np.uint64:
    """The first row in which these packed symbols were read, or else the sentinel, 0."""
    return np.uint64(count_in(channel.starts, pair_key(read, read)))
