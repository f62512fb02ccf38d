"""Edits that a format cannot take: they come back unchanged and doubtful, with their group."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from ocrfix.edits import Edit


class Ledger:
    """The edits of one writing, each known by its position, as they stand after refusals.

    ``ties`` are the positions of edits that stand or fall together though they share no group.
    """

    def __init__(self, edits: Sequence[Edit], ties: Iterable[list[int]] = ()) -> None:
        self.edits = list(edits)
        groups = defaultdict(list)
        for position, edit in enumerate(edits):
            if edit.group is not None:
                groups[edit.group].append(position)
        self._partners: defaultdict[int, list[list[int]]] = defaultdict(list)
        for members in (*groups.values(), *ties):
            for position in members:
                self._partners[position].append(members)

    def refuse(self, positions: Iterable[int]) -> list[int]:
        """Undo these edits and their partners; return the positions of all of them."""
        undone = list(positions)
        for position in undone:
            for members in self._partners.pop(position, ()):
                undone += members
                members.clear()
        undone = list(dict.fromkeys(undone))
        for position in undone:
            edit = self.edits[position]
            score = 1 - edit.score if edit.changed else edit.score
            self.edits[position] = replace(
                edit, text=edit.ocr, doubtful=True, score=score, reviewed=False
            )
        return undone
