"""The order of reading that blocks state with ``IDNEXT``."""

from collections import defaultdict
from itertools import pairwise
from math import inf

from ocrfix.documents.alto.reader import Block, Row


def stated_order(rows: list[Row], blocks: list[Block]) -> list[int]:
    """The indices of the rows, with each chain of blocks read where its first block stands.

    A ``ReadingOrder`` has the last word: the rows that it lists come first, as they are.
    """
    following = _successors(blocks)
    if not following:
        return list(range(len(rows)))
    order = [index for index, row in enumerate(rows) if row.rank < inf]
    unread = defaultdict(list)
    for index in range(len(order), len(rows)):
        unread[rows[index].block].append(index)
    texts = [block for block in blocks if block.inner[:1] == [block] and block.rank == inf]
    preceded = {following[block] for block in texts if block in following}
    seen = set()
    # After the chains come any circles, and lines that are in no TextBlock.
    for first in (*(block for block in texts if block not in preceded), *unread):
        block: Block | None = first
        while block and block not in seen:
            seen.add(block)
            order += unread.get(block, ())
            block = following.get(block)
    return order


def _successors(blocks: list[Block]) -> dict[Block, Block]:
    """The TextBlock after each one that has any, also by way of pictures and composed blocks."""
    by_id = {block.id: block for block in blocks if block.id}
    stated: dict[Block, Block] = {}
    within: dict[Block, Block] = {}
    for block in blocks:  # An inner block comes later, and so overrules the one around it.
        if not (block.inner and block.next_id):
            continue
        target, passed = by_id.get(block.next_id), set()
        while target and not target.inner and target not in passed:
            passed.add(target)
            target = by_id.get(target.next_id or "")
        if target and target.inner and target is not block:
            stated[block.inner[-1]] = target.inner[0]
            within.update([*pairwise(block.inner), *pairwise(target.inner)])
    named = set(stated.values())
    return {block: after for block, after in within.items() if after not in named} | stated
