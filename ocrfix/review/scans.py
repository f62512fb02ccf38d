"""The pages of a scan, shrunk until a book of them can be sent to someone.

A page is cut into tiles, so that the browser decodes only what it shows of a newspaper.
"""

from __future__ import annotations

import base64
import io
import math
from collections.abc import Container, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from statistics import median
from typing import TYPE_CHECKING, TypedDict

from ocrfix.documents.base import Box
from ocrfix.documents.scans import ScannedPage

if TYPE_CHECKING:
    from PIL.Image import Image

_LINE_HEIGHT = 40
"""The pixels for a line of usual height, which show the strokes that tell letters apart."""
_LEAST_PIXELS, _MOST_PIXELS, _PIXELS_PER_LINE = 4_000_000, 40_000_000, 50_000
"""The size of a page whose lines have no boxes grows with their number, between these bounds."""
_LEAST_BILEVEL_ZOOM = 0.4
"""Down to this, a black-and-white scan takes fewer bytes as it is than shrunk into greys."""
_TILE_WIDTH, _TILE_HEIGHT = 1024, 512


class Tile(TypedDict):
    """``image`` is a ``data:`` address."""

    box: Box
    image: str


class ScannedLine(TypedDict):
    """Each of ``words`` is a start and an end in the line, then a box.

    ``share`` is how far the line has come through those of its page, from 0 to 1.
    """

    box: Sequence[int] | None
    words: list[Sequence[int]]
    share: float


@dataclass(frozen=True, slots=True)
class TiledPage:
    """A page with its lines by their numbers. All sizes are in the pixels of the tiles."""

    width: int
    height: int
    line_height: float
    tiles: list[Tile]
    lines: dict[int, ScannedLine]

    @property
    def n_bytes(self) -> int:
        return sum(len(tile["image"]) for tile in self.tiles)


def tiled_page(page: ScannedPage, shown: Container[int]) -> TiledPage:
    """The scan of a page, or the tiles under its ``shown`` lines if those are not all."""
    scan = page.open()
    boxes = [scan.pixels(line.box) for line in page.lines.values() if line.box]
    usual = median([box[3] - box[1] for box in boxes if box[3] > box[1]] or [0])
    wanted = min(max(_LEAST_PIXELS, _PIXELS_PER_LINE * len(page.lines)), _MOST_PIXELS)
    by_lines = math.sqrt(wanted / (scan.image.width * scan.image.height))
    zoom = min(1, _LINE_HEIGHT / usual if usual else by_lines)
    stays_bilevel = zoom >= _LEAST_BILEVEL_ZOOM and not any(scan.image.histogram()[1:-1])
    if stays_bilevel:
        zoom = 1
    width, height = (max(1, round(zoom * side)) for side in scan.image.size)

    def scaled(box: Box | None) -> list[int] | None:
        """None for a box that has no room on the page."""
        edges = zip(scan.pixels(box or (0, 0, 0, 0)), (width, height) * 2, strict=True)
        left, top, right, bottom = (round(min(size, max(0, zoom * edge))) for edge, size in edges)
        return [left, top, right, bottom] if left < right and top < bottom else None

    lines = {
        number: ScannedLine(
            box=scaled(line.box),
            words=[(start, end, *own) for start, end, box in line.words if (own := scaled(box))],
            share=round((k + 0.5) / len(page.lines), 3),
        )
        for k, (number, line) in enumerate(page.lines.items())
        if number in shown
    }
    whole = [0, 0, width, height]
    areas = [line["box"] or whole for line in lines.values()]
    if stays_bilevel:
        image = scan.image.point(lambda level: level, "1")
    else:
        image = scan.image.resize((width, height), reducing_gap=2)
    tiles = _tiles(image, [whole] if len(lines) == len(page.lines) else areas)
    return TiledPage(width, height, round(zoom * usual, 1), tiles, lines)


def _tiles(image: Image, areas: Sequence[Sequence[int]]) -> list[Tile]:
    """The tiles that lie under any of the areas. Pillow lets threads encode them side by side."""
    boxes = []
    for top in range(0, image.height, _TILE_HEIGHT):
        for left in range(0, image.width, _TILE_WIDTH):
            right = min(left + _TILE_WIDTH, image.width)
            bottom = min(top + _TILE_HEIGHT, image.height)
            if any(a[0] < right and left < a[2] and a[1] < bottom and top < a[3] for a in areas):
                boxes.append((left, top, right, bottom))
    with ThreadPoolExecutor() as threads:
        addresses = threads.map(_address, map(image.crop, boxes))
    return [Tile(box=box, image=address) for box, address in zip(boxes, addresses, strict=True)]


def _address(image: Image) -> str:
    encoded, kind = io.BytesIO(), "png" if image.mode == "1" else "webp"
    image.save(encoded, kind, quality=30, method=2)  # Only WebP has these options.
    return f"data:image/{kind};base64,{base64.b64encode(encoded.getvalue()).decode()}"
