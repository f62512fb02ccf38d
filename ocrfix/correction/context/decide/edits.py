"""Turn the chosen rows into edits on the lines of the document."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from ocrfix.arrays import Floats, Ints
from ocrfix.correction.context.propose.candidates import Candidates
from ocrfix.correction.context.section import Section
from ocrfix.edits import Edit
from ocrfix.text.stream import SEALED

LEAST_SCORE = 0.7
"""Text that is less likely than this to be right fits the model too badly to be trusted."""
LEAST_SHOWN = 0.003
"""A less likely candidate is not worth a reader's glance."""

_LINE_BREAK = re.compile(r"(\s*\n\s*)")


def edits_for(section: Section) -> Iterator[Edit]:
    """An edit for each changed or doubtful row, in parts where it runs over a line end."""
    candidates, stream, decision, score = (
        section.candidates,
        section.stream,
        section.decision,
        section.score,
    )
    judged = stream.freedom[stream.starts[decision.first]] != SEALED
    doubtful = judged & (decision.contested | (score < LEAST_SCORE))
    (noted,) = (doubtful | (decision.chosen >= candidates.n_originals)).nonzero()
    chosen = decision.chosen[noted]
    starts = stream.origin[stream.starts[candidates.first[chosen]]]
    ends = stream.origin[stream.starts[candidates.last[chosen] + 1] - 1]
    lines = stream.line_starts.searchsorted(starts, "right")
    columns = lines, starts, ends, starts - stream.line_starts[lines - 1], doubtful[noted]
    shown, edges = _shown(candidates, section.probability, chosen)
    texts = candidates.as_written(stream, shown)
    rows = zip(
        *(column.tolist() for column in columns),
        score[noted].round(3).tolist(),
        [tuple(texts[a:b]) for a, b in pairwise(edges.tolist())],
        strict=True,
    )
    for line, start, end, column, doubt, chance, options in rows:
        ocr = stream.source[start:end]
        if "\n" in ocr:
            yield from _parts(line, column, ocr, options, doubt, chance)
        else:
            yield Edit(line, column, column + len(ocr), ocr, options[0], doubt, options, chance)


def _shown(candidates: Candidates, probability: Floats, chosen: Ints) -> tuple[Ints, Ints]:
    """Each chosen row followed by the others of its span, best first, and where each run starts."""
    n, original = candidates.n_originals, candidates.original
    chance = np.concatenate((1 - np.bincount(original[n:], probability, n), probability))
    place = np.full(n, -1)
    place[original[chosen]], chance[chosen] = np.arange(len(chosen)), 2
    place, worthy = place[original], chance >= LEAST_SHOWN
    worthy[:n] = True
    (rows,) = (worthy & (place >= 0)).nonzero()
    rows = rows[np.lexsort((-chance[rows], place[rows]))]
    return rows, place[rows].searchsorted(np.arange(len(chosen) + 1))


def _parts(
    line: int, column: int, ocr: str, options: Sequence[str], doubtful: bool, score: float
) -> Iterator[Edit]:
    """The parts of a broken word. Their group is the number of the line where it starts."""
    group, pieces = line, _LINE_BREAK.split(ocr)
    split = [_LINE_BREAK.split(option) for option in options]
    for k in range(0, len(pieces), 2):
        texts = tuple(option[k] for option in split)
        end = column + len(pieces[k])
        yield Edit(line, column, end, pieces[k], texts[0], doubtful, texts, score, group)
        if k + 1 < len(pieces):
            line += pieces[k + 1].count("\n")
            column = len(pieces[k + 1].rpartition("\n")[2])
