import pytest

from ocrfix.documents import HEAD_BYTES, detect_format
from ocrfix.errors import InputError
from tests.documents.editing import parse, sample


@pytest.mark.parametrize(
    "text",
    [
        "",
        "<Tbe first word was a speck",
        "<i>Title</i> and then the story",
        "<unclear> words <gap>",
        "<< Bonjour >>, dit-il",
        "[12]",
        "[Illustration: a ship]",
        "{sic} a note",
        "BMW made it",
        "P1 is a grade",
        "1\t2\t3",
    ],
)
def test_text_stays_text(text):
    assert detect_format(text.encode()) == "text"


@pytest.mark.parametrize(
    ("head", "kind"),
    [
        (b"\x89PNG\r\n", "image"),
        (b"II*\0", "image"),
        (b"PK\3\4", "ZIP"),
        (b"a\0b", "binary"),
        (b'<?xml version="1.0"?><m:mets xmlns:m="http://www.loc.gov/METS/">', "METS"),
        (b"<TEI><text>", "TEI"),
        (b"<!doctype html><html><p>ocr", "HTML"),
        (b"<book><p>one</p></book>\n", "XML"),
        (b"<book>" + b"<p>one</p>" * HEAD_BYTES, "XML"),
        (b'<alto xmlns="urn:music">', "XML"),
        (b'{"ocr": "a"}\n{"ocr": "b"}', "JSON"),
        (b'["a", "b"]', "JSON"),
        (b'["a"' + b', "b"' * HEAD_BYTES, "JSON"),
        (sample("tesseract.tsv").replace("\t", ";").encode(), "CSV"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_files_are_refused_by_name(head, kind):
    assert detect_format(head[:HEAD_BYTES]) == kind
    with pytest.raises(InputError, match="run OCR" if kind == "image" else kind):
        parse(head)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("broken-words.alto.xml", "alto"),
        ("levels.page.xml", "page"),
        ("styles.hocr", "hocr"),
        ("tesseract.tsv", "tsv"),
        ("tesseract.txt", "text"),
    ],
)
def test_formats(name, kind, encoding):
    assert parse(sample(name).encode(encoding)).format == kind
