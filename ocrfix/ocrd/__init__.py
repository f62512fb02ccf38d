"""`ocrd-ocrfix`, the processor for OCR-D workflows. Only this package needs the extra ``ocrd``."""

import sys
from importlib.util import find_spec

from ocrfix.errors import OcrfixError


def main() -> None:
    """Run the processor, and print an expected failure as one line."""
    if find_spec("ocrd") is None:
        sys.exit("Error: ocrd-ocrfix needs OCR-D's own package: pip install 'ocrfix[ocrd]'")
    from ocrfix.ocrd.processor import command

    try:
        command()
    except OcrfixError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(error.exit_code)
