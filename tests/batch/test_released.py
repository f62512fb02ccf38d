"""The report, the outputs and the journal in ``released`` were written by the first release."""

import os
import shutil
from pathlib import Path

import pytest

import ocrfix
from ocrfix.report.file import format_report
from tests.samples import LETTERS, save, tree

RELEASED = Path(__file__).parent / "released"


def test_its_report_opens_whole_and_gives_its_outputs(cli):
    report = RELEASED / "report.jsonl"
    assert format_report(ocrfix.read_report(report)) == report.read_bytes()
    cli("apply", RELEASED / "in", report, "-o", "out")
    assert tree("out") == tree(RELEASED / "out")


@pytest.fixture
def old_folder(cli):
    shutil.copytree(RELEASED / "in", "in"), shutil.copytree(RELEASED / "out", "out")
    save("out/.ocrfix/learned.model", "private text")
    shutil.copy(RELEASED / "journal.sqlite", "out/.ocrfix")
    for second, name in enumerate(["1.txt", "2.txt", ".ocrfix/journal.sqlite"]):
        os.utime(f"out/{name}", (10 * second, 10 * second))


def test_its_output_folder_is_taken_over_and_loses_its_model(cli, old_folder):
    cli("correct", "in", *LETTERS, "-s", "inf", "-o", "out")
    assert tree("out") == tree("in")
    assert not Path("out/.ocrfix/learned.model").exists()


@pytest.mark.parametrize("ran_again", [False, True])
def test_an_edit_of_the_same_size_survives(cli, old_folder, ran_again):
    edited = save("out/1.txt", Path("out/1.txt").read_text().upper()).read_bytes()
    if ran_again:
        os.utime("out/.ocrfix/journal.sqlite")
    result = cli("correct", "in", *LETTERS, "-s", "inf", "-o", "out", status=1)
    assert "1.txt was changed" in result.stderr
    assert tree("out") == tree("in") | {"1.txt": edited}
