"""Parquet, through pyarrow, a row group at a time. Types, row groups and metadata are kept."""

import io
import os
from base64 import b64encode
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np

from ocrfix import limits
from ocrfix.documents.tables.base import NewCells, Row, Table, chosen
from ocrfix.errors import InputError
from ocrfix.io.files import StrPath, check_size

try:
    import pyarrow as pa
    import pyarrow.parquet as pq
except ImportError:
    raise InputError("Parquet needs pyarrow: pip install 'ocrfix[tables]'") from None

_BATCH_ROWS = 1024


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except (pa.ArrowException, OSError, UnicodeDecodeError) as error:
        cause = " ".join(str(error).split())[:200]
        raise InputError(f"{name} cannot be read as Parquet: {cause}") from None


def _source(given: StrPath | bytes) -> Any:
    """A local file or its bytes. Given a name, pyarrow would also take it for an address."""
    return pa.BufferReader(given) if isinstance(given, bytes) else pa.OSFile(os.fsencode(given))


def column_names(path: str) -> list[str]:
    with _reading(path):
        return list(pq.ParquetFile(_source(path)).schema_arrow.names)


class _Sink(io.RawIOBase):
    """Takes what the writer writes, and hands it on in pieces."""

    def __init__(self) -> None:
        self.pieces: list[bytes] = []

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self.pieces.append(bytes(data))
        return len(self.pieces[-1])

    def close(self) -> None:
        """Stay open: a writer that was given up still writes its footer when it is collected."""

    def drained(self) -> bytes:
        pieces, self.pieces = self.pieces, []
        return b"".join(pieces)


class ParquetTable(Table):
    """Its sections must be written in order, each once. A row group appears when it is whole."""

    def __init__(self, file: StrPath | bytes, name: str, wanted: Sequence[str]) -> None:
        self._name = name
        with _reading(name):
            self._file = _opened(_source(file), name)
            schema = self._file.schema_arrow
            self._positions = chosen(schema.names, wanted, name)
            for field in map(schema.field, self._positions):
                if not _holds_text(field.type):
                    raise InputError(
                        f"{name}: the column {field.name!r} holds {field.type}, not text"
                    )
            self._options = _writer_options(self._file, self._positions)
            self._check_types()
        self._sink, self._writer = _Sink(), None
        self._pending: NewCells = {}
        self._categories: dict[int, set[str]] = {}
        self._n_groups_done = self._n_rows_done = 0

    @property
    def columns(self) -> list[str]:
        return [self._file.schema_arrow.names[k] for k in self._positions]

    def _check_types(self) -> None:
        """Refuse a type that pyarrow reads but would write as another, such as ENUM."""
        trial = io.BytesIO()
        pq.ParquetWriter(trial, **self._options).close()
        for old, new in zip(self._file.schema, pq.ParquetFile(trial).schema, strict=True):
            if _meaning(old) != _meaning(new):
                raise InputError(
                    f"{self._name}: the column {old.path!r} cannot be written back with its type, "
                    f"{old.physical_type} {old.logical_type}; save the table with pyarrow first"
                )

    def rows(self) -> Iterator[Row]:
        place, columns = 0, self.columns
        with _reading(self._name):
            for group in range(self._file.num_row_groups):
                table = self._file.read_row_group(group, columns).select(columns)
                for batch in table.to_batches(_BATCH_ROWS):
                    for cells in zip(*(cells.to_pylist() for cells in batch.columns), strict=True):
                        yield Row(place, cells)
                        place += 1

    def write(self, start: int, stop: int | None, new: NewCells) -> bytes:
        self._pending.update(new)
        metadata = self._file.metadata
        with _reading(self._name):
            writer = self._writer = self._writer or pq.ParquetWriter(self._sink, **self._options)
            while self._n_groups_done < metadata.num_row_groups:
                n_rows = metadata.row_group(self._n_groups_done).num_rows
                if stop is not None and self._n_rows_done + n_rows > stop:
                    break
                writer.write_table(self._next_group(), row_group_size=max(n_rows, 1))
                self._n_groups_done += 1
                self._n_rows_done += n_rows
            if stop is None:
                if metadata.metadata:
                    writer.add_key_value_metadata(self._key_values())
                writer.close()
        return self._sink.drained()

    def _next_group(self) -> Any:
        group, first = self._file.read_row_group(self._n_groups_done), self._n_rows_done
        places = [place for place in self._pending if place < first + group.num_rows]
        rows = {place - first: self._pending.pop(place) for place in places}
        for k, position in enumerate(self._positions):
            field = self._options["schema"].field(position)
            new = {row: cells[k] for row, cells in rows.items() if k in cells}
            column = _with_cells(group.column(position), new, field.type)
            if pa.types.is_dictionary(field.type):
                self._categories.setdefault(position, set()).update(column.dictionary.to_pylist())
            group = group.set_column(position, field, column)
        return group

    def _key_values(self) -> dict[bytes, bytes]:
        """The file's own metadata, but with a wider index for categories that outgrew theirs."""
        metadata, schema = self._file.metadata.metadata, self._file.schema_arrow
        outgrown = [
            position
            for position, categories in self._categories.items()
            if len(categories) >= 2 ** (schema.field(position).type.index_type.bit_width - 1)
        ]
        if outgrown:
            metadata[b"ARROW:schema"] = b64encode(_widened(schema, outgrown).serialize())
        return dict(metadata)


