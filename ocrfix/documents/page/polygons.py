"""The outlines of words that are split or merged, which must stay within their slanted line."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil, floor

from ocrfix.documents import boxes
from ocrfix.documents.base import Box

Point = tuple[float, float]
Polygon = list[Point]

_SLACK = 1.5
"""How far OCR-D lets a word reach beyond its line."""
_OFF_THE_GRID = 1e-6
"""A cut is moved by this much, so that it passes through no corner."""


def box_of(polygon: Polygon) -> Box | None:
    return boxes.enclosing((x, y, x, y) for x, y in polygon)


def redraw(
    words: Sequence[Polygon], line: Polygon, pieces: Sequence[str], direction: str
) -> list[Polygon]:
    """The outlines of the pieces that take the place of some words. None is invented."""
    if direction in ("top-to-bottom", "bottom-to-top"):
        upright = [_transposed(word) for word in words]
        if direction == "top-to-bottom":
            return [*map(_transposed, redraw(upright, _transposed(line), pieces, ""))]
        return [*map(_transposed, redraw(upright, _transposed(line), pieces[::-1], ""))][::-1]
    box = boxes.enclosing(map(box_of, words))
    if box is None:
        return [[] for _ in pieces]
    whole = words[0] if len(words) == 1 else _merged(line, box)
    return [
        _on_the_grid(_within(whole, part)) or _corners(part)
        for part in boxes.divide(_whole_numbers(box), pieces)
    ]


def _merged(line: Polygon, box: Box) -> Polygon:
    """The part of the line within the words' box, unless the words did not keep to their line."""
    part = _within(line, box)
    own = box_of(part)
    fills_box = own and all(abs(a - b) <= _SLACK for a, b in zip(own, box, strict=True))
    return part if fills_box else _corners(box)


def _within(polygon: Polygon, box: Box) -> Polygon:
    left, top, right, bottom = box
    polygon = _cut(_cut(polygon, left, -1), right, 1)
    return _transposed(_cut(_cut(_transposed(polygon), top, -1), bottom, 1))


def _cut(polygon: Polygon, edge: float, side: int) -> Polygon:
    """Cut off what lies left (``side`` -1) or right (1) of x = ``edge``; keep the largest piece.

    The outline falls into runs that enter and leave at the cut. Along the cut, the first crossing
    is joined to the second, the third to the fourth, and so on.
    """
    is_off = [side * (x - edge) > 0 for x, _ in polygon]
    if not any(is_off):
        return polygon
    at, first = edge - side * _OFF_THE_GRID, is_off.index(True)
    runs: list[Polygon] = []
    for (x, y), (next_x, next_y) in pairwise([*polygon[first:], *polygon[: first + 1]]):
        is_in, stays_in = side * (x - at) < 0, side * (next_x - at) < 0
        if is_in != stays_in:
            runs += [] if is_in else [[]]
            runs[-1].append((edge, y + (next_y - y) * (at - x) / (next_x - x)))
        if stays_in:
            runs[-1].append((next_x, next_y))
    crossings = sorted((run[end][1], k) for k, run in enumerate(runs) for end in (0, -1))
    following = {}
    for (y, k), (_, other) in zip(crossings[::2], crossings[1::2], strict=True):
        following.update({k: other} if y == runs[k][-1][1] else {other: k})
    pieces = []
    while following:
        piece, k = [], next(iter(following))
        while k in following:
            piece += runs[k]
            k = following.pop(k)
        pieces.append(piece)
    return max(pieces, key=_area, default=[])


def _area(polygon: Polygon) -> float:
    return abs(sum(a[0] * b[1] - a[1] * b[0] for a, b in pairwise(polygon + polygon[:1]))) / 2


def _on_the_grid(polygon: Polygon) -> Polygon:
    """PAGE's points are whole and not negative. Corners that rounding flattens are dropped."""
    points: Polygon = [(max(0, round(x)), max(0, round(y))) for x, y in polygon]
    index = n_kept = 0
    while n_kept < len(points) > 2:
        index %= len(points)
        if _area([points[index - 1], points[index], points[(index + 1) % len(points)]]):
            index, n_kept = index + 1, n_kept + 1
        else:
            del points[index]
            index, n_kept = index - 1, max(0, n_kept - 2)
    if len(points) < 3:
        return []
    first = points.index(min(points, key=sum))  # At the top left, as is the custom.
    return points[first:] + points[:first]


def _whole_numbers(box: Box) -> Box:
    left, top = max(0, ceil(box[0])), max(0, ceil(box[1]))
    return left, top, max(left, floor(box[2])), max(top, floor(box[3]))


def _corners(box: Box) -> Polygon:
    left, top, right, bottom = box
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def _transposed(polygon: Polygon) -> Polygon:
    """Mirrored in the diagonal, and still running the same way round."""
    return [(y, x) for x, y in reversed(polygon)]
