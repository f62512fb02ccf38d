"""Each document, and each section of a long one, is judged with its own other readings."""

import random
from io import BytesIO
from pathlib import Path

import pandas as pd
import pytest

import ocrfix
from ocrfix.documents import text_sections
from ocrfix.documents.readings import named_readings, pair_readings
from ocrfix.edits import Line, Reading
from ocrfix.pipeline.sections import with_readings
from tests.documents.pdfs import pdf_of
from tests.samples import EVAL_OCR, EVAL_TRUTH, alto, save

OCR, TRUTH = (path.read_text().splitlines() for path in (EVAL_OCR, EVAL_TRUTH))


def test_readings_are_paired_by_name_and_named_apart(cli):
    for name in ("in/1.xml", "in/sub/2.xml", "in/3.xml", "a/ocr/1.alto", "b/ocr/SUB/2.ocr.xml"):
        save(name, alto(name))
    save("a/ocr/1.txt", "text"), save("a/ocr/3.gt.txt", "truth"), save("a/ocr/3.txt", "three")
    paired = pair_readings("in", ["a/ocr", "b/ocr"])
    assert {
        path.as_posix(): [(file.name, file.load().lines[0].text) for file in files]
        for path, files in paired.items()
    } == {
        "in/1.xml": [("a/ocr", "a/ocr/1.alto")],
        "in/3.xml": [("a/ocr", "three")],
        "in/sub/2.xml": [("b/ocr", "b/ocr/SUB/2.ocr.xml")],
    }
    assert pair_readings("in/3.xml", "a/ocr")[Path("in/3.xml")][0].path.endswith("3.txt")
    assert named_readings({"mine": "a/ocr"}) == {"mine": "a/ocr"}


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ("in/1.txt --with absent", 1, "cannot read absent"),
        ("in/1.txt --with in/1.txt", 2, "the document itself"),
        ("in/1.txt --with other/1.txt --with ./other/1.txt", 2, "twice"),
        ("in/1.txt --with other/1.txt -o other/1.txt", 1, "also an input"),
        ("in/1.txt --with other -m reynaerde --method viterbi", 2, "context only"),
        ("in --with other -m reynaerde --method viterbi -o out", 2, "context only"),
        ("in --with other/1.txt -o out", 2, "need a folder"),
        ("in --with unrelated -o out", 1, "holds no other file"),
        ("in --with other -o other", 1, "also an input"),
        ("in --with other -o out --report other/1.txt", 1, "also an input"),
        ("in/1.txt --with other/1.txt --column a --column b", 2, "one --column at a time"),
        ("- --with -", 2, "standard input"),
        ("- --protect -", 2, "standard input"),
    ],
)
def test_refusals(cli, arguments, status, cause):
    save("in/1.txt", "one"), save("other/1.txt", "One"), save("unrelated/2.txt", "two")
    assert cause in cli("correct", *arguments.split(), status=status).stderr
    assert not Path("out").exists()
    assert Path("other/1.txt").read_text() == "One"


