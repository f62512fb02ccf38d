"""Tesseract's TSV: twelve columns with nothing quoted, and a row at level 5 for each word."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from ocrfix.decoding import Decoded
from ocrfix.documents import boxes
from ocrfix.documents.base import Box, LineLayout, Page
from ocrfix.documents.charset import can_encode, decode_reversibly
from ocrfix.documents.splices import exactly, spliced
from ocrfix.documents.structured import LineSplices, Patch, StructuredDocument
from ocrfix.documents.units import Change, changes, confidence, join_units, locate, lowest
from ocrfix.edits import Edit, Line
from ocrfix.errors import InputError

_PAGE, _WORD_NUMBER, _BOX, _CONFIDENCE, _TEXT = 1, 5, slice(6, 10), 10, 11
_ROW = re.compile(r"[^\r\n]*+(?:\r*+\n|\r)|[^\r\n]++")


@dataclass(slots=True)
class _TextLine:
    """The rows of a line: its own, that of its page, and those of its words."""

    page: int | None
    own: int | None = None
    words: list[int] = field(default_factory=list)


class TsvDocument(StructuredDocument):
    format = "tsv"

    def __init__(self, decoded: Decoded, name: str) -> None:
        self._bom, self._encoding = decoded.bom, decoded.encoding
        self._rows: list[str] = _ROW.findall(decoded.text)
        self._text_lines = self._find_lines(name)
        super().__init__([self._line(text_line) for text_line in self._text_lines], name)

    def _find_lines(self, name: str) -> list[_TextLine]:
        text_lines: list[_TextLine] = []
        known: dict[tuple[str, ...], _TextLine] = {}
        page = None
        prefix = "\0"  # How the rows of the current line's words begin.
        for index, row in enumerate(self._rows):
            if row[:2] in ("4\t", "5\t") and row.count("\t") < _CONFIDENCE:
                raise InputError(f"{name}, line {index + 1}: a TSV row with fewer than 12 columns")
            if row.startswith(prefix):
                text_lines[-1].words.append(index)
            elif row.startswith("1\t"):
                page, prefix = index, "\0"
                known.clear()  # Files that were strung together each have a page 1.
            elif row[:2] in ("4\t", "5\t"):
                key = tuple(row.split("\t", _WORD_NUMBER)[_PAGE:_WORD_NUMBER])
                if key not in known:
                    known[key] = _TextLine(page)
                    text_lines.append(known[key])
                    prefix = "\t".join(["5", *key, ""])
                if row[0] == "4":
                    known[key].own = index
                else:
                    known[key].words.append(index)
        return text_lines

    def _line(self, text_line: _TextLine) -> Line:
        rows = [self._cells(index) for index in text_line.words]
        confidences = [confidence(cells[_CONFIDENCE], 100) for cells in rows]
        return Line(*join_units([cells[_TEXT] for cells in rows], confidences))

    def _cells(self, index: int) -> list[str]:
        """A row's columns. An editor may have stripped the tab before an empty text."""
        return [*self._rows[index].rstrip("\r\n").split("\t"), ""]

    def _box(self, index: int | None) -> Box | None:
        return None if index is None else boxes.from_size(self._cells(index)[_BOX])

    def layout(self) -> Sequence[LineLayout]:
        pages: dict[int | None, Page] = {}
        for index in [None, *(i for i, row in enumerate(self._rows) if row.startswith("1\t"))]:
            size = boxes.to_size(box)[2:] if (box := self._box(index)) else (None, None)
            number = index is not None and boxes.number(self._cells(index)[_PAGE])
            pages[index] = Page(int(number or 1), None, *size)
        layouts = []
        for i, line in enumerate(self._text_lines):
            texts = [self._cells(index)[_TEXT] for index in line.words]
            word_boxes = [self._box(index) for index in line.words]
            box = self._box(line.own) or boxes.enclosing(word_boxes)
            layouts.append(self._line_layout(i, pages[line.page], box, texts, word_boxes))
        return layouts

    def _takes(self, edit: Edit) -> bool:
        return super()._takes(edit) and can_encode(edit.text, self._encoding)

    def _patch(self, splices: LineSplices, keep_original: bool) -> tuple[list[Patch], list[int]]:
        ((index, own),) = splices.items()
        indices, text = self._text_lines[index].words, self.lines[index].text
        old = [self._cells(i)[:-1] for i in indices]
        new = [[cells] for cells in old]
        for change in changes(
            text, locate(text, ["".join(c[_TEXT : _TEXT + 1]) for c in old]), own
        ):
            emptied: list[list[list[str]]] = [[] for _ in range(change.first + 1, change.stop)]
            replaced = _replacement(old[change.first : change.stop], change)
            new[change.first : change.stop] = [replaced, *emptied]
        if any(len(rows) != 1 for rows in new):
            first = 0 if old[0][_WORD_NUMBER] == "0" else 1
            for number, cells in enumerate((c for rows in new for c in rows), start=first):
                cells[_WORD_NUMBER] = str(number)
        return [(i, i + 1, self._spell(i, rows)) for i, rows in zip(indices, new, strict=True)], []

    def _spell(self, index: int, rows: list[list[str]]) -> str:
        """The rows that take the place of one, with its line end; the last row may have none."""
        row = self._rows[index]
        ending = row[len(row.rstrip("\r\n")) :]
        between = ending or self._rows[0][len(self._rows[0].rstrip("\r\n")) :] or "\n"
        return between.join(map("\t".join, rows)) + ending if rows else ""

    def _assemble(self, patches: list[Patch], keep_original: bool) -> bytes:
        rows = self._rows.copy()
        for index, _, text in patches:
            rows[index] = text
        text = "".join(rows)
        if not rows[-1] and self._rows[-1][-1] not in "\r\n":
            text = text.rstrip("\r\n")
        return self._bom + text.encode(self._encoding)


def _replacement(rows: list[list[str]], change: Change) -> list[list[str]]:
    pieces = change.pieces()
    new = [rows[0].copy() for _ in pieces]
    if len(rows) == len(pieces) == 1:
        new[0][_TEXT] = spliced(rows[0][_TEXT], exactly(rows[0][_TEXT], change.splices))
    elif pieces:
        least = lowest((confidence(row[_CONFIDENCE], 100), row[_CONFIDENCE]) for row in rows)
        new_boxes = boxes.redraw((boxes.from_size(row[_BOX]) for row in rows), pieces)
        for cells, piece, box in zip(new, pieces, new_boxes, strict=True):
            cells[_TEXT], cells[_CONFIDENCE] = piece, least or cells[_CONFIDENCE]
            if box:
                cells[_BOX] = map(boxes.spell, boxes.to_size(box), cells[_BOX])
    return new


def parse(data: bytes, name: str, encoding: str | None) -> TsvDocument:
    return TsvDocument(decode_reversibly(data, name, encoding), name)
