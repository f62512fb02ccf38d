"""The beam search against trying every rule at every place."""

import random

import numpy as np
import pytest

from ocrfix.correction.context.analysis import analyse
from ocrfix.correction.context.channel import channel_of
from ocrfix.correction.context.knowledge import Library, study
from ocrfix.correction.context.moves import GUESS
from ocrfix.edits import Line
from ocrfix.model.context.characters import decode
from ocrfix.model.context.rules import confusions_of, unpack
from ocrfix.model.context.stream import stream_of
from tests.context.texts import misread, prose


@pytest.fixture(scope="module")
def case(model):
    rng = random.Random(5)
    truth = " ".join(prose(rng, 20))
    stream = stream_of([Line(misread(truth, rng))])
    knowledge = study(Library(list(model.sources.values()), None), stream.symbols)
    analysis = analyse(stream, knowledge, channel_of(model.rules))
    bounds, symbols = analysis.readings.bounds, analysis.readings.symbols
    texts = [decode(symbols[bounds[r] : bounds[r + 1]]) for r in range(len(bounds) - 1)]
    return truth.split(), analysis, texts


def test_each_candidate_is_the_text_with_its_changes_made(case):
    _, analysis, texts = case
    readings, stream = analysis.readings, analysis.stream
    assert readings.n_candidates > 50
    for r in range(readings.n_originals, len(texts)):
        text, end = stream.text, stream.starts[readings.last[r] + 1]
        text = text[:end]
        for change in readings.changes[readings.change_bounds[r] : readings.change_bounds[r + 1]][
            ::-1
        ]:
            at, read, printed = (
                change["at"],
                unpack(int(change["read"])),
                unpack(int(change["printed"])),
            )
            assert text.startswith(read, at)
            text = text[:at] + printed + text[at + len(read) :]
            if change["rule"] != GUESS:
                assert (
                    change["p"]
                    == confusions_of(analysis.channel.rules[[change["rule"]]])[printed, read][0]
                )
        assert texts[r] == text[stream.starts[readings.first[r]] :]


def test_pruning_loses_few_true_readings_that_one_rule_reaches(case):
    truth, analysis, texts = case
    readings, rules = analysis.readings, confusions_of(analysis.channel.rules)
    found = []
    for token, (ocr, true) in enumerate(zip(analysis.stream.text.split(), truth, strict=True)):
        reachable = {
            ocr[:at] + printed + ocr[at + len(read) :]
            for printed, read in rules
            for at in range(len(ocr))
            if ocr.startswith(read, at)
        }
        if ocr != true and true in reachable:
            found.append(f"{true} " in [texts[r] for r in np.flatnonzero(readings.first == token)])
    assert len(found) > 40
    assert np.mean(found) > 0.97
