"""The rewrites that a profile starts from, each with its prior chance."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache

from ocrfix.corpus.tables import read_table
from ocrfix.correction.context.sources.channel import P_ACCENT, P_GUESS
from ocrfix.model.confusions import Confusion
from ocrfix.model.profile import KNOWN_SPELLING, MISREADING, OTHER_SPELLING, Rewrite
from ocrfix.resources import CORRUPTION_TABLES

_P_UNUSUAL_ACCENT, _P_BARE_CAPITAL = 2e-4, 0.03

FORM = re.compile(r"""[^\s\0-\x1f.,;:!?()\[\]"'‘’“”„‚«»‹›\-‐‑—–¬⸗\xad/*·_᾽᾿]+""")
"""A word as read: what stands between ordinary punctuation. Other signs may be misread letters."""


@cache
def known_spellings() -> dict[Confusion, float]:
    """The built-in table of ``(today's letters, older letters)``."""
    return read_table(CORRUPTION_TABLES / "spellings.txt")


def prior_rewrites(
    confusions: Mapping[Confusion, float], read: set[str], known: set[str]
) -> dict[Rewrite, float]:
    """The rewrites that could have made the characters ``read`` from the letters ``known``."""
    letters = known | {c.lower() for c in read if c.isalpha() and len(c.lower()) == 1}
    rewrites = dict(_of_letters(read, letters))
    for (printed, result), p in confusions.items():
        is_word = (letters.issuperset(printed.casefold()) and printed.isalpha()) or printed == "&"
        if is_word and FORM.fullmatch(result) and not _is_composed(printed, result, confusions):
            rewrites[Rewrite(printed, result, MISREADING)] = p
    for (modern, old), p in known_spellings().items():
        rewrites[Rewrite(modern, old, KNOWN_SPELLING)] = p
        # Capitals that look alike are no spelling: black letter has but one for I and J.
        if modern and (capitals := (modern.capitalize(), old.capitalize())) not in confusions:
            rewrites[Rewrite(*capitals, KNOWN_SPELLING)] = p
    return {
        rewrite: p for rewrite, p in sorted(rewrites.items()) if read.issuperset(rewrite.result)
    }


def guessed(known: str, read: str, listed: bool, inside: bool) -> tuple[Rewrite, float] | None:
    """What a difference that no table has may be: a misreading or, from a listed word, a spelling.

    Letters that come and go, and longer endings, are more often grammar than misreadings.
    """
    if known and not known.isalpha():
        return None
    p = P_GUESS * (1 if len(known) == len(read) == 1 else 0.3 if known else 0.03)
    if listed:
        return (Rewrite(known, read, OTHER_SPELLING), p) if read.islower() else None
    if known in read or read in known or not (inside or p == P_GUESS or not read.isalpha()):
        return None
    return Rewrite(known, read, MISREADING), p


def _is_composed(printed: str, read: str, confusions: Mapping[Confusion, float]) -> bool:
    """Whether confusions of single letters make this one, and would have to share its count."""
    return len(printed) == len(read) > 1 and all(
        a == b or confusions.get((a, b), 0) > P_ACCENT for a, b in zip(printed, read, strict=True)
    )


def _of_letters(read: set[str], letters: set[str]) -> Iterator[tuple[Rewrite, float]]:
    """Other accents, capitals for small letters, and doubled letters."""
    by_base = defaultdict(list)
    for letter in letters:
        by_base[unicodedata.normalize("NFD", letter)[0]].append(letter)
    for character in read:
        if (small := character.lower()) not in letters:
            continue
        for letter in by_base[base := unicodedata.normalize("NFD", small)[0]]:
            other = letter if character == small else letter.upper()
            if other != character and len(other) == 1:
                # Engines lose accents sooner than they add them. Printers left them off capitals.
                is_added, is_capital = letter == base, character != small == base
                yield (
                    Rewrite(other, character, MISREADING),
                    _P_UNUSUAL_ACCENT if is_added else P_ACCENT,
                )
                p = _P_BARE_CAPITAL if is_capital else P_ACCENT if is_added else _P_UNUSUAL_ACCENT
                yield Rewrite(other, character, OTHER_SPELLING), p
        if character != small:
            yield Rewrite(small, character, MISREADING), P_ACCENT
        else:
            yield Rewrite(small, 2 * small, MISREADING), P_GUESS
            yield Rewrite(small, 2 * small, OTHER_SPELLING), P_ACCENT
            yield Rewrite(2 * small, small, OTHER_SPELLING), P_ACCENT
