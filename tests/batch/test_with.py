"""Collections with other readings."""

from pathlib import Path

import pytest

import ocrfix
from ocrfix.batch import learning
from ocrfix.batch.inventory import Inventory
from ocrfix.documents.readings import ReadingFile
from ocrfix.io.database import open_database
from ocrfix.pipeline.formats import Formats
from tests.batch.test_executors import loopback_cluster
from tests.samples import TRAIN_TRUTH, alto, read_jsonl, save, tree

OPTIONS = ("--with", "in/other", "-m", "model", "--report", "report")


@pytest.fixture
def pages(cli):
    """Four pages, three of which have another reading in a folder within the input."""
    lines = TRAIN_TRUTH.read_text().lower().splitlines(keepends=True)
    ocrfix.load_model("reynaerde").save("model")
    for n in range(4):
        text = "".join(lines[20 * n : 20 * n + 20])
        save(f"in/{n}.xml", alto(ocrfix.corrupt(text, "lookalikes", rate=0.03, seed=n)))
        if n:
            save(f"in/other/{n}.txt", text)


def supported_files():
    return {entry["file"] for entry in read_jsonl("report") if "support" in entry}


def test_each_page_gets_its_reading_and_is_redone_when_that_changes(cli, pages):
    assert "4 corrected" in cli("correct", "in", *OPTIONS, "-o", "out", "-j", 1).stderr
    assert supported_files() == {"1.xml", "2.xml", "3.xml"}
    alone = cli("correct", "in/2.xml", *OPTIONS[:4]).stdout_bytes
    assert tree("out")["2.xml"] == alone != cli("correct", "in/2.xml", "-m", "model").stdout_bytes
    save("in/other/1.txt", b"\xff"), Path("in/other/2.txt").unlink()
    messages = cli("correct", "in", *OPTIONS, "-o", "out", "-j", 1).stderr
    assert "2 corrected, 2 already done" in messages
    assert "1.xml: the reading other went unused" in messages
    assert supported_files() == {"3.xml"}


def test_a_cluster_gives_the_same_bytes(cli, pages, tmp_path):
    cli("correct", "in", *OPTIONS, "-o", "out", "-j", 1)
    expected = read_jsonl("report")
    with loopback_cluster(tmp_path / "dask", n_workers=1) as cluster:
        cli("correct", "in", *OPTIONS, "-o", "far", "--scheduler", cluster.scheduler_address)
    assert (tree("far"), read_jsonl("report")) == (tree("out"), expected)


def test_the_sample_takes_the_pages_with_readings_first(tmp_path, monkeypatch):
    monkeypatch.setattr(learning, "SAMPLE_WORDS", 60)
    with open_database(tmp_path / "journal") as database:
        inventory = Inventory(database, tmp_path)
        for n in range(300):
            inventory.add_document(name := save(tmp_path / f"{n}.txt", f"page {n}\n").name, name)
            if n % 50 == 0:
                other = save(tmp_path / f"{n}.other", f"page {n}\n")
                inventory.add_reading(name, ReadingFile("other", other))
        sample = learning.draw_sample(inventory, Formats())
    read = [
        (lines, own) for lines, own in zip(sample.documents, sample.readings, strict=True) if own
    ]
    assert (len(sample.documents), len(read)) == (30, 6)
    assert sample.some_alone
    assert all(lines == own[0].lines for lines, own in read)
