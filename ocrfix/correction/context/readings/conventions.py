"""Ways of writing the same thing, in which two readings may differ without either being wrong."""

import re
from collections import Counter
from functools import cached_property

import numpy as np

from ocrfix.jit import step
from ocrfix.text.characters import BREAK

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
_AFTER_A_SPACE = tuple(",;:!?.«»")
"""Printers differ in whether a space comes before these, and engines in whether they keep it."""


def plain(text: str) -> str:
    """The text with one form of each quotation mark, dash and letter, and of the same length."""
    for form in _PLAIN:
        if chr(form) in text:
            text = text.replace(chr(form), chr(_PLAIN[form]))
    return text


@step
def plain_symbol(symbol: int) -> int:
    return PLAIN[symbol] if symbol < len(PLAIN) else symbol


def is_convention(one: str, other: str, before: str, after: str) -> bool:
    """Whether two plain strings say the same, between two characters as they were written."""
    if one + other == " ":
        return after in _AFTER_A_SPACE or before in ("«", "»")
    return len(one) != len(other) and _spelled_out(one) == _spelled_out(other)


def _spelled_out(text: str) -> str:
    return _SHORTHAND.sub(lambda found: _SPELLED_OUT[found[0]], text)


class Conventions:
    """Those of one document, for the text that it takes from another reading."""

    def __init__(self, text: str) -> None:
        self._text = text

    def adopted(self, other: str) -> str:
        """A whole reading, with this document's umlauts and ligatures and only with its forms."""
        for theirs, ours in self._letters.items():
            other = other.replace(theirs, ours)
        for plain_form, forms in _FORMS.items():
            for form in forms + plain_form:
                if form in other and form not in self._text:
                    other = self._replaced(other, form, plain_form)
        return other

    @cached_property
    def _letters(self) -> dict[str, str]:
        text, letters = self._text, dict(_UMLAUTS)
        if 2 * text.count(_SMALL_E) > sum(map(text.count, "äöü")):
            letters = {umlaut: written for written, umlaut in _UMLAUTS.items()}
        return letters | {one: two for one, two in _LIGATURES.items() if one not in text}

    def _replaced(self, other: str, form: str, plain_form: str) -> str:
        if form in _ALWAYS_PLAIN:
            return other.replace(form, plain_form)
        if plain_form not in "\"'":
            return other
        marks = f"[{plain_form}{_FORMS[plain_form]}]"
        for place in (rf"(?<![^ (\[{chr(BREAK)}])", r"(?<=[^ (\[])"):  # Opening, then closing.
            if own := Counter(re.findall(place + marks, self._text)).most_common(1):
                other = re.sub(place + form, own[0][0], other)
        return other
