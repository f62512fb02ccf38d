"""The built-in weighing of the evidence, which needs no ground truth."""

import numpy as np

from ocrfix.correction.context.evidence import Features
from ocrfix.correction.context.knowledge import Knowledge
from ocrfix.correction.context.mixture import Ints, Records, Traits
from ocrfix.correction.context.moves import GUESS
from ocrfix.correction.context.proposals import Readings
from ocrfix.correction.context.spans import around
from ocrfix.jit import kernel
from ocrfix.model.context.characters import (
    BREAK,
    HYPHEN,
    LOWER,
    MARK,
    OTHER,
    SPACE,
    TRAITS,
    UPPER,
    Symbols,
    encode,
)
from ocrfix.model.context.rules import SYMBOL_MASK
from ocrfix.model.context.stream import FREE, Stream
from ocrfix.model.context.tally import Floats

_VOWELS = encode("aeiouyjvæøаеиоуыэюяαεηιουω")
"""Old and new spellings differ most in their vowels, which once included j and v."""

_KINDS = (
    "vowel", "guess", "inner_letter", "recase", "accent_on_capital", "split", "join", "hyphen",
    "edge",
)  # fmt: skip

_RARE = 3.0
"""A ``least_share`` below this is rarer than about one word in three million."""

WEIGHTS = {
    # The language: how much likelier the candidate is than the text as read.
    "mixed": 0.2,
    "clean": 0.14,
    "document": 0.2,
    "after": -0.15,
    "words": 0.13,
    "pairs": 0.3,
    "token": 0.11,
    "shape": 0.4,
    "unknown": -0.5,
    "was_unlisted": 0.7,
    "was_word": -1.3,
    # One known confusion makes a far commoner word. In a short text, a repeat is no defence.
    "obvious": 0.35,
    "obvious_twice": 0.4,
    # A document with spellings of its own is held less to the clean text's.
    "habit_clean": -0.11,
    "habit_word": -1.4,
    # The kind of change.
    "changes": 1.55,
    "guess": -0.5,
    "length": -0.25,
    "inner_letter": -0.5,
    "vowel": -0.6,
    "recase": -1.1,
    "accent_on_capital": -2.0,
    "split": -0.4,
    "join": 0.8,
    "join_at_break": -6.0,
    "hyphen": -1.2,
    "edge": -0.3,
    "name": -0.1,
    "number": -0.6,
    # A few pages mislead by chance, and a large corpus by being of another kind.
    "bias": -1.35,
    "little_clean": -0.5,
    "much_text": -0.05,
}
"""What each term adds to a candidate's log odds against the text as read."""


def compare(readings: Readings, features: Features) -> tuple[Features, Features]:
    """For each candidate, the features of its span as read, and what it gains on them."""
    chosen = readings.candidates
    original = readings.original[chosen]
    was = {name: values[original] for name, values in features.items()}
    return was, {name: values[chosen] - was[name] for name, values in features.items()}


