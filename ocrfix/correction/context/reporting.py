"""Turn standing readings into edits on the lines of the document."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ocrfix.correction.context.analysis import Analysis
from ocrfix.correction.context.decision import Decision
from ocrfix.correction.context.mixture import Ints
from ocrfix.correction.context.proposals import Readings
from ocrfix.correction.context.search import N_CANDIDATES
from ocrfix.edits import Edit
from ocrfix.jit import kernel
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


def _options(analysis: Analysis, decision: Decision, standing: Ints) -> list[tuple[str, ...]]:
    """For each standing reading, its text and then that of the others of its span, best first."""
    shown, edges = _shown(analysis.readings, decision.probability, standing)
    texts = analysis.readings.as_written(analysis.stream, shown)
    return [tuple(texts[a:b]) for a, b in pairwise(edges.tolist())]


@kernel
def _shown(readings: Readings, probability: Floats, standing: Ints) -> tuple[Ints, Ints]:
    """The readings worth showing for each standing one, best first, and where each run starts."""
    n, original = readings.n_originals, readings.original
    place, chance = np.full(n, -1, np.int64), np.zeros(len(original))
    for c in range(len(probability)):
        chance[n + c] = probability[c]
        chance[original[n + c]] += probability[c]
    for r in range(n):
        chance[r] = 1 - chance[r]
    for i, r in enumerate(standing):
        place[original[r]], chance[r] = i, 2
    runs, sizes = np.empty((len(standing), N_CANDIDATES + 1), np.int64), np.zeros_like(standing)
    for r in range(len(original)):
        i = place[original[r]]
        if i >= 0 and (r < n or chance[r] >= LEAST_SHOWN):
            at = sizes[i]
            while at and chance[runs[i, at - 1]] < chance[r]:
                runs[i, at], at = runs[i, at - 1], at - 1
            runs[i, at], sizes[i] = r, sizes[i] + 1
    shown, edges = np.empty(runs.size, np.int64), np.zeros(len(standing) + 1, np.int64)
    for i, size in enumerate(sizes):
        edges[i + 1] = edges[i] + size
        for at in range(size):
            shown[edges[i] + at] = runs[i, at]
    return shown[: edges[-1]], edges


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
