"""Which lines are worth reading again."""

from collections.abc import Collection
from functools import cached_property

import regex

from ocrfix.edits import Line
from ocrfix.errors import UsageError
from ocrfix.model.languages import language_codes

_LEAST_CONFIDENCE = 0.85
_PLAIN_WORD = regex.compile(r"""["“‘„«(]?(\p{L}[\p{Ll}\p{Lo}\p{M}]*)[,.;:!?]?["”’“»)]?""")


class Doubts:
    """A line is beyond doubt if its engine was sure of each word, and each is a common one.

    Neither is enough alone: an engine is sure of ``fhould``, and ``bouts`` is a word.
    """

    def __init__(self, language: str) -> None:
        self._language = language

    def __contains__(self, line: Line) -> bool:
        sure = line.confidences
        if not (sure and all(confidence >= _LEAST_CONFIDENCE for confidence in sure)):
            return True
        words = map(_PLAIN_WORD.fullmatch, line.text.split())
        return not all(word and word[1].casefold() in self._common_words for word in words)

    @cached_property
    def _common_words(self) -> Collection[str]:
        """None are known where wordfreq is not installed, or lacks the language."""
        try:
            codes = language_codes(self._language)
        except UsageError:
            return ()
        from wordfreq import available_languages, iter_wordlist

        listed = available_languages("small").keys() & codes  # Once in a million words or more.
        return {word for code in listed for word in iter_wordlist(code, "small")}
