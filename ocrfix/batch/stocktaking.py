"""Finding a collection's documents and their other readings."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ocrfix.batch.inventory import Inventory
from ocrfix.batch.summary import RunSummary
from ocrfix.documents.finding import Found, classify, no_documents, walk
from ocrfix.documents.readings import ReadingFile, keyed_files, no_pages_in_common
from ocrfix.io.files import StrPath, read_bytes, write_bytes
from ocrfix.io.ownership import Ledger
from ocrfix.pipeline.formats import Formats
from ocrfix.progress import progress

if TYPE_CHECKING:
    from ocrfix.rereading import Rereading


@dataclass
class Stocktaker:
    """Fills the inventory, and counts in the summary what is faulty or passed over."""

    inventory: Inventory
    ledger: Ledger
    summary: RunSummary
    formats: Formats
    include: Sequence[str]

    def take_stock(
        self,
        sources: Sequence[StrPath],
        readings: Mapping[str, StrPath],
        other_inputs: Iterable[StrPath],
    ) -> list[str]:
        """Returns the output names of the files that cannot be read."""
        for path in other_inputs:
            self.inventory.add_input(path)
        faulty = self._add_documents(self._found(sources, readings.values()))
        if len(self.inventory):
            self._add_readings(readings)
        elif not faulty:
            raise no_documents(", ".join(map(str, sources)))
        return faulty

    def _add_documents(self, files: Iterable[Found]) -> list[str]:
        prefix, faulty = os.path.join(self.inventory.root, ""), []
        for file in progress(files, "looking for documents"):
            if file.kind == "document" or not file.path.endswith(".jsonl"):  # Or an old report.
                self.inventory.add_input(file.path)
            name, fault = file.path.removeprefix(prefix).replace(os.sep, "/"), file.fault
            if file.kind == "document":
                try:
                    self.inventory.add_document(name, self.formats.output_name(name))
                except OSError as error:
                    fault = f"cannot read {file.path}: {error.strerror}"
            elif not fault:
                self.summary.passed_over += 1
                self.summary.text_passed_over += file.kind == "other text"
                if file.kind == "earlier output":
                    self.summary.note(name, "passed over, as the output folder of an earlier run")
            if fault:
                self.summary.fail(fault)
                faulty.append(self.formats.output_name(name))
        return faulty

    def _found(self, sources: Sequence[StrPath], readings: Iterable[StrPath]) -> Iterator[Found]:
        """The files of a reading whose folder lies within a source are no documents."""
        folders = [os.path.join(os.path.abspath(reading), "") for reading in readings]
        encoding, columns, pdfs = self.formats.encoding, self.formats.columns, bool(self.formats.to)
        skip = self.ledger.folder.path
        for source in map(os.path.abspath, sources):
            if os.path.isdir(source):
                own = os.path.join(source, "")
                within = tuple(f for f in folders if f.startswith(own) and f != own)
                for file in walk(source, self.include, encoding, skip, pdfs=pdfs, columns=columns):
                    yield Found(file.path, "other") if file.path.startswith(within) else file
            else:
                yield classify(source, True, encoding, columns, pdfs=True)

    def _add_readings(self, readings: Mapping[str, StrPath]) -> None:
        encoding, columns = self.formats.encoding, self.formats.columns
        skip = self.ledger.folder.path
        for name, folder in readings.items():
            documents = ((item.name, self.inventory.root / item.name) for item in self.inventory)
            pages = keyed_files(folder, documents, self.include, encoding, columns, skip)
            absolute = ((key, os.path.abspath(path)) for key, path in pages)
            if not self.inventory.pair(name, progress(absolute, f"pairing {name}"), encoding):
                raise no_pages_in_common(self.inventory.root, folder)

    def make_readings(
        self, rereading: "Rereading", jobs: int | None, is_remote: bool
    ) -> Iterator[str]:
        """Yields each one's name. They lie in the user's cache, which a cluster may not see."""
        names = {os.path.join(self.inventory.root, item.name): item.name for item in self.inventory}
        for made in rereading.make(list(names), encoding=self.formats.encoding, jobs=jobs):
            self.summary.totals.notices += made.notices
            for document, path in made.files.items():
                if is_remote:
                    copy = os.path.join(self.ledger.folder.scratch, f"{os.urandom(8).hex()}.txt")
                    write_bytes(copy, read_bytes(path), [document])
                file = ReadingFile(made.name, copy if is_remote else path, is_made=True)
                self.inventory.add_reading(names[document], file)
            yield made.name
