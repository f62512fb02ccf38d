"""A random sample of a run's changes, whose answers say how many of them are right."""

import heapq
import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ocrfix.documents.names import natural_order
from ocrfix.edits import Edit
from ocrfix.errors import InputError
from ocrfix.review.source import Word, words_of

CONTEXT_LINES = 2
"""How many lines are shown on either side of a drawn word."""


@dataclass(frozen=True, slots=True)
class Sample:
    """The drawn words with their documents' paths, in the order of drawing.

    The page asks in that order, so that an audit which is left unfinished is still random.
    """

    words: list[tuple[str, Word]]
    n_changes: int

    def by_file(self) -> dict[str, list[Edit]]:
        entries: dict[str, list[Edit]] = {}
        for path, word in self.words:
            entries.setdefault(path, []).extend(word)
        return entries


def draw(entries: Mapping[str, Sequence[Edit]], size: int, seed: int) -> Sample:
    """Give every change that no person has decided the same chance, holding only those drawn."""
    chance, n_changes = random.Random(seed), 0
    drawn: list[tuple[float, int, str, Word]] = []
    for path in sorted(entries, key=natural_order):
        for word in words_of(sorted(entries[path], key=lambda edit: (edit.line, edit.start))):
            if any(edit.changed for edit in word) and not any(edit.reviewed for edit in word):
                n_changes += 1
                push = heapq.heappush if len(drawn) < size else heapq.heappushpop
                push(drawn, (chance.random(), n_changes, path, word))
    if not drawn:
        raise InputError("ocrfix changed no word here, so there is nothing to audit")
    return Sample([(path, word) for *_, path, word in sorted(drawn, reverse=True)], n_changes)


def around(edits: Sequence[Edit], numbers: Sequence[int]) -> list[int]:
    """Of the numbers of a document's lines, in the order of reading, those near the edits."""
    drawn = {edit.line for edit in edits}
    places = (k for k, number in enumerate(numbers) if number in drawn)
    near = {k + step for k in places for step in range(-CONTEXT_LINES, CONTEXT_LINES + 1)}
    return [number for k, number in enumerate(numbers) if k in near]
