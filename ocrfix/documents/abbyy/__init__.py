"""ABBYY FineReader's XML, versions 6 to 10, which has an element for each character."""

from collections.abc import Hashable, Iterator, Sequence

from ocrfix.documents import boxes
from ocrfix.documents.abbyy.reader import AbbyyReader, box_of, characters
from ocrfix.documents.abbyy.writer import AbbyyWriter
from ocrfix.documents.base import Box, Page
from ocrfix.documents.drafts import Draft, MarkupDocument, signature
from ocrfix.documents.markup import Markup
from ocrfix.documents.splices import WORD, closing_gaps
from ocrfix.documents.structured import LineSplices, Word


class AbbyyDocument(MarkupDocument):
    format = "abbyy"

    def __init__(self, markup: Markup) -> None:
        file = markup.read(AbbyyReader)
        self._rows, self._root = file.rows, file.root
        super().__init__(markup, file.lines)

    def paragraphs(self) -> Sequence[Hashable]:
        return [row.paragraph for row in self._rows]

    def _page(self, index: int) -> Page:
        return self._rows[index].page

    def _line_box(self, index: int) -> Box | None:
        return box_of(self._markup.tag(self._rows[index].start))

    def _words(self, index: int, start: int, end: float) -> Iterator[Word]:
        line, text = self._markup.element(self._rows[index].start), self.lines[index].text
        own = characters(line) if line else []
        spelled = "".join(character.text for character in own)
        if spelled.split() != text.split():
            return
        elements = [character.element for character in own for _ in character.text]
        for word, letters in zip(WORD.finditer(text), WORD.finditer(spelled), strict=True):
            if word.start() < end and start < word.end():
                box = boxes.enclosing(map(box_of, elements[letters.start() : letters.end()]))
                yield Word(*word.span(), None, box)

    def _edit(self, draft: Draft, splices: LineSplices) -> None:
        for index, own in splices.items():
            draft.edits = [splice.edit for splice in own]
            text = self.lines[index].text
            AbbyyWriter(draft, self._rows[index].start, text).edit(closing_gaps(text, own))

    def _record_processing(self, draft: Draft, settings: str) -> None:
        """The schema has no element for this, and its ``producer`` names the engine."""
        root = draft.tag(self._root)
        producer = root.get("producer")
        root.set(
            "producer", f"{producer}; {signature(settings)}" if producer else signature(settings)
        )


def parse(data: bytes, name: str, encoding: str | None) -> AbbyyDocument:
    return AbbyyDocument(Markup(data, name, encoding))
