"""`ocrfix review` on real Tesseract output, scans and collections."""

import base64
import io
import json
import re
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from ocrfix.documents.loading import read_document


@pytest.fixture
def scan(scanned, cli):
    """The scan and its OCR in the working folder, with an empty report."""
    shutil.copytree(scanned, ".", dirs_exist_ok=True)
    Path("run.jsonl").touch()
    return Image.open(scanned / "scan.png")


def crops():
    batches = re.findall('"crops" [^>]*>(.*?)</script>', Path("page.html").read_text("utf-8"))
    return {crop["line"]: crop for batch in batches for crop in json.loads(batch)}


def pixels(crop):
    image = Image.open(io.BytesIO(base64.b64decode(crop["image"].split(",")[1])))
    return np.asarray(image.convert("L"), dtype=float)


def review(cli, document, *options, status=0):
    return cli("review", document, "--report=run.jsonl", "-opage.html", *options, status=status)


@pytest.mark.parametrize("name", ["scan.xml", "scan.hocr", "scan.tsv"])
def test_markup_is_decided_reloaded_saved_and_applied(scan, cli, visit, name):
    start = read_document(name).lines[1].text.index("tbe")
    entry = {"line": 2, "start": start, "end": start + 3, "ocr": "tbe", "text": "tbe"}
    Path("run.jsonl").write_text(json.dumps(entry | {"doubtful": True, "candidates": ["the"]}))
    review(cli, name, "--image", "scan.png")
    tab = visit()
    assert tab.page.get_by_alt_text("Line 2 of the scan").evaluate("image => image.naturalWidth")
    tab.press("1")
    tab.page.reload()
    tab.save()
    cli("apply", name, "saved.jsonl", "-o", "fixed")
    assert Path("fixed").read_bytes() == Path(name).read_bytes().replace(b"tbe", b"the")


def test_the_box_on_the_page_holds_the_selected_word(scan, cli, visit):
    review(cli, "scan.hocr")
    tab = visit()
    tab.press("ArrowRight")
    line = read_document("scan.hocr").layout()[0]
    frame, box = (tab.page.locator(part).bounding_box() for part in (".frame", ".box"))
    zoom = frame["height"] / (1.5 * (line.box[3] - line.box[1]))
    left, _, right, _ = line.words[1][2]
    off_centre = box["x"] + box["width"] / 2 - frame["x"] - frame["width"] / 2
    assert off_centre == pytest.approx(zoom * (left + right - line.box[0] - line.box[2]) / 2, abs=4)
    assert box["width"] == pytest.approx(zoom * (right - left) + 8, abs=4)


@pytest.mark.parametrize(("text", "side"), [("one two six ten", 0), ("אחד שני שלש עשר", 1)])
def test_without_word_boxes_the_place_in_the_line_is_guessed(scan, cli, visit, text, side):
    Path("lines.hocr").write_text(
        f"""<html><body><div class="ocr_page" title="image scan.png">
        <span class="ocr_line" title="bbox 80 80 500 120">{text}</span></div></body></html>""",
        "utf-8",
    )
    review(cli, "lines.hocr")
    tab = visit()
    frame, box = (tab.page.locator(part).bounding_box() for part in (".frame", ".box.guessed"))
    centre = (box["x"] + box["width"] / 2 - frame["x"]) / frame["width"]
    assert abs(centre - side) == pytest.approx(0.1, abs=0.02)


def test_one_named_image_is_not_shown_for_a_second_page(scan, cli):
    hocr = Path("scan.hocr").read_text()
    body = hocr[hocr.index("<body>") + 6 : hocr.index("</body>")]
    Path("two.hocr").write_text(hocr.replace(body, body + body.replace("ppageno 0", "ppageno 1")))
    assert "no scan is shown for one page" in review(cli, "two.hocr").stderr
    assert list(crops()) == [1, 2]


def transparent(image):
    ink = Image.new("RGBA", image.size, "black")
    ink.putalpha(image.point(lambda level: 255 - level))
    return ink


@pytest.mark.parametrize(
    "variant",
    [
        lambda image: image.resize((image.width * 2, image.height * 2)),
        lambda image: Image.fromarray(np.asarray(image).astype(np.uint16) * 257),
        lambda image: image.convert("P"),
        transparent,
    ],
    ids=["another resolution", "16 bits", "palette", "transparent"],
)
def test_another_copy_of_the_scan_gives_the_same_crops(scan, cli, variant):
    review(cli, "scan.xml", "--image", "scan.png")
    expected = pixels(crops()[1])
    variant(scan).save("copy.png")
    review(cli, "scan.xml", "--image", "copy.png")
    found = np.asarray(Image.fromarray(pixels(crops()[1])).resize(expected.shape[::-1]))
    assert expected.std() > 40
    assert np.abs(found - expected).mean() < 8


def test_each_page_takes_its_own_frame_or_file(scan, cli):
    header, *rows = Path("scan.tsv").read_text().splitlines(keepends=True)
    again = [re.sub(r"^(\d)\t1\t", r"\1\t2\t", row) for row in rows]
    Path("two.tsv").write_text("".join([header, *rows, *again]))
    black = Image.new("L", scan.size)
    scan.save("both.tif", save_all=True, append_images=[black])
    black.save("black.png")
    for images in (["--image=both.tif"], ["--image=scan.png", "--image=black.png"]):
        review(cli, "two.tsv", *images)
        assert pixels(crops()[1]).max() > 200 > 20 > pixels(crops()[3]).max()
    assert "2 pages" in review(cli, "two.tsv", "--image=scan.png", status=1).stderr


@pytest.mark.parametrize("named", ["../scan.png", "{here}/scan.png", "link.png"])
def test_a_named_scan_outside_the_folder_stays_out_of_the_page(scan, cli, named):
    Path("inner").mkdir()
    Path("inner/link.png").symlink_to("../scan.png")
    hocr = Path("scan.hocr").read_text().replace("scan.png", named.format(here=Path.cwd()))
    Path("inner/scan.hocr").write_text(hocr)
    assert "not in the document's folder" in review(cli, "inner/scan.hocr").stderr
    assert crops() == {}


def test_a_scan_named_by_its_path_on_another_machine_is_found_beside_the_document(scan, cli):
    hocr = Path("scan.hocr").read_text().replace("scan.png", "D:/batch 7/scan.png")
    Path("scan.hocr").write_text(hocr)
    review(cli, "scan.hocr")
    assert list(crops()) == [1, 2]
    review(cli, "scan.hocr", "--no-scans")
    assert crops() == {}


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ("scan.xml --image absent.png", 1, "cannot read absent.png"),
        ("scan.xml --image scan.tsv", 1, "is not a PNG"),
        ("scan.xml --image cut.png", 1, "cannot read cut.png"),
        ("scan.xml --image square.png", 1, "does not have the shape"),
        ("plain.txt --image scan.png", 1, "needs ALTO"),
        ("plain.txt -s 2", 2, "takes no model options"),
        ("plain.txt -o plain.txt", 1, "also an input"),
        ("scan.hocr -o scan.png", 1, "also an input"),
        ("long.txt", 1, "past its limit"),
    ],
)
def test_bad_input_is_refused_and_nothing_is_written(scan, cli, arguments, status, cause):
    Path("plain.txt").write_text("some words")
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
