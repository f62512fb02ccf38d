"""Find the separator and the header of a CSV or TSV file, below any title."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from operator import itemgetter
from typing import Any, NamedTuple

from ocrfix import limits
from ocrfix.documents.detect import HEADER_ROWS
from ocrfix.documents.tables.base import matching

SEPARATORS = ",\t;|"

_SAMPLE_ROWS = 200
_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)|[^\r\n]++")
_NAME = r"[^\W\d][\w.:()/%-]{0,40}+(?: [\w.:()/%-]{1,40}+){0,3}+"
_NAMES = re.compile(rf'(?![\t|][^\t|]*$)(?:"?{_NAME}"?|"")?(?:[,\t;|]"?{_NAME}"?)++[,\t;|]*\s*')
"""A row of short names. That of an index may be missing, but an indented line is no header."""


class Record(NamedTuple):
    """The cells of one row, and its span in the text."""

    start: int
    end: int
    cells: list[str]


@dataclass(frozen=True, slots=True)
class Header:
    """The row of names. ``below`` holds the widths of a sample of the rows that follow."""

    separator: str
    record: Record
    below: list[int]


def records(text: str, start: int, **dialect: Any) -> Iterator[Record]:
    """The rows from an offset on, as the `csv` module reads them."""
    end = start

    def lines() -> Iterator[str]:
        nonlocal end
        for line in _LINE.finditer(text, end):
            end = line.end()
            yield line[0]

    for cells in _reader(lines(), dialect):
        yield Record(start, end, cells)
        start = end


def cells_of(text: str, start: int, **dialect: Any) -> Any:
    """A `csv.reader` from an offset on, which is quicker than `records`."""
    return _reader(map(itemgetter(0), _LINE.finditer(text, start)), dialect)


def _reader(lines: Iterator[str], dialect: dict[str, Any]) -> Any:
    csv.field_size_limit(max(csv.field_size_limit(), limits.MAX_FILE_BYTES))
    return csv.reader(lines, **dialect)


def is_blank(cells: Sequence[str]) -> bool:
    return len(cells) < 2 and not "".join(cells).strip()


def find_headers(text: str, wanted: Sequence[str] = ()) -> list[Header]:
    """The header as each separator would have it, the likeliest first."""
    headers = [header for mark in SEPARATORS if (header := _header(text, mark, wanted))]
    return sorted(headers, key=lambda header: _likelihood(header, wanted), reverse=True)


def _header(text: str, separator: str, wanted: Sequence[str]) -> Header | None:
    """The first row that names a wanted column or is as full as the rows below it."""
    rows = list(islice(records(text, 0, delimiter=separator, skipinitialspace=True), _SAMPLE_ROWS))
    filled = [k for k, row in enumerate(rows) if "".join(row.cells).strip()]
    if not filled:
        return None
    widths = Counter(len(rows[k].cells) for k in reversed(filled))
    width = widths.most_common(1)[0][0]
    top = filled[:HEADER_ROWS]
    named = [k for k in top if any(matching(rows[k].cells, name) for name in wanted)]
    full = [k for k in top if _is_full(rows[k].cells, width)]
    named = [k for k in named if k in full] or named
    titles = {k for k in full if rows[k].cells[0].startswith(("#", "sep=")) or k + 1 not in filled}
    if width == 1 and named:
        titles = set(full)
    first = min([*named, *(k for k in full if k not in titles)] or full or top)
    return Header(separator, rows[first], [len(rows[k].cells) for k in filled if k > first])


def _is_full(cells: list[str], width: int) -> bool:
    """A title fills few cells. A header may leave an index or a last column without a name."""
    n_named = sum(bool(cell.strip()) for cell in cells)
    return n_named >= max(width - 1, min(width, 2)) or (len(cells) == 2 and not cells[0])


def _likelihood(header: Header, wanted: Sequence[str]) -> tuple[int, float, int]:
    names = header.record.cells
    n_found = sum(bool(matching(names, name)) for name in wanted)
    agreeing = (1 + header.below.count(len(names))) / (1 + len(header.below))
    return n_found, agreeing if len(names) > 1 else 0.5 * agreeing, len(names)


def evident_header(text: str) -> Header | None:
    """The header of a text that is plainly a table, whatever its file is called.

    It has short names with no space after the separator, above rows with as many cells.
    """
    top = islice(_LINE.finditer(text), HEADER_ROWS)
    if not (starts := [line.start() for line in top if _NAMES.fullmatch(line[0])]):
        return None
    for header in find_headers(text):
        start, _, names = header.record
        n_rows = header.below.count(len(names))
        is_regular = n_rows >= max(3 if start else 1, 0.9 * (len(header.below) - 1))
        if start in starts and len(names) > 1 and is_regular and 2 * n_rows > len(header.below):
            return header
    return None
