import json

import pytest

import ocrfix
from ocrfix.resources import CORPORA
from tests.samples import read_jsonl

APPENDIX = read_jsonl(CORPORA / "appendix-a3.jsonl")


def suggested(cli, records, *options):
    words = [record["ocr"] for record in records]
    output = cli("suggest", *words, "-m", "reynaerde", "--json", *options).stdout
    return [json.loads(line) for line in output.splitlines()]


def test_suggest_gives_the_3_best_lists(cli):
    found = suggested(cli, APPENDIX, "--method", "viterbi")
    assert [entry["candidates"] for entry in found] == [record["best3"] for record in APPENDIX]


def test_suggest_gives_the_maxihmm_sets(cli):
    assert suggested(cli, APPENDIX) == [
        {"word": r["ocr"], "candidates": r["maxihmm"][:100], "complete": r["complete"]}
        for r in APPENDIX
    ]


def test_suggest_gives_the_estihmm_sets(cli):
    records = [record for record in APPENDIX if record["complete"]]
    found = suggested(cli, records, "--method", "estihmm", "--limit", 1000)
    assert len(records) == 185
    assert [entry["candidates"] for entry in found] == [record["estihmm"] for record in records]


@pytest.fixture(scope="module")
def tables():
    return {table.name: table for table in ocrfix.reproduce()}


def test_only_three_tables_differ_from_the_print(tables):
    differing = {
        name: list(t.differences["measure"]) for name, t in tables.items() if len(t.differences)
    }
    assert differing.pop("Table 5.6") == ["best3_right"]
    assert differing.pop("Table 5.11") == ["single_best3_right", "set_best3_right"]
    assert list(differing) == ["Table 5.12"]
    assert len(tables["Appendix A.3"].frame) == 585


@pytest.mark.parametrize(
    ("name", "measure", "computed"),
    [
        ("Table 5.6", "best3_right", "174 (119, 55)"),
        ("Table 5.11", "single_best3_right", "132 (107, 25)"),
        ("Table 5.11", "set_best3_right", "36 (12, 24)"),
        ("Table 5.11", "score", "119.96"),
        ("Table 5.11", "best3_score", "58.00"),
        ("Table 5.12", "determinate", "117 (96, 21)"),
        ("Table 5.12", "several", "68 (26, 42)"),
        ("Table 5.12", "set_right", "52 (25, 27)"),
        ("Table 5.12", "score", "108.40"),
    ],
)
def test_the_computed_figures(tables, name, measure, computed):
    assert tables[name].frame.set_index("measure").loc[measure, "computed"] == computed


def test_reproduce_saves_what_it_prints(cli, tmp_path):
    output = cli("reproduce", "-o", "results").stdout
    assert (tmp_path / "results/tables.txt").read_text() == output
    assert "score,119.96,119.96" in (tmp_path / "results/table-5.11.csv").read_text()


def test_the_demo_shows_changed_and_doubtful_words(cli):
    output = cli("demo").stdout
    assert "[BEWAEHT>BEWAENT] " in output
    assert "COMT? " in output
    assert "59 doubtful" in output
