"""Confusion tables: how an OCR engine may misread what is printed."""

import re
from collections.abc import Iterator
from pathlib import Path

from ocrfix.corpus.sheets import read_rows
from ocrfix.errors import InputError
from ocrfix.io.files import StrPath, name_of
from ocrfix.resources import CORRUPTION_TABLES

Confusions = dict[tuple[str, str], float]
"""The chance of each misreading, by (printed, read)."""

DEFAULT_TABLE = "dissertation"
DEFAULT_RATE = 0.1
"""How often a letter is misread where a table gives no chances, as in Table 5.1."""

_LONGEST = 3
_ESCAPES = str.maketrans({"␣": " ", "∅": ""})
_WEIGHTED = re.compile(r"(\S+?)([\s,;])\s*(\d*[.,]\d+%?|\d+%|\d(?:\.\d+)?[eE]-\d+)\2\s*(\S.*)")
_CHANCE_ALONE = re.compile(r"\S+\s+0[.,]\d+")
_ENTRY_START = re.compile(r"(?<![^\s,;\"])([^\s,;:\"]+)\s*(?::|->|→|=)")
_TITLE = re.compile(r"\W*(\w{2,3} )?[^\W\d]{4}")
_COLUMNS = (
    "printed|truth|true|original|letter|from",
    "chance|probability|rate",
    "read|read as|(mis)?readings?|ocr|to",
)
_FIELD = re.compile(r"[^\s,;\"]+")


def read_table(table: StrPath = DEFAULT_TABLE, encoding: str | None = None) -> Confusions:
    """Read a file, or a bundled table by its name. docs/files.md has the format."""
    bundled = {path.stem: path for path in CORRUPTION_TABLES.glob("*.txt")}
    if isinstance(table, str) and table in bundled and not Path(table).is_file():
        table, encoding = bundled[table], None
    name = name_of(table)
    confusions: Confusions = {}
    plain: dict[str, list[str]] = {}
    for number, cells in read_rows(table, encoding, _COLUMNS):
        line = "\t".join(cells).rstrip()
        entries = list(_entries(line))
        if not all(_is_entry(*entry) for entry in entries):
            if not confusions and not plain and _TITLE.match(line):
                continue
            raise InputError(
                f"{name}, line {number}: expected an entry such as 'A:HNR' or 'm 0.004 rn in', "
                f"with at most {_LONGEST} characters a side and a chance of at most 1, "
                f"but found {line[:40]!r}"
            )
        for printed, chance, readings in entries:
            if chance is None:
                plain.setdefault(printed, []).extend(readings)
            else:
                confusions |= {(printed, read): chance for read in readings}
        if plain and confusions:
            raise InputError(f"{name}, line {number}: give a chance on every line, or on none")
    for printed, readings in plain.items():
        others = [read for read in dict.fromkeys(readings) if read != printed]
        confusions |= {(printed, read): DEFAULT_RATE / len(others) for read in others}
    confusions = {
        (printed.translate(_ESCAPES), read.translate(_ESCAPES)): chance
        for (printed, read), chance in confusions.items()
        if printed != read and chance > 0
    }
    if not confusions:
        raise InputError(f"{name} holds no confusions; expected entries such as 'A:HNR'")
    return confusions


def _entries(line: str) -> Iterator[tuple[str, float | None, list[str]]]:
    """What is printed, the chance if one is given, and the misreadings."""
    if weighted := _WEIGHTED.fullmatch(line.replace("\t", " ")):
        printed, separator, number, rest = weighted.groups()
        chance = float(number.replace(",", ".").replace("%", "e-2"))
        yield printed, chance, rest.replace(separator, " ").split()
        return
    if _CHANCE_ALONE.fullmatch(line):
        yield line, None, []
        return
    before, *parts = _ENTRY_START.split(line)
    rows = [_FIELD.findall(before)]
    rows += [
        [key, *_FIELD.findall(rest)] for key, rest in zip(parts[::2], parts[1::2], strict=True)
    ]
    for printed, *fields in filter(None, rows):
        yield printed, None, list(fields[0]) if len(fields) == 1 else fields


def _is_entry(printed: str, chance: float | None, readings: list[str]) -> bool:
    is_short = max(map(len, [printed, *readings])) <= _LONGEST
    return bool(readings) and is_short and (chance or 0) <= 1


def in_both_cases(confusions: Confusions) -> Confusions:
    """Let a table written in one case, as Table 5.1 is, serve the other too."""
    letters = "".join(printed + read for printed, read in confusions)
    if not (letters.isupper() or letters.islower()):
        return confusions
    return {(p.swapcase(), r.swapcase()): c for (p, r), c in confusions.items()} | confusions
