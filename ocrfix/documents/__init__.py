"""The formats of OCR text: bytes to lines, and edits back into the bytes."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module

from ocrfix import limits
from ocrfix.documents.base import Document
from ocrfix.documents.detect import FORMATS, HEAD_BYTES, detect_format
from ocrfix.documents.text import text_sections
from ocrfix.errors import InputError

__all__ = ["FORMATS", "HEAD_BYTES", "Document", "detect_format", "parse_document", "text_sections"]


def parse_document(data: bytes, name: str, encoding: str | None = None) -> Document:
    """Read a document in whichever format its content shows.

    ``name`` serves error messages only. ``encoding`` applies where there is no byte order mark.
    """
    if len(data) > limits.MAX_FILE_BYTES:
        raise InputError(
            f"{name} is larger than {limits.MAX_FILE_BYTES // limits.MEGABYTE} MB, "
            "the limit for a file that is read whole; divide it"
        )
    kind = detect_format(data[:HEAD_BYTES], encoding)
    if kind == "image":
        raise InputError(f"{name} is an image; run OCR on it first, with Tesseract for instance")
    if kind not in FORMATS:
        raise InputError(
            f"{name} is {kind} data, not plain text, ALTO, PAGE, hOCR, Tesseract TSV, "
            "FineReader XML or PDF"
        )
    with _collector_paused():
        document: Document = import_module(f"{__name__}.{kind}").parse(data, name, encoding)
    return document


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Reading leaves no cycles behind, but the search for them slows down a large file."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
