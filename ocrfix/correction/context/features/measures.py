"""What is measured on each row, as read or proposed. The other blocks build on these measures."""

import numpy as np

from ocrfix.arrays import Matrix
from ocrfix.correction.context.features.characters import measure_symbols
from ocrfix.correction.context.features.words import measure_words
from ocrfix.correction.context.section import Section, once
from ocrfix.model.features import Features, columns
from ocrfix.text.words import words_in

_ABSOLUTE = columns(
    least_letter="log probability of its least likely symbol",
    token_clean="log count of its exact text in the clean sources",
    token_document="log count of its exact text elsewhere in the documents",
    least_share="log frequency in the clean sources, per 10^8 words, of its rarest word",
    least_clean="log count in the clean sources of its rarest word",
    least_document="log count elsewhere in the documents of its rarest word",
    least_cased="log count anywhere of its rarest word, in the same case",
    unknown="how many of its words occur nowhere else",
    shortest="the length of its shortest word",
    pair_left="log of how much more often than by chance it follows the word before",
    pair_right="the same for the word after",
    pair_count="the summed log counts of these two pairs",
    casing="log share of its words' occurrences that have this case",
)
_RELATIVE = columns(
    letters="log probability of its folded symbols",
    shape="log probability of what folding hides: case, digits and hyphens",
    after="log probability of the next few symbols",
    clean="log probability of it and those symbols under the clean character models alone",
    document="the same under the models of the uncorrected documents alone",
    length="its number of symbols",
    small="its number of small or caseless letters",
    capitals="its number of capitals",
    digits="its number of digits",
    hyphens="its number of hyphens",
    signs="its number of other signs",
    n_words="its number of words",
    words="log of how much likelier the counts make its words than their spelling alone does",
    unigram="log probability of its words by their counts",
    unlisted="how many of its words the clean sources lack",
)
"""These tell something of a candidate only in comparison with the text as read."""
MEASURES = np.dtype(_ABSOLUTE.descr + _RELATIVE.descr)
_WAS, _GAIN, _IS = (
    tuple(prefix + name for name in kind.names or ())
    for prefix, kind in (("was_", MEASURES), ("gain_", MEASURES), ("is_", _ABSOLUTE))
)


def measure(section: Section) -> None:
    language, candidates = section.language, section.candidates
    words = words_in(candidates.symbols, language.count)
    section.measures = np.zeros(len(candidates.first), MEASURES)
    each = measure_symbols(section.measures, language.mixture, candidates, words.folded)
    section.keys = measure_words(section.measures, language, candidates, words, each)


def measures_as_read(section: Section) -> Features:
    return Features(_WAS, _as_read(section))


def measures_gained(section: Section) -> Features:
    now = Features.of(section.measures).rows[section.candidates.proposed]
    return Features(_GAIN, now - _as_read(section))


def measures_proposed(section: Section) -> Features:
    now = Features.of(section.measures).rows[section.candidates.proposed]
    return Features(_IS, now[:, : len(_IS)])


@once
def _as_read(section: Section) -> Matrix:
    candidates = section.candidates
    return Features.of(section.measures).rows.take(candidates.original[candidates.proposed], 0)
