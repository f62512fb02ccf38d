"""What `correct` does with its options, for files, collections and text in memory."""

import os
import signal
import subprocess
import sys
import threading
from collections import Counter
from io import BytesIO
from pathlib import Path

import pytest

import ocrfix
from ocrfix.documents import text_sections
from ocrfix.edits import Edit, Verdict
from ocrfix.pipeline import correct as pipelines
from ocrfix.pipeline.results import Totals
from ocrfix.pipeline.sections import with_readings
from ocrfix.pipeline.writing import Writing, without_doubtful_changes
from ocrfix.threads import side_by_side
from tests.samples import EVAL_OCR, LETTERS, alto, read_jsonl, save, tree

BROKEN = "Hi bewaeht die be-\nwaeht dat\n"
COMMAND = [sys.executable, "-m", "ocrfix"]


def test_only_sure_leaves_doubtful_words_as_read_and_marked(cli):
    entries = []
    for options in ((), ("--only-sure",)):
        cli("correct", EVAL_OCR, *LETTERS, "-o", "out", "--report", "report", *options)
        entries.append(read_jsonl("report"))
    assert any(entry["doubtful"] and entry["text"] != entry["ocr"] for entry in entries[0])
    for usual, sure in zip(*entries, strict=True):
        assert sure["text"] == usual["ocr" if usual["doubtful"] else "text"]
        assert sure["doubtful"] == usual["doubtful"]
    assert cli("apply", EVAL_OCR, "report").stdout_bytes == Path("out").read_bytes()


def test_only_sure_keeps_the_halves_of_a_word_together():
    halves = [Edit(1, 0, 3, "tb-", "th-", group=0), Edit(2, 0, 1, "e", "e", True, group=0)]
    assert [e.text for e in without_doubtful_changes(Verdict(halves)).edits] == ["tb-", "e"]


def test_languages_are_joined(cli, monkeypatch):
    seen = []
    monkeypatch.setattr(
        ocrfix.Pipeline, "correct_file", lambda self, *_, **__: seen.append(self) or Totals()
    )
    cli("correct", "-", "--language", "de", "--language", "fr+nl")
    assert seen[0].language == ocrfix.Pipeline(language=["de", "fr", "nl"]).language == "de+fr+nl"


def test_findings_are_one_short_line():
    counts = {"long s read as f": 3300, "a": 3, "b": 1, "c": 1, "spelling kept: w for v": 9}
    totals = Totals(findings=Counter(counts | {"spelling kept: j for i": 2}))
    assert str(totals).splitlines()[1] == (
        "long s read as f: 3,300 times; a: 3 times; b: once; spelling kept: w for v, j for i"
    )


def test_running_text_for_a_file_and_for_a_folder(cli):
    expected = b"Hi bewaent die bewaent dat\n\n"
    save("in/a.xml", alto(BROKEN)), save("in/a.alto", alto("die"))
    assert cli("correct", "in/a.xml", *LETTERS, "--to", "text").stdout_bytes == expected
    assert "running text" in cli("correct", "in/a.xml", *LETTERS, "-o", "plain.txt").stderr
    assert Path("plain.txt").read_bytes() == expected
    options = *LETTERS, "--to", "text", "-o", "out", "--report", "report", "-j", 1
    assert "a.xml would be written to" in cli("correct", "in", *options, status=1).stderr
    Path("in/a.alto").unlink()
    cli("correct", "in", *options)
    assert tree("out") == {"a.txt": expected}
    assert {entry["file"] for entry in read_jsonl("report")} == {"a.xml"}


def test_a_file_and_a_collection_record_the_same_options_and_the_words_place(cli):
    place = 'ID="w" HPOS="1" VPOS="2" WIDTH="3" HEIGHT="4" CONTENT'
    page = alto("bewaeht").replace("CONTENT", place).replace("ns-v3", "ns-v4")
    save("in/a.xml", page.replace("<Layout>", "<Description></Description><Layout>"))
    options = *LETTERS, "-s", 2, "--keep-original", "--report", "report"
    cli("correct", "in", *options, "-o", "out", "-j", 1)
    written = cli("correct", "in/a.xml", *options).stdout
    assert written == Path("out/a.xml").read_text()
    assert "-m reynaerde --method maxihmm -s 2" in written and ocrfix.__version__ in written
    assert [(e["id"], e["box"]) for e in read_jsonl("report")] == [("w", [1, 2, 4, 6])]


