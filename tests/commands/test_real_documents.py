"""The default corrector, from file to file, on what real engines and editors wrote."""

import pytest
from rapidfuzz.distance import Levenshtein

import ocrfix
from ocrfix.reading import read_document, running_text


@pytest.fixture(scope="module")
def english():
    return ocrfix.Pipeline(language="en")


def words(path):
    return " ".join(running_text(read_document(path).lines).split())


@pytest.mark.parametrize("name", ["page.txt", "page.alto.xml", "page.hocr", "page.tsv"])
def test_each_output_of_tesseract_ends_with_fewer_errors(shared, english, tmp_path, name):
    folder = shared / "formats" / "tesseract"
    english.correct_file(folder / name, tmp_path / name)
    truth = words(folder / "truth.txt")
    before, after = (Levenshtein.distance(words(side / name), truth) for side in (folder, tmp_path))
    assert after < before


@pytest.mark.parametrize("keep_original", [False, True])
@pytest.mark.parametrize(
    "name",
    [
        "alto/v1-docworks-no-namespace.xml",
        "page/2019-ocrd-words.xml",
        "hocr/alternatives.html",
        "tsv/tesseract5-three-pages.tsv",
        "text/tesseract5-three-pages.txt",
    ],
)
def test_a_report_gives_what_correct_wrote(shared, english, tmp_path, name, keep_original):
    document = shared / "formats" / name
    corrected, report, applied = (tmp_path / n for n in ("corrected", "report", "applied"))
    english.correct_file(document, corrected, report=report, keep_original=keep_original)
    ocrfix.apply_report(document, report, applied, keep_original=keep_original)
    assert applied.read_bytes() == corrected.read_bytes() != document.read_bytes()
