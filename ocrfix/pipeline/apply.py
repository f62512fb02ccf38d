"""Writing a report's entries into the documents that it describes."""

import os
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path

from ocrfix.documents import Document, tables
from ocrfix.documents.finding import (
    Found,
    check_output_folder,
    expand,
    is_collection,
    output_file,
    report_root,
    walk,
)
from ocrfix.documents.halves import rebroken
from ocrfix.documents.loading import count_words, read_sections
from ocrfix.documents.running import as_running_text
from ocrfix.edits import Edit
from ocrfix.errors import InputError, OutputError, UsageError
from ocrfix.io.files import (
    StrPath,
    Write,
    identity,
    name_of,
    open_input,
    open_output,
    refuse_overwriting,
)
from ocrfix.io.ownership import KeptError, OutputFolder, open_in_folder, open_ledger
from ocrfix.limits import MAX_PARQUET_BYTES, MEGABYTE
from ocrfix.pipeline.formats import Formats, asks_for_text, running_text_notice
from ocrfix.pipeline.results import Correction, Totals
from ocrfix.progress import progress
from ocrfix.report.entries import entries_by_file
from ocrfix.report.file import fitted, stream_report

_MOST_NAMED = 20
"""How many of a document's refused changes are named, beyond those that a person made."""


@dataclass(slots=True)
class Applied(Totals):
    """The totals of applying a report.

    ``failed`` counts the documents that were not written and the reviewed changes that were not
    taken. The notices name each of them.
    """

    failed: int = 0

    def fail(self, notice: str) -> None:
        self.failed += 1
        self.notices.append(notice)


def apply_report(
    document: StrPath,
    report: StrPath,
    output: StrPath | None,
    *,
    encoding: str | None = None,
    keep_original: bool = False,
    include: Sequence[str] = (),
    to: str | None = None,
    language: str | None = None,
    overwrite: bool = False,
) -> Applied:
    """Write a report's readings into a document, or into those of a folder or METS group.

    A report that does not fit is refused before anything is written. With ``to="text"`` the
    result is running text, whose hyphens ``language`` helps to settle. In an output folder, only
    ``overwrite`` replaces a file that was changed or that ocrfix did not write.
    """
    if document == report == "-":
        raise UsageError("only one of the document and the report can be standard input")
    Formats(to=to).check(keep_original)
    writer = _Writer(encoding, keep_original, as_text=bool(to), language=language)
    if is_collection(document):
        root = report_root(document)
        folder = OutputFolder(check_output_folder(output, [root]), Path(root), "apply")
        with entries_by_file(stream_report(report), root) as entries:
            sources = writer.plan(document, report, folder, entries, include)
            writer.write_folder(sources, report, folder, entries, overwrite)
    else:
        path, inputs = output_file(document, output, bool(to)), [document, report]
        refuse_overwriting([path], inputs)
        writer.text_output = path if not to and asks_for_text(document, path) else None
        if path and path != output:
            opened = open_in_folder(path, "apply", inputs, overwrite)
        else:
            opened = open_output(path, sources=inputs)
        with entries_by_file(stream_report(report), document) as entries, opened as write:
            writer.write_document(document, entries[os.fspath(document)], write)
    return writer.applied


