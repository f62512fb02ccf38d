"""The compiled search that proposes readings, and the character models' scores for them.

Both walk the same n-gram tries, so they share this file. The kernels allocate nothing and trust
their arguments; ``proposals`` is their wrapper.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ocrfix.jit import bare_kernel, step
from ocrfix.model.context.characters import (
    BREAK,
    DASH,
    DIGIT,
    HYPHEN,
    LOWER,
    MARK,
    SILENT,
    SPACE,
    STOP,
    UPPER,
    Symbols,
)
from ocrfix.model.context.ngrams import Nodes
from ocrfix.model.context.rules import BITS, MAX_RULE, Rules
from ocrfix.model.context.stream import FREE, LINE_END, SEALED

Ints = NDArray[np.int64]
Records = NDArray[np.void]

N_CANDIDATES = 6
BEAM = 12
MAX_CHANGES = 8
MAX_GUESSES = 2
EXPECTED = 128
TRIGRAMS = 1 << 17
MAX_SPAN = 96
LOOKAHEAD = 5
POOL = 4096
DONE = MAX_SPAN + MAX_RULE
"""The beam of finished readings, after one for each position."""

DRAFT_ODDS = 10.0
"""From these odds on, a candidate stands in for its token as the context of others."""

GUESS = -1
"""The rule number of a change that no rule describes."""

CHANGE = np.dtype(
    [("at", "i8"), ("length", "i8"), ("read", "i8"), ("printed", "i8"), ("p", "f8"), ("rule", "i8")]
)
"""``length`` symbols from ``at``, packed in ``read``, are taken to be a misreading of ``printed``."""

CANDIDATE = np.dtype([("first", "i8"), ("last", "i8"), ("n_changes", "i8"), ("odds", "f8")])
"""A reading of the tokens ``first`` to ``last``, and its odds against the text as read."""

PATH = np.dtype(
    [
        ("odds", "f8"), ("key", "i8"), ("before", "i4"), ("last", "i4"), ("latest", "i4"),
        ("earlier", "i4"), ("n_changes", "i4"), ("guesses", "i4"), ("end", "i8"),
    ]
)  # fmt: skip
"""A reading in the making. ``latest`` is the path that made its last change, and ``earlier`` the
one before that. ``odds`` is against the text as read, up to the same position."""

# What precedes a letter, and the chance that it is a capital.
_NEW_WORD, _NEW_SENTENCE, _AFTER_SMALL, _AFTER_CAPITAL, _AFTER_CAPITALS, _AFTER_CAPITAL_WORD = range(6)
_P_CAPITAL = (0.14, 0.75, 0.001, 0.06, 0.97, 0.6)
_P_SILENT_HYPHEN, _P_SPLITTING_HYPHEN, _P_EACH_DIGIT = 0.004, 0.01, 0.2
_P_FLOOR = 1e-7
_P_UNEXPECTED, _P_GUESSABLE = 5e-4, 0.01
_SYMBOL_MASK = (1 << BITS) - 1


class Mixture(NamedTuple):
    """The character models: those from ``roots`` in ``nodes``, then the document's own.

    A state has one node for each, and a case state last. The first ``n_clean`` were counted on
    text without OCR errors.
    """

    nodes: Nodes
    own: Nodes
    roots: Ints
    listed: NDArray[np.bool_]
    weights: NDArray[np.float64]
    n_clean: int


class Channel(NamedTuple):
    """The rules, the chance of changes outside them, and how far the search goes.

    A path lives while its odds, times what the surprising text ahead could still gain it, exceed
    ``least``, and while it is within ``beam`` of the best path.
    """

    rules: Rules
    trigrams: NDArray[np.uint8]
    p_replace: float
    p_accent: float
    p_lost: float
    p_stray: float
    least: float
    beam: float
    calm: float
    reach: int
    most_hope: float
    again: float
    idle: float
    slack: float
    unseen: float


class Text(NamedTuple):
    """A stream, with the state before each symbol as read and that symbol's probability."""

    symbols: Symbols
    folded: Symbols
    freedom: NDArray[np.uint8]
    starts: Ints
    states: NDArray[np.int32]
    as_read: NDArray[np.float32]


class Scratch(NamedTuple):
    paths: Records
    changes: Records
    states: NDArray[np.int32]
    beams: Ints
    sizes: Ints
    moves: Records
    expected: NDArray[np.float32]
    needs: NDArray[np.float64]
    guesses: Ints


