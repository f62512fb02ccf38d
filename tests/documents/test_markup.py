"""What all markup shares: encodings, references, errors and limits."""

import pytest

from ocrfix import limits
from ocrfix.errors import InputError
from tests.documents.editing import corrected, edit_of, is_refused, parse, sample, texts

LEDGER = sample("broken-words.alto.xml")
LEVELS = sample("levels.page.xml")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "latin-1", "shift_jis"])
def test_the_encoding_and_the_line_ends_stay(encoding):
    declared = {"utf-8-sig": "utf-8"}.get(encoding, encoding)
    text = LEVELS.replace("UTF-8", declared).replace("\n", "\r\n")
    expected = text.replace("came", "ſé").encode(encoding, "xmlcharrefreplace")
    assert corrected(text.encode(encoding), {"came": "ſé"}) == expected


def test_hocr_takes_its_encoding_from_meta():
    data = sample("styles.hocr").replace("utf-8", "windows-1252").encode("cp1252")
    assert texts(data)[-1].endswith("café")


def test_text_is_escaped_for_its_place():
    assert """CONTENT='&lt;"&#39;&amp;'""" in corrected(LEDGER, {"Tbe": "<\"'&"})


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("<![CDATA[came]]>", "<![CDATA[come]]>"),
        ("ca<!-- <b> -->me", "co<!-- <b> -->me"),
        ("&#99;am&#x65;", "&#99;om&#x65;"),
        ("\n came\n", "\n come\n"),
    ],
)
def test_what_surrounds_a_changed_letter_stays(before, after):
    expected = LEVELS.replace(">came<", f">{after}<").replace("came", "come")
    assert corrected(LEVELS.replace(">came<", f">{before}<"), {"came": "come"}) == expected


@pytest.mark.parametrize("text", ["a\nb", "a\x01", "\ufffe", "\ud800"])
def test_what_xml_cannot_hold_is_refused(text):
    assert is_refused(LEDGER, "Tbe", text)


def test_a_refusal_takes_the_group_along_and_nothing_else():
    document = parse(LEDGER)
    edits = [
        edit_of(document, "sig ned", "signed", group=7),
        edit_of(document, "Tbe", "The", group=7),
        edit_of(document, "king", "King"),
    ]
    written = document.write(edits)
    assert [edit.text for edit in written.edits] == ["sig ned", "Tbe", "King"]
    assert written.data.decode() == LEDGER.replace("king", "King")


@pytest.mark.parametrize("entity", ['"expanded"', 'SYSTEM "secret.txt"'])
@pytest.mark.parametrize(("data", "word"), [(LEDGER, "king"), (LEVELS, "Tbe")])
def test_no_declared_entity_is_expanded(data, word, entity, tmp_path, monkeypatch):
    (tmp_path / "secret.txt").write_text("expanded")
    monkeypatch.chdir(tmp_path)
    data = data.replace("?>", f"?><!DOCTYPE x [<!ENTITY e {entity}>]>").replace(word, "a&e;")
    assert "expanded" not in " ".join(texts(data))
    assert is_refused(data, "a&e;", "b")
    assert corrected(data, {"ofthe": "oftho"}) == data.replace("ofthe", "oftho")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (LEDGER.replace("</a:Shape>", "").encode(), "not well-formed XML.*line 26"),
        (LEVELS[:-20].encode(), "not well-formed XML"),
        (LEVELS.replace("came", "&nbsp;").encode(), "undefined entity"),
        (LEVELS.replace("Written", "é").encode("latin-1"), "UTF-8.*line 2"),
        (LEVELS.replace("UTF-8", "nonsense").encode(), "unknown encoding"),
    ],
    ids=range(5),
)
def test_bad_input_names_its_cause(data, message):
    with pytest.raises(InputError, match=message):
        parse(data)


@pytest.mark.parametrize(
    "root", ["<alto>", "<PcGts>", "<div class='ocr_page'>", "<p class=ocr_par>"]
)
def test_the_depth_limit(root):
    with pytest.raises(InputError, match="256 deep"):
        parse(root + "<b>" * 300)


def test_the_size_limit(monkeypatch):
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 1000)
    with pytest.raises(InputError, match="larger than"):
        parse(LEDGER)
