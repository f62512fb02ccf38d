"""The changes worth trying at one position of the search: rules that fit, and guesses."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ocrfix.correction.context.mixture import (
    AFTER_CAPITALS,
    AFTER_SMALL,
    Ints,
    Mixture,
    Record,
    Records,
    States,
    Traits,
)
from ocrfix.jit import bare_kernel, step
from ocrfix.model.context.characters import BREAK, DASH, LOWER, MARK, SPACE, UPPER, Symbols
from ocrfix.model.context.ngrams import Nodes
from ocrfix.model.context.rules import BITS, SYMBOL_MASK, Rules
from ocrfix.model.context.stream import FREE, LINE_END, SEALED
from ocrfix.model.context.tally import Floats

GUESS = -1
"""The rule number of a change that no rule describes."""
MAX_GUESSES = 2
P_GUESS = 1e-4
"""The chance that a letter is lost, that a stray one appears, or that one is read as any other."""
P_ACCENT = 1e-3
"""The chance that a letter is read with another accent or in the other case."""

N_EXPECTED = 128
N_TRIGRAMS = 1 << 17
_P_UNEXPECTED, _P_GUESSABLE = 5e-4, 0.01

CHANGE = np.dtype(
    [("at", "i8"), ("length", "i8"), ("read", "i8"), ("printed", "i8"), ("p", "f8"), ("rule", "i8")]
)
"""``length`` symbols from ``at``, packed in ``read``, taken for a misreading of ``printed``."""


class Channel(NamedTuple):
    """The rules, a table from ``note_trigrams``, and how far the search goes.

    A reading is kept while its odds against the text as read reach ``least``, and ``beam`` times
    those of the best.
    """

    rules: Rules
    trigrams: NDArray[np.uint8]
    least: float
    beam: float


class Text(NamedTuple):
    """A stream, with the state before each symbol as read and that symbol's probability."""

    symbols: Symbols
    folded: Symbols
    freedom: NDArray[np.uint8]
    starts: Ints
    states: States
    as_read: NDArray[np.float32]


class Scratch(NamedTuple):
    """The search's working memory.

    ``paths``, ``changes`` and ``states`` have a row for each path, and ``beams`` and ``sizes``
    for each position. ``needs[k]`` is what a path's odds, times its probability of the next
    k + 1 symbols, must reach for it to live.
    """

    paths: Records
    changes: Records
    states: States
    beams: Ints
    sizes: Ints
    moves: Records
    needs: Floats
    expected: NDArray[np.float32]
    guesses: Ints


@step
def _trigram(first: int, second: int, third: int) -> int:
    return (first * 7919 + second) * 1009 + third * 29 & N_TRIGRAMS - 1


@bare_kernel
def note_trigrams(nodes: Nodes, table: NDArray[np.uint8]) -> None:
    """Raise each trigram's entry to the square root of its probability, in 255ths."""
    for a in range(nodes[0].children, nodes[1].children):
        for b in range(nodes[a].children, nodes[a + 1].children):
            for c in range(nodes[b].children, nodes[b + 1].children):
                at = _trigram(nodes[a].symbol, nodes[b].symbol, nodes[c].symbol)
                table[at] = max(table[at], int(255 * min(nodes[c].p, 1.0) ** 0.5))


@step
def _promising(
    channel: Channel, traits: Traits, text: Text, path: Record, printed: int, end: int,
    lead: float, need: float,
) -> bool:  # fmt: skip
    """Whether some symbols and the one at ``end`` may be as likely as ``need``, going by trigrams.

    This costs a tenth of asking the models, and errs on the generous side. ``lead`` is the first
    symbol's probability where that is known, and otherwise 0.
    """
    first, second, rest, p = traits[path.before].folded, traits[path.last].folded, printed, 1.0
    while True:
        third = traits[rest & SYMBOL_MASK if rest else text.symbols[end]].folded
        if DASH not in (first, second, third):
            root = channel.trigrams[np.uint64(_trigram(first, second, third))] * (1 / 255)
            p *= lead if lead else min(0.8, 2 * root * root + 0.01)
        if p < need or not rest:
            return p >= need
        first, second, rest, lead = second, third, rest >> BITS, 0.0


@step
def _expect(mixture: Mixture, traits: Traits, scratch: Scratch, path: int, least: float) -> int:
    """Estimate the next symbol's probabilities in ``scratch.expected``, by its lowest bits.

    Letters with ``least`` or more go into ``scratch.guesses``; returns their number.
    """
    n, expected = 0, scratch.expected
    for i in range(len(expected)):
        expected[i] = _P_UNEXPECTED
    for k in range(len(mixture.weights)):
        own = k == len(mixture.roots)
        nodes, root = (mixture.own, 0) if own else (mixture.nodes, mixture.roots[k])
        node, weight = scratch.states[path, k], mixture.weights[k]
        while node and weight > _P_UNEXPECTED:
            for child in range(nodes[root + node].children, nodes[root + node + 1].children):
                symbol, p = nodes[root + child].symbol, weight * nodes[root + child].p
                known = expected[symbol & N_EXPECTED - 1]
                expected[symbol & N_EXPECTED - 1] = max(known, p)
                new = known < least <= p and n < len(scratch.guesses)
                if new and LOWER <= traits[symbol].kind < MARK:
                    scratch.guesses[n], n = symbol, n + 1
            weight, node = weight * nodes[root + node].backoff, nodes[root + node].suffix
    return n


