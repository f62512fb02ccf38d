"""Tesseract's TSV: twelve columns with nothing quoted, and a row at level 5 for each word."""

import re
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from operator import itemgetter

from ocrfix.documents import boxes
from ocrfix.documents.base import Box, Page
from ocrfix.documents.charset import can_encode, decode_reversibly
from ocrfix.documents.detect import HEADER_ROWS, TSV_COLUMNS, is_tsv_header, tsv_names
from ocrfix.documents.splices import exactly, spliced
from ocrfix.documents.structured import LineSplices, Patch, StructuredDocument, Word, overlapping
from ocrfix.documents.units import Change, changes, confidence, join_units, locate, lowest
from ocrfix.edits import Edit, Line
from ocrfix.errors import InputError
from ocrfix.io.decoding import Decoded

_ROW = re.compile(r"[^\r\n]*+(?:\r{0,2}\n|\r)|[^\r\n]++")
_LEVELS = {spelling: level for level in range(1, 6) for spelling in (f"{level}", f"{level}.0")}
_PAGE, _LINE, _WORD = 1, 4, 5

Cells = list[str]


@dataclass(slots=True)
class _TextLine:
    """The rows of a line: that of its page, its own, and those of its words."""

    page: int | None
    paragraph: tuple[str, ...]
    own: int | None = None
    words: list[int] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)
    confidences: list[float] = field(default_factory=list)


def _columns(rows: list[str], name: str) -> list[int]:
    """Where each of Tesseract's columns stands. Without a header they are in its own order."""
    header = next(filter(is_tsv_header, rows[:HEADER_ROWS]), None)
    if header and '"' in header:
        raise InputError(f"{name} has quoted fields, but Tesseract's TSV quotes nothing")
    names = tsv_names(header) if header else list(TSV_COLUMNS)
    if missing := [column for column in TSV_COLUMNS if column not in names]:
        raise InputError(f"{name} lacks a column of Tesseract's TSV: {', '.join(missing)}")
    return [names.index(column) for column in TSV_COLUMNS]


