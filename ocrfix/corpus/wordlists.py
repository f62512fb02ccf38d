"""Lists that a user types or exports: lexicons, protected words and forbidden letter pairs."""

import re
from collections.abc import Iterator

from ocrfix.corpus.normaliser import WORD, capitals
from ocrfix.corpus.sheets import read_rows
from ocrfix.errors import InputError
from ocrfix.files import StrPath, name_of

_FIELD = re.compile(r'(?:[^\s,;"]|(?<=\d),(?=\d{3}\b))+')
_NUMBER = re.compile(r"[\d.,]+([eE][+-]?\d+)?")


def _rows(path: StrPath, encoding: str | None, *columns: str) -> Iterator[tuple[int, list[str]]]:
    for number, line in read_rows(path, encoding, columns):
        if fields := _FIELD.findall(line):
            yield number, fields


def read_words(path: StrPath, encoding: str | None = None) -> list[str]:
    """The words of a list. A number beside a word is a count, and is passed over."""
    words = []
    for _, fields in _rows(path, encoding, "words?|token", "count|freq|frequency"):
        words += [field for field in fields if not _NUMBER.fullmatch(field)] or fields
    if not words:
        raise InputError(f"{name_of(path)} holds no words")
    return words


def read_forbidden(path: StrPath, encoding: str | None = None) -> set[str]:
    """Letter pairs, such as ``QQ QX``, in capitals."""
    pairs: set[str] = set()
    for number, fields in _rows(path, encoding, "first|from", "second|to"):
        row = [capitals(field) for field in fields]
        if not pairs and len(row[0]) > 3:
            continue  # A title or a header.
        if [len(field) for field in row] == [1, 1]:
            row = ["".join(row)]  # The two columns of a spreadsheet.
        for pair in row:
            if len(pair) != 2 or not WORD.fullmatch("A" + pair):
                raise InputError(
                    f"{name_of(path)}, line {number}: {pair[:20]!r} is not a pair of letters"
                )
        pairs.update(row)
    if not pairs:
        raise InputError(f"{name_of(path)} holds no letter pairs; expected some such as 'QQ QX'")
    return pairs
