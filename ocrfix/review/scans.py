"""The lines of a scan, cut out and shrunk until a book of them can be sent to someone."""

from __future__ import annotations

import base64
import io
import os
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath
from typing import TYPE_CHECKING

from ocrfix.documents.base import Box, LineLayout, Page
from ocrfix.errors import InputError
from ocrfix.progress import progress

if TYPE_CHECKING:
    from PIL.Image import Image

_FORMATS = ("PNG", "JPEG", "TIFF", "JPEG2000", "WEBP", "BMP", "GIF", "PPM")
"""What scans come in. Pillow's full list has formats for which it would start another program."""
_MARGIN = 0.25
"""The paper kept around a line, as a share of its height."""
_CROP_HEIGHT, _CROP_WIDTH = 64, 4000
_SHAPE_TOLERANCE = 1.1
"""How far a scan's proportions may be from its page's before it is taken for another image."""


@dataclass(frozen=True, slots=True)
class Crop:
    """A line of the file ``scan``, with its ``image`` as a ``data:`` address.

    Each of ``words`` is a word's start and end in the line, then its box in the crop's pixels.
    """

    scan: Path
    image: str
    width: int
    height: int
    words: list[tuple[int, ...]]


@dataclass(frozen=True, slots=True)
class Scan:
    """Where the image of a page is: a file, and a frame of it counted from 0."""

    path: Path
    frame: int = 0


def given_crops(layout: Sequence[LineLayout], images: Sequence[Path]) -> dict[int, Crop]:
    """Crop the lines from images that hold the document's pages in order, in any number a file."""
    if not any(line.box for line in layout):
        raise InputError(
            "the document does not say where its lines are on the scan; "
            "--image needs ALTO, PAGE, hOCR or TSV with coordinates"
        )
    scans = [Scan(path, frame) for path in images for frame in range(_count_frames(path))]
    pages = _lines_by_page(layout)
    last = max(page.number for page in pages)
    if len(pages) == len(scans) == 1:  # Perhaps cut from a longer file, and still numbered so.
        [(page, lines)] = pages.items()
        return _crop_page(scans[0], page, lines)
    if len(scans) < last:
        raise InputError(
            f"the document has {last} pages but --image gives {len(scans)}; "
            "repeat --image for each page, in order"
        )
    crops: dict[int, Crop] = {}
    for page in progress(pages, "Cutting out lines"):
        crops |= _crop_page(scans[page.number - 1], page, pages[page])
    return crops


def named_crops(
    layout: Sequence[LineLayout], folder: Path, notify: Callable[[str], None]
) -> dict[int, Crop]:
    """Crop the lines from the scans that a document in ``folder`` names, where they can be had."""
    pages = _lines_by_page(layout)
    names = {page.image for page in pages}
    crops: dict[int, Crop] = {}
    for page in progress(pages, "Cutting out lines"):
        if not page.image:
            continue
        try:
            path = _find_scan(page.image, folder)
            holds_all_pages = len(names) == 1 and (len(pages) > 1 or _count_frames(path) > 1)
            scan = Scan(path, page.number - 1 if holds_all_pages else 0)
            crops |= _crop_page(scan, page, pages[page])
        except InputError as error:
            notify(str(error))
    return crops


def _lines_by_page(layout: Sequence[LineLayout]) -> dict[Page, dict[int, LineLayout]]:
    pages: dict[Page, dict[int, LineLayout]] = {}
    for number, line in enumerate(layout, 1):
        pages.setdefault(line.page, {})[number] = line
    return pages


def _find_scan(name: str, folder: Path) -> Path:
    """Look only within the folder: a stranger's file must not put other pictures in the page."""
    home = os.path.realpath(folder)
    named = PureWindowsPath(name)  # Reads both kinds of slash.
    for path in (folder / named.as_posix(), folder / named.name):
        inside = Path(os.path.realpath(path)).is_relative_to(home)
        if inside and os.path.isfile(path):  # noqa: PTH113 (Path.is_file fails on a long name.)
            return path
    raise InputError(f"{named.name} is not in the document's folder")


