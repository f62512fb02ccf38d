"""The part of another reading that goes with each section of a long text."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, islice

from ocrfix.edits import Line

_BLOCK_WORDS = 100
_PHRASE_WORDS = 4
_LEAST_PHRASES = 5
"""A block is found in a section if they share this many phrases, at the same distance."""

_SLACK_WORDS = 50
_OVERLAP_BLOCKS = 2
_LOOK_AHEAD_WORDS = 700_000
"""How many words a reading may have that a section lacks, before the part that it has."""

_MISS_COST = 0.25
"""Keeps a passage that is printed twice from drawing the cut far ahead."""

_Block = tuple[list[Line], int]
"""Whole lines, and the number of their words."""


class ReadingCursor:
    """Hands out a reading part by part, and holds no more of it than a few sections.

    The reading may lack pages and have others, but those it shares must come in the same order.
    """

    def __init__(self, lines: Iterable[Line]) -> None:
        self._source = _blocks(lines)
        self._held: deque[_Block] = deque()

    def rest(self, section: Sequence[Line]) -> list[Line]:
        """What is left, for the last or only section."""
        return [line for lines, _ in self._ahead(len(_words(section))) for line in lines]

    def part(self, section: Sequence[Line]) -> list[Line]:
        """The lines up to where the section ends, and a few more. None, if it is not found."""
        words = _words(section)
        places = dict(zip(_phrases(words), count()))
        n_blocks, n_found, score, best = 0, 0, 0.0, -float("inf")
        for k, (lines, n_words) in enumerate(self._ahead(len(words)), 1):
            end = _end_in(places, _words(lines))
            score += -_MISS_COST if end is None else 1
            if end is not None:
                n_found += n_words
                if score > best:
                    n_blocks, best = k, score
                # A text that repeats itself has its last words earlier too.
                if end >= len(words) - _BLOCK_WORDS and n_found >= 0.9 * len(words):
                    break
        if not n_blocks:
            return []
        blocks = list(islice(self._ahead(len(words)), n_blocks + _OVERLAP_BLOCKS))
        for _ in range(n_blocks - _OVERLAP_BLOCKS):
            self._held.popleft()
        return [line for lines, _ in blocks for line in lines]

    def _ahead(self, n_words: int) -> Iterator[_Block]:
        """The next blocks, as far as a section of this length could reach. They stay held."""
        room = 2 * n_words + _LOOK_AHEAD_WORDS
        held = iter(list(self._held))
        while room > 0:
            if (block := next(held, None)) is None:
                if (block := next(self._source, None)) is None:
                    return
                self._held.append(block)
            yield block
            room -= block[1]


def _blocks(lines: Iterable[Line]) -> Iterator[_Block]:
    block, n_words = [], 0
    for line in lines:
        block.append(line)
        n_words += len(line.text.split())
        if n_words >= _BLOCK_WORDS:
            yield block, n_words
            block, n_words = [], 0
    if block:
        yield block, n_words


def _words(lines: Sequence[Line]) -> list[str]:
    return " ".join([line.text for line in lines]).split()


def _phrases(words: list[str]) -> Iterator[int]:
    """A hash of the phrase that starts at each word."""
    return map(hash, zip(*(words[k:] for k in range(_PHRASE_WORDS)), strict=False))


def _end_in(places: dict[int, int], words: list[str]) -> int | None:
    """Where these words end in a section, given the place of each of its phrases."""
    starts = sorted(places[p] - k for k, p in enumerate(_phrases(words)) if p in places)
    for first, last in zip(starts[::-1][_LEAST_PHRASES - 1 :], starts[::-1], strict=False):
        if last - first <= _SLACK_WORDS:
            return last + len(words)
    return None
