"""What earlier runs finished, and from what. It holds counts and digests, and no text."""

import json
import os
import sqlite3
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from ocrfix.pipeline.results import Totals

# Names are stored as bytes, since not every file name is valid Unicode.
SCHEMA = """
CREATE TABLE IF NOT EXISTS finished (
    output BLOB PRIMARY KEY, origin TEXT, stamp TEXT, continued INT, breaks_off INT,
    words INT, changed INT, doubtful INT, findings TEXT,
    is_spooled INT, offset INT, size INT, checksum BLOB
);
CREATE TABLE IF NOT EXISTS last_report (path BLOB);
"""


@dataclass(frozen=True, slots=True)
class Place:
    """Where a document's report entries lie: in the spool of a run, or else in the last report."""

    is_spooled: bool
    offset: int
    size: int
    checksum: bytes


@dataclass(frozen=True, slots=True)
class Finished:
    """An output that was made.

    ``origin`` stands for the input, its readings, the model and the options, and ``stamp`` for
    the output file. ``continued`` and ``breaks_off`` say whether half a word begins and ends it.
    """

    origin: str
    stamp: str
    continued: bool
    breaks_off: bool
    totals: Totals
    entries: Place | None


class Journal:
    """The finished outputs, by their names in the output folder."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def get(self, output: str) -> Finished | None:
        query = "SELECT * FROM finished WHERE output = ?"
        if not (row := self._database.execute(query, (os.fsencode(output),)).fetchone()):
            return None
        _, origin, stamp, continued, breaks_off, words, changed, doubtful, findings, *place = row
        totals = Totals(words, changed, doubtful, findings=Counter(json.loads(findings)))
        entries = None if place[0] is None else Place(*place)
        return Finished(origin, stamp, bool(continued), bool(breaks_off), totals, entries)

    def record(self, outputs: Iterable[tuple[str, Finished]]) -> None:
        rows = [
            (
                *(os.fsencode(output), new.origin, new.stamp, new.continued, new.breaks_off),
                *(new.totals.words, new.totals.changed, new.totals.doubtful),
                json.dumps(new.totals.findings),
                *_columns(new.entries),
            )
            for output, new in outputs
        ]
        with self._database:
            self._database.executemany(
                f"REPLACE INTO finished VALUES ({', '.join('?' * 13)})", rows
            )

    def forget(self, output: str) -> None:
        with self._database:
            self._database.execute("DELETE FROM finished WHERE output = ?", (os.fsencode(output),))

    def last_report(self) -> str | None:
        row = self._database.execute("SELECT path FROM last_report").fetchone()
        return os.fsdecode(row[0]) if row else None

    def record_report(self, path: str, places: Iterable[tuple[str, Place]]) -> None:
        """Note where each output's entries lie in a new report, as they are being written."""
        query = """
            UPDATE finished SET (is_spooled, offset, size, checksum) = (?, ?, ?, ?) WHERE output = ?
        """
        with self._database:
            self._database.execute("DELETE FROM last_report")
            self._database.execute("INSERT INTO last_report VALUES (?)", (os.fsencode(path),))
            for output, place in places:
                self._database.execute(query, (*_columns(place), os.fsencode(output)))


def output_stamp(path: str) -> str | None:
    """What an edit of an output changes, and a change of its owner or permissions does not."""
    try:
        status = os.stat(path)
    except OSError:
        return None
    return f"{status.st_size} {status.st_mtime_ns}"


def _columns(place: Place | None) -> tuple[object, ...]:
    return (place.is_spooled, place.offset, place.size, place.checksum) if place else (None,) * 4
