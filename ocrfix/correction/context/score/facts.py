"""Names and figures, which no model of the language can tell from believable false ones."""

import re

import numpy as np

from ocrfix.arrays import Bools, Floats, Ints
from ocrfix.correction.context.score.kinds import is_letter, kinds_of, summed
from ocrfix.correction.context.section import Section
from ocrfix.correction.context.spans import most_over
from ocrfix.model.confusions import BITS, MAX_SIDE, SYMBOL_MASK
from ocrfix.text.characters import BREAK, DIGIT, HYPHEN, LOWER, SPACE, TRAITS, UPPER

_DELICATE = re.compile(
    r"""(?=[A-Zivx\d])\b(?:                             # The first letter rules out most places.
        Ma?c[A-Z]                                       # McAdam
        | (?:[IVXLCDM]{2,}|[ivx]{2,}(?=[.,;)]))\b       # Roman numerals
        | [A-Z]{1,3}\d+[A-Z]?\b                         # B12, H2O
        | (?:Mrs?|Ms|Dr|St|Mme|Hr|Fr|Sr|Prof)\.?\ [A-Z]
        | \d+l\b                                        # 15l. for pounds
        | [1-9]\d?(?:[tvm]o|st|[nr]?d|th|er)\b          # 8vo, 23d
    )""",
    re.VERBOSE,
)
_ABBREVIATION = re.compile(r"\.(?=,? [a-z\d])(?:(?<= [a-z]\.)|(?<= [a-z]{2}\.)|(?<= [a-z]{3}\.))")
"""As in ``cf. the`` or ``p. 14``."""
_AGAINST_DELICATE = 6.0
_AGAINST_NAME, _AGAINST_ACCENTED, _AGAINST_INITIAL, _FOR_SMALL = 1.0, 2.0, 6.0, 2.5
_CLEAR = 0.01
"""A digit that is misread in one way this often is the clear reading of what was read."""
_COMMON = np.log(1e4)
_NEVER = 30.0
_SAME_SHAPE = np.array([*map(ord, "COSUVWXZIJKP")])
"""Capitals that differ from their small letters in little but size."""
_ONE_DIGIT = np.array([*map(ord, "Oo°ΟοОоIli|!ιІі")])
"""What can stand for one digit only, 0 or 1. An S may be 5 or 8."""
_SHIFTS = BITS * np.arange(MAX_SIDE)[:, None]
_GREEK, _CYRILLIC = 0x370, 0x400


def for_names_and_numbers(section: Section) -> Floats:
    """A model has too few examples of these to know better than the engine."""
    candidates, stream, kinds = section.candidates, section.stream, kinds_of(section)
    delicate, short = np.zeros((2, stream.n_tokens))
    delicate[stream.tokens_matching(_DELICATE)] = _AGAINST_DELICATE
    against = np.where(_invents_figure(section), _NEVER, 0.0)
    if not section.ranker:
        short[stream.tokens_matching(_ABBREVIATION)] = _AGAINST_DELICATE
        against += short[kinds.token] * (kinds.read["kind"] == LOWER) + _renames(section)
    return -summed(section, against) - most_over(delicate, *candidates.spans)


def _digits(side: Ints) -> Ints:
    symbols = side >> _SHIFTS & SYMBOL_MASK
    return np.add.reduce(TRAITS["kind"][symbols] == DIGIT, 0, np.int64)


def _invents_figure(section: Section) -> Bools:
    """Whether each change drops a digit, picks one of several, or runs two numbers into one."""
    changes, kinds = section.candidates.changes, kinds_of(section)
    was, now = _digits(changes["read"]), _digits(changes["printed"])
    dropped = (was > 0) & ~(is_letter(kinds.printed["kind"]) & (now == 0))
    # A digit at the end of a word is a note's number, unless it looks like the letter it would be.
    guessed = (was > 0) & kinds.guess & (~is_letter(kinds.after) | (kinds.before == DIGIT))
    clear = (changes["read"] & SYMBOL_MASK == _ONE_DIGIT[:, None]).any(0) & (
        now == changes["length"]
    )
    clear |= changes["p"] > _CLEAR
    picked = (now > was) & (kinds.guess | ~clear)
    earlier = TRAITS["kind"][section.stream.symbols[changes["at"] - 2]]
    joins = (changes["printed"] == 0) & (kinds.after == DIGIT)
    joins &= (kinds.before == DIGIT) | (earlier == DIGIT)
    return dropped | guessed | picked | joins


