"""Which files of an output folder ocrfix wrote, so that it replaces no others.

Before an output appears, a receipt with digests of its name and content is appended to a file
of the writing process. So no kill, at whatever moment, leaves an output unaccounted for.
"""

import hashlib
import os
import shutil
import sqlite3
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from ocrfix.errors import OutputError
from ocrfix.io.database import open_database
from ocrfix.io.files import StrPath, Write, open_output, writing
from ocrfix.io.privacy import restrict

STATE_FOLDER = ".ocrfix"
"""Where an output folder keeps what a later run needs."""

_DIGEST_BYTES = 16
_new_hash = partial(hashlib.blake2b, digest_size=_DIGEST_BYTES)
_SCHEMA = """
CREATE TABLE IF NOT EXISTS written (name BLOB, content BLOB, PRIMARY KEY (name, content))
WITHOUT ROWID;
"""


class KeptError(OutputError):
    """A file was not replaced, since it may hold somebody's work."""


class _AlreadyThere(Exception):
    """Ends the writing of an output that exists with the same bytes."""


def content_digest(path: StrPath) -> bytes | None:
    """The digest of a regular file, or ``None`` if there is none at the path."""
    if not os.path.isfile(path):
        return None
    with writing(path), open(path, "rb") as file:
        return hashlib.file_digest(file, _new_hash).digest()


@contextmanager
def _open_sparing(
    path: StrPath,
    replaceable: Collection[bytes] | None,
    sources: Sequence[StrPath | None],
    scratch: Path | None = None,
    receipt: tuple[Path, bytes] | None = None,
) -> Iterator[Write]:
    """As `open_output`, but a file with other content is replaced only if that is ``replaceable``.

    That holds digests, and ``None`` allows any. ``receipt`` is a file and the digest of a name.
    """
    content = _new_hash()
    with suppress(_AlreadyThere), open_output(path, scratch, sources=sources) as write:

        def write_and_hash(data: bytes) -> None:
            write(data)
            content.update(data)

        yield write_and_hash
        old = content_digest(path)
        if replaceable is not None and old not in (None, content.digest(), *replaceable):
            raise KeptError(
                f"{path} was changed, or not written by ocrfix; --overwrite replaces it"
            )
        if receipt:
            with open(receipt[0], "ab") as receipts:
                receipts.write(receipt[1] + content.digest())
        if old == content.digest():
            restrict(path, sources)
            raise _AlreadyThere


@contextmanager
def open_in_folder(
    path: StrPath, command: str, sources: Sequence[StrPath], overwrite: bool
) -> Iterator[Write]:
    """Write a single file of which the user named only the folder, sparing somebody's work there.

    Its receipt lies in the user's cache, so that the folder gains nothing else and is not locked.
    """
    receipts, name = _single_receipts(), os.path.realpath(path)
    own, of_correct = (receipts / _key(writer, name).hex() for writer in (command, "correct"))
    written = []
    for receipt in (own, of_correct):
        with suppress(OSError):
            written.append(receipt.read_bytes())
    with _open_sparing(path, None if overwrite else written, sources) as write:
        yield write
    with suppress(OSError):  # Then the next run needs --overwrite.
        receipts.mkdir(0o700, parents=True, exist_ok=True)
        own.write_bytes(content_digest(path) or b"")


def _single_receipts() -> Path:
    from platformdirs import user_cache_path

    return user_cache_path("ocrfix", appauthor=False) / "written"


@dataclass(frozen=True, slots=True)
class OutputFolder:
    """A folder that mirrors ``root``, as any process of one ``command`` writes to it."""

    path: Path
    root: Path
    command: str

    @property
    def scratch(self) -> Path:
        """Holds unfinished outputs and whatever else lasts for one run."""
        return self.path / STATE_FOLDER / "run"

    @contextmanager
    def open(
        self, name: str, replaceable: Collection[bytes] | None, sources: Sequence[StrPath | None]
    ) -> Iterator[Write]:
        """Write the output ``name``, as private as the sources and the subfolders they lie in."""
        target, scratch = os.path.join(self.path, name), self.scratch
        subfolders = _subfolders(name)
        sources = [*sources, *(os.path.join(self.root, folder) for folder in subfolders)]
        receipt = scratch / f"{_process_name(os.getpid())}.receipts", _key(self.command, name)
        with _open_sparing(target, replaceable, sources, scratch, receipt) as write:
            yield write
            for folder in subfolders:
                if not os.path.isdir(made := os.path.join(self.path, folder)):
                    os.makedirs(made, exist_ok=True)
                    restrict(made, [os.path.join(self.root, folder)])


