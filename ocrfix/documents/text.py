"""Plain text. All white space is kept; only CR, LF and CRLF end a line."""

import codecs
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import BinaryIO

from ocrfix import limits
from ocrfix.documents.base import Document, Written
from ocrfix.documents.charset import can_encode, charset, check_reversible, decode_reversibly
from ocrfix.documents.refusals import Ledger
from ocrfix.edits import BREAK_MARKS, Edit, Line
from ocrfix.errors import InputError
from ocrfix.io.decoding import Decoded

SECTION_CHARACTERS = 2_000_000

_LINE_END = re.compile(r"(\r\n?|\n)")
_NOT_IN_A_LINE = re.compile(r"[\0\r\n]")
_SPACES = re.compile(" +")
_LONGEST_RUN_OF_BREAKS = 1000


class TextDocument(Document):
    """A text file, or a run of its lines."""

    format = "text"

    def __init__(self, decoded: Decoded, name: str) -> None:
        self._decoded, self.codec = decoded, decoded.encoding
        text = decoded.text
        rows = _LINE_END.split(text)[::2] if "\r" in text else text.split("\n")
        if not rows[-1]:
            rows.pop()
        check_line_length(max(map(len, rows), default=0), name)
        self.lines = list(map(Line, rows))

    def write(
        self, edits: Sequence[Edit], *, keep_original: bool = False, settings: str = ""
    ) -> Written:
        """Patch the edits in. Plain text has no place for the original reading."""
        ledger = Ledger(edits)
        ledger.refuse(i for i, edit in enumerate(edits) if edit.changed and not self._takes(edit))
        changed = sorted((e for e in ledger.edits if e.changed), key=lambda e: (e.line, e.start))
        text = self._decoded.text
        if changed:
            text = "".join(self._pieces(changed))
        return Written(self._decoded.bom + text.encode(self._decoded.encoding), ledger.edits)

    def _takes(self, edit: Edit) -> bool:
        return (
            not _NOT_IN_A_LINE.search(edit.text)
            and edit.text.count("\f") == edit.ocr.count("\f")  # Page breaks stay.
            and can_encode(edit.text, self._decoded.encoding)
        )

    def _pieces(self, edits: list[Edit]) -> Iterator[str]:
        text = self._decoded.text
        number, line_start, done = 1, 0, 0
        for line, own in groupby(edits, key=attrgetter("line")):
            while number < line:
                line_start += len(self.lines[number - 1].text)
                line_start += 2 if text.startswith("\r\n", line_start) else 1
                number += 1
            old = self.lines[line - 1].text
            yield text[done:line_start]
            yield edited_line(old, own)
            done = line_start + len(old)
        yield text[done:]


def edited_line(text: str, edits: Iterable[Edit]) -> str:
    """A line with its edits, which are in order. A deleted word takes one gap with it.

    That is the run of spaces after it or, if there is none, the one before it.
    """
    pieces: list[str] = []
    done = 0
    for edit in edits:
        pieces += text[done : edit.start], edit.text
        done = edit.end
        if edit.text or (text[max(edit.start - 1, 0) : edit.start] + text[done : done + 1]).strip():
            continue
        if gap := _SPACES.match(text, done):
            done = gap.end()
        else:
            while pieces and not pieces[-1].rstrip(" "):
                pieces.pop()
            pieces[-1:] = [piece.rstrip(" ") for piece in pieces[-1:]]
    return "".join(pieces) + text[done:]


def parse(data: bytes, name: str, encoding: str | None) -> TextDocument:
    return TextDocument(decode_reversibly(data, name, encoding), name)


def check_line_length(length: int, name: str) -> None:
    if length > limits.MAX_LINE_CHARACTERS:
        raise InputError(
            f"{name} has a line of more than {limits.MAX_LINE_CHARACTERS:,} characters, the limit"
        )


def text_sections(
    stream: BinaryIO, name: str, encoding: str | None = None, size: int = SECTION_CHARACTERS
) -> Iterator[TextDocument]:
    """Read plain text of any length as documents of whole lines, of about ``size`` characters.

    There is at least one section, each counts its lines from 1, and their written bytes add up
    to the whole file. A word that is broken at a line end stays within one section.
    """
    head = stream.read(max(size, 4))
    bom, codec = charset(head, encoding)
    pending, is_first = "", True
    for text in _decoded_blocks(stream, head[len(bom) :], codec, name, size):
        if len(pending) >= size // 2 and (cut := _section_end(pending)):
            yield TextDocument(Decoded(pending[:cut], codec, bom if is_first else b""), name)
            pending, is_first = pending[cut:], False
        check_line_length(len(pending) - 1 - max(map(pending.rfind, "\r\n")), name)
        pending += text
    yield TextDocument(Decoded(pending, codec, bom if is_first else b""), name)


def _decoded_blocks(
    stream: BinaryIO, block: bytes, codec: str, name: str, size: int
) -> Iterator[str]:
    decoder = codecs.getincrementaldecoder(codec)()
    n_bytes = 0
    while True:
        following = stream.read(size)
        held = decoder.getstate()[0]
        try:
            text = decoder.decode(block, final=not following)
        except UnicodeDecodeError as error:
            raise InputError(
                f"{name} is not {codec} text (byte {n_bytes - len(held) + error.start}); "
                "name its encoding with --encoding"
            ) from None
        if "\0" in text:
            raise InputError(f"{name} is a binary file, not text")
        if codec != "utf-8":
            used = (held + block).removesuffix(decoder.getstate()[0])
            check_reversible(text, codec, used, name)
        n_bytes += len(block)
        if n_bytes > limits.MAX_TEXT_BYTES:
            raise InputError(
                f"{name} is larger than {limits.MAX_TEXT_BYTES // limits.MEGABYTE} MB, "
                "the limit for plain text; divide it"
            )
        yield text
        if not following:
            return
        block = following


def _section_end(text: str) -> int:
    """The end of the last whole line that leaves no word broken, or 0 to wait for more text."""
    parts = _LINE_END.split(text.removesuffix("\r"))  # That CR may be half of a CRLF.
    end = last_end = sum(map(len, parts[:-1]))
    n_lines = len(parts) // 2
    for row, line_end in zip(parts[-3::-2], parts[-2::-2], strict=True):
        if (words := row.rstrip()) and words[-1] not in BREAK_MARKS:
            return end
        end -= len(row) + len(line_end)
    too_long = n_lines > _LONGEST_RUN_OF_BREAKS or last_end > limits.MAX_LINE_CHARACTERS
    return last_end if too_long else 0
