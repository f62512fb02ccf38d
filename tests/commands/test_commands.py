import json
import subprocess
import sys
from pathlib import Path

import pytest
from rapidfuzz.distance import Levenshtein

import ocrfix
from ocrfix.cli import COMMANDS
from tests.samples import (
    EVAL_OCR,
    EVAL_TRUTH,
    LETTERS,
    TRAIN_OCR,
    TRAIN_TRUTH,
    alto,
    jsonl,
    model_bytes,
    read_jsonl,
    save,
    tree,
)


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "ocrfix", "correct", "--help"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert " click" in imports
    assert not [name for name in ("numpy", "numba", "pandas", "regex") if name in imports]


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_help(cli, name):
    assert f"ocrfix {name}" in cli(name, "--help").stdout


def test_version(cli):
    assert cli("--version").stdout == f"ocrfix {ocrfix.__version__}\n"


@pytest.mark.parametrize("name", ocrfix.__all__)
def test_every_public_name_is_documented(name):
    assert getattr(ocrfix, name).__doc__


def test_standard_input_goes_to_standard_output(cli):
    assert cli("normalise", "-", stdin="Hi, die!\n").stdout == "HI DIE\n"
    assert cli("corrupt", "-", "--rate", 1, stdin="N\n").stdout in ("H\n", "M\n")
    text = "Hi bewaeht.\n" * 10_000  # Longer than the part that shows the format.
    assert cli("correct", "-", *LETTERS, stdin=text).stdout == text.replace("eht", "ent")


@pytest.mark.parametrize(
    ("encoding", "options"),
    [("utf-8-sig", ()), ("utf-16", ()), ("cp1252", ("--encoding", "cp1252"))],
)
def test_output_keeps_encoding_and_line_ends(cli, encoding, options):
    save("in.txt", "café bewaeht\r\n\r\ndie", encoding)
    cli("correct", "in.txt", *LETTERS, *options, "-o", "out.txt")
    assert Path("out.txt").read_bytes() == "café bewaent\r\n\r\ndie".encode(encoding)
    cli("normalise", "in.txt", *options, "-o", "out.txt")
    assert Path("out.txt").read_bytes() == "CAFÉ BEWAEHT\r\n\r\nDIE".encode(encoding)


@pytest.mark.parametrize("method", ["context", "maxihmm"])
@pytest.mark.parametrize("form", [str, alto])
def test_applying_a_report_gives_what_correct_wrote(cli, method, form):
    document = save("in", form(EVAL_OCR.read_text()))
    cli("correct", "in", "-m", "reynaerde", "--method", method, "-o", "out", "--report", "report")
    keys = ("line", "start", "end", "ocr", "text")
    save("bare", jsonl({key: entry[key] for key in keys} for entry in read_jsonl("report")[::-1]))
    assert (
        cli("apply", "in", "bare").stdout_bytes == Path("out").read_bytes() != document.read_bytes()
    )


def test_apply_reaches_the_later_sections_of_a_long_text(cli):
    save("in.txt", ("." * 999 + "\n") * 5000 + "tbe\n")
    save("report", jsonl([{"line": 5001, "start": 0, "end": 3, "ocr": "tbe", "text": "the"}]))
    assert cli("apply", "in.txt", "report").stdout.endswith(".\nthe\n")


def test_an_empty_page_passes_with_a_notice(cli):
    result = cli("correct", save("in.txt", "\n"), *LETTERS)
    assert result.stdout == "\n"
    assert "no text" in result.stderr


def test_one_file_into_a_folder(cli):
    cli("correct", save("in.txt", "bewaeht"), *LETTERS, "-o", "new/")
    assert tree("new") == {"in.txt": b"bewaent"}
    again = "correct", save("in.txt", "so bewaeht"), *LETTERS, "-o", "new"
    cli(*again)
    assert tree("new") == {"in.txt": b"so bewaent"}
    decision = {"line": 1, "start": 0, "end": 2, "ocr": "so", "text": "to"}
    cli("apply", "in.txt", save("decisions", jsonl([decision])), "-o", "new")
    assert "--overwrite" in cli(*again, status=1).stderr
    assert tree("new") == {"in.txt": b"to bewaeht"}
    cli(*again, "--overwrite")
    assert tree("new") == {"in.txt": b"so bewaent"}


def test_a_file_that_the_shell_appends_to_is_not_replaced(tmp_path):
    command = [sys.executable, "-m", "ocrfix", "normalise", "-", "-o", "/dev/stdout"]
    with save(tmp_path / "log", "old\n").open("a") as log:
        subprocess.run(command, input=b"new\n", stdout=log, check=True)
    assert (tmp_path / "log").read_text() == "old\nNEW\n"


def test_suggest_keeps_case_and_punctuation_and_says_what_it_cannot_judge(cli):
    result = cli("suggest", "(Bewaeht),", "café", "-m", "reynaerde")
    assert result.stdout == "(Bewaeht),: (Bewaent),\ncafé: café\n"
    assert "'café' is not judged" in result.stderr