@step
def _bits_set(bits: int) -> int:
    bits -= bits >> 1 & 0x55555555
    bits = (bits & 0x33333333) + (bits >> 2 & 0x33333333)
    return (bits + (bits >> 4) & 0x0F0F0F0F) * 0x01010101 >> 24 & 0xFF


@step
def _predict(nodes: Nodes, root: int, node: int, symbol: int) -> tuple[float, int]:
    """The probability of a symbol after a node's n-gram, and the node that follows."""
    weight, bit = 1.0, 1 << (symbol & 31)
    while True:
        here = nodes[np.uint64(root + node)]
        if here.mask & bit:
            # Unless symbols share their bit, the mask tells the child's exact place.
            child, end = here.children + _bits_set(here.mask & bit - 1), nodes[np.uint64(root + node + 1)].children
            while child < end:
                found = nodes[np.uint64(root + child)]
                if found.symbol == symbol:
                    return weight * found.p, child
                child += 1
        if node == 0:
            return 0.0, 0
        weight, node = weight * here.backoff, here.suffix


@step
def _ask(
    mixture: Mixture, traits: Records, k: int, node: int, symbol: int, last: int
) -> tuple[float, int]:
    """``_predict`` for the k-th model, which takes a sign that it has never seen for a space."""
    if k == len(mixture.roots):
        return _predict(mixture.own, 0, node, symbol)
    in_word = LOWER <= traits[symbol].kind <= DIGIT
    if in_word or not mixture.listed[k]:
        p, after = _predict(mixture.nodes, mixture.roots[k], node, symbol)
        if in_word or after:
            return p, after
    p, node = _predict(mixture.nodes, mixture.roots[k], node, SPACE)
    if LOWER <= traits[last].kind <= DIGIT:
        return p * (0.85 if symbol == SPACE else 0.03), node
    return 0.7 if symbol == SPACE and last != SPACE else 0.005, node


@step
def _shape(traits: Records, case: int, symbol: int, folded: int) -> tuple[float, int]:
    """The probability of what folding hides (case, hyphens, digits), and the next case state."""
    kind = traits[symbol].kind
    if kind == LOWER:
        return 1.0 - _P_CAPITAL[case], _AFTER_SMALL
    if kind == UPPER:
        run = case in (_AFTER_CAPITAL, _AFTER_CAPITALS)
        return _P_CAPITAL[case], _AFTER_CAPITALS if run else _AFTER_CAPITAL
    if kind == HYPHEN and folded == SILENT:
        return _P_SILENT_HYPHEN, case if symbol == BREAK else _NEW_WORD
    p = _P_EACH_DIGIT if kind == DIGIT else 1.0
    if kind == HYPHEN and folded == SPACE:
        p = _P_SPLITTING_HYPHEN
    if kind == STOP or (case == _NEW_SENTENCE and not LOWER <= kind <= DIGIT):
        return p, _NEW_SENTENCE
    return p, _AFTER_CAPITAL_WORD if case >= _AFTER_CAPITALS else _NEW_WORD


@step
def _advance(
    mixture: Mixture, traits: Records, states: NDArray[np.int32], before: int, after: int,
    last: int, symbol: int, folded: int,
) -> float:  # fmt: skip
    """The probability of a symbol in one row of ``states``; another row gets the next state."""
    n = len(mixture.weights)
    shape, states[after, n] = _shape(traits, states[before, n], symbol, folded)
    p = 1.0 if folded == SILENT else _P_FLOOR
    for k in range(n):
        node = states[before, k]
        if folded != SILENT and mixture.weights[k]:
            q, node = _ask(mixture, traits, k, node, folded, last)
            p += mixture.weights[k] * q
        states[after, k] = node
    return p * shape


@bare_kernel
def read_through(mixture: Mixture, traits: Records, text: Text, start: int, end: int) -> None:
    """Fill in the states and probabilities of a stretch of the text as read."""
    for at in range(start, min(end, len(text.symbols))):
        text.as_read[at] = _advance(
            mixture, traits, text.states, at, at + 1, text.symbols[at - 1], text.symbols[at], text.folded[at]
        )


@step
def _copy(scratch: Scratch, to: int, path: int) -> None:
    scratch.paths[to] = scratch.paths[path]
    for k in range(scratch.states.shape[1]):
        scratch.states[to, k] = scratch.states[path, k]


