"""Bytes to text, for every file that a user supplies."""

import codecs
import io
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import webencodings

from ocrfix.errors import InputError, UsageError


@dataclass(frozen=True, slots=True)
class Decoded:
    """A text, with what is needed to write it back: ``bom + text.encode(encoding)``."""

    text: str
    encoding: str
    bom: bytes


def decode(data: bytes, name: str, encoding: str | None = None) -> Decoded:
    """Decode as the BOM says, otherwise as ``encoding``, otherwise as UTF-8."""
    try:
        stated = webencodings.Encoding(encoding or "utf-8", codecs.lookup(encoding or "utf-8"))
        text, used = webencodings.decode(data, stated, errors="strict")
    except LookupError:
        raise UsageError(f"unknown encoding {encoding!r}; try utf-8, cp1252 or latin-1") from None
    except UnicodeDecodeError as error:
        raise InputError(
            f"{name} is not {error.encoding} text (byte {error.start}); "
            "name its encoding with --encoding"
        ) from None
    if "\0" in text:
        raise InputError(f"{name} is a binary file, not text")
    codec = used.codec_info.name
    return Decoded(text, codec, b"" if used is stated else "\ufeff".encode(codec))


def decode_blocks(blocks: Iterable[bytes], name: str) -> Iterator[str]:
    """Decode a stream as its BOM says, otherwise as UTF-8, with every line end as ``\\n``."""
    decoder = webencodings.IncrementalDecoder("utf-8", errors="strict")
    line_ends = io.IncrementalNewlineDecoder(decoder, translate=True)
    try:
        yield from map(line_ends.decode, blocks)
        yield line_ends.decode(b"", final=True)
    except UnicodeDecodeError as error:
        raise InputError(f"{name} is not {error.encoding} text; save it as UTF-8") from None
