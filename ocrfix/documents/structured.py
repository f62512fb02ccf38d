"""What the formats with coordinates share: deciding which edits are taken, and patching them in."""

import re
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from ocrfix.documents.base import Box, LineLayout, Page, Written
from ocrfix.documents.refusals import Ledger
from ocrfix.documents.splices import Splice, single_spaced
from ocrfix.documents.text import check_line_length
from ocrfix.documents.units import Unit
from ocrfix.edits import BREAK_MARKS, Edit, Line

Patch = tuple[int, int, str]
"""The start and end of a stretch of the file, and what takes its place."""

LineSplices = dict[int, list[Splice]]
"""The splices of some lines, by each line's index, all in order."""

_NOT_IN_A_WORD = re.compile("[\0-\x1f\x7f\x85\u2028\u2029\ud800-\udfff\ufffe\uffff]")


class StructuredDocument(ABC):
    """A document whose lines are their words joined by single spaces."""

    def __init__(self, lines: list[Line], name: str) -> None:
        check_line_length(max((len(line.text) for line in lines), default=0), name)
        self.lines = lines

    def write(self, edits: Sequence[Edit], *, keep_original: bool = False) -> Written:
        """Patch the edits, which must fit the lines, into the original bytes."""
        ledger = Ledger([self._as_written(edit) if edit.changed else edit for edit in edits])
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
        every_patch = [patch for own in patches.values() for patch in own]
        return Written(self._assemble(every_patch, keep_original), ledger.edits)

    def _as_written(self, edit: Edit) -> Edit:
        """The edit as it will read back: single-spaced, and with no second mark for one break."""
        line = self.lines[edit.line - 1]
        text = single_spaced(edit.text)
        if line.continues and edit.end == len(line.text) and edit.ocr[-1:] not in BREAK_MARKS:
            text = text.rstrip(BREAK_MARKS + " ") or text
        return edit if text == edit.text else replace(edit, text=text)

    def _takes(self, edit: Edit) -> bool:
        locked = self.lines[edit.line - 1].locked
        return (
            bool(edit.ocr)
            and edit.ocr == edit.ocr.strip()
            and not _NOT_IN_A_WORD.search(edit.text)
            and not any(start < edit.end and edit.start < end for start, end in locked)
        )

    def _scope(self, index: int) -> int:
        """A number shared by the lines whose edits have to be written together."""
        return index

    @abstractmethod
    def _patch(self, splices: LineSplices, keep_original: bool) -> tuple[list[Patch], list[int]]:
        """The patches for one scope, which count only if the list of refused edits is empty."""

    @abstractmethod
    def _assemble(self, patches: list[Patch], keep_original: bool) -> bytes:
        """The whole file with these patches."""


def line_layout(
    page: Page, box: Box | None, units: Sequence[Unit], boxes: Sequence[Box | None]
) -> LineLayout:
    """A line's layout, given a box or None for each place among its units."""
    words = tuple((start, end, own) for place, start, end in units if (own := boxes[place]))
    return LineLayout(page, box, words)
