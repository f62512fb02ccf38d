"""A document's sections: giving each its other readings, and joining their results."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, pairwise

from ocrfix.documents import Document
from ocrfix.documents.order import ordered_lines
from ocrfix.documents.readings import ReadingFile
from ocrfix.edits import Edit, Reading
from ocrfix.pipeline.matching import ReadingCursor
from ocrfix.pipeline.results import Correction

Part = tuple[Document, list[Reading]]
"""A section, and what the other readings have for it."""


def with_readings(
    sections: Iterable[Document], readings: Sequence[Reading | ReadingFile]
) -> Iterator[Part]:
    """Each section with the matching part of each reading that has one."""
    if not readings:
        yield from ((section, []) for section in sections)
        return
    cursors = {reading.name: ReadingCursor(reading.lines) for reading in readings}
    unused = set(cursors)
    for section, following in pairwise(chain(sections, [None])):
        assert section is not None
        parts = []
        for name, cursor in cursors.items():
            lines = (cursor.part if following else cursor.rest)(ordered_lines(section))
            if lines or (name in unused and not following):  # The corrector says why it is unused.
                parts.append(Reading(name, lines))
                unused.discard(name)
        yield section, parts


def numbered_throughout(corrections: Iterable[tuple[Correction, int]]) -> Iterator[Correction]:
    """Number lines and groups through a document, given each section's number of lines."""
    n_lines = n_groups = n_words = 0
    for correction, own_lines in corrections:
        if n_lines:
            edits = [_shifted(edit, n_lines, n_groups) for edit in correction.edits]
            correction = replace(correction, edits=edits)
        if n_words and not correction.words:
            correction = replace(correction, notices=())
        yield correction
        n_lines += own_lines
        n_words += correction.words
        n_groups = max([n_groups, *(e.group + 1 for e in correction.edits if e.group is not None)])


def _shifted(edit: Edit, n_lines: int, n_groups: int) -> Edit:
    line = edit.line + n_lines if edit.row is None else edit.line  # A cell counts its own lines.
    return replace(edit, line=line, group=None if edit.group is None else edit.group + n_groups)
