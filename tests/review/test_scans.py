"""The scan on the review page. Finding and opening scans is tested with the documents."""

import base64
import io
import json
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from ocrfix.documents.loading import read_document


def review(cli, document, *options):
    return cli("review", document, "--report=run.jsonl", "-opage.html", *options)


def embedded():
    scans = re.findall('"scan" [^>]*>(.*?)</script>', Path("page.html").read_text("utf-8"))
    return list(map(json.loads, scans))


def assembled(scan):
    page = Image.new("L", (scan["width"], scan["height"]))
    for tile in scan["tiles"]:
        data = base64.b64decode(tile["image"].split(",")[1])
        page.paste(Image.open(io.BytesIO(data)), tile["box"][:2])
    return page


def box_on_sheet(tab, place="#strips"):
    """The box's edges as shares of the scan's width and height."""
    sheet, box = (
        tab.page.locator(f"{place} {part}").first.bounding_box() for part in (".sheet", ".box")
    )
    left, top = box["x"] - sheet["x"], box["y"] - sheet["y"]
    edges = np.array([left, top, left + box["width"], top + box["height"]])
    return edges / ([sheet["width"], sheet["height"]] * 2)


def test_the_box_holds_the_selected_word_in_its_line_and_on_the_whole_page(scan, cli, visit):
    review(cli, "scan.hocr")
    tab = visit()
    tab.press("ArrowRight Space")
    expected = np.array(read_document("scan.hocr").layout()[0].words[1][2]) / (scan.size * 2)
    for place in ("#strips", "#whole"):
        assert box_on_sheet(tab, place) == pytest.approx(expected, abs=0.01)
        assert tab.sees(f"{place} .box", f"{place} .window")


def test_the_line_can_be_enlarged_and_dragged(scan, cli, visit):
    review(cli, "scan.hocr")
    tab = visit()
    box = tab.page.locator("#strips .box").first
    small = box.bounding_box()
    tab.click("Enlarge the line", click_count=2)
    large = box.bounding_box()
    assert large["width"] == pytest.approx(2 * small["width"], rel=0.02)
    tab.page.mouse.move(large["x"] + 40, large["y"] + 9)
    tab.page.mouse.down()
    tab.page.mouse.move(large["x"] + 10, large["y"] + 9)
    tab.page.mouse.up()
    assert box.bounding_box()["x"] == pytest.approx(large["x"] - 30, abs=1)


def test_a_word_is_as_large_in_a_tall_line_as_in_a_level_one(scan, cli, visit):
    hocr = Path("scan.hocr").read_text()
    tall = re.sub(r"(id=.line_1_1. title=.bbox \d+) \d+ (\d+) \d+", r"\1 0 \2 260", hocr)
    body = re.findall("<span class='ocr_line' id='line_1_2'.*?</span>\\s*</span>", hocr, re.S)
    Path("tall.hocr").write_text(tall.replace(body[0], body[0] * 3))
    widths = []
    for name in ("scan.hocr", "tall.hocr"):
        review(cli, name)
        widths.append(visit().page.locator("#strips .box").first.bounding_box()["width"])
    assert tall != hocr
    assert widths[1] == pytest.approx(widths[0], rel=0.2)


@pytest.mark.parametrize(("text", "centre"), [("one two six ten", 122), ("אחד שני שלש עשר", 458)])
def test_without_word_boxes_the_place_in_the_line_is_guessed(scan, cli, visit, text, centre):
    Path("lines.hocr").write_text(
        f"""<html><body><div class="ocr_page" title="image scan.png">
        <span class="ocr_line" title="bbox 80 80 500 120">{text}</span></div></body></html>""",
        "utf-8",
    )
    review(cli, "lines.hocr")
    tab = visit()
    left, _, right, _ = box_on_sheet(tab) * scan.width
    assert (left + right) / 2 == pytest.approx(centre, abs=2)
    assert tab.page.locator(".box.guessed").count() == 1


def test_a_large_scan_is_shrunk_and_its_tiles_add_up_to_the_page(scan, cli):
    wide = Image.new("L", (scan.width * 3, scan.height * 3), 240)
    wide.paste(scan, (scan.width, scan.height + 100))
    wide.resize((wide.width * 2, wide.height * 2)).save("wide.png")
    Path("wide.hocr").write_text(
        f"""<html><body><div class="ocr_page" title="bbox 0 0 {wide.width} {wide.height}">
        <span class="ocr_line" title="bbox 0 0 500 40">a line</span></div></body></html>"""
    )
    review(cli, "wide.hocr")
    [page] = embedded()
    ink = np.asarray(wide) < 128
    assert len(page["tiles"]) == 4
    assert np.asarray(assembled(page))[ink].mean() < 80 < 230 < np.mean(assembled(page))


