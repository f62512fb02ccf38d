"""Where tasks run: on local processes or on a Dask cluster, behind one interface."""

import gc
import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Protocol

from ocrfix.batch.cluster import DaskExecutor
from ocrfix.cores import available_cores
from ocrfix.errors import UsageError

_MOST_ON_WINDOWS = 61
"""A pool there can wait for no more processes."""

logger = logging.getLogger("ocrfix")


class Executor(Protocol):
    """Runs functions elsewhere, and stays usable after a worker has died."""

    loses_only_running_work: bool
    """Whether a task that is lost was running on the very worker that died."""

    def n_workers(self) -> int:
        """How many there are now. Raises `OcrfixError` if they can no longer be reached."""
        ...

    def submit(self, function: Callable[..., Any], *arguments: Any) -> Future[Any]: ...

    def is_loss(self, error: BaseException) -> bool:
        """Whether a task failed because a worker died."""
        ...

    def close(self) -> None: ...


def open_executor(jobs: int | None, scheduler: str | None, scratch: Path) -> Executor:
    """``scratch`` is a folder that all workers see, by the time that work is submitted."""
    if jobs is not None and jobs < 1:
        raise UsageError(f"--jobs must be at least 1, not {jobs}")
    if scheduler and jobs:
        raise UsageError("--jobs is for local runs; with --scheduler the cluster's workers count")
    return (
        DaskExecutor(scheduler, scratch) if scheduler else LocalExecutor(jobs or available_cores())
    )


class LocalExecutor:
    """A pool of processes. Even one job has its own, so that no file can kill the run."""

    loses_only_running_work = False

    def __init__(self, jobs: int) -> None:
        self._jobs = min(jobs, _MOST_ON_WINDOWS) if sys.platform == "win32" else jobs
        self._pool = self._new_pool()

    def _new_pool(self) -> ProcessPoolExecutor:
        # Forking is unsafe once training or a progress bar has started threads.
        context = multiprocessing.get_context("spawn")
        return ProcessPoolExecutor(
            self._jobs, context, _serve_parent, (logger.getEffectiveLevel(), gc.get_threshold())
        )

    def n_workers(self) -> int:
        return self._jobs

    def submit(self, function: Callable[..., Any], *arguments: Any) -> Future[Any]:
        with _interrupts_deferred():
            try:
                return self._pool.submit(function, *arguments)
            except BrokenProcessPool:
                self._pool.shutdown()
                self._pool = self._new_pool()
                return self._pool.submit(function, *arguments)

    def is_loss(self, error: BaseException) -> bool:
        return isinstance(error, BrokenProcessPool)

    def close(self) -> None:
        """End the workers at once: whatever they are still writing is only a temporary file."""
        # Python 3.14 has this as `kill_workers`.
        for process in list((self._pool._processes or {}).values()):
            process.kill()
        self._pool.shutdown(cancel_futures=True)


@contextmanager
def _interrupts_deferred() -> Iterator[None]:
    """A worker started meanwhile inherits this, so Ctrl-C cannot catch it half started."""
    if sys.platform == "win32":
        yield
        return
    previous = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, previous)


def _serve_parent(log_level: int, gc_thresholds: tuple[int, int, int]) -> None:
    """Take the parent's settings, leave Ctrl-C to it, and do not outlive it if it is killed."""
    logger.setLevel(log_level)
    logger.addHandler(logging.StreamHandler())
    gc.set_threshold(*gc_thresholds)
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def follow() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=follow, daemon=True).start()