@dataclass
class _Writer:
    encoding: str | None
    keep_original: bool
    as_text: bool
    language: str | None
    columns: Sequence[str] = ()
    """Those that the report is about, if the documents are tables."""
    text_output: StrPath | None = None
    """An output whose name asks for running text, which any format but a table can give."""
    applied: Applied = field(default_factory=Applied)

    def plan(
        self,
        document: StrPath,
        report: StrPath,
        folder: OutputFolder,
        entries: Mapping[str, list[Edit]],
        include: Sequence[str],
    ) -> dict[str, str]:
        """The input for each name in the output folder, once the report is seen to fit."""
        first = (edit for path in islice(entries, 1) for edit in entries[path])
        self.columns = sorted({edit.column for edit in first if edit.column is not None})
        found, inputs = set(entries), {identity(report), *map(identity, entries)}
        root, output = folder.root, folder.path
        files = (
            walk(root, include, self.encoding, output, pdfs=self.as_text, columns=self.columns)
            if os.path.isdir(document)
            else (Found(os.path.abspath(file), "document") for file in expand([document]))
        )
        for file in files:
            inputs.add(identity(file.path))
            if file.kind == "document":
                found.add(file.path)
            elif file.fault:
                self.applied.fail(f"failed: {file.fault}")
            elif file.kind == "earlier output":
                self.applied.notices.append(f"passed over: {file.path}, an output folder of ocrfix")
        if not (found or self.applied.failed):
            raise InputError(f"the report is empty, and {document} holds no document to copy")
        inputs.discard(None)
        sources: dict[str, str] = {}
        for source in progress(sorted(found), "checking"):
            path = Path(source).relative_to(root)
            name = (path.with_suffix(".txt") if self.as_text else path).as_posix()
            if identity(output / name) in inputs:
                raise OutputError(f"{output / name} is also an input; name another folder to write")
            if sources.setdefault(name, source) != source:
                raise OutputError(f"{sources[name]} and {source} would both be written to {name}")
            for _ in self._sections(source, entries[source]) if source in entries else ():
                pass
        return sources

    def write_folder(
        self,
        sources: dict[str, str],
        report: StrPath,
        folder: OutputFolder,
        entries: Mapping[str, list[Edit]],
        overwrite: bool,
    ) -> None:
        with open_ledger(folder, [folder.root, report], overwrite=overwrite) as ledger:
            for name, source in progress(sources.items(), "writing"):
                try:
                    with ledger.open(name, [source, folder.root, report]) as write:
                        self.write_document(source, entries.get(source, []), write)
                except KeptError as error:
                    self.applied.fail(f"kept: {error}")
                except InputError as error:  # The report says nothing of it: `correct` failed too.
                    self.applied.fail(f"failed: {error}")
                    ledger.withdraw(name)

    def write_document(self, source: StrPath, entries: Sequence[Edit], write: Write) -> None:
        names_no_column = not (entries or self.columns or self.as_text) and os.path.isfile(source)
        if names_no_column and tables.is_table(os.fspath(source), False, self.encoding):
            with open_input(source, MAX_PARQUET_BYTES) as file:
                while block := file.read(MEGABYTE):
                    write(block)
            return
        refused: list[Edit] = []
        n_lines = 0
        for section, edits in self._sections(source, entries):
            if self.as_text and section.format == "table":
                raise UsageError("--to text does not go with a table")
            if self.text_output and section.format not in ("text", "table"):
                self.applied.notices.append(running_text_notice(self.text_output))
                self.as_text, self.text_output = True, None
            target = as_running_text(section, self.language) if self.as_text else section
            written = target.write(edits, keep_original=self.keep_original, settings="apply")
            write(written.data)
            self.applied.add(
                Correction(written.data, written.edits, (), count_words(section.lines))
            )
            refused += _refused(rebroken(edits, section)[0], written.edits, n_lines)
            n_lines += len(section.lines)
        self._name_refused(name_of(source), refused)

    def _name_refused(self, name: str, refused: list[Edit]) -> None:
        others = [edit for edit in refused if not edit.reviewed]
        for edit in refused:
            if edit.reviewed:
                self.applied.fail(_refusal(name, edit))
        self.applied.notices += [_refusal(name, edit) for edit in others[:_MOST_NAMED]]
        if n_more := len(others[_MOST_NAMED:]):
            self.applied.notices.append(f"{name} cannot take {n_more:,} more of the changes")

    def _sections(
        self, path: StrPath, edits: Sequence[Edit]
    ) -> Iterator[tuple[Document, list[Edit]]]:
        """Each section of a document with its own edits."""
        if any(edit.row is not None for edit in edits):
            yield from tables.fitted_sections(path, edits, self.encoding)
            return
        edits = sorted(edits, key=lambda edit: edit.line)
        n_lines = n_done = 0
        for section in read_sections(path, self.encoding, columns=self.columns):
            stop = bisect_right(edits, n_lines + len(section.lines), key=lambda edit: edit.line)
            yield section, fitted(edits[n_done:stop], section.lines, name_of(path), n_lines)
            n_lines, n_done = n_lines + len(section.lines), stop
        fitted(edits[n_done:], (), name_of(path), n_lines)  # Any that are left lie past the end.


def _refused(asked: Sequence[Edit], taken: Sequence[Edit], n_lines: int) -> Iterator[Edit]:
    """The changes that came back undone or not at all, with their lines in the whole document."""

    def key(edit: Edit) -> tuple[object, ...]:
        return edit.row or edit.line, edit.column, edit.start, edit.ocr

    done = Counter(key(edit) for edit in taken if edit.changed or not edit.doubtful)
    for edit in asked:
        done[key(edit)] -= edit.changed
        if edit.changed and done[key(edit)] < 0:
            yield replace(edit, line=edit.line + n_lines)


def _refusal(name: str, edit: Edit) -> str:
    where = f"line {edit.line}" if edit.row is None else f"row {edit.row}, column {edit.column!r}"
    change = f"{edit.ocr[:40]!r} into {edit.text[:40]!r}"
    return f"{name}, {where}: the file cannot take the change of {change}"
