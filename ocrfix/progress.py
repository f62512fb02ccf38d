"""Progress bars, for the person at a terminal and nobody else."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

Item = TypeVar("Item")


def progress(
    iterable: Iterable[Item], description: str, total: int | None = None
) -> Iterable[Item]:
    """Pass the items through, with a bar on standard error once the work has taken a second."""
    if not _is_watched():
        return iterable
    from tqdm import tqdm

    return tqdm(iterable, desc=description, total=total, delay=1, leave=False)


@contextmanager
def progress_bar(
    description: str, total: float, done: float | None = None
) -> Iterator[Callable[[float], object]]:
    """The same for work in uneven parts: give a function that advances the bar by so much.

    A bar for work that is already partly ``done`` shows at once, and cannot tell the time.
    """
    if not _is_watched():
        yield lambda more: None
        return
    from tqdm import tqdm

    form, delay = (
        ("{l_bar}{bar}| {elapsed}<{remaining}", 1) if done is None else ("{l_bar}{bar}|", 0)
    )
    with tqdm(
        desc=description, total=total, initial=done or 0, delay=delay, leave=False, bar_format=form
    ) as bar:
        yield lambda more: bar.update(min(more, total - bar.n))


def _is_watched() -> bool:
    return sys.stderr is not None and sys.stderr.isatty()
