"""From edits of a line to changes of its units.

A *unit* is whatever holds a piece of a line in the file: a ``String``, a ``Word``, an
``ocrx_word`` or a row. Mostly it holds one word, but it may be blank, hold a whole line, or hold
only part of a word.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from math import nan
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from ocrfix.documents.splices import Splice, closing_gaps, single_spaced, spliced


class Unit(NamedTuple):
    """The span in its line of the unit at ``place``, where blank units are counted too."""

    place: int
    start: int
    end: int


class Change(NamedTuple):
    """The units ``first:stop``, which read ``old``, are to read ``new``.

    ``splices`` turn one into the other, and ``edits`` are the positions of the edits behind them.
    ``is_running_text`` says that some of these units hold several words.
    """

    first: int
    stop: int
    old: str
    new: str
    splices: list[Splice]
    edits: list[int]
    is_running_text: bool

    def pieces(self) -> list[str]:
        """The texts of the units that take their place: none for a deletion."""
        return [self.new] if self.is_running_text and self.new else self.new.split()


def confidence(value: str | None, scale: float = 1) -> float:
    """A confidence from 0 to 1, or NaN for one that is missing or makes no sense."""
    try:
        fraction = float(value) / scale if value else nan
    except ValueError:
        return nan
    return fraction if 0 <= fraction <= 1 else nan


def join_units(texts: list[str], confidences: list[float]) -> tuple[str, tuple[float, ...]]:
    """A line's text, and the confidence in each of its words."""
    joined = " ".join(texts)
    words = joined.split()
    text = " ".join(words)
    if confidences.count(nan) == len(confidences):
        return text, ()
    if len(words) == len(texts) and text == joined:
        return text, tuple(confidences)
    return text, tuple(c for t, c in zip(texts, confidences, strict=True) for _ in t.split())


def locate(line: str, texts: Sequence[str]) -> list[Unit]:
    """Find the units that are not blank, or none at all if they do not spell the line."""
    units, start = [], 0
    for place, text in enumerate(texts):
        if text := text if text.isalnum() else single_spaced(text):
            start += line.startswith(" ", start)
            if not line.startswith(text, start):
                return []
            units.append(Unit(place, start, start := start + len(text)))
    return units if start == len(line) else []


def changes(line: str, units: Sequence[Unit], splices: Sequence[Splice]) -> Iterator[Change]:
    """Divide a line's splices, in order, among as few of its units as possible."""
    for touched, own in _tangles(units, splices):
        start, end = touched[0].start, touched[-1].end
        old = line[start:end]
        own = closing_gaps(old, [splice.shifted(-start) for splice in own])
        new = single_spaced(spliced(old, own))
        edits = [splice.edit for splice in own]
        if len(touched) == 1:
            place = touched[0].place
            yield Change(place, place + 1, old, new, own, edits, " " in old)
            continue
        for part, text in _align(line, *_trim(line, touched, new)):
            old = line[part[0].start : part[-1].end]
            if text != old:
                whole = [Splice(0, len(old), text.strip(), edits[0])]
                running = any(" " in line[unit.start : unit.end] for unit in part)
                yield Change(part[0].place, part[-1].place + 1, old, text, whole, edits, running)


def _tangles(
    units: Sequence[Unit], splices: Sequence[Splice]
) -> Iterator[tuple[Sequence[Unit], list[Splice]]]:
    """Each run of units that splices tie together, with those splices."""
    first = stop = 0
    own: list[Splice] = []
    for splice in splices:
        if not own or splice.start >= units[stop - 1].end:
            if own:
                yield units[first:stop], own
            first, own = stop, []
            while units[first].end <= splice.start:
                first += 1
            stop = first + 1
        own.append(splice)
        while stop < len(units) and units[stop].start < splice.end:
            stop += 1
    if own:
        yield units[first:stop], own


def _trim(line: str, units: Sequence[Unit], new: str) -> tuple[Sequence[Unit], str]:
    """Set aside the whole words at either end that stay, so that a deletion is not a merge."""
    first, last = 0, len(units) - 1
    while (
        first < last
        and f"{new} ".startswith(word := line[units[first].start : units[first + 1].start])
        and word.endswith(" ")
    ):
        first, new = first + 1, new[len(word) :]
    while (
        first < last
        and f" {new}".endswith(word := line[units[last - 1].end : units[last].end])
        and word.startswith(" ")
    ):
        last, new = last - 1, new[: -len(word)]
    return units[first : last + 1], new


def _align(line: str, units: Sequence[Unit], new: str) -> Iterator[tuple[Sequence[Unit], str]]:
    """Cut the units and their new text wherever a boundary between two units survives."""
    offset = units[0].start
    moved = {
        offset + i + step: k + step
        for kind, i, j, k, _ in Levenshtein.opcodes(line[offset : units[-1].end], new).as_list()
        if kind in ("equal", "replace")
        for step in range(j - i)
    }
    first = done = 0
    for following, (left, right) in enumerate(pairwise(units), start=1):
        at = moved.get(left.end)
        if left.end < right.start:
            if at is None or new[at] != " ":
                continue
            resume = at + 1
        else:  # No space between them: a new letter joins the unit that is not punctuation.
            if left.end - 1 in moved and (at is None or line[right.start].isalnum()):
                at = moved[left.end - 1] + 1
            if at is None:
                continue
            resume = at
        yield units[first:following], new[done:at]
        first, done = following, resume
    yield units[first:], new[done:]


def lowest(values: Iterable[tuple[float, str | None]]) -> str | None:
    """The spelling of the lowest known confidence, from pairs of a confidence and its spelling."""
    known = [(value, text) for value, text in values if text and value >= 0]
    return min(known)[1] if known else None
