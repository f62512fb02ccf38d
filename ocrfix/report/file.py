"""The report file: one JSON object a line for each span that was changed or is doubtful."""

import json
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice, pairwise
from typing import Any

from ocrfix import limits
from ocrfix.edits import Edit, Line
from ocrfix.errors import InputError
from ocrfix.io.decoding import decode_blocks
from ocrfix.io.files import StrPath, name_of, open_input
from ocrfix.io.json_lines import json_records

_POSITION = ("line", "start", "end")
_OPTIONAL: dict[str, tuple[type, ...]] = {
    "doubtful": (bool,),
    "score": (float, int),
    "group": (int,),
    "reviewed": (bool,),
    "file": (str,),
    "candidates": (list,),
    "support": (list,),
    "id": (str,),
    "box": (list,),
    "page": (int,),
    "row": (int,),
    "column": (str,),
}
_WHOLE_NUMBER = re.compile(r"[0-9]{1,12}(\.0)?")
_CONTROL = re.compile("[\x00-\x08\n-\x1f]")


def format_report(edits: Iterable[Edit], file: str | None = None) -> bytes:
    """The report's bytes, in UTF-8. ``file`` names the document within a collection."""
    entries = [_entry(edit, file or edit.file) for edit in edits]
    if not entries:
        return b""
    # One call for all entries takes half the time. A quotation mark inside a string is
    # escaped, so this separator occurs only between entries.
    text = json.dumps(entries, ensure_ascii=False, check_circular=False)[1:-1]
    text = text.replace('}, {"line": ', '}\n{"line": ')
    for separator in "\x85\u2028\u2029":  # Some readers take these for line ends.
        text = text.replace(separator, f"\\u{ord(separator):04x}")
    return (text + "\n").encode("utf-8", "backslashreplace")


def _entry(edit: Edit, file: str | None) -> dict[str, object]:
    entry: dict[str, object] = {
        "line": edit.line,
        "start": edit.start,
        "end": edit.end,
        "ocr": edit.ocr,
        "text": edit.text,
        "doubtful": edit.doubtful,
        "candidates": edit.candidates,
        "score": round(edit.score, 4),
    }
    if edit.support:
        entry["support"] = edit.support
    if edit.id is not None:
        entry["id"] = edit.id
    if edit.box is not None:
        entry["box"] = [int(side) if side % 1 == 0 else side for side in edit.box]
    if edit.page is not None:
        entry["page"] = edit.page
    if edit.row is not None:
        entry["row"] = edit.row
    if edit.column is not None:
        entry["column"] = edit.column
    if edit.group is not None:
        entry["group"] = edit.group
    if edit.reviewed:
        entry["reviewed"] = True
    if file is not None:
        entry["file"] = file
    return entry


def read_report(path: StrPath) -> list[Edit]:
    """Read a report. An entry needs only ``line``, ``start``, ``end``, ``ocr`` and ``text``."""
    return gathered(stream_report(path), name_of(path))


def stream_report(path: StrPath) -> Iterator[Edit]:
    """The entries of a report of any size, one at a time."""
    return (edit for edit, _ in stream_entries(path))


def stream_entries(path: StrPath) -> Iterator[tuple[Edit, dict[str, Any]]]:
    """Each entry, with the JSON object that it was read from."""
    name = name_of(path)
    with open_input(path, limit=sys.maxsize) as file:
        blocks = decode_blocks(iter(lambda: file.read(limits.MEGABYTE), b""), name)
        for number, record in json_records(blocks, name, ("ocr", "text")):
            yield _edit(record, f"{name}, line {number}"), record


def _edit(record: dict[str, Any], where: str) -> Edit:
    fields: dict[str, Any] = {"ocr": record["ocr"], "text": record["text"]}
    for key in _POSITION:
        value = record.get(key)
        if isinstance(value, float | str) and _WHOLE_NUMBER.fullmatch(str(value)):
            value = int(float(value))
        if type(value) is not int:
            raise InputError(f'{where}: expected a whole number under "{key}"')
        fields[key] = value
    for key, types in _OPTIONAL.items():
        value = record.get(key)
        if type(value) in types:
            fields[key] = value
        elif types == (int,) and type(value) is float and value.is_integer():
            fields[key] = int(value)  # pandas writes a column with gaps as floats.
        elif value is not None:
            raise InputError(f'{where}: "{key}" must be of type {types[0].__name__}')
    fields["candidates"] = _texts(fields.get("candidates", []), "candidates", where)
    if "support" in fields:
        fields["support"] = tuple(_texts(names, "support", where) for names in fields["support"])
    if "box" in fields:
        fields["box"] = box = tuple(fields["box"])
        if len(box) != 4 or not all(type(side) in (int, float) for side in box):
            raise InputError(f'{where}: "box" must be four numbers: left, top, right and bottom')
    return Edit(**fields)


def _texts(value: object, key: str, where: str) -> tuple[str, ...]:
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise InputError(f'{where}: expected a list of texts under "{key}"')
    return tuple(value)


def gathered(edits: Iterable[Edit], name: str) -> list[Edit]:
    """The entries as a list, unless there are too many to hold."""
    held = list(islice(edits, limits.MAX_ENTRIES + 1))
    if len(held) > limits.MAX_ENTRIES:
        raise InputError(
            f"{name} has more than {limits.MAX_ENTRIES:,} report entries, the limit; divide it"
        )
    return held


def fitted(edits: Iterable[Edit], lines: Sequence[Line], name: str, offset: int = 0) -> list[Edit]:
    """The edits in reading order, or an error naming the first line that they do not fit.

    ``lines`` may be a section of the document, with ``offset`` lines before it.
    """
    edits = sorted(edits, key=lambda edit: (edit.line, edit.start))
    for edit in edits:
        if fault := _fault(edit, lines, offset):
            raise InputError(f"the report does not fit {name}, line {edit.line}: {fault}")
    for first, second in pairwise(edits):
        if first.line == second.line and second.start < first.end:
            raise InputError(
                f"the report does not fit {name}, line {first.line}: "
                f"the entries for {first.ocr!r} and {second.ocr!r} overlap"
            )
    return [replace(edit, line=edit.line - offset) for edit in edits] if offset else edits


def _fault(edit: Edit, lines: Sequence[Line], offset: int) -> str | None:
    if not offset < edit.line <= offset + len(lines):
        return "the document has no such line"
    text = lines[edit.line - offset - 1].text
    if not 0 <= edit.start < edit.end <= len(text):
        return f"it has no characters {edit.start} to {edit.end}"
    if text[edit.start : edit.end] != edit.ocr:
        return f"expected {edit.ocr[:40]!r} but found {text[edit.start : edit.end][:40]!r}"
    if set(_CONTROL.findall(edit.text)) - set(edit.ocr):
        return f"the new text {edit.text[:40]!r} holds a line break or control character"
    return None