@step
def _enter(scratch: Scratch, row: int, path: int) -> bool:
    """Put a path into a beam, in place of a worse one with the same text or of the worst."""
    paths, beams = scratch.paths, scratch.beams
    worst, size = 0, scratch.sizes[row]
    for i in range(size):
        rival = paths[beams[row, i]]
        if rival.key == paths[path].key and rival.end == paths[path].end:
            worst = i
            break
        if rival.odds < paths[beams[row, worst]].odds:
            worst = i
    else:
        if size < BEAM:
            beams[row, size], scratch.sizes[row] = path, size + 1
            return True
    if paths[beams[row, worst]].odds >= paths[path].odds:
        return False
    beams[row, worst] = path
    return True


@step
def _extend(
    mixture: Mixture, traits: Records, text: Text, scratch: Scratch, path: int, move: np.void, floor: float
) -> bool:
    """Make a move on a path, and return whether its odds stay above the floor.

    A move that reads nothing also keeps the next symbol, and one that prints nothing either
    only does that.
    """
    state, at, rest = scratch.paths[path], move.at, move.printed
    state.end = at + max(move.length, 1)
    state.odds *= move.p
    for q in range(at, state.end):
        state.odds /= text.as_read[q]
    keep = move.length == 0
    while (rest or keep) and state.odds >= floor:
        in_word = LOWER <= traits[state.last].kind <= MARK
        if rest:
            symbol, rest = rest & _SYMBOL_MASK, rest >> BITS
            follows = rest & _SYMBOL_MASK if rest else text.symbols[at + move.length]
            inside = in_word and LOWER <= traits[follows].kind <= MARK
            folded = SILENT if inside and traits[symbol].kind == HYPHEN else traits[symbol].folded
            if symbol == BREAK and not inside:
                return False
        else:
            symbol, folded, keep = text.symbols[at], text.folded[at], False
        if symbol <= SPACE and (state.last == SPACE or state.last == BREAK):
            return False
        state.odds *= _advance(mixture, traits, scratch.states, path, path, state.last, symbol, folded)
        state.key = (state.key ^ symbol) * 1000003 & 0xFFFFFFFFFF
        state.before, state.last = state.last, symbol
    return state.odds >= floor


@step
def _expect(mixture: Mixture, traits: Records, scratch: Scratch, path: int, least: float) -> int:
    """Estimate the next symbol's probabilities in ``scratch.expected``, by its lowest bits.

    Letters with ``least`` or more go into ``scratch.guesses``; returns their number.
    """
    n, expected = 0, scratch.expected
    for i in range(len(expected)):
        expected[i] = _P_UNEXPECTED
    for k in range(len(mixture.weights)):
        nodes, root = (mixture.own, 0) if k == len(mixture.roots) else (mixture.nodes, mixture.roots[k])
        node, weight = scratch.states[path, k], mixture.weights[k]
        while node and weight > _P_UNEXPECTED:
            for child in range(root + nodes[root + node].children, root + nodes[root + node + 1].children):
                symbol, p = nodes[child].symbol, weight * nodes[child].p
                known = expected[symbol & EXPECTED - 1]
                expected[symbol & EXPECTED - 1] = max(known, p)
                if known < least <= p and n < len(scratch.guesses) and LOWER <= traits[symbol].kind < MARK:
                    scratch.guesses[n], n = symbol, n + 1
            weight *= nodes[root + node].backoff
            node = nodes[root + node].suffix
    return n


@step
def _first_rule(rules: Rules, symbol: int) -> int:
    low, high = 0, len(rules)
    while low < high:
        middle = (low + high) >> 1
        low, high = (middle + 1, high) if rules[middle].first < symbol else (low, middle)
    return low


@step
def _fits(rule: np.void, text: Text, at: int, limit: int) -> int:
    """How many symbols a rule reads at a position, or -1 where it does not apply."""
    length, rest = 0, rule.read
    while rest:
        q = at + length
        if q >= limit or text.symbols[q] != rest & _SYMBOL_MASK:
            return -1
        length, rest = length + 1, rest >> BITS
        if text.freedom[q] != FREE:
            final = rule.printed
            while final >> BITS:
                final >>= BITS
            if rest or final != BREAK or text.freedom[q] != LINE_END:
                return -1
    return -1 if text.freedom[at + length] == SEALED and length else length


@step
def _trigram(first: int, second: int, third: int) -> int:
    return (first * 7919 + second) * 1009 + third * 29 & TRIGRAMS - 1


