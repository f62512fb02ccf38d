"""What the tables that are text share: the way from an offset to a line, and back to bytes."""

from collections.abc import Iterable

from ocrfix.documents.splices import Splice, spliced
from ocrfix.io.decoding import Decoded


def patched_bytes(
    decoded: Decoded, start: int, stop: int | None, splices: Iterable[Splice]
) -> bytes:
    """The bytes between two offsets of the text, with splices that come in order."""
    text = spliced(decoded.text[start:stop], (splice.shifted(-start) for splice in splices))
    return (b"" if start else decoded.bom) + text.encode(decoded.encoding)


def line_at(text: str, offset: int) -> int:
    n_returns, n_feeds, n_both = (text.count(end, 0, offset) for end in ("\r", "\n", "\r\n"))
    return 1 + n_returns + n_feeds - n_both
