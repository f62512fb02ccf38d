"""The number of solutions over all binary transition models: figures 5.4 to 5.9, and the poster's.

Each pixel is a model, with l = p(0 | 0) across and m = p(0 | 1) up.
"""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.colors import LogNorm
from matplotlib.figure import Figure

from ocrfix.arrays import Floats, Ints
from ocrfix.evaluation.figures.common import (
    MOSTLY_SAME,
    UNIFORM,
    Claim,
    Drawing,
    contaminated,
    panels,
    precisely_emitting,
)
from ocrfix.hmm import estihmm, maxihmm, viterbi

EPSILONS = (0.02, 0.05, 0.1, 0.15)
EXPLODED = 100
_SEARCHES = {"MaxiHMM": maxihmm, "EstiHMM": estihmm}

Panel = tuple[str, Ints]


def varying_imprecision(effort: float) -> Drawing:
    figure, maxi, esti = _both_methods("Figure 5.4", "011", effort)
    most = int(maxi.max()), int(esti.max())
    return figure, [
        Claim(
            "Figure 5.4: for 011, MaxiHMM finds at most 6 solutions where EstiHMM finds all 8",
            "at most {} against {}".format(*most),
            most == (6, 8),
        ),
        _never_more("Figure 5.4", maxi, esti),
        _grows("Figure 5.4", maxi),
    ]


def varying_length(effort: float) -> Drawing:
    texts = "01", "011", "0111"
    rows = [
        [(f"{method}, {text}", _count(method, text, 0.1, effort)) for text in texts]
        for method in _SEARCHES
    ]
    figure = _draw("Figure 5.5: solutions at ε = 0.1", rows, [2 ** len(text) for text in texts])
    return figure, [_never_more("Figure 5.5", *map(_stacked, rows))]


def alternating(effort: float) -> Drawing:
    figure, maxi, esti = _both_methods("Figure 5.6", "010101", effort)
    most = int(maxi.max()), int(esti.max())
    measured = "MaxiHMM {}, EstiHMM {}".format(*most)
    return figure, [
        Claim("Figure 5.6: for 010101, no set holds all 64 paths", measured, max(most) < 64),
        Claim(
            "Figure 5.6: the largest holds around 30 (25 to 35)", measured, 25 <= max(most) <= 35
        ),
        _never_more("Figure 5.6", maxi, esti),
    ]


def paired(effort: float) -> Drawing:
    figure, maxi, esti = _both_methods("Figure 5.7", "110011", effort)
    shares = (esti == 1).mean(axis=(1, 2))
    return figure, [
        Claim(
            "Figure 5.7: EstiHMM's region of one solution shrinks, and almost vanishes at ε = 0.15",
            _percentages(shares) + " of the plot",
            bool((np.diff(shares) < 0).all() and shares[-1] < 0.05),
        ),
        _never_more("Figure 5.7", maxi, esti),
    ]


def exploding(effort: float) -> Drawing:
    figure, shares = _explosions("Figure 5.8", "0101010101", effort)
    return figure, [
        Claim(
            "Figure 5.8: for 0101010101, no set explodes at ε = 0.02, and many do at 0.15",
            _percentages(shares) + " of the models",
            bool(shares[0] == 0 and shares[-1] > 0.05),
        )
    ]


def barely_exploding(effort: float) -> Drawing:
    text = "1100110011"
    figure, shares = _explosions("Figure 5.9", text, effort)
    model = contaminated(UNIFORM, [[0.1, 0.9], [0.9, 0.1]], MOSTLY_SAME, 0.15)
    [n_solutions] = maxihmm(model, _repeated(text, 1), 2 ** len(text)).counts
    return figure, [
        Claim(
            f"Figure 5.9: for {text}, sets explode only in a speck at (0.1, 0.9), at ε = 0.15",
            f"{n_solutions} solutions there; {shares[-1]:.3%} of the models",
            bool(n_solutions > EXPLODED and not shares[:-1].any() and shares[-1] < 0.005),
        )
    ]


def _explosions(name: str, text: str, effort: float) -> tuple[Figure, Floats]:
    """Draw MaxiHMM's counts, and give the share of exploded sets at each ε."""
    row = [(f"ε = {epsilon}", _count("MaxiHMM", text, epsilon, effort)) for epsilon in EPSILONS]
    title = f"{name}: MaxiHMM's solutions for {text}; red is over {EXPLODED}"
    return _draw(title, [row], [EXPLODED] * len(row)), (_stacked(row) > EXPLODED).mean(axis=(1, 2))