@bare_kernel
def note_trigrams(nodes: Nodes, table: NDArray[np.uint8]) -> None:
    """Raise each trigram's entry to the square root of its probability, in 255ths."""
    for a in range(nodes[0].children, nodes[1].children):
        for b in range(nodes[a].children, nodes[a + 1].children):
            for c in range(nodes[b].children, nodes[b + 1].children):
                at = _trigram(nodes[a].symbol, nodes[b].symbol, nodes[c].symbol)
                table[at] = max(table[at], int(255 * min(nodes[c].p, 1.0) ** 0.5))


@step
def _promise(
    channel: Channel, traits: Records, text: Text, state: np.void, printed: int, end: int, lead: float, need: float
) -> bool:
    """Whether some symbols and the one after them may be as likely as ``need``, by trigrams.

    ``lead`` is the first symbol's probability where it is known, and otherwise 0.
    """
    first, second, rest, p = traits[state.before].folded, traits[state.last].folded, printed, 1.0
    while True:
        third = traits[rest & _SYMBOL_MASK if rest else text.symbols[end]].folded
        if DASH not in (first, second, third):
            known = channel.trigrams[np.uint64(_trigram(first, second, third))] * (1 / 255)
            p *= lead if lead else min(0.8, channel.slack * known * known + channel.unseen)
        if p < need or not rest:
            return p >= need
        first, second, rest, lead = second, third, rest >> BITS, 0.0


@step
def _offer(scratch: Scratch, n: int, at: int, length: int, printed: int, p: float, rule: int) -> int:
    move = scratch.moves[n]
    move.at, move.length, move.printed, move.p, move.rule = at, length, printed, p, rule
    return min(n + 1, len(scratch.moves) - 1)


@step
def _moves(
    mixture: Mixture, channel: Channel, traits: Records, text: Text, scratch: Scratch, path: int,
    at: int, limit: int, odds: float,
) -> int:  # fmt: skip
    """List the changes at a position that could keep a path with these odds alive.

    ``scratch.needs[k]`` is the probability, times the odds, that a path needs to live through
    k + 1 more symbols. Returns the number of changes.
    """
    rules, symbol, expected, state = channel.rules, text.symbols[at], scratch.expected, scratch.paths[path]
    n, n_guesses, need = 0, 0, scratch.needs[0] / odds
    guessing = state.guesses < MAX_GUESSES and need < channel.p_accent * 0.3
    if guessing:
        n_guesses = _expect(mixture, traits, scratch, path, max(need / channel.p_accent, _P_GUESSABLE))
    for r, first in ((_first_rule(rules, symbol), np.int64(symbol)), (0, 0)):
        while r < len(rules) and rules[r].first == first and rules[r].worth >= need:
            rule, r = rules[r], r + 1
            if rule.read >> BITS and rule.read >> BITS & _SYMBOL_MASK != text.symbols[at + 1]:
                continue
            lead = traits[rule.printed & _SYMBOL_MASK].folded
            p_lead = expected[lead & EXPECTED - 1] if guessing and lead and lead != DASH else 0.0
            length = -1 if 0 < p_lead * rule.p < need else _fits(rule, text, at, limit)
            if length < 0:
                continue
            if _promise(channel, traits, text, state, rule.printed, at + length, p_lead, scratch.needs[length] / (odds * rule.p)):
                n = _offer(scratch, n, at, length, rule.printed, rule.p, r - 1)
    if not guessing:
        return n
    kind, case = traits[symbol].kind, scratch.states[path, len(mixture.weights)]
    loose = text.freedom[at] == FREE and symbol > SPACE and kind != MARK
    onward = scratch.needs[1] / odds
    if loose and _promise(channel, traits, text, state, 0, at + 1, 0.0, onward / channel.p_stray):
        n = _offer(scratch, n, at, 1, 0, channel.p_stray, GUESS)
    for i in range(n_guesses):
        letter = scratch.guesses[i]
        capital = case == _AFTER_CAPITALS or (kind == UPPER and case != _AFTER_SMALL)
        printed = traits[letter].upper if capital else letter
        p = channel.p_accent if traits[letter].bare == traits[symbol].bare else channel.p_replace
        q = expected[letter & EXPECTED - 1]
        if loose and printed != symbol and _promise(channel, traits, text, state, letter, at + 1, q, onward / p):
            n = _offer(scratch, n, at, 1, printed, p, GUESS)
        if _promise(channel, traits, text, state, letter, at, q, need / channel.p_lost):
            n = _offer(scratch, n, at, 0, printed, channel.p_lost, GUESS)
    return n


