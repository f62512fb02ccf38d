"""Whether a sequence has no, one or several undominated paths, without listing them."""

from dataclasses import dataclass

import numpy as np

from ocrfix.arrays import Bools, Ints
from ocrfix.hmm.criteria import MAXIHMM, criterion_of
from ocrfix.hmm.lattice import Lattice, longest
from ocrfix.hmm.listing import estihmm
from ocrfix.hmm.model import ImpreciseHMM
from ocrfix.hmm.sequences import Batch, Sequences
from ocrfix.hmm.sole_path import count_up_to_two
from ocrfix.jit import kernel


@dataclass(frozen=True, eq=False)
class Determinacy:
    """For each sequence: is any path possible, is exactly one undominated, are several?"""

    fits: Bools
    determinate: Bools
    several: Bools


def determinacy(model: ImpreciseHMM, observed: Batch, method: str = "maxihmm") -> Determinacy:
    """Decide for each sequence whether one path beats all others, in O(nm²)."""
    observed = Sequences.of(observed)
    if criterion_of(method) == MAXIHMM:
        counts = _count_up_to_two(model.lattice(observed))
    else:
        # EstiHMM's search meets no dead ends, so it reaches a second path in linear time.
        first = estihmm(model, observed, limit=1)
        counts = first.counts + ~first.complete
    return Determinacy(counts > 0, counts == 1, counts > 1)


@kernel
def _count_up_to_two(lattice: Lattice) -> Ints:
    n_steps = max(longest(lattice), 2)
    scores, path = np.empty((n_steps, lattice.emission.shape[2])), np.empty(n_steps, np.int64)
    counts = np.empty(len(lattice.offsets) - 1, np.int64)
    for i in range(len(counts)):
        start, stop = lattice.offsets[i], lattice.offsets[i + 1]
        counts[i] = count_up_to_two(lattice, start, stop, scores, path)
    return counts
