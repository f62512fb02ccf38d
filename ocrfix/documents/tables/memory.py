"""A column in memory: a list or a pandas Series."""

import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from io import IOBase
from itertools import groupby, starmap
from numbers import Number
from typing import Any

from ocrfix.documents.tables.base import NewCells, Row, Table
from ocrfix.documents.tables.sections import TableSection, patched, sections_of
from ocrfix.edits import Edit
from ocrfix.errors import UsageError


class Column(Table):
    """Texts that are corrected together. Missing values, numbers and dates among them stay."""

    def __init__(self, cells: Any) -> None:
        kind = type(cells).__name__
        if getattr(cells, "ndim", 1) != 1:
            raise UsageError(f'expected one column, as in frame["text"], not a whole {kind}')
        if not isinstance(cells, Iterable) or isinstance(
            cells, bytes | bytearray | Mapping | Set | IOBase
        ):
            raise UsageError(f"expected a string, a list or a Series, not {kind}; see correct_file")
        pandas = sys.modules.get("pandas")  # Whoever holds a Series has imported it.
        self._series: Any = cells if pandas and isinstance(cells, pandas.Series) else None
        self._cells = list(cells) if self._series is None else self._series.tolist()
        for number, cell in enumerate(self._cells, 1):
            if not isinstance(cell, str) and not _is_plain_value(cell):
                raise UsageError(f"row {number} holds {type(cell).__name__}, not a string")

    def __len__(self) -> int:
        return len(self._cells)

    @property
    def columns(self) -> Sequence[str | None]:
        name = None if self._series is None else self._series.name
        return [name if isinstance(name, str) else None]

    def rows(self) -> Iterator[Row]:
        return starmap(Row, enumerate(zip(self._cells)))

    def write(self, start: int, stop: int | None, new: NewCells) -> bytes:
        """There is no file: `corrected` makes the result."""
        return b""

    def sections(self) -> Iterator[TableSection]:
        return sections_of(self, "the column")

    def corrected(self, edits: Iterable[Edit]) -> Any:
        """A new list or Series, with the edits that the sections took."""
        rows = groupby((edit for edit in edits if edit.changed), key=lambda edit: edit.row or 0)
        new = {row - 1: patched(self._cells[row - 1], own) for row, own in rows}
        if self._series is None:
            return [new.get(k, cell) for k, cell in enumerate(self._cells)]
        series = self._series.copy()
        if series.dtype == "category":
            added = dict.fromkeys(
                text for text in new.values() if text not in series.cat.categories
            )
            series = series.cat.add_categories(list(added)) if added else series
        if new:
            series.iloc[list(new)] = list(new.values())
        return series


def _is_plain_value(cell: object) -> bool:
    if cell is None or isinstance(cell, Number):
        return True
    from pandas.api.types import is_scalar

    return is_scalar(cell) and not isinstance(cell, bytes)
