"""The readings that were made, kept so that no page is paid for twice.

They lie in the user's cache folder, which nobody else may enter, and never among the outputs,
which get delivered. Each document has a folder there, and loses it when it is gone or changed::

    HASH OF ITS PATH/document.json     its path, size, time and digest
                     RECIPE/KEY        the reading of one piece
                     RECIPE.txt        the whole reading
"""

import hashlib
import json
import os
import shutil
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from ocrfix.errors import OutputError
from ocrfix.io.files import StrPath, write_bytes
from ocrfix.rereading.base import key_of

_RECORD = "document.json"


def open_store() -> Path:
    store = user_cache_path("ocrfix", appauthor=False) / "readings"
    try:
        store.mkdir(0o700, parents=True, exist_ok=True)
        store.chmod(0o700)
    except OSError as error:
        raise OutputError(
            f"cannot keep readings in {store}: {error.strerror}; "
            "set XDG_CACHE_HOME to a writable folder"
        ) from None
    return store


def forget_outdated(store: Path) -> None:
    """Remove what was read of documents that are gone or changed."""
    with os.scandir(store) as folders:
        for folder in folders:
            if _state(Path(folder)) == "outdated":
                shutil.rmtree(folder, ignore_errors=True)


class KeptReading:
    """One maker's reading of one document, whose pieces now have these ``keys``."""

    def __init__(self, store: Path, document: StrPath, recipe: str, keys: Collection[str]) -> None:
        home = store / _folder_name(document)
        self._document, self._pieces = document, home / recipe
        if (state := _state(home)) == "outdated":  # Its unchanged pages need not be read again.
            for path in home.glob("*/*"):
                if path.name not in keys:
                    path.unlink(missing_ok=True)
            for path in home.glob("*.txt"):
                path.unlink(missing_ok=True)
        if state != "same":
            home.mkdir(exist_ok=True)
            record = [os.path.abspath(document), _stamp(document), _digest(document)]  # noqa: PTH100
            self._write(home / _RECORD, json.dumps(record))
        self._pieces.mkdir(exist_ok=True)

    def __contains__(self, key: str) -> bool:
        return (self._pieces / key).exists()

    def add(self, key: str, text: str) -> None:
        self._write(self._pieces / key, text)

    def joined(self, keys: Iterable[str]) -> Path | None:
        """A file with the readings of these pieces, if there are any."""
        texts = ((self._pieces / key).read_text("utf-8", "replace") for key in keys if key in self)
        text, path = join(texts), self._pieces.with_suffix(".txt")
        with suppress(OSError):
            if path.read_bytes() == text.encode():  # A new time would have the document redone.
                return path
        if text:
            self._write(path, text)
        return path if text else None

    def _write(self, path: Path, text: str) -> None:
        write_bytes(path, text.encode(errors="replace"), [self._document])


def join(texts: Iterable[str]) -> str:
    return "".join(text + "\n" for text in texts if text)


def _state(home: Path) -> str:
    """Whether a folder's document is the ``same``, merely ``touched``, or ``outdated``."""
    try:
        document, stamp, digest = json.loads((home / _RECORD).read_bytes())
        if stamp == _stamp(document):
            return "same"
        return "touched" if digest == _digest(document) else "outdated"
    except (OSError, ValueError):
        return "outdated"


def _folder_name(document: StrPath) -> str:
    return key_of(os.path.abspath(document))  # noqa: PTH100


def _stamp(document: StrPath) -> list[int]:
    status = Path(document).stat()
    return [status.st_size, status.st_mtime_ns, status.st_ctime_ns]


def _digest(document: StrPath) -> str:
    with Path(document).open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
