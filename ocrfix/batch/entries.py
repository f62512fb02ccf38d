"""Where each document's report entries wait until the collection's report is written.

Those of this run, and of one that was stopped, lie compressed in a spool. It is deleted when a
run ends, so the output folder keeps no words; a later run finds them in the last report.
"""

import hashlib
import os
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from ocrfix.batch.journal import Journal, Place
from ocrfix.io.files import StrPath, Write, open_output, writing
from ocrfix.limits import MEGABYTE


class EntryStore:
    def __init__(self, journal: Journal, spool: BinaryIO, last_report: BinaryIO | None) -> None:
        self._journal, self._spool, self._last_report = journal, spool, last_report

    def add(self, packed: bytes) -> Place:
        """Keep a document's entries, which zlib has compressed."""
        with writing(self._spool.name):
            offset = self._spool.seek(0, os.SEEK_END)
            rest = memoryview(packed)
            while rest:  # It has no buffer, which on a full disk would fail again when closed.
                rest = rest[self._spool.write(rest) :]
        return Place(True, offset, len(packed), _checksum([packed]))

    def holds(self, place: Place | None) -> bool:
        """Whether the entries are still there, unchanged."""
        return place is not None and _checksum(self._stored(place)) == place.checksum

    def write_report(self, path: StrPath, outputs: Iterable[str], sources: list[StrPath]) -> None:
        """Write the entries of those outputs that are finished, in the order given."""
        with open_output(path, sources=sources) as write:
            self._journal.record_report(os.path.abspath(path), self._copied(outputs, write))
            if self._last_report:
                self._last_report.close()  # Windows replaces no file that is open.

    def _copied(self, outputs: Iterable[str], write: Write) -> Iterator[tuple[str, Place]]:
        end = 0
        for output in outputs:
            if (finished := self._journal.get(output)) and finished.entries:
                start, checksum = end, hashlib.blake2b(digest_size=8)
                for piece in self._pieces(finished.entries):
                    write(piece)
                    checksum.update(piece)
                    end += len(piece)
                yield output, Place(False, start, end - start, checksum.digest())

    def _pieces(self, place: Place) -> Iterator[bytes]:
        stored = self._stored(place)
        return map(zlib.decompressobj().decompress, stored) if place.is_spooled else stored

    def _stored(self, place: Place) -> Iterator[bytes]:
        if file := self._spool if place.is_spooled else self._last_report:
            file.seek(place.offset)
            for done in range(0, place.size, MEGABYTE):
                yield file.read(min(MEGABYTE, place.size - done))


@contextmanager
def open_entry_store(journal: Journal, spool: Path) -> Iterator[EntryStore]:
    """The spool outlasts the block only if that fails, for the run that resumes."""
    with ExitStack() as files:
        last_report = None
        if (path := journal.last_report()) and os.path.isfile(path):
            with suppress(OSError):  # Then the documents are corrected again.
                last_report = files.enter_context(open(path, "rb"))
        with writing(spool):
            file = files.enter_context(open(spool, "a+b", buffering=0))
        yield EntryStore(journal, file, last_report)
    spool.unlink()


def _checksum(pieces: Iterable[bytes]) -> bytes:
    checksum = hashlib.blake2b(digest_size=8)
    for piece in pieces:
        checksum.update(piece)
    return checksum.digest()
