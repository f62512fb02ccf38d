"""Load a document from a file, whole or a section at a time."""

import os
from collections.abc import Iterable, Iterator, Sequence
from typing import BinaryIO, cast

from ocrfix.documents import (
    HEAD_BYTES,
    Document,
    detect_format,
    parse_document,
    tables,
    text_sections,
)
from ocrfix.edits import BREAK_MARKS, Line
from ocrfix.io.files import StrPath, check_size, name_of, open_input, read_bytes, read_rest
from ocrfix.limits import MAX_FILE_BYTES, MAX_TEXT_BYTES


def read_document(path: StrPath, encoding: str | None = None) -> Document:
    """Read a whole file in any document format."""
    data = read_bytes(path)
    tables.refuse_table(data[:HEAD_BYTES], name_of(path), encoding)
    return parse_document(data, name_of(path), encoding)


def read_sections(
    path: StrPath, encoding: str | None = None, *, columns: Sequence[str] = ()
) -> Iterator[Document]:
    """Read a document, and long plain text a section at a time so that memory stays bounded.

    With ``columns`` the file is a table, and its text is theirs.
    """
    if columns:
        yield from tables.read_sections(path, columns, encoding)
        return
    name = name_of(path)
    with open_input(path, MAX_TEXT_BYTES) as file:
        head = file.read(HEAD_BYTES)
        tables.refuse_table(head, name, encoding)
        if len(head) < HEAD_BYTES:
            yield parse_document(head, name, encoding)
        elif detect_format(head, encoding) == "text":
            yield from text_sections(cast(BinaryIO, _Rewound(head, file)), name, encoding)
        else:
            if file.seekable():
                check_size(file.seek(0, os.SEEK_END), MAX_FILE_BYTES, name)
                file.seek(len(head))
            yield parse_document(read_rest(file, name, head), name, encoding)


class _Rewound:
    """A stream with its first bytes put back, which a pipe cannot do by itself."""

    def __init__(self, head: bytes, file: BinaryIO) -> None:
        self._head, self._file = head, file

    def read(self, size: int) -> bytes:
        start, self._head = self._head[:size], self._head[size:]
        return start + self._file.read(size - len(start))


def running_text(lines: Iterable[Line]) -> str:
    """The lines as a person would type them, with a hyphen where only markup breaks a word."""
    return "\n".join(line.text + implied_hyphen(line) for line in lines)


def implied_hyphen(line: Line) -> str:
    last = line.text[-1:]
    return "-" if line.continues and last.strip() and last not in BREAK_MARKS else ""


def count_words(lines: Iterable[Line]) -> int:
    return sum(len(line.text.split()) for line in lines)


def has_text(lines: Iterable[Line]) -> bool:
    return any(line.text.strip() for line in lines)
