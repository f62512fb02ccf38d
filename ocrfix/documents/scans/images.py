"""Open the image of a page: a picture, a frame of a TIFF, or a page of a PDF."""

from __future__ import annotations

import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from ocrfix import limits
from ocrfix.documents import pdfium
from ocrfix.documents.base import Box, Page
from ocrfix.documents.detect import detect_format
from ocrfix.errors import InputError
from ocrfix.io.files import open_input

if TYPE_CHECKING:
    from PIL.Image import Image

_FORMATS = ("PNG", "JPEG", "TIFF", "JPEG2000", "WEBP", "BMP", "GIF", "PPM")
"""What scans come in. Pillow's full list has formats for which it would start another program."""
_SHAPE_TOLERANCE = 1.1
"""How far a scan's proportions may be from its page's before it is taken for another image."""
_PDF_DPI, _MOST_PDF_PIXELS = 300, 100_000_000
_ORIENTATION, _PHOTOMETRIC, _WHITE_IS_ZERO = 274, 262, 0
_UNDO_TURN = {5: "TRANSPOSE", 6: "ROTATE_90", 7: "TRANSVERSE", 8: "ROTATE_270"}
"""The way back from each orientation that swaps width and height."""
_BIG_ENDIAN_NEGATIVE = {(b"MM", _WHITE_IS_ZERO, (1,), 1, (16,), ()): ("I;16B", "I;16B")}
"""A kind of TIFF that Pillow can decode, but lacks in its table."""
_PILLOW_SETTINGS = threading.Lock()


@dataclass(frozen=True, slots=True)
class Scan:
    """Where the image of a page is: a file, and a frame or page of it counted from 0."""

    path: Path
    frame: int = 0


@dataclass(frozen=True, slots=True)
class PageImage:
    """A page's scan in grey. ``scale`` holds its pixels for a unit of the page, across and down."""

    image: Image
    scale: tuple[float, float]
    dpi: float | None

    def pixels(self, box: Box) -> Box:
        """Where a box of the document lies in the image."""
        (left, top, right, bottom), (across, down) = box, self.scale
        return left * across, top * down, right * across, bottom * down


def count_frames(path: Path) -> int:
    """The pages in a file. A camera's JPEG may have a second frame, but that is a preview."""
    if _is_pdf(path):
        with pdfium.opened(path, str(path)) as pdf:
            return len(pdf)
    with _opened(path) as image:
        return getattr(image, "n_frames", 1) if image.format == "TIFF" else 1


def open_scan(scan: Scan, page: Page) -> PageImage:
    """The scan of a page, turned as its engine saw it."""
    views, dpi = _rendered(scan) if _is_pdf(scan.path) else _decoded(scan)
    for image in views:
        width, height = page.width or image.width, page.height or image.height
        across, down = image.width / width, image.height / height
        if not (page.width and page.height) or (
            1 / _SHAPE_TOLERANCE < across / down < _SHAPE_TOLERANCE
        ):
            return PageImage(image, (across, down), dpi)
    raise InputError(
        f"{scan.path} ({image.width} × {image.height}) does not have the shape of "
        f"page {page.number} ({page.width:g} × {page.height:g})"
    )


def _is_pdf(path: Path) -> bool:
    with open_input(path, limits.MAX_TEXT_BYTES) as file:
        return detect_format(file.read(1024)) == "pdf"


def _rendered(scan: Scan) -> tuple[Iterator[Image], float]:
    with _pillow(), pdfium.opened(scan.path, str(scan.path)) as pdf:
        page = pdf[scan.frame]
        width, height = page.get_size()
        scale = min(_PDF_DPI / 72, (_MOST_PDF_PIXELS / (width * height)) ** 0.5)
        image = page.render(scale=scale, grayscale=True).to_pil().convert("L")
    return iter([image]), 72 * scale


def _decoded(scan: Scan) -> tuple[Iterator[Image], float | None]:
    """The image as Tesseract sees it, then as an engine does that treats its orientation otherwise.

    Tesseract and Pillow both obey the orientation of a TIFF, and ignore that of a photograph.
    """
    with _opened(scan.path) as image:
        image.seek(scan.frame)
        if image.width * image.height > limits.MAX_SCAN_PIXELS:
            raise InputError(
                f"{scan.path} ({image.width:,} × {image.height:,}) has more than "
                f"{limits.MAX_SCAN_PIXELS // 10**6} million pixels, the limit; use a smaller copy"
            )
        orientation, is_turned = image.getexif().get(_ORIENTATION) or 1, image.format == "TIFF"
        grey = _in_grey(image)
        dpi = float(image.info.get("dpi", (0,))[0])

    def views() -> Iterator[Image]:
        from PIL.Image import Transpose

        yield grey
        if orientation in _UNDO_TURN:
            turn = orientation if is_turned else {6: 8, 8: 6}.get(orientation, orientation)
            yield grey.transpose(Transpose[_UNDO_TURN[turn]])

    return views(), dpi if dpi > 1 else None


def _in_grey(image: Image) -> Image:
    from PIL import Image, ImageOps

    if image.mode.startswith("I"):  # Converting 16-bit grey would clip it to white, not scale it.
        grey = image.convert("I").point(lambda level: level / 257).convert("L")
        # Pillow heeds this tag only up to 8 bits.
        is_negative = getattr(image, "tag_v2", {}).get(_PHOTOMETRIC) == _WHITE_IS_ZERO
        return ImageOps.invert(grey) if is_negative else grey
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return image.convert("L")


@contextmanager
def _pillow() -> Iterator[None]:
    """Use Pillow without its warnings, and without its own size limit, which broadsheets pass."""
    try:
        from PIL import Image, TiffImagePlugin
    except ImportError:
        raise InputError("reading scans needs Pillow: pip install 'ocrfix[scans]'") from None
    with _PILLOW_SETTINGS, warnings.catch_warnings(action="ignore"):
        usual = Image.MAX_IMAGE_PIXELS, TiffImagePlugin.OPEN_INFO
        Image.MAX_IMAGE_PIXELS = None
        TiffImagePlugin.OPEN_INFO = _BIG_ENDIAN_NEGATIVE | usual[1]
        try:
            yield
        finally:
            Image.MAX_IMAGE_PIXELS, TiffImagePlugin.OPEN_INFO = usual


@contextmanager
def _opened(path: Path) -> Iterator[Image]:
    """Open a scan. Pillow decodes late, so a damaged one can fail anywhere in the block."""
    with _pillow():
        from PIL import Image, UnidentifiedImageError

        try:
            # Given a name, Pillow maps an uncompressed TIFF, and garbles one that is to be turned.
            with path.open("rb") as file, Image.open(file, formats=_FORMATS) as image:
                yield image
        except UnidentifiedImageError:
            raise InputError(f"{path} is not a PNG, JPEG, TIFF, JPEG 2000 or PDF file") from None
        except (OSError, EOFError, SyntaxError, ValueError, TypeError) as error:
            cause = getattr(error, "strerror", None) or error
            raise InputError(f"cannot read {path}: {cause}") from None
