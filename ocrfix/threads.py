"""Working on the sections of one document side by side. Kernels release the interpreter's lock."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import ContextVar, copy_context
from itertools import chain, islice
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

MOST_THREADS = 4
"""A fifth of the work holds the lock, so more threads would add only memory."""

THREAD_NAME = "ocrfix-section"

_inner_jobs = ContextVar("inner_jobs", default=1)


def side_by_side(
    function: Callable[[Item], Result], items: Iterable[Item], jobs: int | None = None
) -> Iterator[Result]:
    """Map in order, on ``jobs`` threads and with few items in hand.

    Without ``jobs``, a call from within another's ``function`` gets the threads that the other
    cannot keep busy, and any other call gets one.
    """
    jobs, items = min(jobs or _inner_jobs.get(), MOST_THREADS), iter(items)
    if jobs == 1:
        yield from map(function, items)
        return
    first = list(islice(items, jobs + 1))

    def call(item: Item, inner_jobs: int = jobs if len(first) <= jobs else 1) -> Result:
        _inner_jobs.set(inner_jobs)
        return function(item)

    if len(first) == 1:
        yield copy_context().run(call, first.pop())
        return
    items, first = chain(iter(first), items), []  # So that they are freed once they are done.
    pool = ThreadPoolExecutor(jobs, THREAD_NAME)
    try:
        running: deque[Future[Result]] = deque()
        for item in items:
            running.append(pool.submit(call, item))
            if len(running) > jobs:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
