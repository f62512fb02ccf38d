"""Tell a table from prose, and one format of table from another."""

import os
from contextlib import suppress

from ocrfix.documents.charset import peek
from ocrfix.documents.detect import HEAD_BYTES, detect_format
from ocrfix.documents.tables.base import listed
from ocrfix.documents.tables.header import evident_header, find_headers
from ocrfix.documents.tables.json_lines import objects
from ocrfix.errors import InputError

_DELIMITED = (".csv", ".tsv")
_JSON_LINES = (".jsonl", ".ndjson")
_PARQUET = (".parquet", ".pq")
SUFFIXES_WITH_HEADER = _DELIMITED + _PARQUET
_REPORT_KEYS = {"line", "start", "end", "ocr", "text"}


def table_format(head: bytes, name: str, encoding: str | None) -> str:
    """``Parquet``, ``JSON`` or ``text``, or else what `detect_format` takes the file for."""
    is_signed = head.startswith((b"PAR1", b"PARE")) and b"\0" in head  # PARE: encrypted
    if is_signed or name.lower().endswith(_PARQUET):
        return "Parquet"
    kind = detect_format(head, encoding)
    return "JSON" if kind == "text" and name.lower().endswith(_JSON_LINES) else kind


def refuse_table(head: bytes, name: str, encoding: str | None = None) -> None:
    """Refuse a file that is a table, since read as prose all its columns would be rewritten."""
    kind, advice = table_format(head, name, encoding), ""
    if kind == "Parquet":
        names = _parquet_names(name)
    elif kind == "JSON":
        rows = _first_objects(head, encoding)
        if not rows or not (len(rows) > 1 or name.lower().endswith(_JSON_LINES)):
            return
        names = list(dict.fromkeys(key for row in rows for key in row))
    elif kind != "text":
        return
    elif header := evident_header(text := peek(head, encoding)):
        names = header.record.cells
    elif name.lower().endswith(_DELIMITED) and (headers := find_headers(text)):
        names, advice = headers[0].record.cells, " (if it is plain text, call it .txt)"
    else:
        return
    raise InputError(
        f"{name} is a table{f' with the columns {listed(names)}' if names else ''}; "
        f"only `ocrfix correct --column NAME` and --pairs read the text of a table{advice}"
    )


def _parquet_names(path: str) -> list[str]:
    """They stand at the file's end, which standard input does not show."""
    if not os.path.isfile(path):  # noqa: PTH113 (never raises)
        return []
    from ocrfix.documents.tables.parquet import column_names

    return column_names(path)


def _first_objects(head: bytes, encoding: str | None) -> list[dict[str, object]]:
    rows: list[dict[str, object]] = []
    with suppress(InputError):  # The head ends within an object.
        for _, row in objects(peek(head, encoding), ""):
            rows.append(row)
    return rows


def is_table(path: str, named: bool = False, encoding: str | None = None) -> bool:
    """Whether a file in a folder is taken for a table: if the user ``named`` it, or by its suffix.

    Tesseract's TSV and ocrfix's own reports are not.
    """
    if named or not path.lower().endswith(_DELIMITED + _JSON_LINES + _PARQUET):
        return named
    with open(path, "rb") as file:  # noqa: PTH123 (a Path for each of a million files is slow)
        head = file.read(HEAD_BYTES)
    kind = table_format(head, path, encoding)
    if kind == "JSON":
        return bool(head) and not any(
            row.keys() >= _REPORT_KEYS for row in _first_objects(head, encoding)
        )
    return kind != "tsv"
