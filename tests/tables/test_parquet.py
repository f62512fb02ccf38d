from datetime import datetime, time
from decimal import Decimal
from pathlib import Path

import pandas as pd
import pytest

from ocrfix import limits
from ocrfix.errors import InputError
from tests.samples import save
from tests.tables.editing import written

pa = pytest.importorskip("pyarrow")
pq = pytest.importorskip("pyarrow.parquet")

TEXTS = ["tbe cat", None, "", "a dog\nand tbe fox", "no more", "tbe end", "tbe cat"]
RIGHT = [text and text.replace("tbe", "the") for text in TEXTS]


def rewritten(table, **options):
    pq.write_table(table, "in.parquet", **options)
    save("out.parquet", written(None, "in.parquet")[0])
    return pq.ParquetFile("in.parquet"), pq.ParquetFile("out.parquet")


def groups(file):
    chunks = map(file.metadata.row_group, range(file.num_row_groups))
    return [
        (g.num_rows, g.sorting_columns, [g.column(k).compression for k in range(g.num_columns)])
        for g in chunks
    ]


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"row_group_size": 1, "compression": "none"},
        {"row_group_size": 3, "compression": {"text": "zstd", "id": "gzip"}},
        {"store_schema": False, "use_deprecated_int96_timestamps": True},
        {"use_compliant_nested_type": False, "store_decimal_as_integer": True},
        {"sorting_columns": [pq.SortingColumn(0)], "write_time_adjusted_to_utc": True},
    ],
)
def test_types_values_row_groups_and_metadata_stay(options, short_sections):
    others = {
        "note": pa.array(["tbe"], pa.large_string()),
        "when": pa.array([1_700_000_000_123_456_789], pa.timestamp("ns", "Europe/Paris")),
        "hour": pa.array([time(7)], pa.time32("ms")),
        "price": pa.array([Decimal("1.50")], pa.decimal128(9, 2)),
        "boxes": pa.array([[{"text": "tbe", "x": 1}]]),
        "tags": pa.array([[("a", 1)]], pa.map_(pa.string(), pa.int8())),
    }
    table = pa.table(
        {"id": pa.array(range(7), pa.uint16()), "text": TEXTS}
        | {name: pa.concat_arrays([values] * 7) for name, values in others.items()},
        metadata={"source": "tbe archive"},
    )
    before, after = rewritten(table, **options)
    assert after.read()["text"].to_pylist() == RIGHT
    assert after.read().drop_columns("text").equals(before.read().drop_columns("text"))
    assert after.schema.equals(before.schema)
    assert after.schema_arrow.equals(before.schema_arrow, check_metadata=True)
    assert after.metadata.metadata == before.metadata.metadata
    assert groups(after) == groups(before)


def test_sparks_dates_before_1677_stay():
    dates = pa.array([datetime(1620, 11, 11)] * 7, pa.timestamp("us"))
    table = pa.table({"text": TEXTS, "printed": dates})
    rewritten(table, use_deprecated_int96_timestamps=True, store_schema=False)
    assert pq.read_table("out.parquet", coerce_int96_timestamp_unit="us")["printed"][0] == dates[0]


@pytest.mark.parametrize("dtype", ["string", "category", pd.ArrowDtype(pa.string())])
def test_pandas_reads_its_frame_back(dtype):
    frame = pd.DataFrame({"text": pd.array(TEXTS, dtype)}, index=pd.Index([*"abcdefg"], name="id"))
    rewritten(pa.Table.from_pandas(frame), row_group_size=4)
    before, after = pd.read_parquet("in.parquet"), pd.read_parquet("out.parquet")
    assert after.index.equals(frame.index)
    assert after.text.dtype.name == before.text.dtype.name
    assert [None if pd.isna(text) else text for text in after.text] == RIGHT


def test_categories_that_fill_their_index_can_be_corrected():
    frame = pd.DataFrame({"text": pd.Categorical(f"tbe {n}" for n in range(120))})
    rewritten(pa.Table.from_pandas(frame), row_group_size=50)
    assert pd.read_parquet("out.parquet").text.tolist() == [f"the {n}" for n in range(120)]


def test_a_corrected_column_is_no_longer_said_to_be_sorted():
    table = pa.table({"text": ["tbe", "tea"]})
    _, after = rewritten(table, sorting_columns=[pq.SortingColumn(0)])
    assert not after.metadata.row_group(0).sorting_columns


def test_a_table_without_rows():
    before, after = rewritten(pa.table({"text": pa.array([], pa.string())}))
    assert after.read().equals(before.read())


def test_refusals(monkeypatch):
    rewritten(pa.table({"id": range(7), "text": TEXTS}))
    with pytest.raises(InputError, match="'id' holds int64, not text"):
        written(None, "in.parquet", ["id"])
    with pytest.raises(InputError, match="its columns are 'id', 'text'"):
        written(None, "in.parquet", ["body"])
    with pytest.raises(InputError, match="cannot be read as Parquet"):
        written(Path("in.parquet").read_bytes()[:-20], "cut")
    monkeypatch.setattr(limits, "MAX_ROW_GROUP_BYTES", 10)
    with pytest.raises(InputError, match="row group 1, unpacked, is larger than the limit"):
        written(None, "in.parquet")


@pytest.mark.parametrize("kind", [pa.string(), pa.large_string(), pa.string_view()], ids=str)
def test_each_type_of_string_stays_with_its_missing_values(kind):
    _, new = rewritten(pa.table({"text": pa.array([*TEXTS, "ſo tbe", None] * 3, kind)}))
    assert new.read().equals(pa.table({"text": pa.array([*RIGHT, "ſo the", None] * 3, kind)}))