def _opened(source: Any, name: str) -> Any:
    """Spark's INT96 times are read as nanoseconds only if all lie within 1677 to 2262."""
    file = pq.ParquetFile(source)
    groups = range(file.num_row_groups)
    for group in groups:
        size = file.metadata.row_group(group).total_byte_size
        check_size(size, limits.MAX_ROW_GROUP_BYTES, f"{name}: row group {group + 1}, unpacked,")
    if times := [column.path for column in file.schema if column.physical_type == "INT96"]:
        coarse = pq.ParquetFile(source, coerce_int96_timestamp_unit="us")
        try:
            for group in groups:
                coarse.read_row_group(group, times).cast(file.read_row_group(group, times).schema)
        except pa.ArrowInvalid:
            return coarse
    return file


def _holds_text(kind: Any) -> bool:
    kind = kind.value_type if pa.types.is_dictionary(kind) else kind
    return kind in (pa.string(), pa.large_string(), pa.string_view(), pa.null())


def _meaning(column: Any) -> str:
    """A column's type, without what writers are free to say or leave out."""
    if column.logical_type.type == "NONE" or column.converted_type in ("INT_32", "INT_64"):
        return str(column.physical_type)
    return str(column.logical_type).partition(", is_from_converted_type")[0]


def _writer_options(file: Any, corrected: list[int]) -> dict[str, Any]:
    """What makes pyarrow write a file as this one was written."""
    leaves = list(file.schema)
    options = {
        "schema": _widened(file.schema_arrow, corrected),
        "store_schema": False,  # The file's own metadata holds it, if it had one.
        "use_deprecated_int96_timestamps": any(c.physical_type == "INT96" for c in leaves),
        "use_compliant_nested_type": False,  # The elements of lists keep their names.
        "store_decimal_as_integer": any(
            c.logical_type.type == "DECIMAL" and c.physical_type.startswith("INT") for c in leaves
        ),
        "data_page_version": "1.0",  # Every reader knows it.
    }
    if any(str(c.logical_type).startswith("Time(isAdjustedToUTC=true") for c in leaves):
        options["write_time_adjusted_to_utc"] = True
    if file.num_row_groups:
        group = file.metadata.row_group(0)
        codecs = [
            group.column(k).compression.replace("UNCOMPRESSED", "NONE") for k in range(len(leaves))
        ]
        by_path = dict(zip((leaf.path for leaf in leaves), codecs, strict=True))
        options["compression"] = codecs[0] if len(set(codecs)) == 1 else by_path
        changing = {file.schema_arrow.names[k] for k in corrected}
        orders = {file.metadata.row_group(k).sorting_columns for k in range(file.num_row_groups)}
        if len(orders) == 1 and changing.isdisjoint(
            leaves[key.column_index].path for key in group.sorting_columns
        ):
            options["sorting_columns"] = group.sorting_columns or None
    return options


def _widened(schema: Any, positions: list[int]) -> Any:
    """The schema with room for more categories in these columns. Parquet stores them alike."""
    for position in positions:
        field = schema.field(position)
        if pa.types.is_dictionary(field.type):
            kind = pa.dictionary(pa.int32(), field.type.value_type, field.type.ordered)
            schema = schema.set(position, field.with_type(kind))
    return schema


def _with_cells(column: Any, new: dict[int, str], kind: Any) -> Any:
    """A column with some cells replaced. Categories keep their order, and new ones come last."""
    cells = column.to_pylist()
    for row, text in new.items():
        cells[row] = text
    if not pa.types.is_dictionary(kind):
        return _strings(cells).cast(kind) if new else column
    old = column.cast(kind).combine_chunks().dictionary.to_pylist()
    codes = {text: code for code, text in enumerate(dict.fromkeys([*old, *new.values()]))}
    return pa.DictionaryArray.from_arrays(
        pa.array(map(codes.get, cells), kind.index_type),
        pa.array(list(codes), kind.value_type),
        ordered=kind.ordered,
    )


def _strings(cells: Sequence[str | None]) -> Any:
    """What `pa.array` gives, without the wait for pandas, which that imports."""
    texts = [(cell or "").encode() for cell in cells]
    present = np.packbits([cell is not None for cell in cells], bitorder="little")
    buffers = present, np.cumsum([0, *map(len, texts)], dtype=np.int64), b"".join(texts)
    return pa.Array.from_buffers(pa.large_string(), len(cells), list(map(pa.py_buffer, buffers)))
