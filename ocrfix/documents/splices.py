"""Replacements within a string, and how they carry over to other spellings of that string."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

WORD = re.compile(r"\S+")


class Splice(NamedTuple):
    """Put ``text`` in place of ``start:end``, on behalf of the edit at position ``edit``."""

    start: int
    end: int
    text: str
    edit: int = -1

    def shifted(self, by: int) -> "Splice":
        return Splice(self.start + by, self.end + by, self.text, self.edit)


def single_spaced(text: str) -> str:
    return " ".join(text.split())


def spliced(text: str, splices: Iterable[Splice]) -> str:
    """Apply splices, which are in order and do not overlap."""
    pieces: list[str] = []
    done = 0
    for splice in splices:
        pieces += text[done : splice.start], splice.text
        done = splice.end
    return "".join(pieces) + text[done:]


def narrowed(text: str, splices: Iterable[Splice]) -> Iterator[Splice]:
    """The same result with splices that touch only the characters that differ."""
    for start, end, new, edit in splices:
        for kind, i, j, k, m in Levenshtein.opcodes(text[start:end], new).as_list():
            if kind != "equal":
                yield Splice(start + i, start + j, new[k:m], edit)


def respaced(text: str, splices: Iterable[Splice]) -> list[Splice]:
    """Move splices of ``single_spaced(text)`` onto ``text`` itself."""
    if single_spaced(text) == text:
        return list(splices)
    words = [word.span() for word in WORD.finditer(text)]
    starts = list(accumulate((end - start + 1 for start, end in words), initial=0))

    def moved(offset: int) -> int:
        k = bisect_right(starts, offset) - 1
        return words[k][0] + offset - starts[k]

    return [Splice(moved(start), moved(end), new, edit) for start, end, new, edit in splices]


def closing_gaps(text: str, splices: Sequence[Splice]) -> list[Splice]:
    """Let each deleted word of a single-spaced text take one space with it."""
    closed, gone = [], 0
    for start, end, new, edit in splices:
        if not new and text[end : end + 1] in ("", " "):
            if start == gone:
                end = gone = min(end + 1, len(text))
            elif text[start - 1] == " ":
                start -= 1
        closed.append(Splice(start, end, new, edit))
    return closed


def is_punctuation(character: str) -> bool:
    return unicodedata.category(character)[0] == "P"


def core(word: str) -> tuple[int, int]:
    """Where a word starts and ends without the punctuation around it."""
    start, end = 0, len(word)
    while start < end and is_punctuation(word[start]):
        start += 1
    while start < end and is_punctuation(word[end - 1]):
        end -= 1
    return start, end


def without_punctuation(text: str, splice: Splice) -> Splice:
    """Leave out the punctuation at either end that the splice keeps as it is."""
    start, end, new, edit = splice
    while end - start > 1 and new[:1] == text[start] and is_punctuation(text[start]):
        start, new = start + 1, new[1:]
    while end - start > 1 and new[-1:] == text[end - 1] and is_punctuation(text[end - 1]):
        end, new = end - 1, new[:-1]
    return Splice(start, end, new, edit)


def exactly(text: str, splices: Sequence[Splice]) -> list[Splice]:
    """The smallest splices of ``text`` that do what these do to its single-spaced form."""
    return respaced(text, narrowed(single_spaced(text), splices))
