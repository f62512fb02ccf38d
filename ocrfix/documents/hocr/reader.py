"""One pass over an hOCR file, for its text and for where that text stands."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from math import nan
from typing import Any

from ocrfix.documents.base import Page
from ocrfix.documents.boxes import number
from ocrfix.documents.hocr import title
from ocrfix.documents.markup import Markup
from ocrfix.documents.units import confidence
from ocrfix.limits import MAX_XML_DEPTH

OTHER, WORD, LINE, CHARACTER, PAGE, RIVAL, GAP = range(7)
"""The roles of elements."""

_ROLES = {
    **dict.fromkeys(["ocrx_word", "ocr_word"], WORD),
    **dict.fromkeys(["ocr_line", "ocrx_line", "ocr_header", "ocr_caption", "ocr_textfloat"], LINE),
    **dict.fromkeys(["ocrx_cinfo", "ocr_cinfo", "ocr_symbol"], CHARACTER),
    "ocr_page": PAGE,
}
_TAG_ROLES = {"del": RIVAL, "br": GAP}
_CONFIDENCE = re.compile(r"x_w?conf\s+([^\s;,]+)")


@lru_cache(maxsize=256)
def role_of(name: str, classes: str | None) -> int:
    if role := _TAG_ROLES.get(name.rpartition(":")[2].lower()):
        return role
    return min((_ROLES[c] for c in (classes or "").lower().split() if c in _ROLES), default=OTHER)


@dataclass(slots=True)
class Row:
    """A line and its words, with offsets of start tags. A line without words is its own unit.

    ``start`` is None for words that stand in no line; they form a line with their siblings.
    ``rest`` is the text that follows the last word element.
    """

    start: int | None
    page: Page
    paragraph: int
    starts: list[int] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)
    confidences: list[float] = field(default_factory=list)
    rest: str = ""


class HocrReader:
    def __init__(self, markup: Markup, parser: Any) -> None:
        self.text: list[str] = []
        self.rows: list[Row] = []
        self.is_kraken = False
        self.head: int | None = None
        self._markup, self._parser = markup, parser
        self._page = Page(1)
        self._n_pages = self._paragraph = self._depth = 0
        self._row: Row | None = None
        # The depths of the open line, word, and element whose text is set aside, or 0.
        self._row_depth = self._word_depth = self._hidden_depth = 0
        self._hidden_from = 0
        self._hidden_role = OTHER
        self._characters: list[str] = []

    def start(self, name: str, attributes: dict[str, str]) -> None:
        self._depth = depth = self._depth + 1
        if depth > MAX_XML_DEPTH:
            raise self._markup.too_deep()
        if self._hidden_depth:
            self._hidden_role = RIVAL  # What holds candidates spells nothing itself.
            return
        role = role_of(name, attributes.get("class"))
        if role == WORD:
            self._start_word(attributes)
        elif role in (CHARACTER, RIVAL):
            self._hidden_depth, self._hidden_role, self._hidden_from = depth, role, len(self.text)
        elif role == LINE:
            self._start_row(self._parser.CurrentByteIndex, depth)
        elif role == PAGE:
            self._start_page(attributes.get("title"))
        elif role == GAP and not self._word_depth:
            self.text.append(" ")
            self._characters.append(" ")
        elif name.lower() == "meta" and attributes.get("name") == "ocr-system":
            self.is_kraken = "kraken" in attributes.get("content", "").lower()
        else:
            self._start_other(name.lower(), attributes)

    def _start_other(self, name: str, attributes: dict[str, str]) -> None:
        if name == "head" and self.head is None:
            self.head = self._parser.CurrentByteIndex
        if "ocr" not in attributes.get("class", ""):
            self._markup.note_references(attributes)
        if not self._row and name in ("p", "div", "td", "li"):
            self._paragraph += 1

    def end(self, name: str) -> None:
        depth = self._depth
        self._depth = depth - 1
        if depth == self._word_depth:
            self._end_word()
        elif depth == self._hidden_depth:
            if self._hidden_role == CHARACTER:
                self._characters += self.text[self._hidden_from :]
            del self.text[self._hidden_from :]
            self._hidden_depth = 0
        elif depth == self._row_depth:
            self._end_row()

    def _start_page(self, own_title: str | None) -> None:
        own_title = self._markup.unmask(self._markup.resolve(own_title or ""))
        self._n_pages += 1
        self._paragraph += 1
        stated = title.properties(own_title)
        image, frame = stated.get("image", "").strip("\"'") or None, number(stated.get("ppageno"))
        width, height = box[2:] if (box := title.box_of(own_title)) else (None, None)
        self._page = Page(
            self._n_pages, image, width, height, None if frame is None else int(frame)
        )

    def _start_row(self, start: int | None, depth: int) -> Row:
        if self._word_depth:
            self._end_word()
        if self._row and not self._row.texts and not "".join(self.text).strip():
            self.rows.pop()  # It only wraps lines, as a header or a caption may.
        elif self._row:
            self._end_row()
        self._row, self._row_depth = Row(start, self._page, self._paragraph), depth
        self.rows.append(self._row)
        self.text.clear()
        self._characters.clear()
        return self._row

    def _end_row(self) -> None:
        row = self._row
        if row and row.start is not None and not row.starts:
            own = "".join(self.text)
            row.starts.append(row.start)
            row.texts.append(own if own.strip() else "".join(self._characters))
            row.confidences.append(nan)
        elif row:
            row.rest = "".join(self.text)
        self._row, self._row_depth = None, 0

    def _start_word(self, attributes: dict[str, str]) -> None:
        if self._word_depth:
            self._end_word()
        row = self._row or self._start_row(None, self._depth - 1)
        found = _CONFIDENCE.search(attributes.get("title", ""))
        row.confidences.append(confidence(found[1], 100) if found else nan)
        row.starts.append(self._parser.CurrentByteIndex)
        self._word_depth = self._depth
        self.text.clear()
        self._characters.clear()

    def _end_word(self) -> None:
        text = "".join(self.text)
        if self._characters:
            text = text.strip() or "".join("".join(self._characters).split()) or text
        if self._row:
            self._row.texts.append(text)
        self.text.clear()
        self._word_depth = 0