def test_protect_and_lexicon_files(cli):
    options = ("--protect", save("protect", "bewaeht\n"), "--lexicon", save("lexicon", "sprhc\n"))
    result = cli("correct", "-", *LETTERS, *options, stdin="bewaeht sprhc eeneh")
    assert result.stdout == "bewaeht sprhc eenen"


def test_every_way_to_give_pairs_counts_the_same_letters(cli):
    sides = TRAIN_OCR.read_text(), TRAIN_TRUTH.read_text()
    lines = list(zip(*map(str.splitlines, sides), strict=True))
    save("pairs.jsonl", jsonl({"ocr": ocr, "truth": truth} for ocr, truth in lines))
    for i, (ocr, truth) in enumerate(lines):
        save(f"ocr/{i}.xml", alto(ocr)), save(f"truth/{i}.gt.txt", truth)
        save(f"both/{i}.txt", ocr), save(f"both/{i}.gt.txt", truth)
    ways = [
        {"pairs": "pairs.jsonl"},
        {"pairs": lines},
        {"pairs": read_jsonl("pairs.jsonl")},
        {"ocr": "ocr", "truth": "truth"},
        {"ocr": "both", "truth": "both"},
        {"ocr": save("ocr.xml", alto(sides[0])), "truth": save("one", " ".join(sides[1].split()))},
    ]
    for way in ways:
        assert ocrfix.train(**way).letters == ocrfix.load_model("reynaerde").letters


def test_a_pair_that_is_no_text_is_named():
    with pytest.raises(ocrfix.OcrfixError, match=r"expected text.* 2.5"):
        ocrfix.train(pairs=[("tbe", 2.5)])


def test_a_lone_glob_is_not_taken_letter_by_letter(tmp_path):
    save(tmp_path / "a.ocr", "DIE"), save(tmp_path / "notes.md", "XYZ")
    assert ocrfix.train(tmp_path, include="*.ocr").letters.alphabet == "DEI"


def test_train_says_what_it_left_out_and_info_what_it_learned(cli):
    save("truth.txt", TRAIN_TRUTH.read_text() + "FINIS " * 20)
    result = cli("train", "--ocr", TRAIN_OCR, "--truth", "truth.txt", "-o", "model")
    assert "left out 1 stretch" in result.stderr
    assert 905 <= json.loads(cli("info", "model", "--json").stdout)["letters"]["words"] <= 910
    assert "truth 'E', ocr 'F'" in cli("info", "model").stdout


def test_only_decisions_are_learned_from_a_review(cli):
    entry = {"line": 1, "start": 0, "end": 3, "ocr": "DLE", "text": "ÞIE", "reviewed": True}
    guess = {"line": 3, "start": 0, "end": 3, "ocr": "HEM", "text": "ЖEM"}
    save("in.txt", "DLE\nDAT SI\nHEM\n"), save("report", jsonl([entry, guess]))
    cli("train", "--base", "reynaerde", "--reviewed", "in.txt", "report", "-o", "model")
    assert ocrfix.load_model("model").letters.alphabet[26:] == "Þ"


def test_evaluate_agrees_with_a_direct_count(cli):
    output = cli("correct", EVAL_OCR, *LETTERS).stdout
    ocr, after, truth = EVAL_OCR.read_text().split(), output.split(), EVAL_TRUTH.read_text().split()
    result = cli("evaluate", "--ocr", EVAL_OCR, "--truth", EVAL_TRUTH, *LETTERS, "--json")
    figures, triples = json.loads(result.stdout), list(zip(ocr, after, truth, strict=True))
    assert figures["wer_before"] == 77 / 200
    assert figures["fixed"] == sum(old != new == true for old, new, true in triples)
    assert figures["broken"] == sum(new != old == true for old, new, true in triples)
    assert figures["character_errors_after"] == Levenshtein.distance(
        " ".join(after), " ".join(truth)
    )
    assert figures["sets"]["determinate"] == {"total": 141, "ocr_right": 108, "ocr_wrong": 33}
    assert figures["confusions"][0]["before"] == "".join(
        a + b + " " for a, b in zip("".join(truth), "".join(ocr), strict=True)
    ).count(figures["confusions"][0]["truth"] + figures["confusions"][0]["ocr"])


@pytest.mark.parametrize("option", ["--protect", "--lexicon"])
def test_evaluate_counts_a_kept_word_as_its_own_only_reading(cli, option):
    kept = option, save("kept", "\n".join(EVAL_OCR.read_text().lower().split()))
    result = cli("evaluate", "--ocr", EVAL_OCR, "--truth", EVAL_TRUTH, *LETTERS, *kept, "--json")
    sets = json.loads(result.stdout)["sets"]
    assert sets["determinate"] == sets["words"]
    as_read = {"total": 123, "ocr_right": 123, "ocr_wrong": 0}
    assert sets["single_right"] == sets["best3_right"] == as_read


