import re
from math import isnan

import pytest
from lxml import etree

from ocrfix.documents.base import Page
from tests.documents.editing import corrected, edit_of, is_refused, parse, sample, texts

LEDGER = sample("broken-words.alto.xml")
TESSERACT = sample("tesseract.alto.xml")


def alto(*lines, head=""):
    body = "".join(f"<TextLine>{line}</TextLine>" for line in lines)
    return f"<alto>{head}<Layout><Page><TextBlock>{body}</TextBlock></Page></Layout></alto>"


def string(content, kind=None, whole=""):
    substitution = f' SUBS_TYPE="HypPart{kind}" SUBS_CONTENT="{whole}"' if kind else ""
    return f'<String CONTENT="{content}"{substitution}/>'


def strings(data):
    return {e.get("CONTENT"): e for e in etree.fromstring(data.encode()).iter("{*}String")}


def box(element):
    return [element.get(key) for key in ("HPOS", "VPOS", "WIDTH", "HEIGHT")]


def test_lines_follow_the_reading_order():
    assert texts(LEDGER) == [
        "שלוםעולם",
        "Tbe clerk's exami",
        "| natlon ofthe king dom",
        "viz. a whole phrase",
        "sig ned",
    ]


def test_broken_words_continue_past_locked_strays():
    _, first, second, third, _ = parse(LEDGER).lines
    assert (first.continues, second.continues) == (True, False)
    assert second.locked == ((0, 1),)
    assert third.locked == ((0, 4),)
    assert first.confidences[0] == 0.4
    assert isnan(first.confidences[1])


def test_layout():
    line = parse(LEDGER).layout()[1]
    assert line.page == Page(1, "ledger.tif", 1000, 500, frame=0)
    assert line.box == (0, 100, 900, 130)
    assert line.words[1] == (4, 11, (100, 100, 310, 130))


@pytest.mark.parametrize(("written", "meant"), [("0.9", 0.09), ("0.90", 0.9), ("0.100", 1)])
def test_tesseracts_confidences_are_percentages(written, meant):
    data = re.sub('WC="[^"]*"', f'WC="{written}"', TESSERACT)
    assert parse(data).lines[0].confidences[0] == meant


def test_a_replacement_touches_nothing_else():
    assert corrected(LEDGER, {"clerk's": "Clerk's"}) == LEDGER.replace("clerk&", "Clerk&")


def test_a_changed_word_loses_only_its_character_data():
    word = strings(corrected(LEDGER, {"Tbe": "The"}))["The"]
    assert [etree.QName(child).localname for child in word] == ["Shape", "ALTERNATIVE"]
    assert (word.get("CC"), word.get("WC"), word.get("CS")) == (None, "0.40", None)


def test_both_parts_get_the_new_whole_word():
    assert corrected(LEDGER, {"natlon": "nation"}) == LEDGER.replace("natlon", "nation")


@pytest.mark.parametrize(
    ("head", "tail", "whole", "new_whole"),
    [
        ("wcll-", "known", "wcll-known", "well-known"),
        ("wcll¬", "known,", "wcllknown", "wellknown"),
        ("wcllÂ¬", "known,", "wcllknown,", "wellknown,"),
    ],
)
def test_the_whole_word_is_joined_as_before(head, tail, whole, new_whole):
    data = alto(string(head, 1, whole), string(tail, 2, whole))
    assert corrected(data, {head: head.replace("c", "e")}).count(f'"{new_whole}"') == 2


@pytest.mark.parametrize(
    "lines",
    [
        [string("exami", 1, "examination"), string("other")],
        [string("exami", 1, "examination"), string("nes", 2, "examination")],
        [string("exami") + '<HYP CONTENT="-"/>'],
    ],
)
def test_a_part_without_its_partner_is_left_alone(lines):
    assert not parse(alto(*lines)).lines[0].continues
    assert is_refused(alto(*lines), "exami", "exam")


def test_a_break_gets_no_second_mark():
    document = parse(LEDGER)
    written = document.write([edit_of(document, "exami", "Exami-")])
    assert written.edits[0].text == "Exami"
    assert written.data.decode() == LEDGER.replace('"exami', '"Exami')


