import csv
import io
import json
import random

import pytest

from ocrfix import limits
from ocrfix.documents import tables
from ocrfix.errors import InputError
from tests.samples import save
from tests.tables.editing import corrected, written

# WORD is a "tbe" in the column "text". Any other "tbe" must stay.
KEPT = {
    "commas": 'id,text,note\n007,WORD cat,tbe\n1.50,"a, WORD ""dog""",tbe\n',
    "semicolons": "id;text;price\r\n1;WORD cat, WORD dog;1,5\r\n2;WORD;2,5",
    "bars": "text|note\rWORD, cat|tbe\r",
    "all quoted": '"note","text"\n"tbe ""x""","WORD"\n',
    "line breaks": 'note,text\n"tbe\ntbe","WORD\r\ncat\n\nWORD\rWORD\n"\n',
    "index": ",text\n0,WORD\n1,\n2,NA\n",
    "title": "tbe letters,,\n,,\nid,text,note\n1,WORD,tbe\n",
    "title with a comma": "Letters, tbe first\n\nid,text\n1,WORD\n",
    "title like the name": "Text\nid,text,note\n1,WORD,tbe\n",
    "comment": "# tbe, export\nid,text\n1,WORD\n",
    "sep line": "sep=;\nid;text\n1;WORD\n",
    "empty and short rows": "id,text\n\n1,WORD\n,\ntbe\n\n2,WORD,,\n\n",
    "spaces": 'id, text, note\n1,  "WORD, cat", tbe\n2, WORD, tbe\n',
    "other case": "\ufeffID, Text \n1,WORD\n",
    "lone column": 'text\nWORD cat\n"WORD, dog"\n',
    "lone column with bare commas": "text\nWORD, cat\nWORD, dog\n",
    "bare quote": 'note,text\ntbe 5" nail,WORD "cat"\n',
    "tabs": 'id\ttext\n1\t"WORD\ncat\t""WORD"""\n',
    "tabs, nothing quoted": 'id\ttext\n1\t"Oh," said WORD cat\n2\t"WORD\n',
    "tabs, quotes rows apart": 'note\ttext\ntbe\t"WORD\ntbe\tWORD"\n',
    "JSON Lines": '{"n": 1.50,"text" :"WORD\\nWORD \\/ \\u00e9", "x": {"text": "tbe"}}\r\n\n'
    '{"text": null}\n{"text": 3}\n{"note": "tbe"}\n{"text": "tbe", "text": "WORD"}',
    "JSON with letters": '\ufeff{"text": "é WORD", "note": "tbe"}\n',
    "JSON with half a letter": '{"text": "tbe \\ud83d"}\n{"text": "WORD"}\n',
    "JSON array": '[\n {\n  "text": "WORD"\n },\n {"text": "WORD", "a": ["tbe"]}\n]\n',
}


@pytest.mark.parametrize("case", KEPT)
def test_only_the_words_of_the_column_change(case, short_sections):
    table = KEPT[case]
    assert corrected(table.replace("WORD", "tbe"), "table") == table.replace("WORD", "the")


@pytest.mark.parametrize("seed", range(60))
def test_patching_gives_what_writing_the_table_anew_does(seed, short_sections):
    rng = random.Random(seed)
    pieces = ["tbe", "tbe", "é", " ", " ", ",", ";", '"', "\n", "\r\n", "x"]
    rows = [["".join(rng.choices(pieces, k=rng.randrange(6))) for _ in "abc"] for _ in range(9)]
    new = rng.choice(["the", "t,;he", 't"he'])
    dialect = {"delimiter": rng.choice(",;"), "quoting": rng.choice([csv.QUOTE_ALL, 0])}

    def as_csv(rows):
        csv.writer(file := io.StringIO(), **dialect).writerows([["a", "b", "c"], *rows])
        return file.getvalue()

    def as_json(rows):
        rows = [dict(zip("abc", row, strict=True)) for row in rows]
        return "".join(json.dumps(row, ensure_ascii=seed % 2) + "\n" for row in rows)

    right = [[a.replace("tbe", new), b, c.replace("tbe", new)] for a, b, c in rows]
    for spell in (as_csv, as_json):
        assert corrected(spell(rows), "table", ["c", "a"], new=new) == spell(right)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_the_encoding_stays(encoding, short_sections):
    table = "id,text\r\né,tbe café is open\r\nü,tbe\r\n"
    data, _ = written(table.encode(encoding), encoding="cp1252")
    assert data == table.replace("tbe", "the").encode(encoding)


