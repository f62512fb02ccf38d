"""One document as a review page holds it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from ocrfix.edits import Edit, Line
from ocrfix.review.scans import TiledPage
from ocrfix.review.trials import Bar

Word = Sequence[Edit]
"""One thing to decide: an edit, or those of the parts of a broken word."""


@dataclass(frozen=True, slots=True)
class Source:
    """A document, with edits that fit its lines.

    Attributes
    ----------
    lines
        The lines to show, by their numbers from 1 and in the order of reading.
    text
        The file's name and all of its lines, shown or not, as they go into a fingerprint.
    file
        The document's name in a collection, which the saved report will repeat.
    characters
        All that its encoding can hold, or None if there is no such limit.
    barred
        The changes that its markup is known to refuse, by the number of their line.
    """

    lines: dict[int, Line]
    edits: Sequence[Edit]
    text: bytes
    scans: Sequence[TiledPage] = ()
    file: str | None = None
    characters: str | None = None
    barred: dict[int, list[Bar]] = field(default_factory=dict)

    @property
    def n_marked(self) -> int:
        """The decisions that are left to take."""
        return sum(not word[0].reviewed for word in words_of(self.edits))


def words_of(edits: Iterable[Edit]) -> list[Word]:
    words: dict[object, list[Edit]] = {}
    for edit in edits:
        key = (edit.line, edit.start) if edit.group is None else edit.group
        words.setdefault(key, []).append(edit)
    return list(words.values())
