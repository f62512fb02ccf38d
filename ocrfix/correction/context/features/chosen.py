"""The rows that were chosen for the output, as the trees of doubt see them."""

import numpy as np

from ocrfix.arrays import Floats, Ints, Records
from ocrfix.correction.context.propose.candidates import Candidates
from ocrfix.correction.context.section import Section
from ocrfix.jit import bare_kernel
from ocrfix.model.features import Features, columns

_COLUMNS = columns(
    chance="the probability that it is the best of the texts found for its span",
    changed="1 for a candidate, 0 for the text as read",
    surprise="the mean log probability of its symbols",
    clean_surprise="the same under the clean models alone",
    chance_before="`chance` of the row before",
    chance_after="`chance` of the row after",
    final="its last symbol if that is a digit or a common sign, or else 64",
)


def chosen(section: Section) -> Features:
    decision = section.decision
    rows = np.zeros(len(decision.chosen), _COLUMNS)
    _fill(rows, section.candidates, section.measures, decision.chosen, decision.chance)
    return Features.of(rows)


@bare_kernel
def _fill(
    rows: Records, candidates: Candidates, measures: Records, chosen: Ints, chance: Floats
) -> None:
    for i, r in enumerate(chosen):
        row, now = rows[i], measures[r]
        row.chance, row.changed = chance[i], r >= candidates.n_originals
        row.surprise = (now.letters + now.shape) / (now.length + 1)
        row.clean_surprise = now.clean / (now.length + 6)
        row.chance_before = chance[i - 1] if i else 0.0
        row.chance_after = chance[i + 1] if i + 1 < len(rows) else 0.0
        row.final = min(candidates.symbols[candidates.bounds[r + 1] - 2], 64)