def test_a_split_first_part_hands_on_its_role():
    words = strings(corrected(LEDGER, {"exami": "ex ami"}))
    assert words["ex"].get("SUBS_TYPE") is None
    assert words["ami"].get("SUBS_TYPE") == "HypPart1"
    assert words["ami"].get("SUBS_CONTENT") == words["natlon"].get("SUBS_CONTENT") == "aminatlon"


def test_a_split_and_a_merge_in_one_edit():
    data = corrected(LEDGER, {"ofthe king dom": "of the kingdom"})
    words = strings(data)
    assert box(words["of"]) == ["200", "150", "60", "30"]
    assert box(words["the"]) == ["260", "150", "90", "30"]
    assert box(words["kingdom"]) == ["360", "150", "220", "30"]
    assert [words[w].get("ID") for w in ("of", "the", "kingdom")] == ["s6", "s6_new1", "s7"]
    assert words["kingdom"].get("WC") == "0.5"
    assert data.count("<a:SP") == LEDGER.count("<a:SP")


def test_new_ids_stay_unique_on_a_second_run():
    twice = corrected(corrected(LEDGER, {"ofthe": "oft he"}), {"oft": "of t"})
    assert [strings(twice)[w].get("ID") for w in ("t", "he")] == ["s6_new2", "s6_new1"]


def test_right_to_left_text_is_split_from_the_right():
    words = strings(corrected(LEDGER, {"שלוםעולם": "שלום עולם"}))
    assert (words["שלום"].get("HPOS"), words["עולם"].get("HPOS")) == ("180", "100")


def test_no_box_id_or_space_is_invented():
    data = alto(string("ofthe") + string("sea"))
    assert corrected(data, {"ofthe": "of the"}) == alto("".join(map(string, ["of", "the", "sea"])))


def test_whole_line_strings_change_only_in_content():
    data = alto(string("a  whole line"), string("ofthe"))
    new = corrected(data, {"a whole": "A whole", "ofthe": "of the"})
    assert new == alto(string("A  whole line"), string("of the"))


def test_an_id_that_is_referred_to_stays():
    assert is_refused(LEDGER, "sig ned", "signed")
    assert is_refused(LEDGER, "ned", "")


def test_a_deletion_takes_one_space_and_leaves_one_string():
    data = alto("<SP/>".join(map(string, "abc")))
    assert corrected(data, {"a": ""}) == alto(string("b") + "<SP/>" + string("c"))
    assert corrected(data, {"b": "", "c": ""}) == alto(string("a"))
    assert corrected(data, {"a": "", "b": "", "c": ""}) == alto(string(""))


def test_a_string_within_a_string_is_left_alone():
    assert is_refused(alto(f'<String CONTENT="outer">{string("inner")}</String>'), "outer", "")


def test_foreign_elements_are_not_words():
    data = alto('<x:String xmlns:x="urn:x" CONTENT="no"/>' + string("yes"))
    assert texts(data) == ["yes"]


@pytest.mark.parametrize(
    ("data", "word", "record"),
    [(LEDGER, "Tbe", "Processing"), (TESSERACT, "harbour", "postProcessingStep")],
)
def test_keep_original(data, word, record):
    new = corrected(data, {word: "new"}, keep_original=True)
    alternative = strings(new)["new"][-1]
    assert (alternative.get("PURPOSE"), alternative.text) == ("ocr", word)
    assert (
        etree.fromstring(new.encode()).findtext(f".//{{*}}{record}//{{*}}softwareName") == "ocrfix"
    )


@pytest.mark.parametrize("flag", ["true", "1"])
def test_only_a_reviewer_changes_what_a_person_corrected(flag):
    data = alto(f'<String CONTENT="tbe" CS="false"/><String CONTENT="Smyth" CS="{flag}"/>')
    assert is_refused(data, "Smyth", "Smith")
    assert is_refused(data, "tbe Smyth", "tbeSmyth")
    assert corrected(data, {"tbe": "the"}) == data.replace("tbe", "the")
    document = parse(data)
    written = document.write([edit_of(document, "Smyth", "Smith", reviewed=True)])
    assert written.data.decode() == data.replace("Smyth", "Smith")
