"""ALTO, versions 1 to 4."""

from collections.abc import Sequence

from ocrfix.documents.alto.broken_words import link_broken_words
from ocrfix.documents.alto.reader import AltoReader
from ocrfix.documents.alto.writer import AltoWriter, box_of, record_processing
from ocrfix.documents.base import LineLayout
from ocrfix.documents.markup import Draft, MarkupDocument
from ocrfix.documents.source import Source
from ocrfix.documents.structured import LineSplices, line_layout
from ocrfix.documents.units import join_units, locate
from ocrfix.edits import Edit


class AltoDocument(MarkupDocument):
    format = "alto"

    def __init__(self, source: Source) -> None:
        self._file = source.read(AltoReader)
        self._rows = sorted(self._file.rows, key=lambda row: row.rank)
        lines = [source.line(*join_units(row.texts, row.confidences)) for row in self._rows]
        if source.is_masked:
            for row in self._rows:
                row.texts = list(map(source.unmask, row.texts))
        link_broken_words(self._rows, lines)
        super().__init__(source, lines)

    def layout(self) -> Sequence[LineLayout]:
        tag = self._source.tag
        layouts = []
        for row, line in zip(self._rows, self.lines, strict=True):
            box, *words = (box_of(tag(start)) for start in (row.start, *row.starts))
            layouts.append(line_layout(row.page, box, locate(line.text, row.texts), words))
        return layouts

    def _takes(self, edit: Edit) -> bool:
        return super()._takes(edit) and (edit.reviewed or not self._is_proofread(edit))

    def _is_proofread(self, edit: Edit) -> bool:
        """Such a word is not locked: it is good context, and a reviewer may overrule it."""
        row, line = self._rows[edit.line - 1], self.lines[edit.line - 1]
        return bool(row.proofread) and any(
            start < edit.end and edit.start < end and place in row.proofread
            for place, start, end in locate(line.text, row.texts)
        )

    def _scope(self, index: int) -> int:
        return self._rows[index].scope

    def _edit(self, draft: Draft, splices: LineSplices) -> None:
        AltoWriter(draft, self._file, self._rows, self.lines).edit(splices)

    def _record_processing(self, draft: Draft) -> None:
        record_processing(draft, self._file)


def parse(data: bytes, name: str, encoding: str | None) -> AltoDocument:
    return AltoDocument(Source(data, name, encoding))
