"""Leave passages in another language alone: the sources would turn their words into others."""

import numpy as np

from ocrfix.arrays import Floats
from ocrfix.correction.context.section import Section
from ocrfix.correction.context.spans import most_over
from ocrfix.jit import kernel

_AGAINST_FOREIGN, _NEGLIGIBLE = 8.0, 0.05
_ENTER, _LEAVE = 5e-4, 0.08
"""The chance that a foreign passage starts at a token, and that one ends."""
_COMMON = 1e-4
_COMMON_ABROAD, _COMMON_AT_HOME, _PRIOR_WORDS = 0.1, 0.7, 200
"""The share of common words in another language, and in this one before any have been counted."""
_UNKNOWN_WEIGHT = 0.5


def for_foreign(section: Section) -> Floats | float:
    if not section.language.sources.clean:
        return 0.0
    chance = most_over(foreign_chance(section), *section.candidates.spans)
    return -np.interp(chance, (_NEGLIGIBLE, 1), (0, _AGAINST_FOREIGN))


def foreign_chance(section: Section) -> Floats:
    """For each token, the chance that its passage lacks the language's common words.

    Garbled text lacks them too, so a word that no source has counts for less than a rare one.
    Names and numbers do not count.
    """
    as_read, profiled = section.measures[: section.stream.n_tokens], section.profiled
    words, is_common = section.language.words, np.zeros(len(section.language.words.key), bool)
    for source in section.language.sources.clean:
        # In a list without frequencies every word is as good as common.
        is_common |= source.counts[words.key] > min(_COMMON * source.size, source.common / 10)
    token = section.stream.starts.searchsorted(words.start, "right") - 1
    common = np.bincount(token, ~is_common, len(as_read)) == 0
    common &= as_read["small"] + as_read["capitals"] > 1
    if profiled:
        common |= profiled.mended | profiled.is_respelled
    rare = ~common & (as_read["small"] > 1) & (as_read["capitals"] + as_read["digits"] == 0)
    n_common = np.count_nonzero(common)
    usual = (n_common + _PRIOR_WORDS * _COMMON_AT_HOME) / (n_common + rare.sum() + _PRIOR_WORDS)
    ratio, against = np.ones(len(as_read)), (1 - _COMMON_ABROAD) / (1 - usual)
    ratio[common] = _COMMON_ABROAD / usual
    ratio[rare] = np.where(as_read["unlisted"][rare] == 0, against, against**_UNKNOWN_WEIGHT)
    return _smoothed(ratio, _ENTER, _LEAVE)


@kernel
def _smoothed(ratio: Floats, enter: float, leave: float) -> Floats:
    """Forward and backward through two states, given the likelihood ratios for the second."""
    chance, odds = np.empty(len(ratio)), enter / leave
    for t in range(len(ratio)):
        odds = chance[t] = ratio[t] * (enter + odds * (1 - leave)) / (1 - enter + odds * leave)
    after = 1.0
    for t in range(len(ratio) - 1, -1, -1):
        odds, after = chance[t] * after, after * ratio[t]
        chance[t] = odds / (1 + odds)
        after = (leave + (1 - leave) * after) / (1 - enter + enter * after)
    return chance