@step
def _hope(channel: Channel, text: Text, at: int) -> float:
    """The factor that a changed path may still gain where the text after a position surprises."""
    hope, beyond = 1.0, 0
    for q in range(at + 1, min(len(text.symbols), at + 1 + channel.reach)):
        hope *= max(1.0, channel.calm / text.as_read[q])
        beyond += beyond > 0 or text.symbols[q - 1] == SPACE
        if beyond > 2:
            break
    return min(hope, channel.most_hope)


@step
def _search_token(
    mixture: Mixture, channel: Channel, traits: Records, text: Text, scratch: Scratch, token: int
) -> None:
    """Leave the readings that start at a token in the last beam. Path 0 is the text as read."""
    paths, sizes = scratch.paths, scratch.sizes
    start, token_end = text.starts[token], text.starts[token + 1]
    limit = min(start + MAX_SPAN - 1, len(text.symbols) - 1)
    paths[0].odds, paths[0].key, paths[0].latest, paths[0].n_changes, paths[0].guesses = 1.0, 0, 0, 0, 0
    used = 1
    hopes = 1.0, _hope(channel, text, start), _hope(channel, text, start + 1), _hope(channel, text, start + 2)
    for at in range(start, limit + 1):
        row = at - start
        if at >= token_end and not sizes[row] + sizes[row + 1] + sizes[row + 2]:
            break
        size, sizes[row], best = sizes[row], 0, 1.0
        for i in range(size):
            best = max(best, paths[scratch.beams[row, i]].odds)
        hopes = hopes[1], hopes[2], hopes[3], _hope(channel, text, at + MAX_RULE)
        least, ahead = max(channel.least, best * channel.beam), 1.0
        floor = least / hopes[0]
        for k in range(MAX_RULE + 1):
            ahead *= text.as_read[min(at + k, limit)]
            scratch.needs[k] = least * ahead / hopes[k]
        for i in range(-1 if at < token_end else 0, size):
            parent = scratch.beams[row, i] if i >= 0 else 0
            need = floor * text.as_read[at] / paths[parent].odds
            if i < 0:
                paths[0].before, paths[0].last = text.symbols[max(at - 2, -1)], text.symbols[at - 1]
                for k in range(scratch.states.shape[1]):
                    scratch.states[0, k] = text.states[at, k]
            n = 0
            barred = at == limit or text.freedom[at] == SEALED or paths[parent].n_changes == MAX_CHANGES
            dearer = need * channel.again if i >= 0 else need
            if dearer < channel.idle and not barred:
                n = _moves(mixture, channel, traits, text, scratch, parent, at, limit, paths[parent].odds / (channel.again if i >= 0 else 1.0))
            if i >= 0 and need < 1 and (at < limit or text.symbols[at] == SPACE):
                n = _offer(scratch, min(n, len(scratch.moves) - 2), at, 0, 0, 1.0, 0)
            for m in range(n if used + n < POOL else 0):
                move, path = scratch.moves[m], paths[used]
                _copy(scratch, used, parent)
                if not _extend(mixture, traits, text, scratch, used, move, floor):
                    continue
                if move.length or move.printed:
                    scratch.changes[used] = move
                    path.earlier, path.latest = path.latest, used
                    path.n_changes, path.guesses = path.n_changes + 1, path.guesses + (move.rule == GUESS)
                closes = move.length == 0 and text.symbols[at] == SPACE
                used += _enter(scratch, DONE if closes else path.end - start, used)
        if at < token_end:
            paths[0].key = (paths[0].key ^ text.symbols[at]) * 1000003 & 0xFFFFFFFFFF
    for i in range(sizes[DONE]):
        path = paths[scratch.beams[DONE, i]]
        _copy(scratch, POOL, scratch.beams[DONE, i])
        for q in range(path.end, min(path.end + LOOKAHEAD, len(text.symbols))):
            p = _advance(mixture, traits, scratch.states, POOL, POOL, text.symbols[q - 1], text.symbols[q], text.folded[q])
            path.odds *= p / text.as_read[q]
            if path.odds < channel.least * 0.1:
                break


