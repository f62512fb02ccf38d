"""The engine's misreadings: up to three symbols printed, up to three symbols read."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from ocrfix.corpus.tables import read_table
from ocrfix.model.context.characters import describe
from ocrfix.resources import CORRUPTION_TABLES

MAX_RULE = 3
BITS = 21
"""A side of a rule is packed into one integer, its first symbol in the lowest bits."""

RULE = np.dtype([("first", "i8"), ("read", "i8"), ("printed", "i8"), ("p", "f8"), ("seen", "f8")])
"""``p`` is the probability that ``printed`` is read as ``read``, whose first symbol is ``first``;
``seen`` is how often that happened. Rules are sorted by ``first`` and then likeliest first.
"""

Rules = NDArray[np.void]
Confusion = tuple[str, str]
"""What was printed, and what was read."""


def pack(text: str) -> int:
    return sum(ord(character) << (BITS * i) for i, character in enumerate(text))


def unpack(packed: int) -> str:
    points = (packed >> (BITS * i) & (1 << BITS) - 1 for i in range(MAX_RULE))
    return "".join(chr(point) for point in points if point)


def first_symbol(packed: NDArray[np.int64]) -> NDArray[np.int64]:
    return packed & (1 << BITS) - 1


def rules_of(entries: Iterable[tuple[Confusion, float, float]]) -> Rules:
    """Rules from confusions, each with its probability and count."""
    rows = [
        (pack(read[:1]), pack(read), pack(printed), p, seen)
        for (printed, read), p, seen in entries
        if max(len(printed), len(read)) <= MAX_RULE and printed != read and p > 0
    ]
    describe(character for row in rows for character in unpack(row[1]) + unpack(row[2]))
    return np.array(sorted(rows, key=lambda row: (row[0], -row[3], row[1], row[2])), RULE)


def confusions_of(rules: Rules) -> dict[Confusion, tuple[float, float]]:
    return {
        (unpack(printed), unpack(read)): (p, seen) for _, read, printed, p, seen in rules.tolist()
    }


def lookalikes() -> dict[Confusion, float]:
    """The built-in table of shapes that engines confuse."""
    return read_table(CORRUPTION_TABLES / "lookalikes.txt")


def lookalike_rules() -> Rules:
    return rules_of((confusion, p, 0.0) for confusion, p in lookalikes().items())
