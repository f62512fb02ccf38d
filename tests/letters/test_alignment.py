import json
import random
import textwrap
from itertools import combinations, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein

from ocrfix import corrupt
from ocrfix.text.alignment import Coverage, _longest_rising, align, word_pairs
from tests.samples import TRAIN_TRUTH

VOCABULARY = TRAIN_TRUTH.read_text().lower().split()


def prose(n_words, seed=0):
    return " ".join(random.Random(seed).choices(VOCABULARY, k=n_words))


def noisy(text, rate=0.06):
    return corrupt(text, "lookalikes", rate=rate)


def errors(alignment):
    pairs = [(p.ocr.replace("\n", " "), p.truth.replace("\n", " ")) for p in alignment.passages]
    return sum(Levenshtein.distance(*pair) for pair in pairs)


@pytest.mark.parametrize("rate", [0.02, 0.2])
def test_other_line_breaks_lose_nothing_and_add_no_errors(rate):
    truth = prose(5000)
    ocr = " ".join(noisy(truth, rate).split())
    wrapped = textwrap.fill(ocr, 47, break_on_hyphens=False, break_long_words=False)
    alignment = align(wrapped, textwrap.fill(truth, 80))
    assert alignment.coverage.stretches == 0
    assert " ".join(p.truth for p in alignment.passages).split() == truth.split()
    assert errors(alignment) <= 1.005 * Levenshtein.distance(ocr, truth)
    assert all("\n" in p.ocr and len(p.ocr) < 2000 for p in alignment.passages[:-1])


def test_stretches_on_one_side_only_are_left_out_and_counted():
    first, second, third = prose(900, 1), prose(900, 2), prose(900, 3)
    ocr = f"{noisy(first)} {prose(2000, 4)} {noisy(second)} {noisy(third)}"
    alignment = align(ocr, f"{first} {second} {prose(30, 5)} {third}")
    coverage = alignment.coverage
    assert coverage.stretches == 2
    assert coverage.ocr_left_out == pytest.approx(2000, abs=15)
    assert 30 <= coverage.truth_left_out <= 45
    assert errors(alignment) < 0.1 * len(first + second + third)


def test_a_few_typed_lines_are_found_in_a_book():
    page = prose(40, 1)
    alignment = align(noisy(f"{prose(9000, 2)} {page} {prose(9000, 3)}"), page)
    assert alignment.coverage.truth_left_out <= 4


def test_blocks_in_another_order_are_all_found():
    blocks = [prose(300, seed) for seed in range(4)]
    alignment = align(noisy(" ".join(blocks)), " ".join(reversed(blocks)))
    assert alignment.coverage.truth_left_out < 40


def test_text_that_repeats_is_aligned():
    truth = (prose(50) + "\n") * 300
    assert align(noisy(truth), truth).coverage.truth_left_out == 0


@pytest.mark.parametrize("n_words", [5, 100, 5000])
def test_unrelated_texts_do_not_align(n_words):
    coverage = align(prose(n_words, 1), prose(n_words, 2)).coverage
    assert coverage.truth_left_out > 0.95 * n_words


@pytest.mark.parametrize(("ocr", "truth"), [("rn", "m"), ("ofthe", "of the"), ("tbe", "THE")])
def test_short_records_survive(ocr, truth):
    assert [(p.ocr, p.truth) for p in align(ocr, truth).passages] == [(ocr, truth)]


@pytest.mark.parametrize(("length", "width"), [(1500, 23), (20_000, 30)])
def test_a_script_without_spaces_aligns_by_pages_or_by_lines(length, width):
    generator = random.Random(0)
    truth = "".join(chr(0x4E00 + generator.randrange(500)) for _ in range(length))
    ocr = "".join("口" if generator.random() < 0.03 else c for c in truth)
    assert align(textwrap.fill(ocr, width), textwrap.fill(truth, 30)).coverage.truth_left_out == 0


@given(st.text("ab İ\n\t", max_size=200), st.text("ab İ\n\t", max_size=200))
def test_every_word_is_in_a_passage_or_counted(ocr, truth):
    alignment = align(ocr, truth)
    for passage in alignment.passages:
        words = passage.ocr.split()
        assert words == ocr.split()[passage.first_word : passage.first_word + len(words)]
    kept = sum(len(p.truth.split()) for p in alignment.passages)
    assert kept + alignment.coverage.truth_left_out == len(truth.split())


@given(st.permutations(range(8)))
def test_the_chain_of_pins_is_as_long_as_any(order):
    def rises(chain):
        return all(a[0] < b[0] and a[1] < b[1] for a, b in pairwise(chain))

    matches = list(enumerate(order))
    longest = max(k for k in range(9) if any(map(rises, combinations(matches, k))))
    chain = _longest_rising(matches)
    assert rises(chain)
    assert len(chain) == longest


def test_words_that_were_split_or_joined_have_no_partner():
    ocr, truth = "tbe king dom ofthe rnoon", "the kingdom of the moon"
    assert word_pairs(ocr.split(), truth.split()) == [(0, 0), (4, 4)]


def test_real_records_survive_almost_whole(shared):
    for path in shared.glob("realocr/*/dev.jsonl"):
        total = Coverage()
        for record in map(json.loads, path.read_text(encoding="utf-8").split("\n")[:-1]):
            total.add(align(record["ocr"], record["truth"]).coverage)
        assert total.truth_left_out < 0.005 * total.truth_words
