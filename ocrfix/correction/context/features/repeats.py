"""How a candidate's changes fare nearby, and the same candidate anywhere in the document."""

import numpy as np

from ocrfix.arrays import Keys, Records
from ocrfix.correction.context.propose.candidates import Candidates, spans_of
from ocrfix.correction.context.score.estimate import Estimate
from ocrfix.correction.context.section import Section
from ocrfix.correction.context.spans import nearby
from ocrfix.jit import kernel
from ocrfix.model.features import Features, columns
from ocrfix.text.counts import numbered, pair_key

_COLUMNS = columns(
    made_60="log of how often its changes are likely to be right within about 60 tokens",
    taken_60="log of the share that this is of the times that they are proposed",
    made_600="`made_60` for 600 tokens",
    taken_600="`taken_60` for 600 tokens",
    same_odds="the mean log odds of the same text for the same text as read, anywhere",
    n_rivals="the number of candidates that start at its token",
)


def repeats(section: Section) -> Features:
    rows = np.zeros(section.candidates.n_candidates, _COLUMNS)
    _fill(rows, section.candidates, section.estimate, section.keys)
    return Features.of(rows)


@kernel
def _fill(rows: Records, candidates: Candidates, estimate: Estimate, keys: Keys) -> None:
    n, owner, confusion = len(rows), candidates.owner, candidates.same_change
    place, likely, ones = (
        np.empty(len(confusion), np.int64),
        np.empty(len(confusion)),
        np.empty(len(confusion)),
    )
    for i, c in enumerate(owner):
        place[i], likely[i] = candidates.first[candidates.n_originals + c], estimate.posterior[c]
        ones[i] = 1
    made = nearby(confusion, place, likely, 60.0), nearby(confusion, place, likely, 600.0)
    tried = nearby(confusion, place, ones, 60.0), nearby(confusion, place, ones, 600.0)
    for i, c in enumerate(owner):
        row, r = rows[c], candidates.n_originals + c
        n_changes = candidates.change_bounds[r + 1] - candidates.change_bounds[r]
        row.made_60 += np.log(made[0][i] + 0.1) / n_changes
        row.made_600 += np.log(made[1][i] + 0.1) / n_changes
        row.taken_60 += np.log((made[0][i] + 0.1) / (tried[0][i] + 1)) / n_changes
        row.taken_600 += np.log((made[1][i] + 0.1) / (tried[1][i] + 1)) / n_changes
    pairs = np.empty(n, np.uint64)
    for c in range(n):
        r = candidates.n_originals + c
        pairs[c] = pair_key(keys[candidates.original[r]], keys[r])
    same, first = numbered(pairs), spans_of(candidates)[0]
    times, odds, rivals = np.zeros(n), np.zeros(n), np.zeros(len(candidates.drafts))
    for c in range(n):
        times[same[c]] += 1
        odds[same[c]] += estimate.log_odds[c]
        rivals[first[c]] += 1
    for c in range(n):
        row = rows[c]
        row.same_odds = odds[same[c]] / times[same[c]]
        row.n_rivals = rivals[first[c]]
