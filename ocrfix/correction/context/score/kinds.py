"""What kind of change each one is, for the adjustments that hold for some kinds only."""

from typing import NamedTuple

import numpy as np

from ocrfix.arrays import Bools, Floats, Ints, Records
from ocrfix.correction.context.section import Section, once
from ocrfix.correction.context.sources.channel import GUESS
from ocrfix.model.confusions import SYMBOL_MASK
from ocrfix.text.characters import LOWER, MARK, TRAITS


class Kinds(NamedTuple):
    """Arrays with an entry for each change.

    Attributes
    ----------
    read, printed
        The ``TRAITS`` of the first symbol on each side.
    before, after
        The kinds of the symbols around it.
    token
        The first token of its candidate.
    lettered
        It changes, adds or drops letters and nothing else.
    accent, guess
        It changes only an accent; it is in no table of confusions.
    """

    read: Records
    printed: Records
    before: Ints
    after: Ints
    token: Ints
    lettered: Bools
    accent: Bools
    guess: Bools


def is_letter(kind: Ints) -> Bools:
    return (kind >= LOWER) & (kind <= MARK)


@once
def kinds_of(section: Section) -> Kinds:
    candidates, symbols = section.candidates, section.stream.symbols
    changes, kind = candidates.changes, TRAITS["kind"]
    read, printed = (TRAITS.take(changes[side] & SYMBOL_MASK) for side in ("read", "printed"))
    lettered = is_letter(read["kind"]) | (changes["read"] == 0)
    lettered &= is_letter(printed["kind"]) | (changes["printed"] == 0)
    return Kinds(
        read,
        printed,
        before=kind[symbols[changes["at"] - 1]],
        after=kind[symbols[changes["at"] + changes["length"]]],
        token=candidates.spans[0][candidates.owner],
        lettered=lettered,
        accent=lettered & (read["bare"] == printed["bare"]) & (read["folded"] != printed["folded"]),
        guess=changes["confusion"] == GUESS,
    )


def summed(section: Section, by_change: Floats | Bools) -> Floats:
    """For each candidate, the sum over its changes."""
    candidates = section.candidates
    return np.bincount(candidates.owner, by_change, candidates.n_candidates).astype(float)
