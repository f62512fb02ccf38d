"""Transkribus's ``custom`` attribute: tags such as ``place {offset:5; length:6;}``."""

import re
from collections.abc import Sequence

from ocrfix.documents.splices import Splice

_PROPERTIES = re.compile(r"\{[^{}]*\}")
_OFFSET = re.compile(r"([{;]\s*offset\s*:\s*)(\d{1,9})\b")
_LENGTH = re.compile(r"([{;]\s*length\s*:\s*)(\d{1,9})\b")
READING_ORDER = re.compile(r"(\breadingOrder\s*\{[^{}]*?\bindex\s*:\s*)(\d{1,9})\b")


def _span(properties: str) -> tuple[int, int] | None:
    offset, length = _OFFSET.search(properties), _LENGTH.search(properties)
    return (int(offset[2]), int(offset[2]) + int(length[2])) if offset and length else None


def spans(custom: str) -> list[tuple[int, int]]:
    return [span for properties in _PROPERTIES.findall(custom) if (span := _span(properties))]


def crosses(splice: Splice, span: tuple[int, int]) -> bool:
    """Whether a splice reaches over an edge of the span, or would leave nothing of it."""
    start, end = span
    wipes_out = not splice.text and (splice.start, splice.end) == span
    return wipes_out or splice.start < start < splice.end or splice.start < end < splice.end


def moved(custom: str, splices: Sequence[Splice]) -> str:
    """Shift and resize the spans for splices that cross none of them."""

    def shifted(offset: int) -> int:
        return offset + sum(len(s.text) - (s.end - s.start) for s in splices if s.end <= offset)

    def move(found: re.Match[str]) -> str:
        if not (span := _span(found[0])):
            return found[0]
        start, end = map(shifted, span)
        properties = _OFFSET.sub(rf"\g<1>{start}", found[0], count=1)
        return _LENGTH.sub(rf"\g<1>{end - start}", properties, count=1)

    return _PROPERTIES.sub(move, custom)


def word_tags(custom: str) -> str:
    """What must be alike in words that are merged: their tags, apart from order and length."""
    return _LENGTH.sub("", READING_ORDER.sub("", custom)) if spans(custom) else ""
