"""Sets of paths: k-best Viterbi, MaxiHMM and EstiHMM."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from numbers import Integral

import numpy as np

from ocrfix.arrays import Bools, Floats, Ints
from ocrfix.errors import UsageError
from ocrfix.hmm.criteria import ESTIHMM, MAXIHMM, POSSIBLE, criterion_of
from ocrfix.hmm.model import ImpreciseHMM
from ocrfix.hmm.search import best_first, best_first_of_each, depth_first
from ocrfix.hmm.sequences import Batch, Sequences

PATIENCE = 200_000
"""MaxiHMM's test lets dead ends through, and there may be exponentially many. A search that wastes
about this many nodes on them stops, and its list is incomplete."""


@dataclass(frozen=True, eq=False, slots=True)
class PathSet:
    """The paths found for one sequence. None has a factor whose upper probability is 0.

    Attributes
    ----------
    paths : array of int, shape (n_paths, n_steps)
    log_probabilities : array of float, shape (n_paths,)
        The joint probability of each path and the observations, under the model's centre.
    complete : bool
        Whether these are all. If not, they are the first ones in the order asked for.
    """

    paths: Ints
    log_probabilities: Floats
    complete: bool


class PathSets(tuple[PathSet, ...]):
    """One `PathSet` for each sequence of a batch."""

    @property
    def counts(self) -> Ints:
        """The number of paths listed for each sequence."""
        return np.array([len(found.paths) for found in self], dtype=np.int64)

    @property
    def complete(self) -> Bools:
        """Whether each list is the whole set."""
        return np.array([found.complete for found in self], dtype=bool)


@dataclass(frozen=True, eq=False, slots=True)
class Listing:
    """The paths of a batch in flat arrays: the first ``counts[0]`` are its first sequence's."""

    paths: Sequences
    log_probabilities: Floats
    counts: Ints
    complete: Bools


def likeliest(
    model: ImpreciseHMM, observed: Sequences, limit: int, method: str | None = None
) -> Listing:
    """`k_best_viterbi`, or with a method `best_undominated`, for many words, none of them empty."""
    if not observed.lengths.all():
        raise UsageError("every sequence must have at least one symbol")
    criterion = criterion_of(method) if method else POSSIBLE
    counts, complete = np.empty(len(observed), np.int64), np.empty(len(observed), np.bool_)
    lattice = model.lattice(observed)
    states, scores = best_first_of_each(lattice, criterion, limit, PATIENCE, counts, complete)
    return Listing(Sequences(states, observed.lengths.repeat(counts)), scores, counts, complete)


def k_best_viterbi(model: ImpreciseHMM, observed: Batch, k: int) -> PathSets:
    """List the `k` likeliest paths, best first, under the centre if the model is imprecise."""
    return _list(best_first, POSSIBLE, model, observed, k)


def maxihmm(model: ImpreciseHMM, observed: Batch, limit: int = 100) -> PathSets:
    """List, in lexicographic order, the paths that no other beats under every model (eq. 4.12).

    A factor that two paths share is 1 even where its lower probability is 0 (eq. 4.8 and 4.9);
    otherwise zeros follow section 4.5.
    """
    return _list(depth_first, MAXIHMM, model, observed, limit)


def estihmm(model: ImpreciseHMM, observed: Batch, limit: int = 100) -> PathSets:
    """List, in lexicographic order, the paths that are undominated under epistemic irrelevance.

    This is De Bock and de Cooman's set. It contains MaxiHMM's.
    """
    return _list(depth_first, ESTIHMM, model, observed, limit)


def best_undominated(
    model: ImpreciseHMM, observed: Batch, limit: int = 9, method: str = "maxihmm"
) -> PathSets:
    """List the undominated paths that are likeliest under the centre, without listing the rest."""
    return _list(best_first, criterion_of(method), model, observed, limit)


def _list(
    search: Callable[..., tuple[Ints, Floats, bool]],
    criterion: int,
    model: ImpreciseHMM,
    observed: Batch,
    limit: int,
) -> PathSets:
    if not isinstance(limit, Integral) or limit < 1:
        raise UsageError(f"the number of paths must be a whole number of 1 or more, not {limit}")
    limit = min(int(limit), 2**62)
    lattice = model.lattice(Sequences.of(observed))
    return PathSets(
        PathSet(*search(lattice, criterion, start, stop, limit, PATIENCE))
        if start < stop
        else PathSet(np.empty((1, 0), np.int64), np.zeros(1), True)
        for start, stop in pairwise(lattice.offsets.tolist())
    )
