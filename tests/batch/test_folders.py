import os
from pathlib import Path

import pytest

import ocrfix
from ocrfix.batch.publishing import new_path, publish
from ocrfix.batch.worker import Job, Task
from ocrfix.documents.finding import find_documents
from ocrfix.io.ownership import OutputFolder, open_ledger
from tests.samples import LETTERS, TRAIN_TRUTH, alto, jsonl, model_bytes, read_jsonl, save, tree

WRONG, RIGHT = "Hi bewaeht die\n", "Hi bewaent die\n"


def correct(cli, *arguments, status=0):
    return cli("correct", *arguments, *LETTERS, "--jobs", 1, status=status).stderr


@pytest.fixture
def library(cli):
    save("in/book/p9.xml", alto(WRONG)), save("in/book/p10.xml", alto(WRONG))
    save("in/book/p9.gt.txt", WRONG), save("in/md5.txt", WRONG)
    save("in/book/p9.tif", b"II*\0"), save("in/book/mets.xml", '<mets xmlns="urn:mets"/>')
    save("in/letters/A.TXT", WRONG), save("in/letters/README", WRONG)
    save("in/.git/b.txt", WRONG)


def test_which_files_are_documents(library):
    os.mkfifo("in/letters/pipe.txt")
    Path("in/letters/loop").symlink_to("..")
    assert find_documents("in") == ["book/p9.xml", "book/p10.xml", "letters/A.TXT"]
    assert find_documents("in", ["book/*.txt"]) == ["book/p9.gt.txt", "book/p9.xml", "book/p10.xml"]


def test_the_tree_is_mirrored_and_the_report_can_be_applied(cli, library):
    assert "3 corrected, 0 already done, 0 failed, 5 passed over" in correct(
        cli, "in", "-o", "out", "--report", "report"
    )
    expected = {"book/p9.xml": alto(RIGHT), "book/p10.xml": alto(RIGHT), "letters/A.TXT": RIGHT}
    assert tree("out") == {name: text.encode() for name, text in expected.items()}
    assert [entry["file"] for entry in read_jsonl("report")] == list(expected)
    cli("apply", "in", "report", "-o", "again")
    assert tree("again") == tree("out")


def test_a_part_of_a_collection_takes_its_entries_from_the_whole_report(cli, library):
    correct(cli, "in", "-o", "out", "--report", "report")
    cli("apply", "in/book", "report", "-o", "book")
    assert tree("book") == tree("out/book")
    cli("apply", "in/book/p9.xml", "report", "-o", "page/")
    assert tree("page") == {"p9.xml": alto(RIGHT).encode()}
    cli("review", "in/book", "--report", "report", "-o", "book.html")
    page = Path("book.html").read_text("utf-8")
    assert '"book/p10.xml"' in page and "A.TXT" not in page
    assert "cannot read in/bok" in cli("apply", "in/bok", "report", status=1).stderr
    Path("in/book/p9.xml").unlink()
    assert "no file 'p9.xml'" in cli("apply", "in/book", "report", "-o", "x", status=1).stderr


def test_bad_files_are_listed_and_the_rest_is_done(cli):
    save("in/good.xml", alto(WRONG)), save("in/cut.xml", alto(WRONG)[:-30]), save("in/nil.xml", "")
    save("in/text/latin.txt", "café", "latin-1"), save("in/text/zero.txt", b"\0\0")
    Path("in/gone.xml").symlink_to("nowhere")
    messages = correct(cli, "in", "-o", "out", status=1)
    for name in ("cut.xml", "nil.xml", "latin.txt", "zero.txt", "gone.xml"):
        assert name in messages
    assert "1 corrected, 0 already done, 5 failed" in messages
    assert tree("out") == {"good.xml": alto(RIGHT).encode()}


def test_a_bad_page_does_not_take_its_batch_with_it(monkeypatch, tmp_path):
    pipeline = ocrfix.Pipeline("reynaerde", method="maxihmm")
    judge = ocrfix.Pipeline.judge

    def fussy(self, documents, readings):
        if any(lines[0].text == "poison" for lines in documents):
            raise MemoryError
        return judge(self, documents, readings)

    monkeypatch.setattr(ocrfix.Pipeline, "judge", fussy)
    pages = {"a": WRONG, "b": "poison\n", "c": b"\0\0", "d": WRONG}
    for name, content in pages.items():
        save(tmp_path / "in" / name, content)
    with open_ledger(folder := OutputFolder(tmp_path / "out", tmp_path / "in", "correct")):
        publish(pipeline, path := new_path(folder.scratch), [])
        results = Job(folder, path)([Task(name, name) for name in pages])
    assert [result.task.name for result in results if result.failure] == ["b", "c"]
    assert "page by page, after MemoryError" in results[0].totals.notices[0]
    assert tree(tmp_path / "out") == {"a": RIGHT.encode(), "d": RIGHT.encode()}


def test_an_output_is_redone_only_when_something_changed(cli):
    for name in "abcd":
        save(f"in/{name}.txt", WRONG)
    correct(cli, "in", "-o", "out")
    assert "0 corrected, 4 already done" in correct(cli, "in", "-o", "out")
    old = Path("in/a.txt").stat()
    os.utime(save("in/a.txt", "Hi bewaeht dat\n"), ns=(old.st_atime_ns, old.st_mtime_ns))
    Path("out/b.txt").unlink(), Path("out/c.txt").touch()
    assert "3 corrected, 1 already done" in correct(cli, "in", "-o", "out")
    assert Path("out/a.txt").read_text() == "Hi bewaent dat\n"
    assert "4 corrected" in correct(cli, "in", "-o", "out", "--report", "report")
    assert "4 corrected" in correct(cli, "in", "-o", "out", "-s", "inf")
    assert tree("out") == tree("in")


