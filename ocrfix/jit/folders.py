"""Where compiled code is looked for and kept, and what the user is told of it."""

import functools
import logging
import os
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import numba

from ocrfix import __version__
from ocrfix.jit.fingerprint import digest, toolchain

logger = logging.getLogger("ocrfix")


def cache_folders(source: Path) -> Iterator[Path]:
    """The folders for the kernels of a folder of source files, the first choice first.

    Each is read even if it cannot be written, as in a container's image.
    """
    own = f"{source.name}-{digest(str(source))}"
    chosen = numba.config.CACHE_DIR  # type: ignore[attr-defined]
    yield Path(chosen, own) if chosen else source / "__pycache__"
    from platformdirs import user_cache_path

    yield user_cache_path("ocrfix", appauthor=False) / "kernels" / own


def writable_folder(source: Path) -> Path | None:
    for folder in cache_folders(source):
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
            return folder
    return None


@functools.cache
def announce_compiling() -> None:
    """Explain the first wait of an installation, and no later one."""
    if folder := writable_folder(Path(__file__).parent):
        with suppress(OSError):
            mark = folder / f"announced.{digest(__version__, toolchain())}"
            os.close(os.open(mark, os.O_CREAT | os.O_EXCL, 0o666))
            logger.info(
                "Compiling, which is done once for each kind of work and takes some seconds. "
                "`ocrfix compile` does it all ahead."
            )


@functools.cache
def say_nothing_is_kept() -> None:
    logger.info("Compiling on every run: set NUMBA_CACHE_DIR to a writable folder to do it once.")


def has_cache() -> bool:
    return writable_folder(Path(__file__).parent) is not None