@bare_kernel
def search(
    mixture: Mixture, channel: Channel, traits: Records, text: Text, scratch: Scratch, token: int,
    candidates: Records, changes: Records,
) -> tuple[int, int, int]:  # fmt: skip
    """Propose readings from a token on, until the text ends or the two outputs are full.

    Returns the next token, and the numbers of candidates and of changes written.
    """
    paths, done = scratch.paths, scratch.beams[DONE]
    n = n_changes = 0
    while token < len(text.starts) - 1:
        if n + N_CANDIDATES > len(candidates) or n_changes + N_CANDIDATES * MAX_CHANGES > len(changes):
            break
        scratch.sizes[DONE] = 0
        if text.freedom[text.starts[token]] != SEALED:
            _search_token(mixture, channel, traits, text, scratch, token)
        size = scratch.sizes[DONE]
        for place in range(min(size, N_CANDIDATES)):
            for i in range(place + 1, size):
                if paths[done[i]].odds > paths[done[place]].odds:
                    done[i], done[place] = done[place], done[i]
            path = paths[done[place]]
            if path.odds < max(channel.least, paths[done[0]].odds * channel.beam):
                break
            last = token
            while text.starts[last + 1] < path.end:
                last += 1
            candidate = candidates[n]
            candidate.first, candidate.last = token, last
            candidate.n_changes, candidate.odds = path.n_changes, path.odds
            n, n_changes, maker = n + 1, n_changes + path.n_changes, path.latest
            for back in range(1, path.n_changes + 1):
                changes[n_changes - back] = scratch.changes[maker]
                change = changes[n_changes - back]
                change.read = 0
                for i in range(change.length):
                    change.read |= np.int64(text.symbols[change.at + i]) << (BITS * i)
                maker = paths[maker].earlier
            if place == 0 and last == token and path.odds > DRAFT_ODDS:
                for k in range(scratch.states.shape[1]):
                    text.states[path.end, k] = scratch.states[done[0], k]
                read_through(mixture, traits, text, path.end, path.end + 2 * LOOKAHEAD)
        token += 1
    return token, n, n_changes


@bare_kernel
def score(
    mixture: Mixture, traits: Records, symbols: Symbols, folded: Symbols, bounds: Ints, first: Ints,
    last: Ints, order: Ints, drafts: Ints, scratch: Scratch, each: NDArray[np.float32], totals: NDArray[np.float64],
) -> None:  # fmt: skip
    """Score readings, in ``order`` of first token, between the draft readings of the tokens around.

    ``each`` gets the mixture's probability of every symbol. A row of ``totals`` gets the log
    probability of the reading under the mixture, of its shape, and of the text after it, then
    of reading and text after under the clean models and under the others.
    """
    n, paths, states = len(mixture.weights), scratch.paths, scratch.states
    clean_weight = other_weight = 1e-30
    for k in range(n):
        clean_weight += mixture.weights[k] * (k < mixture.n_clean)
        other_weight += mixture.weights[k] * (k >= mixture.n_clean)
    _copy(scratch, 1, 0)
    for i, r in enumerate(order):
        if i and first[r] != first[order[i - 1]]:
            _copy(scratch, 0, 1)
        _copy(scratch, 2, 0)
        path, token = paths[2], last[r]
        at, end, left = bounds[r], bounds[r + 1], -1
        mixed = shaped = after = clean = other = 1.0
        while left:
            if at == end:
                if left < 0 and drafts[first[r]] == r:
                    _copy(scratch, 1, 2)
                left, token = LOOKAHEAD if left < 0 else left, token + 1
                if token == len(drafts):
                    break
                at, end = bounds[drafts[token]], bounds[drafts[token] + 1]
            shape, states[2, n] = _shape(traits, states[2, n], symbols[at], folded[at])
            p = 1.0
            if folded[at] != SILENT:
                p_clean = p_other = 0.0
                for k in range(n):
                    q, states[2, k] = _ask(mixture, traits, k, states[2, k], folded[at], path.last)
                    p_clean += mixture.weights[k] * q * (k < mixture.n_clean)
                    p_other += mixture.weights[k] * q * (k >= mixture.n_clean)
                p = p_clean + p_other + _P_FLOOR
                clean = max(clean * (p_clean / clean_weight + 1e-5), 1e-300)
                other = max(other * (p_other / other_weight + 1e-5), 1e-300)
            path.last = symbols[at]
            if left < 0:
                each[at], mixed, shaped = p, max(mixed * p, 1e-300), max(shaped * shape, 1e-300)
            else:
                after, left = after * p * shape, left - 1
            at += 1
        for column, value in enumerate((mixed, shaped, after, clean, other)):
            totals[r, column] = np.log(value)


@bare_kernel
def source_probabilities(
    mixture: Mixture, traits: Records, folded: Symbols, states: Ints, out: NDArray[np.float64]
) -> None:
    """Each model's probability of each symbol of a text without silent hyphens."""
    for at in range(len(folded)):
        for k in range(len(states)):
            out[at, k], states[k] = _ask(mixture, traits, k, states[k], folded[at], folded[at - 1])