@contextmanager
def _opened(path: Path) -> Iterator[Image]:
    """Open a scan. Pillow decodes late, so a damaged one can fail anywhere in the block."""
    try:
        from PIL import Image, UnidentifiedImageError
    except ImportError:
        raise InputError("showing scans needs Pillow: pip install 'ocrfix[scans]'") from None
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=_FORMATS) as image:
            yield image
    except UnidentifiedImageError:
        raise InputError(f"{path} is not a PNG, JPEG, TIFF or JPEG 2000 image") from None
    except (OSError, EOFError, SyntaxError, ValueError, Image.DecompressionBombError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"cannot read {path}: {cause}") from None


def _count_frames(path: Path) -> int:
    """Only a TIFF's frames are pages; a camera's JPEG may hold a preview as its second."""
    with _opened(path) as image:
        return getattr(image, "n_frames", 1) if image.format == "TIFF" else 1


def _crop_page(scan: Scan, page: Page, lines: dict[int, LineLayout]) -> dict[int, Crop]:
    with _opened(scan.path) as image:
        image.seek(scan.frame)
        grey = _in_grey(_turned_to_fit(image, page, scan))
    scale = (grey.width / (page.width or grey.width), grey.height / (page.height or grey.height))
    crops = {number: _crop_line(grey, scan, line, scale) for number, line in lines.items()}
    return {number: crop for number, crop in crops.items() if crop}


def _turned_to_fit(image: Image, page: Page, scan: Scan) -> Image:
    """The image as its engine saw it: some obey a photograph's orientation tag, and some do not."""
    from PIL.ImageOps import exif_transpose

    def fits(candidate: Image) -> bool:
        if not (page.width and page.height):
            return True
        stretch = candidate.width * page.height / (candidate.height * page.width)
        return 1 / _SHAPE_TOLERANCE < stretch < _SHAPE_TOLERANCE

    if fits(image) or fits(image := exif_transpose(image)):
        return image
    raise InputError(
        f"{scan.path} ({image.width} × {image.height}) does not have the shape of "
        f"page {page.number} ({page.width:g} × {page.height:g})"
    )


def _in_grey(image: Image) -> Image:
    from PIL import Image

    if image.mode.startswith("I"):  # Converting 16-bit grey would clip it to white, not scale it.
        return image.convert("I").point(lambda level: level / 257).convert("L")
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return image.convert("L")


def _crop_line(
    page: Image, scan: Scan, line: LineLayout, scale: tuple[float, float]
) -> Crop | None:
    def in_pixels(box: Box) -> list[float]:
        return [edge * factor for edge, factor in zip(box, scale * 2, strict=True)]

    if line.box is None:
        return None
    left, top, right, bottom = in_pixels(line.box)
    margin = _MARGIN * (bottom - top)
    left, right = max(left - margin, 0), min(right + margin, page.width)
    top, bottom = max(top - margin, 0), min(bottom + margin, page.height)
    if not (right - left >= 1 and bottom - top >= 1):
        return None
    zoom = min(1, _CROP_HEIGHT / (bottom - top), _CROP_WIDTH / (right - left))
    width, height = (max(1, round(zoom * side)) for side in (right - left, bottom - top))

    def in_crop(box: Box) -> list[int]:
        edges = zip(in_pixels(box), (left, top) * 2, (width, height) * 2, strict=True)
        return [round(min(size, max(0, zoom * (edge - origin)))) for edge, origin, size in edges]

    encoded = io.BytesIO()
    strip = page.resize((width, height), box=(left, top, right, bottom))
    strip.save(encoded, "WEBP", quality=30, method=2)
    return Crop(
        scan.path,
        f"data:image/webp;base64,{base64.b64encode(encoded.getvalue()).decode()}",
        width,
        height,
        [(start, end, *in_crop(box)) for start, end, box in line.words],
    )
