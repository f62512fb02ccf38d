"""From measurements to probabilities: for each candidate, and for each word that stands."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ocrfix.correction.context.analysis import Analysis
from ocrfix.correction.context.decision import Decision
from ocrfix.correction.context.mixture import Records
from ocrfix.correction.context.proposals import Readings, spans_of
from ocrfix.correction.context.ranking import candidate_features, standing_features, token_features
from ocrfix.correction.context.spans import around, most_over, most_shared
from ocrfix.jit import kernel
from ocrfix.model.context.model import Ranker
from ocrfix.model.context.table import Matrix
from ocrfix.model.context.tally import Floats, Tally, joined

_SURE = 0.7
_NOISE_REACH, _NOISE_PRIOR = 1000.0, 30.0
"""Sure errors are counted over this many tokens, and the usual rate weighs as so many more."""
_USUAL_NOISE, _NOISE_WEIGHT = 0.003, 2.0
"""Without a ranker: the rate of sure errors below which changes need more, and how much more."""
_RANKED_SHARE, _RANKED_NOISE_WEIGHT = 0.5, 7.0
"""With a ranker, that rate is a share of the rate in training."""
_NOISY = 0.012
"""At this rate a text is no clean one, however bad the pairs were."""

_BY_CONFIDENCE = (0.85, 0.96), (1.8, -0.6)
_BY_RANK = (0.15, 0.5), (1.8, -0.3)
"""The log odds for a change, between two confidences of the engine and between two quantiles."""


def sigmoid(log_odds: Floats) -> Floats:
    return 1 / (1 + np.exp(np.minimum(-log_odds, 60)))


def logit(p: Floats, least: float) -> Floats:
    """Log odds, with probabilities kept ``least`` away from 0 and 1."""
    p = np.minimum(np.maximum(p, least), 1 - least)
    return np.log(p / (1 - p))


def choice_start(analysis: Analysis) -> Floats:
    """The log odds that the ranker's ``choice`` trees correct: the built-in weighing."""
    return logit(analysis.adapted.posterior, 1e-4)


def doubt_start(decision: Decision) -> Floats:
    """The log odds that the ranker's ``doubt`` trees correct."""
    return logit(decision.chance, 0.05)


def exclusive(readings: Readings, probability: Floats) -> Floats:
    """Scale down candidates that overlap and together claim more than certainty."""
    return probability / np.maximum(
        1.0, most_shared(probability, *readings.spans, readings.n_tokens)
    )


@kernel
def sure_errors(readings: Readings, measures: Records, probability: Floats) -> Floats:
    """For each token, 1 if it is confidently taken for a misreading of a far commoner word.

    Changes of spacing, punctuation and hyphens do not count: clean texts differ in those too.
    """
    sure = np.zeros(len(readings.drafts))
    for r in range(readings.n_originals, len(measures)):
        now, was = measures[r], measures[readings.original[r]]
        if now.unigram - was.unigram > 2 and now.n_words == was.n_words:
            for token in range(readings.first[r], readings.last[r] + 1):
                sure[token] += probability[r - readings.n_originals]
    for token in range(len(sure)):
        sure[token] = sure[token] > _SURE
    return sure


@kernel
def _against_calm(readings: Readings, sure: Floats, usual: float, weight: float) -> Floats:
    """The log odds against each candidate, where sure errors are rarer than is ``usual``."""
    noise, shift = around(sure, _NOISE_REACH, usual, _NOISE_PRIOR), np.empty(len(readings.odds))
    for c, token in enumerate(spans_of(readings)[0]):
        itself = sure[token] / (_NOISE_PRIOR + min(len(sure), 2 * _NOISE_REACH))
        shift[c] = weight * np.log(min((noise[token] + itself) / usual, 1.0))
    return shift


@kernel
def _shifted(readings: Readings, probability: Floats, log_odds: Floats) -> Floats:
    """Each candidate's probability, once its log odds against the text as read have moved."""
    first, last = spans_of(readings)
    shifted = most_shared(probability, first, last, len(readings.drafts))
    for c in range(len(shifted)):
        factor, kept = np.exp(min(log_odds[c], 60.0)), max(1 - shifted[c], 1e-4)
        shifted[c] = probability[c] * factor / (kept + (1 - kept) * factor)
    return shifted


@dataclass(frozen=True)
class Judge:
    """Weighs one analysis, with a fitted ranker or else with the built-in weights."""

    analysis: Analysis
    ranker: Ranker | None

    @cached_property
    def _tokens(self) -> Matrix:
        assert self.ranker
        return token_features(self.analysis, self.ranker.record)

    def probabilities(self, decisions: Tally, outside: Floats) -> Floats:
        """The probability that each candidate is the best reading of its span.

        ``outside`` is added to the log odds, for evidence that the analysis has not seen.
        """
        analysis, readings = self.analysis, self.analysis.readings
        probability = analysis.adapted.posterior
        if self.ranker:
            features = candidate_features(analysis, self.ranker.record, self._tokens)
            log_odds = choice_start(analysis) + self.ranker.choice.predict(features)
            probability = exclusive(readings, sigmoid(log_odds))
        shift = self._for_noise(probability) + self._for_confidence() + self._for_review(decisions)
        return _shifted(readings, probability, shift + outside)

    def scores(self, decision: Decision) -> Floats:
        """The probability that each standing reading is right, to the letter."""
        analysis, standing = self.analysis, decision.standing
        if self.ranker:
            features = standing_features(analysis, self._tokens, standing, decision.chance)
            return sigmoid(doubt_start(decision) + self.ranker.doubt.predict(features))
        letters, shape, length = (
            analysis.measures[name] for name in ("letters", "shape", "length")
        )
        surprise = (-(letters + shape) / (length + 1))[standing].astype(float)
        noise = around(analysis.adapted.wrong, 20.0, 0.02, 3.0)[analysis.readings.first[standing]]
        log_odds = 0.35 * logit(decision.chance, 0.002) - 0.33 * np.log(noise + 0.003)
        return sigmoid(0.3 + log_odds - 0.95 * (surprise - surprise.mean()))

    def _for_noise(self, probability: Floats) -> Floats:
        """Where sure errors are few, a likely error is more often a rare word that is right."""
        usual, weight = _USUAL_NOISE, _NOISE_WEIGHT
        if self.ranker:
            usual, weight = min(_RANKED_SHARE * self.ranker.noise, _NOISY), _RANKED_NOISE_WEIGHT
        readings = self.analysis.readings
        sure = sure_errors(readings, self.analysis.measures, probability)
        return _against_calm(readings, sure, usual, weight)

    def _for_confidence(self) -> Floats | float:
        """Engines differ in scale, so a word is unsure only if it is so for its document too."""
        confidence = self.analysis.stream.confidence
        known = ~np.isnan(confidence)
        shift, values = np.zeros(len(confidence)), confidence[known]
        if not len(values) or values.min() == values.max():
            return 0.0
        rank = np.searchsorted(np.sort(values), values, "right") / len(values)
        shift[known] = np.minimum(np.interp(values, *_BY_CONFIDENCE), np.interp(rank, *_BY_RANK))
        return most_over(shift, *self.analysis.readings.spans)

    def _for_review(self, decisions: Tally) -> Floats | float:
        """A reviewer who met the same reading chose this candidate, or something else."""
        if decisions.is_empty:
            return 0.0
        keys, readings = self.analysis.keys, self.analysis.readings
        as_read = keys[readings.original[readings.candidates]]
        agreed = decisions[joined(as_read, keys[readings.candidates])]
        return np.log((agreed + 0.1) / (np.maximum(decisions[as_read] - agreed, 0) + 0.1))
