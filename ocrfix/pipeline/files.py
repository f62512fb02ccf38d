"""Correcting one file, or standard input."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from ocrfix.documents import Document
from ocrfix.documents.finding import output_file
from ocrfix.documents.readings import ReadingPaths, pair_readings
from ocrfix.documents.running import as_running_text
from ocrfix.errors import InputError, UsageError
from ocrfix.io.files import StrPath, name_of, open_output, refuse_overwriting, refuse_sharing_input
from ocrfix.io.ownership import open_in_folder
from ocrfix.pipeline.formats import Formats, asks_for_text, running_text_notice
from ocrfix.pipeline.making import made_readings, with_made_readings
from ocrfix.pipeline.results import Totals
from ocrfix.pipeline.sections import with_readings
from ocrfix.pipeline.writing import Writing
from ocrfix.progress import progress
from ocrfix.report.file import format_report

if TYPE_CHECKING:
    from ocrfix.pipeline.correct import Pipeline
    from ocrfix.rereading import Rereading


@dataclass
class FileRun:
    """The work of `Pipeline.correct_file`."""

    pipeline: Pipeline
    formats: Formats
    rereading: Rereading | None
    keep_original: bool
    overwrite: bool
    jobs: int | None
    totals: Totals = field(default_factory=Totals)

    def correct(
        self,
        document: StrPath,
        output: StrPath | None,
        report: StrPath | None,
        readings: ReadingPaths,
    ) -> Totals:
        encoding, columns = self.formats.encoding, self.formats.columns
        others = pair_readings(document, readings, encoding=encoding, columns=columns)
        files = others.get(Path(document), [])
        sources = [document, *(file.path for file in files)]
        named, output = output, output_file(document, output, bool(self.formats.to))
        self._check(sources, output, report)
        with ExitStack() as outputs:
            write_report = (
                outputs.enter_context(open_output(report, sources=sources)) if report else None
            )
            write = outputs.enter_context(
                open_in_folder(output, "correct", sources, self.overwrite)
                if output and output != named
                else open_output(output, sources=sources)
            )
            sections = self._sections(document, output)
            is_file = document != "-" and os.path.isfile(document)  # noqa: PTH113 (never raises)
            if self.rereading and is_file:
                files += made_readings(
                    document, self.rereading, self.totals.notices, encoding, self.jobs
                )
            parts = with_readings(progress(sections, "sections"), files)
            if self.rereading and not is_file:
                parts = with_made_readings(parts, self.rereading, self.totals.notices, self.jobs)
            settings = self.pipeline.settings(file.name for file in files)
            writing = Writing(self.keep_original, settings, bool(report))
            for correction in self.pipeline.correct_parts(parts, writing, jobs=self.jobs):
                write(correction.data)
                if write_report:
                    write_report(format_report(correction.edits))
                self.totals.add(correction)
        return self.totals

    def _check(
        self, sources: list[StrPath], output: StrPath | None, report: StrPath | None
    ) -> None:
        has_readings, rereads = len(sources) > 1, bool(self.rereading)
        self.formats.check(self.keep_original, has_readings=has_readings, rereads=rereads)
        if has_readings or rereads:
            self.pipeline.check_takes_readings()
        if report == "-" and output in (None, "-"):
            raise UsageError("the text and the report cannot both go to standard output; add -o")
        refuse_sharing_input([*sources, *self.pipeline.inputs])
        refuse_overwriting([output, report], [*sources, *self.pipeline.inputs])

    def _sections(self, document: StrPath, output: StrPath | None) -> Iterator[Document]:
        """An output that is named as plain text gets that, if its input is not named so."""
        sections = self.formats.sections(document, self.pipeline.language)
        sections = chain([first := next(sections)], sections)
        wants_text = asks_for_text(document, output)
        if first.format == "pdf" and not (self.formats.to or wants_text):
            raise InputError(
                f"{name_of(document)} is a PDF, which cannot be written; add --to text"
            )
        if self.formats.to or not wants_text or first.format in ("text", "table"):
            return sections
        self.totals.notices.append(running_text_notice(output))
        return (as_running_text(section, self.pipeline.language) for section in sections)
