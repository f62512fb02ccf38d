"""From files to what a review page shows: a document or a collection, its edits and its scans."""

from __future__ import annotations

import os
import re
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from ocrfix.documents import Document
from ocrfix.documents.finding import walk
from ocrfix.documents.loading import read_sections
from ocrfix.documents.names import natural_order
from ocrfix.documents.readings import ReadingPaths, pair_readings
from ocrfix.documents.running import as_running_text
from ocrfix.documents.scans import ScanFinder
from ocrfix.edits import Edit, Line
from ocrfix.errors import InputError, UsageError
from ocrfix.io.files import STANDARD_STREAM, StrPath, name_of
from ocrfix.limits import MAX_CROP_BYTES, MAX_REVIEW_CHARACTERS, MAX_REVIEW_LINES, MEGABYTE
from ocrfix.pipeline.correct import Pipeline
from ocrfix.pipeline.making import made_readings
from ocrfix.progress import progress
from ocrfix.report.entries import entries_by_file
from ocrfix.report.file import fitted, stream_report
from ocrfix.review.audit import Sample, around, draw
from ocrfix.review.fingerprints import FolderFile, serialised
from ocrfix.review.scans import TiledPage, tiled_page
from ocrfix.review.source import Source
from ocrfix.review.trials import barred

if TYPE_CHECKING:
    from ocrfix.rereading import Rereading

_MOST_UNMARKED = 100
"""With more files that have no entries, a report is about a part of its folder only."""


@dataclass
class _Size:
    n_characters: int = 0
    n_lines: int = 0
    n_scan_bytes: int = 0

    def add_lines(self, lines: Sequence[Line], path: StrPath) -> None:
        self.n_lines += len(lines)
        self.n_characters += sum(len(line.text) for line in lines)
        if self.n_characters > MAX_REVIEW_CHARACTERS or self.n_lines > MAX_REVIEW_LINES:
            raise InputError(
                f"{name_of(path)} takes the page past its limit of {MAX_REVIEW_CHARACTERS:,} "
                f"characters or {MAX_REVIEW_LINES:,} lines; review fewer or shorter files at a time"
            )

    def add_scan(self, page: TiledPage) -> None:
        self.n_scan_bytes += page.n_bytes
        if self.n_scan_bytes > MAX_CROP_BYTES:
            raise InputError(
                f"the scans take the page past its limit of {MAX_CROP_BYTES // MEGABYTE} MB; "
                "review fewer files at a time, or give --no-scans"
            )


