"""Lists that a user types or exports: lexicons, protected words and forbidden letter pairs."""

import re

from ocrfix.corpus.normaliser import WORD, capitals
from ocrfix.corpus.sheets import read_rows
from ocrfix.errors import InputError
from ocrfix.io.files import StrPath, name_of

_FIELD = re.compile(r'(?:[^\s,;"]|(?<=\d),(?=\d{3}\b))+')
_NUMBER = re.compile(r"[\d.,]+([eE][+-]?\d+)?")
_TOTAL = re.compile(r"(grand )?(totaa?l|sum|summe|gesamt)\W+\d", re.IGNORECASE)
_COUNT = re.compile(r"\b\d{1,18}(?:[,. ]\d{3}){0,5}\b")


def read_words(path: StrPath, encoding: str | None = None) -> list[str]:
    """The words of a list. A number beside a word is a count, and is passed over."""
    rows = [cells for _, cells in read_rows(path, encoding, ("words?|token", "count|freq(uency)?"))]
    if rows and _ends_in_total(["\t".join(cells) for cells in rows]):
        rows.pop()
    words = []
    for cells in rows:
        fields = _FIELD.findall(cells[0])
        words += [field for field in fields if not _NUMBER.fullmatch(field)] or fields
    if not words:
        raise InputError(f"{name_of(path)} holds no words")
    return words


def _ends_in_total(rows: list[str]) -> bool:
    """Whether the last row adds up the others. If not, "total" is a word like any other."""

    def count(row: str) -> int:
        found = _COUNT.findall(row)
        return int(re.sub(r"\D", "", found[-1])) if found else 0

    return bool(_TOTAL.match(rows[-1])) and count(rows[-1]) == sum(map(count, rows[:-1]))


def read_forbidden(path: StrPath, encoding: str | None = None) -> set[str]:
    """Letter pairs, such as ``QQ QX``, in capitals."""
    pairs: set[str] = set()
    for number, cells in read_rows(path, encoding, ("first|from", "second|to")):
        row = _FIELD.findall(capitals(" ".join(cells)))
        if not pairs and row and len(row[0]) > 3:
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
