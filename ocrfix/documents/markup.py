"""A file of markup: parsed once for its text, and again, element by element, where it changes."""

import codecs
import re
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import Any, Protocol, TypeVar
from xml.parsers import expat

import webencodings

from ocrfix import limits
from ocrfix.documents.charset import charset, decode_reversibly
from ocrfix.documents.elements import Element, decoded
from ocrfix.documents.splices import WORD
from ocrfix.documents.structured import Patch
from ocrfix.edits import Line
from ocrfix.errors import InputError

MASK = "\x7f"
"""Stands for the ``&`` of each reference that a parser must not expand or stumble over."""

NEW_ID = "_new\0"
"""The ending of a new ID. The NUL becomes a serial number when the file is put together."""

_UNSAFE_REFERENCE = re.compile(rb"&(?!(?:amp|lt|gt|quot|apos);|#)(?=[^\s&<>;\"']++;)")
_HTML_AMPERSAND = re.compile(rb"&(?!(?:amp|lt|gt|quot|apos);)")
_MASKED_REFERENCE = re.compile(rf"{MASK}(#?[\w.:-]+;)?")
_STATED_ENCODING = re.compile(
    rb"""(?:\A\s*<\?xml[^>]*?encoding|<meta[^>]{0,200}?charset)\s*=\s*["']?\s*([\w.:-]+)""",
    re.IGNORECASE,
)
_START_TAG = re.compile(rb"""<([^\s/>]*+)(?:[^>=]++|=\s*+(?:"[^"]*+"|'[^']*+')?)*+>""")
_SERIAL = re.compile(rb"_new(\d{1,18})")
_FRAGMENT_BYTES = 2048


class Reader(Protocol):
    """Takes a parser's events. Character data is appended to ``text``."""

    text: list[str]

    def start(self, name: str, attributes: dict[str, str]) -> None: ...

    def end(self, name: str) -> None: ...


R = TypeVar("R", bound=Reader)


class LocalNames(dict[str, str]):
    """The local name for each of expat's names, or "" outside the namespace of the root."""

    namespace: str | None = None

    def __missing__(self, name: str) -> str:
        namespace, _, local = name.rpartition(" ")
        if self.namespace is None:
            self.namespace = namespace
        self[name] = local if namespace == self.namespace else ""
        return self[name]


class _Finished(Exception):
    """The element that was asked for is complete."""