def terms(
    stream: Stream, knowledge: Knowledge, readings: Readings, features: Features, was: Features,
    gain: Features,
) -> Features:  # fmt: skip
    """The terms of ``WEIGHTS``, for each candidate. ``was`` and ``gain`` come from ``compare``."""
    chosen, library = readings.candidates, knowledge.library
    ones = np.ones(readings.n_candidates)
    has_clean = float(bool(library.clean))
    trust = knowledge.mixture.weights[: len(library.clean)].sum()
    # Words that the document repeats and the clean text lacks, counted where that text is large.
    own_words = (features["unlisted"] > 0) & (features["unknown"] == 0)
    habit = around(own_words[: stream.n_tokens].astype(float), 100.0, 0.0, 100.0)[
        readings.first[chosen]
    ]
    much_clean = _much(sum(source.size for source in library.clean))
    habit *= 15 * much_clean
    kinds = _change_terms(stream, readings)
    plain = (kinds["guess"] + kinds["vowel"] == 0) & (readings.n_changes == 1) & (was["length"] > 2)
    plain &= was["least_share"] < _RARE
    obvious = plain * np.maximum(gain["least_share"] - 7, 0) * much_clean
    common, repeated = was["least_share"] > _RARE, was["least_document"] > 0
    return kinds | {
        "obvious": obvious,
        "obvious_twice": obvious * repeated * (1 - _much(50 * knowledge.own_size)),
        "mixed": gain["letters"] + gain["after"],
        "clean": gain["clean"] * min(1.0, 10 * trust),
        "document": gain["document"] * (1 - trust),
        "after": gain["after"],
        "words": gain["words"],
        "pairs": gain["pair_left"] + gain["pair_right"],
        "token": gain["token_clean"] + gain["token_document"],
        "shape": gain["shape"],
        "unknown": features["unknown"][chosen],
        "was_word": (common & (was["shortest"] > 3) & (gain["unigram"] > 4)).astype(float),
        "was_unlisted": was["unlisted"] * trust,
        "habit_clean": habit * gain["clean"],
        "habit_word": habit * repeated,
        "changes": readings.n_changes.astype(float),
        "length": gain["length"],
        "name": ((was["capitals"] == 1) & (was["small"] > 1)).astype(float),
        "number": (was["digits"] > was["small"]).astype(float),
        "bias": ones,
        "little_clean": ones * has_clean * (1 - much_clean),
        "much_text": ones * _much(library.running_size),
    }


def _much(n_words: float) -> float:
    return n_words / (n_words + 50_000)


def _change_terms(stream: Stream, readings: Readings) -> Features:
    """Count the kinds of change that are often a matter of spelling or style, not of misreading."""
    bounds = readings.change_bounds[readings.candidates]
    counts = _count_kinds(readings.changes, bounds, stream.symbols, TRAITS)
    kinds = dict(zip(_KINDS, counts, strict=True))
    # Where a text keeps its old line breaks, a gap in a word may be one that lost its hyphen.
    kept = np.count_nonzero((stream.symbols == BREAK) & (stream.freedom == FREE))
    keeps_breaks = min(1.0, (kept + 1) / (0.004 * stream.n_tokens + 1))
    return kinds | {"join_at_break": kinds["join"] * keeps_breaks}


@kernel
def _count_kinds(changes: Records, bounds: Ints, symbols: Symbols, traits: Traits) -> Floats:
    """A row for each of ``_KINDS``, and a column for each candidate."""

    def is_letter(at: int) -> bool:
        return 0 <= at < len(symbols) and LOWER <= traits[symbols[at]].kind <= MARK

    counts = np.zeros((len(_KINDS), len(bounds) - 1))
    for candidate in range(len(bounds) - 1):
        for change in changes[bounds[candidate] : bounds[candidate + 1]]:
            start, end = change.at, change.at + change.length
            read, printed = traits[change.read & SYMBOL_MASK], traits[change.printed & SYMBOL_MASK]
            sign = change.read != 0 and (read.kind == OTHER or read.kind >= HYPHEN)
            space = SPACE in (change.read, change.printed)
            same, akin = read.folded == printed.folded, read.bare == printed.bare
            inside, dropped = is_letter(start - 1) and is_letter(end), change.printed == 0
            gap = change.read == SPACE and dropped and inside
            kinds = (
                not akin and read.bare in _VOWELS and printed.bare in _VOWELS,  # vowel
                change.rule == GUESS,  # guess
                inside and change.length + (not dropped) == 1 and not (sign or space),  # inner
                same and not is_letter(start - 1),  # recase
                read.kind == UPPER and akin and not same,  # accent_on_capital
                change.printed == SPACE and inside,  # split
                gap and is_letter(start - 2) and is_letter(end + 1),  # join
                read.kind == HYPHEN and change.read != BREAK,  # hyphen
                (sign or space) and dropped and not inside,  # edge
            )
            for row, holds in enumerate(kinds):
                counts[row, candidate] += holds
    return counts
