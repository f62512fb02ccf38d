"""The beam search against trying every confusion at every place."""

import random

import numpy as np
import pytest

from ocrfix.correction.context.sources.channel import GUESS
from ocrfix.correction.context.sources.selection import Selector
from ocrfix.correction.context.steps import BEFORE_RANKER, run
from ocrfix.edits import Line
from ocrfix.model.confusions import confusions_of, unpack
from ocrfix.text.characters import decode
from ocrfix.text.stream import stream_of
from tests.context.texts import misread, prose


@pytest.fixture(scope="module")
def case(model):
    rng = random.Random(5)
    truth = " ".join(prose(rng, 20))
    stream = stream_of([Line(misread(truth, rng))])
    run(BEFORE_RANKER, [section := Selector(model).section(stream)])
    bounds, symbols = section.candidates.bounds, section.candidates.symbols
    texts = [decode(symbols[bounds[r] : bounds[r + 1]]) for r in range(len(bounds) - 1)]
    return truth.split(), section, texts


def test_each_candidate_is_the_text_with_its_changes_made(case):
    _, section, texts = case
    candidates, stream = section.candidates, section.stream
    assert candidates.n_candidates > 50
    for r in range(candidates.n_originals, len(texts)):
        text, end = stream.text, stream.starts[candidates.last[r] + 1]
        text = text[:end]
        for change in candidates.changes[
            candidates.change_bounds[r] : candidates.change_bounds[r + 1]
        ][::-1]:
            at, read, printed = (
                change["at"],
                unpack(int(change["read"])),
                unpack(int(change["printed"])),
            )
            assert text.startswith(read, at)
            text = text[:at] + printed + text[at + len(read) :]
            if change["confusion"] != GUESS:
                assert (
                    change["p"]
                    == confusions_of(section.channel.table[[change["confusion"]]])[printed, read][0]
                )
        assert texts[r] == text[stream.starts[candidates.first[r]] :]


def test_pruning_loses_few_true_candidates_that_one_confusion_reaches(case):
    truth, section, texts = case
    candidates, confusions = section.candidates, confusions_of(section.channel.table)
    found = []
    for token, (ocr, true) in enumerate(zip(section.stream.text.split(), truth, strict=True)):
        reachable = {
            ocr[:at] + printed + ocr[at + len(read) :]
            for printed, read in confusions
            for at in range(len(ocr))
            if ocr.startswith(read, at)
        }
        if ocr != true and true in reachable:
            found.append(
                f"{true} " in [texts[r] for r in np.flatnonzero(candidates.first == token)]
            )
    assert len(found) > 40
    assert np.mean(found) > 0.97