@pytest.mark.parametrize("cover", ["all", "some pages", "the end", "with a preface", "repeated"])
def test_each_section_gets_its_own_lines_of_a_reading_and_few_others(cover):
    rng = random.Random(1)
    lines = [" ".join(f"w{rng.randrange(500)}" for _ in range(10)) for _ in range(6000)]
    lines = lines[:70] * 86 if cover == "repeated" else lines
    numbers = [
        n
        for n in range(len(lines))
        if {"some pages": n // 30 % 10 == 3, "the end": n > 4200}.get(cover, True)
    ]
    other = [
        Line(" ".join(w[: rng.choice([2, *[9] * 9])] for w in lines[n].split())) for n in numbers
    ]
    number_of = {id(line): n for line, n in zip(other, numbers, strict=True)}
    preface = [Line("a preface " * 5)] * 2000 * (cover == "with a preface")
    sections = text_sections(BytesIO("\n".join(lines).encode()), "text", size=50_000)
    parts = list(with_readings(sections, [Reading("other", preface + other)]))
    assert len(parts) > 4
    start = 0
    for section, readings in parts:
        given = {number_of.get(id(line)) for r in readings for line in r.lines} - {None}
        own = set(numbers) & set(range(start, start := start + len(section.lines)))
        if cover == "repeated":
            assert {lines[n] for n in given} == set(lines)
        else:
            assert own <= given and len(given) <= len(own) + 70


def test_a_reading_in_memory_must_be_text():
    with pytest.raises(ocrfix.OcrfixError, match="must be a string"):
        ocrfix.correct("die", readings=Path("other.txt"))


def test_a_string_and_a_file_get_the_same_from_a_reading(cli):
    ocr, other = EVAL_OCR.read_text(), EVAL_TRUTH.read_text()
    result = ocrfix.correct(ocr, "reynaerde", readings={EVAL_TRUTH.name: other})
    options = "-m", "reynaerde", "--with", EVAL_TRUTH, "--report", "report"
    assert cli("correct", EVAL_OCR, *options).stdout == result.text
    assert result.text != ocrfix.correct(ocr, "reynaerde").text
    supports = [edit.support for edit in ocrfix.read_report("report")]
    assert supports == [edit.support for edit in result.edits]
    assert any((EVAL_TRUTH.name,) in support for support in supports)


def test_one_line_says_that_a_reading_went_unused(cli):
    other = save("other.txt", "It is a truth universally acknowledged\n" * 20)
    result = cli("correct", EVAL_OCR, "-m", "reynaerde", "--with", other)
    assert result.stdout == cli("correct", EVAL_OCR, "-m", "reynaerde").stdout
    assert result.stderr.count("the reading other.txt went unused") == 1


def test_a_column_takes_a_reading_as_its_rows_in_one_text_do(cli):
    pipeline = ocrfix.Pipeline("reynaerde")
    expected = pipeline.correct("\n".join(OCR), "\n".join(TRUTH)).text.split("\n")
    assert expected != pipeline.correct(OCR).text
    assert pipeline.correct(OCR, TRUTH).text == expected
    assert pipeline.correct(pd.Series(OCR), {"b": pd.Series(TRUTH)}).text.tolist() == expected

    save("in/a.csv", pd.DataFrame({"text": OCR, "note": "x"}).to_csv())
    save("other/a.jsonl", pd.DataFrame({"text": TRUTH}).to_json(orient="records", lines=True))
    options = "-m", "reynaerde", "--column", "text", "-j", 1, "-o", "out/"
    for document, other in [("in", "other"), ("in/a.csv", "other"), ("in/a.csv", EVAL_TRUTH)]:
        cli("correct", document, "--with", other, *options)
        assert pd.read_csv("out/a.csv")["text"].tolist() == expected
        Path("out/a.csv").unlink()


def test_a_pdf_takes_a_reading_and_is_one(cli):
    save("ocr.pdf", pdf_of([OCR[:10], OCR[10:]])), save("other.pdf", pdf_of([TRUTH]))

    def words(document, *more):
        return cli("correct", document, "-m", "reynaerde", "--to", "text", *more).stdout.split()

    expected = words(EVAL_OCR, "--with", EVAL_TRUTH)
    assert words("ocr.pdf", "--with", "other.pdf") == expected != words("ocr.pdf")


def test_evaluate_scores_what_correct_writes_with_a_reading(cli):
    given = EVAL_OCR.read_text(), EVAL_TRUTH.read_text()
    output = ocrfix.correct(given[0], "reynaerde", readings=given[1]).text
    expected = ocrfix.evaluate(*given, corrected=output).errors["character_errors_after"]
    assert expected < ocrfix.evaluate(*given, "reynaerde").errors["character_errors_after"]
    for sides, other in [((EVAL_OCR, EVAL_TRUTH), EVAL_TRUTH), ((OCR, TRUTH), TRUTH)]:
        assert (
            ocrfix.evaluate(*sides, "reynaerde", readings=other).errors["character_errors_after"]
            == expected
        )
