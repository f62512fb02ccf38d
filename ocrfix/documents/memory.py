"""Text in memory, where Python's callers may give either that or paths."""

import io
import os
import re
import sys
from collections.abc import Iterable, Mapping, Sized
from pathlib import PurePath
from typing import Any

from ocrfix.documents.readings import ReadingFile, named_readings, reading_of
from ocrfix.edits import Reading
from ocrfix.errors import InputError, UsageError
from ocrfix.io.files import StrPath, identity

Texts = StrPath | io.TextIOBase | Iterable[Any]
"""One path or several, or text in memory. `texts_in_memory` tells which."""

_LIKE_A_PATH = re.compile(r"^(\.*|~|\w:)[/\\]|\w[/\\]\w|\.[A-Za-z]\w{1,6}$")
_FILE_SUFFIX = re.compile(r"\.(txt|xml(#.+)?|alto|hocr|html|[ct]sv|pdf|jsonl?)$", re.IGNORECASE)
_PLAIN_WORDS = re.compile(r"\w[\w ,;']*[.!?]?")
_SENTENCE_WORDS = 7
"""From so many words on, a slash or a full stop no longer makes a string a path."""


def is_frame(given: object) -> bool:
    """Whether this is a pandas DataFrame."""
    return _is_pandas(given, "DataFrame")


def texts_in_memory(given: Texts) -> list[str] | None:
    """The texts that were given, with a missing value as an empty one; ``None`` for paths.

    A pandas Series and an open text stream are always text, and a ``Path`` never is. A string is
    text if it cannot be meant as a path (`is_text`), and a list is if one of its strings is.
    """
    if isinstance(given, io.TextIOBase):
        return [given.read()]
    _refuse_frame(given)
    if isinstance(given, str | os.PathLike):
        return [given] if isinstance(given, str) and is_text(given) else None
    if not isinstance(given, Iterable) or isinstance(given, bytes | Mapping):
        raise UsageError(f"expected text or a path, not {type(given).__name__}")
    values = list(given)
    if any(isinstance(value, os.PathLike) for value in values):
        return None
    if _is_pandas(given, "Series") or any(not isinstance(v, str) or is_text(v) for v in values):
        return list(map(as_text, values))
    return None


def is_text(string: str) -> bool:
    """Whether a string has several lines, or three words that neither name nor resemble a file."""
    if "\n" in string or "\0" in string:
        return True
    n_words = len(string.split())
    if (n_words < 3 and len(string) <= 255) or identity(string):
        return False
    if len(string) > 255:
        return True
    if n_words < _SENTENCE_WORDS:
        return not _LIKE_A_PATH.search(string)
    folder = PurePath(string).parent
    return not (_FILE_SUFFIX.search(string) or (folder.name and identity(folder)))


def refuse_short_text(values: Iterable[object]) -> None:
    """A word or two that name no file are a mistyped name or a short text: the caller must say."""
    for value in values:
        if isinstance(value, str) and _PLAIN_WORDS.fullmatch(value) and not identity(value):
            raise InputError(
                f"cannot read {value}: No such file or directory; "
                "if it is text, end it with a line break or give a pandas Series"
            )


def as_text(value: object) -> str:
    """A table's cell, which is empty if its value is missing."""
    if isinstance(value, str):
        return value
    if not isinstance(value, Sized) and (
        value is None or type(value).__name__ == "NAType" or value != value
    ):
        return ""
    raise InputError(f"expected text, not the {type(value).__name__} {value!r:.80}")


def is_empty(readings: object) -> bool:
    return isinstance(readings, Sized) and not len(readings)


def each_reading(readings: Any, has_rows: bool) -> dict[str, Any]:
    """Readings by their names: one, several in a list, or a mapping.

    A Series is one reading, and so is a list of strings beside a text that ``has_rows``.
    """
    if isinstance(readings, Mapping):
        return dict(readings)
    is_one = isinstance(readings, str | io.TextIOBase) or not isinstance(readings, Iterable)
    each = [readings] if is_one or _is_pandas(readings, "Series", "DataFrame") else list(readings)
    if has_rows and len(each) > 1 and not any(map(_has_rows, each)):
        each = [each]
    return {f"reading {number}": reading for number, reading in enumerate(each, 1)}


def reading_text(reading: Any) -> str:
    """One reading's text. Its rows, if it has any, stand one below the other."""
    _refuse_frame(reading)
    if isinstance(reading, io.TextIOBase):
        return reading.read()
    return "\n".join(map(as_text, reading if _has_rows(reading) else [reading]))


def whole_readings(
    readings: Any, has_rows: bool, encoding: str | None
) -> tuple[list[Reading], list[StrPath]]:
    """The readings of a text in memory, each a text too or one file; and those files."""
    named = each_reading(readings, has_rows=False)
    if not isinstance(readings, Mapping):
        are_paths = all(map(is_path, named.values()))
        given = list(named.values())
        named = named_readings(given) if are_paths else each_reading(given, has_rows)
    files = {name: path for name, path in named.items() if is_path(path)}
    loaded = [
        ReadingFile(name, reading, encoding).load()
        if name in files
        else reading_of(name, reading_text(reading))
        for name, reading in named.items()
    ]
    return loaded, list(files.values())


def _refuse_frame(given: object) -> None:
    if is_frame(given):
        raise UsageError("a DataFrame has several texts in a row; give one of its columns")


def _has_rows(given: object) -> bool:
    return isinstance(given, Iterable) and not isinstance(given, str | bytes | io.TextIOBase)


def is_path(given: object) -> bool:
    return isinstance(given, os.PathLike) or (isinstance(given, str) and not is_text(given))


def _is_pandas(given: object, *kinds: str) -> bool:
    """Whoever holds such an object has imported pandas, and others need not wait for that."""
    pandas = sys.modules.get("pandas")
    return bool(pandas) and isinstance(given, tuple(getattr(pandas, kind) for kind in kinds))
