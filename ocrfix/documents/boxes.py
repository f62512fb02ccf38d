"""The geometry of splitting and merging words."""

import unicodedata
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from math import isfinite

from ocrfix.documents.base import Box


def numbers(values: Iterable[str | None]) -> list[float]:
    """All of these as numbers, or none if any is missing or is no coordinate."""
    try:
        parsed = [float(value or "") for value in values]
    except ValueError:
        return []
    return parsed if isfinite(sum(map(abs, parsed)) * 1e9) else []


def number(value: str | None) -> float | None:
    return next(iter(numbers([value])), None)


def from_size(values: Iterable[str | None]) -> Box | None:
    """A box from its left, top, width and height."""
    match numbers(values):
        case [left, top, width, height]:
            return left, top, left + width, top + height
    return None


def to_size(box: Box) -> tuple[float, float, float, float]:
    left, top, right, bottom = box
    return left, top, right - left, bottom - top


def spell(value: float, like: str | None = None) -> str:
    """Write a coordinate; a whole one ends in ``.0`` only if the one that it replaces does."""
    text = f"{value:.9f}".rstrip("0")
    return text + "0" if text[-1] == "." and like and like.endswith(".0") else text.rstrip(".")


def enclosing(boxes: Iterable[Box | None]) -> Box | None:
    known = [box for box in boxes if box]
    if not known:
        return None
    lefts, tops, rights, bottoms = zip(*known, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def divide(box: Box, pieces: Sequence[str]) -> list[Box]:
    """Share a box among pieces of text by their lengths, in the direction of their script."""
    left, top, right, bottom = box
    backwards = is_right_to_left("".join(pieces))
    lengths = [len(piece) for piece in (reversed(pieces) if backwards else pieces)]
    cuts = [left + (right - left) * n / sum(lengths) for n in accumulate(lengths[:-1])]
    if (left % 1, right % 1) == (0, 0) or right - left > 2 * sum(lengths):
        cuts = [round(cut) for cut in cuts]
    boxes = [(start, top, end, bottom) for start, end in pairwise([left, *cuts, right])]
    return boxes[::-1] if backwards else boxes


def redraw(boxes: Iterable[Box | None], pieces: Sequence[str]) -> Sequence[Box | None]:
    """The boxes of the pieces that take the place of some words. None is invented."""
    whole = enclosing(boxes)
    return divide(whole, pieces) if whole else [None] * len(pieces)


def is_right_to_left(text: str) -> bool:
    directions = (unicodedata.bidirectional(c) for c in text if c.isalpha())
    return next(directions, "L") in ("R", "AL")
