"""Other readings of a document: naming them, and pairing their files with its files."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from ocrfix.documents.finding import find_documents, walk
from ocrfix.documents.loading import read_sections
from ocrfix.documents.names import TRUTH_TAG, page_key
from ocrfix.edits import Line, Reading
from ocrfix.errors import InputError, UsageError
from ocrfix.io.files import StrPath, as_list, identity, name_of, open_input

ReadingPaths = StrPath | Iterable[StrPath] | Mapping[str, StrPath]
"""What ``--with`` names: a file or folder, several, or several by the names to report."""


@dataclass(frozen=True, slots=True)
class ReadingFile:
    """The file that holds one other reading of a document. It is read only when asked."""

    name: str
    path: StrPath
    encoding: str | None = None

    @property
    def lines(self) -> Iterator[Line]:
        for section in read_sections(self.path, self.encoding):
            yield from section.lines

    def load(self) -> Reading:
        return Reading(self.name, list(self.lines))


def named_readings(readings: ReadingPaths) -> dict[str, StrPath]:
    """Each reading under the shortest ending of its path that no other one has."""
    paths = list(readings.values()) if isinstance(readings, Mapping) else as_list(readings)
    for path in paths:
        if identity(path) is None:
            with open_input(path):  # Fails with the cause.
                pass
    if len(set(map(identity, paths))) < len(paths):
        raise UsageError("--with names the same reading twice, which would count as two witnesses")
    if isinstance(readings, Mapping):
        return dict(readings)
    parts = [Path(os.path.abspath(name_of(path))).parts for path in paths]  # noqa: PTH100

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
) -> dict[Path, list[ReadingFile]]:
    """The other readings of a file, or of each document in a folder that has any.

    A file goes with a file. In a folder, a reading is found by its document's name, as truth
    is, and may be missing for some of the documents, though not for all.
    """
    if not (named := named_readings(readings)):
        return {}
    is_folder = Path(document).is_dir()
    root = Path(document) if is_folder else Path(document).parent
    names = find_documents(document, include, encoding) if is_folder else [Path(document).name]
    paired: dict[Path, list[ReadingFile]] = {}
    for reading, path in named.items():
        if is_folder or Path(path).is_dir():
            options: dict[str, list[str]] = {}
            for key, file in pages_of(path, include, encoding):
                options.setdefault(key, []).append(file)
            files = {n: best_page(root / n, options.get(page_key(n), ())) for n in names}
        elif identity(path) == identity(document):
            raise UsageError(
                f"{name_of(path)} is the document itself; --with takes another reading"
            )
        else:
            files = {names[0]: os.fspath(path)}
        if not any(files.values()):
            raise no_pages_in_common(document, path)
        for name, found in files.items():
            if found:
                paired.setdefault(root / name, []).append(ReadingFile(reading, found, encoding))
    return paired


def pages_of(
    folder: StrPath, include: Sequence[str], encoding: str | None
) -> Iterator[tuple[str, str]]:
    """The `page_key` and the path of each file in a reading's folder, without holding a list."""
    if not Path(folder).is_dir():
        raise UsageError(
            f"--with {name_of(folder)} is a file; a folder or several documents need a folder "
            "that holds each page under the same name"
        )
    root = os.path.join(folder, "")  # noqa: PTH118
    for found in walk(folder, [*as_list(include), "*.txt"], encoding):  # type: ignore[list-item]
        if found.kind in ("document", "faulty"):  # Reading a faulty one will name its fault.
            yield page_key(found.path.removeprefix(root).replace(os.sep, "/")), found.path


def best_page(document: StrPath, options: Iterable[str]) -> str | None:
    """Of the files with a document's key, the one to read: markup before text, truth last."""
    own = identity(document)
    return min(
        (path for path in options if identity(path) != own),
        key=lambda path: (bool(TRUTH_TAG.search(path)), path.lower().endswith(".txt"), path),
        default=None,
    )


def no_pages_in_common(document: StrPath, reading: StrPath) -> InputError:
    return InputError(
        f"--with {reading} holds no other file with the name of a page of {name_of(document)}; "
        "names may differ only in their extension"
    )
