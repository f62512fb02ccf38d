import math
import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ocrfix
from ocrfix.correction.letter import LetterCorrector
from ocrfix.edits import Line
from ocrfix.resources import CORPORA
from ocrfix.training.letters import count_texts
from tests.samples import EVAL_OCR, EVAL_TRUTH, TRAIN_TRUTH, read_jsonl, save

APPENDIX = read_jsonl(CORPORA / "appendix-a3.jsonl")
MODEL = ocrfix.load_model("reynaerde")
MAXIHMM = ocrfix.Pipeline(MODEL, method="maxihmm")


@pytest.mark.parametrize("method", ["maxihmm", "estihmm"])
def test_a_word_changes_only_if_its_printed_set_lacks_it(method):
    words = [record for record in APPENDIX if record["complete"]]
    text = "\n".join(record["ocr"] for record in words)
    edits = {edit.line: edit for edit in ocrfix.correct(text, MODEL, method=method).edits}
    for number, record in enumerate(words, 1):
        solutions = record[method]
        if solutions == [record["ocr"]]:
            assert number not in edits
            continue
        edit = edits[number]
        assert edit.changed == (record["ocr"] not in solutions)
        assert edit.doubtful == (len(solutions) > 1)
        assert {edit.text, *edit.candidates} <= set(solutions)
        assert len(set(edit.candidates)) == min(9, len(solutions))


def test_viterbi_writes_the_printed_best_reading():
    result = ocrfix.correct(EVAL_OCR.read_text(), MODEL, method="viterbi")
    assert result.text.split() == [record["best3"][0] for record in APPENDIX]


def test_the_score_is_higher_for_readings_that_are_right():
    text, truth = "\n".join(EVAL_OCR.read_text().split()), EVAL_TRUTH.read_text().split()
    scores = {True: [], False: []}
    for edit in MAXIHMM.correct(text).edits:
        scores[edit.text == truth[edit.line - 1]].append(edit.score)
    assert sum(scores[True]) / len(scores[True]) > sum(scores[False]) / len(scores[False]) + 0.1


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("“Bewaeht,”  bewaeht\t(BEWAEHT) 12.\r\n", "“Bewaent,”  bewaent\t(BEWAENT) 12.\r\n"),
        ("bewaeht/BewaeHt", "bewaent/BewaeNt"),
        ("bewaehté bewaehte\u0301 bewaeht2 שלום", "bewaehté bewaehte\u0301 bewaeht2 שלום"),
        ("ſhedaen ſprhc", "ghedaen ſprac"),
        ("bewa-\n\neht, die", "bewa-\n\nent, die"),
        ("die bewaeht-\n", "die bewaeht-\n"),
        ("bewaeht" * 2000, "bewaeht" * 2000),
    ],
)
def test_only_known_letters_change(text, expected):
    assert MAXIHMM.correct(text).text == expected


def test_a_word_that_the_format_breaks_is_judged_whole_around_locked_words():
    lines = [Line("die bewa", continues=True), Line("sprhc eht", locked=((0, 5),))]
    head, tail = MAXIHMM.corrector.correct(lines).edits
    assert (head.text, tail.text, tail.start) == ("bewa", "ent", 6)
    assert head.group == tail.group is not None


def test_protected_and_known_words_stay():
    options = {"method": "maxihmm", "protect": ["Bewaeht"], "lexicon": ["sprhc"]}
    assert ocrfix.correct("BEWAEHT, sprhc eeneh", MODEL, **options).text == "BEWAEHT, sprhc eenen"


def test_the_vacuous_model_changes_not_even_a_forbidden_pair(tmp_path):
    model = ocrfix.train(base=MODEL, forbid=save(tmp_path / "forbid", "QQ"))
    assert "QQ" not in ocrfix.correct("GQQD", model, method="maxihmm").text
    text = "GQQD " + EVAL_OCR.read_text()
    assert ocrfix.correct(text, model, method="maxihmm", s=math.inf).text == text


def test_more_imprecision_changes_fewer_words():
    results = [
        ocrfix.correct(EVAL_OCR.read_text(), MODEL, method="maxihmm", s=s) for s in (0, 1, 9)
    ]
    few, some, many = ({(e.line, e.start) for e in r.edits if e.changed} for r in results[::-1])
    assert few < some < many


def test_another_script(tmp_path):
    corpus = save(tmp_path / "corpus", "мама мыла раму " * 200)
    model = ocrfix.train(corpus, table=save(tmp_path / "table", "м:н а:о"))
    assert ocrfix.correct("Нама, рому!", model, method="maxihmm").text == "Мама, раму!"


@given(st.text("bewaehtQXſİé\u0301-¬ ,1\n\r\f", max_size=60))
def test_the_edits_account_for_the_output(text):
    result = MAXIHMM.correct(text)
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    for edit in reversed(result.edits):
        line = lines[edit.line - 1]
        assert line[edit.start : edit.end] == edit.ocr
        lines[edit.line - 1] = line[: edit.start] + edit.text + line[edit.end :]
    assert "\n".join(lines) == result.text.replace("\r\n", "\n").replace("\r", "\n")


def test_sections_are_numbered_as_one_document():
    from io import BytesIO

    from ocrfix.documents import text_sections

    text = "die bewa-\neht sprhc\n" * 40
    parts = list(MAXIHMM.correct_sections(text_sections(BytesIO(text.encode()), "text", size=100)))
    edits, whole = [edit for part in parts for edit in part.edits], MAXIHMM.correct(text).edits
    assert len(parts) > 3
    assert [replace(e, group=None) for e in edits] == [replace(e, group=None) for e in whole]
    assert len({edit.group for edit in edits} - {None}) == 40


def test_a_stray_letter_in_a_long_text_puts_no_word_in_doubt():
    text = TRAIN_TRUTH.read_text() * 20
    plain, stray = (count_texts([text + extra]) for extra in ("", " ΩΔ"))
    lines = list(map(Line, EVAL_OCR.read_text().splitlines()))
    assert LetterCorrector(stray).correct(lines) == LetterCorrector(plain).correct(lines)
    assert not LetterCorrector(stray).can_suggest("ΩΔ")
    assert LetterCorrector(stray, "viterbi").can_suggest("ΩΔ")
    assert LetterCorrector(count_texts(["DIE ΩΔ"])).can_suggest("ΩΔ")


@pytest.mark.parametrize("method", ["maxihmm", "estihmm", "viterbi"])
def test_a_protected_word_stays_whatever_clings_to_it(method):
    text = "bewaeht¹ bewaeht[2] bewaeht(s) Bewaeht_die bewaeht\u2010die “BEWAEHT’s” bewa-\neht die"
    result = ocrfix.correct(text, MODEL, method=method, protect=["bewaeht"]).text
    assert result.lower().replace("-\n", "").count("bewaeht") == 7
    assert ocrfix.correct(text, MODEL, method=method).text.lower().count("bewaent") == 5


@given(st.lists(st.text("bewaht \t\0\f\x1c\x85\xa0\u2003\U00010400,", max_size=20), max_size=4))
def test_a_word_is_found_between_any_white_space_and_judged_as_it_is_alone(texts):
    corrector = LetterCorrector(MODEL.letters)
    expected = [
        replace(edit, line=number, start=token.start(), end=token.end())
        for number, text in enumerate(texts, 1)
        for token in re.finditer(r"\S+", text)
        for edit in corrector.correct([Line(token[0])]).edits
    ]
    assert corrector.correct(list(map(Line, texts))).edits == expected
