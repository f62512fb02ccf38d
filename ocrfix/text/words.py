"""The words in an array of symbols, as keys, and the folded form that language models read."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ocrfix.arrays import Floats, Keys, Record
from ocrfix.jit import inline, kernel
from ocrfix.text.characters import (
    DIGIT,
    HYPHEN,
    LOWER,
    MARK,
    SHARP_S,
    SILENT,
    SPACE,
    TRAITS,
    Symbols,
)
from ocrfix.text.counts import Counts

_S = ord("s")
_WORD, _CASED, _TOKEN = (np.uint64(kind << 56) for kind in (1, 2, 3))
"""Where each kind of key starts. One table counts them all, so these differ where no symbol can."""


class Words(NamedTuple):
    """Runs of letters and digits.

    ``folded`` has an entry for each symbol; the other arrays have one for each word. ``key``
    is blind to case and to which digit is which, and ``cased_key`` is not.
    """

    folded: Symbols
    start: NDArray[np.int64]
    end: NDArray[np.int64]
    key: Keys
    cased_key: Keys


def words_in(symbols: Symbols, known: Callable[[Keys], Floats], *, own: bool = False) -> Words:
    """Read a hyphenated word as one word, unless only its parts are known.

    ``known`` counts words elsewhere. With ``own``, the unbroken words of ``symbols`` count too.
    """
    folded = _fold(symbols, TRAITS)
    whole = Words(folded, *_words(symbols, folded, TRAITS))
    keys, unbroken = _at_hyphens(symbols, whole, TRAITS)
    if not len(keys):
        return whole
    counts = known(keys) + Counts.of(unbroken)[keys] if own else known(keys)
    return Words(folded, *_words(symbols, folded, TRAITS)) if _part(folded, counts) else whole


def nothing_known(keys: Keys) -> Floats:
    return np.zeros(len(keys))


@inline
def _hashed(key: np.uint64, symbol: int) -> np.uint64:
    return (key ^ (key >> np.uint64(29)) ^ np.uint64(symbol)) * np.uint64(0x9E3779B97F4A7C15)


@inline
def _hashed_folded(key: np.uint64, trait: Record) -> np.uint64:
    """As in word lists, ß is spelled ss, and vowel points are left out."""
    if trait.folded == SHARP_S:
        return _hashed(_hashed(key, _S), _S)
    return _hashed(key, trait.folded) if trait.bare else key


@kernel
def span_keys(symbols: Symbols, start: NDArray[np.int64], end: NDArray[np.int64]) -> Keys:
    """A key for the exact text of each span."""
    keys = np.empty(len(start), np.uint64)
    for i in range(len(start)):
        key = _TOKEN
        for at in range(start[i], end[i]):
            key = _hashed(key, symbols[at])
        keys[i] = key
    return keys


@kernel
def _fold(symbols: Symbols, traits: NDArray[np.void]) -> Symbols:
    folded = np.empty(len(symbols), np.int32)
    for i in range(len(symbols)):
        inside = (
            traits[symbols[i]].kind == HYPHEN
            and 0 < i < len(symbols) - 1
            and LOWER <= traits[symbols[i - 1]].kind <= MARK
            and LOWER <= traits[symbols[i + 1]].kind <= MARK
        )
        folded[i] = SILENT if inside else traits[symbols[i]].folded
    return folded


@kernel
def _words(
    symbols: Symbols, folded: Symbols, traits: NDArray[np.void]
) -> tuple[NDArray[np.int64], NDArray[np.int64], Keys, Keys]:
    most = len(symbols) // 2 + 1
    start, end = np.empty(most, np.int64), np.empty(most, np.int64)
    keys, cased_keys = np.empty(most, np.uint64), np.empty(most, np.uint64)
    n = i = 0
    while i < len(symbols):
        first, key, cased = i, _WORD, _CASED
        while i < len(symbols):
            if LOWER <= traits[symbols[i]].kind <= DIGIT:
                key, cased = _hashed_folded(key, traits[symbols[i]]), _hashed(cased, symbols[i])
            elif folded[i] != SILENT:
                break
            i += 1
        if i > first:
            start[n], end[n], keys[n], cased_keys[n] = first, i, key, cased
            n += 1
        i += 1
    return start[:n], end[:n], keys[:n], cased_keys[:n]


@kernel
def _at_hyphens(symbols: Symbols, words: Words, traits: NDArray[np.void]) -> tuple[Keys, Keys]:
    """Three keys for each hyphen in a word: the word's, and those of the parts before and after.

    Also returns the words' keys with 0, which a `Counts` does not count, for the hyphenated ones.
    """
    folded, n = words.folded, 0
    for symbol in folded:
        n += symbol == SILENT
    keys, unbroken = np.empty(3 * n, np.uint64), words.key.copy()
    n = word = 0
    for hyphen in range(len(folded) if len(keys) else 0):
        if folded[hyphen] != SILENT:
            continue
        while words.end[word] < hyphen:
            word += 1
        keys[n], unbroken[word], at = words.key[word], 0, hyphen
        while at > 0 and LOWER <= traits[symbols[at - 1]].kind <= DIGIT:
            at -= 1
        for side in (1, 2):
            key = _WORD
            while at < len(symbols) and LOWER <= traits[symbols[at]].kind <= DIGIT:
                key = _hashed_folded(key, traits[symbols[at]])
                at += 1
            keys[n + side], at = key, at + 1
        n += 3
    return keys, unbroken


@kernel
def _part(folded: Symbols, counts: Floats) -> bool:
    """Make a space of each hyphen whose parts alone are known, and return whether there was one."""
    n, parted = 0, False
    for at in range(len(folded)):
        if folded[at] == SILENT:
            if counts[n] <= 0 and counts[n + 1] > 0 and counts[n + 2] > 0:
                folded[at], parted = SPACE, True
            n += 3
    return parted
