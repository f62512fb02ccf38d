"""The text layer of a PDF."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from ocrfix import limits
from ocrfix.documents.scans import ScanFinder
from ocrfix.errors import InputError
from tests.documents.editing import edit_of, parse, texts
from tests.documents.pdfs import pdf_of

PAGES = [
    ["He had to pass tbe exami-", "nation, as all of them had.", "    Then he went on home."],
    [],
    ["A café stood there.", "", "The end of it all."],
]
LINES = [line.strip() for page in PAGES for line in page if line]


def test_lines_pages_and_edits():
    document = parse(pdf_of(PAGES))
    assert [line.text for line in document.lines] == LINES
    assert [line.page.number for line in document.layout()] == [1, 1, 1, 3, 3]
    edits = [edit_of(document, "tbe", "the")]
    assert document.taken(edits) == edits
    with pytest.raises(InputError, match="add --to text"):
        document.write(edits)


@pytest.mark.parametrize("turn", [0, 90, 180, 270])
def test_the_boxes_hold_the_ink_of_the_rendered_page(turn, tmp_path):
    (path := tmp_path / "a.pdf").write_bytes(pdf_of([["Wide M"]], turn))
    (page,) = ScanFinder().pages(path, [parse(path.read_bytes())])
    image = page.open()
    assert image.image.size == pytest.approx((400 * 300 / 72, 600 * 300 / 72), abs=1)
    ink = image.image.point(lambda level: level < 128).getbbox()
    assert image.pixels(page.lines[1].box) == pytest.approx(ink, abs=16)
    assert page.lines[1].words[0][2][2] < page.lines[1].words[1][2][0]


def test_a_report_is_applied_to_running_text(cli):
    Path("a.pdf").write_bytes(pdf_of(PAGES))
    entry = {"line": 1, "start": 15, "end": 18, "ocr": "tbe", "text": "the"}
    Path("report").write_text(json.dumps(entry))
    assert cli("apply", "a.pdf", "report", "--to", "text").stdout.split("\n\n") == [
        "He had to pass the examination, as all of them had.",
        "Then he went on home.",
        "A café stood there.",
        "The end of it all.",
        "",
    ]
    assert "--to text" in cli("apply", "a.pdf", "report", "-o", "b.pdf", status=1).stderr
    assert not Path("b.pdf").exists()


@pytest.mark.skipif(not shutil.which("tesseract"), reason="Tesseract is not installed")
def test_tesseracts_pdf_reads_as_its_hocr(tmp_path):
    (path := tmp_path / "a.pdf").write_bytes(pdf_of(PAGES))
    ScanFinder().pages(path, [parse(path.read_bytes())])[0].open().image.save(tmp_path / "a.png")
    command = ["tesseract", "a.png", "b", "--dpi", "300", "pdf", "hocr"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    pdf, hocr = (parse((tmp_path / name).read_bytes()) for name in ("b.pdf", "b.hocr"))
    assert len(pdf.lines) == 3
    assert [line.text for line in pdf.lines] == [line.text for line in hocr.lines]
    for own, other in zip(pdf.layout(), hocr.layout(), strict=True):
        assert [edge * 300 / 72 for edge in own.box] == pytest.approx(other.box, abs=20)


def test_only_a_pdf_without_text_is_told_to_run_ocr():
    with pytest.raises(InputError, match="without text; run OCR"):
        parse(pdf_of([[], []]))
    with pytest.raises(InputError, match="it is damaged"):
        parse(pdf_of(PAGES)[:300])


@pytest.mark.parametrize(("limit", "value"), [("MAX_PDF_PAGES", 2), ("MAX_PDF_CHARACTERS", 90)])
def test_limits(monkeypatch, limit, value):
    monkeypatch.setattr(limits, limit, value)
    assert texts(pdf_of(PAGES[:2])) == LINES[:3]
    with pytest.raises(InputError, match=f"more than {value} .* the limit"):
        parse(pdf_of(PAGES))
