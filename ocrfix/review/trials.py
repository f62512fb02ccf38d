"""Finding out which changes a document's markup refuses, so that the page can say so at once.

Only a format's writer knows that, so changes are tried on it, and the page is told the result.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import NamedTuple

from ocrfix.documents import Document
from ocrfix.documents.splices import WORD, core
from ocrfix.edits import Edit

_LONGEST_LINE = 1000
"""A trial takes time in proportion to its line."""

Bar = tuple[int, int, str]
"""A start and an end in a line, and what cannot be done there.

That is to change, delete or split a word, to join two at a space, or to repunctuate a word's end.
"""


class _Trial(NamedTuple):
    """To put ``text`` in place of ``start:end``. If that is refused, ``bar`` holds."""

    start: int
    end: int
    text: str
    bar: Bar


def barred(document: Document, numbers: Iterable[int]) -> dict[int, list[Bar]]:
    """What is refused on the lines with these numbers.

    Trying every word is slow. So that is done only on lines
    that cannot be merged into one word, or whose first word cannot be split.
    """
    if document.format in ("text", "tsv", "pdf"):
        return {}
    texts = {number: document.lines[number - 1].text for number in numbers}
    texts = {n: text for n, text in texts.items() if text and len(text) <= _LONGEST_LINE}
    restricted = _refused(document, {n: _probes(text) for n, text in texts.items()})
    return _refused(
        document,
        {n: _of_words(text) if n in restricted else _of_ends(text) for n, text in texts.items()},
    )


def _refused(document: Document, trials: dict[int, Iterator[_Trial]]) -> dict[int, list[Bar]]:
    """Make one trial at a time on every other line, since a refusal can spread to the next."""
    bars = defaultdict(list)
    for numbers in (list(trials)[::2], list(trials)[1::2]):
        for row in zip_longest(*(trials[number] for number in numbers)):
            tried = {number: trial for number, trial in zip(numbers, row, strict=True) if trial}
            edits = [
                Edit(n, start, end, document.lines[n - 1].text[start:end], text, reviewed=True)
                for n, (start, end, text, _) in tried.items()
            ]
            for edit in document.taken(edits):
                if not edit.changed:
                    bars[edit.line].append(tried[edit.line].bar)
    return dict(bars)


def _probes(line: str) -> Iterator[_Trial]:
    yield _Trial(0, len(line), "x", (0, len(line), "join"))
    yield _split(line, *_words(line)[0])


def _of_ends(line: str) -> Iterator[_Trial]:
    """A merged line keeps its first element and its hyphen, which a deletion would take away."""
    words = _words(line)
    return (_deletion(*word) for word in sorted({words[0], words[-1]}))


def _of_words(line: str) -> Iterator[_Trial]:
    words = _words(line)
    for (start, end), following in zip_longest(words, words[1:]):
        word = line[start:end]
        first, last = core(word)
        yield _Trial(start, end, f"{word[:first]}x{word[first:]}", (start, end, "change"))
        yield _deletion(start, end)
        yield _split(line, start, end)
        if 0 < first < last:
            yield _Trial(start, end, word[first:], (start, start + first, "repunctuate"))
        if first < last < len(word):
            yield _Trial(start, end, word[:last], (start + last, end, "repunctuate"))
        if following:
            joined = word + line[slice(*following)]
            yield _Trial(start, following[1], joined, (end, following[0], "join"))


def _deletion(start: int, end: int) -> _Trial:
    return _Trial(start, end, "", (start, end, "delete"))


def _split(line: str, start: int, end: int) -> _Trial:
    cut = start + core(line[start:end])[1]
    return _Trial(start, end, f"{line[start:cut]} x{line[cut:end]}", (start, end, "split"))


def _words(line: str) -> list[tuple[int, int]]:
    return [word.span() for word in WORD.finditer(line)]
