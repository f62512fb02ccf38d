"""The membership check (section 4.2.1), and the path that beats a given one by the most."""

from dataclasses import dataclass

import numpy as np

from ocrfix.arrays import Bools, Floats, Ints
from ocrfix.errors import UsageError
from ocrfix.hmm.criteria import MAXIHMM, criterion_of
from ocrfix.hmm.esti_bounds import best_departure, is_sure
from ocrfix.hmm.lattice import (
    LOWER,
    TOLERANCE,
    UPPER,
    Lattice,
    best_next,
    divisor,
    longest,
    same_row_ratio,
    score_suffixes,
)
from ocrfix.hmm.model import ImpreciseHMM
from ocrfix.hmm.sequences import Batch, Sequences
from ocrfix.hmm.vector import max_plus
from ocrfix.jit import bare_kernel, inline, kernel


@dataclass(frozen=True, eq=False)
class Rivals:
    """How each reading fares against its strongest rival.

    Attributes
    ----------
    paths : Sequences
        The rival with the widest worst-case ratio, which is itself undominated, or the reading
        where nothing beats it.
    log_ratios : array of float
        The log of that ratio: 0 where nothing beats the reading, inf where it is impossible too.
    dominated : array of bool
    maximal : array of bool
        Whether the reading is a solution. An impossible one never is, even if nothing beats it.
    """

    paths: Sequences
    log_ratios: Floats
    dominated: Bools
    maximal: Bools


def strongest_rivals(
    model: ImpreciseHMM, observed: Batch, readings: Batch, method: str = "maxihmm"
) -> Rivals:
    """Check one path for each sequence against all others, in O(nm²).

    Every rival of an impossible reading has an infinite ratio. They are ranked by what remains
    of it without the reading's forbidden factors.
    """
    compare = _maxi_rivals if criterion_of(method) == MAXIHMM else _esti_rivals
    observed, readings = Sequences.of(observed), Sequences.of(readings)
    readings.check_range(model.n_states, "state")
    if not np.array_equal(observed.lengths, readings.lengths):
        raise UsageError("there must be one reading for each sequence, of the same length")
    lattice = model.lattice(observed)
    states, log_ratios = readings.codes.copy(), np.empty(len(observed))
    compare(lattice, readings.codes, states, log_ratios)
    possible = _possible(lattice, readings.codes)
    dominated = log_ratios > np.where(possible, TOLERANCE, -np.inf)
    states = np.where(dominated.repeat(observed.lengths), states, readings.codes)
    log_ratios = np.where(dominated, np.where(possible, log_ratios, np.inf), 0.0)
    return Rivals(Sequences(states, observed.lengths), log_ratios, dominated, possible & ~dominated)


@inline
def _row(lattice: Lattice, start: int, position: int, states: Ints) -> int:
    """Give the row of the transition that takes a path into `position`."""
    return lattice.transition_row[position] + (states[position - 1] if position > start else 0)


@kernel
def _possible(lattice: Lattice, readings: Ints) -> Bools:
    possible = np.empty(len(lattice.offsets) - 1, np.bool_)
    for i in range(len(possible)):
        start, upper = lattice.offsets[i], 0.0
        for position in range(start, lattice.offsets[i + 1]):
            state = readings[position]
            upper += lattice.transition[UPPER, _row(lattice, start, position, readings), state]
            upper += lattice.emission[UPPER, lattice.emission_row[position], state]
        possible[i] = upper > -np.inf
    return possible


@kernel
def _maxi_rivals(lattice: Lattice, readings: Ints, rivals: Ints, log_ratios: Floats) -> None:
    gains = np.empty((longest(lattice), lattice.emission.shape[2]))
    for i in range(len(log_ratios)):
        start, stop = lattice.offsets[i], lattice.offsets[i + 1]
        log_ratios[i] = _compare_suffixes(lattice, start, stop, readings, rivals, gains)
        # So far `rivals` holds the best move from the reading's own state. Elsewhere it differs.
        for position in range(start + 1, stop):
            if rivals[position - 1] != readings[position - 1]:
                row = _row(lattice, start, position, rivals)
                rivals[position] = best_next(
                    lattice.transition, LOWER, row, gains, position - start
                )[0]


@bare_kernel
def _compare_suffixes(
    lattice: Lattice, start: int, stop: int, readings: Ints, moves: Ints, gains: Floats
) -> float:
    """Maximise eq. 4.12 backwards: ``gains[step, state]`` is the best ratio from that ω on."""
    transition, emission, row_ratio = lattice.transition, lattice.emission, lattice.row_ratio
    reverse, n_states = lattice.reverse[LOWER], gains.shape[1]
    staying = next_upper = 0.0
    for position in range(stop - 1, start - 1, -1):
        step, state, symbol = position - start, readings[position], lattice.emission_row[position]
        if position == stop - 1:
            for rival in range(n_states):
                gains[step, rival] = 0.0
        else:
            max_plus(gains[step], gains[step + 1], reverse, lattice.transition_row[position + 1])
        own_emission = emission[UPPER, symbol, state]
        own = next_upper + divisor(own_emission)
        for rival in range(n_states):
            gains[step, rival] += emission[LOWER, symbol, rival] - own
        gains[step, state] = staying if own_emission > -np.inf else -np.inf

        row = _row(lattice, start, position, readings)
        staying = same_row_ratio(transition, row_ratio, row, state, state) + gains[step, state]
        rival, leaving = best_departure(transition, row_ratio, row, state, gains, step)
        moves[position] = state
        if leaving > staying + TOLERANCE:
            moves[position], staying = rival, leaving
        next_upper = divisor(transition[UPPER, row, state])
    return staying


@kernel
def _esti_rivals(lattice: Lattice, readings: Ints, rivals: Ints, log_ratios: Floats) -> None:
    """Let a rival leave the reading at the best position, and follow the best lower suffix."""
    transition, row_ratio = lattice.transition, lattice.row_ratio
    lower = np.empty((longest(lattice), lattice.emission.shape[2]))
    for i in range(len(log_ratios)):
        start, stop = lattice.offsets[i], lattice.offsets[i + 1]
        score_suffixes(lattice, LOWER, start, stop, lower)
        own, widest, departure, first_state = 0.0, -np.inf, stop, 0
        for position in range(stop - 1, start - 1, -1):
            state, row = readings[position], _row(lattice, start, position, readings)
            if not is_sure(lattice, position, row, state):
                widest = -np.inf
            own += divisor(lattice.emission[UPPER, lattice.emission_row[position], state])
            rival, score = best_departure(
                transition, row_ratio, row, state, lower, position - start
            )
            if score - own > widest:
                widest, departure, first_state = score - own, position, rival
            own += divisor(transition[UPPER, row, state])
        log_ratios[i] = widest
        for position in range(departure, stop):
            row = _row(lattice, start, position, rivals)
            follower = best_next(transition, LOWER, row, lower, position - start)[0]
            rivals[position] = first_state if position == departure else follower
