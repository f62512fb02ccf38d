"""What correctors, formats, the report and the review page share: lines and edits."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

BREAK_MARKS = "-\u00ad\u2010\u2011¬⸗"
"""The characters that can mark a word as broken at a line end."""

REREAD = "tesseract "
"""How the name of a `Reading` starts that was made from the scans, and so is no rewrite."""


@dataclass(frozen=True, slots=True)
class Line:
    """One line of a document, without its line end.

    Attributes
    ----------
    confidences
        The engine's confidence, from 0 to 1, in each word of ``text.split()``. NaN stands for
        unknown, and the tuple is empty where the file gives none.
    continues
        The format says that this line's last word goes on in the next, whether or not ``text``
        ends in a break mark. Locked words between the two parts are skipped.
    locked
        The ``(start, end)`` spans of words that the format cannot change.
    """

    text: str
    confidences: tuple[float, ...] = ()
    continues: bool = False
    locked: tuple[tuple[int, int], ...] = ()


@dataclass(frozen=True, slots=True)
class Reading:
    """Another text of the same pages: a second engine's, or a language model's rewrite.

    It may cover only a part of them, and have other line ends. ``name`` stands for its maker,
    and so is the same on every page of a collection.
    """

    name: str
    lines: Sequence[Line]


@dataclass(frozen=True, slots=True)
class Edit:
    """A span of whole words that was changed or is doubtful: one entry of a report.

    ``line`` counts from 1, and ``start`` and ``end`` are code-point offsets into that line.
    The parts of a word broken at a line end share a ``group`` and are applied together or not
    at all; ``candidates[k]`` of each part belongs to the same form of the whole word.
    Where there were other readings, ``support[k]`` names those that have ``candidates[k]``.
    Where the format has them, ``id`` is that of the span's first word, and ``box`` its left,
    top, right and bottom on page number ``page``, in the file's own units. In a table,
    ``row`` and ``column`` name the cell, and ``line`` counts within it.
    """

    line: int
    start: int
    end: int
    ocr: str
    text: str
    doubtful: bool = False
    candidates: tuple[str, ...] = ()
    score: float = 1.0
    group: int | None = None
    reviewed: bool = False
    file: str | None = None
    support: tuple[tuple[str, ...], ...] = ()
    id: str | None = None
    box: tuple[float, float, float, float] | None = None
    page: int | None = None
    row: int | None = None
    column: str | None = None

    @property
    def changed(self) -> bool:
        return self.text != self.ocr


@dataclass(frozen=True, slots=True)
class Verdict:
    """A corrector's edits in reading order, and one-line notices for the user.

    ``findings`` counts what the document showed of its engine and its printer, such as
    ``("long s read as f", 3300)``. The counts of several documents add up.
    """

    edits: list[Edit]
    notices: tuple[str, ...] = ()
    findings: tuple[tuple[str, int], ...] = ()


class Corrector(Protocol):
    """Lines in, edits out, as a pure function."""

    def correct(self, lines: Sequence[Line]) -> Verdict: ...

    def correct_each(
        self,
        documents: Sequence[Sequence[Line]],
        readings: Sequence[Sequence[Reading]] | None = None,
    ) -> list[Verdict]:
        """What `correct` gives for each document. A corrector may have a quicker way.

        ``readings[k]`` are the other readings of ``documents[k]``, for a corrector that uses them.
        """
        return [self.correct(lines) for lines in documents]
