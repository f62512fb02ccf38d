"""Running text: reading order, paragraphs, and broken words joined."""

import pytest

from ocrfix.documents.running import as_running_text
from tests.documents.editing import OWN_SAMPLES, edit_of, parse, sample
from tests.documents.test_order import FAULTS, alto, block


def running(data, replacements=(), language=None):
    document = as_running_text(parse(data), language)
    edits = [edit_of(document, *pair) for pair in dict(replacements).items()]
    return document.write(edits).data.decode().removesuffix("\n\n").split("\n\n")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("an exami-\nnation, then", "an examination, then"),
        ("an exami¬\r\n  nation", "an examination"),
        ("an exami\u00ad\nna\u00adtion", "an examination"),
        ("(exami-\n\n\fnation)", "(examination)"),
        ("in-\ncompre-\nhensible", "incomprehensible"),
        ("scho\u0364-\nne", "scho\u0364ne"),
        ("Anglo-\nSaxon", "Anglo-Saxon"),
        ("EXAMI-\nNATION", "EXAMINATION"),
        ("1914-\n18", "1914-18"),
        ("to-day and to-\nday", "to-day and to-day"),
        ("McAdam and Mc-\nAdam", "McAdam and McAdam"),
        ("in- and out, up and pre-\nand post", "in- and out, up and pre- and post"),
        ("a dash -\nand --\nmore", "a dash - and -- more"),
        ("exami-\n17", "exami- 17"),
        ("broken off-", "broken off-"),
    ],
)
def test_broken_words(text, expected):
    assert running(text) == [expected]


def test_a_word_list_tells_a_compound():
    pytest.importorskip("wordfreq")
    text = "a well-\nknown exami-\nnation with-\nout"
    assert running(text, language="la+en") == ["a well-known examination without"]


def test_paragraphs_of_plain_text():
    text = "one\ntwo\n\n\nthree  four\n   five\nsix\n\fseven\n"
    assert running(text) == ["one two", "three four", "five six", "seven"]
    assert as_running_text(parse("")).write([]).data == b""


def test_every_format_of_one_page_gives_the_same_text():
    expected = running(sample("tesseract.txt"))
    for name in ("tesseract.hocr", "tesseract.alto.xml", "tesseract.tsv"):
        assert running(sample(name)) == expected


def test_paragraphs_of_markup_with_their_edits():
    edits = {"tbe": "the", "natlon": "nation", "Le eds": "Leeds", "&": ""}
    assert running(sample("finereader.xml"), edits) == [
        "the King ofthe examination frorn Leeds",
        "A C",
        "witb no characters",
    ]


@pytest.mark.parametrize("name", ["idnext.xml", "lines-index.xml", "lines-custom.xml"])
def test_the_stated_order_is_followed(name):
    assert "pass the examinat" in running((FAULTS / name).read_bytes())[0]


def test_alto_says_how_a_word_is_joined_and_what_stands_between():
    half = '<String CONTENT="{}" SUBS_TYPE="HypPart{}" SUBS_CONTENT="well-known"/>'.format
    head, tail = half("(well", 1) + "<HYP/>", half("known),", 2) + '<String CONTENT="too"/>'
    data = alto(block("a", None, head), block("17"), block("b", None, tail), block("end"))
    assert running(data) == ["(well-known), too", "17", "end"]


@pytest.mark.parametrize(("mark", "hyphen"), [("-", ""), ("", "<HYP/>"), ("", "")])
def test_halves_are_joined_though_their_whole_word_does_not_match(mark, hyphen):
    half = '<String CONTENT="{}" SUBS_TYPE="HypPart{}" SUBS_CONTENT="other"/>'.format
    head, tail = half("exami" + mark, 1) + hyphen, half("nation", 2) + '<String CONTENT="too"/>'
    assert running(alto(block("a", None, head), block("b", None, tail))) == ["examination too"]


def test_a_word_that_a_person_corrected_stays():
    data = alto(block("a", None, '<String CONTENT="tbe" CS="true"/>'))
    assert running(data, {"tbe": "the"}) == ["tbe"]


def test_no_letter_is_lost_or_doubled(shared):
    def letters(text):
        return sorted(filter(str.isalnum, text.replace("Â", "")))  # Half of a twice-encoded ¬.

    folders = [shared / "formats" / name for name in ("alto", "page", "hocr", "tsv", "text")]
    for path in [*OWN_SAMPLES, *(path for folder in folders for path in folder.iterdir())]:
        data = path.read_bytes()
        read = "".join(line.text for line in parse(data).lines)
        assert letters("".join(running(data))) == letters(read), path.name
