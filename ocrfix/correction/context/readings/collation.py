"""Lay another reading beside a document, and list the places in which the two differ."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np
import regex
from rapidfuzz import fuzz
from rapidfuzz.distance import Levenshtein

from ocrfix.arrays import Bools, Ints, Records
from ocrfix.correction.context.readings.conventions import in_the_way_of, is_convention, plain
from ocrfix.model.confusions import MAX_SIDE, UNWRITABLE, pack
from ocrfix.text.alignment import MISMATCH_CHARACTERS, WINDOW_CHARACTERS, align
from ocrfix.text.characters import BREAK, SPACE, decode, describe
from ocrfix.text.stream import FREE, Stream

MOST_TOKENS, MOST_GROWTH = 30, 160
"""A dispute over more tokens, or so many more or fewer symbols, is other text and no misreading."""
_MOST_GARBLED = 300
"""Where the texts part and meet again within so many symbols, one of them may be garbled."""
_GARBLED, _SPECKS = 0.75, 0.25
"""A stretch with less than these shares of `_wordlike` may be garbled text, and no text at all."""
_LEAST_MOVED, _SAME_TEXT = 10, 85
"""So many symbols, found again with this likeness in percent, are text in another place."""
_WORDLIKE = regex.compile(
    r"""["'(\[]{0,2}(?:\p{L}[\p{Ll}\p{Lo}\p{M}]+(?:[-']+\p{L}+)*|\p{Lu}{2,}|\p{Sc}?\d[\d.,/-]*%?)"""
    r"""[-.,;:!?"')\]]{0,3}"""
)

DIFFERENCE = np.dtype([(name, "i8") for name in ("at", "length", "read", "printed")])
"""The other reading has ``printed`` for the document's ``length`` symbols from ``at``, which are
packed in ``read``."""

_BREAK, _FIXED_GAP = chr(BREAK), "\n"
_Run = tuple[int, int, int, int]
"""A stretch that differs: its start and end in the document's text, and in the other's."""
_Piece = tuple[int, int, int, int]
"""The fields of a ``DIFFERENCE``."""


class Collation(NamedTuple):
    """What one other reading says of a stream.

    A *dispute* is a run of tokens that it reads otherwise, between two spaces that both have.

    Attributes
    ----------
    covered, dispute : shape (n_tokens,)
        Whether the reading has a token's place, and the number of its dispute, or else -1.
    first, last : shape (n_disputes,)
        The tokens of each dispute.
    differences, bounds
        Dispute ``d`` is made of ``differences[bounds[d]:bounds[d + 1]]``.
    """

    name: str
    covered: Bools
    dispute: Ints
    first: Ints
    last: Ints
    differences: Records
    bounds: Ints


def collate(stream: Stream, name: str, parts: Iterable[tuple[int, int, str]]) -> Collation:
    """Each part is a start and an end in the stream, and the reading's symbols for that page."""
    fixed = (stream.symbols == SPACE) & (stream.freedom != FREE)
    marked = decode(np.where(fixed, ord(_FIXED_GAP), stream.symbols).astype(np.int32))
    covered = np.zeros(len(marked), np.bool_)
    pieces: list[_Piece] = []
    for start, end, text in parts:
        page = _Page(marked[start:end], start, in_the_way_of(stream.text[start:end], text))
        pieces += page.differences(covered)
    differences = np.array(pieces, np.int64).reshape(-1, 4).view(DIFFERENCE)[:, 0]
    return _disputes(stream, name, covered[stream.starts[:-1]], differences)


def is_mostly_covered(collations: Sequence[Collation]) -> bool:
    return any(2 * collation.covered.sum() > len(collation.covered) for collation in collations)


