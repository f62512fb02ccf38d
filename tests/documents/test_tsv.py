import pytest

from ocrfix.documents.base import Page
from ocrfix.documents.detect import TSV_COLUMNS
from ocrfix.errors import InputError
from tests.documents.editing import corrected, is_refused, parse, texts


def table(*rows, ending="\n"):
    return "".join(row.replace(" ", "\t") + ending for row in [" ".join(TSV_COLUMNS), *rows])


PAGE = "1 1 0 0 0 0 0 0 800 600 -1 "
LINE = "4 1 1 1 1 0 0 0 400 20 -1 "
WORDS = ["5 1 1 1 1 1 0 0 100 20 90.5 ofthe", "5 1 1 1 1 2 110 0 80 20 70 NA"]
TABLE = table(PAGE, LINE, *WORDS)


def test_nothing_is_quoted_and_lines_are_told_apart_by_all_four_numbers():
    data = table('5 1 1 1 1 1 0 0 9 9 1 "a', "5 1 1 1 1 2 0 0 9 9 1 ", "5 2 1 1 1 1 0 0 9 9 1 007")
    assert texts(data) == ['"a', "007"]


def test_confidences_and_layout():
    document = parse(TABLE)
    assert document.lines[0].confidences == (0.905, 0.7)
    (line,) = document.layout()
    assert (line.page, line.box) == (Page(1, None, 800, 600), (0, 0, 400, 20))
    assert line.words[1] == (6, 8, (110, 0, 190, 20))


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_split_adds_a_row(ending):
    assert corrected(table(LINE, *WORDS, ending=ending), {"ofthe": "of the"}) == table(
        LINE,
        "5 1 1 1 1 1 0 0 40 20 90.5 of",
        "5 1 1 1 1 2 40 0 60 20 90.5 the",
        "5 1 1 1 1 3 110 0 80 20 70 NA",
        ending=ending,
    )


def test_a_merge_removes_a_row():
    expected = table(PAGE, LINE, "5 1 1 1 1 1 0 0 190 20 70 oftheNA")
    assert corrected(TABLE, {"ofthe NA": "oftheNA"}) == expected
    assert corrected(TABLE.rstrip(), {"ofthe NA": "oftheNA"}) == expected.rstrip()


@pytest.mark.parametrize(
    "resave",
    [
        lambda rows: [["Page 7"], [], *rows],
        lambda rows: rows[1:],
        lambda rows: [row[::-1] for row in rows],
        lambda rows: [[str(i or ""), *row] for i, row in enumerate(rows)],
        lambda rows: [[f" {name.title().replace('_', ' ')}" for name in rows[0]], *rows[1:]],
        lambda rows: [[c + ".0" if c.isdigit() else c for c in row] for row in rows],
        lambda rows: [row if row[-1] else row[:-1] for row in rows],
    ],
    ids=["title", "no header", "reversed", "index", "names", "floats", "stripped"],
)
def test_a_table_that_was_saved_again(resave):
    rows = resave([row.split("\t") for row in TABLE.splitlines()])
    data = "".join("\t".join(row) + "\n" for row in rows)
    assert texts(data) == ["ofthe NA"]
    assert corrected(data, {"NA": "sea"}) == data.replace("NA", "sea")


def test_a_missing_column_is_named():
    with pytest.raises(InputError, match=r"lacks.*conf"):
        parse(TABLE.replace("\tconf", ""))


def test_a_tab_cannot_be_written():
    assert is_refused(TABLE, "NA", "N\tA")


def test_a_short_row_is_an_error():
    with pytest.raises(InputError, match="line 6"):
        parse(TABLE + "5\t1\t1\t1\t1\t3\t0")
