"""The rules laid out for the search."""

from typing import NamedTuple

import numpy as np

from ocrfix.correction.context.mixture import Records
from ocrfix.jit import step
from ocrfix.model.context.characters import BREAK, N_CODES, TRAITS, describe
from ocrfix.model.context.rules import BITS, MAX_RULE, SYMBOL_MASK, Rules
from ocrfix.model.context.tally import Tally, count_in, joined, pair_key

_ENTRY = np.dtype(
    [
        ("read", "i8"), ("printed", "i8"), ("p", "f8"), ("worth", "f8"),
        ("number", "i4"), ("codes", "u4"), ("place", "u2"), ("breaks", "?"),
    ],
    align=True,
)  # fmt: skip
"""A rule with its ``number``. ``codes`` is what it prints as an index into the trigrams, to which
the next symbol's code adds ``place`` times itself. ``breaks`` says that it ends in a break mark."""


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


_WIDE, _NARROW = np.array([2e-3, 3e-3]), np.array([2e-2, 1e-2])
"""The search's least odds and its beam, with no misreadings counted and with very many. Rules from
few counts understate what the engine does, so the search has to look further."""
_HALFWAY = 700


def channel_of(rules: Rules) -> Channel:
    order = np.lexsort((-rules["worth"], rules["read"]))
    entries = np.zeros(len(rules) + 2, _ENTRY)
    entries["read"], listed = -1, entries[1:-1]
    for name in ("read", "printed", "p", "worth"):
        listed[name] = rules[name][order]
    printed = listed["printed"][:, None] >> BITS * np.arange(MAX_RULE) & SYMBOL_MASK
    describe(map(chr, set(printed.ravel().tolist()) - {0}))
    lengths = np.count_nonzero(printed, axis=1)
    places = np.array([N_CODES**2, N_CODES, 1, 0])
    listed["codes"] = (TRAITS["code"][printed] * (printed > 0) * places[:-1]).sum(axis=1)
    listed["number"], listed["place"] = order, places[lengths]
    listed["breaks"] = printed[np.arange(len(rules)), lengths - 1] == BREAK
    reads, firsts = np.unique(listed["read"], return_index=True)
    starts = Tally.of(joined(reads, reads), firsts.astype(float) + 1).slots
    untried = _HALFWAY / (_HALFWAY + rules["seen"].sum())
    return Channel(rules, entries, starts, *(_NARROW * (_WIDE / _NARROW) ** untried).tolist())


@step
def first_entry(channel: Channel, read: np.int64) -> np.uint64:
    """Where the rules that read these packed symbols start, if there are any."""
    return np.uint64(count_in(channel.starts, pair_key(read, read)))
