"""Taking over an output folder whose journal is of the first format, which had no digests."""

import os
import sqlite3
from collections.abc import Iterator
from pathlib import Path

from ocrfix.batch.inventory import Inventory
from ocrfix.io.ownership import STATE_FOLDER, Ledger

_DISORDER_NS = 1_000_000_000
"""Workers that end together are recorded in any order."""


def last_written(database: Path) -> int:
    """In nanoseconds. After a kill, the latest records are in the log beside it."""
    files = database.parent.glob(f"{database.name}*")
    return max((file.stat().st_mtime_ns for file in files), default=0)


def take_over(
    database: sqlite3.Connection, written_ns: int, ledger: Ledger, inventory: Inventory
) -> None:
    """Adopt the outputs that nobody changed, and remove the text that such a folder kept.

    ``written_ns`` is when the journal was last written.
    """
    if not database.execute("SELECT 1 FROM main.sqlite_master WHERE name = 'done'").fetchone():
        return
    ledger.adopt(_unchanged(database, written_ns, ledger.folder.path))
    for name in ("learned.model", "learned.json"):
        if not inventory.is_input(path := ledger.folder.path / STATE_FOLDER / name):
            path.unlink(missing_ok=True)
    database.executescript("DROP TABLE done; VACUUM;")


def _unchanged(database: sqlite3.Connection, written_ns: int, folder: Path) -> Iterator[str]:
    """The outputs of the recorded size that are no newer than the journal, or than later ones."""
    latest = written_ns
    for key, size in database.execute("SELECT name, size FROM done ORDER BY rowid DESC"):
        if (path := folder / os.fsdecode(key)).is_file():
            status = path.stat()
            if status.st_size == size and status.st_mtime_ns <= latest:
                latest = min(latest, status.st_mtime_ns + _DISORDER_NS)
                yield os.fsdecode(key)
