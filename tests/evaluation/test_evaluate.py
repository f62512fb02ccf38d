import io
import json
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import ocrfix
from ocrfix.documents.memory import texts_in_memory
from ocrfix.edits import Line
from ocrfix.evaluation.conventions import fold, fold_words
from ocrfix.evaluation.errors import ErrorCounts
from ocrfix.evaluation.words import delivered_words, output_words
from tests.samples import EVAL_OCR, EVAL_TRUTH, LETTERS, TRAIN_OCR, TRAIN_TRUTH, alto, jsonl, save

FILES = "--ocr", EVAL_OCR, "--truth", EVAL_TRUTH
OCR, TRUTH = EVAL_OCR.read_text(), EVAL_TRUTH.read_text()
ROWS = list(zip(OCR.splitlines(), TRUTH.splitlines(), strict=True))
COUNTS = ("words", "word_errors_before", "word_errors_after", "fixed", "broken")


@pytest.fixture(scope="module")
def letters():
    return ocrfix.Pipeline("reynaerde", method="maxihmm")


def counts(figures):
    return [figures[name] for name in COUNTS]


def test_splits_and_merges_are_counted():
    text = "ofthe king dom rnay eome"
    edits = [
        ocrfix.Edit(1, 0, 5, "ofthe", "of the"),
        ocrfix.Edit(1, 6, 14, "king dom", "kingdom"),
        ocrfix.Edit(1, 20, 24, "eome", "eome", doubtful=True),
    ]
    n, truth = ErrorCounts(), ["of", "the", "kingdom", "may", "come"]
    listed = n.add(text.split(), output_words([Line(text)], edits), truth)
    assert (n.fixed, n.broken, n.still_wrong, n.caught) == (3, 0, 2, 1)
    assert n.confusions_after == {("m", "rn"): 1, ("c", "e"): 1}
    assert listed == [(0, "fixed", "of"), (0, "fixed", "the"), (1, "fixed", "kingdom")]


def test_the_list_holds_the_words_that_a_direct_comparison_finds(cli):
    output = cli("correct", EVAL_OCR, *LETTERS).stdout
    expected = [
        ["fixed" if new == true else "broken", str(EVAL_OCR), number, old, new, true]
        for number, (row, written) in enumerate(zip(ROWS, output.splitlines(), strict=True), 1)
        for old, true, new in zip(*map(str.split, (*row, written)), strict=True)
        if old != new and true in (old, new)
    ]
    figures = json.loads(cli("evaluate", *FILES, *LETTERS, "--list", "--json").stdout)
    assert [list(change.values()) for change in figures["changes"]] == expected != []
    printed = cli("evaluate", *FILES, *LETTERS, "--list").stdout.splitlines()
    assert [row.split()[-3:] for row in printed[-len(expected) :]] == [e[3:] for e in expected]


def test_merged_words_are_listed_whole():
    ocr, truth = "the king dom of this world is in deed", "the kingdom of this world is in deed"
    listed = ocrfix.evaluate(ocr, truth, corrected="the kingdom of this world is indeed").changes
    assert listed[["result", "ocr", "text", "truth"]].to_numpy().tolist() == [
        ["fixed", "king dom", "kingdom", "kingdom"],
        ["broken", "in deed", "indeed", "in"],
        ["broken", "in deed", "indeed", "deed"],
    ]


def test_a_delivered_output_scores_as_the_run_that_made_it(cli):
    save("ocr/page.xml", alto(OCR)), save("truth/page.gt.txt", TRUTH)
    save("out/page.txt", " ".join(cli("correct", EVAL_OCR, *LETTERS).stdout.split()))
    folders = "--ocr", "ocr", "--truth", "truth", "--json", "--list"
    run = json.loads(cli("evaluate", *folders, *LETTERS).stdout)
    delivered = json.loads(cli("evaluate", *folders, "--corrected", "out").stdout)
    for name in (*COUNTS, "cer_after", "confusions", "changes"):
        assert delivered[name] == run[name]


