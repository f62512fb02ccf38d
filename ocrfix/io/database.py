"""The SQLite files in which an output folder keeps its state."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from ocrfix.errors import OutputError

_SETTINGS = """
PRAGMA locking_mode = EXCLUSIVE;
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
PRAGMA secure_delete = ON;
"""
_ADVICE = {
    "SQLITE_BUSY": "another run is writing to this folder",
    "SQLITE_NOTADB": "delete it to start afresh",
    "SQLITE_CORRUPT": "delete it to start afresh",
}


@contextmanager
def open_database(path: Path, schema: str = "") -> Iterator[sqlite3.Connection]:
    """Open or create a database. It stays locked, which keeps a second run out."""
    try:
        with closing(sqlite3.connect(path, timeout=0.5)) as connection:
            connection.executescript(f"{_SETTINGS} BEGIN EXCLUSIVE; {schema} COMMIT;")
            yield connection
    except sqlite3.Error as error:
        advice = _ADVICE.get(getattr(error, "sqlite_errorname", ""), "the same command resumes")
        raise OutputError(f"cannot write {path}: {error}; {advice}") from None
