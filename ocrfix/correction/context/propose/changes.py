"""The changes worth trying at one position of the search: confusions that fit, and guesses."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ocrfix.arrays import Floats, Ints, Records
from ocrfix.correction.context.sources.channel import (
    GUESS,
    P_ACCENT,
    P_GUESS,
    ChannelIndex,
    first_confusion,
)
from ocrfix.correction.context.sources.mixture import (
    AFTER_CAPITALS,
    AFTER_SMALL,
    Mixture,
    States,
    trie_of,
)
from ocrfix.correction.context.sources.trigrams import Trigrams, chance, index_of
from ocrfix.jit import step
from ocrfix.model.confusions import BITS, MAX_SIDE
from ocrfix.text.characters import DASH_CODE, LOWER, MARK, N_CODES, SPACE, UPPER, Symbols, Traits
from ocrfix.text.stream import FREE, LINE_END, SEALED

MAX_GUESSES = 2

_GUESSING, _P_GUESSABLE = 3e-5, 0.01
"""Letters are guessed where a change with probability ``_GUESSING`` could pay, and only those
that a model expects with ``_P_GUESSABLE``."""
_KNOWN_BONUS = 2.0
"""Where a long context knows a symbol, those after it are likelier than trigrams say."""

LETTER = np.dtype([("letter", "i8"), ("p", "f8")])


class SearchText(NamedTuple):
    """A stream, with the state before each symbol as read and that symbol's probability."""

    symbols: Symbols
    folded: Symbols
    freedom: NDArray[np.uint8]
    starts: Ints
    states: States
    as_read: NDArray[np.float32]
    trigrams: Trigrams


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
    offered: Records
    needs: Floats
    guesses: Records
    expected: NDArray[np.float32]
    walks: Records


@step
def offer(
    scratch: Scratch, n: int, at: int, length: int, printed: int, p: float, confusion: int
) -> int:
    """Add a change to the n that there are, and return their new number."""
    change = scratch.offered[np.uint64(n)]
    change.at, change.length, change.printed, change.p, change.confusion = (
        at,
        length,
        printed,
        p,
        confusion,
    )
    return min(n + 1, len(scratch.offered) - 1)


@step
def list_changes(
    mixture: Mixture, channel: ChannelIndex, traits: Traits, text: SearchText, scratch: Scratch,
    parent: int, at: int, limit: int, odds: float,
) -> int:  # fmt: skip
    """Offer the changes at a position that could keep a path with these odds alive."""
    _expect(mixture, traits, text, scratch, parent)
    n = _offer_confusions(channel, traits, text, scratch, parent, at, limit, odds)
    if scratch.paths[parent].guesses < MAX_GUESSES and scratch.needs[0] < _GUESSING * odds:
        n = _offer_guesses(mixture, traits, text, scratch, parent, at, odds, n)
    return n


@step
def _expect(
    mixture: Mixture, traits: Traits, text: SearchText, scratch: Scratch, parent: int
) -> None:
    """Estimate the next symbol's probability by its code: from long contexts, or else trigrams."""
    expected, rest, path = scratch.expected, 0.0, scratch.paths[parent]
    for i in range(N_CODES):
        expected[i] = i == DASH_CODE
    for k in range(len(mixture.weights)):
        nodes, root = trie_of(mixture, k)
        node, weight = scratch.states[parent, k], mixture.weights[k]
        if not weight:
            continue
        first_trigram = nodes[root + nodes[root + 1].children].children
        while node >= first_trigram:
            here = nodes[np.uint64(root + node)]
            for child in range(here.children, nodes[np.uint64(root + node + 1)].children):
                found = nodes[np.uint64(root + child)]
                code = traits[np.uint32(found.symbol)].code
                expected[code] = max(expected[code], np.float32(_KNOWN_BONUS * weight) * found.p)
            weight, node = weight * here.backoff, here.suffix
        rest += weight
    row = index_of(traits[path.before].code, traits[path.last].code, 0)
    scale = np.float32(rest * chance(1))
    for i in range(N_CODES):
        entry = np.float32(text.trigrams[row + np.uint64(i)])
        expected[i] = max(expected[i], scale * entry * entry)


