"""Correcting text in memory: a string, or the strings of a list or a Series."""

import io
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from ocrfix.documents import tables, text_sections
from ocrfix.edits import Reading
from ocrfix.errors import InputError, UsageError
from ocrfix.pipeline.making import reading_of, rereading_of, with_made_readings
from ocrfix.pipeline.results import CorrectedText
from ocrfix.pipeline.sections import with_readings
from ocrfix.pipeline.writing import Writing

if TYPE_CHECKING:
    from ocrfix.pipeline.correct import Pipeline, ReadingTexts


def correct_strings(
    pipeline: "Pipeline", text: Any, readings: "ReadingTexts", options: Mapping[str, Any]
) -> CorrectedText:
    """The work of `Pipeline.correct`."""
    others, rereading = _readings(readings), rereading_of(options)
    column = None if isinstance(text, str) else tables.Column(text)
    if column is None:
        sections = text_sections(io.BytesIO(_encoded(text, "the text")), "the text")
    elif others or rereading:
        raise UsageError("other readings go with one string, not with a list or a Series")
    parts = with_readings(sections if column is None else column.sections(), others)
    notices: list[str] = []
    if rereading:
        parts = with_made_readings(parts, rereading, notices)
    corrections = list(pipeline.correct_parts(parts, Writing(is_reported=False), jobs=None))
    edits = [edit for correction in corrections for edit in correction.edits]
    notices += [notice for correction in corrections for notice in correction.notices]
    if column is None:
        text = b"".join(correction.data for correction in corrections).decode()
    else:
        text = column.corrected(edits)
    return CorrectedText(text, edits, tuple(dict.fromkeys(notices)))


def _readings(given: "ReadingTexts") -> list[Reading]:
    if not isinstance(given, Mapping):
        texts = (
            list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
        )
        given = {f"reading {number}": text for number, text in enumerate(texts, 1)}
    for name, text in given.items():
        if not isinstance(text, str):
            raise UsageError(
                f"{name} must be a string, not {type(text).__name__}; see correct_file"
            )
        _encoded(text, name)
    return [reading_of(name, text) for name, text in given.items()]


def _encoded(text: str, name: str) -> bytes:
    try:
        return text.encode()
    except UnicodeEncodeError as error:
        raise InputError(
            f"{name} holds the lone surrogate {text[error.start]!r} at index {error.start}, "
            "which is no character; decode its source in the right encoding"
        ) from None
