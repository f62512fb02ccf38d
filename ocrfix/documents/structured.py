"""What the formats with coordinates share: deciding which edits are taken, and patching them in."""

import re
from abc import abstractmethod
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from math import inf
from operator import attrgetter
from typing import NamedTuple

from ocrfix.documents import boxes
from ocrfix.documents.base import Box, Document, LineLayout, Page, Place, Written
from ocrfix.documents.halves import rebroken
from ocrfix.documents.refusals import Ledger
from ocrfix.documents.splices import Splice, single_spaced
from ocrfix.documents.text import check_line_length
from ocrfix.documents.units import Unit
from ocrfix.edits import BREAK_MARKS, Edit, Line

Patch = tuple[int, int, str]
"""The start and end of a stretch of the file, and what takes its place."""

LineSplices = dict[int, list[Splice]]
"""The splices of some lines, by each line's index, all in order."""

NOT_IN_A_WORD = re.compile("[\0-\x1f\x7f\x85\u2028\u2029\ud800-\udfff\ufffe\uffff]")


class Word(NamedTuple):
    """A unit's span in its line, with what the file says of it."""

    start: int
    end: int
    id: str | None
    box: Box | None


class StructuredDocument(Document):
    """A document whose lines are their words joined by single spaces."""

    def __init__(self, lines: list[Line], name: str) -> None:
        check_line_length(max((len(line.text) for line in lines), default=0), name)
        self.lines = lines
        self._last_placed: tuple[int, list[Word]] = -1, []

    def layout(self) -> Sequence[LineLayout]:
        return [
            LineLayout(
                self._page(index),
                self._line_box(index),
                tuple(
                    (start, end, box) for start, end, _, box in self._words(index, 0, inf) if box
                ),
            )
            for index in range(len(self.lines))
        ]

    def place(self, edit: Edit) -> Place | None:
        index = edit.line - 1
        if self._last_placed[0] != index:
            self._last_placed = index, []
            words = list(self._words(index, edit.start, edit.end))
        else:  # From its second edit on, a line's words are found once for all.
            words = self._last_placed[1] or list(self._words(index, 0, inf))
            self._last_placed = index, words
            first = bisect_right(words, edit.start, key=attrgetter("end"))
            words = words[first : bisect_left(words, edit.end, key=attrgetter("start"))]
        return Place(
            words[0].id if words else None,
            boxes.enclosing(word.box for word in words),
            self._page(index).number if self._page(-1).number > 1 else None,
        )

    def write(
        self, edits: Sequence[Edit], *, keep_original: bool = False, settings: str = ""
    ) -> Written:
        patches, taken = self._planned(edits, keep_original)
        return Written(self._assemble(patches, settings if keep_original else None), taken)

    def taken(self, edits: Sequence[Edit]) -> list[Edit]:
        return self._planned(edits, keep_original=False)[1]

    def _planned(
        self, edits: Sequence[Edit], keep_original: bool
    ) -> tuple[list[Patch], list[Edit]]:
        """The patches for the edits that can be taken, and all the edits as they then stand."""
        edits, halves = rebroken(edits, self)
        ledger = Ledger([self._as_written(e) if e.changed else e for e in edits], halves)
        ledger.refuse(i for i, edit in enumerate(edits) if edit.changed and not self._takes(edit))
        scopes = defaultdict(list)
        for i in sorted(range(len(edits)), key=lambda i: (edits[i].line, edits[i].start)):
            scopes[self._scope(edits[i].line - 1)].append(i)

        patches: dict[int, list[Patch]] = {}
        pending = set(scopes)
        while pending:  # A refusal can reach into other scopes through its group.
            refused = []
            for scope in sorted(pending):
                splices: LineSplices = {}
                for i in scopes[scope]:
                    if (edit := ledger.edits[i]).changed:
                        splice = Splice(edit.start, edit.end, edit.text, i)
                        splices.setdefault(edit.line - 1, []).append(splice)
                patches[scope], failed = (
                    self._patch(splices, keep_original) if splices else ([], [])
                )
                refused += failed
            pending = {self._scope(edits[i].line - 1) for i in ledger.refuse(refused)}
        return [patch for own in patches.values() for patch in own], ledger.edits

    def _as_written(self, edit: Edit) -> Edit:
        """The edit as it will read back: single-spaced, and with no second mark for one break."""
        line = self.lines[edit.line - 1]
        text = single_spaced(edit.text)
        if line.continues and edit.end == len(line.text) and edit.ocr[-1:] not in BREAK_MARKS:
            text = text.rstrip(BREAK_MARKS + " ") or text
        return edit if text == edit.text else replace(edit, text=text)

    def _takes(self, edit: Edit) -> bool:
        return (
            bool(edit.ocr)
            and edit.ocr == edit.ocr.strip()
            and not NOT_IN_A_WORD.search(edit.text)
            and self.allows(edit)
        )

    def _scope(self, index: int) -> int:
        """A number shared by the lines whose edits have to be written together."""
        return index

    @abstractmethod
    def _patch(self, splices: LineSplices, keep_original: bool) -> tuple[list[Patch], list[int]]:
        """The patches for one scope, which count only if the list of refused edits is empty."""

    @abstractmethod
    def _assemble(self, patches: list[Patch], settings: str | None) -> bytes:
        """The whole file with these patches and, if ``settings`` are given, a record of them."""

    @abstractmethod
    def _page(self, index: int) -> Page:
        """The page of a line."""

    @abstractmethod
    def _line_box(self, index: int) -> Box | None: ...

    @abstractmethod
    def _words(self, index: int, start: int, end: float) -> Iterator[Word]:
        """The units of a line that reach into a span of it."""


def overlapping(units: Iterable[Unit], start: int, end: float) -> Iterator[Unit]:
    return (unit for unit in units if unit.start < end and start < unit.end)