def test_a_black_and_white_scan_keeps_every_pixel(scan, cli):
    bilevel = scan.resize((scan.width * 2, scan.height * 2)).point(lambda v: 255 * (v > 128), "1")
    bilevel.save("bilevel.tif")
    review(cli, "scan.hocr", "--image=bilevel.tif")
    [page] = embedded()
    assert np.array_equal(assembled(page), bilevel.convert("L"))


def test_each_page_takes_its_own_frame(scan, cli):
    header, *rows = Path("scan.tsv").read_text().splitlines(keepends=True)
    again = [re.sub(r"^(\d)\t1\t", r"\1\t2\t", row) for row in rows]
    Path("two.tsv").write_text("".join([header, *rows, *again]))
    scan.save("both.tif", save_all=True, append_images=[Image.new("L", scan.size)])
    review(cli, "two.tsv", "--image=both.tif")
    first, second = embedded()
    assert (list(first["lines"]), list(second["lines"])) == (["1", "2"], ["3", "4"])
    assert np.max(assembled(first)) > 200 > 20 > np.max(assembled(second))


def test_a_scan_that_is_named_but_missing_is_noticed_and_none_need_be_shown(scan, cli):
    review(cli, "scan.hocr", "--no-scans")
    assert embedded() == []
    Path("scan.png").unlink()
    assert "no scan is shown for one page" in review(cli, "scan.hocr").stderr


@pytest.mark.parametrize("named", ["../scan.png", "{here}/scan.png", "link.png"])
def test_a_named_scan_outside_the_folder_stays_out_of_the_page(scan, cli, named):
    Path("inner").mkdir()
    Path("inner/link.png").symlink_to("../scan.png")
    hocr = Path("scan.hocr").read_text().replace("scan.png", named.format(here=Path.cwd()))
    Path("inner/scan.hocr").write_text(hocr)
    assert "not in the document's folder" in review(cli, "inner/scan.hocr").stderr
    assert embedded() == []


def test_plain_text_stands_beside_the_scan_of_its_page(scan, cli, visit):
    Path("book.txt").write_text("first page\n\fsecond page\n")
    Path("images").mkdir()
    scan.save("images/1.png")
    scan.crop((0, 0, 300, 100)).save("images/2.png")
    review(cli, "book.txt", "--images", "images")
    tab = visit()
    width = "image => image.decode().then(() => image.naturalWidth)"
    assert tab.page.locator("#whole img").evaluate(width) == scan.width
    tab.click_word("second")
    assert tab.page.locator("#whole img").evaluate(width) == 300


def test_a_mets_file_says_which_scan_a_page_has(scan, cli):
    Path("master").mkdir()
    Path("scan.png").rename("master/0001.png")
    Path("mets.xml").write_text(
        """<mets xmlns="http://www.loc.gov/METS/" xmlns:x="http://www.w3.org/1999/xlink"><fileSec>
        <fileGrp USE="IMG"><file ID="i" MIMETYPE="image/png"><FLocat x:href="master/0001.png"/>
        </file></fileGrp><fileGrp USE="OCR"><file ID="t" MIMETYPE="text/xml">
        <FLocat x:href="scan.xml"/></file></fileGrp></fileSec><structMap TYPE="PHYSICAL">
        <div><div TYPE="page"><fptr FILEID="i"/><fptr FILEID="t"/></div></div></structMap></mets>"""
    )
    review(cli, "scan.xml", "--images", "mets.xml")
    assert [page["width"] for page in embedded()] == [scan.width]
    entry = {"file": "scan.xml", "line": 1, "start": 0, "end": 3, "ocr": "The", "text": "She"}
    Path("run.jsonl").write_text(json.dumps(entry))
    review(cli, "mets.xml#OCR")
    assert [(page["file"], page["width"]) for page in embedded()] == [("scan.xml", scan.width)]


def test_a_pdf_is_reviewed_beside_its_own_pages(scan, cli, visit):
    subprocess.run(["tesseract", "scan.png", "book", "pdf"], check=True, capture_output=True)
    cli("review", "book.pdf", "-m", "reynaerde", "--method", "viterbi", "-o", "page.html")
    tab = visit()
    tab.page.locator(".row").first.click(position={"x": 55, "y": 15})
    tab.press("ArrowRight")
    left, _, right, _ = read_document("scan.hocr").layout()[0].words[1][2]
    assert box_on_sheet(tab)[::2] * scan.width == pytest.approx([left, right], abs=20)
    tab.type("haven")
    tab.save()
    assert " haven " in cli("apply", "book.pdf", "saved.jsonl", "--to", "text").stdout
