"""The default corrector, from file to file, on what real engines and editors wrote."""

import pytest
from rapidfuzz.distance import Levenshtein

import ocrfix
from ocrfix.documents.loading import read_document, running_text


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
    ("name", "language"),
    [
        ("alto/v1-docworks-no-namespace.xml", "en"),
        ("page/2019-ocrd-words.xml", "de"),
        ("hocr/alternatives.html", "en"),
        ("tsv/tesseract5-three-pages.tsv", "en"),
        ("text/tesseract5-three-pages.txt", "en"),
    ],
)
def test_a_report_gives_what_correct_wrote(shared, tmp_path, name, language, keep_original):
    document, pipeline = shared / "formats" / name, ocrfix.Pipeline(language=language)
    corrected, report, applied = (tmp_path / n for n in ("corrected", "report", "applied"))
    pipeline.correct_file(document, corrected, report=report, keep_original=keep_original)
    ocrfix.apply_report(document, report, applied, keep_original=keep_original)
    expected = corrected.read_bytes().replace(pipeline.settings().encode(), b"apply")  # The record.
    assert applied.read_bytes() == expected != document.read_bytes()