def poster(effort: float) -> Drawing:
    """The emissions are precise. The poster prints no numbers, so these are the dissertation's."""
    transitions = _transitions(effort)
    observed = _repeated("010", len(transitions))
    model = partial(precisely_emitting, transitions, MOSTLY_SAME)
    row = [(f"ε = {e}", _square(estihmm(model(e), observed).counts)) for e in EPSILONS]
    counts = _stacked(row)
    figure = _draw("Poster: EstiHMM's solutions for 010", [row], [int(counts.max())] * len(row))
    best = viterbi(model(0), observed).paths.codes.reshape(*counts[0].shape, -1)
    crossed = (best[:, 1:] != best[:, :-1]).any(axis=-1)
    covered = (np.maximum(counts[-1, :, 1:], counts[-1, :, :-1]) > 1)[crossed].mean()
    return figure, [
        _grows("Poster", counts),
        Claim(
            "Poster: the regions of several solutions cover the precise lines of indifference",
            f"{covered:.1%} of those lines at ε = {EPSILONS[-1]}",
            bool(covered == 1),
        ),
    ]


def _both_methods(name: str, text: str, effort: float) -> tuple[Figure, Ints, Ints]:
    rows = [
        [(f"{method}, ε = {e}", _count(method, text, e, effort)) for e in EPSILONS]
        for method in _SEARCHES
    ]
    maxi, esti = map(_stacked, rows)
    return (
        _draw(f"{name}: solutions for {text}", rows, [int(esti.max())] * len(EPSILONS)),
        maxi,
        esti,
    )


def _never_more(name: str, maxi: Ints, esti: Ints) -> Claim:
    return Claim(
        f"{name}: MaxiHMM never finds more solutions than EstiHMM",
        f"fewer in {(maxi < esti).mean():.1%} of the models, more in {(maxi > esti).sum()}",
        bool((maxi <= esti).all()),
    )


def _grows(name: str, counts: Ints) -> Claim:
    return Claim(
        f"{name}: more imprecision never gives fewer solutions",
        f"several in {_percentages((counts > 1).mean(axis=(1, 2)))} of the models",
        all((less <= more).all() for less, more in pairwise(counts)),
    )


def _count(method: str, text: str, epsilon: float, effort: float) -> Ints:
    transitions = _transitions(effort)
    model = contaminated(UNIFORM, transitions, MOSTLY_SAME, epsilon)
    found = _SEARCHES[method](model, _repeated(text, len(transitions)), EXPLODED + 1)
    return _square(found.counts)


def _transitions(effort: float) -> Floats:
    """Make one stationary transition matrix for the centre of each pixel."""
    n_pixels = max(2, round(145 * effort**0.5))  # With 145, one is centred on (0.1, 0.9).
    centres = (np.arange(n_pixels) + 0.5) / n_pixels
    to_zero = np.stack(np.meshgrid(centres, centres), axis=-1).reshape(-1, 1, 2)
    return np.stack([to_zero, 1 - to_zero], axis=-1)


def _repeated(text: str, n_times: int) -> Ints:
    return np.tile([int(symbol) for symbol in text], (n_times, 1))


def _square(values: Ints) -> Ints:
    return values.reshape(round(len(values) ** 0.5), -1)


def _stacked(row: list[Panel]) -> Ints:
    return np.stack([counts for _, counts in row])


def _percentages(shares: Floats) -> str:
    return ", ".join(f"{share:.1%}" for share in shares)


def _draw(title: str, rows: list[list[Panel]], blackest: Sequence[int]) -> Figure:
    """Draw the panels, with one colour bar if each column's `blackest` count is the same."""
    one_scale = len(set(blackest)) == 1
    size = (2.2 if one_scale else 2.7) * len(blackest) + 0.9, 2.2 * len(rows) + 0.8
    figure, grid = panels(title, len(rows), len(blackest), size, share=True)
    greys = colormaps["Greys"].with_extremes(over="red")
    for row, row_axes in zip(rows, grid, strict=True):
        for (label, counts), axes, most in zip(row, row_axes, blackest, strict=True):
            image = axes.imshow(
                counts,
                greys,
                LogNorm(0.85, most),
                origin="lower",
                extent=(0, 1, 0, 1),
                interpolation="nearest",
            )
            axes.set_title(label, fontsize="medium")
            axes.set(xlabel="l = p(0 | 0)", ylabel="m = p(0 | 1)", xticks=[0, 1], yticks=[0, 1])
            axes.label_outer()
            if not one_scale:
                _colour_bar(image, axes, most)
    if one_scale:
        _colour_bar(image, grid, most)
    return figure


def _colour_bar(image: Any, beside: Any, most: int) -> None:
    ticks = [2**k for k in range(most.bit_length()) if 2**k < 0.75 * most] + [most]
    image.figure.colorbar(image, ax=beside, ticks=ticks, format="%d", shrink=0.8).minorticks_off()
