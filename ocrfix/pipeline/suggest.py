"""The readings of single words."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from itertools import filterfalse
from typing import TYPE_CHECKING

from ocrfix.errors import InputError, UsageError
from ocrfix.io.files import StrPath
from ocrfix.limits import MAX_READINGS
from ocrfix.pipeline.correct import Pipeline

if TYPE_CHECKING:
    from ocrfix.correction.suggestion import Suggestion
    from ocrfix.model.file import Model

logger = logging.getLogger("ocrfix")


def suggest(
    words: str | Sequence[str],
    model: Model | StrPath | None = None,
    *,
    method: str | None = None,
    s: float | None = None,
    limit: int | None = None,
    language: str | Sequence[str] | None = None,
) -> list[Suggestion]:
    """List the readings of each word: at most ``limit``, by default 100, or 3 for Viterbi.

    For real OCR ask for ``method="context"``, which gives what the default corrector would weigh,
    best first. It needs a model or a ``language``, and is the default where a language is given
    or no model is. Otherwise the default is the dissertation's ``maxihmm``.
    """
    method = method or ("maxihmm" if model is not None and not language else "context")
    if method == "context" and model is None and not language:
        raise UsageError("a single word tells too little by itself; give --language or -m MODEL")
    if method == "context" and s is not None:
        raise UsageError("--method context lists candidates by their probability, and takes no -s")
    if limit is not None and not 1 <= limit <= MAX_READINGS:
        raise UsageError(f"the limit must be at least 1 and at most {MAX_READINGS:,}, not {limit}")
    if not (words := words.split() if isinstance(words, str) else list(words)):
        raise InputError("no words were given")
    pipeline = Pipeline(model, method=method, s=s, language=language)
    limit = limit or (3 if method == "viterbi" else 100)
    if method == "context":
        from ocrfix.correction.context.suggesting import suggest_words

        context = pipeline.model.context if pipeline.model else None
        return suggest_words(words, context, pipeline.language, limit)
    from ocrfix.correction.letter import LetterCorrector

    corrector = pipeline.corrector
    assert isinstance(corrector, LetterCorrector)
    for word in filterfalse(corrector.can_suggest, words):
        logger.warning("%r is not judged: it is not one word of the model's letters", word[:40])
    return corrector.suggest(words, limit)
