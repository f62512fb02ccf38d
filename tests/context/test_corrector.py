"""What the context corrector promises, whatever it has learned."""

import math
import random
import re
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein

from ocrfix.correction.context import ContextCorrector
from ocrfix.edits import Line
from ocrfix.errors import UsageError
from ocrfix.model.material import Material
from ocrfix.text import stream
from ocrfix.text.alignment import Passage
from ocrfix.training.context import train_context
from tests.context.texts import PAGE, applied, corrected, lines_of, misread, prose

GREEK = str.maketrans("abcdefghijklmnopqrstuvwxyz", "αβψδεφγηιξκλμνοπϙρστθωϝχυζ")
NOISY = PAGE.replace("which", "wbich").replace("they", "tbey")
DUTCH = (
    "Het was stil in de haven en de boten lagen dicht bij elkaar onder de muur. Een paar mannen "
    "stonden op de trap te praten over het weer, terwijl de vrouwen hun manden naar de markt "
    "droegen. Het had die nacht geregend, maar de wind zat nu in het westen en de weg was droog."
)


@pytest.fixture(scope="module")
def book():
    rng = random.Random(2)
    truth = "\n".join(prose(rng, 100))
    return misread(truth, rng), truth


def cut(corrector, ocr, truth):
    return 1 - Levenshtein.distance(corrected(corrector, ocr), truth) / Levenshtein.distance(
        ocr, truth
    )


def test_pairs_mend_most_errors_and_spare_clean_text(model, book):
    assert model.ranker
    assert cut(ContextCorrector(model), *book) > 0.9
    assert corrected(ContextCorrector(model), book[1]) == book[1]


def test_text_is_mended_that_is_far_better_than_the_pairs(book):
    rng = random.Random(3)
    model = train_context(
        pairs=[Passage(misread(truth, rng, 0.3), truth) for truth in prose(rng, 150)]
    )
    assert cut(ContextCorrector(model), misread(book[1], rng, 0.015), book[1]) > 0.8


def test_any_script(pairs, book):
    greek = [Passage(*(s.lower().translate(GREEK) for s in (p.ocr, p.truth))) for p in pairs]
    ocr, truth = (side.lower().translate(GREEK) for side in book)
    assert cut(ContextCorrector(train_context(pairs=greek)), ocr, truth) > 0.9


def test_a_corpus_and_the_document(pairs, book):
    model = train_context(corpus=[pair.truth for pair in pairs], documents=[lines_of(book[0])])
    assert cut(ContextCorrector(model), *book) > 0.85
    assert {"printed": "m", "read": "rn"}.items() <= next(
        entry for entry in model.describe()["confusions"] if entry["read"] == "rn"
    ).items()


def test_the_document_alone(book):
    assert cut(ContextCorrector(None), *book) > 0.6


def test_a_page_gains_from_the_collection_that_it_is_part_of(book):
    page, truth = ("\n".join(side.split("\n")[:4]) for side in book)
    collection = ContextCorrector(train_context(documents=[lines_of(book[0])]))
    assert cut(collection, page, truth) > cut(ContextCorrector(None), page, truth) + 0.3


def test_a_base_adds_up_to_training_on_everything(model, pairs):
    added = train_context(pairs=pairs[60:], base=Material(pairs[:60])).to_arrays()
    assert {k: a.tobytes() for k, a in added.items()} == {
        k: a.tobytes() for k, a in model.to_arrays().items()
    }


def test_text_given_twice_is_counted_once(model, pairs):
    again = train_context(
        pairs=pairs, corpus=["\n".join(pair.truth for pair in pairs)], base=Material(pairs)
    )
    assert again.describe()["words"]["typed text"] == model.describe()["words"]["typed text"]
    assert again.describe()["words"].get("corpus", 0) < 10


def test_a_protected_compound_stays_with_a_suffix():
    corrector = ContextCorrector(None, language="en", protect=["tbe-wbich"])
    assert corrected(corrector, NOISY + "and tbe-wbich's own").endswith("tbe-wbich's own")


@pytest.mark.parametrize(
    "form", ["{}¹", "{}[2]", "{}(s)", "{}_the", "{}\u2010the", "the+{}*", "{}2"]
)
def test_a_protected_word_stays_whatever_stands_beside_it(english, form):
    protecting = ContextCorrector(None, language="en", protect=["bebind"])
    text = NOISY + f"and they stood {form.format('bebind')} door"
    assert corrected(protecting, text).endswith(f" {form.format('bebind')} door")
    unprotected = corrected(english, text).splitlines()[-1]
    assert "2 door" in unprotected if "2" in form[-1] else "behind" in unprotected


def test_text_without_spaces_gets_a_notice(english):
    assert "not judged" in english.correct([Line("中文" * 50)]).notices[0]


def test_more_imprecision_changes_less(model, book):
    lines = lines_of(book[0])
    changed = [
        sum(edit.changed for edit in ContextCorrector(model, s=s).correct(lines).edits)
        for s in (0, 1, 300, 30_000, math.inf)
    ]
    assert changed == sorted(changed, reverse=True)
    assert changed[1] > changed[3] and changed[-1] == 0
    with pytest.raises(UsageError):
        ContextCorrector(model, s=-1)


def test_protected_words_stay():
    corrector = ContextCorrector(None, language="en", protect=["WBICH"])
    assert corrected(corrector, NOISY) == PAGE.replace("which", "wbich")


