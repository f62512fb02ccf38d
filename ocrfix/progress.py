"""Progress bars, for the person at a terminal and nobody else."""

import sys
from collections.abc import Iterable
from typing import TypeVar

Item = TypeVar("Item")


def progress(
    iterable: Iterable[Item], description: str, total: int | None = None
) -> Iterable[Item]:
    """Pass the items through, with a bar on standard error once the work has taken a second."""
    if sys.stderr is None or not sys.stderr.isatty():
        return iterable
    from tqdm import tqdm

    return tqdm(iterable, desc=description, total=total, delay=1, leave=False)
