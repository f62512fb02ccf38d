"""The beam search that proposes candidates, one token at a time.

Paths are measured against the text as read. A change can only pay where that text surprises the
models, so the search is deep just there, and most words cost next to nothing.
"""

import numpy as np

from ocrfix.arrays import Ints, Record, Records
from ocrfix.correction.context.propose.candidates import CHANGE, DRAFT_ODDS, N_CANDIDATES
from ocrfix.correction.context.propose.changes import (
    LETTER,
    Scratch,
    SearchText,
    list_changes,
    offer,
)
from ocrfix.correction.context.sources.channel import GUESS, ChannelIndex
from ocrfix.correction.context.sources.mixture import (
    LOOKAHEAD,
    Mixture,
    advance,
    copy_state,
)
from ocrfix.correction.context.sources.warming import N_WALKS, STRETCH, WALK, warm_stretch
from ocrfix.jit import bare_kernel, step
from ocrfix.model.confusions import BITS, MAX_SIDE, SYMBOL_MASK
from ocrfix.text.characters import BREAK, HYPHEN, LOWER, MARK, N_CODES, SILENT, SPACE, Traits
from ocrfix.text.stream import SEALED

MAX_CHANGES = 8
_BEAM, _BRANCHING = 40, 4
"""The paths kept at a position, and how many of the best may be changed again there."""
_MAX_SPAN = 96
_POOL = 4096
_DONE = _MAX_SPAN + MAX_SIDE
"""The beam of finished candidates, after one for each position."""

_UNSURPRISING, _MOST_GAIN = (0.5, 0.12, 0.05), 100.0
"""A change may pay where one of the next three symbols is less likely than this."""
_AGAIN = 4.0
"""How much better a path must stand to be changed a second time."""
_IDLE = 0.002
"""Where a change would have to be likelier than this, none is tried."""

_PATH = np.dtype(
    [
        ("odds", "f8"), ("key", "i8"), ("end", "i8"), ("before", "i4"), ("last", "i4"),
        ("latest", "i4"), ("earlier", "i4"), ("n_changes", "i4"), ("guesses", "i4"),
    ]
)  # fmt: skip
"""A candidate in the making: its odds up to ``end``, a hash of its text, its last two symbols,
the path that made its ``latest`` change, and the one that made the change before."""


def new_scratch(mixture: Mixture) -> Scratch:
    return Scratch(
        paths=np.empty(_POOL + 1, _PATH),
        changes=np.empty(_POOL, CHANGE),
        states=np.empty((_POOL + 1, len(mixture.weights) + 1), np.int32),
        beams=np.empty((_DONE + 1, _BEAM), np.int64),
        sizes=np.zeros(_DONE + 1, np.int64),
        offered=np.empty(256, CHANGE),
        needs=np.empty(MAX_SIDE + 1),
        expected=np.empty(N_CODES, np.float32),
        guesses=np.empty(16, LETTER),
        walks=np.empty(N_WALKS, WALK),
    )


@step
def _read_through(mixture: Mixture, traits: Traits, text: SearchText, start: int, end: int) -> None:
    """Fill in the states and probabilities of a stretch of the text as read."""
    for at in range(start, min(end, len(text.symbols))):
        last, symbol, folded = text.symbols[at - 1], text.symbols[at], text.folded[at]
        text.as_read[at] = advance(mixture, traits, text.states, (at, at + 1), last, symbol, folded)


@step
def _hashed(key: int, symbol: int) -> int:
    return (key ^ symbol) * 1000003 & 0xFFFFFFFFFF


@step
def _enter(scratch: Scratch, row: int, path: int) -> bool:
    """Put a path into a beam, in place of a worse one with the same text or of the worst."""
    paths, beams = scratch.paths, scratch.beams
    worst, size, new = 0, scratch.sizes[row], paths[path]
    for i in range(size):
        rival = paths[np.uint64(beams[row, i])]
        if (rival.key == new.key) & (rival.end == new.end):
            worst = i
            break
    else:
        if size < _BEAM:
            beams[row, size], scratch.sizes[row] = path, size + 1
            return True
        least = np.inf
        for i in range(size):
            odds = paths[np.uint64(beams[row, i])].odds
            worst, least = i if odds < least else worst, min(odds, least)
    if paths[beams[row, worst]].odds >= paths[path].odds:
        return False
    beams[row, worst] = path
    return True


@step
def _bring_forward(paths: Records, beam: Ints, size: int, n: int) -> None:
    """Put a beam's n best paths first, best first."""
    for place in range(min(size, n)):
        best = paths[np.uint64(beam[place])].odds
        for i in range(place + 1, size):
            path = beam[i]
            odds = paths[np.uint64(path)].odds
            if odds > best:
                beam[i], beam[place] = beam[place], path
                best = odds


