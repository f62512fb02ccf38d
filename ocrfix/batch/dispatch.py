"""Handing batches to an executor: a bounded number at a time, and again when they are lost."""

from collections.abc import Callable, Collection, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from itertools import islice
from typing import Any, TypeVar

from ocrfix.batch.executors import Executor

Item = TypeVar("Item")
Result = TypeVar("Result")

BATCHES_PER_WORKER = 2
"""One being worked on and one waiting, so that no worker idles."""

_POLL_SECONDS = 2


def dispatch(
    executor: Executor,
    work: Callable[[list[Item]], list[Result]],
    batches: Iterable[list[Item]],
    give_up: Callable[[Item], Result],
) -> Iterator[list[Result]]:
    """Yield the results of each batch as it ends.

    A dying worker takes innocent items with it. So the items of lost batches are run again one
    at a time, with nothing else in flight. Only one that was twice alone on a worker that died
    is given up.
    """
    batches = iter(batches)
    running: dict[Future[list[Result]], list[Item]] = {}
    suspects: list[tuple[Item, int]] = []
    while True:
        if suspects and not running:
            for item, attempts in suspects:
                yield run_alone(executor, work, [item], attempts) or [give_up(item)]
            suspects = []
        if not suspects:
            room = BATCHES_PER_WORKER * executor.n_workers() - len(running)
            for batch in islice(batches, max(room, 0)):
                running[executor.submit(work, batch)] = batch
        if not running:
            return
        for future in _ended(executor, running):
            batch = running.pop(future)
            if (results := _results(executor, future)) is None:
                was_alone = len(batch) == 1 and executor.loses_only_running_work
                suspects += [(item, 1 if was_alone else 2) for item in batch]
            else:
                yield results


def run_alone(
    executor: Executor,
    work: Callable[[list[Item]], list[Result]],
    batch: list[Item],
    attempts: int = 2,
) -> list[Result] | None:
    """The results of a batch, or ``None`` if each attempt cost a worker."""
    for _ in range(attempts):
        future = executor.submit(work, batch)
        while not _ended(executor, [future]):
            pass
        if (results := _results(executor, future)) is not None:
            return results
    return None


def _ended(executor: Executor, futures: Collection[Future[Any]]) -> set[Future[Any]]:
    """Wait a moment. Futures never end once their scheduler is gone, so ask whether it is there."""
    executor.n_workers()
    return wait(futures, timeout=_POLL_SECONDS, return_when=FIRST_COMPLETED).done


def _results(executor: Executor, future: Future[list[Result]]) -> list[Result] | None:
    try:
        return future.result()
    except Exception as error:
        if executor.is_loss(error):
            return None
        raise
