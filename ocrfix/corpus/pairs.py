"""OCR with its truth as training and evaluation take it: JSON Lines, or text in memory."""

import io
import os
import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ocrfix.errors import InputError, UsageError
from ocrfix.io.files import StrPath, identity, name_of, read_text
from ocrfix.io.json_lines import json_records

Texts = StrPath | io.TextIOBase | Iterable[Any]
"""One path or several, or text in memory. `texts_in_memory` tells which."""

Pair = Sequence[str] | Mapping[str, str]
GivenPairs = StrPath | Iterable[StrPath | Pair]
"""JSON Lines files, ``(ocr, truth)`` strings, records with those keys, or a DataFrame."""

_SIDES = ("ocr", "truth")
_LIKE_A_PATH = re.compile(r"^(\.*|~|\w:)[/\\]|\w[/\\]\w|\.[A-Za-z]\w{1,6}$")


@dataclass(frozen=True)
class Pairs:
    """The ``(ocr, truth)`` texts of one input in reading order, and what messages call its sides.

    ``path`` is the file that they were read from, if any.
    """

    texts: list[tuple[str, str]]
    names: tuple[str, str]
    path: StrPath | None = None


def is_table(given: object) -> bool:
    """Whether this is a pandas DataFrame."""
    return _is_pandas(given, "DataFrame")


def texts_in_memory(given: Texts) -> list[str] | None:
    """The texts that were given, with a missing value as an empty one; ``None`` for paths.

    A pandas Series and an open text stream are always text, and a ``Path`` never is. A string is
    text if it cannot be meant as a path (`is_text`), and a list is if one of its strings is.
    """
    if isinstance(given, io.TextIOBase):
        return [given.read()]
    if is_table(given):
        raise UsageError("a DataFrame has several texts in a row; give one of its columns")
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
    if "\n" in string or "\0" in string or (len(string) > 255 and not identity(string)):
        return True
    return len(string.split()) > 2 and not _LIKE_A_PATH.search(string) and not identity(string)


def as_text(value: object) -> str:
    """A table's cell, which is empty if its value is missing."""
    if isinstance(value, str):
        return value
    if value is None or type(value).__name__ == "NAType" or value != value:
        return ""
    raise InputError(f"expected text, not the {type(value).__name__} {value!r:.80}")


def pairs_in_memory(ocr: Texts, truth: Texts) -> Pairs | None:
    """The texts of both sides, paired by position; ``None`` if both sides are paths.

    Where one side is text, so are the other's strings, unless they name files.
    """
    sides = [side if _is_reusable(side) else list(side) for side in (ocr, truth)]  # type: ignore[arg-type]
    texts = [texts_in_memory(side) for side in sides]
    if texts == [None, None]:
        return None
    left, right = (
        _short_texts(side) if found is None else found
        for side, found in zip(sides, texts, strict=True)
    )
    if len(left) != len(right):
        raise InputError(
            f"the OCR has {len(left):,} texts and the truth {len(right):,}; give one for each"
        )
    return Pairs(list(zip(left, right, strict=True)), ("the OCR", "its truth"))


def read_pairs(pairs: GivenPairs, encoding: str | None = None) -> list[Pairs]:
    """One `Pairs` for each JSON Lines file, and a last one for all that were given in memory."""
    if is_table(pairs):
        items: list[Any] = _rows(pairs)
    else:
        items = [pairs] if isinstance(pairs, str | os.PathLike | Mapping) else list(pairs)
    found, texts = [], []
    for item in items:
        if isinstance(item, os.PathLike) or (isinstance(item, str) and not is_text(item)):
            found.append(_read_file(item, encoding))
        else:
            texts.append(_sides(item))
    return [*found, Pairs(texts, ("the OCR of the pairs", "its truth"))] if texts else found


def _is_pandas(given: object, kind: str) -> bool:
    """Whoever holds such an object has imported pandas, and others need not wait for that."""
    return "pandas" in sys.modules and isinstance(given, getattr(sys.modules["pandas"], kind))


def _is_reusable(side: Texts) -> bool:
    return isinstance(side, io.TextIOBase) or not hasattr(side, "__next__")


def _short_texts(side: Any) -> list[str]:
    values: list[Any] = [side] if isinstance(side, str | os.PathLike) else list(side)
    if any(isinstance(value, os.PathLike) for value in values) or all(map(identity, values)):
        raise UsageError("give the OCR and the truth both as text in memory, or both as paths")
    return values


def _rows(table: Any) -> list[tuple[object, object]]:
    columns = {str(name).strip().lower(): name for name in table.columns}
    if not all(side in columns for side in _SIDES):
        raise InputError(
            'a DataFrame of pairs needs the columns "ocr" and "truth", but it has '
            + (", ".join(map(repr, table.columns))[:200] or "none")
        )
    return list(zip(*(table[columns[side]] for side in _SIDES), strict=True))


def _sides(pair: object) -> tuple[str, str]:
    match pair:
        case (ocr, truth) | {"ocr": ocr, "truth": truth}:
            return as_text(ocr), as_text(truth)
    raise InputError(f"a pair must be two strings, the OCR and its truth, not {pair!r:.80}")


def _read_file(path: StrPath, encoding: str | None) -> Pairs:
    name = name_of(path)
    records = json_records(read_text(path, encoding), name, _SIDES)
    texts = [(record["ocr"], record["truth"]) for _, record in records]
    if not texts:
        raise InputError(f'{name} is empty; expected lines of {{"ocr": ..., "truth": ...}}')
    return Pairs(texts, (f"the OCR in {name}", "its truth"), path)
