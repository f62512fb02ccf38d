"""The credal rule: change what is dominated, and doubt what has rivals or fits nothing."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ocrfix.correction.context.analysis import Analysis
from ocrfix.correction.context.mixture import Ints
from ocrfix.correction.context.spans import most_over
from ocrfix.jit import kernel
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
    readings, features = analysis.readings, analysis.features
    seen = np.append(analysis.rules["seen"], 0.0)[readings.changes["rule"]]
    of_rules = readings.per_candidate(np.log1p(s / (PRIOR_COUNT + seen + analysis.adapted.support)))
    word = sum(
        np.expm1(features[name][readings.candidates].clip(0))
        for name in ("least_clean", "least_document")
    )
    return of_rules + np.log1p(s / (PRIOR_COUNT + word))


def decide(analysis: Analysis, probability: Floats, width: Floats) -> Decision:
    """Replace each dominated span by the reading that beats it by the widest worst-case ratio."""
    readings, n_tokens = analysis.readings, analysis.stream.n_tokens
    first, last = readings.spans
    as_read = (1 - readings.per_token(probability)).clip(1e-4)
    log_odds = np.log(probability + 1e-30) - np.log(-most_over(-as_read, first, last))
    lower, upper = log_odds - width, log_odds + width
    winners = np.flatnonzero(lower > 0)
    holder = _claim(winners[np.argsort(-lower[winners], kind="stable")], first, last, n_tokens)
    opens = np.flatnonzero((holder < 0) | (np.diff(holder, prepend=-1) != 0))
    won = holder[opens]
    standing = np.where(won < 0, opens, won + readings.n_originals)
    # A rival is undominated if its best case reaches the worst case of what stands.
    bar = np.append(lower, 0.0)[holder]
    rivals = (upper >= most_over(bar, first, last)) & (holder[first] != np.arange(len(first)))
    contested = np.add.reduceat(readings.per_token(rivals.astype(float)), opens) > 0
    chance = np.where(won < 0, as_read[opens], np.append(probability, 0.0)[won])
    return Decision(standing, chance, contested, probability)


@kernel
def _claim(winners: Ints, first: Ints, last: Ints, n_tokens: int) -> Ints:
    """Give each winner in turn its tokens, if they are all still free. -1 marks the others."""
    holder = np.full(n_tokens, -1, np.int64)
    for winner in winners:
        free = True
        for token in range(first[winner], last[winner] + 1):
            free &= holder[token] < 0
        if free:
            holder[first[winner] : last[winner] + 1] = winner
    return holder
