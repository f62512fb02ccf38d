"""Choosing a few pages from all over a collection."""

from collections.abc import Iterator, Sequence
from itertools import islice, zip_longest


def spread(n: int) -> Iterator[int]:
    """The numbers below ``n``, in an order of which every beginning lies evenly among them.

    The middle comes first and then the quarters, and last the 0, which is often a title page.
    A larger sample so holds a smaller one, whose readings were kept.
    """
    seen, parts = {0}, 2
    while len(seen) < n:
        width = parts.bit_length() - 1
        for k in range(parts // 2, parts):
            number = int(f"{k:0{width}b}"[::-1], 2) * n // parts
            if number not in seen:
                seen.add(number)
                yield number
        parts *= 2
    yield from range(min(n, 1))


def sampled_pages(n_pages: Sequence[int], sample: int) -> list[list[int]]:
    """For documents with so many pages, which to read: one of each in turn, ``sample`` in all."""
    turns = (enumerate(turn) for turn in zip_longest(*map(spread, n_pages)))
    pages = ((k, page) for turn in turns for k, page in turn if page is not None)
    chosen: list[list[int]] = [[] for _ in n_pages]
    for k, page in islice(pages, sample):
        chosen[k].append(page)
    return list(map(sorted, chosen))
