"""A document's lines, page by page."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ocrfix.documents.base import Document, LineLayout, Page
from ocrfix.documents.scans.images import PageImage, Scan, open_scan
from ocrfix.errors import InputError


@dataclass(frozen=True, slots=True)
class ScannedPage:
    """A page with its lines, which are given by their numbers in the document, from 1.

    If there is no ``scan``, ``missing`` says where it was looked for.
    """

    page: Page
    lines: dict[int, LineLayout]
    scan: Scan | None = None
    missing: str = ""

    @property
    def number(self) -> int:
        return self.page.number

    def open(self) -> PageImage:
        if self.scan is None:
            raise InputError(self.missing)
        return open_scan(self.scan, self.page)


def pages_of(sections: Sequence[Document]) -> list[ScannedPage]:
    """The pages that have lines, as yet without their scans."""
    layout = sections[0].layout() if sections else ()
    pages: dict[Page, dict[int, LineLayout]] = {}
    for number, line in enumerate(layout, 1) if layout else _between_form_feeds(sections):
        pages.setdefault(line.page, {})[number] = line
    return [ScannedPage(page, lines) for page, lines in pages.items()]


def _between_form_feeds(sections: Sequence[Document]) -> Iterator[tuple[int, LineLayout]]:
    """Each line of plain text that is not blank, on the page of its first word."""
    n_before = 0
    layout = LineLayout(Page(1), None)
    lines = (line.text for section in sections for line in section.lines)
    for number, text in enumerate(lines, 1):
        if words := text.lstrip():
            page = 1 + n_before + text.count("\f", 0, len(text) - len(words))
            if page != layout.page.number:
                layout = LineLayout(Page(page), None)
            yield number, layout
        n_before += text.count("\f")
