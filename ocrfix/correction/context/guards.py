"""What must stay whatever the models think: the user's words, addresses, numbers and names."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import combinations

import numpy as np

from ocrfix.correction.context.analysis import Analysis
from ocrfix.correction.context.mixture import Traits
from ocrfix.correction.context.proposals import Readings
from ocrfix.correction.context.spans import most_over
from ocrfix.jit import kernel
from ocrfix.model.context.characters import BREAK, DIGIT, TRAITS, Symbols
from ocrfix.model.context.stream import Stream
from ocrfix.model.context.tally import Floats, Tally
from ocrfix.model.context.words import words_in

_ADDRESS = re.compile(r"://|www\.\w|@[\w-]+\.[a-z]{2,}\b")
_TWICE_ENCODED = re.compile(rf"[ÂÃÅ][\x80-\xbf{chr(BREAK)}‚„…‰“”–—˜™œŸ]|[a-z]Ã |â€")
"""UTF-8 that was read as Latin-1. It can be decoded again as long as nothing in it changes."""
_DELICATE = re.compile(
    r"""(?=[A-Zivx])\b(?:                        # The first letter rules out most places.
        Ma?c[A-Z]                               # McAdam
        | (?:[IVXLCDM]{2,}|[ivx]{2,}(?=\.))\b   # Roman numerals
        | [A-Z]{1,3}\d+[A-Z]?\b                 # B12, H2O
        | (?:Mrs?|Ms|Dr|St|Mme|Hr|Fr|Sr|Prof)\.?\ [A-Z]
    )""",
    re.VERBOSE,
)
_AGAINST_DELICATE, _AGAINST_NEW_NUMBER = 4.5, 8.0
"""The log odds against changing such a token, and against running two numbers into one."""
_TO_LEXICON, _FROM_LEXICON = 3.0, 30.0
"""The log odds for a change that makes a word of the lexicon, and against one that loses one."""


def protected_forms(entries: Iterable[str]) -> set[str]:
    return {_bare(word) for entry in entries for word in entry.split()}


def seal(stream: Stream, protected: set[str]) -> None:
    """Rule out changes to addresses, to garbled encodings, and to tokens with a protected word."""
    if any(sign in stream.text for sign in ("://", "www.", "@")):
        stream.seal(_tokens_matching(stream, _ADDRESS))
    if any(lead in stream.text for lead in "ÂÃÅ€"):
        stream.seal(_tokens_matching(stream, _TWICE_ENCODED))
    if protected:
        tokens = stream.text.split(" ")[:-1]
        held = {token for token in set(tokens) if not protected.isdisjoint(_forms(token))}
        stream.seal([k for k, token in enumerate(tokens) if token in held])


def caution(analysis: Analysis) -> Floats:
    """The log odds against each candidate where a model has too few examples to know better."""
    readings, stream = analysis.readings, analysis.stream
    delicate = np.zeros(stream.n_tokens)
    if tokens := _tokens_matching(stream, _DELICATE):
        delicate[tokens] = _AGAINST_DELICATE
    against = most_over(delicate, *readings.spans)
    _guard_numbers(against, readings, stream.symbols, TRAITS)
    return against


@kernel
def _guard_numbers(against: Floats, readings: Readings, symbols: Symbols, traits: Traits) -> None:
    """A number may have been read with a speck in it, but "3.5" is not "35"."""
    for i, change in enumerate(readings.changes):
        if not change.printed and traits[symbols[change.at + change.length]].kind == DIGIT:
            before = traits[symbols[change.at - 1]].kind, traits[symbols[change.at - 2]].kind
            against[readings.makers[i]] += _AGAINST_NEW_NUMBER * (DIGIT in before)


def lexicon_evidence(analysis: Analysis, lexicon: Tally) -> Floats:
    """The log odds for each candidate, by the share of its letters that are in listed words."""
    readings = analysis.readings
    words = words_in(readings.symbols, analysis.knowledge.count)
    owner = np.searchsorted(readings.bounds, words.start, "right") - 1
    letters = (words.end - words.start).astype(float)
    listed = np.bincount(owner, letters * (lexicon[words.key] > 0), len(readings.first))
    share = listed / np.maximum(np.bincount(owner, letters, len(readings.first)), 1)
    gain = (share - share[readings.original])[readings.candidates]
    return gain * np.where(gain > 0, _TO_LEXICON, _FROM_LEXICON)


def _tokens_matching(stream: Stream, pattern: re.Pattern[str]) -> list[int]:
    """The tokens in which a match ends."""
    ends = [match.end() for match in pattern.finditer(stream.text)]
    return (stream.starts.searchsorted(ends) - 1).tolist() if ends else []


def _forms(token: str) -> Iterable[str]:
    """A token, and each run of the parts between its hyphens, apostrophes and other signs."""
    parts = [_bare(part) for part in re.split(r"[-'’.,;:/—–]", token.replace(chr(BREAK), ""))]
    runs = combinations(range(len(parts) + 1), 2) if len(parts) < 10 else ()
    return (_bare(token), *("".join(parts[start:end]) for start, end in runs))


def _bare(word: str) -> str:
    """A word without its case, signs and hyphens. One that is all signs is itself."""
    word = unicodedata.normalize("NFKC", word).casefold()
    return "".join(filter(str.isalnum, word)) or word
