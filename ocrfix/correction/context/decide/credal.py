"""The credal rule: change what is dominated, and doubt what has rivals or fits nothing."""

from dataclasses import dataclass

import numpy as np

from ocrfix.arrays import Bools, Floats, Ints, Records
from ocrfix.correction.context.propose.candidates import Candidates, spans_of
from ocrfix.correction.context.section import Section
from ocrfix.correction.context.sources.channel import GUESS
from ocrfix.correction.context.spans import sum_over
from ocrfix.jit import kernel
from ocrfix.model.confusions import ConfusionTable

PRIOR_COUNT = 3.0
"""The observations that a confusion or a word counts for before any have been made."""


@dataclass(frozen=True)
class Decision:
    """The rows that make up the output, in order, with the first token of each.

    ``chance`` is the probability that a row is the best of those found for its span, and
    ``contested`` says that another is undominated too.
    """

    chosen: Ints
    first: Ints
    chance: Floats
    contested: Bools


def decide(section: Section) -> None:
    width = imprecision(section) + section.margin
    section.decision = credal_rule(section.candidates, section.probability, width)


def imprecision(section: Section) -> Floats:
    """How far each candidate's log odds can move, either way, within the set of models.

    The imprecise Dirichlet model puts a probability seen n times between n/(N+s) and
    (n+s)/(N+s), a factor (n+s)/n apart. A candidate rests on one such count for each of its
    changes, and on that of its rarest word.
    """
    support, table = section.estimate.support, section.channel.table
    width = _widths(section.candidates, section.measures, table, support, float(section.s))
    testimony = section.testimony
    return np.where(testimony.disputed, testimony.width, width) if testimony else width


@kernel
def _widths(
    candidates: Candidates, measures: Records, table: ConfusionTable, support: Floats, s: float
) -> Floats:
    widths = np.empty(len(candidates.odds))
    for c in range(len(widths)):
        now = measures[candidates.n_originals + c]
        seen = np.expm1(max(now.least_clean, 0.0)) + np.expm1(max(now.least_document, 0.0))
        widths[c] = np.log1p(s / (PRIOR_COUNT + seen))
    for i, change in enumerate(candidates.changes):
        seen = support[i] + (0.0 if change.confusion == GUESS else table[change.confusion].seen)
        widths[candidates.owner[i]] += np.log1p(s / (PRIOR_COUNT + seen))
    return widths


def credal_rule(candidates: Candidates, probability: Floats, width: Floats) -> Decision:
    """Replace each dominated span by the candidate that beats it by the widest worst-case ratio."""
    as_read, lower, upper = _bounds(candidates, probability, width)
    (winners,) = (lower > 0).nonzero()
    holder = _claim(candidates, winners[(-lower[winners]).argsort(kind="stable")])
    rivalled = _rivalled(candidates, holder, lower, upper)
    chosen, chance, contested = _list_chosen(
        holder, rivalled, as_read, probability, candidates.n_originals
    )
    return Decision(chosen, candidates.first[chosen], chance, contested)


@kernel
def _bounds(
    candidates: Candidates, probability: Floats, width: Floats
) -> tuple[Floats, Floats, Floats]:
    """The chance of each token as read, and each candidate's lower and upper log odds."""
    first, last = spans_of(candidates)
    as_read = sum_over(probability, first, last, len(candidates.drafts))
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
def _claim(candidates: Candidates, winners: Ints) -> Ints:
    """Give each winner in turn its tokens, if they are all still free. -1 marks the others."""
    holder, (first, last) = np.full(len(candidates.drafts), -1, np.int64), spans_of(candidates)
    for winner in winners:
        free = True
        for token in range(first[winner], last[winner] + 1):
            free &= holder[token] < 0
        if free:
            holder[first[winner] : last[winner] + 1] = winner
    return holder


@kernel
def _rivalled(candidates: Candidates, holder: Ints, lower: Floats, upper: Floats) -> Bools:
    """The tokens with a rival whose best case reaches the worst case of what stands."""
    rivalled, (first, last) = np.zeros(len(holder), np.bool_), spans_of(candidates)
    for rival in range(len(first)):
        undominated = holder[first[rival]] != rival
        for token in range(first[rival], last[rival] + 1):
            undominated &= upper[rival] >= (lower[holder[token]] if holder[token] >= 0 else 0.0)
        for token in range(first[rival], last[rival] + 1):
            rivalled[token] |= undominated
    return rivalled


@kernel
def _list_chosen(
    holder: Ints, rivalled: Bools, as_read: Floats, probability: Floats,
    n_originals: int,
) -> tuple[Ints, Floats, Bools]:  # fmt: skip
    """List the winners and the tokens between them: ``chosen``, ``chance`` and ``contested``."""
    chosen, chance = np.empty(len(holder), np.int64), np.empty(len(holder))
    contested, n = np.zeros(len(holder), np.bool_), 0
    for token, won in enumerate(holder):
        if won < 0:
            chosen[n], chance[n], n = token, as_read[token], n + 1
        elif token == 0 or won != holder[token - 1]:
            chosen[n], chance[n], n = n_originals + won, probability[won], n + 1
        contested[n - 1] |= rivalled[token]
    return chosen[:n], chance[:n], contested[:n]
