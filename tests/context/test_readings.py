"""What the corrector makes of other readings of the same pages."""

import math
import random
import re
import textwrap

import pytest
from rapidfuzz.distance import Levenshtein

from ocrfix.correction.context import ContextCorrector
from ocrfix.edits import REREAD, Reading
from ocrfix.model.context import ContextModel
from ocrfix.model.material import Material
from ocrfix.training.context import train_context
from tests.context.texts import PAGE, applied, lines_of, misread, prose

PIECES = [*"abehnstſf1,“æﬁ  \n", "the ", "-\n", "- ", "\n-\n", "a\u0364", "\n\n"]
SECOND_PAGE = PAGE.replace("the ", "tlie ", 3).replace("and", "aud").replace("was", "wus")
"""As an engine would read it, whose errors leave no word."""


def garbled(text, rng, swaps=("at", "oq", "ix", "lz", "d9"), rate=0.06):
    """As another engine would read it, with confusions that are in no table of look-alikes."""
    table = dict(swaps)
    return "".join(table[c] if c in table and rng.random() < rate else c for c in text)


def judged(corrector, text, *others):
    readings = [Reading(f"r{k}", lines_of(other)) for k, other in enumerate(others)]
    return corrector.correct(lines_of(text), readings)


def fused(corrector, text, *others):
    return applied(lines_of(text), judged(corrector, text, *others).edits)


def cut(ocr, result, truth):
    return 1 - Levenshtein.distance(result, truth) / Levenshtein.distance(ocr, truth)


@pytest.fixture(scope="module")
def bare():
    return ContextCorrector(None)


@pytest.fixture(scope="module")
def book():
    """The truth, and two engines' readings of it."""
    rng = random.Random(3)
    truth = "\n".join(textwrap.fill(passage, 60) for passage in prose(rng, 60))
    return truth, garbled(truth, rng), misread(truth, rng, 0.1)


@pytest.mark.parametrize("seed", range(150))
def test_any_readings_give_edits_that_fit_and_keep_the_lines(seed):
    rng = random.Random(seed)
    pieces = rng.choices(PIECES, k=rng.choice([0, 1, 3, 20, 80]))
    others = [
        "".join(p if rng.random() < 0.88 else rng.choice(["", "", *PIECES]) for p in pieces)
        for _ in range(rng.choice([1, 2]))
    ]
    text, eager = "".join(pieces), ContextCorrector(None, s=0, margin=-9)
    edits = judged(eager, text, *others).edits
    assert applied(lines_of(text), edits).count("\n") == text.count("\n")
    for edit in edits:
        assert not any("\n" in option or "\x01" in option for option in edit.candidates)
        assert len(edit.support) in (0, len(edit.candidates))


def test_a_second_engine_mends_what_the_text_alone_cannot(bare, book):
    truth, ocr, other = book
    alone, together = (1 - cut(ocr, fused(bare, ocr, *own), truth) for own in ([], [other]))
    assert together < min(alone / 2, 0.1)


def test_a_mixture_is_found_where_both_are_wrong(bare, book):
    (_, ocr, other), last = book, " and the Timbuktu was there"
    assert fused(bare, ocr + last.replace("i", "x"), other + last.replace("m", "rn")).endswith(last)


def test_other_line_ends_hyphens_order_and_headers_do_not_matter(bare, book):
    truth, ocr, other = book
    lines = textwrap.wrap(other, 45)
    lines = [*lines[100:], "THE RUNNING HEAD 17", *lines[:100]]
    other = "\n".join(lines).replace("morning", "morn-\ning")
    result = fused(bare, ocr, other)
    assert cut(ocr, result, truth) > 0.9 and result.count("\n") == ocr.count("\n")
    assert "17" not in result and "-" not in result


def test_the_document_keeps_its_conventions(english):
    text = (
        PAGE.replace("quiet", "„quiet“").replace("church", "Ba\u0364r").replace("steps,", "steps ,")
    )
    text = text.replace("stood", "ſtood").replace("fish", "Caesar")
    other = (
        SECOND_PAGE.replace("quiet", '"quiet"').replace("church", "Bär").replace("fish", "Cæsar")
    )
    assert fused(english, text, other.replace("small", "ſmall")) == text


