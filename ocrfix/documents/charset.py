"""What documents need beyond decoding: a look at the first bytes, and the way back to bytes."""

import codecs
from functools import cache

from ocrfix.errors import InputError
from ocrfix.io.decoding import Decoded, decode

_BOMS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_WIDE_DECLARATIONS = {b"<\0?\0": "utf-16-le", b"\0<\0?": "utf-16-be"}
_WITHOUT_BOM = {"utf-8-sig": "utf-8", "utf-16": "utf-16-le", "utf-32": "utf-32-le"}


def charset(head: bytes, encoding: str | None) -> tuple[bytes, str]:
    """The byte order mark that ``head`` starts with, and the codec of all that follows it."""
    bom = next((bom for bom in _BOMS if head.startswith(bom)), b"")
    if not bom and head[:4] in _WIDE_DECLARATIONS:
        return b"", _WIDE_DECLARATIONS[head[:4]]
    codec = decode(bom, "", encoding).encoding
    return bom, _WITHOUT_BOM.get(codec, codec)


def peek(head: bytes, encoding: str | None) -> str:
    """Decode the start of a file well enough to see what it is."""
    bom, codec = charset(head, encoding)
    return head[len(bom) :].decode(codec, "replace")


def decode_reversibly(data: bytes, name: str, encoding: str | None) -> Decoded:
    """Decode a document, making sure that its untouched text will come back as the same bytes."""
    decoded = decode(data, name, charset(data, encoding)[1])
    if decoded.encoding != "utf-8":
        check_reversible(decoded.text, decoded.encoding, data[len(decoded.bom) :], name)
    return decoded


def check_reversible(text: str, codec: str, data: bytes, name: str) -> None:
    """Refuse the few encodings that spell one character in several ways."""
    if text.encode(codec, "replace") != data:
        raise InputError(f"{name} cannot be written back unchanged as {codec}; convert it to UTF-8")


def can_encode(text: str, codec: str) -> bool:
    return text.encode(codec, "replace").decode(codec, "replace") == text


@cache
def characters_of(codec: str) -> str | None:
    """The characters of Unicode's basic plane that an encoding has, or None if it has all."""
    if can_encode("\U0001d504", codec):
        return None
    return "".join(c for c in map(chr, range(0x10000)) if can_encode(c, codec))
