"""Error rates before and after correction, and what became of each word."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from rapidfuzz.distance import LCSseq, Levenshtein

from ocrfix.evaluation.confusions import confusions
from ocrfix.evaluation.words import OutputWord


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

    def add(
        self, ocr: list[str], corrected: Sequence[OutputWord], truth: list[str]
    ) -> list[tuple[int, str, str]]:
        """Count one passage, given as words.

        Returns each word that was ``"fixed"`` or ``"broken"``: its index in the OCR, which of the
        two it was, and its truth.
        """
        after = [word for output in corrected for word in output.text.split()]
        origins = [i for i, output in enumerate(corrected) for _ in output.text.split()]
        doubts = [corrected[i].doubtful for i in origins]
        true_text, read, written = " ".join(truth), " ".join(ocr), " ".join(after)
        self.characters += len(true_text)
        self.character_errors_before += Levenshtein.distance(true_text, read)
        self.character_errors_after += Levenshtein.distance(true_text, written)
        self.confusions_before.update(confusions(true_text, read))
        self.confusions_after.update(confusions(true_text, written))
        self.words += len(truth)
        self.word_errors_before += Levenshtein.distance(ocr, truth)
        self.word_errors_after += Levenshtein.distance(after, truth)
        was_right, right = _matches(ocr, truth), _matches(after, truth)
        kept = set(was_right.values()) & set(right.values())
        fixed = [(origins[i], "fixed", truth[j]) for i, j in right.items() if j not in kept]
        broken = [(i, "broken", truth[j]) for i, j in was_right.items() if j not in kept]
        self.right_before += len(was_right)
        self.right_after += len(right)
        self.fixed += len(fixed)
        self.broken += len(broken)
        self.doubtful += sum(doubts)
        self.still_wrong += len(after) - len(right)
        self.caught += sum(doubt and i not in right for i, doubt in enumerate(doubts))
        return sorted(fixed + broken, key=lambda word: word[0])


def _matches(words: list[str], truth: list[str]) -> dict[int, int]:
    blocks = LCSseq.editops(words, truth).as_matching_blocks()
    longest = {block.a + i: block.b + i for block in blocks for i in range(block.size)}
    # Of several that are as long, the one that moves no word is the true one.
    in_place = {
        i: i for i, pair in enumerate(zip(words, truth, strict=False)) if pair[0] == pair[1]
    }
    return in_place if len(in_place) == len(longest) else longest
