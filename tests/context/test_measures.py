"""The measures and the ranker's table against the same things worked out on strings."""

import math
import random
from collections import Counter
from itertools import pairwise

import numpy as np
import pytest

from ocrfix.correction.context.analysis import analyse
from ocrfix.correction.context.channel import channel_of
from ocrfix.correction.context.knowledge import Library, study
from ocrfix.correction.context.mixture import LOOKAHEAD, P_FLOOR, source_probabilities
from ocrfix.correction.context.odds import WEIGHTS
from ocrfix.correction.context.ranking import candidate_features, token_features
from ocrfix.edits import Line
from ocrfix.model.context.characters import TRAITS, decode, encode
from ocrfix.model.context.stream import stream_of
from tests.context.texts import misread, prose


@pytest.fixture(scope="module", params=range(3))
def case(model, request):
    """A document of plain small words, and the text of each reading that is of that kind too."""
    rng = random.Random(request.param)
    text = misread(" ".join(prose(rng, 8)), rng, 0.1).lower().replace(".", "").replace("5", "z")
    stream = stream_of([Line(text)])
    knowledge = study(Library(list(model.sources.values()), None), stream.symbols)
    analysis = analyse(stream, knowledge, channel_of(model.rules))
    spelled = decode(analysis.readings.symbols)
    texts = [spelled[start:end] for start, end in pairwise(analysis.readings.bounds)]
    plain = [r for r, reading in enumerate(texts) if reading[:-1].isalpha() and reading.islower()]
    assert plain[-1] > analysis.readings.n_originals + 10
    return analysis, texts, plain


def test_a_reading_is_scored_between_the_drafts_of_its_neighbours(case):
    analysis, texts, plain = case
    readings, mixture = analysis.readings, analysis.knowledge.mixture
    drafts = [texts[r].lower() for r in readings.drafts]
    for r in plain:
        before = " " + "".join(drafts[: readings.first[r]])
        text = before + texts[r] + "".join(drafts[readings.last[r] + 1 :])[:LOOKAHEAD]
        table = np.empty((2, len(text)))
        source_probabilities(mixture, TRAITS, encode(text), np.zeros(2, np.int64), table)
        logs = np.log(mixture.weights @ table + P_FLOOR)[len(before) :]
        own, measures = logs[: len(texts[r])], analysis.measures[r]
        assert measures["letters"] == pytest.approx(own.sum(), abs=1e-3)
        assert measures["least_letter"] == pytest.approx(own.min(), abs=1e-3)
        assert measures["small"] == measures["length"] == len(texts[r]) - 1


def test_a_word_is_counted_everywhere_but_in_its_own_place(case, pairs):
    analysis, texts, plain = case
    readings, words = analysis.readings, analysis.stream.text.split()
    typed = " ".join(truth for _, truth in pairs).lower().replace(".", "").split()
    clean, clean_pairs, own_pairs = (
        Counter(typed),
        Counter(pairwise(typed)),
        Counter(pairwise(words)),
    )
    drafts = [texts[r].lower().replace(".", "").split() for r in readings.drafts]
    for r in plain:
        word, first, last = texts[r].strip(), readings.first[r], readings.last[r]
        elsewhere = (words[:first] + words[last + 1 :]).count(word)
        expected = {
            "least_clean": math.log1p(clean[word]),
            "least_document": math.log1p(elsewhere),
            "unknown": float(clean[word] + elsewhere == 0),
        }
        if first > 0 and last + 1 < len(words):
            left, right = (drafts[first - 1][-1], word), (word, drafts[last + 1][0])
            seen = [
                clean_pairs[pair] + max(own_pairs[pair] - (word == as_read), 0)
                for pair, as_read in ((left, words[first]), (right, words[last]))
            ]
            expected["pair_count"] = sum(map(math.log1p, seen))
        assert {name: analysis.measures[r][name] for name in expected} == pytest.approx(expected)


def test_each_column_of_the_rankers_table_holds_what_its_name_says(case, model):
    analysis, record = case[0], model.ranker.record
    readings, measures = analysis.readings, analysis.measures
    names, rows = candidate_features(analysis, record, token_features(analysis, record))
    now, was = measures[readings.candidates], measures[readings.original[readings.candidates]]
    first, last = readings.spans
    wrong = np.append(analysis.adapted.wrong, 0)
    expected = {name: analysis.terms[name] for name in WEIGHTS}
    for name in measures.dtype.names:
        expected |= {f"was_{name}": was[name], f"gain_{name}": now[name] - was[name]}
        expected |= {f"is_{name}": now[name]} if f"is_{name}" in names else {}
    expected |= {
        "wrong": wrong[first],
        "last_wrong": wrong[first - 1],
        "next_wrong": wrong[last + 1],
        "posterior": analysis.adapted.posterior,
        "n_rivals": np.bincount(first)[first],
    }
    assert len(set(names)) == len(names)
    for name, values in expected.items():
        np.testing.assert_allclose(rows[:, names.index(name)], values, 1e-5, 1e-6, err_msg=name)
