"""The share of right changes, from a person's answers to a random sample of them."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import NormalDist

from ocrfix.errors import InputError
from ocrfix.evaluation.summary.entries import ReportedWord

CONFIDENCE = 0.95


@dataclass(frozen=True)
class Audit:
    """The answers to a sample that was drawn from ``drawn_from`` changes.

    Attributes
    ----------
    right, broken
        The ``answered`` changes that were right, and those that replaced a right word. The rest
        replaced one wrong word by another.
    share, interval
        The share of right changes and its 95% confidence interval; ``None`` without any answer.
    """

    drawn_from: int
    answered: int
    unanswered: int
    right: int
    broken: int
    share: float | None
    interval: tuple[float, float] | None


def audit_of(words: Iterable[ReportedWord], name: str) -> Audit | None:
    """The audit among a report's words, if it holds one."""
    drawn = [word for word in words if word.drawn_from is not None]
    if not drawn:
        return None
    size, *others = {word.drawn_from or 0 for word in drawn}
    if others or size < len(drawn):
        raise InputError(f"{name} mixes several audits, or repeats one; give one at a time")
    answered = [word for word in drawn if word.reviewed]
    n = len(answered)
    right = sum([part.text for part in word.parts] == word.proposed for word in answered)
    broken = sum(not word.changed for word in answered)
    share, interval = (right / n, wilson_interval(right, n, size)) if n else (None, None)
    return Audit(size, n, len(drawn) - n, right, broken, share, interval)


def wilson_interval(hits: int, n: int, population: int) -> tuple[float, float]:
    """Wilson's score interval for a share, from ``n`` drawn without replacement.

    It narrows as the sample uses up the population, and has no width for all of it.
    """
    share = hits / n
    unsampled = (population - n) / max(population - 1, 1)
    k = NormalDist().inv_cdf((1 + CONFIDENCE) / 2) ** 2 * unsampled / n
    centre, reach = share + k / 2, math.sqrt(k * share * (1 - share) + k * k / 4)
    low, high = (centre - reach) / (1 + k), (centre + reach) / (1 + k)
    return max(0.0, min(low, share)), min(1.0, max(high, share))
