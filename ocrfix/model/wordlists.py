"""Sources from lists of words: wordfreq's for a language, and a user's lexicon."""

from collections.abc import Iterable

import numpy as np

from ocrfix.arrays import Floats
from ocrfix.errors import UsageError
from ocrfix.model.source import LIST_SPELLINGS, LanguageSource, list_source

CREDIT = (
    "from wordfreq, by Robyn Speer, under CC BY-SA 4.0: keep this credit if you share the model"
)

_LEXICON_COUNT = 5.0


def language_code(code: str) -> str:
    """The language alone, as in ``en`` for ``en_GB``."""
    return code.strip().lower().replace("_", "-").partition("-")[0]


def known_language(code: str) -> str:
    """`language_code`, for a language that has a word list."""
    try:
        import wordfreq
    except ImportError:
        raise UsageError(
            "--language needs the wordfreq package; install ocrfix with its `language` extra"
        ) from None
    known = sorted(wordfreq.available_languages())
    language = language_code(code)
    if language not in known:
        raise UsageError(f"unknown language {code!r}; the known codes are {' '.join(known)}")
    return language


def language_source(code: str) -> LanguageSource:
    language = known_language(code)
    import wordfreq

    bands = wordfreq.get_frequency_list(language)  # Band k holds the frequency 10^(-k/100).
    frequency = np.repeat(10 ** (np.arange(len(bands)) / -100), [len(band) for band in bands])
    size = 1 / frequency[:LIST_SPELLINGS][-1]
    words = [word for band in bands for word in band]
    return list_source(words, size * _unabbreviated(words, frequency), size)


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
