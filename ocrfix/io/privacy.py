"""Keeping what is written as private as what it was made from."""

import os
import stat
from collections.abc import Iterable

_GROUP, _OTHERS = stat.S_IRWXG, stat.S_IRWXO


def allowed_mode(sources: Iterable[str | os.PathLike[str] | None], group: int) -> int:
    """The permission bits that a file of ``group`` may have, if it holds text of the sources.

    Whoever cannot read one of them gets no access. ``-`` is standard input. A pipe, or a source
    that does not exist, sets no bound.
    """
    mode = 0o777
    for source in filter(None, sources):
        try:
            status = os.stat(0 if source == "-" else source)
        except (OSError, ValueError):
            continue
        if stat.S_ISREG(status.st_mode) or stat.S_ISDIR(status.st_mode):
            if not status.st_mode & stat.S_IROTH:
                mode &= ~_OTHERS if status.st_gid == group else ~(_GROUP | _OTHERS)
            if not status.st_mode & stat.S_IRGRP:
                mode &= ~_GROUP
    return mode


def restrict(
    path: str | os.PathLike[str], sources: Iterable[str | os.PathLike[str] | None]
) -> None:
    """Take from a file or folder every permission that the sources do not give."""
    status = os.stat(path)
    if excess := status.st_mode & 0o777 & ~allowed_mode(sources, status.st_gid):
        os.chmod(path, stat.S_IMODE(status.st_mode) & ~excess)
