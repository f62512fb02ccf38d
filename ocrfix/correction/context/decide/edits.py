"""Turn the chosen rows into edits on the lines of the document."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise, zip_longest

import numpy as np

from ocrfix.arrays import Bools, Floats, Ints
from ocrfix.correction.context.propose.candidates import Candidates
from ocrfix.correction.context.readings.support import support_for
from ocrfix.correction.context.section import Section
from ocrfix.edits import Edit
from ocrfix.text.stream import SEALED

LEAST_SCORE = 0.7
"""Text that is less likely than this to be right fits the model too badly to be trusted."""
LEAST_SHOWN = 0.003
"""A less likely candidate is not worth a reader's glance."""

_LEAST_KNOWN = 2
"""A word that no clean source has is known if the documents have it so often."""
_REACH = 500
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
    doubtful = judged & (decision.contested | (score < LEAST_SCORE) | _unknown(section))
    (noted,) = (doubtful | (decision.chosen >= candidates.n_originals)).nonzero()
    chosen = decision.chosen[noted]
    starts = stream.origin[stream.starts[candidates.first[chosen]]]
    ends = stream.origin[stream.starts[candidates.last[chosen] + 1] - 1]
    lines = stream.line_starts.searchsorted(starts, "right")
    columns = lines, starts, ends, starts - stream.line_starts[lines - 1], doubtful[noted]
    shown, edges = _shown(candidates, section.probability, chosen)
    texts = candidates.as_written(stream, shown)
    support = support_for(section, shown)
    is_composed = unicodedata.is_normalized("NFC", stream.source)
    rows = zip(
        *(column.tolist() for column in columns),
        score[noted].round(3).tolist(),
        pairwise(edges.tolist()),
        strict=True,
    )
    for line, start, end, column, doubt, chance, (low, high) in rows:
        ocr, options = stream.source[start:end], tuple(texts[low:high])
        if not is_composed and _is_decomposed(stream.source, start, end):
            options = tuple(unicodedata.normalize("NFD", option) for option in options)
        edit = Edit(
            line, column, column + len(ocr), ocr, options[0], doubt, options, chance,
            support=tuple(support[low:high]),
        )  # fmt: skip
        if "\n" in ocr:
            yield from _parts(edit)
        else:
            yield edit


def _unknown(section: Section) -> Bools:
    """Whether each chosen row is a change that still leaves a word which nobody knows."""
    chosen, profiled = section.decision.chosen, section.profiled
    # A mended token has been counted as its draft.
    elsewhere = np.expm1(section.measures["least_document"][chosen]).round()
    elsewhere -= profiled.mended[section.decision.first] if profiled else 0
    unlisted = section.measures["unlisted"][chosen] > 0
    return (chosen >= section.candidates.n_originals) & unlisted & (elsewhere < _LEAST_KNOWN)


def _is_decomposed(source: str, start: int, end: int) -> bool:
    """Whether a span and the text around it write their accents as separate characters."""
    near = source[max(start - _REACH, 0) : end + _REACH]
    apart, joined = (len(unicodedata.normalize(form, near)) for form in ("NFD", "NFC"))
    is_apart = unicodedata.is_normalized("NFD", source[start:end])
    return is_apart and apart - len(near) <= len(near) - joined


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


def _parts(whole: Edit) -> Iterator[Edit]:
    """The parts of a broken word. Their group is the number of the line where it starts."""
    line, start, rests = whole.line, whole.start, whole.candidates
    pieces = _LINE_BREAK.split(whole.ocr)
    for ocr, gap in zip_longest(pieces[::2], pieces[1::2], fillvalue="\n"):
        texts, _, rests = zip(*(rest.partition(gap) for rest in rests), strict=True)
        yield Edit(
            line, start, start + len(ocr), ocr, texts[0], whole.doubtful, texts, whole.score,
            whole.line, support=whole.support,
        )  # fmt: skip
        line, start = line + gap.count("\n"), len(gap.rpartition("\n")[2])
