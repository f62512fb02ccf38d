"""What the page offers beyond the report: broken words, confusions, labels and letters."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from pathlib import PurePath

import regex
from rapidfuzz.distance import Levenshtein

from ocrfix.documents.halves import free_words
from ocrfix.edits import BREAK_MARKS, Line
from ocrfix.evaluation.confusions import differences
from ocrfix.review.source import Word

_MOST_LETTERS = 300
_MOST_BLANK_LINES = 1
"""Between the parts of a word in double-spaced text. More is the end of a page."""

_LETTER = regex.compile(r"\X")
_UNUSUAL = regex.compile(r"(?:[^\p{ASCII}\p{M}\p{C}\p{Z}]|[!-~](?=\p{M}))\p{M}*")
_BROKEN_OFF = regex.compile(rf"[\p{{L}}\p{{M}}][{regex.escape(BREAK_MARKS)}]$")

Span = tuple[int, int, int]
"""The number of a line, and a start and an end in it."""


def broken_words(lines: Mapping[int, Line]) -> Iterator[tuple[Span, Span, bool]]:
    """The two parts of each word that is broken at a line end, and whether markup says so."""
    head: Span | None = None
    in_markup, n_blank = False, 0
    for number, line in lines.items():
        ending = line.text.rstrip()[-2:]
        if not (head or line.continues or _BROKEN_OFF.match(ending)):
            continue
        words = [(number, *span) for span in free_words(line)]
        if not words:
            n_blank += 1
            continue
        goes_on = n_blank <= _MOST_BLANK_LINES and line.text[words[0][1]].isalpha()
        if head and (in_markup or goes_on):
            yield head, words[0], in_markup
        head = words[-1] if line.continues or _BROKEN_OFF.match(ending) else None
        in_markup, n_blank = line.continues, 0


def confusions_of(word: Word) -> list[tuple[str, str]]:
    """What was read for what, if the change is right or, without one, the best other candidate."""
    original = tuple(edit.ocr for edit in word)
    candidates = zip(*(edit.candidates for edit in word), strict=False)
    readings = (tuple(edit.text for edit in word), *candidates)
    proposal = next((reading for reading in readings if reading != original), original)
    return [pair for texts in zip(original, proposal, strict=True) for pair in _confused(*texts)]


@lru_cache(maxsize=10_000)
def _confused(read: str, proposed: str) -> list[tuple[str, str]]:
    """A letter keeps its accents, which cannot be shown alone."""
    old, new = _LETTER.findall(read), _LETTER.findall(proposed)
    return [
        ("".join(old[a]), "".join(new[b])) for a, b in differences(Levenshtein.editops(old, new))
    ]


def short_names(names: Iterable[str]) -> dict[str, str]:
    """Label the other readings by the parts of their paths that tell them apart."""
    paths = {name: PurePath(name).parts for name in names}
    if len(paths) == 1:
        return {name: "/".join(parts[-2:]) for name, parts in paths.items()}
    shared = {part for parts in paths.values() for part in parts}.intersection(*paths.values())
    return {
        name: "/".join(part for part in parts if part not in shared) or name
        for name, parts in paths.items()
    }


def own_letters(texts: Iterable[str]) -> list[str]:
    """The letters and signs that an English keyboard lacks, commonest first."""
    counts = Counter(_UNUSUAL.findall(" ".join(text for text in texts if not text.isascii())))
    return [letter for letter, _ in counts.most_common(_MOST_LETTERS)]