@step
def _offer_confusions(
    channel: ChannelIndex, traits: Traits, text: SearchText, scratch: Scratch, parent: int, at: int,
    limit: int, odds: float,
) -> int:  # fmt: skip
    """Offer the confusions that read nothing, then those that read one symbol, and so on.

    Each is tried on an estimate of what it prints and the symbol after, which costs a tenth of
    asking the models.
    """
    path, confusions, need = scratch.paths[parent], channel.confusions, scratch.needs[0] / odds
    after_last, trigrams = index_of(traits[path.last].code, 0, 0), text.trigrams
    n, read, line_end = 0, np.int64(0), False
    for length in range(min(MAX_SIDE, limit - at) + 1):
        end = at + length
        if length:
            if line_end or text.freedom[end - 1] > LINE_END or text.freedom[end] == SEALED:
                break
            line_end = text.freedom[end - 1] == LINE_END
            read |= np.int64(text.symbols[end - 1]) << BITS * (length - 1)
        onward, least = traits[text.symbols[end]].code, scratch.needs[length] / odds
        r = first_confusion(channel, read)
        while confusions[r].read == read and confusions[r].worth >= need:
            confusion, r = confusions[r], r + np.uint64(1)
            codes = np.uint64(confusion.codes + confusion.place * onward)
            second = trigrams[after_last + codes // np.uint64(N_CODES)]
            p = confusion.p * scratch.expected[codes // np.uint64(N_CODES**2)]
            p *= chance(second * trigrams[codes]) * chance(1)
            if p >= least and (
                confusion.breaks or not line_end
            ):  # A line end may only gain a hyphen.
                n = offer(scratch, n, at, length, confusion.printed, confusion.p, confusion.number)
    return n


@step
def _likely_letters(
    mixture: Mixture, traits: Traits, scratch: Scratch, path: int, least: float
) -> int:
    """Put the letters that a model expects with ``least`` into ``scratch.guesses``; count them."""
    n, guesses = 0, scratch.guesses
    for k in range(len(mixture.weights)):
        nodes, root = trie_of(mixture, k)
        node, weight = scratch.states[path, k], mixture.weights[k]
        while node and weight > 2 * least:
            here = nodes[np.uint64(root + node)]
            for child in range(here.children, nodes[np.uint64(root + node + 1)].children):
                found = nodes[np.uint64(root + child)]
                symbol, p = found.symbol, weight * found.p
                if p >= least and n < len(guesses) and LOWER <= traits[symbol].kind < MARK:
                    guesses[n].letter, guesses[n].p, i = symbol, p, 0
                    while guesses[i].letter != symbol:
                        i += 1
                    guesses[i].p, n = max(guesses[i].p, p), n + (i == n)
            weight, node = weight * here.backoff, here.suffix
    return n


@step
def _offer_guesses(
    mixture: Mixture, traits: Traits, text: SearchText, scratch: Scratch, parent: int, at: int,
    odds: float, n: int,
) -> int:  # fmt: skip
    """After the n changes that there are, offer a stray symbol, and misread and lost letters."""
    path, symbol, trigrams = scratch.paths[parent], text.symbols[at], text.trigrams
    need, need_onward = scratch.needs[0] / odds, scratch.needs[1] / odds
    last, kind = traits[path.last].code, traits[symbol].kind
    here, onward = traits[symbol].code, traits[text.symbols[at + 1]].code
    loose = text.freedom[at] == FREE and symbol > SPACE and kind != MARK
    if loose and P_GUESS * scratch.expected[onward] >= need_onward:
        n = offer(scratch, n, at, 1, 0, P_GUESS, GUESS)
    case, least = scratch.states[parent, len(mixture.weights)], max(need / P_ACCENT, _P_GUESSABLE)
    capital = case == AFTER_CAPITALS or (kind == UPPER and case != AFTER_SMALL)
    for i in range(_likely_letters(mixture, traits, scratch, parent, least)):
        letter, q = scratch.guesses[i].letter, _KNOWN_BONUS * scratch.guesses[i].p
        row = index_of(last, traits[letter].code, 0)
        printed = traits[letter].upper if capital else letter
        p = P_ACCENT if traits[letter].bare == traits[symbol].bare else P_GUESS
        # Another form of the same letter, such as a long s, is no misreading.
        other = loose and (letter != text.folded[at] or (kind == UPPER) != capital)
        if other and p * q * chance(trigrams[row + onward]) >= need_onward:
            n = offer(scratch, n, at, 1, printed, p, GUESS)
        if P_GUESS * q * chance(trigrams[row + here]) >= need:
            n = offer(scratch, n, at, 0, printed, P_GUESS, GUESS)
    return n
