"""The Viterbi algorithm (section 3.4.1)."""

from dataclasses import dataclass

import numpy as np

from ocrfix.arrays import Floats, Ints
from ocrfix.hmm.lattice import CENTRE, Lattice, find_best_path, longest
from ocrfix.hmm.model import ImpreciseHMM
from ocrfix.hmm.sequences import Batch, Sequences
from ocrfix.jit import kernel


@dataclass(frozen=True, eq=False)
class BestPaths:
    """The likeliest path of each sequence, with the log of its joint probability.

    Where no path is possible, that is -inf and every state of the path is -1.
    """

    paths: Sequences
    log_probabilities: Floats


def viterbi(model: ImpreciseHMM, observed: Batch) -> BestPaths:
    """Find the likeliest path of each sequence, under the centre if the model is imprecise."""
    observed = Sequences.of(observed)
    states, log_probabilities = np.empty_like(observed.codes), np.empty(len(observed))
    _viterbi(model.lattice(observed), states, log_probabilities)
    return BestPaths(Sequences(states, observed.lengths), log_probabilities)


@kernel
def _viterbi(lattice: Lattice, states: Ints, log_probabilities: Floats) -> None:
    scores = np.empty((longest(lattice), lattice.emission.shape[2]))
    for i in range(len(log_probabilities)):
        start, stop = lattice.offsets[i], lattice.offsets[i + 1]
        path = states[start:stop]
        log_probabilities[i] = find_best_path(lattice, CENTRE, start, stop, scores, path)
        if log_probabilities[i] == -np.inf:
            path[:] = -1
