"""If a candidate is what was printed, which misreadings did each reading make?"""

from typing import NamedTuple

import numpy as np

from ocrfix.arrays import Bools, Ints, Records
from ocrfix.correction.context.propose.candidates import Candidates
from ocrfix.correction.context.readings.collation import DIFFERENCE
from ocrfix.correction.context.readings.conventions import plain_symbol
from ocrfix.correction.context.section import Section, once
from ocrfix.jit import kernel, step
from ocrfix.model.confusions import BITS, MAX_SIDE, SYMBOL_MASK
from ocrfix.text.characters import BREAK, Symbols

_IMPLIED = np.dtype([(name, "i8") for name in ("reader", "owner", "token", "printed", "read")])
"""``reader`` 0 is the document, and ``k + 1`` the k-th other reading. ``owner`` is the candidate
that implies it, or -1 if the text as read does. ``token`` is the first of its span."""

UNCOVERED, AGREES, DIFFERS, HAS_IT = range(4)
"""A reading lacks a candidate's place, has the text as read, has a third text, or has this one."""


class Comparison(NamedTuple):
    """Every candidate against every other reading.

    Attributes
    ----------
    stance : shape (n_readings, n_candidates)
        ``UNCOVERED``, ``AGREES``, ``DIFFERS`` or ``HAS_IT``.
    shared : the same shape
        The first change that would mend an error which the reading has too, or else -1.
    first, last : the same shape
        The candidate's span, widened to the disputes that it touches.
    misreadings
        Of the document, and of each reading but for the shared ones.
    """

    stance: Ints
    shared: Ints
    first: Ints
    last: Ints
    misreadings: Records

    @property
    def disputed(self) -> Bools:
        return self.stance >= DIFFERS


class _Scratch(NamedTuple):
    symbols: Symbols
    printed: Symbols
    read: Symbols
    out: Records


@once
def compare(section: Section) -> Comparison:
    candidates, symbols = section.candidates, section.stream.symbols
    columns = np.zeros((4, len(section.collations), candidates.n_candidates), np.int64)
    changes = np.zeros(len(candidates.changes), DIFFERENCE)
    for name in DIFFERENCE.names or ():
        changes[name] = candidates.changes[name]
    longest = max(len(changes), *(len(c.differences) for c in section.collations))
    printed, read = np.empty((2, len(symbols) + MAX_SIDE * longest), np.int32)
    size, found = 4 * longest + 100, []
    for reader in range(len(section.collations) + 1):
        while True:  # Try again with more room, until all fit.
            scratch = _Scratch(symbols, printed, read, np.empty(size, _IMPLIED))
            if reader:
                collation = section.collations[reader - 1]
                n = _of_reading(
                    candidates, changes, *collation[1:], scratch, *columns[:, reader - 1]
                )
            else:
                n = _of_document(candidates, changes, scratch)
            if n <= size:
                break
            size = n
        scratch.out["reader"] = reader
        found.append(scratch.out[:n].view(np.int64))
    return Comparison(*columns, np.concatenate(found).view(_IMPLIED))  # type: ignore[call-arg]


@kernel
def _of_document(candidates: Candidates, changes: Records, scratch: _Scratch) -> int:
    n = 0
    for r in range(candidates.n_originals, len(candidates.first)):
        own = changes[candidates.change_bounds[r] : candidates.change_bounds[r + 1]]
        owner, token = r - candidates.n_originals, candidates.first[r]
        n = _list(own, changes[:0], scratch, n, owner, token, True)[0]
    return n


