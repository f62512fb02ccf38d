"""One pass over a FineReader file for its text, and a closer look at a single line."""

from dataclasses import dataclass
from math import nan
from typing import Any

from ocrfix.documents import boxes
from ocrfix.documents.base import Box, Page
from ocrfix.documents.elements import Element, Text
from ocrfix.documents.markup import Markup
from ocrfix.documents.units import confidence, join_units
from ocrfix.edits import Line
from ocrfix.limits import MAX_XML_DEPTH

EDGES = ("l", "t", "r", "b")


@dataclass(frozen=True, slots=True)
class Row:
    """A ``line``: the offset of its start tag, its page, and the number of its ``par``."""

    start: int
    page: Page
    paragraph: int


@dataclass(frozen=True, slots=True, eq=False)
class Character:
    """A ``charParams`` in its ``formatting``. Its text may be a ligature, or a run of spaces."""

    parent: Element
    element: Element
    text: str


def box_of(element: Element) -> Box | None:
    match boxes.numbers(map(element.get, EDGES)):
        case [left, top, right, bottom]:
            return left, top, right, bottom
    return None


def characters(line: Element) -> list[Character]:
    return [
        Character(parent, element, _meant(Text.of(element).value))
        for parent in line.find_all("formatting")
        for element in parent.find_all("charParams")
    ]


def _meant(text: str) -> str:
    """White space around a character is indentation, and an empty element is a space."""
    return text.strip() or " "


class AbbyyReader:
    """A word's confidence is the mean of those that its characters have."""

    def __init__(self, markup: Markup, parser: Any) -> None:
        self.text: list[str] = []
        self.rows: list[Row] = []
        self.lines: list[Line] = []
        self.root = 0
        self._markup, self._parser, self._names = markup, parser, markup.names
        self._page = Page(0)
        self._paragraph = self._depth = 0
        # The depths of the open line and of the variants whose text is set aside, or 0.
        self._line_depth = self._hidden_depth = 0
        self._hidden_from = 0
        self._confidence: str | None = None
        self._characters: list[tuple[str, str | None]] = []
        self._runs: list[str] = []

    def start(self, name: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        if self._depth > MAX_XML_DEPTH:
            raise self._markup.too_deep()
        name = self._names[name]
        if self._hidden_depth:
            return
        if not self._line_depth:
            self._start_outside_line(name, attributes)
        elif name == "charParams":
            self.text.clear()
            self._confidence = attributes.get("charConfidence")
        elif name == "formatting":
            self.text.clear()
        else:
            self._hidden_depth, self._hidden_from = self._depth, len(self.text)

    def _start_outside_line(self, name: str, attributes: dict[str, str]) -> None:
        self.text.clear()
        if name == "line":
            self._line_depth = self._depth
            self.rows.append(Row(self._parser.CurrentByteIndex, self._page, self._paragraph))
        elif name == "par":
            self._paragraph += 1
        elif name == "page":
            size = boxes.number(attributes.get("width")), boxes.number(attributes.get("height"))
            self._page = Page(self._page.number + 1, None, *size)
        elif self._depth == 1:
            self.root = self._parser.CurrentByteIndex

    def end(self, name: str) -> None:
        depth = self._depth
        self._depth = depth - 1
        if self._hidden_depth:
            if depth == self._hidden_depth:
                del self.text[self._hidden_from :]
                self._hidden_depth = 0
        elif depth == self._line_depth:
            self._end_line()
        elif self._line_depth:
            text = "".join(self.text)
            self.text.clear()
            if self._names[name] == "charParams":
                self._characters.append((_meant(text), self._confidence))
            else:
                self._runs.append(text)

    def _end_line(self) -> None:
        """A file that was saved without ``charParams`` has its text in ``formatting``."""
        words: list[list[tuple[str, str | None]]] = [[]]
        for character in self._characters:
            if character[0] == " ":
                words.append([])
            else:
                words[-1].append(character)
        texts = ["".join(text for text, _ in word) for word in words]
        confidences = [_mean([value for _, value in word]) for word in words]
        if not self._characters:
            texts = ["".join(self._runs)]
        self.lines.append(self._markup.line(*join_units(texts, confidences)))
        self._characters, self._runs, self._line_depth = [], [], 0


def _mean(values: list[str | None]) -> float:
    known = [own for value in values if (own := confidence(value, 100)) >= 0]
    return sum(known) / len(known) if known else nan
