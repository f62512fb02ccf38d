"""Whether MaxiHMM has one solution, decided in O(nm²). This is not in the dissertation.

Dominance is a strict partial order on a finite set, so a path is the only undominated one exactly
when it dominates all others. Only the best path under the lower probabilities can do so.
"""

import numpy as np

from ocrfix.arrays import Floats, Ints
from ocrfix.hmm.lattice import (
    CENTRE,
    LOWER,
    TOLERANCE,
    UPPER,
    VANISHING,
    Lattice,
    find_best_path,
)
from ocrfix.hmm.vector import max_plus
from ocrfix.jit import bare_kernel


@bare_kernel
def count_up_to_two(lattice: Lattice, start: int, stop: int, scores: Floats, path: Ints) -> int:
    """Count the undominated paths as 0, 1 or 2 for more, and leave a sole one in `path`.

    `scores` is scratch space, with a row for each step and at least two.
    """
    # A lower probability of 0 can lie on every possible path. The centre's best is undominated too.
    for bound in (LOWER, CENTRE):
        if find_best_path(lattice, bound, start, stop, scores, path) > -np.inf:
            return 1 if _beats_all(lattice, start, stop, path, scores[0], scores[1]) else 2
    return 0


@bare_kernel
def _beats_all(
    lattice: Lattice, start: int, stop: int, path: Ints, threat: Floats, reach: Floats
) -> bool:
    """Follow the most that a path which has left `path` can gain on it, by its current state."""
    transition, emission, row_ratio = lattice.transition, lattice.emission, lattice.row_ratio
    upper = transition[UPPER]
    n_states = len(threat)
    for other in range(n_states):
        threat[other] = reach[other] = -np.inf
    previous = 0
    for position in range(start, stop):
        state = path[position - start]
        first_row, symbol = lattice.transition_row[position], lattice.emission_row[position]
        row = first_row + previous
        if position > start:
            max_plus(reach, threat, upper, first_row)
        own_transition = max(transition[LOWER, row, state], VANISHING)
        own_emission = max(emission[LOWER, symbol, state], VANISHING)
        if reach[state] - own_transition >= -TOLERANCE:
            return False
        for other in range(n_states):
            leaving = upper[row, other] - own_transition
            if len(row_ratio) and leaving > -np.inf:
                leaving = -max(row_ratio[row, state, other], VANISHING)
            gain = max(reach[other] - own_transition, leaving)
            threat[other] = gain + emission[UPPER, symbol, other] - own_emission
        threat[state] = -np.inf
        previous = state
    greatest = -np.inf
    for other in range(n_states):
        greatest = max(greatest, threat[other])
    return greatest < -TOLERANCE
