"""How many words were wrong before and after, estimated from the entries' scores.

A score is the chance that an entry's text is right. So the scores of the changes add up to the
words that were fixed, and what all scores lack of 1 adds up to the reported words that are still
wrong. Two things no report shows, and they are taken from books with truth: how often a wrong
change replaced a right word, and how many words are wrong in all for each that the scores expect.
``python -m experiments.estimate`` measures both, and how far off the result is.

That multiple depends on how well the corrector tells wrong words from right ones. One that was
trained on truth gives most wrong words a very low score and overlooks few. One that was not gives
middling scores, and overlooks most. `ScoreSums.sharpness` tells which of the two wrote a report.
"""

import math
from dataclasses import dataclass

from ocrfix.evaluation.summary.audit import Audit
from ocrfix.evaluation.summary.entries import ReportedWord

BROKE_A_RIGHT_WORD = 0.12
"""The share of the wrong changes in which the word as read was right."""

BLUNT_MULTIPLE = (3.0, 4.5, 15.0)
SHARP_MULTIPLE = (1.2, 1.5, 2.5)
MULTIPLE_WITH_READINGS = (0.8, 1.4, 3.5)
"""The wrong words for each that the scores expect: the low, the usual and the high figure."""

LOW_SCORE = 0.3
BLUNT, SHARP = 0.18, 0.28
"""The `ScoreSums.sharpness` up to which scores are blunt, and from which they are sharp."""


@dataclass(frozen=True)
class Estimate:
    """Numbers of words, all estimated.

    Attributes
    ----------
    fixed, broken
        Wrong words that a change made right, and right words that one made wrong. They come from
        an audit if ``audited``, and otherwise from the scores.
    wrong_before, wrong_after
        Wrong words in the whole text. Many have no entry, so these are far rougher.
    wrong_before_range, wrong_after_range
        The least and the most that are plausible.
    """

    fixed: int
    broken: int
    audited: bool
    wrong_before: int
    wrong_after: int
    wrong_before_range: tuple[int, int]
    wrong_after_range: tuple[int, int]


@dataclass(slots=True)
class ScoreSums:
    """The expected numbers of words, summed over a report.

    ``wrong_changes`` are among the ``still_wrong``. ``left_wrong`` is what the corrector alone
    would have left wrong: neither a review nor ``--only-sure`` alters it, as neither alters the
    unreported words. ``scored_wrong`` is its part that rests on scores and on no other reading,
    and ``scored_wrong_low`` the part of that from scores below `LOW_SCORE`.
    """

    changes: int = 0
    wrong_changes: float = 0.0
    still_wrong: float = 0.0
    left_wrong: float = 0.0
    left_wrong_with_readings: float = 0.0
    scored_wrong: float = 0.0
    scored_wrong_low: float = 0.0
    unscored: int = 0

    def add(self, word: ReportedWord) -> float:
        """Count a word, and return the chance that it is still wrong."""
        if word.reviewed:
            wrong, left = 0.0, float(not word.is_first_choice)
        elif word.score is None:
            self.unscored += 1
            wrong = left = 0.0
        else:
            wrong = 1 - word.score
            left = wrong if word.is_first_choice else min(wrong, word.score)
        if word.changed:
            self.changes += 1
            self.wrong_changes += wrong
        self.still_wrong += wrong
        self.left_wrong += left
        if word.parts[0].support:
            self.left_wrong_with_readings += left
        elif not word.reviewed:
            self.scored_wrong += left
            self.scored_wrong_low += left * (1 - left < LOW_SCORE)
        return wrong

    @property
    def sharpness(self) -> float:
        """The share of the expected wrong words that have a low score."""
        return self.scored_wrong_low / self.scored_wrong if self.scored_wrong else 0.0

    def multiples(self) -> list[float]:
        """The low, usual and high multiple. Few scores leave their sharpness in doubt."""
        margin = 1 / math.sqrt(self.scored_wrong) if self.scored_wrong else 1.0
        helped = self.left_wrong_with_readings / self.left_wrong if self.left_wrong else 0.0
        multiples = []
        for k, shift in enumerate((margin, 0.0, -margin)):
            weight = min(max((self.sharpness + shift - BLUNT) / (SHARP - BLUNT), 0), 1)
            alone = BLUNT_MULTIPLE[k] ** (1 - weight) * SHARP_MULTIPLE[k] ** weight
            multiples.append((1 - helped) * alone + helped * MULTIPLE_WITH_READINGS[k])
        return multiples

    def estimate(self, audit: Audit | None = None, words: int | None = None) -> Estimate | None:
        """``None`` if entries lack a score. ``words``, if known, is the most that can be wrong."""
        if self.unscored:
            return None
        fixed, broken = self.changes - self.wrong_changes, BROKE_A_RIGHT_WORD * self.wrong_changes
        reported = self.still_wrong
        if audited := bool(audit and audit.answered and audit.drawn_from == self.changes):
            assert audit
            fixed, broken = (self.changes * n / audit.answered for n in (audit.right, audit.broken))
            reported += self.changes - fixed - self.wrong_changes
        gain = round(fixed) - round(broken)
        after = [
            max(round(reported + (multiple - 1) * self.left_wrong), round(broken))
            for multiple in self.multiples()
        ]
        if words is not None:
            after = [min(n, max(words - max(gain, 0), 0)) for n in after]
        low, usual, high = after
        return Estimate(
            round(fixed),
            round(broken),
            audited,
            max(usual + gain, 0),
            usual,
            (max(low + gain, 0), max(high + gain, 0)),
            (low, high),
        )
