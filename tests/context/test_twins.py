"""The compiled parts against slow, obvious versions."""

import math
from collections import Counter

import lightgbm
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ocrfix.correction.context.score.estimate import occurrences
from ocrfix.correction.context.sources.mixture import Mixture, source_probabilities
from ocrfix.correction.context.spans import around, nearby
from ocrfix.model.confusions import pack
from ocrfix.model.features import Features
from ocrfix.model.ngrams import NODE, build_ngrams, is_sound
from ocrfix.text.characters import TRAITS, encode
from ocrfix.text.counts import Counts, numbered, salted
from ocrfix.training.context import boosting

# "a", "!" and "á" share their lowest five bits, by which the trie finds a child.
texts = st.text("ab!á ж", min_size=1, max_size=60)
floats = st.floats(0, 1)


def kneser_ney(text, order, history, symbol):
    """Interpolated Kneser-Ney from its definition, by searching the text for every count."""

    def count(gram):
        places = [i for i in range(len(text)) if text.startswith(gram, i)]
        before = {text[i - 1] for i in places if i}
        return len(before) if len(gram) < order and before else len(places)

    p = 1 / len(set(text)) if symbol in text else 0.0
    for length in range(min(order - 1, len(history)) + 1):
        context = history[len(history) - length :]
        counts = {c: count(context + c) for c in set(text) if context + c in text}
        single = min(0.55 + 0.05 * length, 0.9)
        ceded = {c: single * {1: 1, 2: 1.55}.get(n, 2) for c, n in counts.items()}
        if counts:
            own = counts.get(symbol, 0) - ceded.get(symbol, 0)
            p = (own + sum(ceded.values()) * p) / sum(counts.values())
    return p


def probabilities(nodes, text):
    none = np.zeros(0, np.int64)
    mixture = Mixture(np.zeros(0, NODE), nodes, none, none > 0, np.ones(1), 0)
    out = np.empty((1, len(text)))
    source_probabilities(mixture, TRAITS, encode(text), np.zeros(1, np.int64), out)
    return out[0]


@given(texts, texts, st.integers(1, 6))
def test_the_trie_is_kneser_ney(text, other, order):
    nodes = build_ngrams(encode(text), order)
    expected = [kneser_ney(text, order, other[:i], c) for i, c in enumerate(other)]
    assert is_sound(nodes)
    np.testing.assert_allclose(probabilities(nodes, other), expected, rtol=1e-4)


def test_a_document_gives_a_word_no_credit_for_itself():
    def chance(text):
        nodes = build_ngrams(encode(text), 5, leave_one_out=True)
        return probabilities(nodes, " xyzzy ")[1:].prod()

    rest = " the yard by the zoo is next to the boxes " * 3
    assert chance(rest + "xyzzy ") < 3 * chance(rest + "yzxzy ")
    assert chance(rest + "xyzzy " * 3) > 100 * chance(rest + "xyzzy ")


@given(st.lists(st.integers(1, 30)), st.lists(st.integers(1, 40)))
def test_a_tally_counts(items, asked):
    def keys(numbers):
        return salted(np.array(numbers, np.uint64), 0)

    counts = Counts.of(keys(items)).compact()
    assert counts[keys(asked)].tolist() == [Counter(items)[item] for item in asked]
    assert numbered(keys(items)).tolist() == [items.index(item) for item in items]


@given(texts, st.lists(st.text("ab ж", max_size=3), min_size=1))
def test_occurrences(text, strings):
    expected = [sum(text.startswith(s, i) for i in range(len(text))) for s in strings]
    assert occurrences(encode(text), np.array([pack(s) for s in strings])).tolist() == expected


@given(st.lists(st.tuples(st.integers(0, 50), st.integers(0, 2), floats), min_size=3))
def test_nearby(items):
    items.sort()
    expected = [
        sum(
            value * math.exp(-abs(there - here) / 7)
            for j, (there, other, value) in enumerate(items)
            if j != i and other == group
        )
        for i, (here, group, _) in enumerate(items)
    ]
    place, group, values = map(np.array, zip(*items, strict=True))
    np.testing.assert_allclose(nearby(group, place, values, 7.0), expected, atol=1e-9)


@given(st.lists(floats, min_size=1))
def test_around(values):
    for i, mean in enumerate(around(np.array(values), 3.0, 0.5, 2.0)):
        weights = [math.exp(-abs(j - i) / 3) * (j != i) for j in range(len(values))]
        assert mean == pytest.approx((np.dot(weights, values) + 1) / (sum(weights) + 2))


def test_the_forest_predicts_as_lightgbm_does(monkeypatch):
    rng, boosters, train = np.random.default_rng(0), [], lightgbm.train
    monkeypatch.setattr(
        lightgbm, "train", lambda *args: boosters.append(train(*args)) or boosters[0]
    )
    rows = (rng.integers(-40, 40, (3000, 10)) / 4).astype(np.float32)
    # Between neighbouring float32 values, a threshold has to be rounded down.
    rows[:, 2] = np.float32(1) + rng.integers(0, 8, 3000) * np.finfo(np.float32).eps
    features = Features(tuple("abcdefghij"), rows)
    label = (rows[:, 0] * rows[:, 1] + (rows[:, 2] - 1) * 1e8 - 40 > rng.normal(size=3000)).astype(
        float
    )
    forest = boosting.boost(
        [boosting.Examples(features, label * 0, label, label * 0 + 1)], 30, 0.14
    )
    expected = boosters[0].predict(rows, raw_score=True)
    assert expected.std() > 0.05
    reordered = Features(features.names[::-1], features.rows[:, ::-1].copy())
    for table in (features, reordered):
        np.testing.assert_allclose(forest.predict(table), expected, atol=1e-5)
