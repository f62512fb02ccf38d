"""Weigh the other readings: EM over which of them is right, for lack of any truth."""

from typing import NamedTuple

import numpy as np

from ocrfix.arrays import Bools, Floats, Records
from ocrfix.correction.context.features.readings import EVIDENCE, Evidence
from ocrfix.correction.context.readings.misreadings import HAS_IT, UNCOVERED
from ocrfix.correction.context.readings.support import readings_with
from ocrfix.correction.context.score.adjustments import for_lexicon, for_review
from ocrfix.correction.context.score.facts import for_compounds
from ocrfix.correction.context.score.weights import weighted_sum
from ocrfix.correction.context.section import Section
from ocrfix.correction.context.spans import most_shared
from ocrfix.model.features import Features

ENGINE = {
    "has_it": 1.3, "trust": 0.3, "repeated": 0.4, "own_misreadings": 0.3, "other_misreadings": 0.28,
    "fused": 0.27, "clean": 0.12, "words": 0.12, "pairs": 0.2, "shape": 0.25, "adjusted": 0.2,
    "mends": 1.0, "sentence": 0.6, "speck": 1.0, "restored": 2.2, "foreign_signs": 1.0,
    "spelling": 0.2, "figures": -1.5, "unseen": 1.0, "bias": -0.7,
}  # fmt: skip
"""What each column adds to the log odds of a candidate in a dispute with another engine."""
REWRITE = {
    "has_it": 3.7, "trust": 0.25, "own_misreadings": 0.13, "language": 0.45, "adjusted": 0.3,
    "mends": 2.5, "unlike": -0.7, "respelled": -1.5, "recased": -1.0, "punctuated": -0.5,
    "unquoted": -1.5, "bias": -2.0,
}  # fmt: skip
"""The same in a dispute with a rewrite. That is fluent whatever was printed, so its own errors
tell nothing, and a change counts as far as the document's engine could have misread so."""

_AGAINST_MODERNISED = 12.0

_CHANNEL_WIDTH, _UNPROVEN = 0.3, 15.0
"""The share of their imprecision that the confusions pass on, and the disputes that a reading must
win for its bounds to be as narrow as those of a thing seen once."""
_MOST_UNSEEN = 20
"""A garbled line counts as at most so many unseen confusions, since its odds have a ceiling too."""

_AGREED, _DISPUTED, _SIDED_WITH = 2.0, -0.6, 0.4
"""The log odds that a word is right: for each reading that agrees on it, for a dispute over it,
and for each reading that has what came of that."""
_SETTLED = 0.82
"""A dispute is still open while what came of it is less likely than this to be right."""

_DRAFTS, _ROUNDS = 2, 3


class Testimony(NamedTuple):
    """``width`` is the imprecision of each candidate that is ``disputed``."""

    evidence: Evidence
    disputed: Bools
    width: Floats


def weigh_readings(section: Section) -> None:
    """Weigh disputed candidates anew, and hold against the others that the readings agree."""
    if not section.collations:
        return
    candidates, probability = section.candidates, section.probability
    kept = np.maximum(1 - most_shared(probability, *candidates.spans, candidates.n_tokens), 1e-4)
    alone = np.log((probability + 1e-30) / kept)
    evidence = Evidence(section, alone)
    stance, disputed = evidence.comparison.stance, evidence.comparison.disputed.any(axis=0)
    fluency = np.where(stance == UNCOVERED, 1.0, evidence.fluency[:, None]).min(axis=0)
    agreed = alone + evidence.columns["repeated"]
    binding = for_lexicon(section) + for_review(section) + for_compounds(section)

    # To dispute a word cannot speak for it more than to agree with it would.
    least = np.where(alone > 0, alone + evidence.if_agreed, -np.inf)

    def posterior_by(rows: Records) -> Floats:
        invents = rows["figures"] + rows["in_number"] + rows["added"] > 0
        rewrite = np.where(invents, alone, _weigh(rows, REWRITE) + binding)
        anew = fluency * rewrite + (1 - fluency) * (_weigh(rows, ENGINE) + binding)
        anew -= _AGAINST_MODERNISED * rows["modernised"]
        return _posterior(
            section, np.exp(np.minimum(np.where(disputed, np.maximum(anew, least), agreed), 60.0))
        )

    learned = section.learned
    is_learned = learned and all(
        learned.sizes.get(collation.name, 0) >= collation.covered.sum()
        for collation in section.collations
    )
    posterior = _posterior(
        section, (stance == HAS_IT).any(axis=0) + np.exp(np.minimum(least, 60.0))
    )
    evidence.start(learned.ngrams if learned and is_learned else None)
    for draft in range(_DRAFTS):
        if draft:
            evidence.redraft(posterior, recount=not is_learned)
        for _ in range(1 if is_learned else _ROUNDS):
            posterior = posterior_by(evidence.believe(posterior))
    s = min(section.s, 1e9)
    unproven = (stance == HAS_IT) * np.log1p(_UNPROVEN * s / (1 + evidence.won[:, None]))
    counted = np.minimum(evidence.fit.width.sum(axis=0), _MOST_UNSEEN * np.log1p(s))
    width = _CHANNEL_WIDTH * counted + unproven.max(axis=0)
    section.probability = posterior
    section.testimony = Testimony(
        evidence, np.asarray(disputed), width + (np.inf if section.s > s else 0.0)
    )


def score_by_readings(section: Section) -> None:
    """Agreement makes what was chosen likelier to be right, and a dispute makes it less so."""
    if not section.testimony:
        return
    evidence, first = section.testimony.evidence, section.decision.first
    disputed = np.any([collation.dispute[first] >= 0 for collation in section.collations], axis=0)
    worth = evidence.independence[:, 0] * (1 - evidence.repeats) * (1 - evidence.fluency / 2)
    support = (readings_with(section)[:, section.decision.chosen] * worth[:, None]).sum(axis=0)
    shift = np.where(disputed, _DISPUTED + _SIDED_WITH * support, _AGREED * support)
    odds = section.score * np.exp(shift)
    section.score = odds / (odds + 1 - section.score)
    section.decision.contested[disputed & (section.score < _SETTLED)] = True


def _weigh(rows: Records, weights: dict[str, float]) -> Floats:
    in_order = np.array([weights.get(name, 0.0) for name in EVIDENCE.names or ()])
    return weighted_sum(Features.of(rows).rows, in_order)


def _posterior(section: Section, odds: Floats) -> Floats:
    candidates = section.candidates
    return odds / (1 + most_shared(odds, *candidates.spans, candidates.n_tokens))
