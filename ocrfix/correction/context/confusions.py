"""Learn from a document which confusions its engine makes, and where, by EM over the candidates."""

from dataclasses import dataclass

import numpy as np

from ocrfix.correction.context.mixture import Ints
from ocrfix.correction.context.odds import CHANNEL_WEIGHT
from ocrfix.correction.context.proposals import Readings
from ocrfix.correction.context.spans import nearby
from ocrfix.jit import kernel
from ocrfix.model.context.characters import SPACE, Symbols
from ocrfix.model.context.rules import BITS, MAX_RULE
from ocrfix.model.context.tally import Floats, Keys, Tally, joined, numbered, salted

_ROUNDS = 3
_BLOCK = 1 << 17
_PRIOR_ERRORS, _LOCAL_PRIOR_ERRORS = 1.0, 0.5
"""The weight in misreadings of a rule's prior, and of the document's rate in one place."""
_REACH = 1000.0
"""The tokens over which a misreading tells of others: type and print change within a volume."""


@dataclass(frozen=True)
class Adapted:
    """What EM found.

    Attributes
    ----------
    log_odds, posterior
        Of each candidate against the text as read.
    channel, local_channel
        The log probability of each candidate's changes, in the document and in its place.
    wrong
        The probability that each token is misread.
    p, support
        For each change, its probability in the document and how often others bear it out.
    """

    log_odds: Floats
    posterior: Floats
    channel: Floats
    local_channel: Floats
    wrong: Floats
    p: Floats
    support: Floats


def adapt(readings: Readings, symbols: Symbols, keys: Keys, rest: Floats) -> Adapted:
    """Fit each rule's probability to the document. ``rest`` is the log odds without the channel.

    A change gets no support from the same word elsewhere. Nor does it from changes beside the
    same letter, since that is how a spelling differs from a misreading: ``ae`` for ``aa``.
    """
    changes, makers, rule = readings.changes, readings.makers, readings.rule_numbers
    word = numbered(joined(rule, keys[readings.original[readings.candidates]][makers]))
    company = [word]
    for at in (changes["at"] - 1, changes["at"] + changes["length"]):
        company.append(numbered(joined(rule, np.where(symbols[at] > SPACE, symbols[at], -word))))
    groups, place = np.array([rule, *company]), readings.first[readings.candidates][makers]
    chances = occurrences(symbols, changes["printed"].copy())
    local_chances = chances * min(1.0, 2 * _REACH / readings.n_tokens)
    local = prior = changes["p"].copy()
    for _ in range(_ROUNDS):
        posterior = _posterior(
            readings, rest + CHANNEL_WEIGHT * readings.per_candidate(np.log(local))
        )
        p, local, support = _refit(groups, place, posterior[makers], prior, chances, local_chances)
    channel, local_channel = (readings.per_candidate(np.log(each)) for each in (p, local))
    log_odds = rest + CHANNEL_WEIGHT * local_channel
    posterior = _posterior(readings, log_odds)
    wrong = readings.per_token(posterior)
    return Adapted(log_odds, posterior, channel, local_channel, wrong, p, support)


def _posterior(readings: Readings, log_odds: Floats) -> Floats:
    odds = np.exp(np.minimum(log_odds, 60))
    return odds / (1 + readings.overlapping(odds))


@kernel
def _sums(group: Ints, place: Ints, made: Floats) -> tuple[Floats, Floats]:
    """For each change, how often its group is made in all, and how often by others nearby."""
    by_group, total = np.zeros(len(made)), np.empty(len(made))
    for i in range(len(made)):
        by_group[group[i]] += made[i]
    for i in range(len(made)):
        total[i] = by_group[group[i]]
    return total, nearby(group, place, made, _REACH)


@kernel
def _refit(
    groups: Ints, place: Ints, made: Floats, prior: Floats, chances: Floats, local_chances: Floats
) -> tuple[Floats, Floats, Floats]:
    """Each change's probability in the document and in its place, and its support.

    Row 0 of ``groups`` is the rule; of each later row's group, the largest is left out.
    """
    n = len(made)
    total, close = _sums(groups[0], place, made)
    most_total, most_close = np.zeros(n), np.zeros(n)
    for row in range(1, len(groups)):
        own_total, own_close = _sums(groups[row], place, made)
        for i in range(n):
            most_total[i] = max(most_total[i], own_total[i])
            most_close[i] = max(most_close[i], own_close[i])
    support, p, local = np.empty(n), np.empty(n), np.empty(n)
    for i in range(n):
        support[i], near = max(total[i] - most_total[i], 0.0), max(close[i] - most_close[i], 0.0)
        p[i] = (support[i] + _PRIOR_ERRORS) / (chances[i] + support[i] + _PRIOR_ERRORS / prior[i])
        local[i] = near + _LOCAL_PRIOR_ERRORS
        local[i] /= local_chances[i] + near + _LOCAL_PRIOR_ERRORS / p[i]
    return p, local, support


def occurrences(symbols: Symbols, packed: Ints) -> Floats:
    """How often each packed string occurs in a text. The empty one occurs everywhere."""
    counts = np.zeros(len(packed))
    for start in range(0, len(symbols), _BLOCK):
        grams = _grams(symbols[start : start + _BLOCK + MAX_RULE - 1])
        counts += Tally.of(salted(grams, 0))[salted(packed.view(np.uint64), 0)]
    return np.where(packed == 0, len(symbols), counts)


@kernel
def _grams(symbols: Symbols) -> Keys:
    """The packed strings that start in the first ``_BLOCK`` symbols."""
    grams, n = np.empty(MAX_RULE * len(symbols), np.uint64), 0
    for start in range(min(len(symbols), _BLOCK)):
        key = np.int64(0)
        for i in range(min(MAX_RULE, len(symbols) - start)):
            key |= np.int64(symbols[start + i]) << BITS * i
            grams[n], n = key, n + 1
    return grams[:n]
