"""Greek's last accent, which depends on what follows and so cannot be told from the word alone."""

import re

import numpy as np

from ocrfix.arrays import Floats
from ocrfix.correction.context.propose.candidates import Proposal
from ocrfix.correction.context.section import Section
from ocrfix.model.confusions import SYMBOL_MASK
from ocrfix.text.characters import BREAK, TRAITS
from ocrfix.text.greek import count_accents, may_be_enclitic, with_acute, with_grave

_GRAVES = "ὰὲὴὶὸὺὼἂἃἒἓἢἣἲἳὂὃὒὓὢὣ"
_GRAVE = re.compile(f"[{_GRAVES}]")
_GREEK = re.compile("[\u0370-\u03ff\u1f00-\u1fff]+")
_INTERROGATIVE = re.compile("(?i)τίς?")
_LEAST_GRAVES = 0.03
"""A text with fewer graves for each word does not follow the rule."""
_FOR_RULE, _AGAINST_RULE = 4.0, 6.0


def final_accents(section: Section) -> list[Proposal]:
    """A grave for each acute on a last syllable that stands directly before an accented word."""
    text = section.stream.text
    if text.isascii() or len(_GRAVE.findall(text)) < _LEAST_GRAVES * section.stream.n_tokens:
        return []
    tokens = text.replace(chr(BREAK), "").split(" ")
    graves = {
        word: grave
        for word in set(tokens)
        if _GREEK.fullmatch(word) and word.isalpha() and not _INTERROGATIVE.fullmatch(word)
        if count_accents(word) == 1 and (grave := with_grave(word)) != word
    }
    return [
        Proposal(k, k, graves[word])
        for k, word in enumerate(tokens)
        if word in graves and _GREEK.match(tokens[k + 1]) and not may_be_enclitic(tokens[k + 1])
    ]


def for_final_accents(section: Section) -> Floats | float:
    """For the proposed graves of known words; against other graves, and losing a second accent."""
    candidates, numbers = section.candidates, section.proposed[final_accents]
    changes = candidates.changes
    read, printed = (changes[side] & SYMBOL_MASK for side in ("read", "printed"))
    (steps,) = (
        (read >= 0x370) & (read < 0x2000) & (TRAITS["bare"][read] == TRAITS["bare"][printed])
    ).nonzero()
    if not len(steps):
        return 0.0
    shift, stream = np.zeros(candidates.n_candidates), section.stream
    for step in steps.tolist():
        was, now, c = chr(read[step]), chr(printed[step]), candidates.owner[step]
        at = changes["at"][step]
        start, end = stream.text.rfind(" ", 0, at) + 1, stream.text.index(" ", at)
        word, is_last = stream.text[start:end], with_grave(stream.text[at:end])[0] != was
        lost = is_last and count_accents(word) == 2 and not count_accents(now)
        if lost or (now in _GRAVES and with_acute(now) == was):
            shift[c] = -_AGAINST_RULE
    ruled = numbers[numbers >= 0]
    grave, acute = (
        section.measures[rows]
        for rows in (candidates.n_originals + ruled, candidates.spans[0][ruled])
    )
    is_known = (grave["unknown"] == 0) & (grave["unlisted"] <= acute["unlisted"])
    shift[ruled] = is_known * np.maximum(_FOR_RULE - section.estimate.log_odds[ruled], 0)
    return shift