@step
def _make_change(
    mixture: Mixture, traits: Traits, text: SearchText, scratch: Scratch, row: int, change: Record,
    floor: float,
) -> bool:  # fmt: skip
    """Make a change on the path in a row, and return whether its odds stay above the floor.

    A change that reads nothing also keeps the next symbol, and one that prints nothing either
    does only that.
    """
    path, at, rest = scratch.paths[row], change.at, change.printed
    path.end = at + max(change.length, 1)
    path.odds *= change.p
    for q in range(at, path.end):
        path.odds /= text.as_read[q]
    keep = change.length == 0
    while (rest or keep) and path.odds >= floor:
        if rest:
            symbol, rest = rest & SYMBOL_MASK, rest >> BITS
            follows = rest & SYMBOL_MASK if rest else text.symbols[at + change.length]
            inside = (
                LOWER <= traits[path.last].kind <= MARK and LOWER <= traits[follows].kind <= MARK
            )
            folded = SILENT if inside and traits[symbol].kind == HYPHEN else traits[symbol].folded
            if symbol == BREAK and not inside:
                return False
        else:
            symbol, folded, keep = text.symbols[at], text.folded[at], False
        if symbol <= SPACE and path.last <= SPACE:  # No word, or part of one, may be left empty.
            return False
        path.odds *= advance(mixture, traits, scratch.states, (row, row), path.last, symbol, folded)
        path.key, path.before, path.last = _hashed(path.key, symbol), path.last, symbol
    return path.odds >= floor


@step
def _possible_gain(text: SearchText, at: int) -> float:
    """The factor that a changed path may still gain on the three symbols after a position."""
    gain = 1.0
    for k in range(min(len(_UNSURPRISING), len(text.symbols) - at - 1)):
        gain *= max(1.0, _UNSURPRISING[k] / text.as_read[at + 1 + k])
    return min(gain, _MOST_GAIN)


@step
def _branch(
    mixture: Mixture, channel: ChannelIndex, traits: Traits, text: SearchText, scratch: Scratch,
    parent: int, used: int, start: int, at: int, limit: int, floor: float, free: bool,
) -> int:  # fmt: skip
    """Make every promising change on a path, changes only if it is ``free`` to be changed.

    Returns the number of paths now in use.
    """
    paths, n = scratch.paths, 0
    odds = paths[parent].odds / (_AGAIN if parent else 1.0)
    if free and scratch.needs[0] < _IDLE * odds and paths[parent].n_changes < MAX_CHANGES:
        n = list_changes(mixture, channel, traits, text, scratch, parent, at, limit, odds)
    if (
        parent
        and scratch.needs[0] < paths[parent].odds
        and (at < limit or text.symbols[at] == SPACE)
    ):
        n = offer(scratch, min(n, len(scratch.offered) - 2), at, 0, 0, 1.0, 0)
    for m in range(n if used + n < _POOL else 0):
        change, path = scratch.offered[m], paths[used]
        paths[used] = paths[parent]
        copy_state(scratch.states, used, scratch.states, parent)
        if not _make_change(mixture, traits, text, scratch, used, change, floor):
            continue
        if change.length or change.printed:
            scratch.changes[used] = change
            path.earlier, path.latest = path.latest, used
            path.n_changes, path.guesses = (
                path.n_changes + 1,
                path.guesses + (change.confusion == GUESS),
            )
        closes = change.length == 0 and text.symbols[at] == SPACE
        used += _enter(scratch, _DONE if closes else path.end - start, used)
    return used


@step
def _search_token(
    mixture: Mixture,
    channel: ChannelIndex,
    traits: Traits,
    text: SearchText,
    scratch: Scratch,
    token: int,
) -> None:
    """Leave the candidates that start at a token in the last beam. Path 0 is the text as read.

    A candidate ends at the first space that it keeps; only a change carries it into the next token.
    """
    paths, sizes, as_read = scratch.paths, scratch.sizes, scratch.paths[0]
    start, token_end = text.starts[token], text.starts[token + 1]
    limit = min(start + _MAX_SPAN - 1, len(text.symbols) - 1)
    as_read.odds, as_read.key, as_read.latest, as_read.n_changes, as_read.guesses = 1.0, 0, 0, 0, 0
    used, gains = (
        1,
        (
            1.0,
            _possible_gain(text, start),
            _possible_gain(text, start + 1),
            _possible_gain(text, start + 2),
        ),
    )
    for at in range(start, limit + 1):
        row = at - start
        if at >= token_end and not sizes[row] + sizes[row + 1] + sizes[row + 2]:
            break
        beam, size, sizes[row] = scratch.beams[row], sizes[row], 0
        _bring_forward(paths, beam, size, _BRANCHING)
        best = max(1.0, paths[beam[0]].odds) if size else 1.0
        gains = gains[1], gains[2], gains[3], _possible_gain(text, at + MAX_SIDE)
        least, ahead = max(channel.least, best * channel.beam), 1.0
        for k in range(MAX_SIDE + 1):
            ahead *= text.as_read[min(at + k, limit)]
            scratch.needs[k] = least * ahead / gains[k]
        as_read.before, as_read.last = text.symbols[max(at - 2, -1)], text.symbols[at - 1]
        copy_state(scratch.states, 0, text.states, at)
        for i in range(-1 if at < token_end else 0, size):
            parent, floor = beam[i] if i >= 0 else 0, least / gains[0]
            free = i < _BRANCHING and at < limit and text.freedom[at] != SEALED
            used = _branch(
                mixture, channel, traits, text, scratch, parent, used, start, at, limit, floor, free
            )
        as_read.key = _hashed(as_read.key, text.symbols[at])


