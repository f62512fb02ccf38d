"""An output folder loses nobody's work, gives away no text, and holds nothing stale."""

import os
import stat
from pathlib import Path

import pytest

import ocrfix
from ocrfix.io.ownership import OutputFolder, open_ledger
from ocrfix.io.privacy import allowed_mode
from tests.batch.test_folders import RIGHT, WRONG, correct
from tests.samples import LETTERS, TRAIN_TRUTH, alto, read_jsonl, save, tree


def test_a_typed_file_is_listed_and_replaced_only_on_request(cli):
    save("in/a.txt", WRONG), save("in/b.txt", WRONG), save("out/a.txt", "typed\n")
    messages = correct(cli, "in", "-o", "out", status=1)
    assert "out/a.txt was changed, or not written by ocrfix; --overwrite" in messages
    assert tree("out") == {"a.txt": b"typed\n", "b.txt": RIGHT.encode()}
    assert "--overwrite" in correct(cli, "in/a.txt", "-o", "out", status=1)
    assert Path("out/a.txt").read_text() == "typed\n"
    assert "1 corrected, 1 already" in correct(cli, "in", "-o", "out", "--overwrite")
    assert Path("out/a.txt").read_text() == RIGHT


@pytest.mark.parametrize(("options", "delay"), [((), 1), (("-s", "inf"), 0)])
def test_an_edit_of_the_same_size_survives_whatever_its_date(cli, options, delay):
    save("in/a.txt", WRONG)
    correct(cli, "in", "-o", "out")
    old = Path("out/a.txt").stat()
    os.utime(
        save("out/a.txt", RIGHT.upper()), ns=(old.st_atime_ns, old.st_mtime_ns + delay * 10**9)
    )
    assert "1 not replaced" in correct(cli, "in", "-o", "out", *options, status=1)
    assert Path("out/a.txt").read_text() == RIGHT.upper()


def test_what_a_killed_run_wrote_last_is_still_its_own(cli):
    save("in/a.txt", WRONG)
    folder = OutputFolder(Path("out"), Path("in"), "correct")
    folder.scratch.mkdir(parents=True)
    with folder.open("a.txt", (), []) as write:
        write(b"made with other options\n")
    correct(cli, "in", "-o", "out")
    assert tree("out") == {"a.txt": RIGHT.encode()}


def test_what_apply_wrote_is_not_corrected_away(cli):
    with (
        open_ledger(OutputFolder(Path("out"), Path("in"), "apply")) as ledger,
        ledger.open("a.txt", [save("in/a.txt", WRONG)]) as write,
    ):
        write(b"reviewed\n")
    correct(cli, "in", "-o", "out", status=1)
    assert tree("out") == {"a.txt": b"reviewed\n"}


def test_an_input_that_now_fails_leaves_no_output_but_an_edited_one(cli):
    for name in "abc":
        save(f"in/{name}.xml", alto(WRONG))
    correct(cli, "in", "-o", "out", "--report", "report")
    save("in/a.xml", ""), save("in/b.xml", alto(WRONG)[:-30]), save("in/c.xml", "")
    save("out/c.xml", "edited")
    correct(cli, "in", "-o", "out", "--report", "report", status=1)
    assert tree("out") == {"c.xml": b"edited"}
    assert read_jsonl("report") == []


def test_a_bad_link_and_an_earlier_output_are_named_and_the_rest_is_done(cli):
    save("in/a.txt", WRONG), save("in/z.txt", WRONG), save("in/old/.ocrfix/x", "")
    Path("in/loop").symlink_to("loop")
    messages = correct(cli, "in", "-o", "out", status=1)
    assert "2 corrected, 0 already done, 1 failed, 1 passed over" in messages
    assert "old: passed over" in messages


def test_a_page_is_redone_when_the_one_before_comes_to_break_off(cli):
    save("in/1.txt", "die\n"), save("in/2.txt", "bewaeht\n")
    correct(cli, "in", "-o", "out")
    save("in/1.txt", "die be-\n")
    correct(cli, "in", "-o", "out")
    assert Path("out/2.txt").read_text() == "bewaeht\n"


def test_a_later_run_takes_its_entries_from_the_last_report_if_that_is_unchanged(cli):
    for name in "abc":
        save(f"in/{name}.txt", WRONG)
    correct(cli, "in", "-o", "out", "--report", "first")
    expected = Path("first").read_bytes()
    Path("out/a.txt").unlink()
    assert "1 corrected, 2 already" in correct(cli, "in", "-o", "out", "--report", "second")
    assert save("second", Path("second").read_text().replace("c.txt", "x.txt"))
    assert "1 corrected, 2 already" in correct(cli, "in", "-o", "out", "--report", "second")
    assert Path("second").read_bytes() == expected


def noisy_pages(text):
    lines = ocrfix.corrupt(text * 8, "lookalikes", rate=0.02).splitlines(keepends=True)
    for i in range(0, len(lines), 50):
        save(f"in/{i}.txt", "".join(lines[i : i + 50]))


def test_the_learned_model_is_never_stale_and_never_delivered(cli):
    noisy_pages(TRAIN_TRUTH.read_text().upper()[::-1])
    cli("correct", "in", "-o", "out", "--report", "report", "-j", 1)
    noisy_pages(TRAIN_TRUTH.read_text().lower())
    for folder in ("out", "fresh"):
        cli("correct", "in", "-o", folder, "--report", f"{folder}.jsonl", "-j", 1)
    assert tree("out") == tree("fresh") != tree("in")
    assert read_jsonl("out.jsonl") == read_jsonl("fresh.jsonl")
    state = tree("out/.ocrfix")
    assert state.keys() == {"journal.sqlite", "written.sqlite"}
    assert not [data for data in state.values() if b"reynaer" in data or len(data) > 40_000]


@pytest.mark.parametrize("private", ["in/sub/a.txt", "in/sub", "in"])
def test_nothing_is_more_readable_than_its_input(cli, private):
    save("in/sub/a.txt", WRONG), save("in/b.txt", WRONG)
    correct(cli, "in", "-o", "out", "--report", "report")
    usual = Path("out/b.txt").stat().st_mode
    Path(private).chmod(0o700)
    correct(cli, "in", "-o", "new", "--report", "report")
    for path in map(Path, ["new/sub/a.txt", "report", *Path("new/.ocrfix").iterdir()]):
        assert not path.stat().st_mode & 0o077, path
    assert (Path("new/b.txt").stat().st_mode == usual) == (private != "in")


def test_a_single_files_output_and_report_are_as_private_as_it(cli):
    save("in.txt", WRONG).chmod(0o600), save("out.txt", "old").chmod(0o644)
    cli("correct", "in.txt", *LETTERS, "-o", "out.txt", "--report", "report")
    assert {stat.S_IMODE(Path(name).stat().st_mode) for name in ("out.txt", "report")} == {0o600}


def test_a_groups_file_is_not_opened_to_another_group(tmp_path):
    (source := save(tmp_path / "a", "")).chmod(0o640)
    group = source.stat().st_gid
    assert (allowed_mode([source], group), allowed_mode([source], group + 1)) == (0o770, 0o700)
