"""The interface of every document format: lines of words out, edits in."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass

from ocrfix.documents.charset import characters_of
from ocrfix.edits import Edit, Line

Box = tuple[float, float, float, float]
"""Left, top, right and bottom, in the units of the page."""


@dataclass(frozen=True, slots=True)
class Page:
    """A page, with its size in the units of its boxes.

    ``number`` counts the pages of the file from 1. ``image`` is the scan that the file names,
    and ``frame`` the page's place among the scans, from 0, if the file states it.
    """

    number: int
    image: str | None = None
    width: float | None = None
    height: float | None = None
    frame: int | None = None


@dataclass(frozen=True, slots=True)
class LineLayout:
    """Where a line lies on its page. ``words`` holds each boxed word's span in the line."""

    page: Page
    box: Box | None
    words: tuple[tuple[int, int, Box], ...] = ()


@dataclass(frozen=True, slots=True)
class Place:
    """Where some words are. ``id`` is the first's; ``page`` is None if it is the only one."""

    id: str | None
    box: Box | None
    page: int | None


@dataclass(frozen=True, slots=True)
class Written:
    """A document's new bytes, and the edits as it took them.

    An edit that the format cannot take comes back unchanged and doubtful, with its whole group.
    """

    data: bytes
    edits: list[Edit]


class Document(ABC):
    """A parsed file, or a section of a long one.

    ``format`` is ``text``, ``alto``, ``page``, ``hocr``, ``tsv``, ``abbyy``, ``pdf`` or ``table``.
    A report's line numbers count in ``lines``, whatever the order in which they are read.
    """

    format: str
    lines: Sequence[Line]
    codec: str | None = None
    """The encoding that new text must fit, or None if the format can hold any character."""

    @property
    def characters(self) -> str | None:
        """Every character that new text may hold, or None if there is no such limit."""
        return self.codec and characters_of(self.codec)

    @property
    def order(self) -> Sequence[int]:
        """The indices of the lines as they are read: a ``range`` if that is as they stand."""
        return range(len(self.lines))

    def paragraphs(self) -> Sequence[Hashable]:
        """For each line, what it shares with its paragraph; none if the format does not say."""
        return ()

    def breaks_word(self, index: int) -> bool:
        """Whether markup says that a line ends within a word, be its other half known or not."""
        return self.lines[index].continues

    def whole_words(self) -> Mapping[tuple[str, str], str]:
        """The broken words that the file also spells whole, by their halves."""
        return {}

    def layout(self) -> Sequence[LineLayout]:
        """One entry for each line, or none at all where the format has no coordinates."""
        return ()

    def place(self, edit: Edit) -> Place | None:
        """Where the words of an edit are, if the format says."""
        return None

    def allows(self, edit: Edit) -> bool:
        """Whether these words may change at all, even in a copy of the text."""
        locked = self.lines[edit.line - 1].locked
        return not any(start < edit.end and edit.start < end for start, end in locked)

    def taken(self, edits: Sequence[Edit]) -> list[Edit]:
        """The edits as the format takes them, for those who do not want the bytes."""
        return self.write(edits).edits

    @abstractmethod
    def write(
        self, edits: Sequence[Edit], *, keep_original: bool = False, settings: str = ""
    ) -> Written:
        """Patch the edits, which must fit the lines, into the original bytes.

        With ``keep_original``, a file that changes also gets the engine's readings and a record
        of the version and the ``settings`` that changed it, as far as the format has room.
        """
