"""Aligning OCR with its truth, whatever their line breaks, in near-linear time.

Runs of three words that both texts hold equally often pin the texts together. Between the pins,
characters are aligned by edit distance and cut at the spaces that both sides share. A stretch
between two cuts is kept if its sides resemble each other, and is otherwise left out and counted.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, islice, pairwise

from rapidfuzz.distance import Levenshtein

from ocrfix.edits import Line
from ocrfix.errors import InputError

PASSAGE_CHARACTERS = 1_200
"""A passage is closed at the first cut past this length."""

WINDOW_CHARACTERS = 4_000
"""The most that is aligned character by character at once, which costs its square."""

MISMATCH_CHARACTERS = 25
"""A stretch is left out if one side is this much longer, or this many edits make most of it."""

_ROUNDS = 12
"""How often what is left over is searched for blocks that stand in another order."""

Cut = tuple[int, int]
"""A place between words on both sides: the numbers of OCR and of truth words before it."""


@dataclass(frozen=True, slots=True)
class Passage:
    """OCR text with its truth, each with its own line ends.

    ``first_word`` and ``first_truth_word`` are its index among the words of each whole text.
    ``confidences`` are the engine's in each of its words, if known.
    """

    ocr: str
    truth: str
    first_word: int = field(default=0, compare=False)
    confidences: tuple[float, ...] = field(default=(), compare=False)
    first_truth_word: int = field(default=0, compare=False)

    def lines(self) -> list[Line]:
        """The OCR as a corrector takes it."""
        values, texts = iter(self.confidences), self.ocr.split("\n")
        return [Line(text, tuple(islice(values, len(text.split())))) for text in texts]


@dataclass(slots=True)
class Coverage:
    """How many words were given, and how many of them lie in stretches that do not align."""

    ocr_words: int = 0
    truth_words: int = 0
    ocr_left_out: int = 0
    truth_left_out: int = 0
    stretches: int = 0

    def add(self, other: "Coverage") -> None:
        for name in self.__slots__:
            setattr(self, name, getattr(self, name) + getattr(other, name))

    def require_match(self, ocr_name: str, truth_name: str) -> None:
        """Refuse empty texts, and those of which so little aligns that it may be chance."""
        for name, n_words in ((ocr_name, self.ocr_words), (truth_name, self.truth_words)):
            if not n_words:
                raise InputError(f"{name} is empty: it holds no text")
        shorter = min(self.ocr_words, self.truth_words)
        aligned = self.truth_words - self.truth_left_out
        if not aligned or aligned < shorter / 5:
            raise InputError(
                f"{ocr_name} and {truth_name} do not match: "
                f"{aligned:,} of {self.truth_words:,} words of truth align"
            )

    def notice(self) -> str:
        return (
            f"left out {self.stretches:,} stretch{'es' * (self.stretches != 1)} that did not "
            f"align: {self.ocr_left_out:,} of {self.ocr_words:,} OCR words and "
            f"{self.truth_left_out:,} of {self.truth_words:,} words of truth"
        )


@dataclass(frozen=True, slots=True)
class Alignment:
    """``left_out`` has the ranges of words, of the OCR and of the truth, that are in no passage."""

    passages: list[Passage]
    coverage: Coverage
    left_out: tuple[list[range], list[range]]


class _Side:
    """One text, with a single space or line end after each word."""

    def __init__(self, text: str) -> None:
        lines = (" ".join(line.split()) for line in text.split("\n"))
        self.text = "".join(line + "\n" for line in lines if line)
        # U+0130 is the one letter that lowering lengthens.
        self.folded = self.text.replace("\n", " ").replace("\u0130", "I").lower()
        self.words = self.folded.split()
        self.starts = list(accumulate([len(word) + 1 for word in self.words], initial=0))

    def compared(self, first: int, stop: int) -> str:
        return self.folded[self.starts[first] : self.starts[stop]]

    def as_given(self, first: int, stop: int) -> str:
        return self.text[self.starts[first] : self.starts[stop] - 1]

    def word_at(self, position: int) -> int:
        """The first word that starts at or after the position."""
        return bisect_left(self.starts, position)

    def towards(self, word: int, characters: int, bound: int) -> int:
        """The word so many characters on, or back, but not beyond ``bound``."""
        return sorted((word, self.word_at(self.starts[word] + characters), bound))[1]


def align(ocr: str, truth: str, *, may_be_moved: bool = False) -> Alignment:
    """Cut two texts into passages that correspond, in the reading order of the OCR.

    Short texts of about the same length are taken to have one order, unless ``may_be_moved``.
    """
    left, right = _Side(ocr), _Side(truth)
    end = (len(left.words), len(right.words))
    is_simple = not may_be_moved and _is_simple(left, right, (0, 0), end)
    matches = [] if is_simple else _matches(left.words, right.words)
    runs = list(_matching_runs(left, right, [(0, 0), *_longest_rising(matches), end]))
    for _ in range(_ROUNDS):
        pinned = _moved_blocks(matches, _unclaimed(runs, end, 0), _unclaimed(runs, end, 1))
        if not (found := [run for pins in pinned for run in _matching_runs(left, right, pins)]):
            break
        runs += found
    passages = [passage for run in sorted(runs) for passage in _passages(left, right, run)]
    gaps = _unclaimed(runs, end, 0), _unclaimed(runs, end, 1)
    ocr_left_out, truth_left_out = (sum(map(len, side)) for side in gaps)
    coverage = Coverage(*end, ocr_left_out, truth_left_out, max(map(len, gaps)))
    return Alignment(passages, coverage, gaps)


def _passages(left: _Side, right: _Side, run: Sequence[Cut]) -> Iterator[Passage]:
    start = run[0]
    for cut in run[1:]:
        if cut == run[-1] or left.starts[cut[0]] - left.starts[start[0]] > PASSAGE_CHARACTERS:
            texts = left.as_given(start[0], cut[0]), right.as_given(start[1], cut[1])
            yield Passage(*texts, start[0], first_truth_word=start[1])
            start = cut


def _unclaimed(runs: Sequence[Sequence[Cut]], end: Cut, side: int) -> list[range]:
    """The words of one side that lie in no run."""
    edges = sorted([0, *(run[k][side] for run in runs for k in (0, -1)), end[side]])
    return [gap for gap in map(range, edges[::2], edges[1::2]) if gap]


def _moved_blocks(
    matches: Sequence[Cut], ocr_gaps: Sequence[range], truth_gaps: Sequence[range]
) -> Iterator[list[Cut]]:
    """Pins for gaps that hold the same text, as columns do that were read in another order."""
    starts = [gap.start for gap in truth_gaps]
    shared = defaultdict(list)
    for gap in ocr_gaps if truth_gaps else ():
        inside = slice(bisect_left(matches, (gap.start + 1,)), bisect_left(matches, (gap.stop,)))
        for match in matches[inside]:
            if match[1] in (partner := truth_gaps[bisect_left(starts, match[1]) - 1])[1:]:
                shared[gap, partner].append(match)
    taken_ocr, taken_truth = set(), set()
    for (gap, partner), found in sorted(shared.items(), key=lambda item: -len(item[1])):
        if len(found) >= 3 and gap not in taken_ocr and partner not in taken_truth:
            taken_ocr.add(gap)
            taken_truth.add(partner)
            yield [(gap.start, partner.start), *_longest_rising(found), (gap.stop, partner.stop)]


def _matching_runs(left: _Side, right: _Side, pins: Sequence[Cut]) -> Iterator[list[Cut]]:
    """The cuts of each unbroken run of stretches that match, from the first pin to the last."""
    runs = [[pins[0]]]
    for first, last in pairwise(pins):
        for cut in _cuts_between(left, right, first, last):
            i, j = runs[-1][-1]
            is_short = (  # Most stretches are one word, and too short to be a mismatch.
                0 < left.starts[cut[0]] - left.starts[i] < MISMATCH_CHARACTERS
                and 0 < right.starts[cut[1]] - right.starts[j] < MISMATCH_CHARACTERS
            )
            if not is_short and _is_mismatch(*_between(left, right, (i, j), cut)):
                runs.append([])
            runs[-1].append(cut)
    for run in runs:
        ocr, truth = _between(left, right, run[0], run[-1])
        # A few words between mismatches agree by chance, and a short text can be all mismatch.
        is_scrap = not truth or (len(runs) > 1 and len(truth) < MISMATCH_CHARACTERS)
        is_short = len(truth) < 4 * MISMATCH_CHARACTERS
        if not is_scrap and not (is_short and _mostly_differs(ocr, truth, least=4)):
            yield run


def _between(left: _Side, right: _Side, start: Cut, stop: Cut) -> tuple[str, str]:
    return left.compared(start[0], stop[0]), right.compared(start[1], stop[1])


def _lengths(left: _Side, right: _Side, start: Cut, stop: Cut) -> tuple[int, int]:
    return left.starts[stop[0]] - left.starts[start[0]], right.starts[stop[1]] - right.starts[
        start[1]
    ]


def _is_simple(left: _Side, right: _Side, start: Cut, stop: Cut) -> bool:
    """Whether edit distance alone will do. It scatters a short text over a much longer one."""
    shorter, longer = sorted(_lengths(left, right, start, stop))
    return longer <= min(WINDOW_CHARACTERS, 1.05 * shorter + MISMATCH_CHARACTERS)


def _is_mismatch(ocr: str, truth: str) -> bool:
    if not ocr or not truth or max(len(ocr), len(truth)) > WINDOW_CHARACTERS:
        return True
    if abs(len(ocr) - len(truth)) >= MISMATCH_CHARACTERS:
        return True
    return ocr != truth and _mostly_differs(ocr, truth, least=MISMATCH_CHARACTERS)


def _mostly_differs(ocr: str, truth: str, least: int) -> bool:
    edits = Levenshtein.distance(ocr, truth)
    return edits >= least and edits > len(truth) / 2


def _cuts_between(left: _Side, right: _Side, start: Cut, stop: Cut) -> list[Cut]:
    """The cuts after ``start`` up to ``stop``, followed from both ends as far as they match."""
    if stop == (start[0] + 1, start[1] + 1):
        return [stop]
    if _is_simple(left, right, start, stop):
        return [*_shared_spaces(left, right, start, stop), stop]
    forward = _follow(left, right, start, stop)
    backward = _follow(left, right, stop, forward[-1])
    return list(dict.fromkeys(forward + backward[::-1]))[1:]


def _follow(left: _Side, right: _Side, origin: Cut, bound: Cut) -> list[Cut]:
    """The cuts from ``origin`` towards ``bound``, a window at a time, up to the first mismatch."""
    cuts, step = [origin], 1 if origin < bound else -1
    while True:
        shorter = min(_lengths(left, right, *sorted((cuts[-1], bound))))
        reach = step * min(shorter + MISMATCH_CHARACTERS // 2, WINDOW_CHARACTERS // 4)
        edge = (
            left.towards(cuts[-1][0], reach, bound[0]),
            right.towards(cuts[-1][1], reach, bound[1]),
        )
        found = list(_shared_spaces(left, right, *sorted((cuts[-1], edge))))[::step]
        if not found:
            return cuts
        # The window's far edge is arbitrary, and bends the alignment near it.
        for cut in found[: len(found) // 2 + 1]:
            if _is_mismatch(*_between(left, right, *sorted((cuts[-1], cut)))):
                return cuts
            cuts.append(cut)


def _shared_spaces(left: _Side, right: _Side, start: Cut, stop: Cut) -> Iterator[Cut]:
    """The spaces that the alignment matches, along with two characters on either side."""
    ocr, truth = _between(left, right, start, stop)
    if max(len(ocr), len(truth)) > 2 * WINDOW_CHARACTERS:
        return  # One endless word.
    for block in Levenshtein.editops(ocr, truth).as_matching_blocks():
        a, b = left.starts[start[0]] + block.a, right.starts[start[1]] + block.b
        first, last = left.word_at(a + 3), left.word_at(a + block.size - 1)
        if first < last:
            shift = right.word_at(b + left.starts[first] - a) - first
            yield from enumerate(range(first + shift, last + shift), first)


def _matches(ocr: Sequence[str], truth: Sequence[str]) -> list[Cut]:
    """The cuts inside runs of three words that are equally frequent.

    The k-th occurrence is paired with the k-th, so that text which repeats is pinned too.
    """
    ocr_runs = list(zip(ocr, ocr[1:], ocr[2:], strict=False))
    frequency = Counter(ocr_runs)
    places = defaultdict(list)
    for j, run in enumerate(zip(truth, truth[1:], truth[2:], strict=False)):
        if run in frequency:
            places[run].append(j)
    waiting = {run: iter(found) for run, found in places.items() if len(found) == frequency[run]}
    return [(i + 1, next(waiting[run]) + 1) for i, run in enumerate(ocr_runs) if run in waiting]


def _longest_rising(matches: Sequence[Cut]) -> list[Cut]:
    """Patience sorting on the second index; the first rises already."""
    lowest_ends: list[int] = []
    lengths = []
    for _, j in matches:
        length = bisect_left(lowest_ends, j)
        lowest_ends[length : length + 1] = [j]
        lengths.append(length)
    chain, wanted = [], len(lowest_ends) - 1
    for match, length in zip(reversed(matches), reversed(lengths), strict=True):
        if length == wanted:
            chain.append(match)
            wanted -= 1
    return chain[::-1]


def word_pairs(ocr: Sequence[str], truth: Sequence[str]) -> list[tuple[int, int]]:
    """The indexes of the words of a passage that stand one to one, however misread."""
    if list(map(len, ocr)) == list(map(len, truth)):
        return [(i, i) for i in range(len(ocr))]
    left, right = _Side(" ".join(ocr)), _Side(" ".join(truth))
    cuts = [(0, 0)]
    for block in Levenshtein.editops(left.folded, right.folded).as_matching_blocks():
        first, last = left.word_at(block.a + 1), left.word_at(block.a + block.size + 1)
        if first < last:
            j = right.word_at(block.b + left.starts[first] - block.a)
            cuts += enumerate(range(j, j + last - first), first)
    cuts.append((len(ocr), len(truth)))
    return [(i, j) for (i, j), after in pairwise(cuts) if after == (i + 1, j + 1)]
