"""Learn from a document which confusions its engine makes, and where, by EM over the candidates."""

from typing import NamedTuple

import numpy as np

from ocrfix.correction.context.mixture import Ints
from ocrfix.correction.context.proposals import Readings, spans_of
from ocrfix.correction.context.spans import most_shared, nearby, sum_over
from ocrfix.jit import kernel
from ocrfix.model.context.characters import SPACE, Symbols
from ocrfix.model.context.rules import BITS, MAX_RULE
from ocrfix.model.context.tally import SLOT, Floats, Keys, numbered, pair_key, slot_of

CHANNEL_WEIGHT = 0.47
"""The weight of the log probability that the engine made a candidate's changes."""

_ROUNDS = 3
_PRIOR_ERRORS, _LOCAL_PRIOR_ERRORS = 1.0, 0.5
"""The weight in misreadings of a rule's prior, and of the document's rate in one place."""
_REACH = 1000.0
"""The tokens over which a misreading tells of others: type and print change within a volume."""


class Adapted(NamedTuple):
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


@kernel
def adapt(readings: Readings, symbols: Symbols, keys: Keys, rest: Floats) -> Adapted:
    """Fit each rule's probability to the document. ``rest`` is the log odds without the channel.

    A change gets no support from the same word elsewhere. Nor does it from changes beside the
    same letter, since that is how a spelling differs from a misreading: ``ae`` for ``aa``.
    """
    makers, (first, last), n_tokens = readings.makers, spans_of(readings), len(readings.drafts)
    place, printed, prior = np.empty_like(makers), np.empty_like(makers), np.empty(len(makers))
    for i, change in enumerate(readings.changes):
        place[i], printed[i], prior[i] = first[makers[i]], change.printed, change.p
    groups, chances = _groups(readings, symbols, keys), occurrences(symbols, printed)
    p = local = support = prior
    for _ in range(_ROUNDS):
        posterior = _weigh(rest, local, makers, first, last, n_tokens)[2]
        p, local, support = _refit(groups, place, makers, posterior, prior, chances, n_tokens)
    channel = _weigh(rest, p, makers, first, last, n_tokens)[0]
    local_channel, log_odds, posterior = _weigh(rest, local, makers, first, last, n_tokens)
    wrong = sum_over(posterior, first, last, n_tokens)
    return Adapted(log_odds, posterior, channel, local_channel, wrong, p, support)


@kernel
def _groups(readings: Readings, symbols: Symbols, keys: Keys) -> Ints:
    """Number the changes by rule, and by rule with word, symbol before and symbol after.

    Beside a gap, the word stands for the symbol.
    """
    n = len(readings.changes)
    groups, company = np.empty((4, n), np.int64), np.empty((4, n), np.uint64)
    for i, change in enumerate(readings.changes):
        rule = readings.rule_numbers[i]
        word = keys[readings.original[readings.n_originals + readings.makers[i]]]
        left, right = symbols[change.at - 1], symbols[change.at + change.length]
        groups[0, i], company[1, i] = rule, pair_key(rule, word)
        company[2, i] = pair_key(rule, left) if left > SPACE else company[1, i]
        company[3, i] = pair_key(rule, right) if right > SPACE else company[1, i]
    for row in range(1, 4):
        for i, number in enumerate(numbered(company[row])):
            groups[row, i] = number
    return groups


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
    posterior = most_shared(odds, first, last, n_tokens)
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
    groups: Ints, place: Ints, makers: Ints, posterior: Floats, prior: Floats, chances: Floats,
    n_tokens: int,
) -> tuple[Floats, Floats, Floats]:  # fmt: skip
    """Each change's probability in the document and in its place, and its support.

    Row 0 of ``groups`` is the rule; of each later row's group, the largest is left out.
    """
    n, made, local_share = len(makers), np.empty(len(makers)), min(1.0, 2 * _REACH / n_tokens)
    for i in range(n):
        made[i] = posterior[makers[i]]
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
        local[i] /= chances[i] * local_share + near + _LOCAL_PRIOR_ERRORS / p[i]
    return p, local, support


@kernel
def occurrences(symbols: Symbols, packed: Ints) -> Floats:
    """How often each packed string occurs in a text. The empty one occurs everywhere."""
    slots = np.zeros((MAX_RULE + 1) * len(packed) + 1, SLOT)
    counts, found = np.zeros(len(slots)), np.empty(len(packed))
    for string in packed:
        for length in range(1, MAX_RULE + 1):
            key = pair_key(0, string & (1 << BITS * length) - 1)
            slots[slot_of(slots, key)].key = key
    for start in range(len(symbols)):
        string = np.int64(0)
        for i in range(min(MAX_RULE, len(symbols) - start)):
            string |= np.int64(symbols[start + i]) << BITS * i
            at = slot_of(slots, pair_key(0, string))
            if not slots[at].key:  # No string starts like this.
                break
            counts[at] += 1
    for i, string in enumerate(packed):
        found[i] = counts[slot_of(slots, pair_key(0, string))] if string else len(symbols)
    return found
