"""Tables corrected by plain replacement, so that a test knows the right result."""

import re
from pathlib import Path

from ocrfix.documents import tables
from ocrfix.edits import Edit
from tests.samples import save


def edits_of(lines, old="tbe", new="the"):
    return [
        Edit(number, *found.span(), old, new)
        for number, line in enumerate(lines, 1)
        for found in re.finditer(re.escape(old), line.text)
    ]


def written(data, name="t.csv", columns=("text",), old="tbe", new="the", encoding=None):
    """The table's new bytes, and the edits as it took them. ``data`` None reads ``name``."""
    path = Path(name) if data is None else save(name, data)
    parts = [
        section.write(edits_of(section.lines, old, new))
        for section in tables.read_sections(path, columns, encoding)
    ]
    return b"".join(part.data for part in parts), [edit for part in parts for edit in part.edits]


def corrected(data, *arguments, **options):
    return written(data, *arguments, **options)[0].decode()
