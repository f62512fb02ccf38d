"""Preparing a scan for Tesseract: cutting out a line, and wiping off what is not its print."""

from itertools import product

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage

from ocrfix.arrays import Bools
from ocrfix.documents.base import Box, LineLayout
from ocrfix.documents.scans import PageImage

Pixels = NDArray[np.uint8]

_SPECK = 0.75
"""A blot with less than this many squares of the strokes' width is no dot of the print."""
_MARGIN = 0.3
"""The paper kept around a line, as a share of its height."""
_WIDEST_GAP = 0.5
"""To this share of the line's height its gaps are narrowed."""
_NEIGHBOURS = np.ones((3, 3), bool)
_MOST_PIXELS = 40_000_000
"""A larger page is read as it is, for want of memory."""


def clean_page(page: PageImage) -> Image.Image:
    if page.image.width * page.image.height > _MOST_PIXELS:
        return page.image
    return Image.fromarray(_wiped(np.asarray(page.image), None))


def clean_line(page: PageImage, line: LineLayout) -> Image.Image | None:
    """A line made level and rid of its neighbours' letters, or ``None`` if there is no print."""
    assert line.box is not None
    words = [page.pixels(box) for _, _, box in line.words]
    (left, top, right, bottom), slope = _levelled(page.pixels(line.box), words)
    left, right = max(left, 0), min(right, page.image.width)
    height, middle = bottom - top, (top + bottom + slope * (left + right)) / 2
    if not (right - left >= 4 and 4 <= height <= page.image.height > middle > 0):
        return None
    margin = round(_MARGIN * height)
    x, y = round(left) - margin, round(top) - margin
    size = round(right - left) + 2 * margin, round(height) + 2 * margin
    shear = (1, 0, x, slope, 1, y + slope * x)
    strip = page.image.transform(
        size, Image.Transform.AFFINE, shear, Image.Resampling.BILINEAR, fillcolor=255
    )
    grey = np.asarray(strip)
    grey = _wiped(grey if _ink(grey).mean() < 0.5 else 255 - grey, margin)
    # Tesseract's time goes by the width, and a wide gap says no more than a narrow one.
    reach = 2 * round(_WIDEST_GAP * height / 2) + 1
    is_near_ink = ndimage.maximum_filter1d(_ink(grey).any(axis=0), reach)
    return Image.fromarray(grey[:, is_near_ink]) if is_near_ink.any() else None


def _levelled(box: Box, words: list[Box]) -> tuple[Box, float]:
    """The slope of a line's words, and its box once each point is raised by slope times x."""
    if len(words) < 3:
        return box, 0.0
    left, top, right, bottom = np.array(words).T
    x, y = (left + right) / 2, (top + bottom) / 2
    first, second = np.nonzero(x[:, None] < x)
    if not len(first):
        return box, 0.0
    slope = float(np.median((y[second] - y[first]) / (x[second] - x[first])))
    high, low = float((top - slope * x).min()), float((bottom - slope * x).max())
    if low - high > 0.8 * (box[3] - box[1]):  # Tesseract copes with a slight slope by itself.
        return box, 0.0
    return (box[0], high, box[2], low), slope


def _wiped(grey: Pixels, margin: int | None) -> Pixels:
    """The image without specks, and without the blots whose middle lies in its ``margin``."""
    ink = _ink(grey)
    if not 0 < ink.mean() < 0.5:  # Blank, or light print on a dark ground.
        return grey
    blots, n_blots = ndimage.label(ink, _NEIGHBOURS)
    rows, columns = np.nonzero(ink)
    owners = blots[rows, columns]
    area = np.bincount(owners, minlength=n_blots + 1)
    edge = np.count_nonzero(ink[1:] != ink[:-1]) + np.count_nonzero(ink[:, 1:] != ink[:, :-1])
    stroke = 2 * len(rows) / max(int(edge), 1)
    unwanted = area < _SPECK * stroke**2
    if margin is not None:
        middle = np.bincount(owners, rows) / np.maximum(area, 1)
        unwanted |= (middle < margin) | (middle > len(grey) - margin)
    cleaned, paper = grey.copy(), np.median(grey[::4, ::4])
    rows, columns = rows[unwanted[owners]], columns[unwanted[owners]]
    for down, across in product((-1, 0, 1), repeat=2):  # With the grey rim around each.
        y = np.clip(rows + down, 0, grey.shape[0] - 1)
        cleaned[y, np.clip(columns + across, 0, grey.shape[1] - 1)] = paper
    return cleaned


def _ink(grey: Pixels) -> Bools:
    """The pixels that are darker than Otsu's threshold."""
    counts = np.array(Image.fromarray(grey).histogram(), float)
    dark, total = np.cumsum(counts), np.cumsum(counts * np.arange(256))
    apart = (total[-1] * dark - total * dark[-1]) ** 2 / np.maximum(dark * (dark[-1] - dark), 1)
    best = np.flatnonzero(apart == apart.max())
    return np.asarray(grey <= best[len(best) // 2])
