"""Make one table of candidates from all proposals, so that no proposer needs to take care."""

import unicodedata
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein

from ocrfix.arrays import Bools, Ints, Keys, Records
from ocrfix.correction.context.propose.candidates import (
    CHANGE,
    DRAFT_ODDS,
    N_CANDIDATES,
    SPAN,
    Candidates,
    Changed,
    Proposal,
    spell,
)
from ocrfix.correction.context.propose.typography import set_as_document
from ocrfix.correction.context.sources.channel import Channel, explain
from ocrfix.jit import kernel
from ocrfix.model.confusions import BITS, UNWRITABLE, differences, pack
from ocrfix.text.characters import BREAK, SPACE, Symbols, describe
from ocrfix.text.counts import joined, numbered
from ocrfix.text.stream import BROKEN, FREE, LINE_END, SEALED, Stream
from ocrfix.text.words import span_keys

_FURTHEST = 16
"""A text that is further than this from the one read is no correction of it."""


def merge(
    stream: Stream, channel: Channel, proposals: Sequence[Sequence[Proposal] | Changed]
) -> tuple[Candidates, list[Ints]]:
    """Order the proposals, and drop twins, each proposer's surplus, and what may not be changed.

    Also returns, for each proposer, the candidate that each of its proposals became, or -1.
    """
    parts = [p if isinstance(p, Changed) else _derived(stream, channel, p) for p in proposals]
    (spans, changes), sizes = Changed.joined(parts), [len(part.spans) for part in parts]
    proposer, edges = np.arange(len(parts)).repeat(sizes), np.append(0, spans["n_changes"].cumsum())
    set_as_document(stream, changes)
    symbols, bounds = _spelled(stream, spans["first"], spans["last"], changes, edges)
    first_symbols = stream.starts[spans["first"]]
    allowed = _allowed(changes, edges, first_symbols, symbols, bounds, stream.freedom)
    order = np.lexsort((-spans["odds"], spans["first"] * len(parts) + proposer))
    # A proposer that works out its own changes has also chosen how many to hand in.
    caps = np.array([len(spans) if isinstance(p, Changed) else N_CANDIDATES for p in proposals])
    keys = span_keys(symbols, bounds[:-1], bounds[1:])
    kept, made, number = _choose(spans, edges, keys, proposer, caps, order[allowed[order]])
    first, last, original, edges, drafts, owner = _lay_out(kept, stream.n_tokens, len(made))
    changes = changes.take(made)
    candidates = Candidates(
        first, last, original, changes, edges, owner,
        numbered(joined(changes["read"], changes["printed"])),
        *_spelled(stream, first, last, changes, edges), drafts, kept["odds"].copy(),
        len(first) - len(kept),
    )  # fmt: skip
    return candidates, [number[a:b] for a, b in pairwise([0, *accumulate(sizes)])]


def _spelled(
    stream: Stream, first: Ints, last: Ints, changes: Records, edges: Ints
) -> tuple[Symbols, Ints]:
    origin, start, end = (
        np.arange(len(stream.symbols) + 1),
        stream.starts[first],
        stream.starts[last + 1],
    )
    return spell(stream.symbols, origin, start, end, changes, edges[:-1], edges[1:], False)


def _derived(stream: Stream, channel: Channel, proposals: Sequence[Proposal]) -> Changed:
    """Find the changes that turn the text as read into each proposal. An unfit one gets none."""
    spans, changes = [], []
    for first, last, text, odds in proposals:
        start, end = int(stream.starts[first]), int(stream.starts[last + 1]) - 1
        text = " ".join(unicodedata.normalize("NFC", text).split())
        found = list(_changes(channel, start, stream.text[start:end], text))
        spans.append((first, last, len(found), odds))
        changes += found
    return Changed(np.array(spans, SPAN), np.array(changes, CHANGE))


def _changes(channel: Channel, start: int, read: str, text: str) -> Iterator[tuple[float, ...]]:
    if UNWRITABLE.search(text) or "\0" in text or Levenshtein.distance(read, text) > _FURTHEST:
        return
    describe(text)
    for part, printed_part in _between_breaks(read, text):
        for at, confusion in differences(part, printed_part):
            for printed, misread, p, row in explain(channel, *confusion)[1]:
                if printed != misread:
                    yield start + at, len(misread), pack(misread), pack(printed), row, p
                at += len(misread)
        start += len(part) + 1


def _between_breaks(read: str, text: str) -> list[tuple[str, str]]:
    """The parts of a broken word, each with the part of the proposed text that falls on it."""
    parts = read.split(chr(BREAK))
    if len(parts) == 1 or chr(BREAK) in text:
        return [(read, text)]
    edits, growth = Levenshtein.editops("".join(parts), text), {"insert": 1, "delete": -1}
    breaks = accumulate(map(len, parts[:-1]))
    cuts = [at + sum(growth.get(e.tag, 0) for e in edits if e.src_pos < at) for at in breaks]
    return list(zip(parts, (text[a:b] for a, b in pairwise([0, *cuts, len(text)])), strict=True))


