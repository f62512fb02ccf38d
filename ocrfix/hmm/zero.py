"""Whether some model of the set cannot produce the observations at all (section 4.5.1)."""

import numpy as np

from ocrfix.arrays import Bools
from ocrfix.hmm.credal import ROUNDING, CredalSet
from ocrfix.hmm.lattice import LOWER, UPPER, Lattice
from ocrfix.hmm.model import ImpreciseHMM
from ocrfix.hmm.sequences import Batch, Sequences
from ocrfix.jit import bare_kernel, kernel


def zero_lower_probability(model: ImpreciseHMM, observed: Batch) -> Bools:
    """Decide for each sequence whether its lower probability is 0, in O(nm²).

    The dissertation only sketches this. Going backwards, a state is *mute* if some model gives
    the remaining observations probability 0 from it: by its emission, or by a transition that has
    all its mass on mute states. Natural extension would then make every path a solution; the
    searches do not, as the dissertation's own results do not.
    """
    lattice = model.lattice(Sequences.of(observed))
    return _all_mute(lattice, _supports(model.marginal), _supports(model.transition))


def _supports(part: CredalSet) -> Bools:
    """Say where each extreme point of each row has mass; intervals list no points."""
    *rows, n_states = part.lower.shape
    points = np.empty((*rows, 0, n_states)) if part.points is None else part.points
    shape = (part.lower.size // n_states, points.shape[-2], n_states)
    return np.ascontiguousarray(points > 0).reshape(shape)


@kernel
def _all_mute(lattice: Lattice, marginals: Bools, transitions: Bools) -> Bools:
    n_states = lattice.emission.shape[2]
    zero = np.zeros(len(lattice.offsets) - 1, np.bool_)
    mute, mute_next = np.empty(n_states, np.bool_), np.empty(n_states, np.bool_)
    for i in range(len(zero)):
        start, stop = lattice.offsets[i], lattice.offsets[i + 1]
        for position in range(stop - 1, start - 1, -1):
            mute, mute_next = mute_next, mute
            for state in range(n_states):
                mute[state] = (
                    lattice.emission[LOWER, lattice.emission_row[position], state] == -np.inf
                )
                if not mute[state] and position + 1 < stop:
                    row = lattice.transition_row[position + 1] + state
                    supports = transitions[row - len(marginals)]
                    mute[state] = _can_stay_within(lattice, row, supports, mute_next)
        if start < stop:
            row = lattice.transition_row[start]
            zero[i] = _can_stay_within(lattice, row, marginals[row], mute)
    return zero


@bare_kernel
def _can_stay_within(lattice: Lattice, row: int, supports: Bools, event: Bools) -> bool:
    """Say whether a mass function of the row has no mass outside `event`."""
    for support in supports:
        escapes = False
        for state in range(len(event)):
            escapes |= support[state] and not event[state]
        if not escapes:
            return True
    if len(supports):
        return False
    can_escape = False
    for state in range(len(event)):
        if not event[state]:
            if lattice.transition[LOWER, row, state] > -np.inf:
                return False
            can_escape |= lattice.transition[UPPER, row, state] > -np.inf
    room = 0.0
    for state in range(len(event)):
        if event[state]:
            room += np.exp(lattice.transition[UPPER, row, state])
    return room >= 1 - ROUNDING or not can_escape
