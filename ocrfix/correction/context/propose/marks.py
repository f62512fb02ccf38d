"""Marks that the character models cannot judge: a line's last hyphen, and signs read in pieces."""

import re
from functools import cache

import numpy as np

from ocrfix.arrays import Floats
from ocrfix.correction.context.propose.candidates import (
    CHANGE,
    NOTHING_CHANGED,
    SPAN,
    Changed,
    Proposal,
)
from ocrfix.correction.context.section import Section
from ocrfix.correction.context.sources.channel import GUESS, P_GUESS
from ocrfix.model.confusions import lookalikes, pack
from ocrfix.text.characters import BLANK, BREAK, LOWER, OTHER, TRAITS
from ocrfix.text.stream import BROKEN, LINE_END

_CLAUSE_ENDS = np.array([pack(f"{signs} ") for signs in (*",;:.!?)]—–”’\"'", "--", "),", ".,")])
_AT_CLAUSE_END, _BY_WORD = -4.5, 0.6
"""The log odds against taking a sign that often ends a line for a hyphen, and the weight of how
much likelier the joined word is than its halves."""

_TWO_APOSTROPHES = re.compile(r"(?<![\d'])''(?!')")
_FOR_SIGN = 3.0


def misread_hyphens(section: Section) -> Changed:
    """A hyphen for one or two signs that end a line between small letters, if the text has any."""
    stream, kind = section.stream, TRAITS["kind"]
    if BROKEN not in stream.freedom:
        return NOTHING_CHANGED
    ends = 3 + (stream.freedom[3:-1] == LINE_END).nonzero()[0]
    *before, following = (kind[stream.symbols[ends + k]] for k in (-3, -2, -1, 1))
    is_sign = [(kinds == OTHER) | (kinds > BLANK) for kinds in before]
    n_signs = is_sign[2] * (1 + is_sign[1])
    fits = (np.choose(n_signs, before[::-1]) == LOWER) & (n_signs > 0) & (following == LOWER)
    ends, n_signs = ends[fits], n_signs[fits]
    spans, changes = np.zeros(len(ends), SPAN), np.zeros(len(ends), CHANGE)
    spans["first"] = stream.starts.searchsorted(ends) - 1
    spans["last"], spans["n_changes"], spans["odds"] = spans["first"] + 1, 1, P_GUESS
    changes["at"], changes["length"] = ends - n_signs, n_signs + 1
    changes["read"] = [
        pack(stream.text[a : b + 1]) for a, b in zip(ends - n_signs, ends, strict=True)
    ]
    changes["printed"], changes["confusion"], changes["p"] = BREAK, GUESS, P_GUESS
    return Changed(spans, changes)


def signs_in_pieces(section: Section) -> list[Proposal]:
    """A quotation mark for two apostrophes, and an ampersand for a lone look-alike such as ``8c``.

    The first not in a text that is typed as for TeX, and the second only in one that has others.
    """
    stream, proposals = section.stream, []
    text, starts = stream.text, stream.starts
    if "''" in text and "``" not in text:
        for t in dict.fromkeys(stream.tokens_matching(_TWO_APOSTROPHES)):
            quoted = _TWO_APOSTROPHES.sub('"', text[starts[t] : starts[t + 1]])
            proposals.append(Proposal(t, t, quoted))
    if " & " in text:
        proposals += (Proposal(t, t, "&") for t in stream.tokens_matching(_like_ampersand()))
    return proposals


@cache
def _like_ampersand() -> re.Pattern[str]:
    forms = (re.escape(read) for printed, read in lookalikes() if printed == "&")
    return re.compile(rf" (?:{'|'.join(forms)})(?= [^\d])")


def for_marks(section: Section) -> Floats | float:
    """Give these proposals their own odds, in place of those that they have so far."""
    candidates = section.candidates
    numbers = section.proposed[misread_hyphens], section.proposed[signs_in_pieces]
    hyphens, pieces = (own[own >= 0] for own in numbers)
    if not (len(hyphens) or len(pieces)):
        return 0.0
    rows = candidates.n_originals + hyphens
    now, was = section.measures[rows], section.measures[candidates.original[rows]]
    signs = candidates.changes["read"][candidates.change_bounds[rows]]
    wanted = _AT_CLAUSE_END * np.isin(signs, _CLAUSE_ENDS)
    wanted += _BY_WORD * (now["unigram"] - was["unigram"])
    wanted[(now["unknown"] > 0) | (now["n_words"] >= was["n_words"])] = -30
    shift, p = np.zeros(candidates.n_candidates), section.probability.clip(1e-30, 1 - 1e-9)
    shift[hyphens] = wanted - np.log(p / (1 - p))[hyphens]
    shift[pieces] = _FOR_SIGN - np.log(p / (1 - p))[pieces]
    return shift