def test_evaluate_takes_markup_and_folders_with_the_default_corrector(cli):
    save("ocr/page.xml", alto(EVAL_OCR.read_text())), save("ocr/alone.xml", alto("DIE"))
    save("truth/page.txt", " ".join(EVAL_TRUTH.read_text().split()))
    result = cli("evaluate", "--ocr", "ocr", "--truth", "truth", "-m", "reynaerde")
    assert "left out 1 of 2 files" in result.stderr
    assert (
        result.stdout
        == cli("evaluate", "--ocr", EVAL_OCR, "--truth", EVAL_TRUTH, "-m", "reynaerde").stdout
    )


@pytest.mark.parametrize(
    ("command", "status", "cause"),
    [
        ("correct absent -o out", 1, "cannot read absent: No such file"),
        ("correct latin -o out", 1, "--encoding"),
        ("correct binary -o out", 1, "binary"),
        ("correct good -m absent -o out", 1, "cannot read absent"),
        ("correct good -m good -o out", 1, "not an ocrfix model"),
        ("correct good -m cut -o out", 1, "damaged"),
        ("correct good -s -1 -o out", 2, "-s must be 0 or more"),
        ("correct good -s nan -o out", 2, "-s must be 0 or more"),
        ("correct good -s much", 2, "'much'"),
        ("correct good --method maxihmm", 2, "needs a model"),
        ("correct good -m reynaerde --method viterbi -s 1", 2, "takes no -s"),
        ("correct good --encoding klingon", 2, "unknown encoding"),
        ("correct good --encoding hex", 2, "unknown encoding"),
        ("correct good --protect empty", 1, "no words"),
        ("correct good -o good", 1, "also an input"),
        ("correct good -o link", 1, "also an input"),
        ("correct good -o out --report out", 1, "two results"),
        ("correct good --protect other --report other", 1, "also an input"),
        ("correct good -o out --report absent/report", 1, "cannot write absent/report"),
        ("correct good -o absent/out --report report", 1, "cannot write absent/out"),
        ("correct good other", 2, "output folder"),
        ("correct good other -o .", 1, "also the input"),
        ("normalise empty -o out", 1, "empty"),
        ("normalise good -o link", 1, "also an input"),
        ("corrupt good --rate 2", 2, "between 0 and 1"),
        ("corrupt good --table good", 1, "no confusions"),
        ("train -o out", 2, "nothing to train on"),
        ("train empty -o out", 1, "empty"),
        ("train good -o link", 1, "also an input"),
        ("train good -o absent/out", 1, "no folder absent"),
        ("train --ocr good --truth link -o out", 2, "both the OCR and the truth"),
        ("train --ocr good -o out", 2, "--truth"),
        ("train --ocr good --truth other -o out", 1, "do not match"),
        ("train --pairs good -o out", 1, "line 1: not JSON"),
        ("train --pairs empty -o out", 1, "empty"),
        ("train --base reynaerde --reviewed good empty -o out", 1, "no decisions"),
        ("evaluate --ocr good --truth other", 1, "do not match"),
        ("evaluate --ocr good --truth empty", 1, "empty is empty"),
        ("apply other misfit -o out", 1, "does not fit other, line 1"),
        ("suggest DIE -m reynaerde --limit 0", 2, "at least 1"),
        ("info empty", 1, "not an ocrfix model"),
    ],
)
def test_bad_input_gets_one_line_and_leaves_nothing(cli, command, status, cause):
    (
        save("good", "Willem die vele bouke maecte\n"),
        save("other", "It is a truth universally known\n"),
    )
    save("empty", ""), save("latin", "café", "latin-1"), save("binary", b"\0\1\2")
    save("cut", model_bytes(ocrfix.load_model("reynaerde"), context=False)[:-99])
    save("misfit", jsonl([{"line": 1, "start": 0, "end": 3, "ocr": "tbe", "text": "the"}]))
    Path("link").symlink_to("good")
    before = tree(".")
    result = cli(*command.split(), status=status)
    assert cause in result.stderr
    assert len(result.stderr.splitlines()) == 1
    assert not result.stdout
    assert tree(".") == before


def test_an_error_late_in_a_long_text_leaves_no_partial_output(cli):
    save("in.txt", (b"." * 999 + b"\n") * 7000 + b"\xff")
    assert not cli("correct", "in.txt", *LETTERS, status=1).stdout
    cli("correct", "in.txt", *LETTERS, "-o", save("out.txt", "old"), "--report", "report", status=1)
    assert tree(".").keys() == {"in.txt", "out.txt"}
    assert Path("out.txt").read_text() == "old"


@pytest.mark.parametrize(("start", "size"), [(b"text\n", 4_001), (b"<alto>", 501)])
def test_a_file_past_the_limit_is_refused_unread(cli, start, size):
    with save("huge", start + b" " * 70_000).open("r+b") as file:
        file.truncate(size * 1_000_000)  # Sparse: it takes no room.
    assert "larger than the limit" in cli("correct", "huge", *LETTERS, status=1).stderr
