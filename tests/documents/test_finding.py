"""Which files of a folder are its documents."""

from pathlib import Path

import pytest

from ocrfix.documents.finding import find_documents, walk
from tests.documents.editing import sample
from tests.documents.pdfs import pdf_of


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "in").mkdir()
    for name in "az":
        (folder / f"{name}.txt").write_text("word")
    return folder


def kinds(folder, **options):
    return {Path(f.path).relative_to(folder).as_posix(): f.kind for f in walk(folder, **options)}


def test_a_bad_link_fails_alone(folder):
    links = {"self": "self", "m.txt": "m.txt", "gone.xml": "absent", ".#lock": "absent"}
    for name, target in {**links, "here": ".", "up": ".."}.items():
        (folder / name).symlink_to(target)
    (folder.parent / "beside.txt").write_text("word")
    assert kinds(folder) == {
        **dict.fromkeys(["a.txt", "z.txt"], "document"),
        **dict.fromkeys(["self", "m.txt", "gone.xml"], "faulty"),
        ".#lock": "other",
    }


def test_an_earlier_output_is_named_and_not_entered(folder):
    for name in ("old", "new"):
        (folder / name / ".ocrfix").mkdir(parents=True)
        (folder / name / "a.txt").write_text("word")
    found = kinds(folder, skip=folder / "new")
    assert found == {"a.txt": "document", "z.txt": "document", "old": "earlier output"}


def test_pdfs_yield_to_text_as_text_does_to_markup(folder):
    (folder / "pdfs").mkdir()
    for name in ("a.pdf", "pdfs/b.pdf"):
        (folder / name).write_bytes(pdf_of([["word"]]))

    def documents(**options):
        return sorted(name for name, kind in kinds(folder, **options).items() if kind == "document")

    assert documents() == documents(include=["*"]) == find_documents(folder) == ["a.txt", "z.txt"]
    assert documents(pdfs=True) == ["a.txt", "pdfs/b.pdf", "z.txt"]
    assert documents(include=["*.pdf"]) == ["a.pdf", "pdfs/b.pdf"]
    assert find_documents(folder / "pdfs") == ["b.pdf"]
    (folder / "pdfs" / "b.xml").write_text(sample("finereader.xml"), "utf-8")
    assert documents(pdfs=True) == ["pdfs/b.xml"]
