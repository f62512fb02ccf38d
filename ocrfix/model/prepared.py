"""Prepared word lists in the user's cache folder: making one takes seconds, reading it does not.

They hold public lists only, and nothing of any document.
"""

import pickle
from collections.abc import Callable
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from platformdirs import user_cache_path

from ocrfix.errors import OutputError
from ocrfix.io.files import file_stamp, open_output
from ocrfix.jit.fingerprint import digest, toolchain
from ocrfix.model.source import LanguageSource

_MOST_KEPT = 4
"""Each takes 50 to 200 MB."""


def prepared(name: str, make: Callable[[], LanguageSource]) -> LanguageSource:
    """The source that was kept under this name by the same code, or else a new one."""
    folder = user_cache_path("ocrfix", appauthor=False) / "word-lists"
    path = folder / f"{name}.{_version()}.pickle"
    with suppress(Exception), path.open("rb") as file:  # A damaged file can raise anything.
        source: LanguageSource = pickle.load(file)
        with suppress(OSError):
            path.touch()
        return source
    source = make()
    with suppress(OSError, OutputError):  # A full or read-only folder must not stop the work.
        folder.mkdir(0o700, parents=True, exist_ok=True)
        with open_output(path) as write:
            source.vocabulary  # noqa: B018 (so that it is kept too)
            write(pickle.dumps(source, pickle.HIGHEST_PROTOCOL))
        by_age = sorted(folder.glob("*.pickle"), key=lambda kept: -kept.stat().st_mtime)
        for old in by_age[_MOST_KEPT:]:
            old.unlink()
    return source


def _version() -> str:
    """A digest of the lists' packages, and of the code that prepares them."""
    package = Path(__file__).parents[1]
    code = [
        path.read_bytes()
        for part in ("model", "text")
        for path in sorted(package.glob(f"{part}/*.py"))
    ]
    lists = (spec.origin for spec in map(find_spec, ("wordfreq", "simplemma")) if spec)
    return digest(
        code, [file_stamp(Path(origin).stat()) for origin in lists if origin], toolchain()
    )
