"""Which states the solutions can have at each step, without listing them (section 4.4)."""

from itertools import pairwise

import numpy as np

from ocrfix.arrays import Bools
from ocrfix.hmm.lattice import CENTRE, LOWER, TOLERANCE, Lattice, score_suffixes
from ocrfix.hmm.maxi_bounds import bound_children, bound_suffixes, extend_prefix
from ocrfix.hmm.model import ImpreciseHMM
from ocrfix.hmm.sequences import Batch, Sequences
from ocrfix.hmm.vector import max_plus
from ocrfix.jit import kernel


def possible_states(model: ImpreciseHMM, observed: Batch) -> list[Bools]:
    """Approximate MaxiHMM's solutions from outside, step by step, in O(nm³).

    The dissertation's β takes its minimum over all previous states. Here it is over those from
    which the step passes the test, which can only tighten the result and is faster.

    Returns
    -------
    list of arrays of bool, shape (n_steps, n_states)
        Where ``[step, state]`` is False, no solution has that state at that step.
    """
    lattice = model.lattice(Sequences.of(observed))
    return [_possible_states(lattice, *span) for span in pairwise(lattice.offsets.tolist())]


@kernel
def _possible_states(lattice: Lattice, start: int, stop: int) -> Bools:
    n_steps, n_states = stop - start, lattice.emission.shape[2]
    ahead = np.empty((n_steps, n_states))
    score_suffixes(lattice, CENTRE, start, stop, ahead)
    bounds = bound_suffixes(lattice, start, stop, ahead)
    possible = np.zeros((n_steps, n_states), np.bool_)
    before, after = (
        np.empty((n_states, n_states)),
        np.empty((n_states, n_states)),
    )  # β[state, rival]
    reach, excess, ratio = np.full(n_states, -np.inf), np.empty(n_states), np.empty(n_states)
    for step in range(n_steps):
        first_row = lattice.transition_row[start + step]
        after[:] = np.inf
        for previous in range(n_states if step else 1):
            if step:
                if not possible[step - 1, previous]:
                    continue
                max_plus(reach, before[previous], lattice.transition[LOWER], first_row)
            bound_children(lattice, bounds, step, first_row + previous, reach, ratio, excess)
            for state in range(n_states):
                if excess[state] <= TOLERANCE and ahead[step, state] > -np.inf:
                    possible[step, state] = True
                    extend_prefix(lattice, start + step, first_row + previous, state, reach, ratio)
                    for rival in range(n_states):
                        after[state, rival] = min(after[state, rival], ratio[rival])
        before, after = after, before
    return possible
