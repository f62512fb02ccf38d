"""Tables and columns through the commands and the functions that users call."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import ocrfix
from ocrfix.documents.tables import Column
from ocrfix.edits import Edit
from tests.samples import EVAL_OCR, LETTERS, jsonl, read_jsonl, save

ROWS = EVAL_OCR.read_text().splitlines()
TABLE = 'id,text,note\r\n1,"Hi bewaeht,\ndie comt",bewaeht\r\n2,,\r\n3,so bewaeht,x\r\n'
RIGHT = 'id,text,note\r\n1,"Hi bewaent,\ndie comt",bewaeht\r\n2,,\r\n3,so bewaent,x\r\n'


@pytest.fixture(scope="module")
def letters():
    return ocrfix.Pipeline("reynaerde", method="maxihmm")


def test_correct_report_summary_and_apply(cli, short_sections):
    save("in.csv", TABLE)
    cli("correct", "in.csv", *LETTERS, "--column", "text", "-o", "out.csv", "--report", "r.jsonl")
    assert Path("out.csv").read_bytes().decode() == RIGHT
    changes = [entry for entry in read_jsonl("r.jsonl") if entry["text"] != entry["ocr"]]
    assert [(e["row"], e["column"], e["line"]) for e in changes] == [(1, "text", 1), (3, "text", 1)]
    assert json.loads(cli("summary", "r.jsonl", "--json").stdout)["changed"] == 2
    assert cli("apply", "in.csv", "r.jsonl").stdout_bytes.decode() == RIGHT
    save("last.jsonl", jsonl(changes[1:]))
    some = cli("apply", "in.csv", "last.jsonl").stdout_bytes.decode()
    assert some == TABLE.replace("so bewaeht", "so bewaent")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"row": 1}, "row 1, column 'text', line 1: expected 'so'"),
        ({"row": 2}, "row 2, column 'text': there is no text"),
        ({"row": 4}, "it has no row 4"),
        ({"line": 2}, "no such line"),
        ({"column": "body"}, "has no column 'body'"),
    ],
)
def test_apply_refuses_entries_that_do_not_fit(cli, change, cause):
    entry = {"row": 3, "column": "text", "line": 1, "start": 0, "end": 2, "ocr": "so", "text": "to"}
    save("r.jsonl", jsonl([entry | change]))
    assert cause in cli("apply", save("in.csv", TABLE), "r.jsonl", status=1).stderr


@pytest.mark.parametrize("command", ["correct", "review"])
def test_without_a_column_nothing_is_written(cli, command):
    result = cli(command, save("in.csv", TABLE), *LETTERS, "-o", "out", status=1)
    assert "is a table with the columns 'id', 'text', 'note'" in result.stderr
    assert not Path("out").exists()


def test_an_empty_report_leaves_a_table_as_it_is(cli):
    assert cli("apply", save("in.csv", TABLE), save("r.jsonl", "")).stdout_bytes.decode() == TABLE


def test_standard_input(cli):
    result = cli("correct", "-", *LETTERS, "--column", "text", stdin=TABLE.encode())
    assert result.stdout_bytes.decode() == RIGHT


def test_a_folder_of_tables(cli):
    pytest.importorskip("pyarrow")
    frame = pd.DataFrame({"text": ["Hi bewaeht"], "note": ["bewaeht"]})
    save("in/a.csv", TABLE)
    save("in/b.jsonl", frame.to_json(orient="records", lines=True))
    save("in/notes.txt", "Hi bewaeht")
    frame.to_parquet("in/c.parquet")
    command = ("correct", "in", *LETTERS, "-o", "out", "-j", "1", "--column", "text")
    assert "3 corrected" in cli(*command, "--report", "in/r.jsonl").stderr
    assert Path("out/a.csv").read_bytes().decode() == RIGHT
    assert read_jsonl("out/b.jsonl") == [{"text": "Hi bewaent", "note": "bewaeht"}]
    assert pd.read_parquet("out/c.parquet").equals(frame.assign(text="Hi bewaent"))
    assert "3 already done" in cli(*command, "--report", "in/r.jsonl").stderr
    assert "is also an input" in cli(*command, "--report", "in/b.jsonl", status=1).stderr

    cli("apply", "in", "in/r.jsonl", "-o", "again")
    for name in ("a.csv", "b.jsonl", "c.parquet"):
        assert Path("again", name).read_bytes() == Path("out", name).read_bytes()

    assert "3 corrected" in cli(*command, "--column", "note").stderr
    assert read_jsonl("out/b.jsonl") == [{"text": "Hi bewaent", "note": "bewaent"}]


def test_a_column_is_corrected_like_its_rows_joined_by_hand():
    pipeline = ocrfix.Pipeline("reynaerde")
    joined = pipeline.correct("\n".join(ROWS)).text.split("\n")
    assert pipeline.correct(ROWS).text == joined != ROWS


def test_no_word_joins_across_cells(letters):
    assert letters.correct(["Hi be-\nwaeht"]).text == ["Hi be-\nwaent"]
    cells = ["Hi be-", None, "waeht so bewaeht"]
    result = letters.correct(cells)
    assert result.text == ["Hi be-", None, "waeht so bewaent"]
    assert all(edit.group is None for edit in result.edits)

    (section,) = Column(["exam", "ple"]).sections()
    halves = [Edit(1, 0, 4, "exam", "exam-", group=1), Edit(2, 0, 3, "ple", "ple", group=1)]
    assert section.write(halves).edits == []


@pytest.mark.parametrize("dtype", [object, "string[python]", "string[pyarrow]", "category"])
def test_a_series_keeps_its_index_name_dtype_and_missing_values(letters, dtype):
    index = pd.Index([7, 7, 2, 0], name="page")
    cells = ["Hi bewaeht", None, "", "die\r\nbewaeht"]
    series = pd.Series(cells, index, dtype, name="body")
    before = series.copy()
    result = letters.correct(series)
    right = pd.Series(["Hi bewaent", None, "", "die\r\nbewaent"], index, dtype, name="body")
    pd.testing.assert_series_equal(result.text, right, check_categorical=False)
    pd.testing.assert_series_equal(series, before)
    changes = [(edit.row, edit.column, edit.line) for edit in result.edits if edit.changed]
    assert changes == [(1, "body", 1), (4, "body", 2)]


def test_other_values_in_a_list_stay(letters):
    others = [None, np.nan, pd.NA, pd.NaT, 1620]
    result = ocrfix.correct(iter([*others, "bewaeht"]), "reynaerde", method="maxihmm").text
    assert all(a is b for a, b in zip(others, result, strict=False))
    assert result[5:] == ["bewaent"]
    assert letters.correct([]).text == []


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        (pd.DataFrame({"text": ["a"]}), "one column"),
        (b"text", "not bytes"),
        (Path("a.csv"), "see correct_file"),
        ({"a": "b"}, "not dict"),
        (["a", ["b"]], "row 2 holds list"),
        ([b"a"], "row 1 holds bytes"),
    ],
)
def test_what_is_no_column_is_refused(letters, given, cause):
    with pytest.raises(ocrfix.OcrfixError, match=cause):
        letters.correct(given)
