"""The order in which lines are read, which a file may state apart from the order they stand in.

A corrector is given the lines as they are read. Reports number them as they stand.
"""

from collections.abc import Sequence
from dataclasses import replace

from ocrfix.documents.base import Document
from ocrfix.edits import Edit, Line


def ordered_lines(document: Document) -> Sequence[Line]:
    """The lines as they are read."""
    lines, order = document.lines, document.order
    return lines if isinstance(order, range) else [lines[index] for index in order]


def with_file_lines(edits: list[Edit], document: Document) -> list[Edit]:
    """Edits of the `ordered_lines`, numbered and sorted as the lines stand in the document."""
    order = document.order
    if isinstance(order, range):
        return edits
    moved = (replace(edit, line=order[edit.line - 1] + 1) for edit in edits)
    return sorted(moved, key=lambda edit: (edit.line, edit.start))


def as_order(indices: list[int]) -> Sequence[int]:
    """A value for `Document.order`."""
    return range(len(indices)) if indices == sorted(indices) else indices
