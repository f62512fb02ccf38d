"""Artificial OCR errors, drawn from a confusion table (section 5.4.2)."""

import math
import random
from collections import defaultdict

from ocrfix.corpus.tables import DEFAULT_RATE, DEFAULT_TABLE, Confusions, in_both_cases, read_table
from ocrfix.errors import UsageError
from ocrfix.io.files import StrPath


def corrupt(
    text: str,
    table: StrPath | Confusions = DEFAULT_TABLE,
    *,
    rate: float = DEFAULT_RATE,
    seed: int = 0,
) -> str:
    """Misread each character that the table knows with probability ``rate``.

    The misreading is drawn in proportion to the table's chances. A seed gives the same text on
    every machine.
    """
    if not 0 <= rate <= 1:
        raise UsageError(f"the rate must lie between 0 and 1, not {rate}")
    confusions = in_both_cases(table if isinstance(table, dict) else read_table(table))
    by_first_character = defaultdict(list)
    for printed, read in sorted(confusions):
        by_first_character[printed[:1]].append((printed, read))
    generator = random.Random(seed)
    pieces, done, position = [], 0, 0
    while (position := position + _spared(generator, rate, len(text))) < len(text):
        options = by_first_character[text[position]] + by_first_character[""]
        options = [option for option in options if text.startswith(option[0], position)]
        if options and text[position] not in "\r\n":
            printed, read = generator.choices(options, [confusions[o] for o in options])[0]
            pieces += [text[done:position], read]
            done = position + len(printed)
        position = max(position + 1, done)
    return "".join(pieces) + text[done:]


def _spared(generator: random.Random, rate: float, length: int) -> int:
    """The number of characters before the next error: one draw an error, not one a character."""
    if rate in (0, 1):
        return 0 if rate else length
    return int(min(math.log1p(-generator.random()) / math.log1p(-rate), length))
