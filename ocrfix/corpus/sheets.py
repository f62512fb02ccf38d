"""The lines of a list that was typed, or saved from a spreadsheet."""

import csv
import re
import unicodedata
from collections.abc import Sequence

from ocrfix.errors import InputError
from ocrfix.io.files import StrPath, name_of, read_text

_HEADER_LINES = 10
_NOT_CONTENT = re.compile(r'#(\s|$|\w)|```|sep=.?$|[\s,;"]*$')

Row = tuple[int, list[str]]
"""The number of a line, and its cells."""


def read_rows(path: StrPath, encoding: str | None, columns: Sequence[str]) -> list[Row]:
    """The lines that hold something.

    ``columns`` are patterns for the names in a header. If a line near the top has two of them,
    the rows below it are given as those columns alone, in that order. Otherwise a line is one cell.
    """
    text = unicodedata.normalize("NFC", read_text(path, encoding)).replace("\ufeff", "")
    lines = [
        row for row in enumerate(text.split("\n"), 1) if not _NOT_CONTENT.match(row[1].lstrip())
    ]
    for i, (_, header) in enumerate(lines[:_HEADER_LINES]):
        for delimiter in "\t;,|":
            names = [cell.strip(' "').lower() for cell in header.split(delimiter)]
            found = ([k for k, n in enumerate(names) if re.fullmatch(c, n)] for c in columns)
            if len(wanted := [places[0] for places in found if places]) > 1:
                if wanted[-1] == len(names) - 1:  # It takes in the unnamed columns after it.
                    wanted += range(len(names), max(row.count(delimiter) for _, row in lines) + 1)
                return [_row(*line, delimiter, wanted, path) for line in lines[i + 1 :]]
    return [(number, [line.strip()]) for number, line in lines]


def _row(number: int, line: str, delimiter: str, wanted: list[int], path: StrPath) -> Row:
    try:
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    except csv.Error as error:
        raise InputError(f"{name_of(path)}, line {number}: {error}") from None
    return number, [cells[k].strip() if k < len(cells) else "" for k in wanted]
