"""What `merge` guarantees to every proposer, and the nearest words against measuring them all."""

import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein

from ocrfix.correction.context import ContextCorrector
from ocrfix.correction.context.propose import proposers
from ocrfix.correction.context.propose.candidates import N_CANDIDATES, Proposal
from ocrfix.correction.context.propose.merge import merge
from ocrfix.correction.context.propose.nearest import WordIndex, nearest
from ocrfix.correction.context.sources.channel import GUESS, P_GUESS, Channel
from ocrfix.correction.context.sources.selection import Selector
from ocrfix.model.confusions import lookalike_table, lookalikes, unpack
from ocrfix.text.characters import decode, encode
from ocrfix.text.stream import stream_of, token_starts
from tests.context.texts import PAGE, applied, lines_of

CHANNEL = Channel(lookalike_table())


def merged(text, *proposals, sealed=()):
    stream = stream_of(lines_of(text))
    stream.seal(sealed)
    candidates, numbers = merge(stream, CHANNEL, [[Proposal(*p) for p in own] for own in proposals])
    rows = np.arange(candidates.n_originals, len(candidates.first))
    return candidates.as_written(stream, rows), [n.tolist() for n in numbers], candidates


def test_changes_get_the_probability_of_their_confusion_or_of_a_guess():
    changes = merged("a rnodxl", [(1, 1, "model")])[2].changes
    assert [(unpack(c["read"]), unpack(c["printed"])) for c in changes] == [("rn", "m"), ("x", "e")]
    assert changes["p"].tolist() == [lookalikes()["m", "rn"], P_GUESS]
    assert (changes["confusion"] == GUESS).tolist() == [False, True]


def test_twins_are_one_candidate_and_each_proposer_has_its_own_cap():
    many = [(1, 1, f"c{letter}t", odds) for odds, letter in enumerate("abdefgh", 1)]
    texts, numbers, _ = merged("tbe cxt", many, [(1, 1, "cut"), (1, 1, "cht"), (0, 0, "the")])
    assert texts == ["the", "cht", "cgt", "cft", "cet", "cdt", "cut"]
    assert numbers == [[-1, -1, *range(N_CANDIDATES, 0, -1)], [6, 1, 0]]


@pytest.mark.parametrize(
    ("text", "proposal", "expected"),
    [
        ("exarni-\nnatlon", (0, 0, "examination"), ["exami-\nnation"]),
        ("exami\nnation", (0, 1, "examination"), []),
        ("exami\nnation", (0, 1, "exami\x01nation"), ["exami-\nnation"]),
        ("exami nation", (0, 1, "examination"), ["examination"]),
        ("tbe\ncat", (0, 1, "the cat"), ["the\ncat"]),
        ("a\tb", (0, 1, "ab"), []),
        ("a-\nbc", (0, 0, "bc"), []),
        ("word", (0, 0, ""), []),
        ("word", (0, 0, "word"), []),
        ("ﬁsb", (0, 0, "fish"), ["ﬁsh"]),
        ("ﬁsh", (0, 0, "dish"), []),
    ],
)
def test_line_ends_and_written_characters_are_respected(text, proposal, expected):
    assert merged(text, [proposal])[0] == expected


def test_sealed_tokens_stay():
    proposals = [(1, 1, "the"), (0, 1, "atbe"), (1, 2, "tbecat"), (1, 1, "tbes"), (2, 2, "cut")]
    assert merged("a tbe cat", proposals, sealed=[1])[0] == ["cut"]


@given(st.text("abm -\n\tﬁ", min_size=1, max_size=30), st.integers())
def test_no_proposer_can_spoil_the_lines(text, seed):
    rng = random.Random(seed)

    def reckless(section):
        spans = [sorted(rng.choices(range(section.stream.n_tokens), k=2)) for _ in range(30)]
        return [Proposal(*span, "".join(rng.choices("abm -\n\0\1", k=4)), 99) for span in spans]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(proposers, "PROPOSERS", [reckless, *proposers.PROPOSERS])
        lines = lines_of(text)
        edits = ContextCorrector(None, margin=-50).correct(lines).edits
    assert all(edit.text == edit.text.strip() for edit in edits)
    assert [c for c in applied(lines, edits) if c in "\n\t\0\1"] == [c for c in text if c in "\n\t"]


def index(words):
    symbols = encode("".join(word + " " for word in words))
    starts = token_starts(symbols)
    return WordIndex.of(symbols, starts[:-1], starts[1:] - 1)


words = st.lists(st.text("abcá", min_size=3, max_size=12), min_size=1, max_size=40, unique=True)


@given(words, words)
def test_the_nearest_words_are_those_that_measuring_all_would_give(asked, known):
    expected = []
    for k, word in enumerate(asked):
        distances = [Levenshtein.distance(word, other) for other in known]
        least = min(*distances, len(word) // 3, 3)
        expected += [(k, word, w) for w, d in zip(known, distances, strict=True) if d == least][:2]
    assert sorted(nearest(index(asked), index(known))) == sorted(expected)


def test_words_three_edits_away_are_found_where_the_search_fails(monkeypatch):
    words = ["neighbourhood", "conversation", "understanding", "particularly", "circumstances"]
    garbled = [f"{word[:k]}qzx{word[k + 3 :]}" for word in words for k in (1, 4)]
    lines = lines_of(PAGE + " and the ".join(garbled))

    def found():
        section = Selector(None, "en").section(stream_of(lines))
        proposers.propose(section)
        return set(words) & set(decode(section.candidates.symbols).split())

    with_nearest = found()
    monkeypatch.setattr(proposers, "PROPOSERS", proposers.PROPOSERS[:1])
    assert found() < with_nearest
