"""What proposers hand in, and the table of candidates that `merge` makes of it."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ocrfix.arrays import Floats, Ints, Records
from ocrfix.jit import inline, kernel, step
from ocrfix.model.confusions import BITS, MAX_SIDE, SYMBOL_MASK
from ocrfix.text.characters import BREAK, DASH, SPACE, Symbols, decode, encode
from ocrfix.text.stream import Stream

N_CANDIDATES = 5
"""The most candidates of one proposer that start at one token."""
DRAFT_ODDS = 10.0
"""Above these odds, a token's best candidate is its draft: the context of its neighbours."""

_LINE_FEED = ord("\n")

SPAN = np.dtype([("first", "i8"), ("last", "i8"), ("n_changes", "i8"), ("odds", "f8")])
CHANGE = np.dtype(
    [*((n, "i8") for n in ("at", "length", "read", "printed", "confusion")), ("p", "f8")]
)
"""``length`` symbols from ``at``, packed in ``read``, taken for a misreading of ``printed``.
``confusion`` is its row in the channel's table, or ``GUESS``, and ``p`` its probability."""


class Proposal(NamedTuple):
    """Other text for the tokens ``first`` to ``last``, with rough odds against the text as read.

    The text needs no ``BREAK``: a word that is broken at a line end stays so.
    """

    first: int
    last: int
    text: str
    odds: float = 1.0


class Changed(NamedTuple):
    """Proposals whose changes are known: a ``SPAN`` for each, and all their ``CHANGE`` records."""

    spans: Records
    changes: Records

    @classmethod
    def joined(cls, parts: Sequence["Changed"]) -> "Changed":
        filled = [part for part in parts if len(part.spans)] or parts[:1]
        return (
            filled[0] if len(filled) == 1 else cls(*map(np.concatenate, zip(*filled, strict=True)))
        )


NOTHING_CHANGED = Changed(np.zeros(0, SPAN), np.zeros(0, CHANGE))


class Candidates(NamedTuple):
    """Rows of text: each token as read, longer spans as read, and then the candidates.

    Candidate ``c`` is row ``n_originals + c``. Candidates are sorted by their first token.

    Attributes
    ----------
    first, last, original : shape (n_rows,)
        The tokens that a row covers, and the row of the same span as read.
    changes, change_bounds
        Row ``r`` makes ``changes[change_bounds[r]:change_bounds[r + 1]]``.
    owner, same_change : shape (n_changes,)
        A change's candidate, and the first change that reads and prints the same.
    symbols, bounds
        The text of row ``r``, with a closing space, is ``symbols[bounds[r]:bounds[r + 1]]``.
    drafts : shape (n_tokens,)
        The row that stands for each token as the context of others.
    odds : shape (n_candidates,)
        The proposer's odds against the text as read.
    """

    first: Ints
    last: Ints
    original: Ints
    changes: Records
    change_bounds: Ints
    owner: Ints
    same_change: Ints
    symbols: Symbols
    bounds: Ints
    drafts: Ints
    odds: Floats
    n_originals: int

    @property
    def proposed(self) -> slice:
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
        """Rows with the document's own white space, break marks and unchanged characters."""
        source = encode(stream.source[stream.origin[0] : stream.origin[-1]])
        text, bounds = spell(
            source, stream.origin - stream.origin[0], stream.starts[self.first[chosen]],
            stream.starts[self.last[chosen] + 1] - 1, self.changes, self.change_bounds[chosen],
            self.change_bounds[chosen + 1], True,
        )  # fmt: skip
        whole, edges = decode(text), bounds.tolist()
        return [whole[start:end] for start, end in pairwise(edges)]


@inline
def spans_of(candidates: Candidates) -> tuple[Ints, Ints]:
    """``Candidates.spans`` for kernels, which see only the fields."""
    return candidates.first[candidates.n_originals :], candidates.last[candidates.n_originals :]


@step
def _ends_line(source: Symbols, start: int, end: int) -> bool:
    while start < end and source[start] != _LINE_FEED:
        start += 1
    return start < end


@kernel
def spell(
    source: Symbols, origin: Ints, start: Ints, end: Ints, changes: Records, low: Ints,
    high: Ints, as_written: bool,
) -> tuple[Symbols, Ints]:  # fmt: skip
    """Copy symbols ``start[r]:end[r]`` with ``changes[low[r]:high[r]]`` made, for each r.

    Symbol i lies at ``source[origin[i]]``. Returns the texts end to end, and their bounds.
    """
    room = 0
    for r in range(len(start)):
        room += origin[end[r]] - origin[start[r]] + 2 * MAX_SIDE * (high[r] - low[r])
    out, bounds, n = np.empty(room, np.int32), np.zeros(len(start) + 1, np.int64), 0
    for r in range(len(start)):
        at = start[r]
        for c in range(low[r], high[r] + 1):
            for i in range(origin[at], origin[changes[c].at if c < high[r] else end[r]]):
                out[n], n = source[i], n + 1
            if c == high[r]:
                break
            at, rest = changes[c].at + changes[c].length, changes[c].printed
            if as_written and changes[c].length == 1 and changes[c].read <= SPACE:
                # A line end is never lost: neither with its break mark nor with its line's text.
                gap, after = origin[at - 1] + (changes[c].read == BREAK), origin[at]
                if rest == (SPACE if changes[c].read == BREAK else 0) and _ends_line(
                    source, gap, after
                ):
                    for i in range(gap, after):
                        out[n], n = source[i], n + 1
                    rest = 0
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
