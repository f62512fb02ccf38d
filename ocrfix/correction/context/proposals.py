"""Propose readings for a document's tokens, and spell them out."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ocrfix.correction.context.channel import Channel
from ocrfix.correction.context.guide import Guide
from ocrfix.correction.context.mixture import Ints, Records
from ocrfix.correction.context.moves import CHANGE, Text
from ocrfix.correction.context.search import CANDIDATE, DRAFT_ODDS, new_scratch, search
from ocrfix.correction.context.spans import owners
from ocrfix.jit import inline, kernel
from ocrfix.model.context.characters import (
    BREAK,
    DASH,
    SPACE,
    TRAITS,
    Symbols,
    decode,
    encode,
)
from ocrfix.model.context.rules import BITS, MAX_RULE, SYMBOL_MASK
from ocrfix.model.context.stream import Stream
from ocrfix.model.context.tally import Floats, joined, numbered


class Readings(NamedTuple):
    """Readings of spans of tokens: each token as read, longer spans as read, then the candidates.

    Attributes
    ----------
    first, last
        The tokens that a reading covers.
    original
        The reading of the same span as the engine read it.
    changes, change_bounds
        Reading ``r`` makes ``changes[change_bounds[r]:change_bounds[r + 1]]``.
    makers, rule_numbers
        For each change, the number of its candidate among the candidates, and the first change
        that reads and prints the same.
    symbols, bounds
        Its text, with a closing space, is ``symbols[bounds[r]:bounds[r + 1]]``.
    drafts
        For each token, the reading that the search took for the best.
    odds
        The search's odds of each candidate against the text as read.
    """

    first: Ints
    last: Ints
    original: Ints
    changes: Records
    change_bounds: Ints
    makers: Ints
    rule_numbers: Ints
    symbols: Symbols
    bounds: Ints
    drafts: Ints
    odds: Floats
    n_originals: int

    @property
    def candidates(self) -> slice:
        return slice(self.n_originals, None)

    @property
    def n_candidates(self) -> int:
        return len(self.odds)

    @property
    def n_tokens(self) -> int:
        return len(self.drafts)

    @property
    def spans(self) -> tuple[Ints, Ints]:
        """The first and last token of each candidate."""
        return self.first[self.n_originals :], self.last[self.n_originals :]

    def as_written(self, stream: Stream, chosen: Ints) -> list[str]:
        """Readings with the document's own white space, break marks and unchanged characters."""
        source = encode(stream.source[stream.origin[0] : stream.origin[-1]])
        text, bounds = _spell(
            source, stream.origin - stream.origin[0], stream.starts[self.first[chosen]],
            stream.starts[self.last[chosen] + 1] - 1, self.changes, self.change_bounds[chosen],
            self.change_bounds[chosen + 1], True,
        )  # fmt: skip
        whole, edges = decode(text), bounds.tolist()
        return [whole[start:end] for start, end in pairwise(edges)]


@inline
def spans_of(readings: Readings) -> tuple[Ints, Ints]:
    """``Readings.spans`` for kernels, which see only the fields."""
    return readings.first[readings.n_originals :], readings.last[readings.n_originals :]


def propose(stream: Stream, guide: Guide, channel: Channel) -> Readings:
    mixture, trigrams, folded = guide
    states = np.zeros((len(folded) + 1, len(mixture.weights) + 1), np.int32)
    as_read = np.empty(len(folded), np.float32)
    text = Text(stream.symbols, folded, stream.freedom, stream.starts, states, as_read, trigrams)
    scratch, token, found, made = new_scratch(mixture), 0, [], []
    while token < stream.n_tokens:
        candidates = np.empty(2 * stream.n_tokens + 100, CANDIDATE)
        changes = np.empty(2 * len(candidates), CHANGE)
        token, n, n_changes = search(
            mixture, channel, TRAITS, text, scratch, token, candidates, changes
        )
        found.append(candidates[:n])
        made.append(changes[:n_changes])
    candidates, changes = _in_one(found), _in_one(made)
    first, last, original, change_bounds, drafts = _lay_out(candidates, stream.n_tokens)
    symbols, bounds = _spell(
        stream.symbols, np.arange(len(stream.symbols) + 1), stream.starts[first],
        stream.starts[last + 1], changes, change_bounds[:-1], change_bounds[1:], False,
    )  # fmt: skip
    n_originals = len(first) - len(candidates)
    return Readings(
        first, last, original, changes, change_bounds, owners(change_bounds[n_originals:]),
        numbered(joined(changes["read"], changes["printed"])), symbols, bounds, drafts,
        candidates["odds"].copy(), n_originals,
    )  # fmt: skip


