"""The built-in weighing of the evidence, which needs no ground truth."""

import numpy as np
from numpy.typing import NDArray

from ocrfix.correction.context.evidence import Features
from ocrfix.correction.context.knowledge import Knowledge
from ocrfix.correction.context.moves import GUESS
from ocrfix.correction.context.proposals import Readings
from ocrfix.correction.context.spans import around
from ocrfix.model.context.characters import (
    BREAK,
    HYPHEN,
    OTHER,
    SPACE,
    TRAITS,
    UPPER,
    Symbols,
    encode,
    is_letter,
)
from ocrfix.model.context.rules import first_symbol
from ocrfix.model.context.stream import FREE, Stream
from ocrfix.model.context.tally import Floats

_VOWELS = encode("aeiouyjvæøаеиоуыэюяαεηιουω")

_RARE = 3.0
"""A ``least_share`` below this is rarer than about one word in three million."""

CHANNEL_WEIGHT = 0.47
"""The weight of the log probability that the engine made a candidate's changes."""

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


def terms(stream: Stream, knowledge: Knowledge, readings: Readings, features: Features) -> Features:
    """The terms of ``WEIGHTS``, for each candidate."""
    chosen, library = readings.candidates, knowledge.library
    original = readings.original[chosen]

    def gain(name: str) -> Floats:
        return features[name][chosen] - features[name][original]

    def was(name: str) -> Floats:
        return features[name][original]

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
    plain = (kinds["guess"] + kinds["vowel"] == 0) & (readings.n_changes == 1) & (was("length") > 2)
    plain &= was("least_share") < _RARE
    obvious = plain * np.maximum(gain("least_share") - 7, 0) * much_clean
    return kinds | {
        "obvious": obvious,
        "obvious_twice": obvious
        * (was("least_document") > 0)
        * (1 - _much(50 * knowledge.own_size)),
        "mixed": gain("letters") + gain("after"),
        "clean": gain("clean") * min(1.0, 10 * trust),
        "document": gain("document") * (1 - trust),
        "after": gain("after"),
        "words": gain("words"),
        "pairs": gain("pair_left") + gain("pair_right"),
        "token": gain("token_clean") + gain("token_document"),
        "shape": gain("shape"),
        "unknown": features["unknown"][chosen],
        "was_word": (was("least_share") > _RARE)
        * (was("shortest") > 3)
        * (gain("unigram") > 4)
        * 1.0,
        "was_unlisted": was("unlisted") * trust,
        "habit_clean": habit * gain("clean"),
        "habit_word": habit * (was("least_document") > 0),
        "changes": readings.n_changes.astype(float),
        "length": gain("length"),
        "name": ((was("capitals") == 1) & (was("small") > 1)).astype(float),
        "number": (was("digits") > was("small")).astype(float),
        "bias": ones,
        "little_clean": ones * has_clean * (1 - much_clean),
        "much_text": ones * _much(library.running_size),
    }


def _is_vowel(bare: Symbols) -> NDArray[np.bool_]:
    """Old and new spellings differ most in their vowels, which once included j and v."""
    return (bare[:, None] == _VOWELS).any(axis=1)


def _much(n_words: float) -> float:
    return n_words / (n_words + 50_000)


def _change_terms(stream: Stream, readings: Readings) -> Features:
    """Count the kinds of change that are often a matter of spelling or style, not of misreading."""
    changes, symbols = readings.changes, stream.symbols
    letter = np.append(is_letter(symbols), False)
    start, end = changes["at"], changes["at"] + changes["length"]
    read, printed = TRAITS[first_symbol(changes["read"])], TRAITS[first_symbol(changes["printed"])]
    sign = (changes["read"] != 0) & ((read["kind"] == OTHER) | (read["kind"] >= HYPHEN))
    space = (changes["read"] == SPACE) | (changes["printed"] == SPACE)
    same, akin = read["folded"] == printed["folded"], read["bare"] == printed["bare"]
    inside, dropped = letter[start - 1] & letter[end], changes["printed"] == 0
    gap = (changes["read"] == SPACE) & dropped & inside & letter[start - 2] & letter[end + 1]
    # Where a text keeps its old line breaks, a gap in a word may be one that lost its hyphen.
    kept = np.count_nonzero((symbols == BREAK) & (stream.freedom == FREE))
    keeps_breaks = min(1.0, (kept + 1) / (0.004 * stream.n_tokens + 1))
    kinds = {
        "vowel": _is_vowel(read["bare"]) & _is_vowel(printed["bare"]) & ~akin,
        "guess": changes["rule"] == GUESS,
        "inner_letter": inside & (changes["length"] + ~dropped == 1) & ~sign & ~space,
        "recase": same & ~letter[start - 1],
        "accent_on_capital": (read["kind"] == UPPER) & akin & ~same,
        "split": (changes["printed"] == SPACE) & inside,
        "join": gap,
        "join_at_break": gap * keeps_breaks,
        "hyphen": (read["kind"] == HYPHEN) & (changes["read"] != BREAK),
        "edge": (sign | space) & dropped & ~inside,
    }
    return {name: readings.per_candidate(values) for name, values in kinds.items()}
