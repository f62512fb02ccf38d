"""What every maker of another reading offers."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import Any, Protocol

from ocrfix.documents import Document
from ocrfix.edits import Line
from ocrfix.io.files import StrPath


@dataclass(frozen=True, slots=True)
class Piece:
    """As much of a page as is read in one go.

    ``key`` changes with whatever would change its reading. ``source`` is what the maker needs to
    read it, and ``size`` its share of a batch.
    """

    key: str
    source: Any
    size: float = 1.0


@dataclass(frozen=True, slots=True)
class Outcome:
    """A piece's reading, and the ``fault`` if it has none.

    A ``text`` of ``None`` is worth another try by the next run. An empty one is final.
    """

    text: str | None
    fault: str = ""


class Maker(Protocol):
    """Tesseract or a language model.

    ``name`` is what reports call the reading, and ``recipe`` is a digest of the maker's settings.
    ``unit`` is its word for a piece, and ``workers`` how many batches it reads at once.
    """

    name: str
    recipe: str
    unit: str
    workers: int

    def pages(self, path: StrPath, sections: Sequence[Document]) -> list[list[Piece] | str]:
        """The pieces of each page in the order of reading, or why the page cannot be read."""
        ...

    def read(self, pieces: Sequence[Piece]) -> list[Outcome]:
        """Read a batch. Several threads call this at once."""
        ...


def key_of(*parts: object) -> str:
    return sha256(ascii(parts).encode()).hexdigest()[:32]


def lines_as_read(sections: Sequence[Document]) -> dict[int, tuple[int, Line]]:
    """For each line's number in the file, from 1: its place in the order of reading, and itself."""
    lines: dict[int, tuple[int, Line]] = {}
    for section in sections:
        first, own = len(lines) + 1, section.lines
        lines |= {first + k: (first + place, own[k]) for place, k in enumerate(section.order)}
    return lines
