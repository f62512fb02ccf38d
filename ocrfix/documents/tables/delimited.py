"""CSV and TSV. The `csv` module reads them, and corrected cells are patched into the text."""

import csv
from collections.abc import Iterator, Sequence
from typing import Any

from ocrfix.documents.charset import can_encode
from ocrfix.documents.splices import Splice
from ocrfix.documents.tables.base import NewCells, Row, Table, chosen, matching
from ocrfix.documents.tables.header import Header, Record, cells_of, find_headers, is_blank, records
from ocrfix.documents.tables.patching import line_at, patched_bytes
from ocrfix.errors import InputError
from ocrfix.io.decoding import Decoded


class DelimitedTable(Table):
    """A file read in one dialect, which `check` puts to the test."""

    def __init__(
        self, decoded: Decoded, name: str, header: Header, wanted: Sequence[str], quoted: bool
    ) -> None:
        self._decoded, self._name, self._separator = decoded, name, header.separator
        start, self._body, self._names = header.record
        self._positions = chosen(self._names, wanted, name)
        self._quoted = quoted
        self._spaced = f"{header.separator} " in decoded.text[start : self._body]
        self._dialect: dict[str, Any] = {
            "delimiter": header.separator,
            "quoting": csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
            "skipinitialspace": self._spaced,
            "strict": True,
        }

    @property
    def columns(self) -> list[str]:
        return [self._names[k] for k in self._positions]

    def _records(self, start: int) -> Iterator[Record]:
        return records(self._decoded.text, start, **self._dialect)

    def check(self) -> bool:
        """Refuse rows in which the columns cannot be told. Returns whether all rows are full."""
        reader = cells_of(self._decoded.text, self._body, **self._dialect)
        width, are_full, n_lines = len(self._names), True, 0
        try:
            for cells in reader:
                if len(cells) != width and not is_blank(cells):
                    if "".join(cells[width:]).strip():
                        raise self._error(
                            n_lines,
                            f"{len(cells)} cells under a header of {width}; "
                            f'a cell that holds {self._separator!r} must stand between "quotes"',
                        )
                    are_full = False
                n_lines = reader.line_num
        except csv.Error:
            raise self._error(
                n_lines, 'a quoted cell is not closed, or a quote inside it is not doubled as ""'
            ) from None
        return are_full

    def _error(self, n_lines: int, cause: str) -> InputError:
        line = line_at(self._decoded.text, self._body) + n_lines
        return InputError(f"{self._name}, line {line}: {cause}")

    def n_rows(self) -> int:
        return sum(1 for _ in self.rows())

    def rows(self) -> Iterator[Row]:
        """An empty line is no row. A header that is repeated is one, but without text."""
        for start, _, cells in self._records(self._body):
            if not is_blank(cells):
                width = 0 if cells == self._names else len(cells)
                yield Row(start, [cells[k] if k < width else None for k in self._positions])

    def takes(self, old: str, new: str, opens_cell: bool) -> bool:
        """Readers of TSV disagree about quotes and backslashes, so none is made to matter."""
        if self._separator == "\t":
            if "\t" in new or "\\" in old + new:
                return False
            if opens_cell and new[:1] in ("", '"') and new[:1] != old[0]:
                return False
        return can_encode(new, self._decoded.encoding)

    def write(self, start: int, stop: int | None, new: NewCells) -> bytes:
        patches = (patch for place in sorted(new) for patch in self._patches(place, new[place]))
        return patched_bytes(self._decoded, start, stop, patches)

    def _patches(self, at: int, new: dict[int, str]) -> Iterator[Splice]:
        """Find the cells of a row by their lengths, which strict reading makes exact."""
        text = self._decoded.text
        replacements = {self._positions[k]: cell for k, cell in new.items()}
        for k, cell in enumerate(next(self._records(at)).cells[: max(replacements) + 1]):
            while self._spaced and text.startswith(" ", at):
                at += 1
            is_quoted = self._quoted and text.startswith('"', at)
            end = at + len(cell) + (cell.count('"') + 2 if is_quoted else 0)
            if (corrected := replacements.get(k)) is not None:
                if is_quoted or self._needs_quotes(cell, corrected):
                    corrected = '"' + corrected.replace('"', '""') + '"'
                yield Splice(at, end, corrected)
            at = end + 1

    def _needs_quotes(self, old: str, new: str) -> bool:
        gains_quote = new.lstrip(" " * self._spaced)[0] == '"' or ('"' in new and '"' not in old)
        return self._separator != "\t" and (self._separator in new or gains_quote)


def read_delimited(decoded: Decoded, name: str, wanted: Sequence[str]) -> DelimitedTable:
    """The table in the likeliest dialect that has the columns and fits every row."""
    headers = find_headers(decoded.text, wanted)
    chosen(headers[0].record.cells if headers else [], wanted, name)
    failures = []
    for header in headers:
        if all(matching(header.record.cells, column) for column in wanted):
            try:
                return _checked(decoded, name, header, wanted)
            except InputError as failure:
                failures.append(failure)
            if len(header.record.cells) > 1:
                break  # Only the header of a lone column leaves the separator open.
    raise failures[0]


def _checked(decoded: Decoded, name: str, header: Header, wanted: Sequence[str]) -> DelimitedTable:
    """In TSV a quote may be part of the text, and then must not make one cell of several rows."""
    quoted = DelimitedTable(decoded, name, header, wanted, quoted=True)
    if header.separator != "\t" or '"' not in decoded.text:
        quoted.check()
        return quoted
    bare = DelimitedTable(decoded, name, header, wanted, quoted=False)
    is_lone = len(header.record.cells) == 1
    try:
        quoted.check()
    except InputError:
        if _is_regular(bare) and not (is_lone and not name.lower().endswith((".tsv", ".tab"))):
            return bare
        raise
    return bare if not is_lone and _is_regular(bare) and bare.n_rows() > quoted.n_rows() else quoted


def _is_regular(table: DelimitedTable) -> bool:
    try:
        return table.check()
    except InputError:
        return False