@kernel
def _of_reading(
    candidates: Candidates, changes: Records, covered: Bools, dispute: Ints, firsts: Ints,
    lasts: Ints, differences: Records, bounds: Ints, scratch: _Scratch, stance: Ints, shared: Ints,
    wide_first: Ints, wide_last: Ints,
) -> int:  # fmt: skip
    n = 0
    for d in range(len(firsts)):
        theirs = differences[bounds[d] : bounds[d + 1]]
        n = _list(changes[:0], theirs, scratch, n, -1, firsts[d], False)[0]
    for c in range(len(stance)):
        r, low, high, is_covered = candidates.n_originals + c, len(firsts), -1, True
        first, last, start = candidates.first[r], candidates.last[r], candidates.change_bounds[r]
        for token in range(first, last + 1):
            is_covered &= covered[token]
            if dispute[token] >= 0:
                low, high = min(low, dispute[token]), dispute[token]
        stance[c], shared[c] = (AGREES, start) if is_covered else (UNCOVERED, -1)
        if is_covered and high >= 0:
            first, last = min(first, firsts[low]), max(last, lasts[high])
            own, before = changes[start : candidates.change_bounds[r + 1]], n
            theirs = differences[bounds[low] : bounds[high + 1]]
            n, alone = _list(own, theirs, scratch, n, c, candidates.first[r], False)
            stance[c] = DIFFERS if n > before or alone >= 0 else HAS_IT
            shared[c] = start + alone if alone >= 0 else -1
        wide_first[c], wide_last[c] = first, last
    return n


@kernel
def _list(
    own: Records, theirs: Records, scratch: _Scratch, n: int, owner: int, token: int,
    of_document: bool,
) -> tuple[int, int]:  # fmt: skip
    """After the n that there are, list how the text with ``own`` made is read as with ``theirs``.

    Changes that touch are taken together. Also returns the first of ``own`` that touches none
    of ``theirs``, or -1. Break marks are hidden from another reading, whose lines differ.
    """
    i, j, alone = 0, 0, -1
    while i < len(own) or j < len(theirs):
        own_first = j == len(theirs) or (i < len(own) and own[i].at <= theirs[j].at)
        start = end = own[i].at if own_first else theirs[j].at
        a, b, hidden = i, j, -1 if of_document else BREAK
        while True:
            if i < len(own) and own[i].at <= end:
                end, i = max(end, own[i].at + own[i].length), i + 1
            elif j < len(theirs) and theirs[j].at <= end:
                hidden = -1 if theirs[j].read == BREAK else hidden  # It has misread that mark.
                end, j = max(end, theirs[j].at + theirs[j].length), j + 1
            else:
                break
        n_printed = _spell(scratch.symbols, start, end, own, a, i, scratch.printed, hidden)
        n_read = _spell(scratch.symbols, start, end, theirs, b, j, scratch.read, hidden)
        if j > b or of_document:
            n = _cut(scratch, n_printed, n_read, n, owner, token)
        elif alone < 0:
            alone = a
    return n, alone


@step
def _spell(
    symbols: Symbols, at: int, end: int, changes: Records, low: int, high: int, out: Symbols,
    hidden: int,
) -> int:  # fmt: skip
    """Write the plain symbols from ``at`` to ``end`` with some changes made, and count them."""
    n = 0
    for k in range(low, high + 1):
        for i in range(at, changes[k].at if k < high else end):
            out[n] = plain_symbol(symbols[i])
            n += symbols[i] != hidden
        if k < high:
            at, rest = changes[k].at + changes[k].length, changes[k].printed
            while rest:
                out[n] = plain_symbol(rest & SYMBOL_MASK)
                n, rest = n + (rest & SYMBOL_MASK != hidden), rest >> BITS
    return n


@step
def _cut(scratch: _Scratch, n_printed: int, n_read: int, n: int, owner: int, token: int) -> int:
    """Cut what differs into single letters, and at its end perhaps a piece such as m for rn."""
    printed, read, i, j = scratch.printed, scratch.read, 0, 0
    while n_printed and n_read and printed[n_printed - 1] == read[n_read - 1]:
        n_printed, n_read = n_printed - 1, n_read - 1
    while i < n_printed or j < n_read:
        a, b = n_printed - i, n_read - j
        if a == b or min(a, b) != 1 or max(a, b) > MAX_SIDE or printed[i] == read[j]:
            a, b = min(a, 1), min(b, 1)
        one = other = np.int64(0)
        for k in range(a):
            one |= np.int64(printed[i + k]) << BITS * k
        for k in range(b):
            other |= np.int64(read[j + k]) << BITS * k
        if one != other and n < len(scratch.out):
            found = scratch.out[n]
            found.owner, found.token, found.printed, found.read = owner, token, one, other
        i, j, n = i + a, j + b, n + (one != other)
    return n
