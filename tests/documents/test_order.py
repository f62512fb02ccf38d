"""A stated order decides which line is read next, and never a line's number."""

from pathlib import Path

import pytest

from ocrfix.documents.order import ordered_lines, with_file_lines
from ocrfix.edits import Edit
from tests.documents.editing import corrected, parse, texts

FAULTS = Path(__file__).parent / "faults"


def read(data):
    return " ".join(line.text for line in ordered_lines(parse(data)))


def block(name, following=None, line=None):
    link = f' IDNEXT="{following}"' if following else ""
    strings = line or f'<String CONTENT="{name}"/>'
    return f'<TextBlock ID="{name}"{link}><TextLine>{strings}</TextLine></TextBlock>'


def alto(*blocks, order=""):
    return f"<alto>{order}<Layout><Page>{''.join(blocks)}</Page></Layout></alto>"


def page(*regions):
    return f"<PcGts><Page>{''.join(regions)}</Page></PcGts>"


def region(*lines, attributes="", text=""):
    return f"<TextRegion {attributes}>{''.join(lines)}{equiv(text)}</TextRegion>"


def line(text, attributes=""):
    return f"<TextLine {attributes}>{equiv(text)}</TextLine>"


def equiv(text):
    return f"<TextEquiv><Unicode>{text}</Unicode></TextEquiv>"


@pytest.mark.parametrize("name", ["idnext.xml", "lines-index.xml", "lines-custom.xml"])
def test_a_broken_word_goes_on_where_the_file_says(name):
    document = parse((FAULTS / name).read_bytes())
    assert list(document.order) == [0, 2, 1]
    head, tail, _ = ordered_lines(document)
    assert head.text.rstrip("-").endswith("exami")
    assert tail is document.lines[2]
    word = tail.text.split()[0]
    (edit,) = with_file_lines([Edit(2, 0, len(word), word, "nations")], document)
    assert edit.line == 3
    assert texts(document.write([edit]).data)[2].startswith("nations")


@pytest.mark.parametrize(
    ("blocks", "expected"),
    [
        ([block("a"), block("b", "d"), block("c"), block("d")], "a b d c"),
        ([block("b"), block("a", "b")], "a b"),
        ([block("a", "c"), block("b", "a"), block("c", "b")], "a c b"),
        ([block("a", "a"), block("b", "absent")], "a b"),
        ([block("a", "c"), block("b", "c"), block("c")], "a c b"),
        ([block("a", "i"), block("b"), '<Illustration ID="i" IDNEXT="c"/>', block("c")], "a c b"),
        (
            [
                block("a", "x"),
                block("b"),
                '<ComposedBlock ID="x">',
                block("c") + block("d"),
                "</ComposedBlock>",
            ],
            "a c d b",
        ),
    ],
    ids=["chain", "backwards", "circle", "astray", "two lead to one", "picture", "composed"],
)
def test_every_block_is_read_once(blocks, expected):
    assert read(alto(*blocks)) == expected


def test_a_reading_order_overrules_idnext():
    order = '<ReadingOrder><ElementRef REF="a"/><ElementRef REF="b"/></ReadingOrder>'
    assert read(alto(block("a", "d"), block("c"), block("d"), block("b"), order=order)) == "a b c d"


def test_the_halves_of_a_word_are_paired_along_idnext():
    half = '<String CONTENT="{}" SUBS_TYPE="HypPart{}" SUBS_CONTENT="natlon"/>'.format
    data = alto(block("b", None, half("tlon", 2)), block("c"), block("a", "b", half("na", 1)))
    assert [(line.continues, line.locked) for line in parse(data).lines] == [
        (False, ()),
        (False, ()),
        (True, ()),
    ]
    assert corrected(data, {"tlon": "tion"}) == data.replace("tlon", "tion")


def test_lines_and_regions_that_state_no_place_keep_theirs():
    lines = line("c", 'index="2"'), line("b"), line("a", 'custom="readingOrder {index:0;}"')
    later = region(line("d"), attributes='custom="readingOrder {index:1;}"')
    data = page(later, region(*lines, attributes='custom="readingOrder {index:0;}"'))
    assert texts(data) == ["d", "c", "b", "a"]
    assert read(data) == "a b c d"


@pytest.mark.parametrize(("text", "expected"), [("", "b a"), ("b\na", "b a"), ("a\nb", "a b")])
def test_lines_from_bottom_to_top(text, expected):
    upwards = 'textLineOrder="bottom-to-top"'
    assert read(page(region(line("a"), line("b"), attributes=upwards, text=text))) == expected


def test_a_regions_text_in_the_stated_order_follows_its_lines():
    lines = line("tbe", 'index="2"'), line("tbe", 'index="0"'), line("x", 'index="1"')
    assert equiv("tbe\nx\nthe") in corrected(
        page(region(*lines, text="tbe\nx\ntbe")), {"tbe": "the"}
    )
