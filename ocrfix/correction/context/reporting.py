"""Turn standing readings into edits on the lines of the document."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ocrfix.correction.context.analysis import Analysis
from ocrfix.correction.context.decision import Decision
from ocrfix.correction.context.spans import sums_by
from ocrfix.edits import Edit
from ocrfix.model.context.tally import Floats

LEAST_SHOWN = 0.003
"""A less likely reading is not worth a reader's glance."""

_LINE_BREAK = re.compile(r"(\s*\n\s*)")


def edits_for(
    analysis: Analysis, decision: Decision, score: Floats, doubtful: NDArray[np.bool_]
) -> Iterator[Edit]:
    """An edit for each changed or doubtful reading, in parts where it runs over a line end."""
    readings, stream = analysis.readings, analysis.stream
    (noted,) = (doubtful | (decision.standing >= readings.n_originals)).nonzero()
    standing = decision.standing[noted]
    starts = stream.origin[stream.starts[readings.first[standing]]]
    ends = stream.origin[stream.starts[readings.last[standing] + 1] - 1]
    lines = stream.line_starts.searchsorted(starts, "right")
    columns = lines, starts, ends, starts - stream.line_starts[lines - 1], doubtful[noted]
    rows = zip(
        *(column.tolist() for column in columns),
        score[noted].round(3).tolist(),
        _options(analysis, decision, standing),
        strict=True,
    )
    for line, start, end, column, doubt, chance, options in rows:
        ocr = stream.source[start:end]
        if "\n" in ocr:
            yield from _parts(line, column, ocr, options, doubt, chance)
        else:
            yield Edit(line, column, column + len(ocr), ocr, options[0], doubt, options, chance)


def _options(
    analysis: Analysis, decision: Decision, standing: NDArray[np.int64]
) -> list[tuple[str, ...]]:
    """For each standing reading, its text and then that of the others of its span, best first."""
    readings = analysis.readings
    place = np.full(len(readings.first), -1)
    place[readings.original[standing]] = np.arange(len(standing))
    chance = np.concatenate((np.zeros(readings.n_originals), decision.probability))
    chance[: readings.n_originals] = 1 - sums_by(readings.original, chance, readings.n_originals)
    chance[standing] = 2
    place = place[readings.original]
    as_read = np.arange(len(readings.first)) < readings.n_originals
    (shown,) = ((place >= 0) & (as_read | (chance >= LEAST_SHOWN))).nonzero()
    shown = shown[np.lexsort((-chance[shown], place[shown]))]
    texts = readings.as_written(analysis.stream, shown)
    edges = place[shown].searchsorted(np.arange(len(standing) + 1)).tolist()
    return [tuple(texts[a:b]) for a, b in pairwise(edges)]


def _parts(
    line: int, column: int, ocr: str, options: Sequence[str], doubtful: bool, score: float
) -> Iterator[Edit]:
    """The parts of a broken word. Their group is the number of the line where it starts."""
    group, pieces = line, _LINE_BREAK.split(ocr)
    split = [_LINE_BREAK.split(option) for option in options]
    for k in range(0, len(pieces), 2):
        texts = tuple(option[k] for option in split)
        yield Edit(
            line,
            column,
            column + len(pieces[k]),
            pieces[k],
            texts[0],
            doubtful,
            texts,
            score,
            group,
        )
        if k + 1 < len(pieces):
            line += pieces[k + 1].count("\n")
            column = len(pieces[k + 1].rpartition("\n")[2])
