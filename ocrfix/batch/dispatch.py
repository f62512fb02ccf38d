"""Handing batches to an executor: a bounded number at a time, and again when they are lost."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from itertools import islice
from typing import TypeVar

from ocrfix.batch.executors import Executor

Item = TypeVar("Item")
Result = TypeVar("Result")

BATCHES_PER_WORKER = 2
"""One being worked on and one waiting, so that no worker idles."""


def dispatch(
    executor: Executor,
    work: Callable[[list[Item]], list[Result]],
    batches: Iterable[list[Item]],
    give_up: Callable[[Item], Result],
) -> Iterator[list[Result]]:
    """Yield the results of each batch as it ends.

    A dying worker takes innocent items with it. So the items of lost batches are run again one
    at a time, with nothing else in flight, and only one that is lost twice like that is given up.
    """
    batches = iter(batches)
    running: dict[Future[list[Result]], list[Item]] = {}
    suspects: list[Item] = []
    while True:
        if suspects and not running:
            for item in suspects:
                yield run_alone(executor, work, [item]) or [give_up(item)]
            suspects = []
        if not suspects:
            room = BATCHES_PER_WORKER * executor.n_workers() - len(running)
            for batch in islice(batches, max(room, 0)):
                running[executor.submit(work, batch)] = batch
        if not running:
            return
        for future in wait(running, timeout=5, return_when=FIRST_COMPLETED).done:
            batch = running.pop(future)
            if (results := _results(executor, future)) is None:
                suspects += batch
            else:
                yield results


def run_alone(
    executor: Executor, work: Callable[[list[Item]], list[Result]], batch: list[Item]
) -> list[Result] | None:
    """The results of a batch, or ``None`` if it cost a worker twice."""
    for _ in range(2):
        if (results := _results(executor, executor.submit(work, batch))) is not None:
            return results
    return None


def _results(executor: Executor, future: Future[list[Result]]) -> list[Result] | None:
    try:
        return future.result()
    except Exception as error:
        if executor.is_loss(error):
            return None
        raise
