"""hOCR, as Tesseract, Kraken, Ocropy and others write it."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace

from ocrfix.documents import boxes
from ocrfix.documents.base import Box, Page
from ocrfix.documents.drafts import Draft, MarkupDocument, signature
from ocrfix.documents.hocr import title
from ocrfix.documents.hocr.reader import HocrReader, Row
from ocrfix.documents.hocr.writer import HocrWriter
from ocrfix.documents.markup import Markup
from ocrfix.documents.splices import single_spaced
from ocrfix.documents.structured import LineSplices, Word, overlapping
from ocrfix.documents.units import changes, join_units, locate
from ocrfix.edits import BREAK_MARKS, Edit, Line


class HocrDocument(MarkupDocument):
    format = "hocr"

    def __init__(self, markup: Markup) -> None:
        self._markup = markup
        file = markup.read(HocrReader)
        self._rows, self._head = file.rows, file.head
        # Kraken has elements for the spaces too, so that those with none between form one word.
        self._has_space_words = file.is_kraken and any(
            text.isspace() for row in self._rows for text in row.texts
        )
        super().__init__(markup, [self._line(row) for row in self._rows])

    def _line(self, row: Row) -> Line:
        markup, texts = self._markup, row.texts
        if markup.is_masked:
            texts = [markup.resolve(text) for text in texts]
            row.texts = [markup.unmask(text) for text in texts]
        if self._has_space_words:
            line = markup.line(single_spaced("".join(texts)))
        else:
            line = markup.line(*join_units(texts, row.confidences))
        # A break mark may stand just outside the word's element. After a space it is a dash.
        mark = markup.resolve(row.rest).rstrip()
        if len(mark) == 1 and mark in BREAK_MARKS and texts[-1][-1:].isalpha():
            return replace(line, continues=True)
        return line

    def _takes(self, edit: Edit) -> bool:
        line = self.lines[edit.line - 1]
        strands_mark = line.continues and edit.end == len(line.text) and not edit.text.strip()
        return super()._takes(edit) and not strands_mark

    def paragraphs(self) -> Sequence[Hashable]:
        return [row.paragraph for row in self._rows]

    def _page(self, index: int) -> Page:
        return self._rows[index].page

    def _line_box(self, index: int) -> Box | None:
        row = self._rows[index]
        own = None if row.start is None else self._box(row.start)
        return own or boxes.enclosing(map(self._box, row.starts))

    def _box(self, start: int) -> Box | None:
        return title.box_of(self._markup.tag(start).get("title"))

    def _words(self, index: int, start: int, end: float) -> Iterator[Word]:
        row = self._rows[index]
        for unit in overlapping(locate(self.lines[index].text, row.texts), start, end):
            if row.starts[unit.place] != row.start:
                word = self._markup.tag(row.starts[unit.place])
                yield Word(unit.start, unit.end, word.get("id"), title.box_of(word.get("title")))

    def _record_processing(self, draft: Draft, settings: str) -> None:
        """hOCR allows one ``ocr-system``, which is the engine; HTML allows many generators."""
        head = None if self._head is None else self._markup.element(self._head)
        if head and head.end <= min(start for row in self._rows for start in row.starts[:1]):
            head = draft.element(head.start)
            record = head.new("meta", name="generator", content=signature(settings))
            head.insert(record, after=next(reversed(head.find_all()), None))

    def _edit(self, draft: Draft, splices: LineSplices) -> None:
        for index, own in splices.items():
            row, text = self._rows[index], self.lines[index].text
            writer = HocrWriter(draft, row, self._has_space_words)
            for change in changes(text, locate(text, row.texts), own):
                writer.edit(change)


def parse(data: bytes, name: str, encoding: str | None) -> HocrDocument:
    return HocrDocument(Markup(data, name, encoding, is_html=True))
