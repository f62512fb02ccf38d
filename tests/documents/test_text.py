import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ocrfix import limits
from ocrfix.documents import text_sections
from ocrfix.errors import InputError
from tests.documents.editing import corrected, edit_of, is_refused, parse, texts


def sections(data, size, encoding=None):
    return list(text_sections(io.BytesIO(data), "sample", encoding, size))


def test_an_empty_file_has_no_lines():
    assert texts(b"") == []
    assert [section.write([]).data for section in sections(b"", 10)] == [b""]


def test_only_line_ends_end_a_line():
    data = "a\tb\r\n\n\f\ftbe\u2028c\rtbe  d"
    assert texts(data) == ["a\tb", "", "\f\ftbe\u2028c", "tbe  d"]
    assert corrected(data, {"tbe": "the", "d": "e"}) == "a\tb\r\n\n\f\fthe\u2028c\rtbe  e"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_the_bom_stays(encoding):
    assert corrected("é tbe".encode(encoding), {"tbe": "the"}) == "é the".encode(encoding)


def test_what_the_encoding_lacks_is_refused_with_its_group():
    document = parse("é ex-\naml fo".encode("cp1252"), "cp1252")
    edits = [edit_of(document, "ex-", "eſ-", group=1), edit_of(document, "aml", "ami", group=1)]
    written = document.write([*edits, edit_of(document, "fo", "so")])
    assert written.data == "é ex-\naml so".encode("cp1252")
    assert [edit.doubtful for edit in written.edits] == [True, True, False]


def test_line_and_page_breaks_are_neither_made_nor_lost():
    assert is_refused("a b", "a", "a\nb")
    assert is_refused("a\fb", "a\fb", "ab")


@given(
    st.lists(st.sampled_from(["a", "é", "𝔄", "\ufeff", " ", "-", "\n", "\r", "\r\n", "\f"])),
    st.integers(1, 12),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_sections_add_up_to_the_whole(pieces, size, encoding):
    data = "".join(pieces).encode(encoding)
    parts = sections(data, size)
    assert b"".join(part.write([]).data for part in parts) == data
    assert [line for part in parts for line in part.lines] == parse(data).lines
    for part in parts[:-1]:
        assert not " ".join(line.text for line in part.lines).rstrip().endswith("-")


@pytest.mark.parametrize("row", [b"some words\n", b"-\n", b"\n"])
def test_sections_are_bounded(row):
    parts = sections(row * 20_000, 5000)
    assert max(len(part.write([]).data) for part in parts) <= 10_000


def test_sections_name_an_undecodable_byte():
    with pytest.raises(InputError, match="byte 100"):
        sections(b"a\n" * 50 + b"\xe9\n", 16)


def test_an_endless_line_is_refused_early(monkeypatch):
    monkeypatch.setattr(limits, "MAX_LINE_CHARACTERS", 100)
    stream = io.BytesIO(b"a" * 10_000)
    with pytest.raises(InputError, match="100 characters"):
        list(text_sections(stream, "sample", size=50))
    assert stream.tell() < 500
