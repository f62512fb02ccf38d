"""What differs between the parsers of one Python and the next, and between HTML and XML."""

from pathlib import Path

import pytest

from tests.documents.editing import corrected, texts

FAULTS = Path(__file__).parent / "faults"


def hocr(text, head="", title=""):
    line = f'<span class="ocr_line" title="{title}">{text}</span>'
    return f'<html><head>{head}</head><body><div class="ocr_page">{line}</div></body></html>'


@pytest.mark.parametrize("name", ["long-coords.xml", "long-title.hocr"])
def test_an_edit_behind_a_long_tag_is_made(name):
    data = (FAULTS / name).read_bytes()
    (line,) = texts(data)
    assert texts(corrected(data, {"bebind": "behind"})) == [line.replace("bebind", "behind")]


@pytest.mark.parametrize("head", ["", "<meta charset=utf-8>"], ids=["XML", "HTML"])
@pytest.mark.parametrize("length", [1_990, 2_100, 5_000, 9_000, 70_000, 2_500_000])
def test_a_tag_of_any_length(head, length):
    data = hocr("tbe end", head, "x" * length)
    assert corrected(data, {"tbe": "the"}) == data.replace("tbe", "the")


def test_a_title_that_is_left_open_hides_nothing():
    assert texts(hocr("some words", "<title>page")) == ["some words"]


def test_latin_1_in_html_is_windows_1252():
    data = (FAULTS / "latin1.hocr").read_bytes()
    assert texts(data) == ["He said “it is the king’s” and… cœur"]
    assert corrected(data, {"said": "sœur"}) == data.replace(b"said", b"s\x9cur")


@pytest.mark.parametrize(
    ("label", "codec", "text"),
    [("us-ascii", "cp1252", "café"), ("iso-8859-9", "cp1254", "ğ’"), ("gb2312", "gbk", "們")],
)
def test_other_labels_mean_what_they_do_to_a_browser(label, codec, text):
    assert texts(hocr(text, f'<meta charset="{label}">').encode(codec)) == [text]


def test_a_file_that_is_latin_1_stays_so():
    data = hocr("café cceur", '<meta charset="iso-8859-1"/>').encode("latin-1")
    assert corrected(data, {"cceur": "cœur"}) == data.replace(b"cceur", b"c&#339;ur")
