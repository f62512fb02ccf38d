"""The built-in weighing of the evidence, which needs no ground truth."""

import numpy as np

from ocrfix.correction.context.confusions import around
from ocrfix.correction.context.evidence import Features
from ocrfix.correction.context.knowledge import Knowledge
from ocrfix.correction.context.proposals import Readings
from ocrfix.model.context.characters import BREAK, HYPHEN, OTHER, SPACE, STOP, TRAITS, is_letter
from ocrfix.model.context.rules import first_symbol
from ocrfix.model.context.stream import FREE, Stream
from ocrfix.model.context.tally import Floats

WEIGHTS = {
    "bias": -0.6, "edge": -1.0, "gap": -3.9, "gap1": 1.2, "recase": -1.3, "has": -0.8, "mixed": 0.18,
    "after": -0.2, "clean": 0.12, "document": 0.18, "words": 0.14, "shape": 0.38, "casing": 0.1,
    "pairs": 0.26, "changes": 1.8, "length": -0.2, "split": -0.7, "caps": -0.8, "number": -1.0,
    "unlisted": -0.5, "was_unlisted": 0.9, "channel": 0.55,
}  # fmt: skip
"""What each term adds to a candidate's log odds against the text as read."""


def terms(stream: Stream, knowledge: Knowledge, readings: Readings, features: Features) -> Features:
    """The terms of ``WEIGHTS`` for each candidate, apart from those that adapt to the document."""
    chosen = readings.candidates
    original, first = readings.original[chosen], readings.first[chosen]

    def gain(name: str) -> Floats:
        return features[name][chosen] - features[name][original]

    def was(name: str) -> Floats:
        return features[name][original]

    mixture = knowledge.mixture
    trust = mixture.weights[: mixture.n_clean].sum()
    has = float(mixture.n_clean > 0)
    drafts = readings.drafts
    ones = np.ones(readings.n_candidates)
    odd = around((features["unlisted"][drafts] > 0) * has, 40.0)[first]
    wide = around(((features["document"] - features["clean"])[drafts] * has).clip(-8, 8), 40.0)[first]
    close = around((features["unknown"][drafts] > 0) * 1.0, 4.0)[first]
    return _change_terms(stream, readings) | {
        "bias": ones,
        "has": ones * has,
        "trust": ones * trust,
        "mixed": gain("letters") + gain("after"),
        "after": gain("after"),
        "clean": gain("clean") * has,
        "clean_trust": gain("clean") * trust,
        "clean_odd": gain("clean") * odd,
        "clean_wide": gain("clean") * wide,
        "odd": odd,
        "wide": wide,
        "close": close,
        "document": gain("document") * (1 - trust),
        "document1": gain("document"),
        "words": gain("words"),
        "shape": gain("shape"),
        "casing": gain("casing"),
        "pairs": gain("pair_left") + gain("pair_right"),
        "changes": np.diff(readings.change_bounds[chosen]).astype(float),
        "length": gain("length"),
        "split": gain("n_words").clip(0),
        "signs": gain("signs") + gain("hyphens"),
        "name": ((was("capitals") == 1) & (was("small") > 1)).astype(float),
        "caps": ((was("capitals") > 1) & (was("small") == 0)).astype(float),
        "number": (was("digits") > was("small")).astype(float),
        "digits": gain("digits"),
        "unknown": features["unknown"][chosen],
        "unlisted": features["unlisted"][chosen] * trust,
        "was_unlisted": was("unlisted") * trust,
        "was_doc": was("least_document").clip(0),
        "was_doc_unlisted": was("least_document").clip(0) * (was("unlisted") > 0) * has,
        "is_doc": features["least_document"][chosen],
        "token": gain("token_clean") + gain("token_document"),
    }


def _change_terms(stream: Stream, readings: Readings) -> Features:
    """Count the kinds of change that are a matter of convention as often as of misreading."""
    changes, symbols = readings.changes, stream.symbols
    letter = np.append(is_letter(symbols), False)
    start, end = changes["at"], changes["at"] + changes["length"]
    read, printed = TRAITS[first_symbol(changes["read"])], TRAITS[first_symbol(changes["printed"])]
    sign = (changes["read"] != 0) & ((read["kind"] == OTHER) | (read["kind"] >= HYPHEN))
    inside, dropped = letter[start - 1] & letter[end], changes["printed"] == 0
    gap = (changes["read"] == SPACE) & dropped & inside & letter[start - 2] & letter[end + 1]
    # Where a text keeps its old line breaks, a gap in a word may be one that lost its hyphen.
    kept = np.count_nonzero((symbols == BREAK) & (stream.freedom == FREE))
    keeps_breaks = min(1.0, (kept + 1) / (0.004 * stream.n_tokens + 1))
    kinds = {
        "edge": sign & ~inside & dropped,
        "edge_sub": sign & ~inside & ~dropped,
        "inner": sign & inside,
        "spacing": (changes["read"] == SPACE) & ~inside,
        "gap": gap * keeps_breaks,
        "gap1": gap,
        "recase": (read["folded"] == printed["folded"]) & ~letter[start - 1],
        "guess": changes["rule"] < 0,
    }
    return {name: readings.per_candidate(values) for name, values in kinds.items()}