def for_compounds(section: Section) -> Floats:
    """Against putting a space after a hyphen that had none."""
    changes, kinds = section.candidates.changes, kinds_of(section)
    breaks = (changes["printed"] == BREAK) & (changes["read"] == ord("-"))
    parts = (changes["printed"] == SPACE) & (kinds.before == HYPHEN) & (changes["read"] == 0)
    earlier = TRAITS["kind"][section.stream.symbols[changes["at"] - 2]]
    return -_NEVER * summed(section, breaks | (parts & is_letter(earlier)))


def _renames(section: Section) -> Floats:
    """The log odds against changing a name, a unit, an initial, a note's number or a script."""
    candidates, kinds, stream = section.candidates, kinds_of(section), section.stream
    changes, rows = candidates.changes, candidates.n_originals + candidates.owner
    now, was = section.measures.take(rows), section.measures.take(candidates.original[rows])
    opening = TRAITS["kind"][stream.symbols[stream.starts[kinds.token]]]
    named = (
        (opening == UPPER) & (was["digits"] == 0) & ((was["capitals"] == 1) | (was["small"] == 0))
    )
    named &= was["length"] > 3
    named &= kinds.lettered & (kinds.read["folded"] != kinds.printed["folded"])
    accented = kinds.read["bare"] != kinds.read["folded"]
    against = (
        named * (_AGAINST_NAME + _AGAINST_ACCENTED * accented) / (1 + section.estimate.support / 3)
    )
    unit = (opening == DIGIT) & (now["digits"] > 0) & kinds.lettered
    initial = (changes["read"] == SPACE) & (changes["printed"] == 0) & (was["small"] == 0)
    initial &= (changes["at"] == stream.starts[kinds.token] + 1) & (opening == UPPER)
    greek = [(c >= _GREEK) & (c < _CYRILLIC) for c in (kinds.read["bare"], kinds.printed["bare"])]
    latin = [c < _GREEK for c in (kinds.read["bare"], kinds.printed["bare"])]
    crosses = kinds.lettered & (changes["read"] != 0) & (changes["printed"] != 0)
    crosses &= ((greek[0] != greek[1]) | (latin[0] != latin[1])) & (now["unlisted"] > 0)
    crosses &= bool(section.language.sources.clean)
    note = (changes["printed"] == SPACE) & is_letter(kinds.before) & (kinds.after == DIGIT)
    closing = (kinds.read["kind"] == DIGIT) & (kinds.before == LOWER) & ~is_letter(kinds.after)
    note |= closing & ((was["small"] > 2) | (now["least_share"] < _COMMON))
    return against + _AGAINST_INITIAL * (unit | initial | note) + _NEVER * crosses


def for_capitals(section: Section) -> Floats | float:
    """A word that is nearly always small, and stands amid small words, was not a capital here."""
    if section.ranker:
        return 0.0
    candidates, measures, symbols = section.candidates, section.measures, section.stream.symbols
    changes, (first, last) = candidates.changes, candidates.spans
    starts, kinds = section.stream.starts, TRAITS["kind"]
    lowers = np.isin(changes["read"], _SAME_SHAPE) & (changes["printed"] == changes["read"] + 32)
    lowers = np.bincount(candidates.owner, lowers, len(first)) == np.diff(
        candidates.change_bounds[candidates.n_originals :]
    )
    opens = kinds[symbols[starts[:-1]]] == LOWER
    amid = (first > 0) & opens[first - 1] & (kinds[symbols[starts[first] - 2]] == LOWER)
    now, was = measures[candidates.proposed], measures[candidates.original[candidates.proposed]]
    amid &= opens[np.minimum(last + 1, len(opens) - 1)] | (now["casing"] - was["casing"] > 3.5)
    return _FOR_SMALL * (lowers & amid & (now["casing"] - was["casing"] > 2))