class TsvDocument(StructuredDocument):
    format = "tsv"

    def __init__(self, decoded: Decoded, name: str) -> None:
        self._bom, self._encoding = decoded.bom, decoded.encoding
        self.codec = decoded.encoding
        self._rows: list[str] = _ROW.findall(decoded.text)
        columns = _columns(self._rows, name)
        self._level, self._page_number, *_, self._confidence, self._text = columns
        self._line_key, self._word_number = itemgetter(*columns[1:5]), columns[5]
        self._box_columns, self._n_columns = columns[6:10], max(columns) + 1
        self._text_lines = self._find_lines(name)
        lines = [Line(*join_units(line.texts, line.confidences)) for line in self._text_lines]
        super().__init__(lines, name)

    def _find_lines(self, name: str) -> list[_TextLine]:
        text_lines: list[_TextLine] = []
        known: dict[tuple[str, ...], _TextLine] = {}
        page = None
        for index in range(len(self._rows)):
            cells = self._cells(index)
            level = _LEVELS.get(cells[self._level].strip()) if len(cells) > self._level else None
            if level and len(cells) < self._n_columns:
                if len(cells) < self._text or self._text != self._n_columns - 1:
                    raise InputError(f"{name}, line {index + 1}: a TSV row with too few columns")
                cells.append("")  # An editor has stripped the tab before an empty text.
            if level == _PAGE:
                page = index
                known.clear()  # Files that were strung together each have a page 1.
            elif level in (_WORD, _LINE):
                key = self._line_key(cells)
                if not (line := known.get(key)):
                    line = known[key] = _TextLine(page, key[:3])
                    text_lines.append(line)
                if level == _LINE:
                    line.own = index
                else:
                    line.words.append(index)
                    line.texts.append(cells[self._text])
                    line.confidences.append(confidence(cells[self._confidence], 100))
        return text_lines

    def _cells(self, index: int) -> Cells:
        return self._rows[index].rstrip("\r\n").split("\t")

    def _box(self, cells: Cells) -> Box | None:
        return boxes.from_size(cells[column] for column in self._box_columns)

    def paragraphs(self) -> Sequence[Hashable]:
        return [(line.page, line.paragraph) for line in self._text_lines]

    def _page(self, index: int) -> Page:
        if (row := self._text_lines[index].page) is None:
            return Page(1)
        cells = self._cells(row)
        size = box[2:] if (box := self._box(cells)) else (None, None)
        return Page(int(boxes.number(cells[self._page_number]) or 1), None, *size)

    def _line_box(self, index: int) -> Box | None:
        line = self._text_lines[index]
        rows = line.words if line.own is None else [line.own]
        return boxes.enclosing(self._box(self._cells(row)) for row in rows)

    def _words(self, index: int, start: int, end: float) -> Iterator[Word]:
        line = self._text_lines[index]
        for unit in overlapping(locate(self.lines[index].text, line.texts), start, end):
            yield Word(unit.start, unit.end, None, self._box(self._cells(line.words[unit.place])))

    def _takes(self, edit: Edit) -> bool:
        return super()._takes(edit) and can_encode(edit.text, self._encoding)

    def _patch(self, splices: LineSplices, keep_original: bool) -> tuple[list[Patch], list[int]]:
        """Patches count in rows. TSV has no place for the original reading."""
        ((index, own),) = splices.items()
        line, text = self._text_lines[index], self.lines[index].text
        new: dict[int, list[Cells]] = {}
        for change in changes(text, locate(text, line.texts), own):
            rows = line.words[change.first : change.stop]
            new.update({row: [] for row in rows})
            new[rows[0]] = self._replacement([self._cells(row) for row in rows], change)
        if any(len(rows) != 1 for rows in new.values()):
            first = self._cells(line.words[0])[self._word_number]
            in_order = (c for row in line.words for c in new.setdefault(row, [self._cells(row)]))
            for number, cells in enumerate(in_order, start=0 if first == "0" else 1):
                cells[self._word_number] = boxes.spell(number, first)
        return [(row, row + 1, self._spell(row, rows)) for row, rows in new.items()], []

    def _replacement(self, rows: list[Cells], change: Change) -> list[Cells]:
        pieces = change.pieces()
        new = [rows[0].copy() for _ in pieces]
        if len(rows) == len(pieces) == 1:
            old = rows[0][self._text]
            new[0][self._text] = spliced(old, exactly(old, change.splices))
        elif pieces:
            values = [cells[self._confidence] for cells in rows]
            least = lowest((confidence(value, 100), value) for value in values) or values[0]
            new_boxes = boxes.redraw(map(self._box, rows), pieces)
            for cells, piece, box in zip(new, pieces, new_boxes, strict=True):
                cells[self._text], cells[self._confidence] = piece, least
                for column, value in zip(
                    self._box_columns, boxes.to_size(box) if box else (), strict=False
                ):
                    cells[column] = boxes.spell(value, cells[column])
        return new

    def _line_end(self, index: int) -> str:
        row = self._rows[index]
        return row[len(row.rstrip("\r\n")) :]

    def _spell(self, index: int, rows: list[Cells]) -> str:
        """The rows that take the place of one, with its line end; the last row may have none."""
        ending = self._line_end(index)
        between = ending or self._line_end(0) or "\n"
        return between.join(map("\t".join, rows)) + ending if rows else ""

    def _assemble(self, patches: list[Patch], settings: str | None) -> bytes:
        rows = self._rows.copy()
        for index, _, text in patches:
            rows[index] = text
        text = "".join(rows)
        if not (rows[-1] or self._line_end(-1)):
            text = text.rstrip("\r\n")
        return self._bom + text.encode(self._encoding)


def parse(data: bytes, name: str, encoding: str | None) -> TsvDocument:
    return TsvDocument(decode_reversibly(data, name, encoding), name)
