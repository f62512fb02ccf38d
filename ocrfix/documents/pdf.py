"""The text layer of a PDF, as lines with the boxes of their words. It cannot be written back.

Boxes count in points from the top left of the page as it is shown.
"""

import re
import sys
from array import array
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from ocrfix import limits
from ocrfix.documents import boxes, pdfium
from ocrfix.documents.base import Box, Page
from ocrfix.documents.splices import WORD
from ocrfix.documents.structured import LineSplices, Patch, StructuredDocument, Word
from ocrfix.edits import Line
from ocrfix.errors import InputError

_JOINING_HYPHEN = "\x02"
"""What PDFium gives for a hyphen at a line's end, and for that line end."""
_LINE = re.compile(f"[^\r\n{_JOINING_HYPHEN}]*{_JOINING_HYPHEN}|[^\r\n{_JOINING_HYPHEN}]+")
_UNREADABLE = re.compile("[\0-\x08\x0e-\x1b\ufffe\uffff]")


@dataclass(frozen=True, slots=True)
class _Row:
    """A line, with the four edges of each of its words in turn."""

    page: Page
    box: Box
    edges: "array[float]"


class PdfDocument(StructuredDocument):
    format = "pdf"

    def __init__(self, rows: list[_Row], lines: list[Line], name: str) -> None:
        super().__init__(lines, name)
        self._rows, self._name = rows, name

    def paragraphs(self) -> Sequence[Hashable]:
        """A PDF names none, so they are told from the places of the lines."""
        numbers = [0]
        for above, row in pairwise(self._rows):
            numbers.append(numbers[-1] + _starts_paragraph(above, row))
        return numbers

    def _page(self, index: int) -> Page:
        return self._rows[index].page

    def _line_box(self, index: int) -> Box:
        return self._rows[index].box

    def _words(self, index: int, start: int, end: float) -> Iterator[Word]:
        edges = self._rows[index].edges
        for k, word in enumerate(WORD.finditer(self.lines[index].text)):
            if word.start() < end and start < word.end():
                left, top, right, bottom = edges[4 * k : 4 * k + 4]
                yield Word(*word.span(), None, (left, top, right, bottom))

    def _patch(self, splices: LineSplices, keep_original: bool) -> tuple[list[Patch], list[int]]:
        return [], []

    def _assemble(self, patches: list[Patch], settings: str | None) -> bytes:
        raise InputError(f"{self._name} is a PDF, which ocrfix cannot write; add --to text")


def _starts_paragraph(above: _Row, row: _Row) -> bool:
    """After a gap or a short line, with an indent, and at the top of a page or column."""
    (left, top, right, bottom), (own_left, own_top, own_right, own_bottom) = above.box, row.box
    height = max(bottom - top, own_bottom - own_top)
    if row.page != above.page or own_bottom < top:
        return True
    if own_top < (top + bottom) / 2:  # The rest of the same line.
        return False
    is_gap = own_top - bottom > 0.9 * height
    return is_gap or own_left - left > 0.7 * height or own_right - right > 4 * height


def parse(data: bytes, name: str, encoding: str | None) -> PdfDocument:
    rows: list[_Row] = []
    lines: list[Line] = []
    n_characters = 0
    with pdfium.opened(data, name) as pdf:
        if len(pdf) > limits.MAX_PDF_PAGES:
            raise InputError(
                f"{name} has more than {limits.MAX_PDF_PAGES:,} pages, the limit; divide it"
            )
        for index in range(len(pdf)):
            page = pdf[index]
            layer = page.get_textpage()
            n_characters += layer.count_chars()
            if n_characters > limits.MAX_PDF_CHARACTERS:
                raise InputError(
                    f"{name} has more than {limits.MAX_PDF_CHARACTERS:,} characters, "
                    "the limit for a PDF; divide it"
                )
            for row, line in _read_page(page, layer, index + 1):
                rows.append(row)
                lines.append(line)
            page.close()
    if not lines:
        raise InputError(
            f"{name} is a PDF without text; run OCR on it first, with OCRmyPDF for instance"
        )
    return PdfDocument(rows, lines, name)


def _read_page(page: Any, layer: Any, number: int) -> Iterator[tuple[_Row, Line]]:
    from pypdfium2 import raw

    # Asked for whole, the text would lack some characters, and so not match their boxes.
    handle, shown = layer.raw, _as_shown(page)
    codes = [raw.FPDFText_GetUnicode(handle, k) for k in range(layer.count_chars())]
    text = "".join([chr(code) if code <= sys.maxunicode else "\ufffd" for code in codes])
    own = Page(number, None, *page.get_size())
    first, last = raw.FS_RECTF(), raw.FS_RECTF()
    for found in _LINE.finditer(text):
        words, word_boxes = [], []
        for word in WORD.finditer(text, *found.span()):
            raw.FPDFText_GetLooseCharBox(handle, word.start(), first)
            raw.FPDFText_GetLooseCharBox(handle, word.end() - 1, last)
            left, right = min(first.left, last.left), max(first.right, last.right)
            bottom, top = min(first.bottom, last.bottom), max(first.top, last.top)
            words.append(word[0])
            word_boxes.append(shown((left, bottom, right, top)))
        if box := boxes.enclosing(word_boxes):
            edges = array("d", [edge for word_box in word_boxes for edge in word_box])
            yield _Row(own, box, edges), Line(_readable(" ".join(words)))


def _readable(text: str) -> str:
    """PDFium gives a character beyond the basic plane as two, and a code where it knows none."""
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return _UNREADABLE.sub("\ufffd", text.replace(_JOINING_HYPHEN, "-"))


def _as_shown(page: Any) -> Callable[[Box], Box]:
    """From a page's own coordinates, which may be turned and shifted and run upwards, to ours."""
    left, bottom, right, top = page.get_bbox()
    turn = page.get_rotation()

    def shown(box: Box) -> Box:
        x0, y0, x1, y1 = box
        if turn == 90:
            edges = y0 - bottom, x0 - left, y1 - bottom, x1 - left
        elif turn == 180:
            edges = right - x1, y0 - bottom, right - x0, y1 - bottom
        elif turn == 270:
            edges = top - y1, right - x1, top - y0, right - x0
        else:
            edges = x0 - left, top - y1, x1 - left, top - y0
        return round(edges[0], 2), round(edges[1], 2), round(edges[2], 2), round(edges[3], 2)

    return shown
