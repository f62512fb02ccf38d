"""A run of a table's rows as a document, whose lines are those of the chosen cells."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from ocrfix.documents.base import Document, Written
from ocrfix.documents.refusals import Ledger
from ocrfix.documents.splices import WORD
from ocrfix.documents.tables.base import NewCells, Row, Table
from ocrfix.documents.text import SECTION_CHARACTERS, check_line_length, edited_line
from ocrfix.edits import BREAK_MARKS, Edit, Line
from ocrfix.errors import InputError
from ocrfix.report.file import fitted

_SECTION_ROWS = 500_000
_VALUES = attrgetter(*Edit.__match_args__)
_LINE, _ROW, _COLUMN = map(Edit.__match_args__.index, ("line", "row", "column"))
_LINE_END = re.compile(r"(\r\n?|\n)")
_SURROGATE = re.compile("[\ud800-\udfff]")
_NOT_IN_A_LINE = re.compile("[\0\r\n\ud800-\udfff]")
_FORMULA = re.compile(r"\s*(?:[=＝]\S*|[-+@－＋＠])")
"""How a cell starts that a spreadsheet would try to compute."""


class _Cell(NamedTuple):
    """A cell with text, by its indices within a section."""

    row: int
    column: int
    first_line: int
    text: str


class TableSection(Document):
    """Whole rows of a table. Their text runs down one column, and then down the next."""

    format = "table"

    def __init__(
        self, table: Table, name: str, rows: list[Row], n_before: int, stop: int | None
    ) -> None:
        self._table, self._name = table, name
        self._places = [row.place for row in rows]
        self._span = rows[0].place if n_before else 0, stop
        self.rows = range(n_before + 1, n_before + len(rows) + 1)
        """The numbers of its rows in the table."""
        self.lines: list[Line] = []
        self._cells: list[_Cell] = []
        for column in range(len(table.columns)):
            self._read_column(column, [row.cells[column] for row in rows])
        check_line_length(max((len(line.text) for line in self.lines), default=0), name)
        self._first_lines = [cell.first_line for cell in self._cells]

    def _read_column(self, column: int, cells: list[object]) -> None:
        """Half a word cannot be judged, so both sides of a hyphen that ends a cell are locked."""
        follows_break = False
        for row, text in enumerate(cells):
            if not isinstance(text, str) or not (words := text.strip()):
                continue
            if not text.isascii() and _SURROGATE.search(text):
                continue
            self._cells.append(_Cell(row, column, len(self.lines), text))
            lines = _lines_of(text)
            if follows_break and words[0].islower():
                _lock_first_word(lines)
            if follows_break := words[-1] in BREAK_MARKS:
                _lock_broken_end(lines)
            self.lines += lines

    def taken(self, edits: Sequence[Edit]) -> list[Edit]:
        return self._new_cells(edits)[1]

    def write(
        self, edits: Sequence[Edit], *, keep_original: bool = False, settings: str = ""
    ) -> Written:
        """Patch the edits in. They come back by row and column, with lines counted in the cell.

        Those that join the words of two cells are dropped. A table has no place for the
        original reading.
        """
        new, taken = self._new_cells(edits)
        return Written(self._table.write(*self._span, new), taken)

    def _new_cells(self, edits: Sequence[Edit]) -> tuple[NewCells, list[Edit]]:
        columns = self._table.columns
        new: NewCells = defaultdict(dict)
        taken: list[Edit] = []
        for cell, own in self._by_cell(edits):
            row, column = self.rows[cell.row], columns[cell.column]
            own = [_moved(edit, edit.line - cell.first_line, row, column) for edit in own]
            text, own = self._corrected(cell.text, own)
            if text != cell.text:
                new[self._places[cell.row]][cell.column] = text
            taken += own
        return new, taken

    def _by_cell(self, edits: Sequence[Edit]) -> list[tuple[_Cell, list[Edit]]]:
        by_cell: defaultdict[int, list[Edit]] = defaultdict(list)
        homes: dict[int, int] = {}
        straddling = set()
        for edit in edits:
            index = bisect_right(self._first_lines, edit.line - 1) - 1
            by_cell[index].append(edit)
            if edit.group is not None and homes.setdefault(edit.group, index) != index:
                straddling.add(edit.group)
        for index in by_cell if straddling else ():
            by_cell[index] = [edit for edit in by_cell[index] if edit.group not in straddling]
        return sorted((self._cells[index], own) for index, own in by_cell.items())

    def _corrected(self, text: str, edits: list[Edit]) -> tuple[str, list[Edit]]:
        """A cell's new text, and its edits after refusals."""
        changes = [k for k, edit in enumerate(edits) if edit.changed]
        if not changes:
            return text, edits
        changes.sort(key=lambda k: (edits[k].line, edits[k].start))
        ledger = Ledger(edits)
        ledger.refuse(k for k in changes if not self._takes(edits[k]))
        for k in changes:
            if _is_harmless(text, new := patched(text, ledger.edits)):
                return new, ledger.edits
            ledger.refuse([k])
        return text, ledger.edits

    def _takes(self, edit: Edit) -> bool:
        opens_cell = (edit.line, edit.start) == (1, 0)
        return not _NOT_IN_A_LINE.search(edit.text) and self._table.takes(
            edit.ocr, edit.text, opens_cell
        )

    def fitted(self, entries: Iterable[Edit]) -> list[Edit]:
        """A report's entries, in the order of their rows, as edits of this section's lines."""
        cells = {(self.rows[c.row], self._table.columns[c.column]): c for c in self._cells}
        edits = []
        for (row, column), own in groupby(entries, key=lambda e: (e.row or 0, e.column)):
            where = f"{self._name}, row {row}, column {column!r}"
            if not (cell := cells.get((row, column))):
                raise InputError(f"the report does not fit {where}: there is no text")
            own_edits = fitted(own, _lines_of(cell.text), where)
            edits += [replace(edit, line=edit.line + cell.first_line) for edit in own_edits]
        return edits


