"""Keeping the words that a split or merge has made inside their lines, as OCR-D requires."""

import shapely
from ocrd_models.ocrd_page import PcGtsType
from ocrd_utils import points_from_polygon, polygon_from_points


def word_outlines(page: PcGtsType) -> set[tuple[str, str]]:
    """The ID and the points of every word."""
    words = (word for line in page.Page.get_AllTextLines() for word in line.Word)
    return {(word.id, word.Coords.points) for word in words if word.Coords}


def clip_new_words(page: PcGtsType, old: set[tuple[str, str]]) -> None:
    """Cut each word that is not among the ``old`` `word_outlines` to its line's outline.

    Otherwise a word that stuck out on arrival would, once it is split, fail validation twice.
    """
    for line in page.Page.get_AllTextLines():
        for word in line.Word:
            if line.Coords and word.Coords and (word.id, word.Coords.points) not in old:
                word.Coords.points = _clipped(word.Coords.points, line.Coords.points)


def _clipped(points: str, limit: str) -> str:
    try:
        inner, outer = (shapely.Polygon(polygon_from_points(p)) for p in (points, limit))
    except ValueError:  # The outline was unusable on arrival.
        return points
    inner, outer = inner.buffer(0), outer.buffer(0)  # Mends an outline that touches itself.
    if outer.covers(inner):
        return points
    pieces = shapely.get_parts(shapely.intersection(inner, outer, grid_size=1))
    largest = max(pieces, key=lambda piece: piece.area, default=None)
    if largest is None or not largest.area:
        return points
    corners = list(largest.exterior.coords)  # Closed, which gives a triangle its fourth point.
    return str(points_from_polygon(corners[:-1] if len(corners) > 4 else corners))