def test_entries_name_the_row_the_column_and_the_line_within_the_cell(short_sections):
    table = 'A,id,B\ntbe,1,"a\nb tbe"\n\n,2,\nso tbe,3,\n'
    _, edits = written(table, columns=["b", "a"])
    places = [(edit.row, edit.column, edit.line, edit.start) for edit in edits]
    assert places == [(1, "A", 1, 0), (1, "B", 2, 2), (3, "A", 1, 3)]


@pytest.mark.parametrize(
    ("cell", "old", "new"),
    [
        *(("tbe cat", "tbe", f"{sign}the") for sign in "=+-@"),
        ("'=1+1", "'=1+1", "=1+1"),
        ("x =1+1", "x", ""),
        ("=SUN(A1)", "=SUN(A1)", "=SUM(A1)"),
        ("tbe", "tbe", ""),
        ("tbe", "tbe", "t\nhe"),
        ("tbe", "tbe", "ſhe"),
    ],
)
def test_a_change_that_would_harm_the_cell_is_left_doubtful(cell, old, new):
    table = f"id,text\n7,{cell}\n".encode()
    data, (edit,) = written(table, old=old, new=new, encoding="cp1252")
    assert (data, edit.changed, edit.doubtful) == (table, False, True)


def test_the_rest_of_such_a_cell_is_corrected_and_so_is_dialogue():
    assert corrected("text\ntbe tbe\n- tbe\n", new="=a") == "text\ntbe =a\n- =a\n"


@pytest.mark.parametrize("new", ['"the', "t\the", "t\\he"])
def test_tsv_gains_nothing_that_some_reader_takes_for_markup(new):
    assert corrected("id\ttext\n1\ttbe\n", "t.tsv", new=new) == "id\ttext\n1\ttbe\n"


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("", "no column 'text'; it is empty"),
        ("id,body\n1,x\n", "no column 'text'; its columns are 'id', 'body'"),
        ("id,kind\n1,text\n2,image\n", "its columns are 'id', 'kind'"),
        ("text,text\na,b\n", "2 columns named 'text'"),
        ("id,text\n1,a\n2,b, c\n", "line 3: 3 cells under a header of 2"),
        ('id,text\n1,a\n2,"b\n3,c\n', "line 3: a quoted cell is not closed"),
        ('id,text\n1,"a \\"b\\" c"\n', "line 2: .* not doubled"),
        (b"id,text\n1,caf\xe9\n", "--encoding"),
        ('{"text": "a"}\n{"text": "b\n', "line 2: not JSON"),
        ('{"text": "a"}\n3\n', "line 2: expected a JSON object"),
        ('{"text": null}\n{"text": ["a"]}\n', "holds no strings"),
        ("<alto/>", "is not a CSV, TSV, JSON Lines or Parquet table"),
        (b"PK\x03\x04", "save the table as CSV"),
    ],
)
def test_a_faulty_table_is_refused_before_its_first_section(table, cause, short_sections):
    with pytest.raises(InputError, match=cause):
        next(tables.read_sections(save("table", table), ["text"]))


def test_a_long_cell_is_read_and_the_limits_hold(monkeypatch):
    table = "id,text\n1," + "word " * 50_000 + "tbe\n"
    assert corrected(table).endswith("word the\n")
    monkeypatch.setattr(limits, "MAX_LINE_CHARACTERS", 100_000)
    with pytest.raises(InputError, match="100,000 characters, the limit"):
        corrected(table)
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 100_000)
    with pytest.raises(InputError, match="larger than the limit"):
        corrected(table)