@given(*[st.lists(st.sampled_from("abc"), min_size=n, max_size=12) for n in (1, 0)])
def test_no_delivered_word_is_lost_or_moved(ocr, written):
    words = delivered_words([Line(" ".join(ocr))], " ".join(written))
    assert [word.ocr for word in words] == ocr
    assert " ".join(word.text for word in words).split() == written


def test_text_that_an_output_dropped_counts_against_it():
    kept = "\n".join(TRUTH.splitlines()[:10])
    n = ocrfix.evaluate(TRUTH, TRUTH, corrected=kept).errors
    assert n["broken"] == n["word_errors_after"] == 200 - len(kept.split())


def test_pairs_and_text_in_memory_score_as_files_do(cli, letters):
    expected = counts(ocrfix.evaluate(EVAL_OCR, EVAL_TRUTH, letters).errors)
    save("pairs.jsonl", jsonl({"ocr": ocr, "truth": truth} for ocr, truth in ROWS))
    printed = cli("evaluate", "--pairs", "pairs.jsonl", *LETTERS, "--json").stdout
    assert counts(json.loads(printed)) == expected
    table = pd.DataFrame([*ROWS, (None, None)], columns=["OCR", "truth"], index=range(21, 0, -1))
    for arguments in (
        {"ocr": OCR, "truth": TRUTH},
        {"ocr": io.StringIO(OCR), "truth": io.StringIO(TRUTH)},
        {"ocr": OCR.split(), "truth": TRUTH.split()},
        {"ocr": table["OCR"], "truth": table["truth"]},
        {"ocr": table},
        {"pairs": table},
        {"pairs": iter(ROWS)},
    ):
        assert counts(ocrfix.evaluate(**arguments, pipeline=letters).errors) == expected
    output = save("out.txt", letters.correct(OCR).text)
    for corrected in (output, output.read_text().splitlines()):
        assert counts(ocrfix.evaluate(pairs=ROWS, corrected=corrected).errors) == expected


def test_a_text_is_not_taken_for_a_path_nor_a_path_for_a_text(cli):
    save("notes", "a file of other words"), save("my old scans", "a file")
    assert texts_in_memory(pd.Series(["notes", None])) == ["notes", ""]
    assert texts_in_memory("Tbe rnan walked borne.") == ["Tbe rnan walked borne."]
    for path in ("notes", "absent", "my old scans", "my old page.txt", "my old/scans here"):
        assert texts_in_memory(path) is None
    notes = pd.Series(["notes"])
    assert ocrfix.evaluate(notes, notes, corrected=["notes"]).errors["words"] == 1
    assert ocrfix.evaluate(["absent"], ["absent"], corrected=["absent"]).errors["words"] == 1
    with pytest.raises(ocrfix.OcrfixError, match="these lists name files"):
        ocrfix.evaluate(["notes"], ["notes"])
    failure = cli("evaluate", "--ocr", "no such page", "--truth", "no such page", status=1)
    assert "cannot read no such page" in failure.stderr


def test_conventions_are_errors_only_until_they_are_folded():
    ocr = "Er ſagte : „Die Maͤdchen ﬁnden den Gar⸗\nten ſchoͤn — nnd groß“ ,\nund ging davon."
    truth = 'Er sagte: "Die Mädchen finden den Garten schön - und groß", und ging davon.'
    output = ocr.replace("nnd", "und")
    assert ocrfix.evaluate(ocr, truth, corrected=output).errors["word_errors_after"] > 8
    folded = ocrfix.evaluate(ocr, truth, corrected=output, fold=True)
    assert counts(folded.errors) == [14, 1, 0, 1, 0]
    assert folded.changes.to_numpy().tolist() == [["fixed", "pair 1", 2, "nnd", "und", "und"]]


@given(*[st.text("aſ-,  \n", max_size=20).map("a".__add__)] * 2)
def test_folding_word_by_word_is_folding_the_whole(ocr, output):
    ocr, output = ("\n".join(" ".join(r.split()) for r in t.split("\n")) for t in (ocr, output))
    words = fold_words(delivered_words(list(map(Line, ocr.split("\n"))), output))
    assert [word.ocr for word in words] == fold(ocr).split()
    assert " ".join(word.text for word in words).split() == fold(output).split()


