"""Writing a report's entries into the documents that it describes."""

import os
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from ocrfix.documents import Document
from ocrfix.documents.finding import check_output_folder, walk
from ocrfix.documents.loading import count_words, read_sections
from ocrfix.edits import Edit
from ocrfix.errors import InputError, OutputError, UsageError
from ocrfix.io.files import StrPath, identity, name_of, open_output, refuse_overwriting, writing
from ocrfix.pipeline.correct import Correction, Tally
from ocrfix.progress import progress
from ocrfix.report.entries import entries_by_file
from ocrfix.report.file import fitted, stream_report


def apply_report(
    document: StrPath,
    report: StrPath,
    output: StrPath | None,
    *,
    encoding: str | None = None,
    keep_original: bool = False,
    include: Sequence[str] = (),
) -> Tally:
    """Write a report's readings into a document, or into those of a folder.

    A report that does not fit is refused before anything is written.
    """
    if document == report == "-":
        raise UsageError("only one of the document and the report can be standard input")
    writer = _Writer(encoding, keep_original)
    if not os.path.isdir(document):
        refuse_overwriting([output], [document, report])
        with entries_by_file(stream_report(report), document) as entries:
            writer.rewrite(document, entries[os.fspath(document)], output)
        return writer.tally
    folder = check_output_folder(output, [document])
    root = os.path.join(document, "")
    with entries_by_file(stream_report(report), document) as entries:
        found, inputs = set(entries), {identity(report), *map(identity, entries)}
        for file in walk(document, include, encoding, skip=folder):
            inputs.add(identity(file.path))
            if file.kind == "document":
                found.add(file.path)
            elif file.fault:
                writer.tally.notices.append(f"passed over: {file.fault}")
        inputs.discard(None)
        sources = sorted(found)
        for source in progress(sources, "checking"):
            if identity(target := folder / source.removeprefix(root)) in inputs:
                raise OutputError(f"{target} is also an input; name another folder to write")
            if edits := entries.get(source):
                for _ in _fitted_sections(source, edits, encoding):
                    pass
        for source in progress(sources, "writing"):
            with writing(target := folder / source.removeprefix(root)):
                target.parent.mkdir(parents=True, exist_ok=True)
            try:
                writer.rewrite(source, entries.get(source, []), target)
            except InputError as error:  # The report says nothing of it: `correct` failed too.
                writer.tally.notices.append(f"passed over: {error}")
    return writer.tally


@dataclass
class _Writer:
    encoding: str | None
    keep_original: bool
    tally: Tally = field(default_factory=Tally)

    def rewrite(self, source: StrPath, entries: Sequence[Edit], target: StrPath | None) -> None:
        refused = 0
        with open_output(target) as write:
            for section, edits in _fitted_sections(source, entries, self.encoding):
                written = section.write(edits, keep_original=self.keep_original)
                write(written.data)
                words = count_words(section.lines)
                self.tally.add(Correction(written.data, written.edits, (), words))
                refused += sum(e.changed for e in edits) - sum(e.changed for e in written.edits)
        if refused:
            self.tally.notices.append(f"{name_of(source)} cannot take {refused:,} of the changes")


def _fitted_sections(
    path: StrPath, edits: Sequence[Edit], encoding: str | None
) -> Iterator[tuple[Document, list[Edit]]]:
    """Each section of a document with its own edits."""
    edits = sorted(edits, key=lambda edit: edit.line)
    n_lines = n_done = 0
    for section in read_sections(path, encoding):
        stop = bisect_right(edits, n_lines + len(section.lines), key=lambda edit: edit.line)
        yield section, fitted(edits[n_done:stop], section.lines, name_of(path), n_lines)
        n_lines, n_done = n_lines + len(section.lines), stop
    fitted(edits[n_done:], (), name_of(path), n_lines)  # Any that are left lie past the end.