class _Page:
    """Two texts of one page, without their break marks.

    ``ours`` and ``theirs`` are plain, and ``places`` has the offset in ``marked`` of each of ours.
    """

    def __init__(self, marked: str, start: int, other: str) -> None:
        self.marked, self.start = marked, start
        self.written, self.other = marked.replace(_BREAK, ""), other.replace(_BREAK, "")
        self.ours, self.theirs = plain(self.written).replace(_FIXED_GAP, " "), plain(self.other)
        self.places = _places(marked)
        self.their_breaks = _places(other)
        describe(self.other)

    def differences(self, covered: Bools) -> list[_Piece]:
        """List the differences, and mark the symbols that the other reading has a place for."""
        runs, places = [], self.places
        for start, end, found in self._passages():
            covered[self.start + places[start] : self.start + places[end - 1] + 1] = True
            runs += found
        blind, pieces = self._blind_to_long_s(runs), []
        for run in runs:
            start, end, low, high = self._beside_free_gap(*run)
            if run in blind or self._is_convention(start, end, low, high):
                continue
            at, printed = places[start], self.other[low:high]
            stop = places[end - 1] + 1 if end > start else at
            if printed.endswith(" "):  # A break mark beside the other's space is a speck.
                at, stop = min(at, places[end - 1] + 1 if end else at), places[end]
            read, at = self.marked[at:stop], self.start + at
            if read.endswith(_FIXED_GAP) and not printed and self.ours[start - 1] != " ":
                printed = _BREAK  # What stands at the line end is a misread break mark.
            is_other = self._lacks_words(start, end, low, high) or self._is_moved(
                start, end, low, high
            )
            if is_other or UNWRITABLE.search(self.other, low, high):
                covered[at : at + len(read)] = False
            elif not self._adds_to_line(start, end, low, high):
                for i, length, old, new in _pieces(read, printed):
                    pieces.append((at + i, length, old, new))
        return pieces

    def _passages(self) -> Iterator[tuple[int, int, list[_Run]]]:
        """The stretches of ours that correspond to one of theirs, each with its runs."""
        ours, theirs = self.ours, self.theirs
        if not (ours and theirs):
            return
        if max(len(ours), len(theirs)) <= 2 * WINDOW_CHARACTERS:
            runs = _runs(ours, theirs, 0, 0)
            if _is_close(runs, len(ours)):  # Most pages need no search for moved or lost lines.
                yield 0, len(ours), runs
                return
        our_starts, their_starts = _word_starts(ours), _word_starts(theirs)
        alignment, matching = align(ours, theirs, may_be_moved=True), []
        for passage in alignment.passages:
            start, low = our_starts[passage.first_word], their_starts[passage.first_truth_word]
            matching.append(
                (start, start + len(passage.ocr) + 1, low, low + len(passage.truth) + 1)
            )
        for start, end, low, high in self._with_garbled(matching):
            runs = _runs(ours[start:end], theirs[low:high], start, low)
            yield start, end, runs if end - start > _MOST_GARBLED else list(self._joined(runs))

    def _joined(self, runs: list[_Run]) -> Iterator[_Run]:
        """A line of garbage agrees with the other text only by chance, and so is one run."""
        written = self.written
        for start, own in groupby(runs, lambda run: written.rfind(_FIXED_GAP, 0, run[0]) + 1):
            found, end = list(own), written.find(_FIXED_GAP, start)
            if found[-1][1] <= end and _wordlike(self.ours[start:end]) < _SPECKS:
                found = [(found[0][0], found[-1][1], found[0][2], found[-1][3])]
            yield from found

    def _with_garbled(self, matching: list[_Run]) -> Iterator[_Run]:
        """Add what is garbled here, and has the same neighbours as a short stretch of theirs."""
        n_ours, n_theirs = len(self.ours), len(self.theirs)
        bounded = [(0, 0, 0, 0), *matching, (n_ours, n_ours, n_theirs, n_theirs)]
        following = dict(pairwise(sorted(bounded, key=lambda run: run[2:])))
        for before, after in pairwise(bounded if matching else []):
            start, end, low, high = before[1], after[0], before[3], after[2]
            is_gap = following.get(before) == after and max(end - start, high - low) < _MOST_GARBLED
            if is_gap and _wordlike(self.ours[start:end]) < (_GARBLED if high > low else _SPECKS):
                yield start, end, low, high
            if after[1] > after[0]:
                yield after

    def _blind_to_long_s(self, runs: list[_Run]) -> set[_Run]:
        """An engine that mostly reads our long s as f does not know it, and disputes none."""
        if "ſ" not in self.written or "ſ" in self.other:
            return set()
        as_f = {
            (start, end, low, high)
            for start, end, low, high in runs
            if self.written[start:end].replace("ſ", "f") == self.other[low:high]
        }
        return as_f if 4 * len(as_f) > self.written.count("ſ") else set()

    def _beside_free_gap(self, start: int, end: int, low: int, high: int) -> _Run:
        """A stray token at the start of a line takes the gap after it, not the line end before."""
        if low == high and self.written[start] == _FIXED_GAP and self.ours[end : end + 1] == " ":
            return start + 1, end + 1, low, high
        return start, end, low, high

    def _is_convention(self, start: int, end: int, low: int, high: int) -> bool:
        ours, theirs = self.ours[start:end], self.theirs[low:high]
        if ours + theirs == "-":  # Where the other broke the word, it cannot show its hyphen.
            places, at = (self.places, start) if theirs else (self.their_breaks, low)
            return at > 0 and places[at] - places[at - 1] > 1
        before, after = self.written[start - 1 : start], self.written[end : end + 1]
        return is_convention(ours, theirs, before, after)

    def _lacks_words(self, start: int, end: int, low: int, high: int) -> bool:
        """A reading may leave out a header, a note or a short line. That is not to deny them."""
        if high > low or end - start < 2:
            return False
        text = self.ours[start:end]
        return " " in text and (_wordlike(text) >= _SPECKS or any(map(_is_lettered, text.split())))

    def _is_moved(self, start: int, end: int, low: int, high: int) -> bool:
        """Whether the other reading has words here that this text has somewhere near."""
        if high - low < _LEAST_MOVED:
            return False
        near = self.ours[max(start - WINDOW_CHARACTERS, 0) : end + WINDOW_CHARACTERS]
        return bool(fuzz.partial_ratio(self.theirs[low:high], near, score_cutoff=_SAME_TEXT))

    def _adds_to_line(self, start: int, end: int, low: int, high: int) -> bool:
        """Words beyond the end of a line are on a line of their own: a header or a page number."""
        added = self.theirs[low:high]
        if end > start or " " not in added or not any(map(str.isalnum, added)):
            return False
        return start == 0 or _FIXED_GAP in self.written[start - 1 : start + 1]


