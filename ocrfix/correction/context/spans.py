"""Sums over tokens, over the spans that cover them, and over their surroundings."""

import numpy as np

from ocrfix.arrays import Floats, Ints
from ocrfix.jit import kernel


@kernel
def around(values: Floats, reach: float, usual: float, weight: float) -> Floats:
    """For each token, the mean of the other tokens' values, fading to a third over ``reach``.

    The ``usual`` value is mixed in with the ``weight`` of so many tokens.
    """
    n, fade = len(values), np.exp(-1 / reach)
    means, counts = np.empty(n), np.empty(n)
    held = count = 0.0
    for token in range(n):
        means[token], counts[token] = usual * weight + held, weight + count
        held, count = (held + values[token]) * fade, (count + 1) * fade
        held = held if abs(held) > 1e-30 else 0.0  # Subnormal numbers are slow.
    held = count = 0.0
    for token in range(n - 1, -1, -1):
        means[token] = (means[token] + held) / (counts[token] + count)
        held, count = (held + values[token]) * fade, (count + 1) * fade
        held = held if abs(held) > 1e-30 else 0.0
    return means


@kernel
def nearby(group: Ints, place: Ints, values: Floats, reach: float) -> Floats:
    """For each item, the sum of the values of the others in its group, fading with distance.

    ``place`` must not decrease, and groups are numbered below the number of items.
    """
    n = len(group)
    sums, fade, previous, latest = np.zeros(n), np.zeros(n), np.empty(n, np.int64), np.full(n, -1)
    for item in range(n):
        before = previous[item] = latest[group[item]]
        latest[group[item]] = item
        if before >= 0:
            fade[item] = np.exp((place[before] - place[item]) / reach)
            sums[item] = (sums[before] + values[before]) * fade[item]
    later = np.zeros(n)
    for item in range(n - 1, -1, -1):
        sums[item] += later[item]
        if previous[item] >= 0:
            later[previous[item]] = (later[item] + values[item]) * fade[item]
    return sums


@kernel
def sum_over(values: Floats, first: Ints, last: Ints, n_tokens: int) -> Floats:
    """For each token, the sum of the values of the spans that cover it."""
    sums = np.zeros(n_tokens)
    for i in range(len(values)):
        for token in range(first[i], last[i] + 1):
            sums[token] += values[i]
    return sums


@kernel
def most_over(values: Floats, first: Ints, last: Ints) -> Floats:
    """For each span, the largest value among its tokens."""
    most = np.empty(len(first))
    for i in range(len(first)):
        most[i] = values[first[i]]
        for token in range(first[i] + 1, last[i] + 1):
            most[i] = max(most[i], values[token])
    return most


@kernel
def most_shared(values: Floats, first: Ints, last: Ints, n_tokens: int) -> Floats:
    """Sum the spans' values on each token, and give each span the largest sum among its tokens."""
    return most_over(sum_over(values, first, last, n_tokens), first, last)
