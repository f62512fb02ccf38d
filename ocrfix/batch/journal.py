"""The files of a collection and what is done, kept in SQLite so that memory stays flat."""

import hashlib
import os
import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from ocrfix.batch.worker import Outcome
from ocrfix.documents.finding import natural_order
from ocrfix.errors import OutputError
from ocrfix.limits import MEGABYTE

# Names are stored as bytes, since not every file name is valid Unicode.
_SCHEMA = """
PRAGMA locking_mode = EXCLUSIVE;
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
BEGIN EXCLUSIVE;
CREATE TABLE IF NOT EXISTS done (
    name BLOB PRIMARY KEY, stamp TEXT, fingerprint TEXT, size INT,
    words INT, changed INT, doubtful INT, report BLOB
);
CREATE TEMP TABLE documents (name BLOB UNIQUE, position BLOB, lot BLOB, size INT, stamp TEXT);
CREATE INDEX temp.in_order ON documents (position);
CREATE TEMP TABLE inputs (identity TEXT PRIMARY KEY) WITHOUT ROWID;
COMMIT;
"""


@dataclass(frozen=True, slots=True)
class Entry:
    """A document, and the size of its output if one was made from it as it is now."""

    name: str
    size: int
    done_size: int | None


class Journal:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def add_document(self, name: str, status: os.stat_result) -> None:
        key = os.fsencode(name)
        lot = hashlib.blake2b(key, digest_size=8).digest()
        # The change time catches a file that was replaced by one of the same size and date.
        stamp = f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
        self._connection.execute(
            "INSERT OR IGNORE INTO documents VALUES (?, ?, ?, ?, ?)",
            (key, os.fsencode(natural_order(name)), lot, status.st_size, stamp),
        )

    def add_input(self, identity: str | None) -> None:
        """Note a file that no output may replace."""
        self._connection.execute("INSERT OR IGNORE INTO inputs VALUES (?)", (identity,))

    def is_input(self, identity: str | None) -> bool:
        query = "SELECT 1 FROM inputs WHERE identity = ?"
        return identity is not None and bool(
            self._connection.execute(query, (identity,)).fetchone()
        )

    def holds(self, name: str) -> bool:
        query = "SELECT 1 FROM documents WHERE name = ?"
        return bool(self._connection.execute(query, (os.fsencode(name),)).fetchone())

    def extent(self) -> tuple[int, int]:
        """The number of documents, and their bytes."""
        count, size = self._connection.execute(
            "SELECT count(*), sum(size) FROM documents"
        ).fetchone()
        return count, size or 0

    def drawn(self, count: int) -> list[tuple[str, int]]:
        """Documents and their sizes, in an order that looks random and depends on names alone."""
        query = "SELECT name, size FROM documents ORDER BY lot LIMIT ?"
        return [
            (os.fsdecode(name), size) for name, size in self._connection.execute(query, (count,))
        ]

    def entries(self, fingerprint: str, reports: bool) -> Iterator[Entry]:
        """The documents in reading order, fetched in parts since `record` writes in between."""
        query = """
            SELECT position, documents.name, documents.size, done.size FROM documents
            LEFT JOIN done ON done.name = documents.name AND done.stamp = documents.stamp
                AND fingerprint = ? AND (NOT ? OR report IS NOT NULL)
            WHERE position > ? ORDER BY position LIMIT 500
        """
        after = b""
        while rows := self._connection.execute(query, (fingerprint, reports, after)).fetchall():
            yield from (Entry(os.fsdecode(name), *sizes) for _, name, *sizes in rows)
            after = rows[-1][0]

    def forget(self, names: Iterable[str]) -> None:
        """Call before outputs are replaced, so that a kill leaves no entry for the old ones."""
        with self._connection:
            keys = [(os.fsencode(name),) for name in names]
            self._connection.executemany("DELETE FROM done WHERE name = ?", keys)

    def record(self, outcomes: Iterable[Outcome], fingerprint: str) -> None:
        query = (
            "REPLACE INTO done SELECT name, stamp, ?, ?, ?, ?, ?, ? FROM documents WHERE name = ?"
        )
        with self._connection:
            for outcome in outcomes:
                counts = outcome.tally.words, outcome.tally.changed, outcome.tally.doubtful
                values = fingerprint, outcome.size, *counts, outcome.report
                self._connection.execute(query, (*values, os.fsencode(outcome.name)))

    def totals(self) -> tuple[int, int, int]:
        """The words, and the changed and the doubtful spans, of all documents that are done."""
        query = """
            SELECT total(words), total(changed), total(doubtful)
            FROM documents JOIN done USING (name)
        """
        words, changed, doubtful = map(int, self._connection.execute(query).fetchone())
        return words, changed, doubtful

    def report(self) -> Iterator[bytes]:
        """The whole collection's report in reading order, in pieces of bounded size."""
        query = "SELECT report FROM documents CROSS JOIN done USING (name) ORDER BY position"
        for (packed,) in self._connection.execute(query):
            unpacker = zlib.decompressobj()
            while piece := unpacker.decompress(packed, 16 * MEGABYTE):
                yield piece
                packed = unpacker.unconsumed_tail


@contextmanager
def open_journal(path: Path) -> Iterator[Journal]:
    """Open the journal. It stays locked, which keeps a second run out of the folder."""
    connection = None
    try:
        connection = sqlite3.connect(path, timeout=0.5)
        connection.executescript(_SCHEMA)
        yield Journal(connection)
    except sqlite3.Error as error:
        advice = {
            "SQLITE_BUSY": "another run is writing to this folder",
            "SQLITE_NOTADB": "delete it to start afresh",
            "SQLITE_CORRUPT": "delete it to start afresh",
        }.get(getattr(error, "sqlite_errorname", ""), "the same command resumes the run")
        raise OutputError(f"cannot write {path}: {error}; {advice}") from None
    finally:
        if connection:
            connection.close()