def test_the_dissertations_measures_are_for_its_methods_or_on_request(cli):
    assert "determinacy" in cli("evaluate", *FILES, *LETTERS).stdout
    delivered = "evaluate", *FILES, "--corrected", EVAL_TRUTH
    plain = cli(*delivered).stdout
    assert "determinacy" not in plain
    assert "Correction removed 100.0% of the character errors" in plain
    assert "determinacy" in cli(*delivered, "--sets").stdout


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ("--ocr ocr", 2, "give --ocr and --truth, or else --pairs"),
        ("--ocr ocr --truth truth --pairs p", 2, "give --ocr and --truth, or else --pairs"),
        ("--ocr ocr --truth truth --corrected out -s 0", 2, "takes no model option"),
        ("--ocr ocr --truth truth --corrected out", 1, "no corrected file for ocr/2.txt"),
        ("--pairs p --corrected out/1.txt", 1, "line for line"),
    ],
)
def test_bad_usage_is_named(cli, arguments, status, cause):
    for name in ("ocr/1", "ocr/2", "truth/1", "truth/2", "out/1"):
        save(f"{name}.txt", TRUTH)
    Path("p").write_text(jsonl([{"ocr": "a", "truth": "a"}]))
    assert cause in cli("evaluate", *arguments.split(), status=status).stderr


def test_tables_of_the_wrong_shape_are_named():
    with pytest.raises(ocrfix.OcrfixError, match="but it has 'text', 'gold'"):
        ocrfix.evaluate(pd.DataFrame({"text": ["a"], "gold": ["a"]}))
    with pytest.raises(ocrfix.OcrfixError, match="2 texts and the truth 1"):
        ocrfix.evaluate(["a", "b"], ["a"])
    with pytest.raises(ocrfix.OcrfixError, match="both as text in memory, or both as paths"):
        ocrfix.evaluate(OCR, EVAL_TRUTH)


def test_lines_are_compared_in_reading_order_and_listed_by_their_number(cli):
    blocks = [("a", "", "the rnan walked borne"), ("b", 'IDNEXT="a"', "when it was dark")]
    page = alto("").replace(
        '<TextBlock ID="b">\n</TextBlock>',
        "".join(
            f'<TextBlock ID="{name}" {link}><TextLine><String CONTENT="{text}"/></TextLine>'
            "</TextBlock>"
            for name, link, text in blocks
        ),
    )
    truth = save("truth", "when it was dark the man walked home")
    result = ocrfix.evaluate(save("ocr", page), truth, corrected=truth)
    assert counts(result.errors) == [8, 2, 0, 2, 0]
    assert result.changes["line"].tolist() == [1, 1]


def test_swapped_sides_are_noticed():
    assert not ocrfix.evaluate(TRAIN_OCR, TRAIN_TRUTH, corrected=TRAIN_OCR).notices
    assert "swapped" in ocrfix.evaluate(TRAIN_TRUTH, TRAIN_OCR, corrected=TRAIN_OCR).notices[0]


def test_another_reading_counts_as_it_does_in_correcting(cli):
    other = ocrfix.corrupt(TRAIN_TRUTH.read_text(), rate=0.03, seed=1)
    files, reading = ("--ocr", TRAIN_OCR, "--truth", TRAIN_TRUTH), ("--with", save("other", other))
    cli("correct", TRAIN_OCR, *reading, "-o", "out")
    alone, helped, delivered = (
        json.loads(cli("evaluate", *files, "--json", *more).stdout)
        for more in ((), reading, ("--corrected", "out"))
    )
    assert counts(helped) == counts(delivered)
    assert helped["fixed"] > alone["fixed"]
    in_memory = ocrfix.evaluate(TRAIN_OCR.read_text(), TRAIN_TRUTH.read_text(), readings=[other])
    assert counts(in_memory.errors) == counts(helped)
