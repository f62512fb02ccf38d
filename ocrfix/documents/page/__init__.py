"""PAGE XML, which can hold one text at four levels: region, line, word and glyph."""

from collections import defaultdict
from collections.abc import Sequence

from ocrfix.documents.base import LineLayout
from ocrfix.documents.markup import Draft, MarkupDocument
from ocrfix.documents.page.levels import RegionText, find_words, word_changes
from ocrfix.documents.page.reader import Holder, PageReader, Row, box_of
from ocrfix.documents.page.writer import PageWriter, record_processing
from ocrfix.documents.source import Source
from ocrfix.documents.splices import closing_gaps, single_spaced, spliced
from ocrfix.documents.structured import LineSplices, line_layout
from ocrfix.documents.units import join_units, locate
from ocrfix.edits import Line


class PageDocument(MarkupDocument):
    format = "page"

    def __init__(self, source: Source) -> None:
        self._source = source
        self._file = source.read(PageReader)
        self._rows = self._file.rows()
        self._region_lines: defaultdict[Holder, list[int]] = defaultdict(list)
        for index, row in enumerate(self._rows):
            for region in row.regions:
                self._region_lines[region].append(index)
        super().__init__(source, [self._line(row) for row in self._rows])

    def _line(self, row: Row) -> Line:
        words = row.line.children if row.line else []
        text, confidences = join_units([w.text for w in words], [w.confidence for w in words])
        own = single_spaced(row.text)
        return self._source.line(text, confidences) if own in ("", text) else self._source.line(own)

    def layout(self) -> Sequence[LineLayout]:
        layouts = []
        for index, row in enumerate(self._rows):
            words = row.line.children if row.line else []
            texts = [self._source.unmask(word.text) for word in words]
            box, *boxes = [
                box_of(self._source.element(holder.coords)) if holder.coords else None
                for holder in (row.line or row.regions[-1], *words)
            ]
            units = find_words(self.lines[index].text, texts)
            layouts.append(line_layout(self._file.page, box, units, boxes))
        return layouts

    def _scope(self, index: int) -> int:
        regions = self._rows[index].regions
        return self._region_lines[regions[0]][0] if regions else index

    def _edit(self, draft: Draft, splices: LineSplices) -> None:
        writer, unmask = PageWriter(draft), self._source.unmask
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

    def _record_processing(self, draft: Draft) -> None:
        record_processing(draft, self._file.metadata)


def parse(data: bytes, name: str, encoding: str | None) -> PageDocument:
    return PageDocument(Source(data, name, encoding))
