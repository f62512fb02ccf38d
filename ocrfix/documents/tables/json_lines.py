"""JSON Lines: an object is a row, and its keys are the columns. One array of objects does too."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

from ocrfix.documents.charset import can_encode
from ocrfix.documents.splices import Splice
from ocrfix.documents.tables.base import NewCells, Row, Table, chosen
from ocrfix.documents.tables.patching import line_at, patched_bytes
from ocrfix.errors import InputError
from ocrfix.io.decoding import Decoded

_BETWEEN_ROWS = re.compile(r"(?:[\s\ufeff,\[\]]+|(?:#|//|```)[^\r\n]*)*+")
_BETWEEN_VALUES = re.compile(r"[\s,:]*+")
_LINE_SEPARATORS = re.compile("[\x85\u2028\u2029]")  # Some readers take these for line ends.
_DECODER = json.JSONDecoder()


def objects(text: str, name: str) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each object with its offset."""
    end = 0
    while (start := _past(_BETWEEN_ROWS, text, end)) < len(text):
        try:
            value, end = _DECODER.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            cause = getattr(error, "msg", "too large or deep")
            raise InputError(
                f"{name}, line {line_at(text, start)}: not JSON ({cause}); "
                "expected one object a line"
            ) from None
        if not isinstance(value, dict):
            raise InputError(f"{name}, line {line_at(text, start)}: expected a JSON object")
        yield start, value


def _past(gap: re.Pattern[str], text: str, at: int) -> int:
    return match.end() if (match := gap.match(text, at)) else at


class JsonTable(Table):
    def __init__(self, decoded: Decoded, name: str, wanted: Sequence[str]) -> None:
        self._decoded, self._name = decoded, name
        kinds: dict[str, type] = {}
        for _, row in objects(decoded.text, name):
            for key, value in row.items():
                if key not in kinds or (kinds[key] is not str and value is not None):
                    kinds[key] = type(value)
        names = list(kinds)
        self._keys = [names[k] for k in chosen(names, wanted, name)]
        for key in self._keys:
            if kinds[key] not in (str, type(None)):
                raise InputError(f"{name}: the column {key!r} holds no strings")

    @property
    def columns(self) -> list[str]:
        return self._keys

    def rows(self) -> Iterator[Row]:
        for start, row in objects(self._decoded.text, self._name):
            yield Row(start, [row.get(key) for key in self._keys])

    def write(self, start: int, stop: int | None, new: NewCells) -> bytes:
        splices = (splice for place in sorted(new) for splice in self._splices(place, new[place]))
        return patched_bytes(self._decoded, start, stop, splices)

    def _splices(self, start: int, new: dict[int, str]) -> list[Splice]:
        """Of a key that is repeated, the last counts, as it did in reading."""
        text, spans, end = self._decoded.text, {}, start + 1
        while text[at := _past(_BETWEEN_VALUES, text, end)] != "}":
            key, end = _DECODER.raw_decode(text, at)
            _, end = _DECODER.raw_decode(text, at := _past(_BETWEEN_VALUES, text, end))
            spans[key] = at, end
        cells = sorted((*spans[self._keys[k]], cell) for k, cell in new.items())
        return [Splice(at, end, self._spelled(cell, text[at:end])) for at, end, cell in cells]

    def _spelled(self, cell: str, old: str) -> str:
        """A string with escapes for letters if the cell had them, or the file has only ASCII."""
        is_ascii = self._decoded.text.isascii() or (old.isascii() and "\\u" in old)
        needs_escapes = _LINE_SEPARATORS.search(cell) or not can_encode(
            cell, self._decoded.encoding
        )
        new = json.dumps(cell, ensure_ascii=is_ascii or bool(needs_escapes))
        return new.replace("/", "\\/") if 0 < old.count("\\/") == old.count("/") else new
