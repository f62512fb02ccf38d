"""Tables and word lists, as people type and save them."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ocrfix.corpus.tables import read_table
from ocrfix.corpus.wordlists import read_forbidden, read_words
from ocrfix.errors import InputError
from tests.samples import save


@pytest.mark.parametrize(
    "text",
    [
        "A:HN B:E\n",
        "\ufeffA:HN\r\n\r\nB:E",
        "A: H, N\nB: E\n",
        "A -> H N\nB = E\n",
        "A\tHN\nB\tE\n",
        "A H, N\nB E\n",
        'letter;readings\n"A";"HN"\nB;E;;\n;;;\n',
        "My table, 2nd try\n# a comment\nA,H,N\nB,E,\n",
        "Export\nOCR,Remarks,Truth\nHN,often,A\nE,,B\n",
        'read;chance;printed\n"H N";"0,05";"A"\nE;0,1;B\n',
        "letter,read\nA,H,N\nB,E\n",
        "A:H\nA:N\nB:E\n",
        "A 0.05 H N\nB\t0,1\tE\n",
        "A,0.05,H\nA,5%,N\nB;0,1;E\n",
    ],
)
def test_forms_of_one_table(tmp_path, text):
    expected = {("A", "H"): 0.05, ("A", "N"): 0.05, ("B", "E"): 0.1}
    assert read_table(save(tmp_path / "table", text)) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no confusions"),
        ("A:H\nB:\n", "line 2"),
        ("A:H\nsome words here\n", "line 2"),
        ("A 1.5 H\n", "line 1"),
        ("A 0.5\n", "line 1"),
        ("A:Hello there\nB:E\n", "line 1"),
        ("A 0.5 H\nm n/a rn\n", "line 2: give a chance"),
    ],
)
def test_a_bad_table_is_refused(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        read_table(save(tmp_path / "table", text))


def test_the_bundled_tables():
    assert [read for printed, read in read_table() if printed == "F"] == ["E", "P", "T"]
    assert ("m", "rn") in read_table("lookalikes")


@pytest.mark.parametrize(
    "text",
    [
        "shew\nThrupp\n",
        "My list\nCount,Word,Remarks\n12,shew,old\n3,Thrupp,a name\n",
        "\ufeffshew Thrupp\r\n\r\n",
        "shew\t1,200\nThrupp;3",
        '# mine\n"shew",Thrupp',
        'word,count\nshew,"1,200"\nThrupp,3\nTotal,"1,203"\n',
        "shew 12\nThrupp 3\nSum: 15\n",
        "word;count\nshew;n/a\nThrupp;about 3\n;7\n",
    ],
)
def test_forms_of_one_word_list(tmp_path, text):
    assert read_words(save(tmp_path / "words", text)) == ["shew", "Thrupp"]


def test_a_total_that_adds_up_nothing_is_a_word(tmp_path):
    assert read_words(save(tmp_path / "words", "the 90\nof 40\ntotal 2\n"))[-1] == "total"


def test_a_number_on_its_own_line_is_a_word(tmp_path):
    assert read_words(save(tmp_path / "words", "1784\n£1,024\n")) == ["1784", "£1,024"]


@pytest.mark.parametrize(
    "text", ["QQ QX", "second,first\nQ,Q\nX,Q\n", "qq,\r\nqx\r\n", "Forbidden pairs\nQ;Q\nQ;X\n"]
)
def test_forms_of_forbidden_pairs(tmp_path, text):
    assert read_forbidden(save(tmp_path / "pairs", text)) == {"QQ", "QX"}


@pytest.mark.parametrize("text", ["QQ\nQXZ\n", "QQ QXZZ\n", "Q1"])
def test_a_forbidden_pair_is_two_letters(tmp_path, text):
    with pytest.raises(InputError, match="not a pair of letters"):
        read_forbidden(save(tmp_path / "pairs", text))


@pytest.mark.parametrize("read", [read_table, read_words, read_forbidden])
@given(data=st.text('Aé:,;"#␣∅ \t\n\r0.1e-=>%').map(str.encode) | st.binary())
def test_any_bytes_are_read_or_refused(tmp_path_factory, read, data):
    with suppress(InputError):
        assert read(save(tmp_path_factory.getbasetemp() / "list", data))
