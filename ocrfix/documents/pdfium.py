"""Opening a PDF with PDFium, for its text layer or for the images of its pages."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ocrfix.errors import InputError

_ONE_AT_A_TIME = threading.RLock()
"""PDFium must not be called from two threads at once, even for different files."""


@contextmanager
def opened(pdf: Path | bytes, name: str) -> Iterator[Any]:
    """Give a ``pypdfium2.PdfDocument``. A page is read late, so it can fail in the block."""
    try:
        import pypdfium2
    except ImportError:
        raise InputError(
            f"{name} is a PDF, and reading it needs pypdfium2: pip install 'ocrfix[pdf]'"
        ) from None
    try:
        with _ONE_AT_A_TIME, pypdfium2.PdfDocument(pdf) as document:
            yield document
    except pypdfium2.PdfiumError as error:
        is_locked = error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD
        cause = "it needs a password; save a copy without one" if is_locked else "it is damaged"
        raise InputError(f"cannot read the PDF {name}: {cause}") from None
