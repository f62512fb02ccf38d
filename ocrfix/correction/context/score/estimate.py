"""Learn from a document which confusions its engine makes, and where, by EM over the candidates."""

from typing import NamedTuple

import numpy as np

from ocrfix.arrays import Floats, Ints, Keys
from ocrfix.correction.context.features.terms import terms_of
from ocrfix.correction.context.propose.candidates import Candidates, spans_of
from ocrfix.correction.context.score.spelling import for_spelling
from ocrfix.correction.context.score.weights import CHANNEL_WEIGHT, weigh
from ocrfix.correction.context.section import Section
from ocrfix.correction.context.spans import most_shared, nearby, sum_over
from ocrfix.jit import kernel
from ocrfix.model.confusions import occurrences
from ocrfix.text.characters import SPACE, Symbols
from ocrfix.text.counts import numbered, pair_key

_ROUNDS = 3
_PRIOR_ERRORS, _LOCAL_PRIOR_ERRORS = 1.0, 0.5
"""The weight in misreadings of a confusion's prior, and of the document's rate in one place."""
_REACH = 1000.0
"""The tokens over which a misreading tells of others: type and print change within a volume."""


class Estimate(NamedTuple):
    """What the built-in weights say, once the confusions are fitted to the document.

    Attributes
    ----------
    rest, log_odds, posterior
        Each candidate's log odds without the channel and with it, and its probability.
    channel, local_channel
        The log probability of each candidate's changes, in the document and in its place.
    wrong
        The probability that each token is misread.
    p, support
        For each change, its probability in the document and how often others bear it out.
    """

    rest: Floats
    log_odds: Floats
    posterior: Floats
    channel: Floats
    local_channel: Floats
    wrong: Floats
    p: Floats
    support: Floats


def estimate(section: Section) -> None:
    section.terms = terms_of(section)
    log_odds = weigh(section.terms) + for_spelling(section)
    section.estimate = _fit(section.candidates, section.stream.symbols, section.keys, log_odds)


@kernel
def _fit(candidates: Candidates, symbols: Symbols, keys: Keys, rest: Floats) -> Estimate:
    """Fit the confusions to the document. ``rest`` is each candidate's log odds without them.

    A change gets no support from the same word elsewhere. Nor does it from changes beside the
    same letter, since that is how a spelling differs from a misreading: ``ae`` for ``aa``.
    """
    owner, (first, last), n_tokens = candidates.owner, spans_of(candidates), len(candidates.drafts)
    place, printed, prior = np.empty_like(owner), np.empty_like(owner), np.empty(len(owner))
    for i, change in enumerate(candidates.changes):
        place[i], printed[i], prior[i] = first[owner[i]], change.printed, change.p
    groups, chances = _groups(candidates, symbols, keys), occurrences(symbols, printed)
    p = local = support = prior
    for _ in range(_ROUNDS):
        posterior = _weigh(rest, local, owner, first, last, n_tokens)[2]
        p, local, support = _refit(groups, place, owner, posterior, prior, chances, n_tokens)
    channel = _weigh(rest, p, owner, first, last, n_tokens)[0]
    local_channel, log_odds, posterior = _weigh(rest, local, owner, first, last, n_tokens)
    wrong = sum_over(posterior, first, last, n_tokens)
    return Estimate(rest, log_odds, posterior, channel, local_channel, wrong, p, support)


@kernel
def _groups(candidates: Candidates, symbols: Symbols, keys: Keys) -> Ints:
    """Number the changes in four ways, as an array of shape (4, n_changes).

    Row 0 is by confusion alone; the others by confusion and word, symbol before and symbol after.
    Next to a space, the word stands in for the symbol.
    """
    n = len(candidates.changes)
    groups, keyed = np.empty((4, n), np.int64), np.empty((4, n), np.uint64)
    for i, change in enumerate(candidates.changes):
        confusion = candidates.same_change[i]
        word = keys[candidates.original[candidates.n_originals + candidates.owner[i]]]
        left, right = symbols[change.at - 1], symbols[change.at + change.length]
        groups[0, i], keyed[1, i] = confusion, pair_key(confusion, word)
        keyed[2, i] = pair_key(confusion, left) if left > SPACE else keyed[1, i]
        keyed[3, i] = pair_key(confusion, right) if right > SPACE else keyed[1, i]
    for row in range(1, 4):
        for i, number in enumerate(numbered(keyed[row])):
            groups[row, i] = number
    return groups


@kernel
def _weigh(
    rest: Floats, p: Floats, owner: Ints, first: Ints, last: Ints, n_tokens: int
) -> tuple[Floats, Floats, Floats]:
    """Each candidate's channel, log odds and posterior, given the probability of each change."""
    channel, log_odds, odds = np.zeros(len(rest)), np.empty(len(rest)), np.empty(len(rest))
    for i in range(len(p)):
        channel[owner[i]] += np.log(p[i])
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
    groups: Ints, place: Ints, owner: Ints, posterior: Floats, prior: Floats, chances: Floats,
    n_tokens: int,
) -> tuple[Floats, Floats, Floats]:  # fmt: skip
    """Each change's probability in the document and in its place, and its support.

    Support is the expected count of its confusion, less that of the largest of its other groups.
    """
    n, made, local_share = len(owner), np.empty(len(owner)), min(1.0, 2 * _REACH / n_tokens)
    for i in range(n):
        made[i] = posterior[owner[i]]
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
