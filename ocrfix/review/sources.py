"""From files to what a review page shows: a document or a collection, its edits and its scans."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ocrfix.documents import Document
from ocrfix.documents.finding import natural_order
from ocrfix.documents.loading import read_sections
from ocrfix.edits import Edit, Line
from ocrfix.errors import InputError
from ocrfix.io.files import STANDARD_STREAM, StrPath, name_of
from ocrfix.limits import MAX_CROP_BYTES, MAX_REVIEW_CHARACTERS, MAX_REVIEW_LINES, MEGABYTE
from ocrfix.pipeline.correct import Pipeline
from ocrfix.report.entries import entries_by_file
from ocrfix.report.file import fitted, stream_report
from ocrfix.review.page import Source
from ocrfix.review.scans import Crop, given_crops, named_crops


@dataclass
class Gatherer:
    """Collects the sources of one page, and refuses early what no browser would open.

    ``images`` are the scans of a single document. With none, those that a document names are
    used, unless ``named_scans`` is off.
    """

    encoding: str | None = None
    images: Sequence[Path] = ()
    named_scans: bool = True
    sources: list[Source] = field(default_factory=list)
    inputs: set[StrPath] = field(default_factory=set)
    """Every file that was read, none of which the page may replace."""
    notices: list[str] = field(default_factory=list)
    missing_scans: list[str] = field(default_factory=list)
    """Why a scan that a document names is not shown, for each such page."""
    _n_characters: int = 0
    _n_lines: int = 0
    _n_crop_bytes: int = 0

    def add_corrected(self, document: StrPath, pipeline: Pipeline) -> None:
        """Add a document with the edits that `ocrfix correct` would make."""
        sections = self._read(document)
        crops = self._crops(document, sections)
        edits: list[Edit] = []
        for correction in pipeline.correct_sections(sections):
            edits += correction.edits
            self.notices += correction.notices
        self.inputs.update(pipeline.inputs)
        self.sources.append(Source(_lines(sections), edits, crops))

    def add_reported(self, document: StrPath, report: StrPath) -> None:
        """Add a document, or each file of a folder that the report has entries for."""
        self.inputs.add(report)
        with entries_by_file(stream_report(report), document) as entries:
            for path in sorted(entries, key=natural_order):
                sections = self._read(path)
                lines = _lines(sections)
                edits = fitted(entries[path], lines, name_of(path))
                file = None if path == os.fspath(document) else edits[0].file
                self.sources.append(Source(lines, edits, self._crops(path, sections), file))

    def _read(self, path: StrPath) -> list[Document]:
        self.inputs.add(path)
        sections = []
        for section in read_sections(path, self.encoding):
            sections.append(section)
            self._n_lines += len(section.lines)
            self._n_characters += sum(len(line.text) for line in section.lines)
            if self._n_characters > MAX_REVIEW_CHARACTERS or self._n_lines > MAX_REVIEW_LINES:
                raise InputError(
                    f"{name_of(path)} takes the page past its limit of {MAX_REVIEW_CHARACTERS:,} "
                    f"characters or {MAX_REVIEW_LINES:,} lines; "
                    "review fewer or shorter files at a time"
                )
        return sections

    def _crops(self, path: StrPath, sections: list[Document]) -> dict[int, Crop]:
        """Only plain text comes in several sections, and it has no layout."""
        crops = {}
        if self.images:
            crops = given_crops(sections[0].layout(), self.images)
        elif self.named_scans and path != STANDARD_STREAM:
            crops = named_crops(sections[0].layout(), Path(path).parent, self.missing_scans.append)
        self.inputs.update(self.images, (crop.scan for crop in crops.values()))
        self._n_crop_bytes += sum(len(crop.image) for crop in crops.values())
        if self._n_crop_bytes > MAX_CROP_BYTES:
            raise InputError(
                f"the scans take the page past its limit of {MAX_CROP_BYTES // MEGABYTE} MB; "
                "review fewer files at a time, or give --no-scans"
            )
        return crops


def _lines(sections: list[Document]) -> list[Line]:
    return [line for section in sections for line in section.lines]
