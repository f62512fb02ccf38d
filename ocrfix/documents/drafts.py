"""What ALTO, PAGE and hOCR share in writing: a draft of the elements that change."""

from abc import abstractmethod
from collections.abc import Sequence

from ocrfix import __version__
from ocrfix.documents.elements import Element
from ocrfix.documents.markup import NEW_ID, Markup
from ocrfix.documents.structured import NOT_IN_A_WORD, LineSplices, Patch, StructuredDocument
from ocrfix.edits import Line


def signature(settings: str) -> str:
    """The record of a run, for a format that has no separate places for its parts."""
    return f"ocrfix {__version__} {settings}".strip()


class Draft:
    """The elements opened for one scope of lines, and the edits that had to be refused.

    A refusal stops nothing: the draft is thrown away, and made again without those edits.
    ``edits`` holds the positions of the edits being worked on, which a refusal falls on.
    """

    def __init__(self, markup: Markup, keep_original: bool) -> None:
        self.markup, self.keep_original = markup, keep_original
        self.edits: Sequence[int] = ()
        self.refused: list[int] = []
        self._elements: dict[int, Element] = {}
        self._removed: set[int] = set()

    def element(self, start: int) -> Element:
        """Open a whole element. No element within it may be opened as well."""
        if start not in self._elements:
            element = self.markup.element(start)
            if element is None:
                self.refuse()
            self._elements[start] = element or self.markup.tag(start)
        return self._elements[start]

    def tag(self, start: int) -> Element:
        """Open a start tag alone."""
        if start not in self._elements:
            self._elements[start] = self.markup.tag(start)
        return self._elements[start]

    def refuse(self) -> None:
        self.refused += self.edits

    def remove(self, element: Element, parent: Element | None = None) -> None:
        """Remove an opened element, or a child within one, unless something refers to it."""
        if references := self.markup.references:
            ids = (inner.get("ID") or inner.get("id") for inner in element.walk())
            if not references.isdisjoint(ids):
                self.refuse()
        if parent:
            parent.remove(element)
        else:
            self._removed.add(element.start)

    def patches(self) -> list[Patch]:
        return [
            (start - len(self.markup.indent(start)), element.end, "")
            if start in self._removed
            else (start, element.end, str(element))
            for start, element in self._elements.items()
        ]


def renamed(twin: Element, key: str) -> Element:
    """Give the copy of an element an ID of its own, if it has one."""
    if old := twin.get(key):
        twin.set(key, old + NEW_ID)
    return twin


class MarkupDocument(StructuredDocument):
    """An XML or HTML document."""

    def __init__(self, markup: Markup, lines: list[Line]) -> None:
        super().__init__(lines, markup.name)
        self._markup = markup

    def _patch(self, splices: LineSplices, keep_original: bool) -> tuple[list[Patch], list[int]]:
        draft = Draft(self._markup, keep_original)
        self._edit(draft, splices)
        return draft.patches(), draft.refused

    def _assemble(self, patches: list[Patch], settings: str | None) -> bytes:
        if patches and settings is not None:
            draft = Draft(self._markup, keep_original=True)
            self._record_processing(draft, NOT_IN_A_WORD.sub("?", settings))
            patches = patches + draft.patches()
        return self._markup.patched(patches)

    @abstractmethod
    def _edit(self, draft: Draft, splices: LineSplices) -> None:
        """Carry out the splices of one scope."""

    @abstractmethod
    def _record_processing(self, draft: Draft, settings: str) -> None:
        """Say which version of ocrfix changed the file, and how.

        There is no date, so that every run gives the same bytes.
        """
