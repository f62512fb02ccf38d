"""Carry a line's edits over to its words and its region, which need not agree with it."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property

from ocrfix.documents.splices import (
    WORD,
    Splice,
    closing_gaps,
    core,
    single_spaced,
    without_punctuation,
)
from ocrfix.documents.units import Change, Unit, changes, locate


class _Phrases:
    """Finds whole words in a single-spaced text, whatever punctuation stands around them."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._starts = defaultdict(list)
        self._ends: set[int] = set()
        for word in WORD.finditer(text):
            start, end = core(word[0])
            self._starts[word[0][start:end]].append(word.start() + start)
            self._ends.update(range(word.start() + end, word.end() + 1))

    def only(self, phrase: str) -> int | None:
        """Where the phrase starts, if it occurs exactly once."""
        first = phrase.partition(" ")[0]
        start, end = core(first)
        found = None
        for word_start in self._starts.get(first[start:end], ()):
            at = word_start - start
            if at >= 0 and self._text.startswith(phrase, at) and at + len(phrase) in self._ends:
                if found is not None:
                    return None
                found = at
        return found


def _carried(line: str, splices: list[Splice], here: _Phrases, there: _Phrases) -> list[Splice]:
    """Move to another level those splices whose words occur just once, both here and there."""
    moved = []
    for splice in splices:
        splice = without_punctuation(line, splice)
        phrase = line[splice.start : splice.end]
        if here.only(phrase) is not None and (start := there.only(phrase)) is not None:
            moved.append(splice.shifted(start - splice.start))
    return moved


def _apart(splices: Iterable[Splice]) -> list[Splice]:
    """The splices in order, without any that overlaps the one before."""
    kept: list[Splice] = []
    for splice in sorted(splices):
        if not kept or splice.start >= kept[-1].end:
            kept.append(splice)
    return kept


def word_changes(line: str, texts: list[str], splices: list[Splice]) -> list[Change]:
    """What the splices of a line do to its words. These may divide the line's text otherwise."""
    if not (units := locate(line, texts)):
        joined = single_spaced(" ".join(texts))
        splices = _apart(_carried(line, splices, _Phrases(line), _Phrases(joined)))
        line, units = joined, locate(joined, texts)
    return [change for change in changes(line, units, splices) if change.new.strip() != change.old]


def find_words(line: str, texts: list[str]) -> list[Unit]:
    """Where a line's words stand in it. If they disagree, those that occur once in both."""
    if units := locate(line, texts):
        return units
    words = [single_spaced(text) for text in texts]
    phrases, counts = _Phrases(line), Counter(words)
    found = [
        Unit(place, start, start + len(word))
        for place, word in enumerate(words)
        if word and counts[word] == 1 and (start := phrases.only(word)) is not None
    ]
    return sorted(found, key=lambda unit: unit.start)


class RegionText:
    """A region's text beside that of its lines, which are given by their indices."""

    def __init__(self, text: str, lines: dict[int, str]) -> None:
        self._text, self._lines = single_spaced(text), lines
        self._moved: list[Splice] = []
        for ordered in (lines, dict(sorted(lines.items()))):  # As they are read, or as they stand.
            self._joined = " ".join(filter(None, ordered.values()))
            if self._joined == self._text:
                self._starts = dict(zip(ordered, _starts(ordered.values()), strict=True))
                return
        rows = [single_spaced(row) for row in text.split("\n")]
        starts = dict(zip(rows, _starts(rows), strict=True))
        in_region, in_lines = Counter(rows), Counter(lines.values())
        self._starts = {
            index: starts[line]
            for index, line in lines.items()
            if in_region[line] == in_lines[line] == 1
        }

    @cached_property
    def _phrases(self) -> tuple[_Phrases, _Phrases]:
        return _Phrases(self._joined), _Phrases(self._text)

    def follow(self, index: int, splices: list[Splice]) -> None:
        """Take over the splices of one line, as far as the region holds their words."""
        line = self._lines[index]
        if index in self._starts:
            self._moved += [s.shifted(self._starts[index]) for s in closing_gaps(line, splices)]
        else:
            self._moved += _carried(line, splices, *self._phrases)

    def splices(self) -> list[Splice]:
        return _apart(self._moved)


def _starts(rows: Iterable[str]) -> list[int]:
    """Where each row starts once all are joined by single spaces."""
    starts, start = [], 0
    for row in rows:
        starts.append(start)
        start += len(row) + 1 if row else 0
    return starts
