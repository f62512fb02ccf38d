"""The confusions between two texts, such as ``m`` read as ``rn``."""

from collections.abc import Iterator
from itertools import groupby

from rapidfuzz.distance import Editops, Levenshtein


def confusions(printed: str, read: str) -> list[tuple[str, str]]:
    """Each place where the texts differ, as (printed, read). Neighbouring edits count as one."""
    return [(printed[a], read[b]) for a, b in differences(Levenshtein.editops(printed, read))]


def differences(edits: Editops) -> Iterator[tuple[slice, slice]]:
    """The stretches of the two sequences that lie between their equal parts."""
    for is_equal, blocks in groupby(edits.as_opcodes(), key=lambda block: block.tag == "equal"):
        if not is_equal:
            run = list(blocks)
            first, last = run[0], run[-1]
            yield slice(first.src_start, last.src_end), slice(first.dest_start, last.dest_end)