def test_a_second_call_builds_no_pipeline_unless_the_model_changed(tmp_path, monkeypatch):
    loads, load = [], pipelines._load
    monkeypatch.setattr(pipelines, "_load", lambda _: loads.append(1) or load("reynaerde"))
    for content in ("a", None, "bb"):
        model = save(tmp_path / "model", content) if content else tmp_path / "model"
        result = ocrfix.correct("bewaeht eeneh", model, method="maxihmm", protect=["eeneh"])
        assert result.text == "bewaent eeneh"
    assert len(loads) == 2


def test_a_lone_surrogate_is_named():
    with pytest.raises(ocrfix.OcrfixError, match=r"surrogate '\\udce9' at index 3"):
        ocrfix.correct("caf\udce9", "reynaerde", method="maxihmm")


@pytest.mark.skipif(os.name != "posix", reason="needs a shell")
@pytest.mark.parametrize(
    ("redirection", "status", "message"),
    [
        ("- <&-", 1, "input: it is closed"),
        ("a >&-", 1, "output: it is closed"),
        ("a -o b 2>&-", 0, ""),
    ],
)
def test_closed_standard_streams(tmp_path, redirection, status, message):
    save(tmp_path / "a", "die\n")
    command = ["sh", "-c", f'"$@" {redirection}', "sh", *COMMAND, "correct", *LETTERS]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (result.returncode, len(result.stderr.splitlines())) == (status, status)
    assert message in result.stderr
    assert status or (tmp_path / "b").read_text() == "die\n"


@pytest.mark.skipif(os.name != "posix", reason="needs SIGTERM")
def test_sigterm_leaves_no_part_of_a_file(tmp_path):
    command = [*COMMAND, "correct", "-", *LETTERS, "-o", "out", "--report", "report"]
    with subprocess.Popen(command, cwd=tmp_path, stdin=subprocess.PIPE) as process:
        process.stdin.write(b"die\n" * 100_000)  # More than a pipe holds, so it is being read.
        process.stdin.flush()
        assert tree(tmp_path)
        process.terminate()
    assert process.returncode == 128 + signal.SIGTERM
    assert not tree(tmp_path)


def test_ctrl_c_inside_a_kernel_is_an_interruption():
    script = """
import signal, ocrfix
from ocrfix.cli import main
def kernel(*arguments, **options):
    try:
        signal.raise_signal(signal.SIGINT)
    except KeyboardInterrupt as error:  # As numba does while it boxes a result.
        raise SystemError("returned a result with an exception set") from error
signal.signal(signal.SIGINT, signal.default_int_handler)
ocrfix.Pipeline.correct_file = kernel
main()
"""
    command = [sys.executable, "-c", script, "correct", "-"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 130
    assert result.stderr.startswith("Error: interrupted")


def test_sections_side_by_side_give_the_same_corrections():
    text = EVAL_OCR.read_bytes() * 6
    pipeline = ocrfix.Pipeline("reynaerde")

    def corrections(jobs):
        parts = with_readings(text_sections(BytesIO(text), "text", size=700), [])
        return list(pipeline.correct_parts(parts, Writing(), jobs=jobs))

    assert corrections(3) == (expected := corrections(1))
    assert len(expected) > 6 and expected[-1].edits


@pytest.mark.parametrize(("n_items", "is_shared"), [(1, True), (2, True), (3, False)])
def test_threads_that_an_outer_map_leaves_idle_go_to_the_inner(n_items, is_shared):
    def inner_threads(_):
        return set(side_by_side(lambda _: threading.get_ident(), range(3))) - {
            threading.get_ident()
        }

    assert all(bool(own) == is_shared for own in side_by_side(inner_threads, range(n_items), 2))
    assert not inner_threads(None)
