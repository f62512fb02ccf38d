"""JSON Lines as people save them, for reports and pairs."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from ocrfix import limits
from ocrfix.errors import InputError

_GAP = re.compile(r"(?:[\s\ufeff]+|#.*)*+")
_SURROGATE = re.compile("[\ud800-\udfff]")


def json_records(
    text: str | Iterable[str], name: str, text_keys: tuple[str, ...]
) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each object with the number of its line, its keys in lower case.

    ``text`` may come in blocks, cut anywhere. Blank lines and ``#`` comments are passed over.
    Objects may span lines, or stand in one array. Every object must hold a string under each of
    ``text_keys``.
    """
    for number, value in _values([text] if isinstance(text, str) else text, name):
        for record in value if isinstance(value, list) else [value]:
            if not isinstance(record, dict):
                raise InputError(f"{name}, line {number}: expected a JSON object")
            record = {key.strip().lower(): item for key, item in record.items()}
            for key in text_keys:
                item = record.get(key)
                if not isinstance(item, str) or (not item.isascii() and _SURROGATE.search(item)):
                    raise InputError(f'{name}, line {number}: expected text under "{key}"')
            yield number, record


def _values(blocks: Iterable[str], name: str) -> Iterator[tuple[int, Any]]:
    """Parse whole lines. No token spans two, so a value that is cut short fails at their end."""
    decoder = json.JSONDecoder()
    number, pending, n_left_over = 1, "", 0
    for block in chain(blocks, [None]):
        is_last = block is None
        pending += block or ""
        if len(pending) < min(2 * n_left_over, limits.MAX_FILE_BYTES) and not is_last:
            continue  # Trying a long value again for each block would take quadratic time.
        text = pending if is_last else pending[: pending.rfind("\n") + 1]
        start = end = 0
        while gap := _GAP.match(text, end):
            number += text.count("\n", start, gap.end())
            if (start := gap.end()) == len(text):
                break
            try:
                value, end = decoder.raw_decode(text, start)
            except (ValueError, RecursionError) as error:
                if getattr(error, "pos", 0) == len(text) and not is_last:
                    break
                cause = getattr(error, "msg", "too large or deep")
                raise InputError(
                    f"{name}, line {number}: not JSON ({cause}); expected one object a line"
                ) from None
            yield number, value
        pending = pending[start:]
        if (n_left_over := len(pending)) > limits.MAX_FILE_BYTES:
            raise InputError(
                f"{name}, line {number}: a value is larger than the limit of "
                f"{limits.MAX_FILE_BYTES // limits.MEGABYTE} MB; write one object a line"
            )
