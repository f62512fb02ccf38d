"""Shifts of the log odds for evidence that the ranker was not fitted on, or has too little of."""

import copy
import re
from collections.abc import Callable

import numpy as np

from ocrfix.arrays import Floats
from ocrfix.correction.context.features.measures import measure
from ocrfix.correction.context.propose.candidates import Candidates, spans_of
from ocrfix.correction.context.score.estimate import estimate
from ocrfix.correction.context.score.noise import for_noise
from ocrfix.correction.context.section import Section
from ocrfix.correction.context.spans import most_over, most_shared
from ocrfix.jit import kernel
from ocrfix.text.characters import (
    DIGIT,
    TRAITS,
    Symbols,
    Traits,
)
from ocrfix.text.counts import joined
from ocrfix.text.words import words_in

_BY_CONFIDENCE = (0.85, 0.96), (1.8, -0.6)
_BY_RANK = (0.15, 0.5), (1.8, -0.3)
"""The log odds for a change, between two confidences of the engine and between two quantiles."""
_DELICATE = re.compile(
    r"""(?=[A-Zivx])\b(?:                        # The first letter rules out most places.
        Ma?c[A-Z]                               # McAdam
        | (?:[IVXLCDM]{2,}|[ivx]{2,}(?=\.))\b   # Roman numerals
        | [A-Z]{1,3}\d+[A-Z]?\b                 # B12, H2O
        | (?:Mrs?|Ms|Dr|St|Mme|Hr|Fr|Sr|Prof)\.?\ [A-Z]
    )""",
    re.VERBOSE,
)
_AGAINST_DELICATE, _AGAINST_NEW_NUMBER = 4.5, 8.0
"""The log odds against changing such a token, and against running two numbers into one."""
_TO_LEXICON, _FROM_LEXICON = 3.0, 30.0
"""The log odds for a change that makes a word of the lexicon, and against one that loses one."""
_MISFIT_CAUTION = 1.5
"""The extra log odds that a change needs in a document that the model does not fit."""
_ADDED_LIST_WEIGHT = 0.5
"""How much a ranker heeds a word list that it was not fitted with."""


def for_confidence(section: Section) -> Floats | float:
    """Engines differ in scale, so a word is unsure only if it is so for its document too."""
    confidence = section.stream.confidence
    known = ~np.isnan(confidence)
    shift, values = np.zeros(len(confidence)), confidence[known]
    if not len(values) or values.min() == values.max():
        return 0.0
    rank = np.searchsorted(np.sort(values), values, "right") / len(values)
    shift[known] = np.minimum(np.interp(values, *_BY_CONFIDENCE), np.interp(rank, *_BY_RANK))
    return most_over(shift, *section.candidates.spans)


def for_review(section: Section) -> Floats | float:
    """A reviewer who met the same text as read chose this candidate, or something else."""
    reviewed, keys, candidates = section.reviewed, section.keys, section.candidates
    if not reviewed:
        return 0.0
    as_read = keys[candidates.original[candidates.proposed]]
    agreed = reviewed[joined(as_read, keys[candidates.proposed])]
    return np.log((agreed + 0.1) / (np.maximum(reviewed[as_read] - agreed, 0) + 0.1))


def for_names_and_numbers(section: Section) -> Floats:
    """A model has too few examples of these to know better than the engine."""
    candidates, stream = section.candidates, section.stream
    delicate = np.zeros(stream.n_tokens)
    delicate[stream.tokens_matching(_DELICATE)] = _AGAINST_DELICATE
    against = most_over(delicate, *candidates.spans)
    _guard_numbers(against, candidates, stream.symbols, TRAITS)
    return -against


def for_lexicon(section: Section) -> Floats | float:
    """By the gain in the share of a candidate's letters that are in words of the user's lexicon."""
    candidates, lexicon = section.candidates, section.lexicon
    if not lexicon:
        return 0.0
    words = words_in(candidates.symbols, section.language.count)
    owner = np.searchsorted(candidates.bounds, words.start, "right") - 1
    letters = (words.end - words.start).astype(float)
    listed = np.bincount(owner, letters * (lexicon[words.key] > 0), len(candidates.first))
    share = listed / np.maximum(np.bincount(owner, letters, len(candidates.first)), 1)
    gain = (share - share[candidates.original])[candidates.proposed]
    return gain * np.where(gain > 0, _TO_LEXICON, _FROM_LEXICON)


def for_added_list(section: Section) -> Floats | float:
    """What the built-in weights make of a word list that the ranker was not fitted with."""
    languages = section.languages
    if languages.without_lexicon is languages.measuring:
        return 0.0
    fuller = copy.copy(section)
    fuller.languages = languages._replace(measuring=languages.without_lexicon)
    measure(fuller)
    estimate(fuller)
    return _ADDED_LIST_WEIGHT * (fuller.estimate.log_odds - section.estimate.log_odds)


def for_misfit(section: Section) -> float:
    return -_MISFIT_CAUTION if section.unfit and not section.language.sources.clean else 0.0


ADJUSTMENTS: list[Callable[[Section], Floats | float]] = [
    for_noise,
    for_confidence,
    for_review,
    for_names_and_numbers,
    for_lexicon,
    for_added_list,
    for_misfit,
]
"""Each gives log odds to add, for each candidate or for all alike."""


def adjust(section: Section) -> None:
    shift = np.zeros(section.candidates.n_candidates)
    for adjustment in ADJUSTMENTS:
        shift += adjustment(section)
    section.probability = _shifted(section.candidates, section.probability, shift)


@kernel
def _shifted(candidates: Candidates, probability: Floats, log_odds: Floats) -> Floats:
    """Each candidate's probability, once its log odds against the text as read have moved."""
    first, last = spans_of(candidates)
    shifted = most_shared(probability, first, last, len(candidates.drafts))
    for c in range(len(shifted)):
        factor, kept = np.exp(min(log_odds[c], 60.0)), max(1 - shifted[c], 1e-4)
        shifted[c] = probability[c] * factor / (kept + (1 - kept) * factor)
    return shifted


@kernel
def _guard_numbers(
    against: Floats, candidates: Candidates, symbols: Symbols, traits: Traits
) -> None:
    """A number may have been read with a speck in it, but "3.5" is not "35"."""
    for i, change in enumerate(candidates.changes):
        if not change.printed and traits[symbols[change.at + change.length]].kind == DIGIT:
            before = traits[symbols[change.at - 1]].kind, traits[symbols[change.at - 2]].kind
            against[candidates.owner[i]] += _AGAINST_NEW_NUMBER * (DIGIT in before)
