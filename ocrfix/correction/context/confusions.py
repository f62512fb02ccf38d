"""Learn from a document which confusions its engine makes, and where, by EM over the candidates."""

from dataclasses import dataclass

import numpy as np

from ocrfix.correction.context.mixture import Ints, Records
from ocrfix.correction.context.proposals import Readings
from ocrfix.correction.context.spans import most_over, nearby, sum_over
from ocrfix.jit import kernel
from ocrfix.model.context.characters import SPACE, Symbols
from ocrfix.model.context.rules import BITS, MAX_RULE
from ocrfix.model.context.tally import Floats, Keys, Tally, joined, numbered, pair_key, salted

CHANNEL_WEIGHT = 0.47
"""The weight of the log probability that the engine made a candidate's changes."""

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
    changes, makers, (first, last) = readings.changes, readings.makers, readings.spans
    as_read = keys[readings.original[readings.candidates]]
    word = numbered(joined(readings.rule_numbers, as_read[makers]))
    before, after = _company(changes, readings.rule_numbers, word, symbols)
    groups = np.array([readings.rule_numbers, word, numbered(before), numbered(after)])
    place, n_tokens = first[makers], readings.n_tokens
    chances = occurrences(symbols, changes["printed"].copy())
    local_chances = chances * min(1.0, 2 * _REACH / n_tokens)
    local = prior = changes["p"].copy()
    for _ in range(_ROUNDS):
        posterior = _weigh(rest, local, makers, first, last, n_tokens)[2]
        p, local, support = _refit(groups, place, posterior[makers], prior, chances, local_chances)
    local_channel, log_odds, posterior = _weigh(rest, local, makers, first, last, n_tokens)
    channel, wrong = readings.per_candidate(np.log(p)), readings.per_token(posterior)
    return Adapted(log_odds, posterior, channel, local_channel, wrong, p, support)


@kernel
def _company(changes: Records, rule: Ints, word: Ints, symbols: Symbols) -> tuple[Keys, Keys]:
    """Keys for each change's rule with the symbol before it, and after it. A gap is its word."""
    before, after = np.empty(len(changes), np.uint64), np.empty(len(changes), np.uint64)
    for i in range(len(changes)):
        left, right = symbols[changes[i].at - 1], symbols[changes[i].at + changes[i].length]
        before[i] = pair_key(rule[i], left if left > SPACE else -word[i])
        after[i] = pair_key(rule[i], right if right > SPACE else -word[i])
    return before, after


@kernel
def _weigh(
    rest: Floats, p: Floats, makers: Ints, first: Ints, last: Ints, n_tokens: int
) -> tuple[Floats, Floats, Floats]:
    """Each candidate's channel, log odds and posterior, given the probability of each change."""
    channel, log_odds, odds = np.zeros(len(rest)), np.empty(len(rest)), np.empty(len(rest))
    for i in range(len(p)):
        channel[makers[i]] += np.log(p[i])
    for c in range(len(rest)):
        log_odds[c] = rest[c] + CHANNEL_WEIGHT * channel[c]
        odds[c] = np.exp(min(log_odds[c], 60.0))
    posterior = most_over(sum_over(odds, first, last, n_tokens), first, last)
    for c in range(len(rest)):
        posterior[c] = odds[c] / (1 + posterior[c])
    return channel, log_odds, posterior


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
