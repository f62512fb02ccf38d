"""FineReader's XML, where each character has an element and a box."""

import pytest
from lxml import etree

from ocrfix import __version__
from tests.documents.editing import corrected, edit_of, parse, sample, texts

FILE = sample("finereader.xml")


def letters(data, line):
    """Each character of a line, with its attributes."""
    element = list(etree.fromstring(data.encode()).iter("{*}line"))[line]
    return [(c.text, dict(c.attrib)) for c in element.iterfind("{*}formatting/{*}charParams")]


def spans(data, line, start, end):
    return [(text, int(a["l"]), int(a["r"])) for text, a in letters(data, line)[start:end]]


def test_variants_are_not_text_and_confidence_is_a_words_mean():
    document = parse(FILE)
    assert document.format == "abbyy"
    assert texts(FILE) == [
        "tbe King ofthe exami¬",
        "natlon frorn Le eds",
        "A & C",
        "witb no characters",
    ]
    assert document.lines[0].confidences == pytest.approx((0.7, 0.9, 0.9, 0.9))
    assert [line.page.number for line in document.layout()] == [1, 1, 1, 2]
    assert document.layout()[0].words[1] == (4, 8, (180, 100, 258, 130))


def test_a_new_letter_keeps_the_box_and_nothing_else_of_the_old():
    new = corrected(FILE, {"tbe": "the"})
    differing = [b for a, b in zip(FILE.split("\n"), new.split("\n"), strict=True) if a != b]
    assert differing == ['<charParams l="120" t="100" r="138" b="130">h</charParams>']


def test_letters_share_the_box_of_those_that_they_replace():
    new = corrected(FILE, {"frorn": "from", "natlon": "nations"})
    assert spans(new, 1, 5, 7) == [("n", 200, 209), ("s", 209, 218)]
    assert spans(new, 1, 10, 12) == [("o", 280, 298), ("m", 300, 338)]


def test_a_split_and_a_merge_move_the_marks_of_word_starts():
    new = corrected(FILE, {"ofthe": "of the", "Le eds": "Leeds", "A & C": "A&C D"})
    assert spans(new, 0, 10, 13) == [("f", 300, 318), (" ", 318, 320), ("t", 320, 338)]
    starts = [[text for text, a in letters(new, line) if "wordFirst" in a] for line in (0, 1)]
    assert starts == [list("tKote"), list("nfL")]
    flags = [a["wordStart"] for _, a in letters(new, 2)]
    assert flags == ["true", "false", "false", "false", "true"]


def test_a_file_without_characters_has_its_text_changed():
    assert corrected(FILE, {"witb": "with"}) == FILE.replace("witb", "with")


def test_the_original_is_kept_as_a_variant_and_the_run_beside_the_producer():
    document = parse(FILE)
    edits = [edit_of(document, "tbe", "the"), edit_of(document, "King", "Kings")]
    root = etree.fromstring(document.write(edits, keep_original=True, settings="-s 2").data)
    assert root.get("producer") == f"FineReader; ocrfix {__version__} -s 2"
    variants = [
        ([text.text for text in own.iter("{*}variantText")], own.getnext().text)
        for own in root.iter("{*}wordRecVariants")
    ]
    assert variants == [(["tbe"], "t"), (["Ring", "King"], "K")]
