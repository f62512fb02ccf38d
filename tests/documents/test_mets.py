"""A METS file pairs the files of a page, whatever their names."""

import re
from pathlib import Path

import pytest

from ocrfix.documents.finding import expand, pair_by_name
from ocrfix.errors import InputError
from tests.documents.test_scans import PICTURE, hocr, in_empty_folder, pages, put, scans  # noqa: F401

GROUPS = {
    "THUMBS": {1: "THUMBS/t.png"},
    "IMG": {1: "IMG/x.png", 2: "https://library.example/y%20z.png", 3: "../outside.png"},
    "OCR": {1: "OCR/b.txt", 2: "file://./OCR/a.txt", 3: "OCR/c.txt"},
    "GT": {1: "GT/first.txt", 2: "GT/second%20page.txt"},
}


def mets(groups=GROUPS):
    files = "".join(
        f'<m:fileGrp USE="{group}">'
        + "".join(
            f'<m:file ID="{group}{page}"><m:FLocat x:href="{address}"/></m:file>'
            for page, address in own.items()
        )
        + "</m:fileGrp>"
        for group, own in groups.items()
    )
    divisions = "".join(
        f'<m:div TYPE="page" ORDER="{page}">'
        + "".join(f'<m:fptr><m:area FILEID="{group}{page}"/></m:fptr>' for group in groups)
        + "</m:div>"
        for page in (2, 1, 3)
    )
    return (
        '<m:mets xmlns:m="http://www.loc.gov/METS/" xmlns:x="http://www.w3.org/1999/xlink">'
        f"<m:fileSec><m:fileGrp>{files}</m:fileGrp></m:fileSec>"
        '<m:structMap TYPE="LOGICAL"><m:div><m:fptr FILEID="OCR1"/></m:div></m:structMap>'
        f'<m:structMap TYPE="PHYSICAL"><m:div>{divisions}</m:div></m:structMap></m:mets>'
    )


@pytest.fixture(autouse=True)
def workspace(in_empty_folder):  # noqa: F811
    put("w/mets.xml", mets())
    for name in ("OCR/a", "OCR/b", "OCR/c", "GT/first", "GT/second page"):
        put(f"w/{name}.txt", "word")
    for name in ("w/IMG/x.png", "w/IMG/y z.png", "outside.png"):
        put(name)
    put("w/THUMBS/t.png", PICTURE.resize((6, 9)))


def stems(pairs):
    return sorted((Path(ocr).stem, Path(truth).stem) for ocr, truth in pairs)


def test_a_group_is_read_in_the_order_of_its_pages():
    assert [path.stem for path in expand(["w/mets.xml#ocr"])] == ["b", "a", "c"]


@pytest.mark.parametrize("sides", [("w/mets.xml#OCR", "w/mets.xml#GT"), ("w/OCR", "w/mets.xml#GT")])
def test_pages_are_paired(sides):
    pairs, (notice,) = pair_by_name(*sides)
    assert stems(pairs) == [("a", "second page"), ("b", "first")]
    assert "left out 1 of 3" in notice


def test_files_outside_it_are_paired_by_the_name_of_any_file_of_the_page():
    put("typed/x.gt.txt", "word")
    put("typed/unknown.txt", "word")
    assert stems(pair_by_name("w/mets.xml#OCR", "typed")[0]) == [("b", "x.gt")]


def test_a_pages_scan_is_the_one_named_or_the_largest_or_that_of_the_group():
    assert scans("w/OCR/b.txt", "word", "w/mets.xml") == [("w/IMG/x.png", 0)]
    assert scans("w/OCR/b.txt", hocr("image t.png"), "w/mets.xml") == [("w/THUMBS/t.png", 0)]
    assert scans("w/OCR/b.txt", "word", "w/mets.xml#THUMBS") == [("w/THUMBS/t.png", 0)]
    assert scans("corrected/a.txt", "word", "w/mets.xml") == [("w/IMG/y z.png", 0)]
    assert "not in or below its folder" in pages("w/OCR/c.txt", "word", "w/mets.xml")[0].missing
    assert "has no page with" in pages("other.txt", "word", "w/mets.xml")[0].missing


def test_a_document_of_the_whole_work_gets_a_scan_for_each_page():
    assert scans("book.txt", "a\n\fb\n\fc", "w/mets.xml") == [
        ("w/IMG/x.png", 0),
        ("w/IMG/y z.png", 0),
        None,
    ]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("w/mets.xml", mets(), "as in w/mets.xml#GT (it has THUMBS, IMG, OCR, GT)"),
        ("w/mets.xml#TEXT", mets(), "no file group 'TEXT'"),
        ("w/mets.xml#IMG", mets(), "only images"),
        ("w/mets.xml#OCR", mets({"OCR": {1: "https://host/1.xml"}}), "put it in w/OCR"),
        ("w/mets.xml#OCR", mets()[:-20], "not well-formed"),
        ("w/mets.xml#OCR", '<!DOCTYPE m [<!ENTITY e "x">]>' + mets(), "DOCTYPE"),
        ("w/mets.xml#OCR", mets().replace("FILEID", "OTHER"), "which page"),
    ],
)
def test_each_fault_is_named(name, content, cause):
    put("w/mets.xml", content)
    with pytest.raises(InputError, match=re.escape(cause)):
        expand([name])


def test_a_scan_that_it_does_not_list_is_looked_for_beside_the_document():
    put("w/mets.xml", mets({"OCR": GROUPS["OCR"]}))
    put("w/OCR/a.png")
    assert pages("w/OCR/a.txt", "word", "w/mets.xml")[0].scan.path == Path("w/OCR/a.png")
    assert "has no image for page 1" in pages("w/OCR/b.txt", "word", "w/mets.xml")[0].missing
