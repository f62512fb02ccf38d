"""Writing a report's entries into the documents that it describes."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from pathlib import Path

from ocrfix.documents import Document
from ocrfix.edits import Edit
from ocrfix.errors import InputError, OutputError, UsageError
from ocrfix.files import StrPath, identity, name_of, open_output, refuse_overwriting, writing
from ocrfix.pipeline import Correction, Tally
from ocrfix.progress import progress
from ocrfix.reading import check_output_folder, count_words, read_sections, walk
from ocrfix.report import entries_by_file, fitted, read_report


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
    entries = entries_by_file(read_report(report), document)
    tally = Tally()

    def rewrite(source: StrPath, target: StrPath | None) -> None:
        with open_output(target) as write:
            for section, edits in _fitted_sections(source, entries.get(source, []), encoding):
                written = section.write(edits, keep_original=keep_original)
                write(written.data)
                words = count_words(section.lines)
                tally.add(Correction(written.data, written.edits, (), words))
                refused = sum(e.changed for e in edits) - sum(e.changed for e in written.edits)
                if refused:
                    tally.notices.append(
                        f"{name_of(source)} cannot take {refused:,} of the changes"
                    )

    if not Path(document).is_dir():
        refuse_overwriting([output], [document, report])
        rewrite(document, output)
        return tally
    folder = check_output_folder(output, [document])
    files = list(walk(document, include, encoding, skip=folder))
    sources = {Path(file.path) for file in files if file.kind == "document"}.union(
        map(Path, entries)
    )
    targets = {source: folder / source.relative_to(document) for source in sorted(sources)}
    inputs = {identity(path) for path in [report, *sources, *(file.path for file in files)]} - {
        None
    }
    for source, target in progress(targets.items(), "checking"):
        if identity(target) in inputs:
            raise OutputError(f"{target} is also an input; name another folder to write")
        if source in entries:
            for _ in _fitted_sections(source, entries[source], encoding):
                pass
    tally.notices += [f"passed over: {file.fault}" for file in files if file.fault]
    for source, target in progress(targets.items(), "writing"):
        with writing(target):
            target.parent.mkdir(parents=True, exist_ok=True)
        try:
            rewrite(source, target)
        except InputError as error:  # The report says nothing of it: `correct` failed on it too.
            tally.notices.append(f"passed over: {error}")
    return tally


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
