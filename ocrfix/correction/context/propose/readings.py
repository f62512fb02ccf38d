"""Propose what the other readings have, and mixtures of that with the text as read."""

import numpy as np

from ocrfix.arrays import Ints, Records
from ocrfix.correction.context.propose.candidates import CHANGE, NOTHING_CHANGED, SPAN, Changed
from ocrfix.correction.context.section import Section
from ocrfix.correction.context.sources.channel import (
    GUESS,
    P_ACCENT,
    P_GUESS,
    ChannelIndex,
    first_confusion,
)
from ocrfix.jit import kernel, step
from ocrfix.text.characters import N_SYMBOLS, TRAITS, Traits

_ALL_MIXED, _MOST_MIXED = 3, 6
"""Up to the first number, differences are mixed in every way. Up to the second, each is taken
alone and left out alone. Beyond that the two readings have too little in common."""
_WHOLE_ODDS, _MIXTURE_ODDS = 1e-3, 1e-4
"""Nothing has been weighed yet, so these only put a reading's own text before its mixtures."""


def other_readings(section: Section) -> Changed:
    parts = [NOTHING_CHANGED]
    for collation in section.collations:
        differences, bounds = collation.differences, collation.bounds
        own = np.zeros(len(differences), CHANGE)
        _look_up(own, differences, section.channel.index, TRAITS)
        spans = np.empty((2 * _MOST_MIXED + 1) * len(bounds), SPAN)
        made = np.empty((_MOST_MIXED + 1) * len(own), np.int64)
        n, n_made = _mix(own, bounds, section.stream.starts, collation.first, spans, made)
        parts.append(Changed(spans[:n], own.take(made[:n_made])))
    return Changed.joined(parts)


@kernel
def _look_up(changes: Records, differences: Records, channel: ChannelIndex, traits: Traits) -> None:
    """Make each difference a change, with the chance that the document's engine made it."""
    for i in range(len(changes)):
        change, given = changes[i], differences[i]
        change.at, change.length = given.at, given.length
        change.read, change.printed = given.read, given.printed
        single = 0 < given.read < N_SYMBOLS and 0 < given.printed < N_SYMBOLS
        akin = single and traits[given.read].bare == traits[given.printed].bare
        change.confusion, change.p = GUESS, P_ACCENT if akin else P_GUESS
        row = first_confusion(channel, given.read)
        while channel.confusions[row].read == given.read:
            if channel.confusions[row].printed == given.printed:
                change.confusion, change.p = (
                    channel.confusions[row].number,
                    channel.confusions[row].p,
                )
            row += np.uint64(1)


@kernel
def _mix(
    changes: Records, bounds: Ints, starts: Ints, firsts: Ints, spans: Records, made: Ints
) -> tuple[int, int]:
    """Fill in the spans and the indexes of their changes, and return how many there are of each."""
    n = n_made = 0
    for d in range(len(firsts)):
        low, high = bounds[d], bounds[d + 1]
        apart = high - low <= _ALL_MIXED + 1  # Else changes that touch are taken together.
        n_units = 0
        for i in range(low, high):
            n_units += apart or i == low or not _touches(changes, i)
        whole = (1 << min(n_units, _MOST_MIXED + 1)) - 1
        for mask in range(whole if n_units > _MOST_MIXED else 1, whole + 1):
            rest = whole - mask
            if n_units > _ALL_MIXED and mask & mask - 1 and rest & rest - 1:
                continue
            span, unit, start = spans[n], -1, n_made
            for i in range(low, high):
                unit += apart or i == low or not _touches(changes, i)
                if not rest or mask >> unit & 1:
                    made[n_made], n_made = i, n_made + 1
            opening, closing = changes[made[start]], changes[made[n_made - 1]]
            span.first = _token_at(starts, opening.at, firsts[d])
            span.last = _token_at(starts, closing.at + closing.length, span.first)
            span.n_changes, span.odds = n_made - start, _MIXTURE_ODDS if rest else _WHOLE_ODDS
            n += 1
    return n, n_made


@step
def _touches(changes: Records, i: int) -> bool:
    return bool(changes[i - 1].at + changes[i - 1].length == changes[i].at)


@step
def _token_at(starts: Ints, at: int, token: int) -> int:
    while starts[token + 1] <= at:
        token += 1
    return token
