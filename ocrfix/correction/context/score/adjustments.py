"""Shifts of the log odds for evidence that the ranker was not fitted on, or has too little of."""

import copy
from collections.abc import Callable

import numpy as np

from ocrfix.arrays import Floats
from ocrfix.correction.context.features.measures import measure
from ocrfix.correction.context.propose.accents import for_final_accents
from ocrfix.correction.context.propose.marks import for_marks
from ocrfix.correction.context.score.estimate import estimate
from ocrfix.correction.context.score.facts import for_capitals, for_compounds, for_names_and_numbers
from ocrfix.correction.context.score.foreign import for_foreign
from ocrfix.correction.context.score.noise import for_noise
from ocrfix.correction.context.score.spelling import for_profile, for_spelling_with_ranker
from ocrfix.correction.context.section import Section
from ocrfix.correction.context.spans import most_over, most_shared
from ocrfix.text.counts import joined
from ocrfix.text.words import words_in

_BY_CONFIDENCE = (0.85, 0.96), (1.8, -0.6)
_BY_RANK = (0.15, 0.5), (1.8, -0.3)
"""The log odds for a change, between two confidences of the engine and between two quantiles."""
_TO_LEXICON, _FROM_LEXICON = 3.0, 30.0
"""The log odds for a change that makes a word of the lexicon, and against one that loses one."""
_MISFIT_CAUTION = 1.5
"""The extra log odds that a change needs in a document that the model does not fit."""
_LEAST_RANKED = 0.005
"""The text as read keeps this chance: a ranker's rivals can claim certainty without having it."""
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
    for_profile,
    for_spelling_with_ranker,
    for_final_accents,
    for_marks,
    for_capitals,
    for_compounds,
    for_foreign,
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
    spans, probability = (*section.candidates.spans, section.stream.n_tokens), section.probability
    least = _LEAST_RANKED if section.ranker else 1e-4
    as_read = np.maximum(1 - most_shared(probability, *spans), least)
    shifted = probability * np.exp(np.minimum(shift, 60))
    section.probability = shifted / (as_read + most_shared(shifted, *spans))