def _wordlike(text: str) -> float:
    """The share of a text that is shaped like words and numbers, or 1 if it is empty."""
    tokens = text.split()
    size = sum(map(len, tokens))
    return sum(map(len, filter(_WORDLIKE.fullmatch, tokens))) / size if size else 1.0


def _is_lettered(token: str) -> bool:
    """Whether a token has so many letters that it may be a garbled word."""
    return sum(map(str.isalpha, token)) >= max(4, 0.7 * len(token))


def _places(text: str) -> list[int]:
    """The offset of each character that is no break mark, and one more for the end."""
    places: list[int] = []
    at = 0
    for part in text.split(_BREAK):
        places += range(at, at + len(part))
        at += len(part) + 1
    return [*places, len(text)]


def _word_starts(text: str) -> list[int]:
    points = np.frombuffer(f" {text}".encode("utf-32-le", "surrogatepass"), np.int32)
    starts: list[int] = np.flatnonzero((points[:-1] == SPACE) & (points[1:] != SPACE)).tolist()
    return starts


def _runs(ours: str, theirs: str, start: int, low: int) -> list[_Run]:
    runs, i, j = [], 0, 0
    for a, b, size in Levenshtein.editops(ours, theirs, score_hint=64).as_matching_blocks():
        if a > i or b > j:
            runs.append((start + i, start + a, low + j, low + b))
        i, j = a + size, b + size
    return runs


def _is_close(runs: list[_Run], length: int) -> bool:
    """Whether there is no stretch in which far more differs than agrees."""
    excess = done = total = 0
    for start, end, low, high in runs:
        size = max(end - start, high - low)
        excess, done, total = max(excess - (start - done), 0) + size, end, total + size
        if 2 * excess > MISMATCH_CHARACTERS:
            return False
    return 3 * total < length


@lru_cache(maxsize=1 << 14)
def _pieces(read: str, printed: str, at: int = 0) -> tuple[_Piece, ...]:
    """A difference letter by letter, around the line ends and break marks, which stay."""
    head, gap, tail = read.partition(_FIXED_GAP)
    if gap:
        before, space, after = printed.partition(" ")
        joint = () if space else ((at + len(head), 1, SPACE, BREAK if printed or not head else 0),)
        before = before.removesuffix(_BREAK)
        return _pieces(head, before, at) + joint + _pieces(tail, after, at + len(head) + 1)
    head, mark, tail = read.partition(_BREAK)
    if mark and " " in printed and " " not in read:
        before, _, after = printed.partition(" ")
        joint = ((at + len(head), 1, BREAK, SPACE),)
        return _pieces(head, before, at) + joint + _pieces(tail, after, at + len(head) + 1)
    if mark:
        n = len(head)
        return _pieces(head, printed[:n], at) + _pieces(tail, printed[n:], at + n + 1)
    n = min(len(read), len(printed))
    pieces = [(at + i, 1, ord(read[i]), ord(printed[i])) for i in range(n) if read[i] != printed[i]]
    for i in range(n, max(len(read), len(printed)), MAX_SIDE):
        lost, added = read[i : i + MAX_SIDE], printed[i : i + MAX_SIDE]
        pieces.append((at + min(i, len(read)), len(lost), pack(lost), pack(added)))
    return tuple(pieces)


def _disputes(stream: Stream, name: str, covered: Bools, differences: Records) -> Collation:
    """Gather the differences that touch the same tokens. Too large a dispute covers nothing."""
    at, n_tokens = differences["at"], stream.n_tokens
    first = stream.starts.searchsorted(at, "right") - 1
    last = stream.starts.searchsorted(at + differences["length"], "right") - 1
    opens = first > np.append(-1, last[:-1])
    owner, bounds = opens.cumsum() - 1, np.append(np.flatnonzero(opens), len(at))
    first, last = first[opens], last[bounds[1:] - 1]
    added = (differences["printed"][:, None] >= _LONGER).sum(axis=1) - differences["length"]
    lacking = np.append(0, (~covered).cumsum())
    inside = np.minimum(last + 1, n_tokens)
    kept = (last - first < MOST_TOKENS) & (last < n_tokens) & (lacking[inside] == lacking[first])
    kept &= abs(np.bincount(owner, added, len(first))) <= MOST_GROWTH
    latest = first.searchsorted(np.arange(n_tokens), "right") - 1
    disputed = np.arange(n_tokens) <= np.append(last, -1)[latest]
    stays = np.append(kept, False)[latest]
    dispute = np.where(disputed & stays, np.append(kept.cumsum(), 0)[latest] - 1, -1)
    bounds = np.append(0, np.diff(bounds)[kept].cumsum())
    covered &= stays | ~disputed
    return Collation(
        name, covered, dispute, first[kept], last[kept], differences[kept[owner]], bounds
    )


_LONGER = np.array([pack("\0" * n + "\1") for n in range(MAX_SIDE)])
"""The least packed string of each length."""
