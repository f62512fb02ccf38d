"""Error rates before and after correction, and what became of each word."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby

from rapidfuzz.distance import LCSseq, Levenshtein

from ocrfix.documents.loading import implied_hyphen
from ocrfix.edits import Edit, Line


@dataclass(slots=True)
class Outcome:
    """What stands in the output for one word of the OCR: one word, several, or none."""

    text: str
    doubtful: bool = False
    candidates: tuple[str, ...] = ()


def outcomes(lines: Sequence[Line], edits: Sequence[Edit]) -> list[Outcome]:
    """One for each word of the running text. A merged word goes to the first of its parts."""
    by_line: dict[int, list[Edit]] = {}
    for edit in sorted(edits, key=lambda edit: -edit.start):
        by_line.setdefault(edit.line, []).append(edit)
    result = []
    for number, line in enumerate(lines, 1):
        tokens = list(re.finditer(r"\S+", line.text + implied_hyphen(line)))
        starts, words = [token.start() for token in tokens], [Outcome(t[0]) for t in tokens]
        for edit in by_line.get(number, ()):
            i, j = bisect_right(starts, edit.start) - 1, bisect_right(starts, edit.end - 1) - 1
            before = words[i].text[: edit.start - starts[i]]
            after = words[j].text[edit.end - starts[j] :]
            readings = tuple(before + candidate + after for candidate in edit.candidates)
            first = Outcome(before + edit.text + after, edit.doubtful, readings)
            words[i : j + 1] = [first, *(Outcome("") for _ in range(j - i))]
        result += words
    return result


@dataclass
class ErrorCounts:
    """Counts over aligned passages, in which a line end is a space.

    A word is right if a longest common subsequence with the truth's words holds it.
    """

    characters: int = 0
    character_errors_before: int = 0
    character_errors_after: int = 0
    words: int = 0
    word_errors_before: int = 0
    word_errors_after: int = 0
    right_before: int = 0
    right_after: int = 0
    fixed: int = 0
    broken: int = 0
    doubtful: int = 0
    still_wrong: int = 0
    caught: int = 0
    confusions_before: Counter[tuple[str, str]] = field(default_factory=Counter)
    confusions_after: Counter[tuple[str, str]] = field(default_factory=Counter)

    def add(self, ocr: list[str], corrected: Sequence[Outcome], truth: list[str]) -> None:
        """Count one passage, given as words."""
        after = [word for outcome in corrected for word in outcome.text.split()]
        doubts = [outcome.doubtful for outcome in corrected for _ in outcome.text.split()]
        true_text = " ".join(truth)
        self.characters += len(true_text)
        self.character_errors_before += _confuse(true_text, " ".join(ocr), self.confusions_before)
        self.character_errors_after += _confuse(true_text, " ".join(after), self.confusions_after)
        self.words += len(truth)
        self.word_errors_before += Levenshtein.distance(ocr, truth)
        self.word_errors_after += Levenshtein.distance(after, truth)
        was_right, right = set(_matches(ocr, truth).values()), _matches(after, truth)
        self.right_before += len(was_right)
        self.right_after += len(right)
        self.fixed += len(set(right.values()) - was_right)
        self.broken += len(was_right - set(right.values()))
        self.doubtful += sum(doubts)
        self.still_wrong += len(after) - len(right)
        self.caught += sum(doubt and i not in right for i, doubt in enumerate(doubts))


def _matches(words: list[str], truth: list[str]) -> dict[int, int]:
    blocks = LCSseq.editops(words, truth).as_matching_blocks()
    longest = {block.a + i: block.b + i for block in blocks for i in range(block.size)}
    # Of several that are as long, the one that moves no word is the true one.
    in_place = {
        i: i for i, pair in enumerate(zip(words, truth, strict=False)) if pair[0] == pair[1]
    }
    return in_place if len(in_place) == len(longest) else longest


def _confuse(truth: str, text: str, confusions: Counter[tuple[str, str]]) -> int:
    """Count neighbouring edits as one confusion, such as m for rn. Returns the edit distance."""
    edits = Levenshtein.editops(truth, text)
    for is_equal, blocks in groupby(edits.as_opcodes(), key=lambda block: block.tag == "equal"):
        if not is_equal:
            run = list(blocks)
            printed = truth[run[0].src_start : run[-1].src_end]
            confusions[printed, text[run[0].dest_start : run[-1].dest_end]] += 1
    return len(edits)