@dataclass
class Gatherer:
    """Collects the sources of one page, and refuses early what no browser would open.

    Attributes
    ----------
    finder
        Finds the scans; with None they are left out.
    needs_scans
        The user named scans, so that it is an error if none can be shown.
    audit
        The size and the seed of a sample of the changes, if only that is to be shown.
    """

    encoding: str | None = None
    finder: ScanFinder | None = None
    needs_scans: bool = False
    audit: tuple[int, int] | None = None
    sources: list[Source] = field(default_factory=list)
    folder: list[FolderFile] = field(default_factory=list)
    sample: Sample | None = None
    inputs: set[StrPath] = field(default_factory=set)
    """Every file that was read: the page replaces none, and is no more readable than any."""
    notices: list[str] = field(default_factory=list)
    missing_scans: list[str] = field(default_factory=list)
    """Why a scan that is named or asked for is not shown, for each such page."""
    _shown: _Size = field(default_factory=_Size)

    def add_corrected(
        self,
        document: StrPath,
        pipeline: Pipeline,
        readings: ReadingPaths = (),
        rereading: Rereading | None = None,
    ) -> None:
        """Add a document with the edits that `ocrfix correct` would make."""
        sections = self._read(document)
        if self.finder and self.needs_scans:  # Before the long work.
            pages = self.finder.pages(document, sections)
            if pages and not any(page.scan for page in pages):
                raise InputError(pages[0].missing)
        others = pair_readings(document, readings, encoding=self.encoding).get(Path(document), [])
        self.inputs.update(pipeline.inputs, (other.path for other in others))
        if rereading:
            pipeline.check_takes_readings()
            if not Path(document).is_file():
                raise UsageError("to review with --reread or --llm, the document must be a file")
            others += made_readings(document, rereading, self.notices, self.encoding)
        writable = [as_running_text(own) if own.format == "pdf" else own for own in sections]
        edits: list[Edit] = []
        for correction in pipeline.correct_sections(writable, others):
            edits += correction.edits
            self.notices += correction.notices
        [edits] = self._drawn({os.fspath(document): edits}).values()
        self._add(document, sections, edits, None)
        self._check_scans()

    def add_reported(self, document: StrPath, report: StrPath) -> None:
        """Add a document, or the files of a folder that the report is about."""
        self.inputs.update((document, report))
        with entries_by_file(stream_report(report), document) as reported:
            entries = self._drawn(reported)
            if os.fspath(document) in entries:
                self._add(document, self._read(document), entries[os.fspath(document)], None)
            else:
                self._add_folder(document, entries)
        self._check_scans()

    def _drawn(self, entries: Mapping[str, list[Edit]]) -> Mapping[str, list[Edit]]:
        self.sample = draw(entries, *self.audit) if self.audit else None
        return self.sample.by_file() if self.sample else entries

    def _add_folder(self, folder: StrPath, entries: Mapping[str, list[Edit]]) -> None:
        """Pages without entries are shown too, as they may have had some, and so decisions.

        A file is taken for such a page if its name differs from a reported one's only in numbers.
        """
        names = {path: entries[path][0].file or "" for path in entries}
        series = set(map(_without_numbers, names))
        if not self.sample:
            names |= _unreported(folder, names, self.encoding)
        for path in progress(sorted(names, key=natural_order), "files"):
            edits = entries.get(path, [])
            try:
                sections = self._read(path)
            except InputError:
                if edits:
                    raise
                continue  # It has no entries because `correct` could not read it either.
            if not self.sample:
                lines = _lines(sections)
                text = serialised(names[path], lines)
                self.folder.append(FolderFile(names[path], text, len(lines), len(edits)))
            if _without_numbers(path) in series:
                self._add(path, sections, edits, names[path])

    def _read(self, path: StrPath) -> list[Document]:
        sections, size = [], _Size()
        for section in read_sections(path, self.encoding):
            size.add_lines(section.lines, path)
            sections.append(section)
        return sections

    def _add(
        self, path: StrPath, sections: list[Document], edits: list[Edit], file: str | None
    ) -> None:
        self.inputs.add(path)
        lines = _lines(sections)
        edits = fitted(edits, lines, name_of(path))
        # Only plain text comes in several sections, and it is read as it stands.
        numbers = [k + 1 for k in (sections[0].order if len(sections) == 1 else range(len(lines)))]
        shown = {n: lines[n - 1] for n in (around(edits, numbers) if self.sample else numbers)}
        self._shown.add_lines(list(shown.values()), path)
        scans = list(self._scans(path, sections, shown))
        text, bars = serialised(file, lines), barred(sections[0], shown)
        self.sources.append(Source(shown, edits, text, scans, file, sections[0].characters, bars))

    def _scans(
        self, path: StrPath, sections: list[Document], shown: Container[int]
    ) -> Iterator[TiledPage]:
        pages = self.finder.pages(path, sections) if self.finder else []
        has_folder = path != STANDARD_STREAM
        for page in progress(pages, "pages of the scan"):
            is_expected = page.scan or (page.page.image and has_folder) or self.needs_scans
            if not (is_expected and any(number in shown for number in page.lines)):
                continue
            if page.scan:
                self.inputs.add(page.scan.path)
            try:
                tiled = tiled_page(page, shown)
            except InputError as error:
                self.missing_scans.append(str(error))
            else:
                self._shown.add_scan(tiled)
                yield tiled

    def _check_scans(self) -> None:
        if self.needs_scans and self.missing_scans and not self._shown.n_scan_bytes:
            raise InputError(self.missing_scans[0])


def _unreported(folder: StrPath, names: Mapping[str, str], encoding: str | None) -> dict[str, str]:
    """The folder's other documents if they are few, with the names that the report would give."""
    found = (file.path for file in walk(folder, (), encoding) if file.kind == "document")
    paths = list(islice((path for path in found if path not in names), _MOST_UNMARKED + 1))
    if not names or len(paths) > _MOST_UNMARKED:
        return {}

    def below(path: str) -> str:
        return Path(path).relative_to(folder).as_posix()

    path, name = next(iter(names.items()))
    return {other: name.removesuffix(below(path)) + below(other) for other in paths}


def _without_numbers(path: str) -> str:
    return re.sub("[0-9]+", "0", path)


def _lines(sections: list[Document]) -> list[Line]:
    return [line for section in sections for line in section.lines]
