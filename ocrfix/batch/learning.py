"""The sample from which a collection without a model learns one.

The model is a function of the sample and the options. So it need not be kept: a digest of the
sample tells whether an output still stands, and the model is learned when one does not.
"""

import hashlib
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain

from ocrfix.batch.inventory import Inventory, Item
from ocrfix.documents import Document
from ocrfix.documents.loading import count_words
from ocrfix.documents.names import natural_order
from ocrfix.documents.order import ordered_lines
from ocrfix.edits import Line, Reading
from ocrfix.errors import InputError
from ocrfix.limits import MEGABYTE
from ocrfix.pipeline.correct import SAMPLE_WORDS
from ocrfix.pipeline.formats import Formats
from ocrfix.pipeline.matching import ReadingCursor

_SAMPLE_FILES = 10_000
_LEAST_SHARE = 20
"""A long document gives at most this part of the sample, if there are enough others."""

_LARGEST_SAMPLED = 50 * MEGABYTE
"""Markup is parsed whole, and here in the one process that must not die."""


@dataclass(frozen=True, slots=True)
class Sample:
    """Documents or their openings, in reading order, and the other readings of each.

    ``some_alone`` says that the collection has readings, though not for every document.
    """

    documents: list[Sequence[Line]]
    readings: list[list[Reading]]
    some_alone: bool

    def digest(self) -> str:
        digest = hashlib.sha256(bytes([self.some_alone]))
        for both in zip(self.documents, self.readings, strict=True):
            digest.update(ascii(both).encode())
        return digest.hexdigest()


def draw_sample(inventory: Inventory, formats: Formats) -> Sample:
    """Draw documents by lot until there are enough words, first those with other readings."""
    drawn = inventory.drawn(_SAMPLE_FILES)
    share = SAMPLE_WORDS // min(len(drawn), _LEAST_SHARE)
    taken, n_words = {}, 0
    for item in drawn:
        if n_words >= SAMPLE_WORDS:
            break
        if (
            item.size <= _LARGEST_SAMPLED
            or formats.columns
            or item.name.lower().endswith((".txt", ".pdf"))
        ):
            with suppress(InputError):  # It will be listed when its turn comes.
                lines = _first_lines(formats.sections(inventory.root / item.name), share)
                n_words += (own_words := count_words(lines))
                taken[item.name] = lines, _readings(item, lines, is_whole=own_words < share)
    ordered = [taken[name] for name in sorted(taken, key=natural_order)]
    documents, readings = [lines for lines, _ in ordered], [own for _, own in ordered]
    return Sample(documents, readings, any(readings) and inventory.has_one_without_readings())


def _first_lines(sections: Iterable[Document], n_words: int) -> Sequence[Line]:
    lines = []
    for line in chain.from_iterable(map(ordered_lines, sections)):
        lines.append(line)
        n_words -= len(line.text.split())
        if n_words <= 0:
            break
    return lines


def _readings(item: Item, lines: Sequence[Line], is_whole: bool) -> list[Reading]:
    readings = []
    for file in item.readings:
        with suppress(InputError):  # Its document's worker says why.
            cursor = ReadingCursor(file.lines)
            readings.append(Reading(file.name, (cursor.rest if is_whole else cursor.part)(lines)))
    return readings
