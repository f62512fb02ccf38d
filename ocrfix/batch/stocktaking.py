"""Finding a collection's documents and their other readings."""

import os
import shutil
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from ocrfix.batch.inventory import Inventory
from ocrfix.batch.summary import RunSummary
from ocrfix.documents.finding import Found, classify, walk
from ocrfix.documents.readings import ReadingFile, no_pages_in_common, pages_of
from ocrfix.errors import InputError, UsageError
from ocrfix.io.files import StrPath, writing
from ocrfix.io.ownership import Ledger, content_digest
from ocrfix.pipeline.formats import Formats
from ocrfix.progress import progress

if TYPE_CHECKING:
    from ocrfix.rereading import Rereading


def common_root(sources: Sequence[StrPath]) -> Path:
    """The deepest folder that holds all sources. Names and the mirrored tree start there."""
    if not sources or "-" in sources:
        raise UsageError("a collection is made of files and folders, and cannot be standard input")
    if len(sources) == 1 and not os.path.exists(sources[0]):
        raise InputError(f"cannot read {sources[0]}: No such file or directory")
    paths = [os.path.abspath(source) for source in sources]
    return Path(os.path.commonpath([p if os.path.isdir(p) else os.path.dirname(p) for p in paths]))


@dataclass
class Stocktaker:
    """Fills the inventory, and counts in the summary what is faulty or passed over."""

    inventory: Inventory
    ledger: Ledger
    summary: RunSummary
    formats: Formats
    include: Sequence[str]

    def add_documents(self, sources: Sequence[StrPath]) -> list[str]:
        """Returns the output names of the files that cannot be read."""
        prefix, faulty = os.path.join(self.inventory.root, ""), []
        for file in progress(self._found(sources), "looking for documents"):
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

    def _found(self, sources: Sequence[StrPath]) -> Iterator[Found]:
        encoding, columns, pdfs = self.formats.encoding, self.formats.columns, bool(self.formats.to)
        skip = self.ledger.folder.path
        for source in map(os.path.abspath, sources):
            if os.path.isdir(source):
                yield from walk(source, self.include, encoding, skip, pdfs=pdfs, columns=columns)
            else:
                yield classify(source, True, encoding, columns, pdfs=True)

    def add_readings(self, readings: Mapping[str, StrPath]) -> None:
        encoding = self.formats.encoding
        for name, folder in readings.items():
            documents = ((item.name, self.inventory.root / item.name) for item in self.inventory)
            pages = pages_of(folder, documents, self.include, encoding, self.ledger.folder.path)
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
                stamp = (content_digest(path) or b"").hex()
                if is_remote:
                    with writing(copy := self.ledger.folder.scratch / f"{stamp}.txt"):
                        path = os.fspath(shutil.copy(path, copy))
                self.inventory.add_reading(names[document], ReadingFile(made.name, path), stamp)
            yield made.name
