"""The kinds of change that another reading may offer although nothing was misread."""

import numpy as np

from ocrfix.arrays import Bools, Floats, Ints, Records
from ocrfix.correction.context.readings.confusions import alike
from ocrfix.correction.context.readings.misreadings import HAS_IT, compare
from ocrfix.correction.context.readings.tally import ledger_of, sums_by
from ocrfix.correction.context.score.kinds import is_letter, kinds_of, summed
from ocrfix.correction.context.section import Section
from ocrfix.model.confusions import SYMBOL_MASK, occurrences
from ocrfix.model.features import columns
from ocrfix.text.characters import BLANK, DASH, DIGIT, LOWER, OTHER, STOP, TRAITS, UPPER
from ocrfix.text.counts import joined

STYLE = columns(
    unlike="letters that it adds, drops or swaps for others that do not look alike",
    respelled="1 if it changes nothing but such letters",
    recased="letters that only change their case, unless that mends a word such as eS",
    punctuated="signs that it adds or swaps",
    unquoted="quotation marks and dashes that it drops",
    figures="1 if it adds, drops or swaps a digit",
    in_number="1 if it writes a digit, or changes what stands between two",
    mends="1 if it makes known words of one that occurs nowhere else",
    sentence="gain in the log chance of the next word's case, by whether a sentence ends before it",
    speck="1 if it only drops signs that stand by themselves",
    added="1 if it adds a word",
    restored="its misreadings beyond five, if it makes a run of known words out of garbage",
    foreign_signs="for each sign that it adds, the log of how much rarer the document has it",
    unseen="for each letter that it removes, the log of how seldom the readings leave that letter",
)

_QUOTE = ord('"')
_USUAL_SIGNS = np.array([*map(ord, ",;:\"'()")])
_MENDED_CASE = 5.0
"""A change of case that gains this much in the measure ``shape`` mends an impossible word."""
_AFTER_STOP = np.log(5), -np.log(8)
"""How much likelier a capital is after the end of a sentence than elsewhere, and a small letter."""
_USUALLY_LEFT, _LEAST_LEFT = 1 / 3, 0.02
_LEAST_ODD = 3
"""Garbage has at least so many signs and unknown words."""
_MENDED_SHARE = 0.3, 0.6


def note_style(section: Section, rows: Records, is_known: Bools) -> None:
    """Fill in the ``STYLE`` columns of each candidate. ``is_known`` is for each row's words."""
    found, candidates = compare(section).misreadings, section.candidates
    own = found["reader"] == 0
    printed, read, owner = (found[name][own] for name in ("printed", "read", "owner"))
    sides = np.array([printed, read])
    traits, absent = TRAITS[sides & SYMBOL_MASK], sides == 0
    kind = traits["kind"]
    lettered = is_letter(kind)
    is_sign = ((kind == OTHER) | (kind > BLANK)) & ~absent

    def count(marked: Bools) -> Floats:
        return sums_by(owner, marked, len(rows))

    unlike = (absent | lettered).all(axis=0) & (alike(printed, read) == 0)
    rows["unlike"], rows["respelled"] = count(unlike), count(~unlike) == 0
    rows["recased"] = count(traits["folded"][0] == traits["folded"][1])
    rows["recased"] *= section.terms["shape"] < _MENDED_CASE
    rows["punctuated"] = count(is_sign[0] & (is_sign[1] | absent[1]))
    rows["unquoted"] = count(absent[0] & ((read == _QUOTE) | (read == DASH)))
    rows["figures"] = count((absent | (kind == DIGIT)).all(axis=0)) > 0
    n_words, original = section.measures["n_words"], candidates.original[candidates.proposed]
    more_words = n_words[candidates.proposed] > n_words[original]
    rows["added"] = more_words & (section.terms["length"] > 2)
    now, was = section.measures[candidates.proposed], section.measures[original]
    rows["mends"] = (was["unknown"] > 0) & (now["unlisted"] + now["unknown"] == 0)
    kinds, changes = kinds_of(section), candidates.changes
    is_inside = (kinds.before == DIGIT) & (kinds.after == DIGIT)
    makes_digit = TRAITS["kind"][changes["printed"] & SYMBOL_MASK] == DIGIT
    rows["in_number"] = summed(section, is_inside | makes_digit) > 0
    rows["sentence"] = _sentence_gain(section)
    first, last = candidates.spans
    is_bare = np.append(0, (n_words[: candidates.n_tokens] == 0).cumsum())
    rows["speck"] = (is_bare[last + 1] > is_bare[first]) & (count(~absent[0] | lettered[1]) == 0)
    n_misread = sums_by(owner, np.ones(len(owner)), len(rows))
    is_text = (now["n_words"] > 2) & (4 * now["unknown"] <= now["n_words"])
    n_odd = was["unknown"] + was["signs"] + was["hyphens"]
    is_garbage = (n_odd >= _LEAST_ODD) & (2 * n_odd >= was["n_words"])
    rows["restored"] = is_text * is_garbage * np.maximum(n_misread - 5, 0)

    has_it = (compare(section).stance == HAS_IT).any(axis=0)
    # A sign that only another reading has is its markup, or its mark for the illegible.
    rare = is_sign[0] & (kind[0] == OTHER) & (printed[:, None] != _USUAL_SIGNS).all(axis=1)
    ours, offered = _counts(section, "signs", printed[rare], has_it[owner[rare]])
    rarer = np.minimum(np.log((ours + 1) / (offered + 1)), 0)
    rows["foreign_signs"] = sums_by(owner[rare], rarer, len(rows))
    # An engine that lacks a letter always disputes it, which tells nothing of any one place.
    # But if that mostly makes known words of unknown ones, the letter is the document's fault.
    # A word without its accent tells nothing either way, since word lists often lack accents.
    mends = (has_it & is_known[candidates.proposed] & ~is_known[original])[owner]
    mends &= traits["bare"][0] != traits["bare"][1]
    read, owner, mends = read[lettered[1]], owner[lettered[1]], mends[lettered[1]]
    ours, removed, mended = _counts(section, "letters", read, has_it[owner], mends)
    left = np.clip((1 - removed / (ours + 2)) / _USUALLY_LEFT, _LEAST_LEFT, 1)
    lacking = np.interp(mended / (removed + 1), _MENDED_SHARE, (1, 0))
    rows["unseen"] = sums_by(owner, lacking * np.log(left), len(rows))


def _sentence_gain(section: Section) -> Floats:
    candidates, stream, kind = section.candidates, section.stream, TRAITS["kind"]
    stops = (kind[candidates.symbols[candidates.bounds[1:] - 2]] == STOP) * 1.0
    gained = (stops - stops[candidates.original])[candidates.proposed]
    following = np.append(kind[stream.symbols[stream.starts[1:-1]]], OTHER)[candidates.spans[1]]
    return gained * np.select([following == UPPER, following == LOWER], _AFTER_STOP)


def _counts(section: Section, kind: str, packed: Ints, *marked: Bools) -> list[Floats]:
    """For each string, how often the document has it, and how often it is marked in each way."""
    ledger, keys = ledger_of(section), joined(packed, packed)
    ours = ledger.total(kind, keys, occurrences(section.stream.symbols, packed))
    return [ours, *(ledger.by_key(f"{kind} {k}", keys, marks) for k, marks in enumerate(marked))]
