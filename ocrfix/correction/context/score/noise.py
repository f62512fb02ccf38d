"""Where sure errors are few, a likely error is more often a rare word that is right."""

import numpy as np

from ocrfix.arrays import Floats, Records
from ocrfix.correction.context.propose.candidates import Candidates, spans_of
from ocrfix.correction.context.section import Section
from ocrfix.correction.context.spans import around
from ocrfix.jit import kernel

_SURE = 0.7
_NOISE_REACH, _NOISE_PRIOR = 1000.0, 60.0
"""Sure errors are counted over this many tokens, and the usual rate weighs as so many more."""
_USUAL_NOISE, _NOISE_WEIGHT = 0.01, 2.5
"""Without a ranker: the rate of sure errors below which changes need more, and how much more."""
_RANKED_SHARE, _RANKED_NOISE_WEIGHT = 0.5, 7.0
"""With a ranker, that rate is a share of the rate in training."""
_NOISY = 0.012
"""At this rate a text is no clean one, however bad the pairs were."""


def for_noise(section: Section) -> Floats:
    usual, weight = _USUAL_NOISE, _NOISE_WEIGHT
    if section.ranker:
        usual, weight = min(_RANKED_SHARE * section.ranker.noise, _NOISY), _RANKED_NOISE_WEIGHT
    sure = sure_errors(section.candidates, section.measures, section.probability)
    return _penalty(section.candidates, sure, usual, weight)


@kernel
def sure_errors(candidates: Candidates, measures: Records, probability: Floats) -> Floats:
    """For each token, 1 if it is confidently taken for a misreading of a far commoner word.

    Changes of spacing, punctuation and hyphens do not count: clean texts differ in those too.
    """
    sure = np.zeros(len(candidates.drafts))
    for r in range(candidates.n_originals, len(measures)):
        now, was = measures[r], measures[candidates.original[r]]
        if now.unigram - was.unigram > 2 and now.n_words == was.n_words:
            for token in range(candidates.first[r], candidates.last[r] + 1):
                sure[token] += probability[r - candidates.n_originals]
    for token in range(len(sure)):
        sure[token] = sure[token] > _SURE
    return sure


@kernel
def _penalty(candidates: Candidates, sure: Floats, usual: float, weight: float) -> Floats:
    """The log odds against each candidate, where sure errors are rarer than is ``usual``."""
    noise, shift = around(sure, _NOISE_REACH, usual, _NOISE_PRIOR), np.empty(len(candidates.odds))
    for c, token in enumerate(spans_of(candidates)[0]):
        itself = sure[token] / (_NOISE_PRIOR + min(len(sure), 2 * _NOISE_REACH))
        shift[c] = weight * np.log(min((noise[token] + itself) / usual, 1.0))
    return shift
