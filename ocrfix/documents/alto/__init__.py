"""ALTO, versions 1 to 4."""

from collections.abc import Hashable, Iterator, Mapping, Sequence

from ocrfix.documents.alto.broken_words import link_broken_words, spelled_whole
from ocrfix.documents.alto.order import stated_order
from ocrfix.documents.alto.reader import AltoReader
from ocrfix.documents.alto.writer import AltoWriter, box_of, record_processing
from ocrfix.documents.base import Box, Page
from ocrfix.documents.drafts import Draft, MarkupDocument
from ocrfix.documents.markup import Markup
from ocrfix.documents.order import as_order
from ocrfix.documents.structured import LineSplices, Word, overlapping
from ocrfix.documents.units import join_units, locate
from ocrfix.edits import Edit


class AltoDocument(MarkupDocument):
    format = "alto"

    def __init__(self, markup: Markup) -> None:
        self._file = markup.read(AltoReader)
        self._rows = sorted(self._file.rows, key=lambda row: row.rank)
        lines = [markup.line(*join_units(row.texts, row.confidences)) for row in self._rows]
        if markup.is_masked:
            for row in self._rows:
                row.texts = list(map(markup.unmask, row.texts))
        self._order = as_order(stated_order(self._rows, self._file.blocks))
        link_broken_words(self._rows, lines, self._order)
        super().__init__(markup, lines)

    @property
    def order(self) -> Sequence[int]:
        return self._order

    def paragraphs(self) -> Sequence[Hashable]:
        return [row.block for row in self._rows]

    def breaks_word(self, index: int) -> bool:
        row = self._rows[index]
        is_first_part = (len(row.texts) - 1, "HypPart1") in (own[:2] for own in row.substitutions)
        return super().breaks_word(index) or row.has_hyphen or is_first_part

    def whole_words(self) -> Mapping[tuple[str, str], str]:
        return dict(spelled_whole(self._rows))

    def allows(self, edit: Edit) -> bool:
        return super().allows(edit) and (edit.reviewed or not self._is_proofread(edit))

    def _page(self, index: int) -> Page:
        return self._rows[index].page

    def _line_box(self, index: int) -> Box | None:
        return box_of(self._markup.tag(self._rows[index].start))

    def _words(self, index: int, start: int, end: float) -> Iterator[Word]:
        row = self._rows[index]
        for unit in overlapping(locate(self.lines[index].text, row.texts), start, end):
            string = self._markup.tag(row.starts[unit.place])
            yield Word(unit.start, unit.end, string.get("ID"), box_of(string))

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

    def _record_processing(self, draft: Draft, settings: str) -> None:
        record_processing(draft, self._file, settings)


def parse(data: bytes, name: str, encoding: str | None) -> AltoDocument:
    return AltoDocument(Markup(data, name, encoding))
