import re
from pathlib import Path

import pytest

from ocrfix.documents.tables import refuse_table
from ocrfix.errors import InputError
from tests.samples import EVAL_OCR

TESSERACT = Path(__file__).parents[1] / "documents" / "samples" / "tesseract.tsv"


@pytest.mark.parametrize(
    ("name", "table", "names"),
    [
        ("a.csv", 'id,text\n1,"a, b"\n', "'id', 'text'"),
        ("A.CSV", "Letters;;\n\nid;full text;price\n1;a, b;1,5\n", "'id', 'full text', 'price'"),
        ("a.csv", "text\nA cat, a dog\nA fox\nAn owl\n", "'text'"),
        ("a.tsv", "id\ttext\n", "'id', 'text'"),
        ("a.txt", "id\ttext\n1\ta, b\n2\tc, d\n", "'id', 'text'"),
        ("standard input", '"id","text"\r\n1,"a\nb"\r\n', "'id', 'text'"),
        ("standard input", ",text\n0,a\n1,b\n", "'', 'text'"),
        ("a.jsonl", '{"id": 1, "text": "a"}', "'id', 'text'"),
        ("a", '{"id": 1}\n{"id": 2, "text": "a"}\n{"id": 3, "te', "'id', 'text'"),
    ],
)
def test_a_table_is_refused_with_the_names_of_its_columns(name, table, names):
    with pytest.raises(InputError, match=f"the columns {re.escape(names)}; .*--column NAME"):
        refuse_table(table.encode(), name)


@pytest.mark.parametrize(
    "prose",
    [
        "Roses are red, violets blue\nSugar is sweet, so are you\nAnd so on, and so forth\n",
        "Smith, John\nJones, Mary\nBrown, Anne\n",
        "Chapter I\t5\nChapter II\t17\nChapter III\t40\n",
        "\tThe first line\n\tThe second line\n\tThe third line\n",
        "Dear,Sir\nI write to you\nfrom the country, where\nit rains\n",
        "Dear,Sir\n",
        "PARENTS are asked\n",
        "",
        EVAL_OCR.read_text(),
    ],
)
def test_prose_is_no_table(prose):
    assert refuse_table(prose.encode(), "page.txt") is None


def test_tesseracts_tsv_is_no_table():
    assert refuse_table(TESSERACT.read_bytes(), TESSERACT.name) is None
