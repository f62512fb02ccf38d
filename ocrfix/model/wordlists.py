"""Sources from lists of words: those of a language, and a user's lexicon."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache, partial

import numpy as np

from ocrfix.arrays import Floats
from ocrfix.model.languages import language_codes, packages
from ocrfix.model.prepared import prepared
from ocrfix.model.source import LIST_SPELLINGS, LanguageSource, list_source
from ocrfix.text.greek import is_accented, with_grave

WordList = tuple[list[str], Floats]
"""Words, and the share of running text that each makes up."""

_LEXICON_COUNT = 5.0
_USUAL_LENGTH, _LENGTH_SPREAD = 4.5, 3.2
_LISTED_SHARE = 0.75
"""The share of a text that a list of forms is expected to hold."""


@lru_cache(maxsize=1)
def language_source(language: str) -> LanguageSource:
    """One source for one language or several, such as ``de+fr``."""
    codes = language_codes(language)
    return prepared("+".join(codes), partial(_source_of, codes))


def _source_of(codes: list[str]) -> LanguageSource:
    lists = list(map(_word_list, codes))
    words = [word for own, _ in lists for word in own]
    frequency = np.concatenate([own for _, own in lists])
    order = np.argsort(-frequency, kind="stable")
    if not (np.diff(order) == 1).all():
        words, frequency = [words[k] for k in order.tolist()], frequency[order]
    size = 1 / frequency[: LIST_SPELLINGS * len(codes)][-1]
    counts = size * frequency
    if all(packages()[code] == "wordfreq" for code in codes):
        return list_source(words, counts, size, LIST_SPELLINGS * len(codes))
    # Without frequencies no word is known to be common, and more of them are worth spelling.
    source = list_source(words, counts, size, 4 * LIST_SPELLINGS)
    return replace(source, common=counts.min() / 2, common_share=_LISTED_SHARE)


def _word_list(code: str) -> WordList:
    words, frequency = _frequencies(code) if packages()[code] == "wordfreq" else _forms(code)
    for respell, share in _VARIANTS.get(code, ()):
        others = respell("\n".join(words)).split("\n")
        new = [k for k, other in enumerate(others) if other != words[k]]
        words, frequency = (
            words + [others[k] for k in new],
            np.append(frequency, share * frequency[new]),
        )
    return words, frequency


def _frequencies(code: str) -> WordList:
    import wordfreq

    bands = wordfreq.get_frequency_list("sh" if code == "sr" else code)
    frequency = 10 ** (np.arange(len(bands)) / -100)
    words = [word for band in bands for word in band]
    return words, _unabbreviated(words, frequency.repeat(list(map(len, bands))))


def _forms(code: str) -> WordList:
    """Word forms without frequencies. Those of one length share what that length has in a text."""
    from simplemma.strategies import DefaultDictionaryFactory

    words = list(dict.fromkeys(map(str.lower, DefaultDictionaryFactory().get_dictionary(code))))
    words = [word for word in words if not _NO_WORD.search(word)]
    if code == "grc":
        words = list(filter(is_accented, words))
    lengths = np.fromiter(map(len, words), int, len(words))
    share = np.exp(-np.abs(np.arange(lengths.max() + 1) - _USUAL_LENGTH) / _LENGTH_SPREAD)
    each = share / share[1:].sum() / np.maximum(np.bincount(lengths), 1)
    frequency = np.minimum.accumulate(each)[lengths]
    # Among equals the order is mixed, so that the first words are a fair sample.
    order = np.argsort(np.arange(len(words)) * 0.618033988749895 % 1)
    return [words[k] for k in order.tolist()], frequency[order]


def _in_cyrillic(text: str) -> str:
    """wordfreq lists Serbian in Latin letters only."""
    for latin, cyrillic in (("lj", "љ"), ("nj", "њ"), ("dž", "џ")):
        text = text.replace(latin, cyrillic)
    return text.translate(
        str.maketrans("abvgdđežzijklmnoprstćufhcčš", "абвгдђежзијклмнопрстћуфхцчш")
    )


_NO_WORD = re.compile(r"[\s\d.\-]")
_VARIANTS = {
    "sr": [(_in_cyrillic, 1.0)],
    "sh": [(_in_cyrillic, 1.0)],
    "grc": [(with_grave, 1.0)],
    # The capital of ı is I, which is looked up as i: first in a sentence, or in a heading.
    "tr": [(lambda text: re.sub("(?m)^ı", "i", text), 0.2)],
}
"""Other ways of writing a list's words, each with its share of their frequency."""


def _unabbreviated(words: list[str], frequency: Floats) -> Floats:
    """Mark down rare short entries, such as ``af``: most are abbreviations that lost their case."""
    lengths, frequency = np.fromiter(map(len, words), int, len(words)), frequency.copy()
    short = [k for k in np.flatnonzero(lengths <= 3).tolist() if words[k].isascii()]
    common = np.where(lengths[short] == 3, 1e-4, 1e-3)
    frequency[short] *= np.clip(frequency[short] / common, 0.05, 1)
    return frequency


def lexicon_source(entries: Iterable[str]) -> LanguageSource | None:
    words = sorted({word for entry in entries for word in entry.split()})
    if not words:
        return None
    counts = np.full(len(words), _LEXICON_COUNT)
    return list_source(words, counts, counts.sum(), spellings=len(words))
