"""Running tasks on the workers of a dask.distributed scheduler."""

import logging
import os
import time
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from pathlib import Path
from typing import Any

from ocrfix.errors import OcrfixError

CONNECT_SECONDS = 10
ANSWER_SECONDS = 30
"""A scheduler that is silent for so long counts as lost."""

_RECOUNT_SECONDS = 2
_RESTART_SECONDS = 5
"""A worker that died is usually back by then, so its absence is not worth a line."""

logger = logging.getLogger("ocrfix")


class WorkerDied(Exception):
    """Dask started a task again, because the worker that had it is gone."""


class DaskExecutor:
    """A running cluster, whose workers all see the folder ``scratch``."""

    loses_only_running_work = True

    def __init__(self, address: str, scratch: Path) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise OcrfixError("--scheduler needs Dask: pip install 'ocrfix[cluster]'") from None
        try:
            self._client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise OcrfixError(f"cannot reach a Dask scheduler at {address}: {error}") from None
        self._executor = self._client.get_executor(pure=False)
        self._address, self._scratch = address, scratch
        self._n_workers = 0
        self._counted_at = self._staffed_at = -float("inf")

    def n_workers(self) -> int:
        """Workers come and go during a long run, so they are counted again now and then."""
        if (now := time.monotonic()) - self._counted_at > _RECOUNT_SECONDS:
            workers = self._call(self._client.nthreads, callback_timeout=ANSWER_SECONDS)
            self._n_workers, self._counted_at = len(workers), time.monotonic()
            if workers:
                self._staffed_at = now
            elif now - self._staffed_at > _RESTART_SECONDS:
                logger.warning("the scheduler has no workers; waiting for one (Ctrl-C stops)")
                self._staffed_at = float("inf")  # Said once, until there has been one again.
        return max(self._n_workers, 1)

    def submit(self, function: Callable[..., Any], *arguments: Any) -> Future[Any]:
        marker = self._scratch / f"{os.urandom(8).hex()}.started"
        future: Future[Any] = self._call(self._executor.submit, _once, marker, function, *arguments)
        return future

    def _call(self, method: Callable[..., Any], *arguments: Any, **options: Any) -> Any:
        from distributed.client import ClosedClientError

        with suppress(OSError, CancelledError, ClosedClientError):
            if self._client.status == "running":
                return method(*arguments, **options)
        raise OcrfixError(
            f"lost the scheduler at {self._address}; the same command resumes the run"
        )

    def is_loss(self, error: BaseException) -> bool:
        from distributed import KilledWorker

        return isinstance(error, WorkerDied | KilledWorker | CancelledError)

    def close(self) -> None:
        """The scheduler drops the tasks of a client that has left."""
        with suppress(OSError):
            self._client.close(timeout=CONNECT_SECONDS)


def _once(marker: Path, function: Callable[..., Any], *arguments: Any) -> Any:
    """Run a task unless it was started before: Dask would let it kill one worker after another."""
    if marker.exists():
        raise WorkerDied
    with suppress(OSError):  # The task itself says what is wrong with the folder.
        marker.touch()
    try:
        return function(*arguments)
    finally:
        marker.unlink(missing_ok=True)