def test_new_letters_are_written_in_the_documents_way(english):
    truth = PAGE.replace("quiet", "„quiet“").replace("stranger", "„stranger“")
    other = SECOND_PAGE.replace("quiet", '"quiet"').replace("stranger", '"ſtranger"')
    assert fused(english, truth.replace("„stranger", "wfltranger"), other) == truth


def test_specks_go_but_their_lines_stay(bare, book):
    _, ocr, other = book
    lines = ocr.split("\n")
    specked = "\n".join(line + ("-", "\n%", "")[min(k % 9, 2)] for k, line in enumerate(lines))
    result = fused(bare, specked, other)
    assert result.count("\n") == specked.count("\n")
    assert result.count("-") + result.count("%") < (specked.count("-") + specked.count("%")) / 5


@pytest.mark.parametrize(
    ("other", "reason"),
    [("", "no text"), (PAGE, "other pages"), (None, "may be a copy")],
)
def test_a_useless_reading_changes_nothing_and_is_named(bare, book, other, reason):
    verdict = judged(bare, book[1], book[1] if other is None else other)
    assert verdict.edits == judged(bare, book[1]).edits
    (notice,) = verdict.notices
    assert notice.startswith("the reading r0 went unused") and reason in notice


def test_garbage_and_missing_lines_do_no_harm(bare, book):
    truth, _, other = book
    rng, lines = random.Random(0), other.split("\n")
    lines[::3] = [garbled(line, rng, ("e#", "t;", "a1", "o,", "n'"), 0.8) for line in lines[::3]]
    del lines[::4]
    assert fused(bare, truth, "\n".join(lines)) == truth


@pytest.mark.parametrize("garbage", ["Cr7:r5------ +=", "w4ng.9' lF,it :e '; k.w'%.., +: r,W"])
def test_a_garbled_line_is_taken_from_another_engine(bare, book, garbage):
    truth, ocr, _ = book
    lines, others = ocr.split("\n"), misread(truth, random.Random(5), 0.1).split("\n")
    lines[50], others[50] = garbage, truth.split("\n")[50]
    assert fused(bare, "\n".join(lines), "\n".join(others)).split("\n")[50] == others[50]


def test_a_good_line_is_not_mixed_with_another_that_stands_in_its_place(bare, book):
    truth, _, other = book
    lines = other.split("\n")
    lines[50], lines[90] = lines[90], lines[50]
    assert fused(bare, truth, "\n".join(lines)) == truth


@pytest.mark.parametrize("seed", range(20))
def test_lines_in_another_order_are_not_written_into_a_clean_page(english, seed):
    text = PAGE.replace("dry.\n", "dry.\n7 1/2 s.\n").replace("school,\n", "school,\n-- mrs. ;\n")
    lines = SECOND_PAGE.split("\n")
    random.Random(seed).shuffle(lines)
    assert fused(english, text, "\n".join(lines)) == fused(english, text)


def test_the_columns_of_a_short_page_may_be_swapped(english):
    lines, text = SECOND_PAGE.splitlines(), PAGE.replace("baskets", "ba5k.ts")
    verdict = judged(english, text, "\n".join(lines[7:] + lines[:7]))
    assert not verdict.notices and applied(lines_of(text), verdict.edits) == PAGE


def test_a_garbled_word_that_the_reading_lacks_is_not_dropped(english):
    text = PAGE.replace("stranger", "s;r&nger")
    result = fused(english, text, SECOND_PAGE.replace("stranger ", ""))
    assert len(result.split()) == len(text.split())


def test_a_rewrite_does_not_fill_in_a_garbled_line_or_a_figure(english):
    lines = PAGE.replace("thirty", "15l.").split("\n")
    lines[3] = "Cr7:r5------ +="
    result = fused(english, "\n".join(lines), PAGE.replace("thirty", "151."))
    assert "15l." in result and len(result.split("\n")[3]) < 20


def test_on_a_single_page_the_scans_reading_mends_what_is_no_word(english):
    text = SECOND_PAGE.replace("time", "Gime").replace("listen", "bsten").replace("land", "hand")
    verdict = english.correct(lines_of(text), [Reading(REREAD + "eng", lines_of(PAGE))])
    assert applied(lines_of(text), verdict.edits) == PAGE


