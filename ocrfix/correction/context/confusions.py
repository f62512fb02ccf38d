"""Learn from a document which confusions its engine makes, and where, by EM over the candidates."""

from dataclasses import dataclass

import numpy as np

from ocrfix.correction.context.proposals import Readings
from ocrfix.correction.context.search import Ints
from ocrfix.jit import kernel
from ocrfix.model.context.characters import SPACE, Symbols
from ocrfix.model.context.rules import BITS
from ocrfix.model.context.tally import Floats, Keys, Tally, joined, numbered

ROUNDS = 4
PRIOR_ERRORS = 1.0
"""A rule's prior weighs as much as this many misreadings in the document."""
LOCAL_PRIOR_ERRORS = 0.5
REACH = 1000.0
"""The distance in tokens over which nearby evidence fades to a third."""
NEAR = 15.0


@dataclass(frozen=True)
class Adapted:
    """The outcome for each candidate, token and change."""

    log_odds: Floats
    posterior: Floats
    channel: Floats
    local_channel: Floats
    wrong: Floats
    p: Floats
    support: Floats


def posteriors(readings: Readings, log_odds: Floats) -> Floats:
    """The probability of each candidate against the text as read and the candidates it overlaps."""
    chosen = readings.candidates
    odds = np.exp(log_odds.clip(-60, 60))
    first, last = readings.first[chosen], readings.last[chosen]
    return odds / (1 + most_over(sum_over(odds, first, last, len(readings.drafts)), first, last))


def adapt(readings: Readings, symbols: Symbols, keys: Keys, rest: Floats, weight: float) -> Adapted:
    """Fit each rule's probability to the document, leaving out the word that is being judged.

    ``rest`` is each candidate's log odds without the channel, which counts ``weight`` times.
    """
    changes, makers, n_tokens = readings.changes, readings.makers, len(readings.drafts)
    n = readings.n_candidates
    first, last = readings.first[readings.candidates], readings.last[readings.candidates]
    place = first[makers].astype(np.float64)
    rule = numbered(joined(changes["read"], changes["printed"]))
    word = numbered(joined(rule, keys[readings.original[readings.candidates]][makers]))
    # A spelling differs from a misreading in that it is tied to the letters beside it.
    company = [word]
    for side, at in enumerate((changes["at"] - 1, changes["at"] + changes["length"])):
        beside = np.where(symbols[at] > SPACE, symbols[at], -1 - word)
        company.append(numbered(joined(2 * rule + side, beside)))
    chances = occurrences(symbols, changes["printed"])
    nearby_share = min(1.0, 2 * REACH / n_tokens)
    prior = changes["p"]
    channel = local_channel = np.bincount(makers, np.log(prior), n)
    for _ in range(ROUNDS):
        posterior = posteriors(readings, rest + weight * local_channel)
        made = posterior[makers]
        others = (np.bincount(rule, made)[rule] - np.max([np.bincount(c, made)[c] for c in company], 0)).clip(0)
        p = (others + PRIOR_ERRORS) / (chances + others + PRIOR_ERRORS / prior)
        near = (nearby(rule, place, made, REACH) - np.max([nearby(c, place, made, REACH) for c in company], 0)).clip(0)
        local = (near + LOCAL_PRIOR_ERRORS) / (chances * nearby_share + near + LOCAL_PRIOR_ERRORS / p)
        channel, local_channel = np.bincount(makers, np.log(p), n), np.bincount(makers, np.log(local), n)
    log_odds = rest + weight * local_channel
    posterior = posteriors(readings, log_odds)
    wrong = sum_over(posterior, first, last, n_tokens)
    return Adapted(log_odds, posterior, channel, local_channel, wrong, p, others)


def around(values: Floats, reach: float, usual: float = 0.0, weight: float = 1e-9) -> Floats:
    """For each token, the mean of the other tokens' values, fading with distance.

    The ``usual`` value is mixed in with the ``weight`` of so many tokens.
    """
    return _around(values, np.exp(-1 / reach), usual, weight)


def occurrences(symbols: Symbols, packed: Ints) -> Floats:
    """How often each packed string of up to three symbols occurs; the empty one is everywhere."""
    one = symbols.astype(np.int64)
    two = one[:-1] | one[1:] << BITS
    grams = np.concatenate((one, two, two[:-1] | one[2:] << 2 * BITS))
    spread = np.uint64(0x9E3779B97F4A7C15)
    tally = Tally.of(grams.view(np.uint64) * spread)
    return np.where(packed == 0, len(symbols), tally[packed.astype(np.uint64) * spread])


@kernel
def _around(values: Floats, fade: float, usual: float, weight: float) -> Floats:
    sums, weights = np.full(len(values), usual * weight), np.full(len(values), weight)
    for direction in (1, -1):
        held = count = 0.0
        for i in range(len(values)):
            token = i if direction > 0 else len(values) - 1 - i
            sums[token] += held
            weights[token] += count
            held, count = (held + values[token]) * fade, (count + 1) * fade
    return sums / weights


@kernel
def nearby(group: Ints, place: Floats, values: Floats, reach: float) -> Floats:
    """For each item, the sum of the others of its group, fading with distance.

    ``place`` must not decrease, and groups are numbered below the number of items.
    """
    sums = np.zeros(len(group))
    for direction in (1, -1):
        held, where = np.zeros(len(group)), np.zeros(len(group))
        for i in range(len(group)):
            item = i if direction > 0 else len(group) - 1 - i
            g = group[item]
            if held[g] > 0:
                held[g] *= np.exp(-abs(place[item] - where[g]) / reach)
            sums[item] += held[g]
            held[g], where[g] = held[g] + values[item], place[item]
    return sums


@kernel
def sum_over(values: Floats, first: Ints, last: Ints, n_tokens: int) -> Floats:
    """For each token, the sum of the values of the spans that cover it."""
    sums = np.zeros(n_tokens)
    for i in range(len(values)):
        for token in range(first[i], last[i] + 1):
            sums[token] += values[i]
    return sums


@kernel
def most_over(values: Floats, first: Ints, last: Ints) -> Floats:
    """For each span, the largest value among its tokens."""
    most = np.empty(len(first))
    for i in range(len(first)):
        most[i] = values[first[i]]
        for token in range(first[i] + 1, last[i] + 1):
            most[i] = max(most[i], values[token])
    return most
