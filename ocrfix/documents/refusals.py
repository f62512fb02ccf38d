"""Edits that a format cannot take: they come back unchanged and doubtful, with their group."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from ocrfix.edits import Edit


class Ledger:
    """The edits of one writing, each known by its position, as they stand after refusals."""

    def __init__(self, edits: Sequence[Edit]) -> None:
        self.edits = list(edits)
        self._groups: defaultdict[int | None, list[int]] = defaultdict(list)
        for position, edit in enumerate(edits):
            if edit.group is not None:
                self._groups[edit.group].append(position)

    def refuse(self, positions: Iterable[int]) -> list[int]:
        """Undo these edits and the rest of their groups; return the positions of all of them."""
        undone = []
        for position in positions:
            undone += self._groups.pop(self.edits[position].group, [position])
        for position in undone:
            edit = self.edits[position]
            score = 1 - edit.score if edit.changed else edit.score
            self.edits[position] = replace(
                edit, text=edit.ocr, doubtful=True, score=score, reviewed=False
            )
        return undone
