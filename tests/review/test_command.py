"""`ocrfix review` on real Tesseract output, scans and collections."""

import json
import stat
from pathlib import Path

import pytest
from PIL import Image

from ocrfix.documents.loading import read_document


def review(cli, document, *options, status=0):
    return cli("review", document, "--report=run.jsonl", "-opage.html", *options, status=status)


@pytest.mark.parametrize("name", ["scan.xml", "scan.hocr", "scan.tsv"])
def test_markup_is_decided_reloaded_saved_and_applied(scan, cli, visit, name):
    start = read_document(name).lines[1].text.index("tbe")
    entry = {"line": 2, "start": start, "end": start + 3, "ocr": "tbe", "text": "tbe"}
    Path("run.jsonl").write_text(json.dumps(entry | {"doubtful": True, "candidates": ["the"]}))
    review(cli, name, "--image", "scan.png")
    tab = visit()
    strip = tab.page.get_by_role("img", name="Line 2 of the scan")
    assert strip.locator("img").evaluate("image => image.decode().then(() => image.naturalWidth)")
    tab.press("1")
    tab.page.reload()
    tab.save()
    cli("apply", name, "saved.jsonl", "-o", "fixed")
    assert Path("fixed").read_bytes() == Path(name).read_bytes().replace(b"tbe", b"the")


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ("scan.xml --image absent.png", 1, "cannot read absent.png"),
        ("scan.xml --image scan.tsv", 1, "is not a PNG"),
        ("scan.xml --image cut.png", 1, "cannot read cut.png"),
        ("scan.xml --image square.png", 1, "does not have the shape"),
        ("plain.txt --images empty", 1, "neither in empty nor beside"),
        ("plain.txt --images plain.txt", 1, "a folder or a METS file"),
        ("plain.txt --with scan.xml", 2, "takes no model options or readings"),
        ("plain.txt --seed 1", 2, "goes with --audit"),
        ("plain.txt --audit 5", 1, "nothing to audit"),
        ("plain.txt -s 2", 2, "takes no model options"),
        ("plain.txt -o plain.txt", 1, "also an input"),
        ("scan.hocr -o scan.png", 1, "also an input"),
        ("long.txt", 1, "past its limit"),
    ],
)
def test_bad_input_is_refused_and_nothing_is_written(scan, cli, arguments, status, cause):
    Path("plain.txt").write_text("some words")
    Path("empty").mkdir()
    Path("long.txt").write_text("a\n" * 300_001)
    Path("cut.png").write_bytes(Path("scan.png").read_bytes()[:2000])
    Image.new("L", (99, 99)).save("square.png")
    assert cause in review(cli, *arguments.split(), status=status).stderr
    assert not Path("page.html").exists()


def test_a_report_on_another_text_is_refused_by_line(make_page, cli):
    make_page("one\ntbe", [(2, "tbe", "the")])
    Path("book.txt").write_text("one\ntwo")
    assert "line 2" in review(cli, "book.txt", status=1).stderr


def test_without_a_report_the_page_shows_what_correct_would_write(cli, visit):
    document = Path(__file__).parents[2] / "corpora" / "reynaerde-eval.ocr.txt"
    model = ["-m", "reynaerde", "--method", "viterbi"]
    cli("review", document, *model, "-o", "page.html")
    visit().save()
    corrected = cli("correct", document, *model).stdout
    assert cli("apply", document, "saved.jsonl").stdout == corrected != document.read_text()


def test_every_public_sample_is_shown_as_it_is_read(shared, cli, visit):
    Path("run.jsonl").touch()
    formats = ("alto", "page", "hocr", "tsv", "text")
    Path("page.html").touch()
    tab = visit()
    for sample in [path for name in formats for path in (shared / "formats" / name).iterdir()]:
        review(cli, sample)
        tab.page.reload()
        assert "".join(tab.rows) == "".join(line.text for line in read_document(sample).lines)


def test_a_collection_is_one_page_whose_decisions_apply_to_the_folder(cli, visit):
    names = ["b/p10.txt", "b/p9.txt"]
    Path("in/b").mkdir(parents=True)
    for name in names:
        Path("in", name).write_text(f"tbe end of {name}\n")
    entry = {"line": 1, "start": 0, "end": 3, "ocr": "tbe", "text": "tbe", "group": 1}
    Path("run.jsonl").write_text("\n".join(json.dumps(entry | {"file": n}) for n in names))
    review(cli, "in")
    tab = visit()
    assert (tab.read("main h2"), tab.read("#count")) == ("b/p9.txt b/p10.txt", "0 of 2 checked")
    tab.type("the")
    tab.type("The")
    tab.save()
    cli("apply", "in", "saved.jsonl", "-o", "out")
    assert [Path("out", name).read_text()[:3] for name in names] == ["The", "the"]
    assert "needs --report" in cli("review", "in", "-o", "page.html", status=2).stderr


@pytest.mark.parametrize("private", ["scan.hocr", "scan.png", "run.jsonl"])
def test_the_page_is_no_more_readable_than_what_it_shows(scan, cli, private):
    Path(private).chmod(0o600)
    review(cli, "scan.hocr")
    assert stat.S_IMODE(Path("page.html").stat().st_mode) == 0o600
