"""Text as arrays of code points, and what the kernels need to know about each character."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ocrfix.edits import BREAK_MARKS

Symbols = NDArray[np.int32]
Traits = Any
"""``TRAITS``, which a cached kernel must be handed since it changes."""

SILENT = 0
"""What the language models see of a hyphen inside a word: nothing."""
BREAK = 1
"""A break mark and the white space after it, inside a word: ``exami- nation``."""
SPACE = ord(" ")
DASH = ord("-")
SHARP_S = ord("ß")
N_SYMBOLS = 0x110000

# Kinds of character. Those from LOWER to MARK are letters; with DIGIT they make up words.
OTHER, LOWER, UPPER, CASELESS, MARK, DIGIT, BLANK, HYPHEN, STOP = range(9)

N_CODES, DASH_CODE = 64, 1
_SIGNS = "- 0.,';:!?\"()"

TRAITS = np.zeros(
    N_SYMBOLS, [("kind", "u2"), ("code", "u2"), ("folded", "i4"), ("upper", "i4"), ("bare", "i4")]
)
"""For each code point: its kind, a number for small tables, its form for look-up, its capital and
its form without accents, which is 0 for the vowel points of Hebrew and Arabic.

Rows are filled as characters turn up, since all of Unicode would take seconds.
"""

_KINDS = {"Ll": LOWER, "Lu": UPPER, "Lt": UPPER, "Lo": CASELESS, "Lm": CASELESS, "Nd": DIGIT}
_POINT = re.compile("[\u0590-\u06ff]")
_FOLDED = {"’": "'", "İ": "i", "ş": "ș", "Ş": "ș", "ţ": "ț", "Ţ": "ț"}
"""Turkish and Romanian lists have one form of each of these, and print has both."""
_described: set[str] = set()


def encode(text: str) -> Symbols:
    """The code points of a text, each of them described in ``TRAITS``."""
    symbols = np.frombuffer(bytearray(text, "utf-32-le", "surrogatepass"), np.int32)
    if len(new := symbols[TRAITS["folded"][symbols] == 0]):
        describe(map(chr, np.unique(new).tolist()))
    return symbols


def decode(symbols: Symbols) -> str:
    return symbols.tobytes().decode("utf-32-le", "surrogatepass")


def unpointed(symbols: Symbols) -> Symbols:
    """The folded symbols, without vowel points."""
    return TRAITS["folded"][symbols[TRAITS["bare"][symbols] != 0]]


def describe(characters: Iterable[str]) -> None:
    """Fill the rows of ``TRAITS`` for these characters, their folded forms and their capitals."""
    new, rows = set(characters) - _described, {}
    while new:
        character = new.pop()
        kind = _kind(character)
        folded = _folded(character, kind)
        upper = character.upper() if len(character.upper()) == 1 else character
        bare = unicodedata.normalize("NFD", folded)[0] if kind in (LOWER, UPPER) else folded
        bare = "\0" if _POINT.match(character) and (kind == MARK or character == "ـ") else bare
        rows[character] = kind, _code(folded, kind), ord(folded), ord(upper), ord(bare)
        new |= {form for form in (folded, upper) if form not in _described and form not in rows}
    if rows:  # All at once, so that no other thread finds a row without those that it points to.
        TRAITS[list(map(ord, rows))] = np.array(list(rows.values()), TRAITS.dtype)
        _described.update(rows)


def _kind(character: str) -> int:
    category = unicodedata.category(character)
    if character.isspace():
        return BLANK
    if character in BREAK_MARKS or character == chr(BREAK):
        return HYPHEN
    if character in ".!?":
        return STOP
    if category[0] == "M" or category in ("Co", "Cf"):
        return MARK
    return _KINDS.get(category, OTHER)


def _code(folded: str, kind: int) -> int:
    """A number from 1 to 63 that few of the common characters of any one language share."""
    if folded in _SIGNS:
        return DASH_CODE + _SIGNS.index(folded)
    first = DASH_CODE + len(_SIGNS)
    if not LOWER <= kind <= MARK:
        return first
    if folded.isascii():
        return N_CODES - 26 + ord(folded) - ord("a")
    latin = ord(folded) < 0x370
    return first + 1 + ord(folded) % (N_CODES - first - 1 - 26 * latin)


def _folded(character: str, kind: int) -> str:
    if kind == DIGIT:
        return "0"
    if kind == HYPHEN:
        return "-"
    if character in _FOLDED:
        return _FOLDED[character]
    return next(c for c in (character.casefold(), character.lower(), character) if len(c) == 1)


describe(" -0\ufffd" + chr(BREAK))
