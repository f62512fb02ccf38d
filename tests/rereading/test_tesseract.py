"""--reread, with the real Tesseract."""

import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from ocrfix.documents.base import LineLayout, Page
from ocrfix.documents.scans import PageImage
from ocrfix.edits import Line
from ocrfix.errors import InputError
from ocrfix.rereading import Rereading
from ocrfix.rereading.cleaning import clean_line, clean_page
from ocrfix.rereading.doubts import Doubts
from ocrfix.rereading.tesseract import Tesseract

needs_tesseract = pytest.mark.skipif(not shutil.which("tesseract"), reason="needs Tesseract")

LINES = [
    "The boats lay in the harbour all night long,",
    "and the men went home to their families.",
    "In the morning the wind rose from the west.",
]
SIZE = 1000, 400


def printed(lines=LINES, slope=0.0):
    """A scan, and the box of each word of each line."""
    image, font = Image.new("L", SIZE, 255), ImageFont.load_default(40)
    draw, boxes = ImageDraw.Draw(image), []
    for row, line in enumerate(lines):
        x = 40
        boxes.append([])
        for word in line.split():
            top = 40 + 55 * row
            draw.text((x, top), word, font=font, fill=0)
            left, top, right, bottom = draw.textbbox((x, top), word, font=font)
            boxes[-1].append((left, top + int(slope * left), right, bottom + int(slope * right)))
            x = right + 16
    shear = (1, 0, 0, -slope, 1, 0)
    return image.transform(SIZE, Image.Transform.AFFINE, shear, 2, fillcolor=255), boxes


def around(boxes):
    return (*np.min(boxes, axis=0)[:2], *np.max(boxes, axis=0)[2:])


def save_page(path, confidences=(50, 51, 52), slope=0.0):
    """hOCR that has `bouts` for `boats`, beside its scan."""
    image, boxes = printed(slope=slope)
    image.save(path.with_suffix(".png"))
    markup = (
        f"<html><body><div class='ocr_page' title='image \"{path.stem}.png\"; bbox 0 0 1000 400'>"
    )
    for line, own, sure in zip(LINES, boxes, confidences, strict=True):
        markup += f"<span class='ocr_line' title='bbox {' '.join(map(str, around(own)))}'>"
        for word, box in zip(line.replace("boats", "bouts").split(), own, strict=True):
            title = f"bbox {' '.join(map(str, box))}; x_wconf {sure}"
            markup += f"<span class='ocrx_word' title='{title}'>{word}</span> "
        markup += "</span>\n"
    path.write_text(markup + "</div></body></html>")
    return path


def reading(document, **options):
    [made] = Rereading("eng", **options).make([document])
    return Path(made.files[str(document)]).read_text().splitlines()


@needs_tesseract
@pytest.mark.parametrize("slope", [0, 0.08])
def test_the_files_own_lines_are_read_once(tmp_path, monkeypatch, slope):
    document = save_page(tmp_path / "page.hocr", slope=slope)
    assert reading(document) == LINES
    monkeypatch.delattr(Tesseract, "read")
    assert reading(document) == LINES


@needs_tesseract
def test_only_lines_in_doubt_are_read_unless_the_confidences_say_nothing(tmp_path):
    assert reading(save_page(tmp_path / "a.hocr", (60, 96, 97))) == LINES[:1]
    assert reading(save_page(tmp_path / "b.hocr", (100, 100, 100))) == LINES


def test_a_line_is_sure_only_if_its_engine_and_the_word_list_agree(caplog):
    doubts = Doubts("eng")
    assert Line("“We should go.”", (0.9, 0.9, 0.9)) not in doubts
    for text in ("We fhould go.", "We shouLd go.", "We 1800 go."):
        assert Line(text, (0.9, 0.9, 0.9)) in doubts
    assert Line("We should go.", (0.9, float("nan"), 0.9)) in doubts
    assert Line("We should go.") in doubts
    assert Line("Wir gehen", (0.9, 0.9)) not in Doubts("frk")
    assert Line("Wir gehen", (0.9, 0.9)) in Doubts("script/Fraktur")
    assert Line("Gallia est", (0.9, 0.9)) in Doubts("lat")
    assert not caplog.messages


@needs_tesseract
def test_plain_text_is_read_from_its_scans_page_by_page_and_a_new_scan_anew(tmp_path):
    (document := tmp_path / "book.txt").write_text("one\n\ftwo\n\fthree\n\ffour\n")
    (scans := tmp_path / "scans").mkdir()
    first, *others = (printed(lines)[0] for lines in ([LINES[0]], [], [LINES[1]], [LINES[2]]))
    first.save(scans / "book.tif", save_all=True, append_images=others)
    assert reading(document, images=scans, sample=1) == LINES[1:2]
    assert reading(document, images=scans) == LINES
    first.save(scans / "book.tif", save_all=True, append_images=[others[0]] * 3)
    assert reading(document, images=scans) == LINES[:1]


@needs_tesseract
def test_a_missing_or_damaged_scan_costs_only_its_page_and_none_of_the_sample(tmp_path):
    documents = [save_page(tmp_path / f"{name}.hocr") for name in "abcde"]
    (tmp_path / "c.png").unlink()
    (tmp_path / "d.png").write_bytes((tmp_path / "d.png").read_bytes()[:300])
    assert list(Rereading("eng", sample=1).make(documents)[0].files) == [str(documents[1])]
    [made] = Rereading("eng").make([*documents, tmp_path / "absent.txt"], jobs=1)
    assert sorted(Path(name).stem for name in made.files) == ["a", "b", "e"]
    damaged, missing = made.notices
    assert "d.png" in damaged
    assert f"c.png is not in the document's folder, {tmp_path}" in missing


@needs_tesseract
def test_what_is_missing_is_named(tmp_path, monkeypatch):
    (document := tmp_path / "page.txt").write_text("Some text\n")
    with pytest.raises(InputError, match=r"no page can be reread: an image named page .* --images"):
        reading(document)
    with pytest.raises(InputError, match=r"no data for 'qq_old' .*eng.* tesseract-ocr-qq-old"):
        Rereading("eng+qq_old").make([document])
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(InputError, match="apt install tesseract-ocr"):
        reading(document)


def test_specks_go_and_dots_stay():
    clean, _ = printed()
    dirty = np.array(clean)
    dirty[300:390:7, ::9] = 0
    assert np.array_equal(clean_page(PageImage(Image.fromarray(dirty), (1, 1), None)), clean)


@pytest.mark.parametrize(
    "box", [(0, 0, 0, 0), (50, 900, 500, 950), (-1e9, 0, 1e9, 1e9), (9, 9, 1, 1)]
)
def test_a_box_that_is_not_on_the_page_gives_no_line(box):
    assert clean_line(PageImage(printed()[0], (1, 1), None), LineLayout(Page(1), box)) is None


@needs_tesseract
def test_light_print_on_a_dark_ground_is_read(tmp_path):
    document = save_page(tmp_path / "page.hocr")
    printed()[0].point(lambda level: 255 - level).save(tmp_path / "page.png")
    assert reading(document) == LINES