def _in_one(parts: list[Records]) -> Records:
    """Most often there is one part, and numpy takes long to compare the types of records."""
    return parts[0].copy() if len(parts) == 1 else np.concatenate(parts)


@kernel
def _lay_out(candidates: Records, n_tokens: int) -> tuple[Ints, Ints, Ints, Ints, Ints]:
    """``first``, ``last``, ``original``, ``change_bounds`` and ``drafts`` of the readings.

    The candidates come by their first token, and the best of each token first.
    """
    room = n_tokens + 2 * len(candidates)
    first, last, original = np.arange(room), np.arange(room), np.arange(room)
    as_read, n_originals = np.empty(len(candidates), np.int64), n_tokens
    latest = np.zeros(n_tokens, np.int64)  # The latest longer span to end at each token, or 0.
    for c in range(len(candidates)):
        start, end = candidates[c].first, candidates[c].last
        if end > start and (not latest[end] or first[latest[end]] != start):
            first[n_originals], last[n_originals], latest[end] = start, end, n_originals
            n_originals += 1
        as_read[c] = latest[end] if end > start else start
    n = n_originals + len(candidates)
    change_bounds, drafts = np.zeros(n + 1, np.int64), np.arange(n_tokens)
    for c in range(len(candidates)):
        found, r = candidates[c], n_originals + c
        first[r], last[r], original[r] = found.first, found.last, as_read[c]
        change_bounds[r + 1] = change_bounds[r] + found.n_changes
        best = c == 0 or found.first > candidates[c - 1].first
        if best and found.last == found.first and found.odds > DRAFT_ODDS:
            drafts[found.first] = r
    return first[:n], last[:n], original[:n], change_bounds, drafts


@kernel
def _spell(
    source: Symbols, origin: Ints, start: Ints, end: Ints, changes: NDArray[np.void], low: Ints,
    high: Ints, as_written: bool,
) -> tuple[Symbols, Ints]:  # fmt: skip
    """Copy spans of the stream from ``source``, making changes ``low`` to ``high`` in each."""
    room = 0
    for r in range(len(start)):
        room += origin[end[r]] - origin[start[r]] + 2 * MAX_RULE * (high[r] - low[r])
    out, bounds, n = np.empty(room, np.int32), np.zeros(len(start) + 1, np.int64), 0
    for r in range(len(start)):
        at = start[r]
        for c in range(low[r], high[r] + 1):
            for i in range(origin[at], origin[changes[c].at if c < high[r] else end[r]]):
                out[n], n = source[i], n + 1
            if c == high[r]:
                break
            at, rest = changes[c].at + changes[c].length, changes[c].printed
            while rest:
                symbol, rest = rest & SYMBOL_MASK, rest >> BITS
                out[n], n = DASH if as_written and symbol == BREAK else symbol, n + 1
                if as_written and symbol == BREAK:
                    if (
                        not rest
                        and changes[c].read >> BITS * max(changes[c].length - 1, 0) == SPACE
                    ):
                        at -= 1  # The gap may be a line end, so it is copied.
                    else:
                        out[n], n = SPACE, n + 1
        bounds[r + 1] = n
    return out[:n], bounds
