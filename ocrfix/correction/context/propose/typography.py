"""Write new letters in the document's own way: its long s, final sigma, dotted İ and cedillas."""

import numpy as np

from ocrfix.arrays import Ints, Records
from ocrfix.model.confusions import BITS, MAX_SIDE, SYMBOL_MASK
from ocrfix.text.characters import BREAK, DIGIT, LOWER, MARK, TRAITS, describe
from ocrfix.text.stream import Stream

_S, _LONG_S, _SIGMA, _FINAL_SIGMA = map(ord, "sſσς")
_LEAST_LONG, _REACH = 0.15, 300
"""A place is set with the long s if it has so many for each round one, within so many symbols."""
_VARIANTS = ("ş", "ș"), ("ţ", "ț"), ("Ş", "Ș"), ("Ţ", "Ț")
"""Pairs of characters for one letter, of which a document has one or the other."""


def set_as_document(stream: Stream, changes: Records) -> None:
    """Change in place what the changes print."""
    text, shifts = stream.text, BITS * np.arange(MAX_SIDE)
    variants = {
        a: b
        for pair in _VARIANTS
        for a, b in (pair, pair[::-1])
        if b in text and text.count(b) > text.count(a)
    }
    variants |= {"I": "İ"} if "İ" in text and text.count("İ") > text.count("I") else {}
    has_long_s = "ſ" in text
    printed = changes["printed"][:, None] >> shifts & SYMBOL_MASK
    if not (variants or has_long_s or printed.max(initial=0) >= _LONG_S):
        return
    describe("sſσς" + "".join(variants.values()))
    following = np.concatenate((printed[:, 1:], 0 * printed[:, :1]), axis=1)
    after = stream.symbols[changes["at"] + changes["length"]]
    following = np.where(following > 0, following, after[:, None])
    kind = TRAITS["kind"][following]
    inside = (following == BREAK) | ((kind >= LOWER) & (kind <= MARK))
    read = TRAITS[changes["read"] & SYMBOL_MASK]
    if has_long_s:  # What was read as a capital S or as a digit is round.
        is_round = (read["folded"] == _S) | (read["kind"] == DIGIT)
        long, short = (_count_near(stream, symbol, changes["at"]) for symbol in (_LONG_S, _S))
        printed[(printed == _S) & (~is_round & (long > _LEAST_LONG * short))[:, None]] = _LONG_S
    elided = TRAITS["folded"][following] == ord("'")
    printed[(printed == _LONG_S) & ~inside] = _S
    printed[(printed == _SIGMA) & ~inside & ~elided] = _FINAL_SIGMA
    printed[(printed == _FINAL_SIGMA) & inside] = _SIGMA
    for other, own in variants.items():
        printed[printed == ord(other)] = ord(own)
    changes["printed"] = (printed << shifts).sum(axis=1)


def _count_near(stream: Stream, symbol: int, at: Ints) -> Ints:
    (places,) = (stream.symbols == symbol).nonzero()
    return places.searchsorted(at + _REACH) - places.searchsorted(at - _REACH)
