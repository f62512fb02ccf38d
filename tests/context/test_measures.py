"""The measures and the ranker's table against the same things worked out on strings."""

import math
import random
from collections import Counter
from itertools import pairwise

import numpy as np
import pytest

from ocrfix.correction.context.features.blocks import CANDIDATE_BLOCKS, describe
from ocrfix.correction.context.score.weights import WEIGHTS
from ocrfix.correction.context.sources.mixture import LOOKAHEAD, P_FLOOR, source_probabilities
from ocrfix.correction.context.sources.selection import Selector
from ocrfix.correction.context.steps import BEFORE_RANKER, run
from ocrfix.edits import Line
from ocrfix.text.characters import TRAITS, decode, encode
from ocrfix.text.stream import stream_of
from tests.context.texts import misread, prose


@pytest.fixture(scope="module", params=range(3))
def case(model, request):
    """A document of plain small words, and the text of each row that is of that kind too."""
    rng = random.Random(request.param)
    text = misread(" ".join(prose(rng, 8)), rng, 0.1).lower().replace(".", "").replace("5", "z")
    stream = stream_of([Line(text)])
    run(BEFORE_RANKER, [section := Selector(model).section(stream)])
    spelled = decode(section.candidates.symbols)
    texts = [spelled[start:end] for start, end in pairwise(section.candidates.bounds)]
    plain = [r for r, row in enumerate(texts) if row[:-1].isalpha() and row.islower()]
    assert plain[-1] > section.candidates.n_originals + 10
    return section, texts, plain


def test_a_row_is_scored_between_the_drafts_of_its_neighbours(case):
    section, texts, plain = case
    candidates, mixture = section.candidates, section.language.mixture
    drafts = [texts[r].lower() for r in candidates.drafts]
    for r in plain:
        before = " " + "".join(drafts[: candidates.first[r]])
        text = before + texts[r] + "".join(drafts[candidates.last[r] + 1 :])[:LOOKAHEAD]
        table = np.empty((2, len(text)))
        source_probabilities(mixture, TRAITS, encode(text), np.zeros(2, np.int64), table)
        logs = np.log(mixture.weights @ table + P_FLOOR)[len(before) :]
        own, measures = logs[: len(texts[r])], section.measures[r]
        assert measures["letters"] == pytest.approx(own.sum(), abs=1e-3)
        assert measures["least_letter"] == pytest.approx(own.min(), abs=1e-3)
        assert measures["small"] == measures["length"] == len(texts[r]) - 1


def test_a_word_is_counted_everywhere_but_in_its_own_place(case, pairs):
    section, texts, plain = case
    candidates, words = section.candidates, section.stream.text.split()
    typed = " ".join(pair.truth for pair in pairs).lower().replace(".", "").split()
    clean, clean_pairs, own_pairs = (
        Counter(typed),
        Counter(pairwise(typed)),
        Counter(pairwise(words)),
    )
    drafts = [texts[r].lower().replace(".", "").split() for r in candidates.drafts]
    for r in plain:
        word, first, last = texts[r].strip(), candidates.first[r], candidates.last[r]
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
        assert {name: section.measures[r][name] for name in expected} == pytest.approx(expected)


def test_each_column_of_the_rankers_table_holds_what_its_name_says(case, model):
    section = case[0]
    candidates, measures = section.candidates, section.measures
    names, rows = describe(section, CANDIDATE_BLOCKS)
    now, was = measures[candidates.proposed], measures[candidates.original[candidates.proposed]]
    first, last = candidates.spans
    wrong = np.append(section.estimate.wrong, 0)
    expected = {name: section.terms[name] for name in WEIGHTS}
    for name in measures.dtype.names:
        expected |= {f"was_{name}": was[name], f"gain_{name}": now[name] - was[name]}
        expected |= {f"is_{name}": now[name]} if f"is_{name}" in names else {}
    expected |= {
        "wrong": wrong[first],
        "last_wrong": wrong[first - 1],
        "next_wrong": wrong[last + 1],
        "posterior": section.estimate.posterior,
        "n_rivals": np.bincount(first)[first],
    }
    assert len(set(names)) == len(names)
    for name, values in expected.items():
        np.testing.assert_allclose(rows[:, names.index(name)], values, 1e-5, 1e-6, err_msg=name)
