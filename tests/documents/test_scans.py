"""Finding the scan of a page, and opening it as its engine saw it."""

from pathlib import Path

import pytest
from PIL import Image, ImageOps

from ocrfix import limits
from ocrfix.documents.loading import read_sections
from ocrfix.documents.scans import ScanFinder
from ocrfix.errors import InputError
from tests.documents.pdfs import pdf_of

PICTURE = Image.linear_gradient("L").resize((60, 90))
PICTURE.paste(255, (5, 5, 25, 15))


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def put(name, content=PICTURE, **options):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    if isinstance(content, str):
        Path(name).write_text(content, "utf-8")
    else:
        content.save(name, **options)


def hocr(*titles, size="60 90"):
    line = '<span class="ocr_line" title="bbox 5 5 25 15">word</span>'
    pages = [f"<div class='ocr_page' title='bbox 0 0 {size}; {t}'>{line}</div>" for t in titles]
    return f"<html><body>{''.join(pages)}</body></html>"


def pages(name, content, images=None, files=()):
    put(name, content)
    return ScanFinder(images, files).pages(name, list(read_sections(name)))


def scans(*arguments, **options):
    found = pages(*arguments, **options)
    return [page.scan and (page.scan.path.as_posix(), page.scan.frame) for page in found]


def opened(name, size="60 90"):
    return pages("a.hocr", hocr(f'image "{name}"', size=size))[0].open()


@pytest.mark.parametrize(
    "named",
    [
        "sub/é 1.png",
        "sub\\é 1.png",
        "file://{here}/sub/%C3%A9%201.png",
        "file://localhost{here}/sub/%C3%A9%201.png",
    ],
)
def test_a_name_is_a_path_or_an_address(named):
    put("sub/é 1.png")
    (page,) = pages("a.hocr", hocr(f'image "{named.format(here=Path.cwd())}"'))
    assert page.scan.path.samefile("sub/é 1.png")


@pytest.mark.parametrize(
    "named", ["file:///D:/old/p%201.png", "https://host/p%201.png?x", "p 1.tif"]
)
def test_a_scan_that_has_moved_or_been_converted_is_found(named):
    put("p 1.png")
    assert scans("a.hocr", hocr(f'image "{named}"')) == [("p 1.png", 0)]


def test_plain_text_has_the_scan_of_its_name_and_pages_between_form_feeds():
    put("p1.JPG", format="JPEG")
    assert scans("p1.ocr.txt", "one\ntwo") == [("p1.JPG", 0)]
    put("book.tif", save_all=True, append_images=[PICTURE] * 2)
    found = pages("book.txt", "one\n\ntwo\n\f\fthree\n\f")
    assert [(list(page.lines), page.scan.frame) for page in found] == [([1, 3], 0), ([4], 2)]
    assert "no form feeds" in pages("book.txt", "one\ntwo")[0].missing


def test_a_folder_of_scans_mirrors_the_documents():
    for name in ("scans/a/p1.png", "scans/b/p1.png", "scans/p2.png", "in/b/p3.png"):
        put(name)
    assert scans("in/b/p1.txt", "word", "scans") == [("scans/b/p1.png", 0)]
    assert scans("in/b/x.hocr", hocr('image "../../else/p2.png"'), "scans") == [("scans/p2.png", 0)]
    assert scans("in/b/p3.txt", "word", "scans") == [("in/b/p3.png", 0)]


def test_a_folder_with_an_image_for_each_page_is_taken_in_order():
    put("scans/10.png")
    put("scans/9.png")
    assert scans("book.txt", "a\n\fb", "scans") == [("scans/9.png", 0), ("scans/10.png", 0)]
    assert "2 images for 3 pages" in pages("book.txt", "a\n\fb\n\fc", "scans")[0].missing


