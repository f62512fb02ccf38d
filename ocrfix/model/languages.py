"""The codes of ``--language``, and the packages whose word lists they name."""

import re
from functools import cache

from ocrfix.errors import UsageError

_ALIASES = {
    "frk": "de", "frm": "fr", "no": "nb", "hr": "sh", "bs": "sh", "hbs": "sh", "tl": "fil",
    "chi": "zh", "zsm": "ms",
}  # fmt: skip
"""Tesseract's codes that are not ISO's, and languages that the lists file under another code."""

CREDIT = (
    "from wordfreq, by Robyn Speer, under CC BY-SA 4.0 or, for a language that it lacks, from "
    "simplemma, by Adrien Barbaresi, under its sources' licences: keep this credit if you share "
    "the model"
)


@cache
def packages() -> dict[str, str]:
    """For each language, the package with its list. Frequencies are better than forms alone."""
    try:
        import wordfreq
        from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES
    except ImportError:
        raise UsageError(
            "--language needs wordfreq and simplemma: pip install 'ocrfix[language]'"
        ) from None
    forms = dict.fromkeys(set(SUPPORTED_LANGUAGES) - set(_ALIASES), "simplemma")
    return forms | dict.fromkeys([*wordfreq.available_languages(), "sr"], "wordfreq")


def language_codes(given: str) -> list[str]:
    """The lists' own codes for a string such as ``de+fr``, ``ger``, ``en_GB`` or ``deu_latf``."""
    known, codes = packages(), set()
    for name in re.split(r"[+,]", given):
        code = re.split(r"[-_]", name.strip().lower())[0]
        if code not in known and code not in _ALIASES and re.fullmatch("[a-z]{2,3}", code):
            import langcodes

            code = langcodes.Language.get(code).language or code
        if (code := _ALIASES.get(code, code)) not in known:
            raise UsageError(
                f"unknown language {name!r}; the known codes are {' '.join(sorted(known))}, "
                "or their three-letter and Tesseract forms"
            )
        codes.add(code)
    return sorted(codes)


def known_language(given: str) -> str:
    """The one way of writing `language_codes` as a string."""
    return "+".join(language_codes(given))
