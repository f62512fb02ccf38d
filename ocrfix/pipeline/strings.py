"""Correcting text in memory: a string, or the strings of a list or a Series."""

import io
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from ocrfix.documents import tables, text_sections
from ocrfix.documents.memory import each_reading, reading_text
from ocrfix.documents.readings import reading_of
from ocrfix.edits import Reading
from ocrfix.errors import InputError, UsageError
from ocrfix.pipeline.making import rereading_of, with_made_readings
from ocrfix.pipeline.results import CorrectedText
from ocrfix.pipeline.sections import with_readings
from ocrfix.pipeline.writing import Writing

if TYPE_CHECKING:
    from ocrfix.pipeline.correct import Pipeline


def correct_strings(
    pipeline: "Pipeline", text: Any, readings: Any, options: Mapping[str, Any]
) -> CorrectedText:
    """The work of `Pipeline.correct`."""
    column = None if isinstance(text, str) else tables.Column(text)
    others = _readings(readings, has_rows=column is not None and len(column) > 1)
    rereading = rereading_of(options)
    if column is None:
        sections = text_sections(io.BytesIO(_encoded(text, "the text")), "the text")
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


def _readings(given: Any, has_rows: bool) -> list[Reading]:
    readings = []
    for name, reading in each_reading(given, has_rows).items():
        if not isinstance(reading, Iterable) or isinstance(reading, bytes):
            kind = type(reading).__name__
            raise UsageError(f"{name} must be a string, not {kind}; see correct_file")
        _encoded(text := reading_text(reading), name)
        readings.append(reading_of(name, text))
    return readings


def _encoded(text: str, name: str) -> bytes:
    try:
        return text.encode()
    except UnicodeEncodeError as error:
        raise InputError(
            f"{name} holds the lone surrogate {text[error.start]!r} at index {error.start}, "
            "which is no character; decode its source in the right encoding"
        ) from None
