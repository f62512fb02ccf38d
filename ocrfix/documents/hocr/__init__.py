"""hOCR, as Tesseract, Kraken, Ocropy and others write it."""

from collections.abc import Sequence
from dataclasses import replace

from ocrfix.documents import boxes
from ocrfix.documents.base import Box, LineLayout
from ocrfix.documents.hocr import title
from ocrfix.documents.hocr.reader import HocrReader, Row
from ocrfix.documents.hocr.writer import HocrWriter
from ocrfix.documents.markup import Draft, MarkupDocument
from ocrfix.documents.source import Source
from ocrfix.documents.splices import single_spaced
from ocrfix.documents.structured import LineSplices, line_layout
from ocrfix.documents.units import changes, join_units, locate
from ocrfix.edits import BREAK_MARKS, Edit, Line


class HocrDocument(MarkupDocument):
    format = "hocr"

    def __init__(self, source: Source) -> None:
        self._source = source
        file = source.read(HocrReader)
        self._rows = file.rows
        # Kraken has elements for the spaces too, so that those with none between form one word.
        self._has_space_words = file.is_kraken and any(
            text.isspace() for row in self._rows for text in row.texts
        )
        super().__init__(source, [self._line(row) for row in self._rows])

    def _line(self, row: Row) -> Line:
        source, texts = self._source, row.texts
        if source.is_masked:
            texts = [source.resolve(text) for text in texts]
            row.texts = [source.unmask(text) for text in texts]
        if self._has_space_words:
            line = source.line(single_spaced("".join(texts)))
        else:
            line = source.line(*join_units(texts, row.confidences))
        # A break mark may stand just outside the word's element. After a space it is a dash.
        mark = source.resolve(row.rest).rstrip()
        if len(mark) == 1 and mark in BREAK_MARKS and texts[-1][-1:].isalpha():
            return replace(line, continues=True)
        return line

    def _takes(self, edit: Edit) -> bool:
        line = self.lines[edit.line - 1]
        strands_mark = line.continues and edit.end == len(line.text) and not edit.text.strip()
        return super()._takes(edit) and not strands_mark

    def _box(self, start: int | None) -> Box | None:
        return None if start is None else title.box_of(self._source.tag(start).get("title"))

    def layout(self) -> Sequence[LineLayout]:
        layouts = []
        for index, row in enumerate(self._rows):
            words = [None if start == row.start else self._box(start) for start in row.starts]
            box = self._box(row.start) or boxes.enclosing(words)
            units = locate(self.lines[index].text, row.texts)
            layouts.append(line_layout(row.page, box, units, words))
        return layouts

    def _edit(self, draft: Draft, splices: LineSplices) -> None:
        for index, own in splices.items():
            row, text = self._rows[index], self.lines[index].text
            writer = HocrWriter(draft, row, self._has_space_words)
            for change in changes(text, locate(text, row.texts), own):
                writer.edit(change)


def parse(data: bytes, name: str, encoding: str | None) -> HocrDocument:
    return HocrDocument(Source(data, name, encoding, is_html=True))
