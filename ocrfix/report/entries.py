"""Sorting a report's entries by their documents, in bounded memory."""

import marshal
import os
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import groupby, starmap
from operator import attrgetter
from pathlib import Path, PurePosixPath
from typing import IO

from ocrfix import limits
from ocrfix.edits import Edit
from ocrfix.errors import InputError
from ocrfix.io.files import StrPath, identity, name_of, open_input, writing
from ocrfix.report.file import gathered

_VALUES = attrgetter(*Edit.__match_args__)

_Run = tuple[int, int]
"""The offset and the size of some entries in a temporary file."""


def entries_for(edits: Iterable[Edit], document: StrPath) -> list[Edit]:
    """The entries about one document: all, or in a collection's report those of its ``file``."""
    endings = _endings(document)
    files: set[str] = set()

    def may_be_own(edit: Edit) -> bool:
        if edit.file is not None:
            files.add(edit.file)
        return edit.file is None or edit.file in endings

    held = gathered(filter(may_be_own, edits), name_of(document))
    own = next((ending for ending in endings if ending in files), None)
    if files and own is None:
        raise InputError(
            f"the report has no entry for {name_of(document)}: it is about {min(files)[:80]!r}"
            + (f" and {len(files) - 1:,} more" if len(files) > 1 else "")
        )
    return [edit for edit in held if edit.file in (None, own)]


def _endings(path: StrPath) -> list[str]:
    """The names that a collection's report could have for a path, longest first."""
    parts = Path(os.path.abspath(path)).parts
    return [str(PurePosixPath(*parts[i:])) for i in range(len(parts))]


@contextmanager
def entries_by_file(edits: Iterable[Edit], source: StrPath) -> Iterator[Mapping[str, list[Edit]]]:
    """The entries by the path of their document.

    ``source`` is that document, the folder of its collection, or a folder within the collection.
    """
    if identity(source) is None:
        with open_input(source):  # Fails with the cause, before a long report is read.
            pass
    if not Path(source).is_dir():
        yield {os.fspath(source): entries_for(edits, source)}
        return
    from tempfile import SpooledTemporaryFile

    with SpooledTemporaryFile(16 * limits.MEGABYTE) as file:
        runs: dict[str, list[_Run]] = {}
        for name, run in groupby(edits, key=attrgetter("file")):
            if name is None:
                raise InputError(f'{source} is a folder, but an entry of the report has no "file"')
            data = marshal.dumps(list(map(_VALUES, gathered(run, name))))
            runs.setdefault(Path(name).as_posix(), []).append((file.tell(), len(data)))
            with writing("the report's entries to the temporary folder"):
                file.write(data)
                file.flush()
        paths = _paths_in(source, runs)
        yield _SpooledEntries(file, {path: runs[name] for name, path in paths.items()})


def _paths_in(folder: StrPath, names: Collection[str]) -> dict[str, str]:
    """The path for each of a report's names, or for those of the part that the folder holds."""
    for prefix in ("", *(f"{ending}/" for ending in _endings(folder))):
        own = {name: name.removeprefix(prefix) for name in names if name.startswith(prefix)}
        missing = next((name for name in own.values() if not _holds(folder, name)), None)
        if not prefix or own:
            if missing is None:
                return {name: os.path.join(folder, Path(rest)) for name, rest in own.items()}
            culprit = missing
    raise InputError(f"the report does not fit {folder}: it holds no file {culprit[:80]!r}")


def _holds(folder: StrPath, name: str) -> bool:
    path = Path(name)
    return not path.anchor and ".." not in path.parts and os.path.isfile(Path(folder, path))


@dataclass(frozen=True)
class _SpooledEntries(Mapping[str, list[Edit]]):
    """A collection's entries, which wait in a temporary file since they may not fit in memory."""

    file: IO[bytes]
    runs: dict[str, list[_Run]]

    def __getitem__(self, path: str) -> list[Edit]:
        return gathered((edit for run in self.runs[path] for edit in self._read(*run)), path)

    def __iter__(self) -> Iterator[str]:
        return iter(self.runs)

    def __len__(self) -> int:
        return len(self.runs)

    def _read(self, offset: int, size: int) -> Iterator[Edit]:
        self.file.seek(offset)
        return starmap(Edit, marshal.loads(self.file.read(size)))
