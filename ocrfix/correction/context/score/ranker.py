"""Apply the trees that were fitted on the user's pairs, or go on without them."""

import numpy as np

from ocrfix.arrays import Floats
from ocrfix.correction.context.features.blocks import CANDIDATE_BLOCKS, CHOSEN_BLOCKS
from ocrfix.correction.context.propose.candidates import Candidates
from ocrfix.correction.context.section import Section
from ocrfix.correction.context.spans import around, most_shared
from ocrfix.model.features import Features


def rank(section: Section, features: Features | None = None) -> None:
    """Give each candidate its probability. Training passes the features that it has already."""
    section.probability = section.estimate.posterior
    if section.ranker:
        blocks = [features] if features else [block(section) for block in CANDIDATE_BLOCKS]
        shift = section.ranker.choice.predict(*blocks)
        section.probability = exclusive(section.candidates, _sigmoid(choice_start(section) + shift))


def score_chosen(section: Section) -> None:
    """Give each chosen row the probability that it is right, to the letter."""
    decision, measures = section.decision, section.measures
    if section.ranker:
        shift = section.ranker.doubt.predict(*(block(section) for block in CHOSEN_BLOCKS))
        section.score = _sigmoid(doubt_start(section) + shift)
        return
    surprise = -(measures["letters"] + measures["shape"]) / (measures["length"] + 1)
    surprise = surprise[decision.chosen].astype(float)
    noise = around(section.estimate.wrong, 20.0, 0.02, 3.0)[decision.first]
    log_odds = 0.35 * _logit(decision.chance, 0.002) - 0.33 * np.log(noise + 0.003)
    section.score = _sigmoid(0.3 + log_odds - 0.95 * (surprise - surprise.mean()))


def choice_start(section: Section) -> Floats:
    """The log odds that the ``choice`` trees add to: those by the built-in weights."""
    return _logit(section.estimate.posterior, 1e-4)


def doubt_start(section: Section) -> Floats:
    """The log odds that the ``doubt`` trees add to."""
    return _logit(section.decision.chance, 0.05)


def exclusive(candidates: Candidates, probability: Floats) -> Floats:
    """Scale down candidates that overlap and together claim more than certainty."""
    return probability / np.maximum(
        1.0, most_shared(probability, *candidates.spans, candidates.n_tokens)
    )


def _sigmoid(log_odds: Floats) -> Floats:
    return 1 / (1 + np.exp(np.minimum(-log_odds, 60)))


def _logit(p: Floats, least: float) -> Floats:
    """Log odds, with probabilities kept ``least`` away from 0 and 1."""
    p = np.minimum(np.maximum(p, least), 1 - least)
    return np.log(p / (1 - p))
