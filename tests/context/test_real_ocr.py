"""The promises on real OCR, for the smallest of the public sets."""

import json

import pytest
from rapidfuzz.distance import LCSseq, Levenshtein

from experiments.pairs import first_words
from ocrfix.correction.context import ContextCorrector
from ocrfix.text.alignment import Passage
from ocrfix.training.context import train_context
from tests.context.texts import corrected, lines_of


def read_pairs(path):
    records = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    return [(record["ocr"], record["truth"]) for record in records]


def passages(path):
    return [Passage(*pair) for pair in read_pairs(path)]


def words_right(text, truth):
    blocks = LCSseq.opcodes(text.split(), truth.split()).as_matching_blocks()
    return {block.b + i for block in blocks for i in range(block.size)}


@pytest.mark.parametrize(
    ("given", "least_cut", "most_broken"),
    [("pairs", 0.25, 0.01), ("language", 0.07, 0.005), ("nothing", 0.03, 0.005)],
)
def test_dutch(shared, given, least_cut, most_broken):
    folder = shared / "realocr" / "nl-icdar2019"
    model = train_context(pairs=passages(folder / "train.jsonl")) if given == "pairs" else None
    corrector = ContextCorrector(model, language="nl" if given == "language" else None)
    before, truth = zip(*read_pairs(folder / "dev.jsonl"), strict=True)
    after = corrected(corrector, "\n".join(before)).split("\n")
    errors = [sum(map(Levenshtein.distance, side, truth)) for side in (before, after)]
    was, now = (list(map(words_right, side, truth)) for side in (before, after))
    assert 1 - errors[1] / errors[0] > least_cut
    assert sum(map(len, map(set.difference, was, now))) < most_broken * sum(map(len, was))


def test_a_ranker_from_little_text_spares_numbers_and_names(shared):
    folder = shared / "realocr" / "en-icdar2017"
    corrector = ContextCorrector(train_context(pairs=passages(folder / "train.jsonl")[::8]))
    page = "\n".join(ocr for ocr, _ in read_pairs(folder / "dev.jsonl")[:8])
    for case in ("Mr. McAdam paid £1,024 in 1784,", "it rose by 3.5 in the year", "on 24/7 and"):
        assert corrected(corrector, f"{page}\n{case}\n{page[:200]}").split("\n")[8] == case


def test_a_common_word_is_not_taken_for_a_misreading_of_a_rare_one(shared):
    folder = shared / "realocr" / "fr-icdar2017"
    pairs = [Passage(*pair) for pair in first_words(read_pairs(folder / "train.jsonl"), 2000)]
    text = "\n".join(ocr for ocr, _ in read_pairs(folder / "dev.jsonl"))
    model = train_context(pairs=pairs, documents=[lines_of(text)])
    assert corrected(ContextCorrector(model), text).split().count("dé") < 20


def test_a_tesseract_page(shared, english):
    folder = shared / "formats" / "tesseract"
    ocr, truth = ((folder / name).read_text(encoding="utf-8") for name in ("page.txt", "truth.txt"))
    was, now = words_right(ocr, truth), words_right(corrected(english, ocr), truth)
    assert was <= now and len(now - was) >= 9


def test_reynaerde(cli):
    from ocrfix.resources import CORPORA

    output = cli("correct", CORPORA / "reynaerde-eval.ocr.txt", "-m", "reynaerde").stdout
    assert len(words_right(output, (CORPORA / "reynaerde-eval.truth.txt").read_text())) >= 155
