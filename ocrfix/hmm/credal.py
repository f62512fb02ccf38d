"""Local models: closed convex sets of probability mass functions (sections 2.3.8 and 4.3.4)."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ocrfix.arrays import Bools, Floats
from ocrfix.errors import UsageError

SUM_TOLERANCE = 1e-6
"""How far from 1 the user's probabilities may add up."""

ROUNDING = 1e-12


@dataclass(frozen=True, eq=False)
class CredalSet:
    """An array of credal sets, one for each row. Build it with one of the class methods.

    The last axis runs over the outcomes, and any axes before it over the rows.

    Attributes
    ----------
    lower, upper : array of float, shape (..., n_outcomes)
        The least and the greatest probability of each outcome. An upper of 0 forbids it.
    centre : array of float, shape (..., n_outcomes)
        One mass function inside the set, which is 0 only where `upper` is.
    points : array of float, shape (..., n_points, n_outcomes), or None
        The extreme points, where the bounds alone do not describe the set.
    """

    lower: Floats
    upper: Floats
    centre: Floats
    points: Floats | None = None

    @classmethod
    def precise(cls, probabilities: ArrayLike) -> "CredalSet":
        """Hold one mass function a row."""
        mass = _mass_functions(probabilities)
        return cls(mass, mass, mass)

    @classmethod
    def frequencies(cls, counts: ArrayLike, forbidden: ArrayLike | None = None) -> "CredalSet":
        """Hold the relative frequencies; a row with no counts is uniform over what is allowed."""
        mass = cls.idm(counts, 0, forbidden).centre
        return cls(mass, mass, mass)

    @classmethod
    def idm(cls, counts: ArrayLike, s: float, forbidden: ArrayLike | None = None) -> "CredalSet":
        """Apply the imprecise Dirichlet model: from n/(N + s) to (n + s)/(N + s).

        Parameters
        ----------
        counts : array, shape (..., n_outcomes)
            A row with no counts is vacuous at any `s`.
        s : float
            The imprecision, from 0 (relative frequencies) to infinity (vacuous).
        forbidden : array of bool, shape (..., n_outcomes), optional
            Outcomes that cannot occur. They must not have been counted.
        """
        if not s >= 0:
            raise UsageError(f"s must be 0 or more, but is {s}")
        seen = _non_negative(counts, "counts")
        allowed = _allowed(forbidden, seen)
        total = seen.sum(axis=-1, keepdims=True)
        vacuous = (total == 0) | np.isinf(s)
        denominator = np.where(vacuous, np.inf, total + s)
        free = np.divide(s, denominator, out=np.ones_like(total), where=~vacuous)
        return cls._with_free_mass(seen / denominator, free, allowed)

    @classmethod
    def contaminated(
        cls, probabilities: ArrayLike, epsilon: float, forbidden: ArrayLike | None = None
    ) -> "CredalSet":
        """Mix each row with any mass function at all, given weight `epsilon` (eq. 2.1 and 2.2)."""
        if not 0 <= epsilon <= 1:
            raise UsageError(f"epsilon must lie between 0 and 1, but is {epsilon}")
        mass = _mass_functions(probabilities)
        return cls._with_free_mass((1 - epsilon) * mass, epsilon, _allowed(forbidden, mass))

    @classmethod
    def intervals(cls, lower: ArrayLike, upper: ArrayLike) -> "CredalSet":
        """Hold every mass function within the bounds, tightening those that none can reach."""
        low, high = _non_negative(lower, "lower bounds"), _non_negative(upper, "upper bounds")
        if low.shape != high.shape:
            raise UsageError(f"the bounds differ in shape: {low.shape} and {high.shape}")
        if (low > high).any():
            raise UsageError(f"the lower bound at {_first(low > high)} exceeds the upper bound")
        spare = 1 - low.sum(axis=-1, keepdims=True)
        surplus = high.sum(axis=-1, keepdims=True) - 1
        if (spare < -SUM_TOLERANCE).any() or (surplus < -SUM_TOLERANCE).any():
            raise UsageError(
                "a row's lower bounds must add up to at most 1, its upper to at least 1"
            )
        # Rounding must not turn a probability of 0 into a tiny one.
        spare, surplus = (np.where(gap > ROUNDING, gap, 0) for gap in (spare, surplus))
        low, high = (
            np.where(high - surplus > low + ROUNDING, high - surplus, low),
            np.minimum(high, low + spare),
        )
        low = np.minimum(low, high)
        width = high - low
        share = width / width.sum(axis=-1, keepdims=True).clip(min=ROUNDING)
        return cls(low, high, low + (1 - low.sum(axis=-1, keepdims=True)).clip(min=0) * share)

    @classmethod
    def extreme_points(cls, points: ArrayLike) -> "CredalSet":
        """Hold the convex hull of `points`, of shape (..., n_points, n_outcomes).

        A row with fewer points than the others repeats one.
        """
        mass = _mass_functions(points)
        if mass.ndim < 2 or mass.shape[-2] == 0:
            raise UsageError("extreme points must have the shape (..., n_points, n_outcomes)")
        return cls(mass.min(axis=-2), mass.max(axis=-2), mass.mean(axis=-2), mass)

    @classmethod
    def _with_free_mass(cls, lower: Floats, free: Floats | float, allowed: Bools) -> "CredalSet":
        """Let the mass that `lower` leaves over go to any allowed outcome."""
        n_allowed = allowed.sum(axis=-1, keepdims=True)
        upper = lower + free * allowed
        centre = lower + free * allowed / n_allowed.clip(min=1)
        return cls(np.where(n_allowed == 1, upper, lower), upper, centre)

    def log_ratios(self) -> Floats:
        """Compute the log of the smallest ratio of two outcomes within a row (section 4.3.4).

        Returns
        -------
        array of float, shape (..., n_outcomes, n_outcomes)
            Entry ``[..., a, b]`` is the minimum of p(a)/p(b) for a ≠ b, where 0/0 counts as 0
            (section 4.5.2). For intervals that is lower over upper: one mass function reaches both.
        """
        if self.points is None:
            return _log_ratios(self.lower, self.upper)
        smallest = np.full((*self.lower.shape, self.lower.shape[-1]), np.inf)
        for point in np.moveaxis(self.points, -2, 0):
            np.minimum(smallest, _log_ratios(point, point), out=smallest)
        return smallest