@step
def _look_ahead(
    mixture: Mixture,
    channel: ChannelIndex,
    traits: Traits,
    text: SearchText,
    scratch: Scratch,
    row: int,
) -> None:
    """Weigh a finished candidate by how well the text after it follows."""
    path, spare = scratch.paths[row], (_POOL, _POOL)
    copy_state(scratch.states, _POOL, scratch.states, row)
    for q in range(path.end, min(path.end + LOOKAHEAD, len(text.symbols))):
        last, symbol, folded = text.symbols[q - 1], text.symbols[q], text.folded[q]
        p = advance(mixture, traits, scratch.states, spare, last, symbol, folded)
        path.odds *= p / text.as_read[q]
        if path.odds < 0.1 * channel.least:
            break


@step
def _write_changes(
    text: SearchText, scratch: Scratch, path: Record, changes: Records, end: int
) -> None:
    """Write a path's changes in reading order, so that they end at ``end``."""
    changer = path.latest
    for back in range(1, path.n_changes + 1):
        changes[end - back] = scratch.changes[changer]
        change, changer = changes[end - back], scratch.paths[changer].earlier
        change.read = 0
        for i in range(change.length):
            change.read |= np.int64(text.symbols[change.at + i]) << (BITS * i)


@bare_kernel
def search(
    mixture: Mixture, channel: ChannelIndex, traits: Traits, text: SearchText, scratch: Scratch,
    token: int, spans: Records, changes: Records,
) -> tuple[int, int, int]:  # fmt: skip
    """Write ``SPAN`` and ``CHANGE`` records from a token on, until the text or the room ends.

    Returns the next token, and the numbers of spans and of changes written.
    """
    paths, done = scratch.paths, scratch.beams[_DONE]
    n = n_changes = 0
    stale, stale_end, unread = 0, 0, text.starts[token]
    cold = unread
    if not token:
        advance(mixture, traits, text.states, (0, 0), SPACE, SPACE, SPACE)
    while token < len(text.starts) - 1:
        _read_through(mixture, traits, text, stale, stale_end)
        stale = stale_end = scratch.sizes[_DONE] = 0
        horizon = text.starts[token] + _MAX_SPAN + 2 * LOOKAHEAD
        if cold < horizon:
            warm_stretch(mixture, text.folded, cold, scratch.walks)
            cold += STRETCH
        _read_through(mixture, traits, text, unread, horizon)
        unread = horizon
        if n + N_CANDIDATES > len(spans):
            break
        if n_changes + N_CANDIDATES * MAX_CHANGES > len(changes):
            break
        if text.freedom[text.starts[token]] != SEALED:
            _search_token(mixture, channel, traits, text, scratch, token)
        size = scratch.sizes[_DONE]
        for i in range(size):
            _look_ahead(mixture, channel, traits, text, scratch, done[i])
        _bring_forward(paths, done, size, N_CANDIDATES)
        for place in range(min(size, N_CANDIDATES)):
            path, candidate, last = paths[done[place]], spans[n], token
            if not path.odds >= max(channel.least, paths[done[0]].odds * channel.beam):
                break
            while text.starts[last + 1] < path.end:
                last += 1
            candidate.first, candidate.last = token, last
            candidate.n_changes, candidate.odds = path.n_changes, path.odds
            n, n_changes = n + 1, n_changes + path.n_changes
            _write_changes(text, scratch, path, changes, n_changes)
            if place == 0 and last == token and path.odds > DRAFT_ODDS:
                copy_state(text.states, path.end, scratch.states, done[0])
                stale, stale_end = path.end, path.end + 2 * LOOKAHEAD
        token += 1
    return token, n, n_changes
