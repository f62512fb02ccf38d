"""JSON Lines as people save them, for reports and pairs."""

import json
import re
from collections.abc import Iterator
from typing import Any

from ocrfix.errors import InputError

_GAP = re.compile(r"(?:[\s\ufeff,]+|(?:#|//|```).*)*+")
_ESCAPED_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
_SURROGATE = re.compile("[\ud800-\udfff]")


def json_records(
    text: str, name: str, text_keys: tuple[str, ...]
) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each object with the number of its line, its keys in lower case.

    Blank lines and comments are passed over. Objects may span lines, or stand in one array.
    Every object must hold a string under each of ``text_keys``.
    """
    decoder = json.JSONDecoder()
    may_hold_surrogates = bool(_ESCAPED_SURROGATE.search(text))
    number, start, end = 1, 0, 0
    while (gap := _GAP.match(text, end)) and gap.end() < len(text):
        number += text.count("\n", start, gap.end())
        start = gap.end()
        try:
            value, end = decoder.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            cause = error.msg if isinstance(error, json.JSONDecodeError) else "too large or deep"
            raise InputError(
                f"{name}, line {number}: not JSON ({cause}); expected one object a line"
            ) from None
        for record in value if isinstance(value, list) else [value]:
            if not isinstance(record, dict):
                raise InputError(f"{name}, line {number}: expected a JSON object")
            record = {key.strip().lower(): item for key, item in record.items()}
            for key in text_keys:
                item = record.get(key)
                if not isinstance(item, str) or (may_hold_surrogates and _SURROGATE.search(item)):
                    raise InputError(f'{name}, line {number}: expected text under "{key}"')
            yield number, record
