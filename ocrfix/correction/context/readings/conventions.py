"""Ways of writing the same thing, in which two readings may differ without either being wrong."""

import re
from collections import Counter

import numpy as np

from ocrfix.jit import step

_FORMS = {'"': "„“”«»‟", "'": "‘’‚‛‹›᾽᾿ʼ`´", "-": "—–‐‑‒―¬⸗\xad", "s": "ſ", "r": "ꝛ"}
"""The other forms of each plain character."""
_PLAIN = {ord(form): ord(plain) for plain, forms in _FORMS.items() for form in forms}
PLAIN = np.array([_PLAIN.get(point, point) for point in range(max(_PLAIN) + 1)], np.int32)
_ALWAYS_PLAIN = "¬⸗\xadſꝛ"
"""A document that lacks these has its own way to write them."""

_SMALL_E = "\u0364"
_UMLAUTS = {base + _SMALL_E: umlaut for base, umlaut in zip("aouAOU", "äöüÄÖÜ", strict=True)}
_LIGATURES = {"æ": "ae", "œ": "oe", "Æ": "Ae", "Œ": "Oe"}
_SPELLED_OUT = _UMLAUTS | _LIGATURES | {"…": "...", "--": "-"}
_SHORTHAND = re.compile("|".join(_SPELLED_OUT))
_OPENING, _CLOSING = r"(?<![^ (\[].)", r"(?<=[^ (\[].)"
_CLAUSE_ENDS = tuple(",;:!?")
_AFTER_A_SPACE = (*_CLAUSE_ENDS, *".«»")
"""Printers differ in whether they set a space at these, and engines in whether they keep it."""


def plain(text: str) -> str:
    """The text with one form of each quotation mark, dash and letter, and of the same length."""
    for plain_form, forms in _FORMS.items():
        for form in forms:
            text = text.replace(form, plain_form)
    return text


@step
def plain_symbol(symbol: int) -> int:
    return PLAIN[symbol] if symbol < len(PLAIN) else symbol


def is_convention(one: str, other: str, before: str, after: str) -> bool:
    """Whether two plain strings say the same, between two characters as they were written."""
    if one + other == " ":
        is_lost = one == " " and before in _CLAUSE_ENDS  # Engines miss a narrow space there.
        is_loose = other == " " and (before == "(" or after == ")")
        return is_lost or is_loose or after in _AFTER_A_SPACE or before in ("«", "»")
    return len(one) != len(other) and _spelled_out(one) == _spelled_out(other)


def _spelled_out(text: str) -> str:
    return _SHORTHAND.sub(lambda found: _SPELLED_OUT[found[0]], text)


def in_the_way_of(text: str, other: str) -> str:
    """Another reading, with this text's umlauts, ligatures, long s and quotation marks."""
    letters = dict(_UMLAUTS)
    if _SMALL_E in text and 2 * text.count(_SMALL_E) > sum(map(text.count, "äöü")):
        letters = {umlaut: written for written, umlaut in _UMLAUTS.items()}
    letters |= {one: two for one, two in _LIGATURES.items() if one not in text}
    letters |= {form: chr(_PLAIN[ord(form)]) for form in _ALWAYS_PLAIN if form not in text}
    for theirs, ours in letters.items():
        other = other.replace(theirs, ours)
    for marks in ('"' + _FORMS['"'], "'" + _FORMS["'"]):
        if foreign := "".join(mark for mark in marks if mark in other and mark not in text):
            for place in _OPENING, _CLOSING:
                if own := Counter(re.findall(f"[{marks}]{place}", text)).most_common(1):
                    other = re.sub(f"[{foreign}]{place}", own[0][0], other)
    return other
