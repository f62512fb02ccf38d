"""The engine's misreadings: up to three symbols printed, up to three symbols read."""

import re
from collections.abc import Iterator, Mapping

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein

from ocrfix.arrays import Floats, Ints
from ocrfix.corpus.tables import read_table
from ocrfix.jit import kernel
from ocrfix.resources import CORRUPTION_TABLES
from ocrfix.text.characters import Symbols, describe
from ocrfix.text.counts import SLOT, pair_key, slot_of

MAX_SIDE = 3
BITS = 21
"""A side of a confusion is packed into one integer, its first symbol in the lowest bits."""
SYMBOL_MASK = (1 << BITS) - 1

CONFUSION = np.dtype(
    [("read", "i8"), ("printed", "i8"), ("p", "f8"), ("worth", "f8"), ("seen", "f8")]
)
"""``p`` is the probability that ``printed`` is read as ``read``, and ``seen`` how often that
happened. ``worth`` is ``p``, or less where ``printed`` is too rare to be expected anywhere.
"""

ConfusionTable = NDArray[np.void]
Confusion = tuple[str, str]
"""What was printed, and what was read."""


UNWRITABLE = re.compile(r"[^\S ]|[\ud800-\udfff]")
"""What no confusion may print: white space other than a space, and halves of characters."""


def pack(text: str) -> int:
    return sum(ord(character) << (BITS * i) for i, character in enumerate(text))


def unpack(packed: int) -> str:
    points = (packed >> (BITS * i) & SYMBOL_MASK for i in range(MAX_SIDE))
    return "".join(chr(point) for point in points if point)


def table_of(entries: Mapping[Confusion, tuple[float, float, float]]) -> ConfusionTable:
    """A table of confusions, each with its ``p``, ``worth`` and ``seen``."""
    rows = [
        (pack(read), pack(printed), *figures)
        for (printed, read), figures in entries.items()
        if max(len(printed), len(read)) <= MAX_SIDE
        and printed != read
        and not UNWRITABLE.search(printed)
    ]
    describe("".join(printed + read for printed, read in entries))
    return np.array(sorted(rows), CONFUSION)


def confusions_of(table: ConfusionTable) -> dict[Confusion, tuple[float, float, float]]:
    return {(unpack(row[1]), unpack(row[0])): row[2:] for row in table.tolist()}


def differences(read: str, printed: str) -> Iterator[tuple[int, Confusion]]:
    """Each stretch in which two texts differ, with its offset in the text as read."""
    i = j = 0
    for a, b, size in Levenshtein.editops(read, printed).as_matching_blocks():
        if a > i or b > j:
            yield i, (printed[j:b], read[i:a])
        i, j = a + size, b + size


def lookalikes() -> dict[Confusion, float]:
    """The built-in table of shapes that engines confuse."""
    return read_table(CORRUPTION_TABLES / "lookalikes.txt")


def lookalike_table() -> ConfusionTable:
    return table_of({confusion: (p, p, 0.0) for confusion, p in lookalikes().items()})


@kernel
def occurrences(symbols: Symbols, packed: Ints) -> Floats:
    """How often each packed string occurs in a text. The empty one occurs everywhere."""
    slots = np.zeros((MAX_SIDE + 1) * len(packed) + 1, SLOT)
    counts, found = np.zeros(len(slots)), np.empty(len(packed))
    for string in packed:
        for length in range(1, MAX_SIDE + 1):
            key = pair_key(0, string & (1 << BITS * length) - 1)
            slots[slot_of(slots, key)].key = key
    for start in range(len(symbols)):
        string = np.int64(0)
        for i in range(min(MAX_SIDE, len(symbols) - start)):
            string |= np.int64(symbols[start + i]) << BITS * i
            at = slot_of(slots, pair_key(0, string))
            if not slots[at].key:  # No string starts like this.
                break
            counts[at] += 1
    for i, string in enumerate(packed):
        found[i] = counts[slot_of(slots, pair_key(0, string))] if string else len(symbols)
    return found