def test_a_changed_model_redoes_the_outputs(cli):
    save("in/a.txt", WRONG)
    for base in (None, "reynaerde"):
        save("model", model_bytes(ocrfix.train(TRAIN_TRUTH, base=base), context=False))
        result = cli("correct", "in", "-o", "out", "-m", "model", "--method", "maxihmm")
        assert "1 corrected" in result.stderr


@pytest.mark.parametrize("n_others", [0, 20])  # In two batches, and in one.
def test_a_word_broken_across_two_files_is_left_alone(cli, n_others):
    save("in/9.txt", "bewaeht bewaeht-\n"), save("in/10.txt", "bewaeht bewaeht\n")
    save("in/9a.md", "another series\n")
    for i in range(n_others):
        save(f"in/z{i}.txt", WRONG)
    correct(cli, "in", "-o", "out", "--include", "*")
    assert Path("out/9.txt").read_text() == "bewaent bewaeht-\n"
    assert Path("out/10.txt").read_text() == "bewaeht bewaent\n"


def test_several_files_keep_their_places(cli):
    correct(cli, save("in/a/1.txt", WRONG), save("in/b/1.md", WRONG), "-o", "out")
    assert tree("out") == {"a/1.txt": RIGHT.encode(), "b/1.md": RIGHT.encode()}


def test_an_output_folder_inside_the_input_is_not_read(cli):
    save("in/a.txt", WRONG)
    correct(cli, "in", "-o", "in/out", "--report", "in/report.jsonl")
    assert "0 corrected, 1 already" in correct(
        cli, "in", "-o", "in/out", "--report", "in/report.jsonl"
    )
    assert tree("in/out").keys() == {"a.txt"}


@pytest.mark.parametrize(
    "arguments",
    [
        "-o in",
        "-o same",
        "-o in/sub",
        "-o linked",
        "-o .",
        "-o out --report in/a.txt",
        "-o out --report in/scan.png",
    ],
)
def test_inputs_are_never_overwritten(cli, arguments):
    for name in ("a.txt", "sub/a.txt", "in/a.txt", "scan.png"):
        save(f"in/{name}", WRONG + name)
    Path("same").symlink_to("in")
    Path("linked").mkdir(), Path("linked/a.txt").symlink_to("../in/sub/a.txt")
    before = tree("in")
    correct(cli, "in", *arguments.split(), status=1)
    assert tree("in") == before


@pytest.mark.parametrize("file", ["../secret.txt", "absent.txt", "a\0", None])
def test_a_report_cannot_reach_outside_its_folder(cli, file):
    save("in/a.txt", WRONG), save("secret.txt", WRONG)
    entry = {"line": 1, "start": 0, "end": 2, "ocr": "Hi", "text": "Ho", "file": file}
    cli("apply", "in", save("report", jsonl([entry])), "-o", "out/deep", status=1)
    assert not Path("out").exists()


def test_a_run_that_is_refused_leaves_no_folder(cli):
    save("in/scan.png", b"\x89PNG")
    assert "holds no ALTO" in correct(cli, "in", "-o", "out", status=1)
    assert not Path("out").exists()


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_stops_the_run(cli):
    for name in "abcdefgh":
        save(f"in/{name}.txt", WRONG)
    Path("out").mkdir(), Path("out/b.txt").symlink_to("/dev/full")
    assert "make room" in correct(cli, "in", "-o", "out", status=1)
    assert not Path("out/h.txt").exists()
    Path("out/b.txt").unlink()
    correct(cli, "in", "-o", "out")
    assert list(tree("out").values()) == [RIGHT.encode()] * 8


def test_a_second_run_into_one_folder_is_refused(cli):
    save("in/a.txt", WRONG)
    with open_ledger(OutputFolder(Path("out"), Path("in"), "correct")):
        assert "another run" in correct(cli, "in", "-o", "out", status=1)


def test_small_files_gain_what_one_long_file_does(cli):
    truth = TRAIN_TRUTH.read_text().lower() * 20
    lines = ocrfix.corrupt(truth, "lookalikes", rate=0.02).splitlines(keepends=True)
    for i in range(0, len(lines), 10):
        save(f"in/{i:04}.txt", "".join(lines[i : i + 10]))

    def n_wrong(text):
        return sum(word not in vocabulary for word in text.split())

    vocabulary, before = set(truth.split()), "".join(lines)
    assert "learning" in cli("correct", "in", "-o", "out").stderr
    gain = n_wrong(before) - n_wrong(b"".join(tree("out").values()).decode())
    assert gain > 0.8 * (n_wrong(before) - n_wrong(ocrfix.correct(before).text)) > 0
    Path("out/0000.txt").unlink()
    assert "files: 1 corrected" in cli("correct", "in", "-o", "out").stderr
    messages = cli("correct", "in", "-o", "out").stderr
    assert "learning" not in messages
    assert "files: 0 corrected" in messages
