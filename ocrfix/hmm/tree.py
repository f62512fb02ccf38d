"""The tree of prefixes that both searches walk, pruned by one of the criteria.

A node is a prefix, held in a pair of rows. ``node[SUMMARY]`` is what its criterion remembers of
it. ``node[EXCESS, state]`` is at most `TOLERANCE` while `state` is a child still to be visited.
"""

from typing import NamedTuple

import numpy as np

from ocrfix.arrays import Floats, Ints
from ocrfix.hmm.criteria import ESTIHMM, MAXIHMM
from ocrfix.hmm.esti_bounds import is_sure, judge_children
from ocrfix.hmm.lattice import CENTRE, LOWER, UPPER, Lattice, score_suffixes
from ocrfix.hmm.maxi_bounds import SuffixBounds, bound_children, bound_suffixes, extend_prefix
from ocrfix.hmm.vector import max_plus
from ocrfix.jit import bare_kernel, kernel

SUMMARY, EXCESS = 0, 1


class Tree(NamedTuple):
    """What the backward passes over one sequence found."""

    criterion: int
    start: int
    suffixes: Floats
    """``[bound, step, state]``: the best suffix. Only EstiHMM has more than the centre's."""
    bounds: SuffixBounds
    scratch: Floats


@kernel
def plant(lattice: Lattice, criterion: int, start: int, stop: int) -> Tree:
    """Run the backward passes that `criterion` needs."""
    n_states = lattice.emission.shape[2]
    suffixes = np.empty((3, stop - start, n_states))
    for bound in (LOWER, UPPER, CENTRE):
        if bound == CENTRE or criterion == ESTIHMM:
            score_suffixes(lattice, bound, start, stop, suffixes[bound])
    bounded_to = stop if criterion == MAXIHMM else start
    bounds = bound_suffixes(lattice, start, bounded_to, suffixes[CENTRE])
    return Tree(criterion, start, suffixes, bounds, np.empty(n_states))


@bare_kernel
def open_node(
    lattice: Lattice, tree: Tree, step: int, parent: Floats, row: int, state: int, node: Floats
) -> None:
    """Fill the `node` that chooses the state at `step`.

    It is reached from `parent` by the transition ``[row, state]``. The root has step 0 and state 0.
    """
    position = tree.start + step
    first_row = lattice.transition_row[position]
    summary, excess = node[SUMMARY], node[EXCESS]
    if tree.criterion == MAXIHMM:
        if step == 0:
            summary[:] = -np.inf
        else:
            extend_prefix(lattice, position - 1, row, state, parent[SUMMARY], tree.scratch)
            max_plus(summary, tree.scratch, lattice.transition[LOWER], first_row)
        bound_children(lattice, tree.bounds, step, first_row + state, summary, tree.scratch, excess)
    elif tree.criterion == ESTIHMM:
        sure = step == 0 or (parent[SUMMARY, 0] > 0 and is_sure(lattice, position - 1, row, state))
        summary[0] = sure
        inherited = parent[EXCESS, state] if step else -np.inf
        lower, upper = tree.suffixes[LOWER], tree.suffixes[UPPER]
        judge_children(lattice, lower, upper, step, first_row + state, inherited, sure, excess)
    else:
        excess[:] = 0.0
    for child in range(len(excess)):
        move = lattice.transition[CENTRE, first_row + state, child]
        if move + tree.suffixes[CENTRE, step, child] == -np.inf:
            excess[child] = np.inf


@kernel
def score_paths(lattice: Lattice, start: int, paths: Ints) -> Floats:
    """Compute the log of each path's joint probability under the centre."""
    scores = np.zeros(len(paths))
    for i in range(len(paths)):
        previous = 0
        for step in range(paths.shape[1]):
            state, row = paths[i, step], lattice.transition_row[start + step] + previous
            scores[i] += lattice.transition[CENTRE, row, state]
            scores[i] += lattice.emission[CENTRE, lattice.emission_row[start + step], state]
            previous = state
    return scores
