"""PAGE XML, which can hold one text at four levels: region, line, word and glyph."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence

from ocrfix.documents.base import Box, Page
from ocrfix.documents.drafts import Draft, MarkupDocument
from ocrfix.documents.markup import Markup
from ocrfix.documents.order import as_order
from ocrfix.documents.page import polygons
from ocrfix.documents.page.levels import RegionText, find_words, word_changes
from ocrfix.documents.page.order import Row, rows_of, turn_words
from ocrfix.documents.page.reader import Holder, PageReader, outline
from ocrfix.documents.page.writer import PageWriter, record_processing
from ocrfix.documents.splices import closing_gaps, single_spaced, spliced
from ocrfix.documents.structured import LineSplices, Word, overlapping
from ocrfix.documents.units import join_units, locate
from ocrfix.edits import Line


class PageDocument(MarkupDocument):
    format = "page"

    def __init__(self, markup: Markup) -> None:
        self._markup = markup
        self._file = markup.read(PageReader)
        self._rows, order = rows_of(self._file)
        self._order = as_order(order)
        turn_words([row.line for row in self._rows if row.line])
        self._region_lines: defaultdict[Holder, list[int]] = defaultdict(list)
        for index in order:
            for region in self._rows[index].regions:
                self._region_lines[region].append(index)
        super().__init__(markup, [self._line(row) for row in self._rows])

    def _line(self, row: Row) -> Line:
        words = row.line.children if row.line else []
        text, confidences = join_units([w.text for w in words], [w.confidence for w in words])
        own = single_spaced(row.text)
        return self._markup.line(text, confidences) if own in ("", text) else self._markup.line(own)

    @property
    def order(self) -> Sequence[int]:
        return self._order

    def paragraphs(self) -> Sequence[Hashable]:
        return [row.region for row in self._rows]

    def _page(self, index: int) -> Page:
        return self._file.page

    def _line_box(self, index: int) -> Box | None:
        row = self._rows[index]
        return self._box(row.line or row.region)

    def _box(self, holder: Holder) -> Box | None:
        return (
            polygons.box_of(outline(self._markup.element(holder.coords))) if holder.coords else None
        )

    def _words(self, index: int, start: int, end: float) -> Iterator[Word]:
        line = self._rows[index].line
        words = line.children if line else []
        texts = [self._markup.unmask(word.text) for word in words]
        for unit in overlapping(find_words(self.lines[index].text, texts), start, end):
            yield Word(unit.start, unit.end, words[unit.place].id, self._box(words[unit.place]))

    def _scope(self, index: int) -> int:
        regions = self._rows[index].regions
        return self._region_lines[regions[0]][0] if regions else index

    def _edit(self, draft: Draft, splices: LineSplices) -> None:
        writer, unmask = PageWriter(draft), self._markup.unmask
        regions: dict[Holder, RegionText] = {}
        for index, own in splices.items():
            row, text = self._rows[index], self.lines[index].text
            if row.line and row.text.strip():
                writer.edit_holder(row.line, closing_gaps(text, own))
            if row.line and row.line.children:
                texts = [unmask(word.text) for word in row.line.children]
                if not (spliced(text, own).strip() or locate(text, texts)) and any(texts):
                    draft.refuse()  # With the line empty, words that differ would be its text.
                writer.edit_words(row.line, word_changes(text, texts, own))
            for region in row.regions:
                if region not in regions:
                    lines = {i: self.lines[i].text for i in self._region_lines[region]}
                    regions[region] = RegionText(unmask(region.text), lines)
                regions[region].follow(index, own)
        for region, region_text in regions.items():
            if own := region_text.splices():
                writer.edit_holder(region, own)

    def _record_processing(self, draft: Draft, settings: str) -> None:
        record_processing(draft, self._file.metadata, settings)


def parse(data: bytes, name: str, encoding: str | None) -> PageDocument:
    return PageDocument(Markup(data, name, encoding))
