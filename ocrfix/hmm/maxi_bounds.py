"""MaxiHMM's test of a prefix: can any path that starts so be undominated? (section 4.3)

χ is a rival's lower probability over the candidate's upper one, except within one row. It splits
into a part for each, so no table of m⁴ ratios is needed and all children of a node share one
product. A prefix is summed up by `reach`: for each next state, the best ratio of a rival that
differs from the prefix at its last step, times that rival's lower transition to the next state.
"""

from typing import NamedTuple

import numpy as np

from ocrfix.arrays import Floats, Ints
from ocrfix.hmm.lattice import LOWER, UPPER, VANISHING, Lattice, same_row_ratio
from ocrfix.hmm.vector import max_plus
from ocrfix.jit import bare_kernel, kernel


class SuffixBounds(NamedTuple):
    """ω times γ (section 4.3.1), for the only states that can be rivals: those sure to emit."""

    first: Ints
    """The entries of a step run from ``first[step]`` up to ``first[step + 1]``."""
    rivals: Ints
    log_bounds: Floats
    """``[entry, state]``: what that rival gains on any candidate in `state`, from this step on."""


@kernel
def bound_suffixes(lattice: Lattice, start: int, stop: int, ahead: Floats) -> SuffixBounds:
    """Compute γ backwards in O(nm³). `ahead` is -inf where a state has no possible suffix."""
    first, rivals = _list_rivals(lattice, start, stop)
    lower, emission, n_states = lattice.transition[LOWER], lattice.emission, ahead.shape[1]
    log_bounds = np.empty((len(rivals), n_states))
    weights, gain, loss = np.empty(n_states), np.empty(n_states), np.zeros(n_states)
    for step in range(stop - start - 1, -1, -1):
        symbol = lattice.emission_row[start + step]
        for entry in range(first[step], first[step + 1]):
            rival = rivals[entry]
            if start + step + 1 < stop:
                first_row, next_entry = lattice.transition_row[start + step + 1], first[step + 1]
                n_next = first[step + 2] - next_entry
                for i in range(n_next):
                    weights[i] = lower[first_row + rival, rivals[next_entry + i]]
                # The rival answers each next state of the candidate, or joins it there.
                max_plus(gain, weights[:n_next], log_bounds, next_entry)
                for state in range(n_states):
                    best = max(gain[state], lower[first_row + rival, state], VANISHING)
                    weights[state] = -best if ahead[step + 1, state] > -np.inf else -np.inf
                # The candidate takes the next state that suits it best: a minimum, negated.
                max_plus(loss, weights, lattice.reverse[UPPER], first_row)
            for state in range(n_states):
                ratio = (
                    emission[LOWER, symbol, rival] - emission[UPPER, symbol, state] - loss[state]
                )
                log_bounds[entry, state] = ratio if ahead[step, state] > -np.inf else -np.inf
            log_bounds[entry, rival] = -np.inf
    return SuffixBounds(first, rivals, log_bounds)


@kernel
def _list_rivals(lattice: Lattice, start: int, stop: int) -> tuple[Ints, Ints]:
    lower = lattice.emission[LOWER]
    first = np.empty(stop - start + 1, np.int64)
    rivals = np.empty((stop - start) * lower.shape[1], np.int64)
    first[0] = count = 0
    for step in range(stop - start):
        symbol = lattice.emission_row[start + step]
        for state in range(lower.shape[1]):
            rivals[count] = state
            count += lower[symbol, state] > -np.inf
        first[step + 1] = count
    return first, rivals[:count]


@bare_kernel
def bound_children(
    lattice: Lattice,
    bounds: SuffixBounds,
    step: int,
    row: int,
    reach: Floats,
    weights: Floats,
    excess: Floats,
) -> None:
    """Compute the left side of eq. 4.20 for each next state; `weights` is scratch space."""
    transition, row_ratio = lattice.transition, lattice.row_ratio
    first, n_rivals = bounds.first[step], bounds.first[step + 1] - bounds.first[step]
    for i in range(n_rivals):
        rival = bounds.rivals[first + i]
        weights[i] = max(reach[rival], transition[LOWER, row, rival])
    max_plus(excess, weights[:n_rivals], bounds.log_bounds, first)
    for state in range(len(excess)):
        upper = transition[UPPER, row, state]
        excess[state] = max(excess[state], reach[state]) - upper if upper > -np.inf else np.inf
    if len(row_ratio):
        for entry in range(first, first + n_rivals):
            for state in range(len(excess)):
                ratio = same_row_ratio(transition, row_ratio, row, bounds.rivals[entry], state)
                excess[state] = max(excess[state], ratio + bounds.log_bounds[entry, state])


@bare_kernel
def extend_prefix(
    lattice: Lattice, position: int, row: int, state: int, reach: Floats, prefix_ratio: Floats
) -> None:
    """Compute δ (lemma 4.1) once the prefix goes on to `state`, for the rivals in other states."""
    transition, emission = lattice.transition, lattice.emission
    symbol = lattice.emission_row[position]
    for rival in range(len(prefix_ratio)):
        leaving = same_row_ratio(transition, lattice.row_ratio, row, rival, state)
        ratio = max(reach[rival] - transition[UPPER, row, state], leaving)
        prefix_ratio[rival] = (
            ratio + emission[LOWER, symbol, rival] - emission[UPPER, symbol, state]
        )
    prefix_ratio[state] = -np.inf
