"""What a report says of a word's place, and what a file says of the run that changed it."""

import random

import pytest
from lxml import etree

from ocrfix import __version__
from ocrfix.documents.places import placed
from tests.documents.editing import OWN_SAMPLES, edit_of, parse, random_edits, sample
from tests.documents.test_random_edits import schema_errors

SETTINGS = '--language en --protect "a&b<c>.txt"'


def with_record(data):
    document = parse(data)
    word = next(line.text for line in document.lines if line.text).split()[0]
    edits = [edit_of(document, word, word + "x")]
    return document.write(edits, keep_original=True, settings=SETTINGS).data


@pytest.mark.parametrize("path", OWN_SAMPLES, ids=lambda path: path.name)
def test_an_entrys_box_is_that_of_its_words(path):
    document = parse(path.read_bytes())
    text = document.lines[0].text
    (edit,) = placed([edit_of(document, text, text)], document)
    boxes = [box for line in document.layout()[:1] for _, _, box in line.words]
    if boxes:
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        assert edit.box == (min(lefts), min(tops), max(rights), max(bottoms))
    else:
        assert edit.box is None


@pytest.mark.parametrize("path", OWN_SAMPLES, ids=lambda path: path.name)
def test_many_entries_are_placed_as_each_is_alone(path):
    data = path.read_bytes()
    edits = random_edits(parse(data).lines, random.Random(0), rate=0.8)
    assert placed(edits, parse(data)) == [placed([edit], parse(data))[0] for edit in edits]


@pytest.mark.parametrize(
    ("name", "place"),
    [
        ("tesseract.hocr", ("word_1_2", None)),
        ("tesseract.alto.xml", ("string_1", None)),
        ("tesseract.tsv", (None, None)),
        ("finereader.xml", (None, 1)),
    ],
)
def test_an_entry_names_its_first_word_and_one_of_several_pages(name, place):
    document = parse(sample(name))
    span = " ".join(document.lines[0].text.split()[1:3])
    (edit,) = placed([edit_of(document, span, span)], document)
    assert (edit.id, edit.page) == place


def test_alto_has_a_place_for_the_version_and_for_the_options():
    step = etree.fromstring(with_record(sample("tesseract.alto.xml"))).find(
        ".//{*}postProcessingStep"
    )
    assert step.findtext("{*}processingStepSettings") == SETTINGS
    assert step.findtext(".//{*}softwareVersion") == __version__


def test_page_has_labels_from_2018_and_comments_before():
    new = sample("levels.page.xml")
    labels = etree.fromstring(with_record(new)).iterfind(".//{*}MetadataItem//{*}Label")
    assert {e.get("type"): e.get("value") for e in labels} == {
        "ocrfix": __version__,
        "options": SETTINGS,
    }
    old = new.replace("2019-07-15", "2013-07-15")
    once = with_record(old)
    record = f"ocrfix {__version__} {SETTINGS}"
    assert etree.fromstring(once).findtext(".//{*}Comments") == record
    assert etree.fromstring(with_record(once)).findtext(".//{*}Comments") == f"{record}; {record}"


def test_hocr_names_a_generator_and_keeps_its_engine():
    root = etree.fromstring(with_record(sample("tesseract.hocr")))
    named = {e.get("name"): e.get("content") for e in root.iterfind("{*}head/{*}meta")}
    assert named["generator"] == f"ocrfix {__version__} {SETTINGS}"
    assert named["ocr-system"].startswith("tesseract")


def test_real_files_stay_as_valid_with_a_record(shared):
    schemas = shared / "formats" / "schemas"
    paths = [*(shared / "formats" / "alto").iterdir(), *(shared / "formats" / "page").iterdir()]
    for path in paths:
        data = with_record(path.read_bytes())
        assert b"--language en" in data, path.name
        assert not schema_errors(data, schemas) - schema_errors(path.read_bytes(), schemas)
