"""Joining a broken word: ``exami-nation`` loses its hyphen, and ``well-known`` keeps it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cached_property
from itertools import pairwise

from ocrfix.documents.splices import core
from ocrfix.edits import BREAK_MARKS

_HYPHENS = "-\u2010\u2011⸗"
"""The marks that also serve within a word. The others only ever mark a break."""
_LEAST_FREQUENCY = 2e-7
"""Word lists drawn from the web hold compounds that lost their hyphen, such as ``wellknown``."""


def is_broken(word: str) -> bool:
    stem = word.rstrip(BREAK_MARKS)
    return len(word) == len(stem) + 1 and bool(_bare(stem[-2:])) and stem.endswith(_bare(stem[-2:]))


def _bare(word: str) -> str:
    return word[slice(*core(word))]


class Hyphens:
    """Decides by what the file states, then by the rest of the text, and last by word lists.

    ``stated`` holds the whole word for some pairs of halves.
    """

    def __init__(
        self, lines: Iterable[str], language: str | None, stated: Mapping[tuple[str, str], str]
    ) -> None:
        self._language, self._stated = language, stated
        self._words: Counter[str] = Counter()
        self._after_hyphen: set[str] = set()
        is_tail = False
        for line in filter(None, lines):
            words = line.lower().split()
            is_head = is_broken(words[-1])
            self._words.update(words[is_tail : len(words) - is_head])
            if "- " in line:
                self._after_hyphen.update(b for a, b in pairwise(words) if is_broken(a))
            is_tail = is_head
        counts, self._words = self._words, Counter()
        for word, count in counts.items():
            self._words[_bare(word)] += count

    def joined(self, head: str, tail: str) -> str | None:
        """The two as one word, or None if they are none. ``head`` need not end in its mark."""
        if whole := self._stated.get((head, tail)):
            return whole
        stem = head.rstrip(BREAK_MARKS)
        mark = head[len(stem) :]
        if mark and not tail[0].isalnum():
            return None
        first, second = _bare(stem), _bare(tail)
        if mark and (stem[-1:].isalpha() and second.isdigit()):
            return None  # A page number.
        n_closed = self._words[(first + second).lower()]
        n_open = self._words[f"{first}{mark or '-'}{second}".lower()]
        if n_closed or n_open:
            stays = n_open > n_closed
        elif not (mark and mark in _HYPHENS):
            stays = False
        elif tail in self._after_hyphen and self._words[second] > 2 * self._words[first.lower()]:
            return None  # As in "pre- and post-war".
        else:
            stays = _looks_compound(first, second) or self._is_listed_apart(first, second)
        return f"{stem}{mark or '-'}{tail}" if stays else stem + tail

    def _is_listed_apart(self, first: str, second: str) -> bool:
        """Whether both halves are words of the language, and their sum is none."""
        if not self._codes or min(len(first), len(second)) < 3:
            return False
        from wordfreq import word_frequency

        closed, *halves = (
            max(word_frequency(word, code) for code in self._codes)
            for word in (first + second, first, second)
        )
        return closed < _LEAST_FREQUENCY and min(halves) > 50 * _LEAST_FREQUENCY

    @cached_property
    def _codes(self) -> list[str]:
        with suppress(ImportError):
            from wordfreq import available_languages

            return [
                code for code in (self._language or "").split("+") if code in available_languages()
            ]
        return []


def _looks_compound(first: str, second: str) -> bool:
    """As in ``1914-18`` and ``Anglo-Saxon``."""
    return first[-1:].isdigit() or (first[-1:].islower() and second[:1].isupper())
