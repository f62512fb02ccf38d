"""A model and its observations as the kernels see them, and the passes that they all share.

A *position* indexes the flat array of all sequences; a *step* counts from a sequence's start.
Everything is a logarithm, and an impossible event is -inf.
"""

from typing import NamedTuple

import numpy as np

from ocrfix.arrays import Floats, Ints
from ocrfix.hmm.vector import max_plus
from ocrfix.jit import bare_kernel, inline

LOWER, UPPER, CENTRE = 0, 1, 2
"""The first axis of the tables."""

TOLERANCE = 1e-9
"""A log ratio up to this is a tie. It covers the rounding in sequences of a million steps."""

VANISHING = -1e100
"""Stands in for -inf where that would be subtracted from -inf."""


class Lattice(NamedTuple):
    """The tables of a model, and the rows of them that apply at each position.

    The marginal model is a transition out of a fictional state 0 (section 4.2), so kernels treat
    the first step like any other, and need not know whether the model is stationary.
    """

    transition: Floats
    """``[bound, transition_row[position] + previous, state]``"""
    reverse: Floats
    """``[bound, transition_row[position] + state, previous]``"""
    emission: Floats
    """``[bound, emission_row[position], state]``"""
    row_ratio: Floats
    """``[row of transition, rival, state]``; empty where lower over upper is exact."""
    transition_row: Ints
    emission_row: Ints
    offsets: Ints
    """Sequence ``i`` has the positions from ``offsets[i]`` up to ``offsets[i + 1]``."""


@inline
def longest(lattice: Lattice) -> int:
    """Count the steps of the longest sequence, for the size of scratch arrays."""
    n_steps = 0
    for i in range(len(lattice.offsets) - 1):
        n_steps = max(n_steps, lattice.offsets[i + 1] - lattice.offsets[i])
    return n_steps


@inline
def divisor(log_upper: float) -> float:
    """Leave a forbidden factor out of a ratio, so that the rivals it makes infinite still rank."""
    return log_upper if log_upper > -np.inf else 0.0


@inline
def same_row_ratio(
    transition: Floats, row_ratio: Floats, row: int, rival: int, state: int
) -> float:
    """Give χ for two paths that leave the same state (eq. 4.9).

    A shared factor is 1 even where its lower probability is 0, but no rival shares a forbidden one.
    """
    upper = transition[UPPER, row, state]
    if rival == state:
        ratio = 0.0 if upper > -np.inf else -np.inf
    elif len(row_ratio) and upper > -np.inf:
        ratio = row_ratio[row, rival, state]
    else:
        ratio = transition[LOWER, row, rival] - divisor(upper)
    return ratio


@bare_kernel
def score_suffixes(lattice: Lattice, bound: int, start: int, stop: int, scores: Floats) -> None:
    """Run Viterbi backwards: ``scores[step, state]`` is the best suffix, that emission included."""
    reverse, emission = lattice.reverse[bound], lattice.emission[bound]
    for step in range(stop - start - 1, -1, -1):
        position = start + step
        if position == stop - 1:
            for state in range(scores.shape[1]):
                scores[step, state] = 0.0
        else:
            max_plus(scores[step], scores[step + 1], reverse, lattice.transition_row[position + 1])
        row = lattice.emission_row[position]
        for state in range(scores.shape[1]):
            scores[step, state] += emission[row, state]


@inline
def best_next(
    transition: Floats, bound: int, row: int, scores: Floats, step: int
) -> tuple[int, float]:
    """Choose the first of the states that continue best from `row`, and give its score."""
    choice, best = 0, -np.inf
    for state in range(scores.shape[1]):
        score = transition[bound, row, state] + scores[step, state]
        if score > best:
            choice, best = state, score
    return choice, best


@bare_kernel
def find_best_path(
    lattice: Lattice, bound: int, start: int, stop: int, scores: Floats, path: Ints
) -> float:
    """Write the best path under one bound into `path`, and return its log probability."""
    score_suffixes(lattice, bound, start, stop, scores)
    state, log_probability = 0, 0.0
    for step in range(stop - start):
        row = lattice.transition_row[start + step] + state
        state, score = best_next(lattice.transition, bound, row, scores, step)
        path[step] = state
        if step == 0:
            log_probability = score
    return log_probability
