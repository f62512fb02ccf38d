"""The IDs and boxes that a report's entries carry."""

from collections.abc import Iterable
from dataclasses import replace

from ocrfix.documents.base import Document
from ocrfix.edits import Edit


def placed(edits: Iterable[Edit], document: Document) -> list[Edit]:
    """The edits with the ID, box and page that their words have in the uncorrected document."""
    return [
        replace(edit, id=place.id, box=place.box, page=place.page)
        if (place := document.place(edit))
        else edit
        for edit in edits
    ]
