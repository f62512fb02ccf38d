"""Compiling on several cores.

numba compiles one function at a time in a process. So a process that finds a kernel missing starts
helpers, which compile the rest of that kind of work into the cache while it goes on. They share
a temporary folder, in which each kernel is claimed by making a file ``NAME.taken``.
"""

import atexit
import functools
import multiprocessing
import os
import pkgutil
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ocrfix.cores import available_cores
from ocrfix.jit.plan import Entry, built, entries_of, work_of
from ocrfix.progress import progress_bar

_MOST_HELPERS = 3
"""More would wait for the one largest kernel, and each needs 300 MB."""
_ALL = "all"


class _Team:
    """This process and the helpers that it has started."""

    def __init__(self) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="ocrfix-compiling-"))
        self._helpers: list[subprocess.Popen[bytes]] = []
        self._works: set[str] = set()
        self._owner = os.getpid()
        atexit.register(self._end)

    def start(self, work: str, n_helpers: int) -> None:
        if work in self._works or _ALL in self._works:
            return
        self._works.add(work)
        command = [sys.executable, "-P", "-m", __name__, work, str(self.folder)]
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
        environment["OPENBLAS_NUM_THREADS"] = "1"
        silent = subprocess.DEVNULL  # What fails there is done here, with its own message.
        with suppress(OSError):
            self._helpers += (
                subprocess.Popen(
                    command, stdin=subprocess.PIPE, stdout=silent, stderr=silent, env=environment
                )
                for _ in range(n_helpers)
            )

    def is_busy(self) -> bool:
        return any(helper.poll() is None for helper in self._helpers)

    def share_done(self) -> float:
        works = [None] if _ALL in self._works else self._works
        planned = {repr(entry) for work in works for entry in entries_of(work)}
        return min(len(list(self.folder.glob("*.done"))) / max(len(planned), 1), 1.0)

    def _end(self) -> None:
        if os.getpid() == self._owner:
            for helper in self._helpers:
                helper.kill()
                helper.communicate()
            shutil.rmtree(self.folder, ignore_errors=True)


_team = functools.cache(_Team)


@contextmanager
def turn_for(kernel: str, name: str) -> Iterator[None]:
    """Wait until a missing kernel is this process's to compile, or a helper has compiled it."""
    # A pool's workers fill the cores by themselves, and so do the helpers.
    is_worker = multiprocessing.parent_process() or "OCRFIX_HELPER" in os.environ
    team, work = None, work_of(kernel)
    if work and not is_worker:
        with suppress(OSError):  # There may be no folder for temporary files.
            team = _team()
    if not (work and team):
        yield
        return
    team.start(work, min(available_cores() - 1, _MOST_HELPERS))
    with progress_bar("Compiling", 1, done=team.share_done()):
        if not _claim(team.folder, name):
            while team.is_busy() and not (team.folder / f"{name}.done").exists():
                time.sleep(0.02)
        try:
            yield
        finally:
            _release(team.folder, name)


def compile_plan(jobs: int | None = None) -> None:
    """Compile every kernel of the plan that is not yet in the cache, in so many processes."""
    team = _team()
    team.start(_ALL, min(jobs or available_cores(), 2 * _MOST_HELPERS))
    with progress_bar("Compiling", 1) as advance:
        shown = 0.0
        while team.is_busy():
            time.sleep(0.1)
            advance((done := team.share_done()) - shown)
            shown = done


def _claim(folder: Path, name: str) -> bool:
    try:
        (folder / f"{name}.taken").touch(exist_ok=False)
    except OSError as error:
        return not isinstance(error, FileExistsError)
    return True


def _release(folder: Path, name: str) -> None:
    with suppress(OSError):
        (folder / f"{name}.done").touch()


def _compile(entry: Entry, folder: Path) -> None:
    compiled = pkgutil.resolve_name(entry.kernel).for_python
    types = tuple(map(built, entry.types))
    name = compiled._cache.file_name(types, compiled.targetctx.codegen())
    if _claim(folder, name):
        try:
            if compiled._cache.stored(name) is None:
                compiled.compile(types)
        finally:
            _release(folder, name)


def _help(work: str, folder: str) -> None:
    def end_with_parent() -> None:
        os.read(0, 1)
        shutil.rmtree(folder, ignore_errors=True)
        os._exit(0)

    os.environ["OCRFIX_HELPER"] = "1"
    threading.Thread(target=end_with_parent, daemon=True).start()
    for entry in entries_of(None if work == _ALL else work):
        with suppress(Exception):  # The plan may be older than the code.
            _compile(entry, Path(folder))
    os._exit(0)


if __name__ == "__main__":
    _help(*sys.argv[1:])
