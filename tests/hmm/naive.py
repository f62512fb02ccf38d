"""Brute-force twins, in exact fractions and straight from the definitions.

They share no code with the package. Every credal set is a list of its extreme points, so the twins
also check that lower over upper is exact where the package takes that short cut.
"""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import product


def quotient(a, b):
    """Divide as in section 4.5.2."""
    return 0 if a == 0 else math.inf if b == 0 else Fraction(a) / b


def times(factors):
    factors = list(factors)
    return 0 if 0 in factors else math.prod(factors)


@dataclass(frozen=True, eq=False)
class Row:
    points: list

    def lower(self, outcome):
        return min(point[outcome] for point in self.points)

    def upper(self, outcome):
        return max(point[outcome] for point in self.points)


@cache
def smallest_ratio(rival_row, rival, own_row, own):
    if rival_row is not own_row:
        return quotient(rival_row.lower(rival), own_row.upper(own))
    if rival == own:
        return 1
    return min(quotient(point[rival], point[own]) for point in own_row.points)


@dataclass
class Problem:
    """A model and one observed sequence; `transitions[0]` holds the marginal model alone."""

    transitions: list
    emissions: list
    observed: list

    @property
    def n_states(self):
        return len(self.transitions[0][0].points[0])

    def factors(self, path):
        """List the row and the outcome of each transition and emission, in turn."""
        found = []
        for step, state in enumerate(path):
            found.append((self.transitions[step][path[step - 1] if step else 0], state))
            found.append((self.emissions[step][state], self.observed[step]))
        return found

    def possible(self):
        paths = product(range(self.n_states), repeat=len(self.observed))
        return [p for p in paths if all(row.upper(x) > 0 for row, x in self.factors(p))]

    def lower(self, path):
        return math.prod(row.lower(x) for row, x in self.factors(path))

    def ratio(self, rival, path, method):
        """Equation 4.12, or its counterpart under epistemic irrelevance."""
        pairs = list(zip(self.factors(rival), self.factors(path), strict=True))
        if method == "maxihmm" or rival == path:
            return times(smallest_ratio(*a, *b) for a, b in pairs)
        split = next(i for i, (a, b) in enumerate(pairs) if a != b)
        if any(row.lower(x) == 0 for (row, x), _ in pairs[:split]):
            return 0
        after = [quotient(a.lower(x), b.upper(y)) for (a, x), (b, y) in pairs[split + 1 :]]
        return times([smallest_ratio(*pairs[split][0], *pairs[split][1]), *after])

    def solutions(self, method):
        paths = self.possible()
        return [p for p in paths if all(self.ratio(rival, p, method) <= 1 for rival in paths)]

    def has_zero_lower_probability(self):
        """Minimise the probability of the observations, over each row's points in turn."""
        ahead = [1] * self.n_states
        for step in reversed(range(len(self.observed))):
            emitted = [
                row.lower(self.observed[step]) * rest
                for row, rest in zip(self.emissions[step], ahead, strict=True)
            ]
            ahead = [
                min(sum(p * e for p, e in zip(point, emitted, strict=True)) for point in row.points)
                for row in self.transitions[step]
            ]
        return ahead[0] == 0

    def outer_approximation(self):
        """Section 4.4, with candidates that are possible."""
        states, n_steps, paths = range(self.n_states), len(self.observed), self.possible()
        moves = [{(p[k - 1] if k else 0, p[k]) for p in paths} for k in range(n_steps)]

        def local(k, x0, x, c0, c):
            rows, emits, symbol = self.transitions[k], self.emissions[k], self.observed[k]
            chi = smallest_ratio(rows[x0], x, rows[c0], c)
            return times([chi, smallest_ratio(emits[x], symbol, emits[c], symbol)])

        @cache
        def beta(k, x, c):
            if k == 0:
                return local(0, 0, x, 0, c)
            return min(
                max(times([local(k, x0, x, c0, c), beta(k - 1, x0, c0)]) for x0 in states)
                for c0, c1 in moves[k]
                if c1 == c
            )

        @cache
        def gamma(k, x, c):
            if k == n_steps - 1:
                return 1
            return min(
                max(times([local(k + 1, x, x1, c, c1), gamma(k + 1, x1, c1)]) for x1 in states)
                for c0, c1 in moves[k + 1]
                if c0 == c
            )

        return {
            (k, c)
            for k in range(n_steps)
            for _, c in moves[k]
            if all(times([beta(k, x, c), gamma(k, x, c)]) <= 1 for x in states)
        }