def test_the_lexicon_is_evidence_and_a_source_of_candidates(english):
    text = NOISY + "They came from Qucnbnry to see the old shlp at sea."
    assert "ship" in corrected(english, text) and "Quenbury" not in corrected(english, text)
    listed = ContextCorrector(None, language="en", lexicon=["shlp", "Quenbury"])
    assert "from Quenbury to see the old shlp" in corrected(listed, text)


def test_a_reviewers_decision_is_followed():
    def with_decisions(reviewed):
        model = train_context(reviewed=reviewed, documents=[lines_of(NOISY)], language="en")
        return corrected(ContextCorrector(model), NOISY + "he had a bard life")

    assert with_decisions([("bard", "hard")] * 2).endswith("a hard life")
    assert with_decisions([("bard", "bard")] * 2).endswith("a bard life")


def test_a_few_decisions_are_not_taken_for_another_language():
    model = train_context(reviewed=[("wbich", "which"), ("harbonr", "harbour")])
    assert not ContextCorrector(model).correct(lines_of(NOISY)).notices


def test_a_model_of_another_language_is_set_aside(model):
    verdict = ContextCorrector(model).correct([Line(DUTCH)] * 2)
    assert not any(edit.changed for edit in verdict.edits)
    assert "another language" in verdict.notices[0]


def test_a_quotation_in_another_language_stays(english):
    assert corrected(english, NOISY.replace("\n\n", f"\n{DUTCH}\n")) == PAGE.replace(
        "\n\n", f"\n{DUTCH}\n"
    )


def test_an_unknown_language_lists_the_known_ones():
    with pytest.raises(UsageError, match=r"'xx'.* de el en "):
        ContextCorrector(None, language="xx")


def test_a_word_that_the_format_says_goes_on(english):
    stray = Line("17 natlon was long", locked=((0, 2),))
    lines = [*lines_of(NOISY), Line("and the exami", continues=True), stray]
    first, second = english.correct(lines).edits[-2:]
    assert (first.text, second.ocr, second.text) == ("exami", "natlon", "nation")
    assert first.group == second.group is not None


def test_characters_beside_a_change_are_written_as_they_came(english):
    text = NOISY + unicodedata.normalize("NFD", "the ﬁshermcn and tbe café")
    assert corrected(english, text).endswith("the ﬁshermen and the cafe\u0301")


def test_an_unsure_engine_makes_a_change_likelier(english):
    def chance_of_change(confidence):
        lines = [Line(line, (0.9, 0.95) * 10) for line in NOISY.split("\n")]
        lines.append(Line("we met tbem", (0.95, 0.95, confidence)))
        edit = english.correct(lines).edits[-1]
        assert edit.text == "them"
        return edit.score

    assert chance_of_change(0.3) > chance_of_change(0.99)


def test_a_long_line_is_corrected_in_sections(model, book, monkeypatch):
    monkeypatch.setattr(stream, "SECTION", 5000)
    ocr, truth = (side.replace("\n", " ") for side in book)
    assert cut(ContextCorrector(model), ocr, truth) > 0.9


PIECES = [
    *("tbe", "wbich", "rnorning", "harb", "our", "tovvn", "the", "and", "of", "12", "e\u0301"),
    *".,-—'Aßſﬁ\u0301ж中😀\n    \t\f\xa0\x01\x00\u200f",
    *("-\n", "- ", "¬\n\n"),
]


@pytest.fixture(scope="module")
def correctors(model, english):
    return [ContextCorrector(model, s=0), english, ContextCorrector(None)]


@settings(max_examples=300)
@given(
    st.lists(st.sampled_from(PIECES), max_size=40).map("".join), st.integers(0, 2), st.booleans()
)
def test_edits_fit_any_text(correctors, text, which, continues):
    lines = [Line(line, continues=continues) for line in text.split("\n")]
    edits = correctors[which].correct(lines).edits
    places = [(e.line, at) for e in edits for at in (e.start, e.end)]
    assert places == sorted(places)
    for edit in edits:
        around = f" {lines[edit.line - 1].text} "
        assert around[edit.start].isspace() and around[edit.end + 1].isspace()
        assert edit.text == edit.text.strip() != ""
        assert edit.candidates[0] == edit.text and 0 <= edit.score <= 1
        assert edit.changed or edit.doubtful or edit.group is not None
    odd_space = re.compile(r"\s{2,}|[^\S ]")
    assert odd_space.findall(applied(lines, edits)) == odd_space.findall(text)


@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=40).map("".join)), st.integers(0, 2))
def test_documents_side_by_side_are_judged_as_each_is_alone(correctors, texts, which):
    documents = list(map(lines_of, [*texts, NOISY, DUTCH, *texts]))
    assert correctors[which].correct_each(documents) == [*map(correctors[which].correct, documents)]


def test_groups_of_sections_may_end_inside_a_document(model, book, monkeypatch):
    monkeypatch.setattr(stream, "SECTION", 5000)
    documents = list(map(lines_of, [NOISY, book[0], "", book[0][:7000]]))
    expected = list(map(ContextCorrector(model).correct, documents))
    monkeypatch.setattr("ocrfix.correction.context.corrector._GROUP", 8000)
    assert ContextCorrector(model).correct_each(documents) == expected
    assert len(expected[1].edits) > 100
