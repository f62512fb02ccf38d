"""Finding out which words a document's markup will not let be deleted, joined or split.

Only a format's writer knows that, so each change is tried on it, and the page is told the result.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from ocrfix.documents import Document
from ocrfix.edits import Edit

_LONGEST_LINE = 1000
"""A trial takes time in proportion to its line."""

Bar = tuple[int, int, str]
"""A start and an end in a line, and what cannot be done there: delete, split or join."""


def barred(document: Document, spans: Iterable[tuple[int, int, int]]) -> dict[int, list[Bar]]:
    """What is refused for the words that touch some spans, each given as line, start and end."""
    if document.format in ("text", "tsv", "pdf"):
        return {}
    by_line: dict[int, list[tuple[int, int]]] = {}
    for number, start, end in spans:
        if len(document.lines[number - 1].text) <= _LONGEST_LINE:
            by_line.setdefault(number, []).append((start, end))
    trials = [
        _trials(number, document.lines[number - 1].text, by_line[number]) for number in by_line
    ]
    bars: dict[int, list[Bar]] = {}
    for row in zip_longest(*trials):  # One a line at a time, since a refusal can take in its line.
        tried = [trial for trial in row if trial]
        taken = document.taken([edit for edit, _ in tried])
        for (edit, bar), result in zip(tried, taken, strict=True):
            if not result.changed:
                bars.setdefault(edit.line, []).append(bar)
    return bars


def _trials(number: int, text: str, spans: Sequence[tuple[int, int]]) -> Iterator[tuple[Edit, Bar]]:
    def touches(start: int, end: int) -> bool:
        return any(first < end and start < last for first, last in spans)

    def edit(start: int, end: int, new: str) -> Edit:
        return Edit(number, start, end, text[start:end], new, reviewed=True)

    words = [word.span() for word in re.finditer(r"\S+", text)]
    for (start, end), following in zip_longest(words, words[1:]):
        if touches(start, end):
            yield edit(start, end, ""), (start, end, "delete")
            if (middle := (start + end) // 2) > start:
                split = f"{text[start:middle]} {text[middle:end]}"
                yield edit(start, end, split), (start, end, "split")
        if following and touches(start, following[1]):
            joined = text[start:end] + text[slice(*following)]
            yield edit(start, following[1], joined), (end, following[0], "join")
