"""Seeded small models, each built twice: with the package, and as extreme points for the twins.

Probabilities are ratios of small integers, so ties and zeros are common.
"""

import math
import random
from fractions import Fraction
from itertools import permutations

import numpy as np

from ocrfix.hmm import CredalSet, ImpreciseHMM
from tests.hmm.naive import Problem, Row

KINDS = ["precise", "idm", "contaminated", "intervals", "extreme_points"]


def _counts(rng, size):
    return [rng.choice([0, 0, 1, 1, 2, 3, 8]) for _ in range(size)]


def _mass(rng, size):
    while not sum(counts := _counts(rng, size)):
        pass
    return [Fraction(count, sum(counts)) for count in counts]


def _forbid(rng, seen):
    return [count == 0 and rng.random() < 0.3 for count in seen]


def _spread(lower, free, forbidden):
    """Give the free mass to each allowed outcome in turn."""
    outcomes = range(len(lower))
    points = [[lower[x] + free * (x == y) for x in outcomes] for y in outcomes if not forbidden[y]]
    return points or [lower]


def _corners(lower, upper):
    """Fill the outcomes up to their upper bounds, in every order."""
    for order in permutations(range(len(lower))):
        point = list(lower)
        for x in order:
            point[x] += min(upper[x] - lower[x], 1 - sum(point))
        yield point


def _local_model(rng, kind, shape):
    """Return a credal set of that shape, and the points of each of its rows."""
    rows, size = range(math.prod(shape[:-1])), shape[-1]

    def array(values, dtype=float):
        return np.array(values, dtype).reshape(shape)

    if kind == "idm":
        s = rng.choice([0, 0.5, 1, 1, 2, math.inf])
        counts = [_counts(rng, size) for _ in rows]
        forbidden = [_forbid(rng, row) for row in counts]
        points = []
        for row, banned in zip(counts, forbidden, strict=True):
            weight = 0 if s == math.inf or not sum(row) else 1 / (sum(row) + Fraction(s))
            points.append(_spread([n * weight for n in row], 1 - sum(row) * weight, banned))
        return CredalSet.idm(array(counts), s, array(forbidden, bool)), points
    masses = [_mass(rng, size) for _ in rows]
    if kind == "precise":
        return CredalSet.precise(array(masses)), [[mass] for mass in masses]
    epsilon = Fraction(rng.choice([0, 1, 1, 2, 2, 4, 10, 20]), 20)
    if kind == "contaminated":
        forbidden = [_forbid(rng, mass) for mass in masses]
        points = [
            _spread([(1 - epsilon) * p for p in mass], epsilon, banned)
            for mass, banned in zip(masses, forbidden, strict=True)
        ]
        return CredalSet.contaminated(array(masses), float(epsilon), array(forbidden, bool)), points
    if kind == "intervals":
        lower = [[max(p - epsilon * rng.randrange(3), 0) for p in mass] for mass in masses]
        upper = [[min(p + epsilon * rng.randrange(3), 1) for p in mass] for mass in masses]
        points = [list(_corners(*bounds)) for bounds in zip(lower, upper, strict=True)]
        return CredalSet.intervals(array(lower), array(upper)), points
    points = [
        [
            [(1 - epsilon) * p + epsilon * q for p, q in zip(mass, _mass(rng, size), strict=True)]
            for _ in range(3)
        ]
        for mass in masses
    ]
    return CredalSet.extreme_points(np.array(points, float).reshape(*shape[:-1], 3, size)), points


def random_case(seed, kind):
    """Return a model, and its twin with one observed sequence. "mixed" draws each part's kind."""
    rng = random.Random(f"{kind} {seed}")
    n_states, n_steps = rng.choice([(1, 2), (2, 1), (2, 3), (2, 5), (3, 2), (3, 3), (4, 2), (4, 1)])
    n_symbols = rng.choice([1, 2, 2, 3, 3])

    def build(n_tables, *shape):
        varies = n_tables > 1 and rng.random() < 0.5
        part_kind = rng.choice(KINDS) if kind == "mixed" else kind
        part, points = _local_model(rng, part_kind, (n_tables, *shape) if varies else shape)
        n_rows = math.prod(shape[:-1])
        starts = [table * n_rows * varies for table in range(n_tables)]
        return part, [[Row(row) for row in points[at : at + n_rows]] for at in starts]

    marginal, first = build(1, n_states)
    transition, later = build(n_steps - 1, n_states, n_states)
    emission, emissions = build(n_steps, n_states, n_symbols)
    observed = [rng.randrange(n_symbols) for _ in range(n_steps)]
    return ImpreciseHMM(marginal, transition, emission), Problem(first + later, emissions, observed)


def dense_model(seed, n_states, epsilon, n_symbols=None):
    """Return a model with no zeros and no ties."""
    rng = np.random.default_rng(seed)
    shapes = [((), n_states), (n_states, n_states), (n_states, n_symbols or n_states)]
    masses = [rng.dirichlet(np.ones(size), rows) for rows, size in shapes]
    return ImpreciseHMM(*(CredalSet.contaminated(mass, epsilon) for mass in masses))


def tuples(paths):
    return [tuple(path.tolist()) for path in paths]