@kernel
def _allowed(
    changes: Records, edges: Ints, first_symbols: Ints, symbols: Symbols, bounds: Ints,
    freedom: NDArray[np.uint8],
) -> Bools:  # fmt: skip
    """Whether each proposal changes something, touches only free symbols and empties no word."""
    allowed = np.empty(len(edges) - 1, np.bool_)
    for c in range(len(allowed)):
        fine, after_gap, bare, done = edges[c + 1] > edges[c], True, True, 0
        for i in range(edges[c], edges[c + 1]):
            start, end, closing = (
                changes[i].at,
                changes[i].at + changes[i].length,
                changes[i].printed,
            )
            while closing >> BITS:
                closing >>= BITS
            alone = changes[i].length == 1
            bare &= not closing and start == (done if i > edges[c] else first_symbols[c])
            done = end
            fine &= changes[i].read != changes[i].printed
            fine &= freedom[start] != SEALED and freedom[end] != SEALED
            for at in range(start, end):
                gains_hyphen = freedom[at] == LINE_END and at == end - 1 and closing == BREAK
                loses_hyphen = freedom[at] == BROKEN and alone and changes[i].printed == SPACE
                # With all of its text gone, a line stays as an empty one.
                emptied = freedom[at] == LINE_END and alone and bare
                fine &= freedom[at] == FREE or gains_hyphen or loses_hyphen or emptied
        for at in range(bounds[c], bounds[c + 1]):
            gap = (symbols[at] == SPACE) | (symbols[at] == BREAK)
            fine, after_gap = fine and not (gap and after_gap), gap
        allowed[c] = fine
    return allowed


@kernel
def _choose(
    spans: Records, edges: Ints, keys: Keys, proposer: Ints, caps: Ints, order: Ints
) -> tuple[Records, Ints, Ints]:
    """Go through the proposals in ``order``: by first token, by proposer and by falling odds.

    Returns the spans that are kept, the indexes of their changes, and each proposal's candidate.
    """
    kept, made, number = (
        np.empty_like(spans),
        np.empty(edges[-1], np.int64),
        np.full(len(spans), -1),
    )
    kept_keys, n, n_made, rivals, taken = np.empty_like(keys), 0, 0, 0, 0
    for k, p in enumerate(order):
        span, twin = spans[p], -1
        if k and span.first != spans[order[k - 1]].first:
            rivals, taken = n, 0
        elif k and proposer[p] != proposer[order[k - 1]]:
            taken = 0
        for c in range(rivals, n):
            if kept_keys[c] == keys[p] and kept[c].last == span.last:
                twin = c
        if twin >= 0:
            number[p], kept[twin].odds = twin, max(kept[twin].odds, span.odds)
        elif taken < caps[proposer[p]]:
            kept[n], kept_keys[n], number[p], n, taken = span, keys[p], n, n + 1, taken + 1
            for i in range(edges[p], edges[p + 1]):
                made[n_made], n_made = i, n_made + 1
    return kept[:n], made[:n_made], number


@kernel
def _lay_out(spans: Records, n_tokens: int, n_changes: int) -> tuple[Ints, ...]:
    """``first``, ``last``, ``original``, ``change_bounds``, ``drafts`` and ``owner``."""
    room = n_tokens + 2 * len(spans)
    first, last, original = np.arange(room), np.arange(room), np.arange(room)
    as_read, n_originals = np.empty(len(spans), np.int64), n_tokens
    latest = np.zeros(n_tokens, np.int64)  # The latest longer span to end at each token, or 0.
    for c in range(len(spans)):
        start, end = spans[c].first, spans[c].last
        if end > start and (not latest[end] or first[latest[end]] != start):
            first[n_originals], last[n_originals], latest[end] = start, end, n_originals
            n_originals += 1
        as_read[c] = latest[end] if end > start else start
    n = n_originals + len(spans)
    change_bounds, drafts = np.zeros(n + 1, np.int64), np.arange(n_tokens)
    owner, best = np.empty(n_changes, np.int64), np.zeros(n_tokens)
    for c in range(len(spans)):
        span, r = spans[c], n_originals + c
        first[r], last[r], original[r] = span.first, span.last, as_read[c]
        change_bounds[r + 1] = change_bounds[r] + span.n_changes
        owner[change_bounds[r] : change_bounds[r + 1]] = c
        if span.odds > max(best[span.first], DRAFT_ODDS):
            best[span.first] = span.odds
            drafts[span.first] = r if span.last == span.first else span.first
    return first[:n], last[:n], original[:n], change_bounds, drafts, owner
