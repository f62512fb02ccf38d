"""Which readings are used, and which of them have each text."""

from collections.abc import Container, Iterable

import numpy as np

from ocrfix.arrays import Bools, Ints
from ocrfix.correction.context.readings.collation import Collation, collate
from ocrfix.correction.context.readings.misreadings import HAS_IT, compare
from ocrfix.correction.context.section import Section, once
from ocrfix.text.stream import Stream

_LEAST_MATCH = 0.2
"""Where less of the shorter text lines up, it may be a running head or chance."""


def useful_collations(
    stream: Stream, readings: Iterable[tuple[str, str]], known: Container[str]
) -> tuple[list[Collation], list[str]]:
    """Collate each named text with the stream. Also returns a notice for each that is left out."""
    collations, notices = [], []
    for name, text in readings:
        collation = collate(stream, name, [(0, len(stream.symbols), text)])
        if reason := why_useless(collation, text.count(" "), name in known):
            notices.append(f"the reading {name.removeprefix('reading ')} went unused: {reason}")
        else:
            collations.append(collation)
    return collations, notices


def why_useless(collation: Collation, n_tokens: int, is_known: bool = False) -> str | None:
    """A reading that ``is_known`` to differ elsewhere may agree with a whole page."""
    if not n_tokens:
        return "it has no text for the page"
    if collation.covered.sum() < _LEAST_MATCH * min(n_tokens, len(collation.covered)):
        return "it does not match the text, so it may be of other pages"
    if not (len(collation.first) or is_known):
        return "it differs nowhere from the text, so it may be a copy"
    return None


@once
def readings_with(section: Section) -> Bools:
    """Whether each reading has the text of each row: shape (n_readings, n_rows)."""
    candidates, n = section.candidates, section.candidates.n_originals
    otherwise = np.zeros((len(section.collations), candidates.n_tokens + 1), np.int64)
    otherwise[:, 1:] = [~c.covered | (c.dispute >= 0) for c in section.collations]
    running = otherwise.cumsum(axis=1)
    as_read = running[:, candidates.last[:n] + 1] == running[:, candidates.first[:n]]
    return np.hstack((as_read, compare(section).stance == HAS_IT))


def support_for(section: Section, rows: Ints) -> list[tuple[str, ...]]:
    """The names of the readings that have each of these rows; an empty list if there are none."""
    if not section.collations:
        return []
    support: list[tuple[str, ...]] = [()] * len(rows)
    for collation, has in zip(section.collations, readings_with(section)[:, rows], strict=True):
        for k in np.flatnonzero(has).tolist():
            support[k] += (collation.name,)
    return support
