"""EstiHMM's test of a prefix, which is exact: each prefix that passes leads to a solution.

Under epistemic irrelevance a rival that leaves the candidate is compared with it by the lower
probability of its whole suffix against the candidate's upper one, even if the two meet again.
"""

import numpy as np

from ocrfix.arrays import Floats
from ocrfix.hmm.lattice import LOWER, UPPER, Lattice, best_next, same_row_ratio
from ocrfix.jit import bare_kernel, inline


@inline
def best_departure(
    transition: Floats, row_ratio: Floats, row: int, state: int, lower: Floats, step: int
) -> tuple[int, float]:
    """Find the rival of `state` with the greatest χ times its best `lower` suffix."""
    choice, best = state, -np.inf
    for rival in range(lower.shape[1]):
        score = same_row_ratio(transition, row_ratio, row, rival, state) + lower[step, rival]
        if rival != state and score > best:
            choice, best = rival, score
    return choice, best


@inline
def is_sure(lattice: Lattice, position: int, row: int, state: int) -> bool:
    """Say whether a step has a positive lower probability. No rival leaves after one without."""
    emission = lattice.emission[LOWER, lattice.emission_row[position], state]
    return lattice.transition[LOWER, row, state] + emission > -np.inf


@bare_kernel
def judge_children(
    lattice: Lattice,
    lower: Floats,
    upper: Floats,
    step: int,
    row: int,
    inherited: float,
    sure: bool,
    excess: Floats,
) -> None:
    """Compute, for each next state, by how much the strongest rival beats its best continuation.

    `lower` and `upper` are the scores of the best suffixes, and `inherited` is the prefix's own
    excess. Carrying differences, not sums, keeps the rounding small in long sequences.
    """
    transition, row_ratio = lattice.transition, lattice.row_ratio
    best_lower = best_next(transition, LOWER, row, lower, step)[1] if sure else -np.inf
    best_upper = best_next(transition, UPPER, row, upper, step)[1]
    for state in range(len(excess)):
        own = transition[UPPER, row, state] + upper[step, state]
        if own == -np.inf:
            excess[state] = np.inf
            continue
        margin = best_lower - own
        if sure and len(row_ratio):
            rival = best_departure(transition, row_ratio, row, state, lower, step)[1]
            margin = rival - upper[step, state]
        excess[state] = max(inherited + (best_upper - own), margin)
