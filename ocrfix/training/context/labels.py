"""Judge candidates against the truth."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cpdist

from ocrfix.correction.context.propose.candidates import Candidates
from ocrfix.text.characters import decode
from ocrfix.text.stream import Stream


def label(
    stream: Stream, candidates: Candidates, ocr: Sequence[str], truths: Sequence[str]
) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
    """How many character errors each row removes, and whether its words are all in the truth.

    The passages ``ocr``, as symbols, must make up the stream. Each row is compared
    between the nearest spaces that the OCR and the truth share.
    """
    truth = "".join(truths)
    matched = np.full(len(stream.symbols) + 1, -1)
    at = truth_at = 0
    for ocr_text, truth_text in zip(ocr, truths, strict=True):
        for block in Levenshtein.opcodes(ocr_text, truth_text).as_matching_blocks():
            matched[at + block.a + 1 : at + block.a + block.size + 1] = np.arange(
                truth_at + block.b + 1, truth_at + block.b + block.size + 1
            )
        at, truth_at = at + len(ocr_text), truth_at + len(truth_text)
        matched[at] = truth_at
    matched[0] = 0
    anchors = stream.starts[matched[stream.starts] >= 0]
    start, end = stream.starts[candidates.first], stream.starts[candidates.last + 1]
    left = anchors[np.searchsorted(anchors, start, "right") - 1]
    right = anchors[np.searchsorted(anchors, end)]
    spelled, bounds, text = decode(candidates.symbols), candidates.bounds.tolist(), stream.text
    own = [spelled[a:b] for a, b in pairwise(bounds)]
    windows = [
        text[a:b] + row_text + text[c:d]
        for a, b, row_text, c, d in zip(
            left.tolist(), start.tolist(), own, end.tolist(), right.tolist(), strict=True
        )
    ]
    true_windows = [
        truth[a:b] for a, b in zip(matched[left].tolist(), matched[right].tolist(), strict=True)
    ]
    errors = cpdist(windows, true_windows, scorer=Levenshtein.distance).astype(np.float64)
    exact = [f" {row_text}" in f" {true}" for row_text, true in zip(own, true_windows, strict=True)]
    return errors[candidates.original] - errors, np.array(exact, np.bool_)