def sections_of(table: Table, name: str) -> Iterator[TableSection]:
    """At least one section, each with about as much text as one of plain text."""
    rows: list[Row] = []
    n_before = size = 0
    for row in table.rows():
        if size >= SECTION_CHARACTERS or len(rows) >= _SECTION_ROWS:
            yield TableSection(table, name, rows, n_before, row.place)
            rows, n_before, size = [], n_before + len(rows), 0
        rows.append(row)
        for cell in row.cells:
            if isinstance(cell, str):
                size += len(cell) + 1
    yield TableSection(table, name, rows, n_before, None)


def patched(text: str, edits: Iterable[Edit]) -> str:
    """A cell with its edits made, and its line ends kept."""
    parts = _LINE_END.split(text)
    changes = sorted((e for e in edits if e.changed), key=lambda e: (e.line, e.start))
    for number, own in groupby(changes, key=lambda edit: edit.line):
        parts[2 * number - 2] = edited_line(parts[2 * number - 2], own)
    return "".join(parts)


def _moved(edit: Edit, line: int, row: int, column: str | None) -> Edit:
    """What `replace` gives, sooner: this is done for every entry."""
    values = list(_VALUES(edit))
    values[_LINE], values[_ROW], values[_COLUMN] = line, row, column
    return Edit(*values)


def _is_harmless(old: str, new: str) -> bool:
    """Whether a cell has become neither empty, which reads as missing, nor a new formula."""
    if formula := _FORMULA.match(new):
        before = _FORMULA.match(old)
        return before is not None and before[0] == formula[0]
    return bool(new.strip())


def _lines_of(text: str) -> list[Line]:
    if "\n" in text or "\r" in text:
        return list(map(Line, _LINE_END.split(text)[::2]))
    return [Line(text)]


def _lock_first_word(lines: list[Line]) -> None:
    for k, line in enumerate(lines):
        if word := WORD.search(line.text):
            lines[k] = replace(line, locked=(word.span(),))
            return


def _lock_broken_end(lines: list[Line]) -> None:
    """Lock the last words, back to one that ends in no break mark and so joins nothing."""
    for k in reversed(range(len(lines))):
        words = list(WORD.finditer(lines[k].text))
        spans = set(lines[k].locked)
        while words and words[-1][0][-1] in BREAK_MARKS:
            spans.add(words.pop().span())
        lines[k] = replace(lines[k], locked=tuple(sorted(spans)))
        if words:
            return
