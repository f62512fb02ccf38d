"""Words that are broken at a line end."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ocrfix.correction.letter.decoder import Judgement
from ocrfix.edits import BREAK_MARKS, Edit, Line

_TOKEN = re.compile(r"\S+")
_MARKS = tuple(BREAK_MARKS)


@dataclass(frozen=True, slots=True)
class _Span:
    line: int
    start: int
    text: str


def whole_word(head: _Span, tail: _Span) -> str:
    """Both parts, with a line end in place of the break."""
    return _unmarked(head.text) + "\n" + tail.text


def is_locked(line: Line, position: int) -> bool:
    return any(start <= position < end for start, end in line.locked)


def _unmarked(head: str) -> str:
    return head[:-1] if head[-1] in BREAK_MARKS else head


def broken_words(lines: Sequence[Line]) -> Iterator[tuple[_Span, _Span]]:
    """The two parts of each word that is broken at a line end."""
    head = None
    for number, line in enumerate(lines, 1):
        breaks = line.continues or line.text.rstrip().endswith(_MARKS)
        if not head and not breaks:
            continue
        tokens = [_Span(number, token.start(), token[0]) for token in _TOKEN.finditer(line.text)]
        tokens = [token for token in tokens if not is_locked(line, token.start)]
        if not tokens:
            continue
        if head and tokens[0].text[0].isalpha():
            yield head, tokens.pop(0)
        is_head = tokens and breaks and _unmarked(tokens[-1].text)[-1:].isalpha()
        head = tokens[-1] if is_head else None


def broken_edits(head: _Span, tail: _Span, whole: Judgement, group: int) -> Iterator[Edit]:
    mark = head.text.removeprefix(_unmarked(head.text))
    readings = [r.replace("\n", mark + "\n").split("\n") for r in (whole.text, *whole.candidates)]
    for part, (text, *candidates) in zip((head, tail), zip(*readings, strict=True), strict=True):
        place = part.line, part.start, part.start + len(part.text)
        yield Edit(*place, part.text, text, whole.doubtful, tuple(candidates), whole.score, group)
