"""What the experiments share: claims, contaminated models and blank figures."""

from dataclasses import dataclass
from typing import Any

from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from ocrfix.hmm import CredalSet, ImpreciseHMM

UNIFORM = [0.5, 0.5]
MOSTLY_SAME = [[0.9, 0.1], [0.1, 0.9]]


@dataclass(frozen=True)
class Claim:
    """A statement about a figure, and what was measured to check it."""

    statement: str
    measured: str
    holds: bool

    def __str__(self) -> str:
        return f"{'holds' if self.holds else 'DOES NOT HOLD'}: {self.statement} ({self.measured})"


Drawing = tuple[Figure, list[Claim]]


def contaminated(
    marginal: ArrayLike, transition: ArrayLike, emission: ArrayLike, epsilon: float
) -> ImpreciseHMM:
    """Contaminate all three local models alike."""
    parts = marginal, transition, emission
    return ImpreciseHMM(*(CredalSet.contaminated(part, epsilon) for part in parts))


def precisely_emitting(transition: ArrayLike, emission: ArrayLike, epsilon: float) -> ImpreciseHMM:
    """Contaminate a binary model as the poster does, in all but its emissions."""
    return ImpreciseHMM(
        CredalSet.contaminated(UNIFORM, epsilon),
        CredalSet.contaminated(transition, epsilon),
        CredalSet.precise(emission),
    )


def panels(
    title: str, n_rows: int, n_columns: int, size: tuple[float, float], share: bool = False
) -> tuple[Figure, Any]:
    """Make a figure and its grid of axes. It needs no display, and leaves pyplot's state alone."""
    figure = Figure(figsize=size, layout="constrained")
    figure.suptitle(title)
    return figure, figure.subplots(n_rows, n_columns, squeeze=False, sharex=share, sharey=share)
