"""HTML that is not well-formed, read by html.parser and reported in expat's manner."""

import re
from collections import Counter
from collections.abc import Callable
from html.parser import HTMLParser

from ocrfix.errors import InputError

_VOID = {"area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "wbr"}
_CLOSED_BY_THE_NEXT = {"p", "li", "td", "th", "tr", "dd", "dt", "option"}
_NEWLINE = re.compile(b"\n")


def _text(ascii_text: str) -> str:
    if ascii_text.isascii():
        return ascii_text
    return ascii_text.encode("utf-8", "surrogateescape").decode("utf-8", "replace")


class SoupParser(HTMLParser):
    """Takes UTF-8 and reports byte offsets. Every element that starts is also ended."""

    # As in Python 3.11. In later versions a <title> that is left open would swallow the page.
    CDATA_CONTENT_ELEMENTS = ("script", "style")  # type: ignore[misc]
    RCDATA_CONTENT_ELEMENTS = ()  # type: ignore[misc]

    StartElementHandler: Callable[[str, dict[str, str]], None]
    EndElementHandler: Callable[[str], None]
    CharacterDataHandler: Callable[[str], None] | None = None

    def __init__(self, name: str) -> None:
        super().__init__()
        self._name = name
        self._open: list[str] = []
        self._n_open: Counter[str] = Counter()
        self._line_starts = [0]
        self._n_bytes = 0

    @property
    def CurrentByteIndex(self) -> int:
        line, column = self.getpos()
        return self._line_starts[line - 1] + column

    def Parse(self, data: bytes, is_final: bool) -> None:
        self._line_starts += [self._n_bytes + found.end() for found in _NEWLINE.finditer(data)]
        self._n_bytes += len(data)
        try:
            # One character for each byte keeps the offsets. close() is never called: it takes
            # quadratic time over unfinished tags, which hold no text anyway.
            self.feed(data.decode("ascii", "surrogateescape"))
        except AssertionError:  # How html.parser reports an unknown <![section]>.
            raise InputError(f"{self._name} has damaged HTML at line {self.getpos()[0]}") from None
        while is_final and self._open:
            self._end()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _CLOSED_BY_THE_NEXT and self._open[-1:] == [tag]:
            self._end()
        self._start(tag, attrs)
        if tag in _VOID:
            self._end()

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._start(tag, attrs)
        self._end()

    def handle_endtag(self, tag: str) -> None:
        n_open = self._n_open[tag]
        while n_open and self._n_open[tag] == n_open:
            self._end()

    def handle_data(self, data: str) -> None:
        if self.CharacterDataHandler:
            self.CharacterDataHandler(_text(data))

    def unknown_decl(self, data: str) -> None:
        if data.startswith("CDATA["):
            self.handle_data(data.removeprefix("CDATA["))

    def _start(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._open.append(tag)
        self._n_open[tag] += 1
        self.StartElementHandler(tag, {key: _text(value or "") for key, value in attrs})

    def _end(self) -> None:
        tag = self._open.pop()
        self._n_open[tag] -= 1
        self.EndElementHandler(tag)