class Markup:
    """The bytes of an XML or HTML file. Offsets count in its UTF-8 form, without the BOM."""

    def __init__(self, data: bytes, name: str, encoding: str | None, is_html: bool = False) -> None:
        self.name, self.is_html = name, is_html
        self.names = LocalNames()
        self.references: set[str] = set()
        self._original = data
        self._bom, self._codec, self._data = _as_utf8(data, name, encoding, is_html)
        self._masked = self._data
        if is_html:
            self._masked = _HTML_AMPERSAND.sub(MASK.encode(), self._data)
        elif b"<!DOCTYPE" in self._data:
            self._masked = _UNSAFE_REFERENCE.sub(MASK.encode(), self._data)
        self.is_masked = self._masked != self._data
        self._is_xml = True
        self._namespaces: defaultdict[str, set[str]] = defaultdict(set)

    def read(self, make_reader: Callable[["Markup", Any], R]) -> R:
        """Parse the whole file. HTML that is not well-formed gets a slower, forgiving parser."""
        try:
            return self._read(make_reader, self._parser(namespaces=not self.is_html))
        except expat.ExpatError as error:
            if not self.is_html:
                raise InputError(
                    f"{self.name} is not well-formed XML: {expat.ErrorString(error.code)} "
                    f"at line {error.lineno}, column {error.offset + 1}"
                ) from None
        self._is_xml = False
        return self._read(make_reader, self._parser())

    def _read(self, make_reader: Callable[["Markup", Any], R], parser: Any) -> R:
        reader = make_reader(self, parser)
        parser.StartElementHandler, parser.EndElementHandler = reader.start, reader.end
        parser.CharacterDataHandler = reader.text.append
        parser.StartNamespaceDeclHandler = lambda p, uri: self._namespaces[p or ""].add(uri)
        try:
            parser.Parse(self._masked, True)
        finally:  # Reader and parser refer to each other; do not leave them to the collector.
            parser.StartElementHandler = parser.EndElementHandler = None
            parser.StartNamespaceDeclHandler = None
        return reader

    def _parser(self, namespaces: bool = False) -> Any:
        if not self._is_xml:
            from ocrfix.documents.soup import SoupParser

            return SoupParser(self.name)
        parser = expat.ParserCreate("utf-8", " " if namespaces else None)
        parser.buffer_text = parser.specified_attributes = True
        return parser

    def too_deep(self) -> InputError:
        return InputError(
            f"{self.name} nests its elements more than {limits.MAX_XML_DEPTH} deep, the limit"
        )

    def note_references(self, attributes: dict[str, str]) -> None:
        """Remember whatever in these attributes could be the ID of another element."""
        for key, value in attributes.items():
            if key.lower() != "id":
                self.references.update(token.rpartition("#")[2] for token in value.split())

    def resolve(self, text: str) -> str:
        """Decode HTML's references, so that only unknown ones stay masked."""

        def meaning(found: re.Match[str]) -> str:
            reference = "&" + (found[1] or "")
            known = decoded(reference, is_html=True)
            return found[0] if found[1] and known == reference else known

        return _MASKED_REFERENCE.sub(meaning, text) if MASK in text else text

    def unmask(self, text: str) -> str:
        return text.replace(MASK, "&") if self.is_masked else text

    def line(self, text: str, confidences: tuple[float, ...] = ()) -> Line:
        """Make a line, in which the words that hold an unknown reference are locked."""
        if not (self.is_masked and MASK in text):
            return Line(text, confidences)
        locked = tuple(word.span() for word in WORD.finditer(text) if MASK in word[0])
        return Line(self.unmask(text), confidences, locked=locked)

    def tag(self, start: int) -> Element:
        """The start tag alone of the element that a parser found at this offset."""
        found = _START_TAG.match(self._data, start)
        if not found:
            raise InputError(f"{self.name} has a damaged tag near byte {start}")
        prefix, _, name = found[1].decode().rpartition(":")
        element = Element(name, found[0].decode(), self.is_html, start)
        element.end = found.end()
        if self.is_html:
            element.name = name.lower()
        elif prefix or "xmlns" in element.tag:
            own = element.get(f"xmlns:{prefix}" if prefix else "xmlns")
            if self.names.namespace not in (self._namespaces[prefix] if own is None else [own]):
                element.name = ""
        return element

    def element(self, start: int) -> Element | None:
        """The whole element at this offset, or None if it is never closed."""
        root = self.tag(start)
        if root.tag.endswith("/>"):
            return root
        text_end = self._data.find(b"<", root.end)
        if self._is_xml and self._data.startswith(b"</", text_end):
            self._close(root, text_end)
            return root
        size = _FRAGMENT_BYTES
        while not self._fill(root, start + size) and start + size < len(self._data):
            root, size = self.tag(start), size * 4
        return root if root.close else None

    def _fill(self, root: Element, stop: int) -> bool:
        """Parse an element, and say whether it ends before ``stop``.

        Each try has a new parser, since one that is fed in parts may put off a long tag.
        """
        parser = self._parser()
        stack: list[Element] = []

        def start(name: str, attributes: dict[str, str]) -> None:
            element = self.tag(root.start + parser.CurrentByteIndex) if stack else root
            if stack:
                self._add_text(stack[-1], element.start)
                stack[-1].children.append(element)
            stack.append(element)

        def end(name: str) -> None:
            element = stack.pop()
            if not element.tag.endswith("/>"):
                self._close(element, root.start + parser.CurrentByteIndex)
            if not stack:
                raise _Finished
            stack[-1].end = element.end

        parser.StartElementHandler, parser.EndElementHandler = start, end
        try:
            parser.Parse(self._masked[root.start : stop], stop >= len(self._data))
        except _Finished:
            return True
        except expat.ExpatError:
            return False
        finally:
            parser.StartElementHandler = parser.EndElementHandler = None
        return False

    def _add_text(self, element: Element, until: int) -> None:
        if until > element.end:
            element.children.append(self._data[element.end : until].decode())
            element.end = until

    def _close(self, element: Element, at: int) -> None:
        """End an element at an offset, where HTML may lack the end tag."""
        self._add_text(element, at)
        tag = self._data[at : self._data.find(b">", at) + 1]
        if self._is_xml or tag[2:-1].strip().lower() == element.name.encode():
            element.close, element.end = tag.decode(), at + len(tag)

    def indent(self, start: int) -> str:
        """The white space directly before an offset."""
        first = start
        while first and self._data[first - 1] in b" \t\r\n":
            first -= 1
        return self._data[first:start].decode()

    def between(self, start: int, end: int) -> str:
        return self._data[start:end].decode()

    @cached_property
    def _last_serial(self) -> int:
        return max(map(int, _SERIAL.findall(self._data)), default=0)

    def patched(self, patches: list[Patch]) -> bytes:
        """The file with these patches, in its own encoding."""
        if not patches:
            return self._original
        data = memoryview(self._data)
        pieces: list[bytes | memoryview] = []
        done = n_new = 0
        for start, end, text in sorted(patches):
            while "\0" in text:
                n_new += 1
                text = text.replace("\0", str(self._last_serial + n_new), 1)
            pieces += data[done:start], text.encode()
            done = end
        pieces.append(data[done:])
        if self._codec == "utf-8":
            return b"".join([self._bom, *pieces])
        return self._bom + b"".join(pieces).decode().encode(self._codec, "xmlcharrefreplace")


def _as_utf8(
    data: bytes, name: str, encoding: str | None, is_html: bool
) -> tuple[bytes, str, bytes]:
    """A file's BOM, its codec, and the rest of it in UTF-8."""
    bom, codec = charset(data, encoding)
    stated = None if bom else _STATED_ENCODING.search(data, 0, 4096)
    label = stated[1].decode() if stated else codec
    if stated:
        try:
            # A declaration that could be read as ASCII is wrong about being UTF-16.
            is_ascii = b"<?xml".decode(label, "replace") == "<?xml"
            codec = codecs.lookup(label).name if is_ascii else codec
        except (LookupError, ValueError):
            raise InputError(f"{name} states an unknown encoding, {label!r}") from None
        if is_html and is_ascii:
            codec = _as_browsers_read(data, label, codec)
    try:
        text = decode_reversibly(data, name, codec)
    except InputError as error:
        cause = error.__context__
        if stated and isinstance(cause, UnicodeDecodeError):
            line = data.count(b"\n", 0, cause.start) + 1
            raise InputError(f"{name} says that it is {label}, but line {line} is not") from None
        raise
    return bom, codec, data[len(bom) :] if codec == "utf-8" else text.text.encode()


def _as_browsers_read(data: bytes, label: str, codec: str) -> str:
    """In HTML some labels mean a larger encoding: ``iso-8859-1`` is windows-1252.

    A file that reads alike in both keeps the smaller, so that it stays right for XML's readers.
    """
    meant = webencodings.lookup(label)
    if meant and (larger := meant.codec_info.name) != codec:
        with suppress(UnicodeError):
            text = data.decode(larger)
            if text != data.decode(codec, "replace") and text.encode(larger) == data:
                return larger
    return codec
