"""What the formats of tables share: rows of cells, and the choice of columns by name."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, Protocol

from ocrfix.errors import InputError

_NAMES_SHOWN = 30

NewCells = dict[int, dict[int, str]]
"""Corrected cells, by the place of their row and then by their position among `Table.columns`."""


class Row(NamedTuple):
    """The cells of the chosen columns. ``place`` is an offset in a text, or else a row's index."""

    place: int
    cells: Sequence[object]


class Table(Protocol):
    """A table with some of its columns chosen. A cell that is not a string is left alone."""

    @property
    def columns(self) -> Sequence[str | None]: ...

    def rows(self) -> Iterator[Row]: ...

    def takes(self, old: str, new: str, opens_cell: bool) -> bool:
        """Whether the format lets these words be replaced."""
        return True

    def write(self, start: int, stop: int | None, new: NewCells) -> bytes:
        """The part of the file between two places, or up to its end."""
        ...


def matching(names: Sequence[str], wanted: str) -> list[int]:
    """Where a name stands: as it is given or, failing that, in another case or spacing."""
    exact = [k for k, name in enumerate(names) if name == wanted]
    return exact or [k for k, name in enumerate(names) if _folded(name) == _folded(wanted)]


def _folded(name: str) -> str:
    words = unicodedata.normalize("NFC", name).replace("\ufeff", "").replace("_", " ").split()
    return " ".join(words).casefold()


def chosen(names: Sequence[str], wanted: Iterable[str], table: str) -> list[int]:
    """The positions of the wanted columns, in the table's order."""
    positions = set()
    for column in wanted:
        found = matching(names, column)
        if not found:
            others = f"its columns are {listed(names)}" if names else "it is empty"
            raise InputError(f"{table} has no column {column!r}; {others}")
        if len(found) > 1:
            raise InputError(f"{table} has {len(found)} columns named {column!r}; rename one")
        positions.add(found[0])
    return sorted(positions)


def listed(names: Sequence[str]) -> str:
    shown = ", ".join(repr(name[:60]) for name in names[:_NAMES_SHOWN])
    more = len(names) - _NAMES_SHOWN
    return shown + (f" and {more:,} more" if more > 0 else "")
