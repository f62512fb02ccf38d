"""The interface of every document format: lines of words out, edits in."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from ocrfix.edits import Edit, Line

Box = tuple[float, float, float, float]
"""Left, top, right and bottom, in the units of the page."""


@dataclass(frozen=True, slots=True)
class Page:
    """The scan that a file names, and the page's size in the units of its boxes."""

    number: int
    image: str | None = None
    width: float | None = None
    height: float | None = None


@dataclass(frozen=True, slots=True)
class LineLayout:
    """Where a line lies on its page. ``words`` holds each boxed word's span in the line."""

    page: Page
    box: Box | None
    words: tuple[tuple[int, int, Box], ...] = ()


@dataclass(frozen=True, slots=True)
class Written:
    """A document's new bytes, and the edits as it took them.

    An edit that the format cannot take comes back unchanged and doubtful, with its whole group.
    """

    data: bytes
    edits: list[Edit]


class Document(Protocol):
    """A parsed file. ``format`` is ``text``, ``alto``, ``page``, ``hocr`` or ``tsv``."""

    @property
    def format(self) -> str: ...

    @property
    def lines(self) -> Sequence[Line]: ...

    def layout(self) -> Sequence[LineLayout]:
        """One entry for each line, or none at all where the format has no coordinates."""
        ...

    def write(self, edits: Sequence[Edit], *, keep_original: bool = False) -> Written:
        """Patch the edits, which must fit the lines, into the original bytes."""
        ...
