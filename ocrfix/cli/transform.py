"""What `normalise` and `corrupt` share: plain text in, plain text out."""

from collections.abc import Callable, Sequence

from ocrfix.documents import HEAD_BYTES, detect_format
from ocrfix.errors import InputError
from ocrfix.io.decoding import decode
from ocrfix.io.files import name_of, read_bytes, write_bytes


def transform_file(
    change: Callable[[str], str], inputs: Sequence[str], output: str | None, encoding: str | None
) -> None:
    """Rewrite the first of the ``inputs``, keeping its encoding and BOM."""
    name, data = name_of(inputs[0]), read_bytes(inputs[0])
    if (kind := detect_format(data[:HEAD_BYTES], encoding)) != "text":
        raise InputError(f"{name} is {kind} data, and this command takes plain text")
    decoded = decode(data, name, encoding)
    if not decoded.text.strip():
        raise InputError(f"{name} is empty: it holds no text")
    try:
        data = change(decoded.text).encode(decoded.encoding)
    except UnicodeEncodeError as error:
        raise InputError(
            f"the result holds {error.object[error.start]!r}, which {decoded.encoding} lacks; "
            f"save {name} as UTF-8"
        ) from None
    write_bytes(output, decoded.bom + data, inputs)
