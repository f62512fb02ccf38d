import json
import tracemalloc
from contextlib import suppress
from dataclasses import asdict

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ocrfix import Edit, apply_report, limits, read_report
from ocrfix.edits import Line
from ocrfix.errors import InputError
from ocrfix.io.json_lines import json_records
from ocrfix.report.entries import entries_for
from ocrfix.report.file import fitted, format_report
from tests.samples import jsonl, save

ENTRY = {"line": 1, "start": 0, "end": 3, "ocr": "tbe", "text": "the"}
texts = st.text() | st.sampled_from(['}, {"line": ', "}, {", "\u2028\x85", "\\"])
edits = st.builds(
    Edit,
    *[st.integers(0, 999)] * 3,
    texts,
    texts,
    doubtful=st.booleans(),
    candidates=st.lists(texts, max_size=3).map(tuple),
    score=st.sampled_from([0.0, 0.25, 1.0]),
    group=st.none() | st.integers(0, 9),
    reviewed=st.booleans(),
    file=st.none() | st.text(min_size=1),
    support=st.lists(st.lists(texts, max_size=2).map(tuple), max_size=2).map(tuple),
    id=st.none() | texts,
    box=st.none() | st.tuples(*[st.sampled_from([0.0, 12.0, 3.25])] * 4),
    page=st.none() | st.integers(1, 9),
    row=st.none() | st.integers(1, 9),
    column=st.none() | texts,
)
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner, max_size=2)
    ),
    max_leaves=3,
)


@given(st.lists(edits, max_size=4))
def test_a_report_is_json_lines_and_reads_back(tmp_path_factory, edits):
    data = format_report(edits)
    assert [json.loads(line)["ocr"] for line in data.decode().splitlines()] == [
        e.ocr for e in edits
    ]
    assert read_report(save(tmp_path_factory.getbasetemp() / "report", data)) == edits


@pytest.mark.parametrize(
    "data",
    [
        ("\ufeff\r\n" + json.dumps(ENTRY) + "\r\n\r\n").encode(),
        json.dumps(ENTRY).encode("utf-16"),
        ("# mine\r" + json.dumps(ENTRY)).encode(),
        json.dumps([ENTRY], indent=2).encode(),
        json.dumps({key.title(): value for key, value in ENTRY.items()}).encode(),
        json.dumps(ENTRY | {"line": 1.0, "group": None, "note": "mine"}).encode(),
    ],
)
def test_forms_of_one_report(tmp_path, data):
    assert read_report(save(tmp_path / "report", data)) == [Edit(**ENTRY)]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"line": 1,', "not JSON"),
        ("[" * 100_000, "not JSON"),
        ("// mine", "not JSON"),
        (json.dumps(ENTRY | {"box": [1, 2]}), '"box"'),
        (json.dumps(ENTRY | {"support": ["a"]}), '"support"'),
        ("3", "expected a JSON object"),
        (json.dumps(ENTRY | {"start": True}), '"start"'),
        (json.dumps(ENTRY | {"text": None}), '"text"'),
        (json.dumps(ENTRY | {"text": "\ud800"}), '"text"'),
        (json.dumps(ENTRY | {"candidates": [1]}), '"candidates"'),
    ],
    ids=lambda value: value[-20:],
)
def test_a_bad_entry_is_refused_with_its_line(tmp_path, line, cause):
    with pytest.raises(InputError, match=f"line 3: .*{cause}"):
        read_report(save(tmp_path / "report", jsonl([ENTRY]) + "\n" + line))


@given(key=st.sampled_from(sorted(asdict(Edit(**ENTRY)))), value=json_values)
def test_any_value_under_any_key_is_applied_or_refused(tmp_path_factory, key, value):
    folder = tmp_path_factory.getbasetemp()
    report = save(folder / "report", jsonl([ENTRY | {key: value}]))
    with suppress(InputError):
        apply_report(save(folder / "in.txt", "tbe cat\n"), report, folder / "out.txt")
        assert (folder / "out.txt").read_bytes().endswith(b"cat\n")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"line": 2}, "line 2: the document has no such line"),
        ({"line": 0}, "no such line"),
        ({"start": -7, "end": -4}, "no characters"),
        ({"start": 4, "end": 7}, "expected 'tbe' but found 'cat'"),
        ({"text": "the\n"}, "line break"),
        ({"end": 7, "ocr": "tbe cat"}, "overlap"),
    ],
)
def test_entries_must_fit(change, cause):
    with pytest.raises(InputError, match=cause):
        fitted([Edit(**ENTRY), Edit(**ENTRY | change)], [Line("tbe cat")], "page")


def test_a_document_finds_its_entries_in_a_collections_report():
    edits = [Edit(**ENTRY, file=name) for name in ("1.txt", "a/1.txt", "b/1.txt")]
    assert entries_for(edits, "books/a/1.txt") == [edits[1]]
    with pytest.raises(InputError, match="no entry for"):
        entries_for(edits, "books/a/2.txt")


def test_a_report_that_is_not_utf_8_is_refused_with_the_remedy(tmp_path):
    with pytest.raises(InputError, match="save it as UTF-8"):
        read_report(save(tmp_path / "report", '{"ocr": "é"}'.encode("cp1252")))


PIECES = [
    '{"a": "b"}',
    '{\n"a":\n"é"\n}',
    '[{"a": ""},\n{"a": "#"}]',
    "\n",
    "# {\n",
    '{"a": 1',
    '"',
]


@given(st.lists(st.sampled_from(PIECES)).map("".join), st.integers(1, 9))
def test_records_are_the_same_however_their_text_is_cut(text, size):
    def outcome(blocks):
        try:
            return list(json_records(blocks, "file", ("a",)))
        except InputError as error:
            return str(error).partition(" (")[0]

    assert outcome(text[i : i + size] for i in range(0, len(text), size)) == outcome(text)


def test_a_collections_report_is_applied_without_being_held(tmp_path, monkeypatch):
    (tmp_path / "in").mkdir()
    names = [save(tmp_path / "in" / f"{n}.txt", "tbe\ntbe\n").name for n in range(100)]
    bulky = ENTRY | {"candidates": ["x" * 10_000]}
    entries = [bulky | {"line": line, "file": name} for line in (2, 1) for name in names]
    report = save(tmp_path / "report", jsonl(entries))
    monkeypatch.setattr(limits, "MEGABYTE", 5_000)
    tracemalloc.start()
    tally = apply_report(tmp_path / "in", report, tmp_path / "out")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < report.stat().st_size * 0.75
    assert tally.changed == 200
    assert {path.read_text() for path in (tmp_path / "out").glob("*.txt")} == {"the\nthe\n"}


def test_only_a_documents_own_entries_count_against_the_limit(monkeypatch):
    monkeypatch.setattr(limits, "MAX_ENTRIES", 1)
    edits = [Edit(**ENTRY, file=name) for name in ("a", "b", "b")]
    assert entries_for(edits, "a") == edits[:1]
    with pytest.raises(InputError, match="b has more than 1 report entries"):
        entries_for(edits, "b")
