import pytest
from lxml import html

from ocrfix.documents.base import Page
from tests.documents.editing import corrected, is_refused, parse, sample, texts

STYLES = sample("styles.hocr")
KRAKEN = sample("kraken.hocr")
TESSERACT = ["tesseract.hocr", "tesseract-boxes.hocr", "tesseract-choices.hocr"]


def words(data):
    return html.fromstring(data.encode()).find_class("ocrx_word")


def test_html_that_is_not_xml():
    document = parse(STYLES)
    assert [line.text for line in document.lines] == [
        "Ofthe king dom",
        "ferméc &c. lcast a&unknown;b",
        "a line witb no words & café",
    ]
    assert document.lines[0].confidences == (0.4, 0.9, 0.7)
    assert document.lines[1].locked == ((17, 28),)
    assert document.layout()[0].page == Page(1, "a;b.png", 1000, 500)


@pytest.mark.parametrize("name", [*TESSERACT, "tesseract.alto.xml", "tesseract.tsv"])
def test_every_output_of_tesseract_reads_alike(name):
    assert texts(sample(name)) == sample("tesseract.txt").splitlines()


@pytest.mark.parametrize("name", TESSERACT)
def test_both_parsers_agree(name):
    edits = {"harbour": "har bor", "of ships": "ofships", "aloud": "<loud>"}
    well_formed = sample(name)
    malformed = well_formed.replace("<body>", "<body><br>")
    assert corrected(malformed, edits).replace("<br>", "") == corrected(well_formed, edits)


@pytest.mark.parametrize("name", TESSERACT)
def test_a_changed_word_becomes_plain_text(name):
    word = words(corrected(sample(name), {"harbour": "harbor"}))[1]
    assert (word.text, len(word)) == ("harbor", 0)
    assert word.attrib == words(sample(name))[1].attrib


@pytest.mark.parametrize(
    ("ocr", "text", "before", "after"),
    [
        ("Ofthe", "Other", ">Ofthe<", ">Other<"),
        ("ferméc", "fermée", "&eacute;c", "&eacute;e"),
        ("lcast", "least", "lcast", "least"),
        ("&c.", "&c,", "&c.", "&amp;c,"),
    ],
)
def test_tags_and_references_stay(ocr, text, before, after):
    assert corrected(STYLES, {ocr: text}) == STYLES.replace(before, after)


def test_a_line_without_words():
    expected = STYLES.replace("witb", "with").replace("; x_bboxes 0 100 9 130", "")
    assert corrected(STYLES, {"line witb no": "line with no"}) == expected


def test_a_split_keeps_the_style():
    first, second = words(corrected(STYLES, {"Ofthe": "Of the"}))[:2]
    assert (first.findtext("strong/em"), second.findtext("strong/em")) == ("Of", "the")
    assert (first.get("id"), second.get("id")) == ("w1", "w1_new1")
    assert second.get("title") == "bbox 60 0 150 30; x_wconf 40"


def test_only_words_of_one_style_are_merged():
    assert is_refused(STYLES, "king dom", "kingdom")
    alike = STYLES.replace(">dom<", "><em>dom</em><")
    merged = words(corrected(alike, {"king dom": "kingdom"}))[1]
    assert merged.findtext("em") == "kingdom"
    assert merged.get("title") == "bbox 160 0 380 30; x_wconf 70"


def test_a_word_that_is_linked_to_stays():
    assert is_refused(STYLES.replace("<br>", '<a href="#w5">note</a>'), "&c.", "")


def test_a_word_that_is_never_closed_stays():
    assert is_refused(STYLES.replace("&c.</span>", "&c."), "&c.", "etc.")


def test_krakens_punctuation_is_part_of_the_word():
    assert texts(KRAKEN) == ["l'hommc dela mai son."]
    new = corrected(KRAKEN, {"l'hommc": "l'homme", "dela": "de la", "mai son.": "maison."})
    assert [w.text for w in words(new)[:-1]] == [
        *"l'",
        "homme",
        " ",
        "de",
        " ",
        "la",
        " ",
        "maison",
        ".",
    ]
    assert words(new)[2].get("title") == "bbox 40 0 190 30"
    assert words(new)[1].get("title") == "bbox 30 0 40 30, x_confs 0.9"
    assert "cuts" not in new


def test_keep_original():
    new = words(corrected(STYLES, {"dom": "don", "lcast": "least"}, keep_original=True))
    assert [(e.tag, e.text) for e in new[2][0]] == [("ins", "don"), ("del", "dom")]
    assert [e.text for e in new[5][0]] == ["least", "lcast", "toast"]


def test_words_outside_any_line():
    data = '<div class="ocr_page"><p><b class="ocrx_word">a</b><b class="ocrx_word">b</b></p></div>'
    assert texts(data) == ["a b"]
    assert corrected(data, {"b": "c"}) == data.replace(">b<", ">c<")


def hocr(*lines):
    body = "".join(f'<span class="ocr_line">{line}</span>' for line in lines)
    return f'<html><body><div class="ocr_page">{body}</div></body></html>'


@pytest.mark.parametrize("gap", ["<br/>", "<BR>", "<br></br>", " <br/>\n"])
def test_a_br_parts_the_words_of_a_line_without_word_elements(gap):
    data = hocr(f"tbe{gap}ing{gap}dom{gap}")
    assert texts(data) == ["tbe ing dom"]
    edits = {"tbe": "they", "ing": "king"}
    assert corrected(data, edits) == hocr(f"they{gap}king{gap}dom{gap}")
    assert texts(corrected(data, edits, keep_original=True)) == ["they king dom"]
    assert is_refused(data, "ing dom", "ingdom")


def test_a_br_within_a_style_parts_words_too():
    data = hocr("<em>a<br/>b</em><br/>c")
    assert corrected(data, {"b": "be", "c": "sea"}) == hocr("<em>a<br/>be</em><br/>sea")


def test_a_br_parts_words_that_are_spelled_by_characters():
    data = hocr("<br/>".join(f'<span class="ocrx_cinfo">{letter}</span>' for letter in "ab"))
    assert texts(data) == ["a b"]
    assert corrected(data, {"b": "be"}) == hocr("a<br/>be")


def word(text):
    return f'<span class="ocrx_word">{text}</span>'


@pytest.mark.parametrize("mark", ["-", "&shy;", "&#173;", "¬\n ", "-<br>", "<em>-</em>"])
def test_a_mark_after_the_last_word_element_breaks_that_word(mark):
    data = hocr(word("the") + word("cxami") + mark, word("nation"))
    lines = parse(data).lines
    assert [(line.text, line.continues) for line in lines] == [
        ("the cxami", True),
        ("nation", False),
    ]
    assert corrected(data, {"cxami": "exami"}) == data.replace("cxami", "exami")
    assert is_refused(data, "cxami", "")


@pytest.mark.parametrize(
    "line", [word("a") + " -", word("a") + "--", word("1784") + "-", word("a") + "-" + word("b")]
)
def test_a_dash_outside_the_word_elements_breaks_no_word(line):
    assert not parse(hocr(line, word("next"))).lines[0].continues
