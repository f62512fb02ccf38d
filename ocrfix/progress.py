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
def progress_bar(description: str, total: float) -> Iterator[Callable[[float], object]]:
    """The same for work in uneven parts: give a function that advances the bar by so much."""
    if not _is_watched():
        yield lambda done: None
        return
    from tqdm import tqdm

    form = "{l_bar}{bar}| {elapsed}<{remaining}"
    with tqdm(desc=description, total=total, delay=1, leave=False, bar_format=form) as bar:
        yield lambda done: bar.update(min(done, total - bar.n))


def _is_watched() -> bool:
    return sys.stderr is not None and sys.stderr.isatty()
