"""The input files of one run, kept in temporary tables so that memory stays flat."""

import hashlib
import os
import sqlite3
import stat
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from ocrfix.documents.names import natural_order, page_key
from ocrfix.documents.readings import ReadingFile, best_page
from ocrfix.io.files import StrPath, file_stamp, identity
from ocrfix.io.ownership import content_digest

_SCHEMA = """
CREATE TEMP TABLE documents (
    name BLOB UNIQUE, output BLOB, page BLOB, position BLOB, lot BLOB, size INT, stamp TEXT
);
CREATE INDEX temp.in_order ON documents (position);
CREATE INDEX temp.by_output ON documents (output);
CREATE TEMP TABLE candidates (page BLOB, path BLOB, PRIMARY KEY (page, path)) WITHOUT ROWID;
CREATE TEMP TABLE readings (
    document BLOB, name BLOB, path BLOB, encoding TEXT, is_made INT, stamp TEXT
);
CREATE INDEX temp.by_document ON readings (document);
CREATE TEMP TABLE inputs (identity TEXT PRIMARY KEY) WITHOUT ROWID;
"""


@dataclass(frozen=True, slots=True)
class Item:
    """A document by its name below the root. ``stamp`` changes when it or a reading does."""

    name: str
    output: str
    size: int
    stamp: str
    readings: tuple[ReadingFile, ...]


class Inventory:
    """The documents below ``root``, their other readings, and all that must not be replaced.

    With ``columns`` they are tables.
    """

    def __init__(
        self, database: sqlite3.Connection, root: Path, columns: tuple[str, ...] = ()
    ) -> None:
        database.executescript(_SCHEMA)
        self._database, self.root, self._columns = database, root, columns
        self._by_access: dict[tuple[int, int], StrPath] = {}
        self._folder = ""
        self._has_readings = False

    def add_document(self, name: str, output: str) -> None:
        status, key = self._stat(os.path.join(self.root, name)), os.fsencode(name)
        if (folder := os.path.dirname(name)) != self._folder:
            self._folder = folder
            for parent in Path(name).parents[:-1]:
                self._stat(self.root / parent)
        names = map(os.fsencode, (output, page_key(name), natural_order(name)))
        lot = hashlib.blake2b(key, digest_size=8).digest()
        self._database.execute(
            "INSERT OR IGNORE INTO documents VALUES (?, ?, ?, ?, ?, ?, ?)",
            (key, *names, lot, status.st_size, file_stamp(status)),
        )

    def pair(self, reading: str, pages: Iterable[tuple[str, str]], encoding: str | None) -> int:
        """Give documents a reading, from its files with their `page_key`. Returns how many."""
        self._database.execute("DELETE FROM candidates")
        for page, path in pages:
            self.add_input(path)
            row = os.fsencode(page), os.fsencode(path)
            self._database.execute("INSERT OR IGNORE INTO candidates VALUES (?, ?)", row)
        query = "SELECT name, path FROM documents JOIN candidates USING (page) ORDER BY name"
        n_paired = 0
        for key, rows in groupby(self._database.execute(query), itemgetter(0)):
            name, options = os.fsdecode(key), [os.fsdecode(path) for _, path in rows]
            if best := best_page(os.path.join(self.root, name), options):
                self.add_reading(name, ReadingFile(reading, best, encoding))
                n_paired += 1
        return n_paired

    def add_reading(self, document: str, reading: ReadingFile) -> None:
        try:
            if reading.is_made:  # It may be a copy for this run.
                stamp = repr(content_digest(reading.path))
            else:
                stamp = file_stamp(self._stat(reading.path))
        except OSError:
            stamp = ""  # The worker says why, when it cannot read the file.
        names = map(os.fsencode, (document, reading.name, reading.path))
        row = *names, reading.encoding, reading.is_made, stamp
        self._database.execute("INSERT INTO readings VALUES (?, ?, ?, ?, ?, ?)", row)
        self._has_readings = True

    def add_input(self, path: StrPath) -> None:
        """Note a file that no output may replace."""
        if own := identity(path):
            self._database.execute("INSERT OR IGNORE INTO inputs VALUES (?)", (own,))

    def is_input(self, path: StrPath) -> bool:
        query = "SELECT 1 FROM inputs WHERE identity = ?"
        return bool(self._database.execute(query, (identity(path),)).fetchone())

    def sources(self) -> list[StrPath]:
        """A few of the files and folders, as private together as all of them."""
        return list(self._by_access.values())

    def _stat(self, path: StrPath) -> os.stat_result:
        status = os.stat(path)
        readers = status.st_mode & (stat.S_IRGRP | stat.S_IROTH)
        self._by_access.setdefault((readers, status.st_gid), path)
        return status

    def __len__(self) -> int:
        return int(self._database.execute("SELECT count(*) FROM documents").fetchone()[0])

    def __iter__(self) -> Iterator[Item]:
        """The documents in reading order, fetched in parts since the journal writes in between."""
        query = """
            SELECT position, name, output, size, stamp FROM documents
            WHERE position > ? ORDER BY position LIMIT 500
        """
        after = b""
        while rows := self._database.execute(query, (after,)).fetchall():
            yield from (self._item(*row[1:]) for row in rows)
            after = rows[-1][0]

    def drawn(self, count: int) -> list[Item]:
        """Documents in an order that looks random, those with other readings first."""
        query = """
            SELECT name, output, size, stamp FROM documents
            ORDER BY NOT EXISTS (SELECT 1 FROM readings WHERE document = documents.name), lot
            LIMIT ?
        """
        return [self._item(*row) for row in self._database.execute(query, (count,)).fetchall()]

    def has_one_without_readings(self) -> bool:
        query = "SELECT 1 FROM documents WHERE name NOT IN (SELECT document FROM readings)"
        return bool(self._database.execute(query).fetchone())

    def outputs(self) -> Iterator[str]:
        """The name of each output once, in reading order."""
        query = "SELECT output FROM documents GROUP BY output ORDER BY min(position)"
        return (os.fsdecode(output) for (output,) in self._database.execute(query))

    def written_to(self, output: str) -> list[str]:
        """The documents whose output has this name, in reading order."""
        query = "SELECT name FROM documents WHERE output = ? ORDER BY +position"
        return [os.fsdecode(n) for (n,) in self._database.execute(query, (os.fsencode(output),))]

    def _item(self, name: bytes, output: bytes, size: int, stamp: str) -> Item:
        query = "SELECT * FROM readings WHERE document = ? ORDER BY rowid"
        rows = self._database.execute(query, (name,)).fetchall() if self._has_readings else []
        readings = tuple(
            ReadingFile(
                os.fsdecode(reading), os.fsdecode(path), encoding, self._columns, bool(made)
            )
            for _, reading, path, encoding, made, _ in rows
        )
        stamp = repr([name, stamp, [(reading, own) for _, reading, *_, own in rows]])
        return Item(os.fsdecode(name), os.fsdecode(output), size, stamp, readings)
