"""Load a table from a file, a section at a time."""

import os
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import BinaryIO

from ocrfix import limits
from ocrfix.documents.charset import decode_reversibly
from ocrfix.documents.detect import HEAD_BYTES
from ocrfix.documents.tables.base import Table, matching
from ocrfix.documents.tables.delimited import read_delimited
from ocrfix.documents.tables.detect import table_format
from ocrfix.documents.tables.json_lines import JsonTable
from ocrfix.documents.tables.sections import TableSection, sections_of
from ocrfix.edits import Edit
from ocrfix.errors import InputError
from ocrfix.io.files import STANDARD_STREAM, StrPath, check_size, name_of, open_input, read_rest

_ADVICE = {
    "tsv": "is Tesseract's TSV, which is corrected without --column",
    "ZIP": "is a ZIP archive or a workbook; save the table as CSV",
    "binary": "holds NUL bytes; remove them or, if it is UTF-16, say --encoding utf-16-le",
    "gzip": "is packed with gzip; unpack it first",
}


def read_sections(
    path: StrPath, columns: Sequence[str], encoding: str | None = None
) -> Iterator[TableSection]:
    """Read columns of a table. One that is malformed fails before its first section."""
    with open_input(path, limits.MAX_PARQUET_BYTES) as file:
        table = _table(file, path, [columns] if isinstance(columns, str) else columns, encoding)
    yield from sections_of(table, name_of(path))


def read_cells(
    path: StrPath, columns: Sequence[str], encoding: str | None = None
) -> list[list[object]]:
    """The cells of each row, in the order in which the columns are named."""
    with open_input(path, limits.MAX_PARQUET_BYTES) as file:
        table = _table(file, path, columns, encoding)
    order = [matching([name or "" for name in table.columns], column)[0] for column in columns]
    return [[row.cells[k] for k in order] for row in table.rows()]


def _table(file: BinaryIO, path: StrPath, columns: Sequence[str], encoding: str | None) -> Table:
    name, head = name_of(path), file.read(HEAD_BYTES)
    kind = table_format(head, name, encoding)
    if kind == "Parquet":
        from ocrfix.documents.tables.parquet import ParquetTable

        is_stream = path == STANDARD_STREAM or not file.seekable()
        return ParquetTable(read_rest(file, name, head) if is_stream else path, name, columns)
    if kind not in ("text", "CSV", "JSON"):
        other = f"is not a CSV, TSV, JSON Lines or Parquet table (it is {kind} data)"
        raise InputError(f"{name} {_ADVICE.get(kind, other)}")
    if file.seekable():
        check_size(file.seek(0, os.SEEK_END), limits.MAX_FILE_BYTES, name)
        file.seek(len(head))
    decoded = decode_reversibly(read_rest(file, name, head), name, encoding)
    return (JsonTable if kind == "JSON" else read_delimited)(decoded, name, columns)


def fitted_sections(
    path: StrPath, entries: Sequence[Edit], encoding: str | None = None
) -> Iterator[tuple[TableSection, list[Edit]]]:
    """Each section of a table with a report's entries for it, as edits of its lines."""
    name = name_of(path)
    if any(entry.row is None or entry.column is None for entry in entries):
        raise InputError(f'the report does not fit {name}: an entry lacks its "row" or "column"')
    entries = sorted(entries, key=lambda entry: (entry.row, entry.column))
    columns = sorted({entry.column or "" for entry in entries})
    n_done = 0
    for section in read_sections(path, columns, encoding):
        stop = bisect_right(entries, section.rows.stop - 1, key=lambda entry: entry.row or 0)
        yield section, section.fitted(entries[n_done:stop])
        n_done = stop
    if n_done < len(entries):
        raise InputError(f"the report does not fit {name}: it has no row {entries[n_done].row}")
