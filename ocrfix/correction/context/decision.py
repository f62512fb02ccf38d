"""The credal rule: change what is dominated, and doubt what has rivals or fits nothing."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ocrfix.correction.context.analysis import Analysis
from ocrfix.correction.context.mixture import Ints, Records
from ocrfix.correction.context.moves import GUESS
from ocrfix.correction.context.proposals import Readings, spans_of
from ocrfix.correction.context.spans import sum_over
from ocrfix.jit import kernel
from ocrfix.model.context.rules import Rules
from ocrfix.model.context.tally import Floats

DEFAULT_S = 1.0

PRIOR_COUNT = 3.0
"""The observations that a rule or a word counts for before any have been made."""


@dataclass(frozen=True)
class Decision:
    """The readings that stand in the output, in order, and how each candidate fared.

    Attributes
    ----------
    chance
        For each standing reading, the estimated probability that it is the best of those found.
    contested
        For each standing reading, whether another is undominated too.
    probability
        For each candidate, the estimated probability that it is the best reading.
    """

    standing: Ints
    chance: Floats
    contested: NDArray[np.bool_]
    probability: Floats


def imprecision(analysis: Analysis, s: float) -> Floats:
    """How far each candidate's log odds can move, either way, within the set of models.

    The imprecise Dirichlet model puts a probability seen n times between n/(N+s) and
    (n+s)/(N+s), a factor (n+s)/n apart. A candidate rests on one such count for each of its
    changes, and on that of its rarest word.
    """
    support, rules = analysis.adapted.support, analysis.channel.rules
    return _widths(analysis.readings, analysis.measures, rules, support, float(s))


@kernel
def _widths(
    readings: Readings, measures: Records, rules: Rules, support: Floats, s: float
) -> Floats:
    widths = np.empty(len(readings.odds))
    for c in range(len(widths)):
        now = measures[readings.n_originals + c]
        seen = np.expm1(max(now.least_clean, 0.0)) + np.expm1(max(now.least_document, 0.0))
        widths[c] = np.log1p(s / (PRIOR_COUNT + seen))
    for i, change in enumerate(readings.changes):
        seen = support[i] + (0.0 if change.rule == GUESS else rules[change.rule].seen)
        widths[readings.makers[i]] += np.log1p(s / (PRIOR_COUNT + seen))
    return widths


def decide(analysis: Analysis, probability: Floats, width: Floats) -> Decision:
    """Replace each dominated span by the reading that beats it by the widest worst-case ratio."""
    readings = analysis.readings
    as_read, lower, upper = _bounds(readings, probability, width)
    (winners,) = (lower > 0).nonzero()
    holder = _claim(readings, winners[(-lower[winners]).argsort(kind="stable")])
    rivalled = _rivalled(readings, holder, lower, upper)
    standing, chance, contested = _stand(
        holder, rivalled, as_read, probability, readings.n_originals
    )
    return Decision(standing, chance, contested, probability)


@kernel
def _bounds(
    readings: Readings, probability: Floats, width: Floats
) -> tuple[Floats, Floats, Floats]:
    """The chance of each token as read, and each candidate's lower and upper log odds."""
    first, last = spans_of(readings)
    as_read = sum_over(probability, first, last, len(readings.drafts))
    for token in range(len(as_read)):
        as_read[token] = max(1 - as_read[token], 1e-4)
    lower, upper = np.empty(len(first)), np.empty(len(first))
    for c in range(len(first)):
        least = 1.0
        for token in range(first[c], last[c] + 1):
            least = min(least, as_read[token])
        log_odds = np.log(probability[c] + 1e-30) - np.log(least)
        lower[c], upper[c] = log_odds - width[c], log_odds + width[c]
    return as_read, lower, upper


@kernel
def _claim(readings: Readings, winners: Ints) -> Ints:
    """Give each winner in turn its tokens, if they are all still free. -1 marks the others."""
    holder, (first, last) = np.full(len(readings.drafts), -1, np.int64), spans_of(readings)
    for winner in winners:
        free = True
        for token in range(first[winner], last[winner] + 1):
            free &= holder[token] < 0
        if free:
            holder[first[winner] : last[winner] + 1] = winner
    return holder


@kernel
def _rivalled(readings: Readings, holder: Ints, lower: Floats, upper: Floats) -> NDArray[np.bool_]:
    """The tokens with a rival whose best case reaches the worst case of what stands."""
    rivalled, (first, last) = np.zeros(len(holder), np.bool_), spans_of(readings)
    for rival in range(len(first)):
        undominated = holder[first[rival]] != rival
        for token in range(first[rival], last[rival] + 1):
            undominated &= upper[rival] >= (lower[holder[token]] if holder[token] >= 0 else 0.0)
        for token in range(first[rival], last[rival] + 1):
            rivalled[token] |= undominated
    return rivalled


@kernel
def _stand(
    holder: Ints, rivalled: NDArray[np.bool_], as_read: Floats, probability: Floats,
    n_originals: int,
) -> tuple[Ints, Floats, NDArray[np.bool_]]:  # fmt: skip
    """List the winners and the tokens between them: ``standing``, ``chance`` and ``contested``."""
    standing, chance = np.empty(len(holder), np.int64), np.empty(len(holder))
    contested, n = np.zeros(len(holder), np.bool_), 0
    for token, won in enumerate(holder):
        if won < 0:
            standing[n], chance[n], n = token, as_read[token], n + 1
        elif token == 0 or won != holder[token - 1]:
            standing[n], chance[n], n = n_originals + won, probability[won], n + 1
        contested[n - 1] |= rivalled[token]
    return standing[:n], chance[:n], contested[:n]
