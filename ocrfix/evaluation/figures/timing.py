"""Time against the number of solutions: figures 5.1 to 5.3 and the poster's run of length 100.

Neither source prints its observations, so these are drawn at random from fixed seeds.
"""

import time
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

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
from ocrfix.hmm import ImpreciseHMM, PathSets, estihmm, maxihmm

MOST_SOLUTIONS = 15_000
LINEAR = 0.95
"""The least R² of a straight line for the time to count as linear."""

_GRADUAL_SEEDS = (9, 12, 16)
"""Sequences whose sets take five sizes or more. Ties make most sets grow in two or three leaps, and
any two points lie on a line."""

_DNA_EMISSION = [[0.2462, 0.2476, 0.2985, 0.2077], [0.2700, 0.2084, 0.1981, 0.3235]]
_FOUR_TRANSITION = [
    [0.1, 0.1, 0.75, 0.05],
    [0.2, 0.7, 0.05, 0.05],
    [0.1, 0.15, 0.1, 0.65],
    [0.3, 0.3, 0.3, 0.1],
]
_FOUR_EMISSION = [
    [0.4, 0.2, 0.05, 0.35],
    [0.2, 0.5, 0.2, 0.1],
    [0.25, 0.05, 0.55, 0.15],
    [0.3, 0.1, 0.15, 0.45],
]

Family = Callable[[float], ImpreciseHMM]
Search = Callable[..., PathSets]

_binary = partial(contaminated, UNIFORM, MOSTLY_SAME, MOSTLY_SAME)


def dna(effort: float) -> Drawing:
    family = partial(contaminated, UNIFORM, MOSTLY_SAME, _DNA_EMISSION)
    return _one_sequence("Figure 5.1", "the DNA model", family, _random(0, 4, 50), effort)


def four_states(effort: float) -> Drawing:
    family = partial(contaminated, [0.25] * 4, _FOUR_TRANSITION, _FOUR_EMISSION)
    return _one_sequence("Figure 5.2", "the four-state model", family, _random(0, 4, 60), effort)


def poster(effort: float) -> Drawing:
    """The poster does not print its model either, so its 5 and 764 solutions cannot recur."""

    family = partial(precisely_emitting, [[0.7, 0.3], [0.4, 0.6]], [[0.8, 0.2], [0.3, 0.7]])
    return _one_sequence("Poster", "a binary model", family, _random(0, 2, 100), effort, estihmm)


def scatter(effort: float) -> Drawing:
    figure, axes = _time_axes("Figure 5.3: MaxiHMM on random binary sequences of length 100")
    chance = np.random.default_rng(0)
    cloud: list[tuple[int, float]] = []
    while len(cloud) < 760 * effort:
        model, observed = _binary(chance.uniform(0, 0.01)), chance.integers(2, size=100)
        [found] = maxihmm(model, [observed], MOST_SOLUTIONS)
        if found.complete:
            cloud.append((len(found.paths), _milliseconds(maxihmm, model, observed)))
    axes.scatter(*zip(*cloud, strict=True), s=6, alpha=0.5, label="a sequence and an ε each")
    fits = []
    for number, (seed, marker) in enumerate(zip(_GRADUAL_SEEDS, "os^", strict=True), 1):
        observed = _random(seed, 2, 100)
        models = _sweep(maxihmm, _binary, observed)
        counts, times = _time_each(maxihmm, observed, models, effort)
        label = f"sequence {number}, rising ε"
        axes.plot(counts, times.min(axis=1), f"k{marker}-", markersize=4, label=label)
        fits.append(_r_squared(counts, times))
    axes.legend()
    measured = "R² " + ", ".join(f"{fit:.3f}" for fit in fits)
    statement = "Figure 5.3: for each of three sequences, time is linear in the solutions"
    return figure, [Claim(statement, measured, min(fits) >= LINEAR)]


def _one_sequence(
    name: str, model: str, family: Family, observed: Ints, effort: float, search: Search = maxihmm
) -> Drawing:
    method = "MaxiHMM" if search is maxihmm else "EstiHMM"
    figure, axes = _time_axes(f"{name}: {method} on {model}, length {len(observed)}")
    counts, times = _time_each(search, observed, _sweep(search, family, observed), effort)
    means = times.mean(axis=1)
    axes.errorbar(
        counts, means, times.std(axis=1), fmt="o", markersize=4, capsize=2, label="mean ± SD"
    )
    line = np.polynomial.Polynomial.fit(counts, means, 1)
    axes.plot(*line.linspace(2), color="grey", linewidth=1, label="least squares")
    axes.legend()
    fit = _r_squared(counts, times)
    measured = f"R² {fit:.3f} from {counts[0]:,} to {counts[-1]:,} solutions"
    return figure, [Claim(f"{name}: time is linear in the solutions", measured, fit >= LINEAR)]


def _sweep(search: Search, family: Family, observed: Ints) -> dict[int, ImpreciseHMM]:
    """Raise ε until there are too many solutions, and keep a model for each size of the set."""
    models = {}
    for model in map(family, np.geomspace(1e-3, 1, 250)):
        [found] = search(model, [observed], MOST_SOLUTIONS)
        if not found.complete:
            break
        models[len(found.paths)] = model
    return models


def _time_each(
    search: Search, observed: Ints, models: dict[int, ImpreciseHMM], effort: float
) -> tuple[Ints, Floats]:
    """Time the models round after round, so that a busy moment does not fall on one of them."""
    rounds = [
        [_milliseconds(search, model, observed) for model in models.values()]
        for _ in range(max(2, round(7 * effort)))
    ]
    return np.array(list(models)), np.transpose(rounds)


def _milliseconds(search: Search, model: ImpreciseHMM, observed: Ints) -> float:
    start = time.process_time()
    search(model, [observed], MOST_SOLUTIONS)
    return 1e3 * (time.process_time() - start)


def _random(seed: int, n_symbols: int, n_steps: int) -> Ints:
    return np.random.default_rng(seed).integers(n_symbols, size=n_steps)


def _r_squared(counts: Ints, times: Floats) -> float:
    """Fit each size's fastest run, which other work on the machine disturbs least."""
    return float(np.corrcoef(counts, times.min(axis=1))[0, 1] ** 2)


def _time_axes(title: str) -> tuple[Any, Any]:
    figure, [[axes]] = panels(title, 1, 1, (6.4, 4))
    axes.set(xlabel="solutions", ylabel="CPU time, ms")
    return figure, axes