def test_a_missing_scan_is_told_with_where_it_was_sought():
    put("outside.png")
    (page,) = pages("in/a.hocr", hocr('image "../outside.png"'))
    with pytest.raises(InputError, match=r"outside\.png is not in the document's folder, /.*/in;"):
        page.open()
    Path("scans").mkdir()
    assert "named p1 is neither in scans nor beside" in pages("p1.txt", "a", "scans")[0].missing
    with pytest.raises(InputError, match="a folder or a METS file"):
        ScanFinder("outside.png")


def test_a_stated_page_number_picks_the_frame():
    put("all.tif", save_all=True, append_images=[PICTURE] * 3)
    put("one.png")
    assert scans("a.hocr", hocr("image all.tif; ppageno 2")) == [("all.tif", 2)]
    assert scans("a.hocr", hocr("image one.png; ppageno 2")) == [("one.png", 0)]
    given = scans("a.hocr", hocr("ppageno 1", "ppageno 3"), files=["all.tif"])
    assert given == [("all.tif", 1), ("all.tif", 3)]
    page = '<Page PHYSICAL_IMG_NR="4"><TextLine HPOS="1" VPOS="1" WIDTH="9" HEIGHT="9"/></Page>'
    assert scans("all.xml", f"<alto>{page}</alto>") == [("all.tif", 3)]


def test_a_pdf_beside_the_text_is_its_scan():
    Path("book.pdf").write_bytes(pdf_of([[], ["ink"]]))
    blank, inked = (page.open() for page in pages("book.txt", "a\n\fb"))
    assert blank.image.getextrema() == (255, 255)
    assert inked.image.getextrema()[0] < 50
    assert inked.dpi == pytest.approx(300)


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize("compression", ["raw", "tiff_lzw"])
def test_a_tiff_is_turned_as_it_says_unless_only_its_stored_shape_fits(orientation, compression):
    tagged = PICTURE.copy()
    tagged.getexif()[274] = orientation
    upright = ImageOps.exif_transpose(tagged)
    put("a.tif", tiffinfo={274: orientation}, compression=compression)
    assert opened("a.tif", "{} {}".format(*upright.size)).image.tobytes() == upright.tobytes()
    if orientation > 4:
        assert opened("a.tif").image.tobytes() == PICTURE.tobytes()


@pytest.mark.parametrize("orientation", range(5, 9))
def test_a_photograph_is_turned_if_only_then_it_fits(orientation):
    exif = Image.Exif()
    exif[274] = orientation
    put("a.png", exif=exif)
    with Image.open("a.png") as stored:
        upright = ImageOps.exif_transpose(stored)
    assert opened("a.png").image.tobytes() == PICTURE.tobytes()
    assert opened("a.png", "90 60").image.tobytes() == upright.tobytes()


@pytest.mark.parametrize("mode", ["I;16", "I;16B"])
@pytest.mark.parametrize("compression", ["raw", "tiff_lzw"])
def test_16_bits_with_white_as_zero(mode, compression):
    negative = bytes(255 - level for level in PICTURE.tobytes() for _ in range(2))
    image = Image.frombytes(mode, PICTURE.size, negative)
    put("a.tif", image, tiffinfo={262: 0}, compression=compression)
    assert opened("a.tif").image.tobytes() == PICTURE.tobytes()


def test_a_broadsheet_is_opened_and_a_larger_image_is_refused_by_its_size(monkeypatch):
    usual = Image.MAX_IMAGE_PIXELS
    put("a.tif", Image.new("1", (12_000, 15_200)), compression="group4")
    image = opened("a.tif", "1200 1520")
    assert image.pixels((1, 2, 3, 4)) == (10, 20, 30, 40)
    assert usual == Image.MAX_IMAGE_PIXELS
    monkeypatch.setattr(limits, "MAX_SCAN_PIXELS", 100_000_000)
    with pytest.raises(InputError, match=r"12,000 × 15,200.* 100 million pixels, the limit"):
        opened("a.tif", "1200 1520")