def _log_ratios(numerators: Floats, denominators: Floats) -> Floats:
    above, below = numerators[..., :, None], denominators[..., None, :]
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.where(above > 0, np.log(above) - np.log(below), -np.inf)


def _non_negative(values: ArrayLike, what: str) -> Floats:
    try:
        array = np.array(values, dtype=np.float64)
    except (TypeError, ValueError):
        raise UsageError(f"{what} must be a rectangular array of numbers") from None
    if array.ndim == 0 or array.shape[-1] == 0:
        raise UsageError(f"{what} need at least one outcome")
    if (bad := ~np.isfinite(array) | (array < 0)).any():
        raise UsageError(f"{what} must be finite and 0 or more, unlike entry {_first(bad)}")
    return array


def _mass_functions(values: ArrayLike) -> Floats:
    mass = _non_negative(values, "probabilities")
    totals = mass.sum(axis=-1)
    if (bad := abs(totals - 1) > SUM_TOLERANCE).any():
        raise UsageError(f"each row of probabilities must add up to 1, not {totals[bad][0]:.7g}")
    return mass


def _allowed(forbidden: ArrayLike | None, mass: Floats) -> Bools:
    if forbidden is None:
        return np.ones(mass.shape, dtype=bool)
    mask = np.asarray(forbidden)
    if mask.dtype != bool or mask.shape != mass.shape:
        raise UsageError(f"forbidden must be an array of bool with the shape {mass.shape}")
    if (seen := mask & (mass > 0)).any():
        raise UsageError(f"entry {_first(seen)} does occur, so it cannot be forbidden")
    return ~mask


def _first(mask: Bools) -> list[int]:
    return np.argwhere(mask)[0].tolist()
