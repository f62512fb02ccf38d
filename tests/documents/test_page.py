import re

from lxml import etree

from ocrfix.documents.base import Page
from tests.documents.editing import corrected, is_refused, parse, sample, texts

LEVELS = sample("levels.page.xml")


def by_id(data, id_):
    return etree.fromstring(data.encode()).find(f".//*[@id='{id_}']")


def readings(element):
    return [unicode.text for unicode in element.findall("{*}TextEquiv/{*}Unicode")]


def words(data, id_):
    return [readings(word)[0] for word in by_id(data, id_).findall("{*}Word")]


def test_lines_follow_the_reading_order_and_the_lowest_index():
    assert texts(LEVELS) == [
        "Tbe end ofthe",
        "king dom came",
        "Hamd, and foot",
        "sea aud shorc",
        "frorn Lceds, today",
        "only tbe region",
        "has text",
    ]


def test_confidences_and_layout():
    document = parse(LEVELS)
    assert document.lines[0].confidences == (0.9, 0.8, 0.7)
    assert document.lines[3].confidences == ()
    line = document.layout()[0]
    assert line.page == Page(1, "ledger.tif", 1000, 500)
    assert line.words[1] == (4, 7, (100, 0, 190, 30))


def test_words_that_differ_from_their_line_lend_their_boxes_where_they_can():
    assert parse(LEVELS).layout()[3].words == (
        (0, 3, (100, 150, 190, 180)),
        (8, 13, (300, 150, 450, 180)),
    )


def test_every_level_that_holds_the_word_follows():
    assert corrected(LEVELS, {"came": "come"}) == LEVELS.replace("came", "come")
    assert corrected(LEVELS, {"Hamd,": "Hand,"}) == LEVELS.replace("Hamd", "Hand")
    assert corrected(LEVELS, {"shorc": "shore"}) == LEVELS.replace("shorc", "shore")
    assert corrected(LEVELS, {"has text": "had text"}) == LEVELS.replace("has  ", "had  ")


def test_a_level_that_holds_the_word_twice_stays():
    assert corrected(LEVELS, {"aud": "and"}) == LEVELS.replace("sea aud", "sea and")


def test_a_region_that_differs_follows_where_it_can():
    data = LEVELS.replace("ofthe\nking dom came", "ofthe kingdom came.")
    new = corrected(data, {"came": "come", "dom": "don"})
    assert readings(by_id(new, "agree")) == ["Tbe end ofthe kingdom come."]


def test_a_changed_word_loses_its_glyphs():
    assert "Glyph" not in corrected(LEVELS, {"Tbe": "The"})
    assert corrected(LEVELS, {"end": "and"}).count("<Glyph") == 3


def test_words_give_the_text_of_an_empty_line_which_stays_empty():
    data = LEVELS.replace(">king dom came<", "><")
    assert corrected(data, {"came": "come"}) == data.replace("came", "come")


def test_glyphs_give_the_text_of_an_empty_word():
    data = re.sub(r'<TextEquiv conf="0.9"><Unicode>Tbe</Unicode></TextEquiv>', "", LEVELS)
    assert "Glyph" not in corrected(data, {"Tbe": "The"})
    assert "l1w0" not in corrected(data, {"Tbe": ""})
    data = data.replace(">Tbe end ofthe<", "><")
    assert words(corrected(data, {"Tbe": "The"}), "l1") == ["The", "end", "ofthe"]


def test_a_split():
    new = corrected(LEVELS, {"ofthe": "of the"})
    assert words(new, "l1") == ["Tbe", "end", "of", "the"]
    assert readings(by_id(new, "agree")) == ["Tbe end of the\nking dom came"]
    part = by_id(new, "l1w2_new1")
    assert part[0].get("points") == "260,0 350,0 350,30 260,30"
    assert part.get("custom") == "readingOrder {index:3;}"


def test_a_merge():
    new = corrected(LEVELS, {"king dom": "kingdom"})
    merged, following = by_id(new, "l2").findall("{*}Word")
    assert (merged.get("id"), merged[1].get("conf")) == ("l2w0", "0.8")
    assert merged[0].get("points") == "0,50 220,50 220,80 0,80"
    assert following.get("custom") == "readingOrder {index:1;}"


def test_an_id_that_is_referred_to_stays():
    link = '<Relations><Relation><SourceRegionRef regionRef="l2w1"/></Relation></Relations>'
    data = LEVELS.replace("</ReadingOrder>", "</ReadingOrder>" + link)
    assert is_refused(data, "king dom", "kingdom")


def test_tags_shift_and_resize():
    line = by_id(corrected(LEVELS, {"frorn": "from", "Lceds,": "Leedes,"}), "l5")
    assert line.get("custom") == "readingOrder {index:2;} place {offset:5; length:6;}"
    assert readings(line) == ["frorn Lceds, raw", "from Leedes, today"]
    assert line.findtext(".//{*}PlainText") == "from Leedes, today"


def test_an_edit_across_the_edge_of_a_tag_is_refused():
    assert is_refused(LEVELS, "frorn Lceds,", "fromLeeds,")


def test_keep_original_takes_the_next_index():
    new = corrected(LEVELS, {"frorn": "from", "came": "come"}, keep_original=True)
    equivs = by_id(new, "l5").findall("{*}TextEquiv")
    assert {e.get("index"): (e[-1].text, e.get("conf"), e.get("comments")) for e in equivs} == {
        "0": ("from Lceds, today", "0.8", None),
        "1": ("frorn Lceds, today", "0.8", "original OCR"),
        "2": ("frorn Lceds, raw", None, None),
    }
    assert [e.get("index") for e in by_id(new, "l2w2")[1:]] == ["1", "2"]
    assert new.count("<MetadataItem") == 1


def test_keep_original_in_2013_is_a_comment():
    data = LEVELS.replace("2019-07-15", "2013-07-15")
    new = corrected(data, {"came": "come"}, keep_original=True)
    assert by_id(new, "l2w2").get("comments") == "original OCR: came"
    assert new.count("<TextEquiv") == data.count("<TextEquiv")
    assert "MetadataItem" not in new


def test_a_page_without_text():
    data = re.sub("(?s)<TextEquiv.*?</TextEquiv>", "", LEVELS)
    assert texts(data) == [""] * 5
