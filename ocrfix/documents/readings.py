"""Other readings of a document: naming them, and pairing their files with its files."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from ocrfix.documents import tables
from ocrfix.documents.finding import expand, is_collection, walk
from ocrfix.documents.loading import read_sections
from ocrfix.documents.mets import Mets, named_mets
from ocrfix.documents.names import TRUTH_TAG, page_key
from ocrfix.documents.order import ordered_lines
from ocrfix.edits import Line, Reading
from ocrfix.errors import InputError, UsageError
from ocrfix.io.files import StrPath, as_list, identity, name_of, open_input

ReadingPaths = StrPath | Iterable[StrPath] | Mapping[str, StrPath]
"""What ``--with`` names: a file or folder, several, or several by the names to report."""


@dataclass(frozen=True, slots=True)
class ReadingFile:
    """The file that holds one other reading of a document. It is read only when asked.

    If it is a table, its text is that of the ``columns``.
    One that ``is_made`` by ocrfix lies in a private cache, which says nothing of who may read it.
    """

    name: str
    path: StrPath
    encoding: str | None = None
    columns: tuple[str, ...] = ()
    is_made: bool = False

    @property
    def lines(self) -> Iterator[Line]:
        is_table = self.columns and tables.is_table(os.fspath(self.path), encoding=self.encoding)
        for section in read_sections(
            self.path, self.encoding, columns=self.columns if is_table else ()
        ):
            yield from ordered_lines(section)

    def load(self) -> Reading:
        return Reading(self.name, list(self.lines))


def reading_of(name: str, text: str) -> Reading:
    return Reading(name, list(map(Line, text.splitlines())))


def named_readings(readings: ReadingPaths) -> dict[str, StrPath]:
    """Each reading under the shortest ending of its path that no other one has."""
    paths = list(readings.values()) if isinstance(readings, Mapping) else as_list(readings)
    for path in paths:
        if identity(path) is None and not named_mets(path):
            with open_input(path):  # Fails with the cause.
                pass
    if len({identity(path) or path for path in paths}) < len(paths):
        raise UsageError("--with names the same reading twice, which would count as two witnesses")
    if isinstance(readings, Mapping):
        return dict(readings)
    parts = [Path(os.path.abspath(name_of(path))).parts for path in paths]

    def name(own: tuple[str, ...]) -> str:
        lengths = range(1, len(own) + 1)
        n = next(n for n in lengths if sum(other[-n:] == own[-n:] for other in parts) == 1)
        return Path(*own[-n:]).as_posix()

    return dict(zip(map(name, parts), paths, strict=True))


def pair_readings(
    document: StrPath,
    readings: ReadingPaths,
    include: Sequence[str] = (),
    encoding: str | None = None,
    *,
    columns: tuple[str, ...] = (),
    may_lack: bool = False,
) -> dict[Path, list[ReadingFile]]:
    """The other readings of a file, or of each document in a folder that has any.

    A file goes with a file. In a folder, a reading is found by its document's name, as truth
    is, and may be missing for some of the documents, though for all only if it ``may_lack``.
    """
    if not (named := named_readings(readings)):
        return {}
    is_folder = os.path.isdir(document)
    files = {
        (Path(file).relative_to(document).as_posix() if is_folder else Path(file).name): Path(file)
        for file in expand([document], include, encoding)
    }
    paired: dict[Path, list[ReadingFile]] = {}
    for reading, path in named.items():
        if is_collection(document) or is_collection(path):
            options = defaultdict(list)
            for key, page in keyed_files(path, files.items(), include, encoding, columns):
                options[key].append(page)
            pages = {file: best_page(file, options[page_key(n)]) for n, file in files.items()}
        elif identity(path) == identity(document):
            raise UsageError(
                f"{name_of(path)} is the document itself; --with takes another reading"
            )
        else:
            pages = {Path(document): os.fspath(path)}
        if not (may_lack or any(pages.values())):
            raise no_pages_in_common(document, path)
        for file, found in pages.items():
            if found:
                paired.setdefault(file, []).append(ReadingFile(reading, found, encoding, columns))
    return paired


def keyed_files(
    reading: StrPath,
    documents: Iterable[tuple[str, StrPath]],
    include: Sequence[str],
    encoding: str | None,
    columns: Sequence[str],
    skip: StrPath | None = None,
) -> Iterator[tuple[str, str]]:
    """Each file of a reading, after the `page_key` of the documents that it would go with.

    A folder is walked without holding a list. Only a METS group needs the ``documents``, by name
    and path, since it pairs by page. With ``columns``, a folder's tables are taken.
    """
    if named := named_mets(reading):
        mets, keys = Mets(named[0]), defaultdict(list)
        for name, path in documents:
            keys[mets.page_of(path)].append(page_key(name))
        keys.pop(None, None)
        for file in mets.documents(named[1]):
            yield from ((key, os.fspath(file)) for key in keys[mets.page_of(file)])
        return
    if not os.path.isdir(reading):
        raise UsageError(
            f"--with {name_of(reading)} is a file; a folder or several documents need a folder "
            "that holds each page under the same name"
        )
    root, globs = os.path.join(reading, ""), [*map(str, as_list(include)), "*.txt", "*.pdf"]
    for found in walk(
        reading, include if columns else globs, encoding, skip, pdfs=True, columns=columns
    ):
        if found.kind in ("document", "faulty"):  # Reading a faulty one will name its fault.
            yield page_key(found.path.removeprefix(root).replace(os.sep, "/")), found.path


def best_page(document: StrPath, options: Iterable[str]) -> str | None:
    """Of the files with a document's key, the one to read: markup, text, a PDF, and truth last."""

    def rank(path: str) -> tuple[object, ...]:
        suffix = path[-4:].lower()
        return bool(TRUTH_TAG.search(path)), suffix == ".pdf", suffix == ".txt", path

    own = identity(document)
    return min((path for path in options if identity(path) != own), key=rank, default=None)


def no_pages_in_common(document: StrPath, reading: StrPath) -> InputError:
    return InputError(
        f"--with {reading} holds no other file with the name of a page of {name_of(document)}; "
        "names may differ only in their extension"
    )