@step
def _first_rule(rules: Rules, symbol: int) -> int:
    low, high = 0, len(rules)
    while low < high:
        middle = (low + high) >> 1
        low, high = (middle + 1, high) if rules[middle].first < symbol else (low, middle)
    return low


@step
def _fits(rule: Record, text: Text, at: int, limit: int) -> int:
    """How many symbols a rule reads at a position, or -1 where it does not apply."""
    length, rest = 0, rule.read
    while rest:
        q = at + length
        if q >= limit or text.symbols[q] != rest & SYMBOL_MASK:
            return -1
        length, rest = length + 1, rest >> BITS
        if text.freedom[q] != FREE:
            # A line end may only gain a hyphen: the rule must end on it, and print a break last.
            final = rule.printed
            while final >> BITS:
                final >>= BITS
            if rest or final != BREAK or text.freedom[q] != LINE_END:
                return -1
    return -1 if text.freedom[at + length] == SEALED and length else length


@step
def offer(scratch: Scratch, n: int, at: int, length: int, printed: int, p: float, rule: int) -> int:
    """Add a move to the n that there are, and return their new number."""
    move = scratch.moves[n]
    move.at, move.length, move.printed, move.p, move.rule = at, length, printed, p, rule
    return min(n + 1, len(scratch.moves) - 1)


@step
def list_changes(
    mixture: Mixture, channel: Channel, traits: Traits, text: Text, scratch: Scratch, parent: int,
    at: int, limit: int, odds: float,
) -> int:  # fmt: skip
    """Offer the changes at a position that could keep a path with these odds alive."""
    rules, symbol, path = channel.rules, text.symbols[at], scratch.paths[parent]
    n, n_guesses, need = 0, 0, scratch.needs[0] / odds
    guessing = path.guesses < MAX_GUESSES and need < 0.3 * P_ACCENT
    if guessing:
        n_guesses = _expect(mixture, traits, scratch, parent, max(need / P_ACCENT, _P_GUESSABLE))
    # First the rules that read this symbol, then those that read nothing.
    for r, first in ((_first_rule(rules, symbol), np.int64(symbol)), (0, 0)):
        while r < len(rules) and rules[r].first == first and rules[r].worth >= need:
            rule, r = rules[r], r + 1
            if rule.read >> BITS and rule.read >> BITS & SYMBOL_MASK != text.symbols[at + 1]:
                continue
            lead = traits[rule.printed & SYMBOL_MASK].folded
            known = guessing and lead != 0 and lead != DASH
            q = scratch.expected[lead & N_EXPECTED - 1] if known else 0.0
            length = -1 if 0 < q * rule.p < need else _fits(rule, text, at, limit)
            if length < 0:
                continue
            least = scratch.needs[length] / (odds * rule.p)
            if _promising(channel, traits, text, path, rule.printed, at + length, q, least):
                n = offer(scratch, n, at, length, rule.printed, rule.p, r - 1)
    if not guessing:
        return n
    kind, case = traits[symbol].kind, scratch.states[parent, len(mixture.weights)]
    loose = text.freedom[at] == FREE and symbol > SPACE and kind != MARK
    onward = scratch.needs[1] / odds
    if loose and _promising(channel, traits, text, path, 0, at + 1, 0.0, onward / P_GUESS):
        n = offer(scratch, n, at, 1, 0, P_GUESS, GUESS)
    capital = case == AFTER_CAPITALS or (kind == UPPER and case != AFTER_SMALL)
    for i in range(n_guesses):
        letter = scratch.guesses[i]
        printed = traits[letter].upper if capital else letter
        p = P_ACCENT if traits[letter].bare == traits[symbol].bare else P_GUESS
        q = scratch.expected[letter & N_EXPECTED - 1]
        # Another form of the same letter, such as a long s, is no misreading.
        other = loose and (letter != text.folded[at] or (kind == UPPER) != capital)
        if other and _promising(channel, traits, text, path, letter, at + 1, q, onward / p):
            n = offer(scratch, n, at, 1, printed, p, GUESS)
        if _promising(channel, traits, text, path, letter, at, q, need / P_GUESS):
            n = offer(scratch, n, at, 0, printed, P_GUESS, GUESS)
    return n
