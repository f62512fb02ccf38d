"""The engine's misreadings: up to three symbols printed, up to three symbols read."""

import re
from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from ocrfix.corpus.tables import read_table
from ocrfix.model.context.characters import describe
from ocrfix.resources import CORRUPTION_TABLES

MAX_RULE = 3
BITS = 21
"""A side of a rule is packed into one integer, its first symbol in the lowest bits."""
SYMBOL_MASK = (1 << BITS) - 1

RULE = np.dtype([("read", "i8"), ("printed", "i8"), ("p", "f8"), ("worth", "f8"), ("seen", "f8")])
"""``p`` is the probability that ``printed`` is read as ``read``, and ``seen`` how often that
happened. ``worth`` is ``p``, or less where ``printed`` is too rare to be expected anywhere.
"""

Rules = NDArray[np.void]
Confusion = tuple[str, str]
"""What was printed, and what was read."""


UNWRITABLE = re.compile(r"[^\S ]|[\ud800-\udfff]")
"""What no rule may print: white space other than a space, and halves of characters."""


def pack(text: str) -> int:
    return sum(ord(character) << (BITS * i) for i, character in enumerate(text))


def unpack(packed: int) -> str:
    points = (packed >> (BITS * i) & SYMBOL_MASK for i in range(MAX_RULE))
    return "".join(chr(point) for point in points if point)


def rules_of(entries: Mapping[Confusion, tuple[float, float, float]]) -> Rules:
    """Rules from confusions, each with its ``p``, ``worth`` and ``seen``."""
    rows = [
        (pack(read), pack(printed), *figures)
        for (printed, read), figures in entries.items()
        if max(len(printed), len(read)) <= MAX_RULE
        and printed != read
        and not UNWRITABLE.search(printed)
    ]
    describe("".join(printed + read for printed, read in entries))
    return np.array(sorted(rows), RULE)


def confusions_of(rules: Rules) -> dict[Confusion, tuple[float, float, float]]:
    return {(unpack(row[1]), unpack(row[0])): row[2:] for row in rules.tolist()}


def lookalikes() -> dict[Confusion, float]:
    """The built-in table of shapes that engines confuse."""
    return read_table(CORRUPTION_TABLES / "lookalikes.txt")


def lookalike_rules() -> Rules:
    return rules_of({confusion: (p, p, 0.0) for confusion, p in lookalikes().items()})