def test_a_reading_with_the_same_faults_does_not_protect_them(english):
    text = PAGE.replace("which", "wbich").replace("they", "tbey").replace("the s", "tbe s")
    assert fused(english, text) == PAGE
    assert fused(english, text, text.replace("doctor", "docfor")) == PAGE


def test_a_rewrite_mends_misreadings_but_adds_and_modernises_nothing(english):
    truth = PAGE.replace("show", "shew").replace("thirty", "30").replace("market", "markett")
    rewrite = PAGE.replace("thirty", "40").replace("dry.", "dry. All is well.")
    rewrite = rewrite.replace("small church", "very small church").replace("doctor", "physician")
    ocr = truth.replace("stranger", "s;r&nger").replace("baskets", "ba5k.ts")
    assert fused(english, ocr, rewrite) == truth


@pytest.mark.parametrize("later", [PAGE, SECOND_PAGE], ids=["rewrite", "scan of a later edition"])
def test_a_reading_in_todays_spelling_does_not_modernise(english, later):
    old = {"very": "uery", "evening": "euening", "lived": "liued", "family": "familie",
           "every": "euery", "until": "vntil", "above": "aboue", "thirty": "thirtie"}  # fmt: skip
    text = re.sub(r"\w+", lambda word: old.get(word[0], word[0]), PAGE)
    assert fused(english, text, later) == text


def test_the_report_names_the_readings_that_have_each_candidate(english):
    text = PAGE.replace("harbour", "harb0nr")
    (edit,) = (
        e
        for e in judged(english, text, SECOND_PAGE, text.replace("doctor", "docfor")).edits
        if e.changed
    )
    support = dict(zip(edit.candidates, edit.support, strict=True))
    assert (support["harbour"], support["harb0nr"]) == (("r0",), ("r1",))


def test_agreement_clears_doubt_and_dispute_raises_it(english):
    def doubted(text, *others):
        return {edit.ocr for edit in judged(english, text, *others).edits if edit.doubtful}

    text, other = (page.replace("doctor", "Vrbkin") for page in (PAGE, SECOND_PAGE))
    text = text.replace("which", "wbich").replace("they", "tbey")
    assert "Vrbkin," in doubted(text) and "boats" not in doubted(text)
    with_other = doubted(text, other.replace("boats", "boots"))
    assert "Vrbkin," not in with_other and "boats" in with_other


def test_more_imprecision_changes_less(book):
    _, ocr, other = book
    changed = [
        sum(edit.changed for edit in judged(ContextCorrector(None, s=s), ocr, other).edits)
        for s in (1, 1e4, math.inf)
    ]
    assert changed[0] > changed[1] >= changed[2] == 0


def test_protected_words_stay(book):
    truth, ocr, other = book
    wrong = set(ocr.split()) - set(truth.split())
    assert wrong <= set(fused(ContextCorrector(None, protect=wrong), ocr, other).split())


@pytest.fixture(scope="module")
def collection():
    """Pages of truth and of OCR, and another reading of every other one."""
    rng = random.Random(4)
    truths = ["\n".join(prose(rng, 4)) for _ in range(40)]
    pages = [garbled(truth, rng, rate=0.12) for truth in truths]
    readings = [[Reading("b", lines_of(misread(truth, rng)))] for truth in truths]
    readings[1::2] = [[] for _ in readings[1::2]]
    return truths, list(map(lines_of, pages)), readings


def test_pages_with_two_readings_teach_those_with_one(collection):
    truths, pages, readings = collection

    def left(model):
        verdicts = ContextCorrector(model).correct_each(pages[1::2])
        results = (applied(page, v.edits) for page, v in zip(pages[1::2], verdicts, strict=True))
        return sum(map(Levenshtein.distance, results, truths[1::2]))

    taught = train_context(documents=pages, readings=readings)
    assert left(taught) < left(train_context(documents=pages)) / 2


def test_what_was_learned_is_stored_and_can_be_derived_again(collection):
    _, pages, readings = collection
    model = train_context(documents=pages[::2], readings=readings[::2], all_compared=True)
    assert model.describe()["readings"] == {"b": pytest.approx(20 * 160, rel=0.01)}
    verdicts = ContextCorrector(model).correct_each(pages, readings)
    stored = ContextModel.from_arrays(model.to_arrays())
    for same in (stored, train_context(base=Material.unpack(model.material))):
        assert list(map(ContextCorrector(same).correct, pages, readings)) == verdicts