class Ledger:
    """The digests of all that was ever written to a folder. It holds no name and no text."""

    def __init__(self, folder: OutputFolder, database: sqlite3.Connection, overwrite: bool) -> None:
        self.folder, self._database, self._overwrite = folder, database, overwrite

    def written(self, name: str) -> tuple[bytes, ...]:
        """The contents that are the command's own. `apply` may replace those of `correct` too."""
        keys = _key("correct", name), _key(self.folder.command, name)
        query = "SELECT content FROM written WHERE name IN (?, ?)"
        return tuple(content for (content,) in self._database.execute(query, keys))

    def replaceable(self, name: str) -> tuple[bytes, ...] | None:
        return None if self._overwrite else self.written(name)

    def open(self, name: str, sources: Sequence[StrPath | None]) -> AbstractContextManager[Write]:
        """Write an output in this process. Raises `KeptError` if the file there must stay."""
        return self.folder.open(name, self.replaceable(name), sources)

    def withdraw(self, name: str) -> None:
        """Remove an output that no longer stands for its input, unless somebody changed it."""
        target = os.path.join(self.folder.path, name)
        if (own := self.written(name)) and content_digest(target) in own:
            with writing(target):
                os.unlink(target)

    def adopt(self, names: Iterable[str]) -> None:
        """Count the files that are there now as written by this command."""
        for name in names:
            if content := content_digest(self.folder.path / name):
                self._add([(_key(self.folder.command, name), content)])

    def settle(self) -> None:
        """Enter the receipts of the last run, and clear away what else it left."""
        for path in self.folder.scratch.glob("*.receipts"):
            with path.open("rb") as file:
                receipts = iter(partial(file.read, 2 * _DIGEST_BYTES), b"")
                self._add((both[:_DIGEST_BYTES], both[_DIGEST_BYTES:]) for both in receipts)
        shutil.rmtree(self.folder.scratch, ignore_errors=True)

    def _add(self, receipts: Iterable[tuple[bytes, bytes]]) -> None:
        with self._database:
            self._database.executemany("INSERT OR IGNORE INTO written VALUES (?, ?)", receipts)


@contextmanager
def open_ledger(
    folder: OutputFolder, sources: Sequence[StrPath] = (), *, overwrite: bool = False
) -> Iterator[Ledger]:
    """Make an output folder as private as the ``sources``, and keep other runs out of it."""
    state, is_new = folder.path / STATE_FOLDER, not folder.path.exists()
    with writing(folder.path):
        state.mkdir(parents=True, exist_ok=True)
        restrict(folder.path if is_new else state, sources)
    with open_database(state / "written.sqlite", _SCHEMA) as database:
        ledger = Ledger(folder, database, overwrite)
        ledger.settle()
        try:
            with writing(folder.scratch):
                folder.scratch.mkdir(exist_ok=True)
            yield ledger
        finally:
            with suppress(sqlite3.Error):  # On a full disk the receipts wait for the next run.
                ledger.settle()
            keep_state_private(folder, sources)


def keep_state_private(folder: OutputFolder, sources: Sequence[StrPath]) -> None:
    """Let only those who can read all the sources into the folder's state."""
    state = folder.path / STATE_FOLDER
    for path in (state, *state.iterdir()):
        with suppress(FileNotFoundError):
            restrict(path, sources)


def _key(command: str, name: str) -> bytes:
    return _new_hash(os.fsencode(f"{command}/{name}")).digest()


def _subfolders(name: str) -> list[str]:
    """``a`` and ``a/b``, for ``a/b/c``."""
    return [name[:end] for end, character in enumerate(name) if character == "/"]


@cache
def _process_name(pid: int) -> str:
    """A name of this process's own, also among the machines of a cluster."""
    return f"{pid}-{os.urandom(8).hex()}"
