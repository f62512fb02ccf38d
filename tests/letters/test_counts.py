import pytest

import ocrfix
from ocrfix.errors import InputError, ModelError
from ocrfix.training.letters import count_emissions, count_texts
from tests.samples import EVAL_OCR, EVAL_TRUTH, TRAIN_OCR, TRAIN_TRUTH, save


def test_the_counts_of_section_5_4_3():
    counts = ocrfix.load_model("reynaerde").letters
    assert (counts.marginal["A"], counts.marginal["H"], counts.marginal.total()) == (33, 109, 910)
    assert (counts.transition["AE"], counts.dense(counts.transition)[0].sum()) == (68, 244)
    assert (counts.emission["AH"], counts.dense(counts.emission)[0].sum()) == (11, 245)


def test_a_base_adds_to_the_new_counts():
    together = ocrfix.train(ocr=[TRAIN_OCR, EVAL_OCR], truth=[TRAIN_TRUTH, EVAL_TRUTH])
    assert (
        ocrfix.train(ocr=EVAL_OCR, truth=EVAL_TRUTH, base="reynaerde").letters == together.letters
    )


def test_words_of_unequal_length_give_the_letters_that_correspond():
    counts = count_emissions([("Tbe hovse, sttands", "The house, stands")])
    assert {pair: n for pair, n in counts.emission.items() if pair[0] != pair[1]} == {
        "HB": 1,
        "UV": 1,
    }
    assert sum(counts.emission.values()) == len("Thehousestands")


def test_a_table_gives_expected_counts(tmp_path):
    corpus, table = save(tmp_path / "corpus", "ab " * 10), save(tmp_path / "table", "A:HN")
    emission = ocrfix.train(corpus, table=table).letters.emission
    assert emission == pytest.approx({"AA": 9, "AH": 0.5, "AN": 0.5, "BB": 10})


def test_a_corpus_alone_uses_table_5_1():
    alone, tabled = ocrfix.train(TRAIN_TRUTH), ocrfix.train(TRAIN_TRUTH, table="dissertation")
    assert alone.letters.completed() == tabled.letters


def test_forbidding_a_seen_pair_names_it(tmp_path):
    with pytest.raises(InputError, match="cannot forbid AE:"):
        ocrfix.train(base="reynaerde", forbid=save(tmp_path / "forbid", "QQ ae"))


def test_an_alphabet_too_large_for_the_letter_model_is_refused():
    with pytest.raises(ModelError, match="300 letters"):
        count_texts(["".join(map(chr, range(0x4E00, 0x4E00 + 300)))]).hmm(1)
