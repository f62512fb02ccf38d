"""From measurements to probabilities: for each candidate, and for each word that stands."""

import numpy as np

from ocrfix.correction.context.analysis import Analysis
from ocrfix.correction.context.confusions import around, most_over, posteriors, sum_over
from ocrfix.correction.context.decision import Decision
from ocrfix.correction.context.ranking import candidate_features, prior_log_odds, standing_features
from ocrfix.model.context.model import Ranker
from ocrfix.model.context.tally import Floats, Tally, joined

CONFIDENT = 0.9
NOISE_REACH = 300.0
G = dict(sure=0.8, reach=500., usual=0.015, w=1.0, share=0.25, rw=2.0, prior=30.0, conf=3.0)


def sigmoid(log_odds: Floats) -> Floats:
    return 1 / (1 + np.exp(-log_odds.clip(-60, 60)))


def logit(p: Floats) -> Floats:
    p = p.clip(1e-9, 1 - 1e-6)
    return np.log(p / (1 - p))


def exclusive(analysis: Analysis, probability: Floats) -> Floats:
    """Scale down candidates that overlap and together claim more than certainty."""
    readings = analysis.readings
    first, last = readings.first[readings.candidates], readings.last[readings.candidates]
    claimed = most_over(sum_over(probability, first, last, len(readings.drafts)), first, last)
    return probability / np.maximum(1.0, claimed)


def noise(analysis: Analysis, probability: Floats) -> Floats:
    """For each token, whether it is confidently taken for a misreading of a far commoner word.

    Changes of spacing, punctuation and hyphens do not count: clean texts differ in those too.
    """
    readings, common = analysis.readings, analysis.features["unigram"]
    chosen = readings.candidates
    original = readings.original[chosen]
    n_words = analysis.features["n_words"]
    respelled = (common[chosen] > common[original] + 2) & (n_words[chosen] == n_words[original])
    sure = sum_over(probability * respelled, readings.first[chosen], readings.last[chosen], len(readings.drafts))
    return (sure > G["sure"]).astype(float)


def probabilities(analysis: Analysis, ranker: Ranker | None, decisions: Tally, caution: float) -> Floats:
    """The probability that each candidate is the best reading of its span."""
    readings, stream = analysis.readings, analysis.stream
    chosen = readings.candidates
    first, last = readings.first[chosen], readings.last[chosen]
    probability, usual, weight = analysis.adapted.posterior, G["usual"], G["w"]
    if ranker:
        fitted = ranker.choice.predict(candidate_features(analysis, ranker.record))
        probability = exclusive(analysis, sigmoid(prior_log_odds(analysis) + fitted))
        usual, weight = ranker.noise * G["share"], G["rw"]
    # In text with few sure errors, a likely one is more often a rare word that is right.
    shift = weight * np.log(around(noise(analysis, probability), G["reach"], usual, G["prior"]) / usual).clip(None, 0)[first]
    shift -= caution
    unsure = np.nan_to_num(G["conf"] * (0.85 - stream.confidence.clip(0.5)))
    shift += most_over(unsure, first, last)
    as_read = analysis.keys[readings.original[chosen]]
    agreed = decisions[joined(as_read, analysis.keys[chosen])]
    shift += np.log((agreed + 0.1) / (decisions[as_read] - agreed + 0.1))
    kept = (1 - most_over(sum_over(probability, first, last, stream.n_tokens), first, last)).clip(1e-4)
    factor = np.exp(shift.clip(-60, 60))
    return probability * factor / (kept + (1 - kept) * factor)


def confidence(analysis: Analysis, ranker: Ranker | None, decision: Decision) -> Floats:
    """The probability that each standing reading is right, to the letter."""
    if ranker:
        features = standing_features(analysis, ranker.record, decision.standing, decision.chance)
        return sigmoid(logit(decision.chance.clip(0.05, 0.95)) + ranker.doubt.predict(features))
    at = {name: values[decision.standing] for name, values in analysis.features.items()}
    surprise = -(at["letters"] + at["shape"]) / (at["length"] + 1)
    return decision.chance * sigmoid(6 - surprise - (at["unknown"] > 0))
