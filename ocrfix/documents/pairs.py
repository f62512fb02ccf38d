"""OCR with its truth as training and evaluation take it: a table, or text in memory."""

import io
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ocrfix.documents import tables
from ocrfix.documents.memory import (
    Texts,
    as_text,
    is_frame,
    is_path,
    refuse_short_text,
    texts_in_memory,
)
from ocrfix.errors import InputError, UsageError
from ocrfix.io.files import StrPath, as_list, identity, name_of, read_text
from ocrfix.io.json_lines import json_records

Pair = Sequence[str] | Mapping[str, str]
GivenPairs = StrPath | Iterable[StrPath | Pair]
"""Files of tables, ``(ocr, truth)`` strings, records with those keys, or a DataFrame."""

_SIDES = ("ocr", "truth")


@dataclass(frozen=True)
class Pairs:
    """The ``(ocr, truth)`` texts of one input in reading order, and what messages call its sides.

    ``path`` is the file that they were read from, if any.
    """

    texts: list[tuple[str, str]]
    names: tuple[str, str]
    path: StrPath | None = None


def pairs_in_memory(ocr: Texts, truth: Texts) -> Pairs | None:
    """The texts of both sides, paired by position; ``None`` if both sides are paths.

    Where one side is text, so are the other's strings, unless they name files.
    """
    sides = [side if _is_reusable(side) else list(side) for side in (ocr, truth)]  # type: ignore[arg-type]
    texts = [texts_in_memory(side) for side in sides]
    if texts == [None, None]:
        refuse_short_text([*as_list(sides[0]), *as_list(sides[1])])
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
    """One `Pairs` for each file, and a last one for all that were given in memory."""
    if is_frame(pairs):
        items: list[Any] = _rows(pairs)
    else:
        items = [pairs] if isinstance(pairs, str | os.PathLike | Mapping) else list(pairs)
    found, texts = [], []
    for item in items:
        if is_path(item):
            found.append(_read_file(item, encoding))
        else:
            texts.append(_sides(item))
    return [*found, Pairs(texts, ("the OCR of the pairs", "its truth"))] if texts else found


def _is_reusable(side: Texts) -> bool:
    return isinstance(side, io.TextIOBase) or not hasattr(side, "__next__")


def _short_texts(side: Any) -> list[str]:
    values: list[Any] = [side] if isinstance(side, str | os.PathLike) else list(side)
    if not values:
        raise UsageError("give both the OCR and its truth")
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
    match pair.tolist() if hasattr(pair, "tolist") else pair:
        case (ocr, truth) | {"ocr": ocr, "truth": truth}:
            return as_text(ocr), as_text(truth)
    raise InputError(f"a pair must be two strings, the OCR and its truth, not {pair!r:.80}")


def _read_file(path: StrPath, encoding: str | None) -> Pairs:
    name = name_of(path)
    if name.lower().endswith(tables.SUFFIXES_WITH_HEADER):
        texts = list(map(_sides, tables.read_cells(path, _SIDES, encoding)))
    else:
        records = json_records(read_text(path, encoding), name, _SIDES)
        texts = [(record["ocr"], record["truth"]) for _, record in records]
    if not texts:
        raise InputError(f'{name} is empty; expected rows with "ocr" and "truth"')
    return Pairs(texts, (f"the OCR in {name}", "its truth"), path)
