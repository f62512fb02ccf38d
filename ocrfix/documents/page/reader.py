"""One pass over a PAGE file, for its text at each level and for its reading order."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from math import inf, nan
from typing import Any

from ocrfix.documents import boxes
from ocrfix.documents.base import Page
from ocrfix.documents.elements import Element, Text
from ocrfix.documents.markup import Markup
from ocrfix.documents.page.custom import READING_ORDER
from ocrfix.documents.page.polygons import Polygon
from ocrfix.documents.units import confidence
from ocrfix.limits import MAX_XML_DEPTH

_REFERRING = ("RegionRef", "OrderedGroup", "UnorderedGroup")


@dataclass(slots=True, eq=False)
class Holder:
    """A region, line or word, with the text of its main ``TextEquiv``.

    ``start``, ``coords``, ``main`` and ``equivs`` are offsets of start tags, 0 if there is none.
    ``index`` is its stated place among its siblings. ``direction`` and ``line_order`` are its own
    or inherited ``readingDirection`` and ``textLineOrder``. ``is_turned`` says of a line that the
    file has its words from last to first; ``children`` then holds them from first to last.
    """

    name: str
    start: int
    children: list["Holder"]
    id: str | None = None
    text: str = ""
    confidence: float = nan
    coords: int = 0
    main: int = 0
    main_index: float = inf
    equivs: list[int] = field(default_factory=list)
    has_glyphs: bool = False
    is_spelled_by_glyphs: bool = False
    index: float = inf
    direction: str = ""
    line_order: str = ""
    is_turned: bool = False

    def note_order(self, attributes: dict[str, str], parent: "Holder") -> None:
        self.direction = attributes.get("readingDirection", parent.direction)
        self.line_order = attributes.get("textLineOrder", parent.line_order)
        custom = READING_ORDER.search(attributes.get("custom", ""))
        self.index = index_of(attributes.get("index", custom[2] if custom else None))


@dataclass(slots=True)
class _Group:
    """An entry of the reading order, which may name a region and may hold other entries."""

    index: float = inf
    region: str | None = None
    members: list["_Group"] = field(default_factory=list)

    def regions(self) -> Iterator[str]:
        if self.region:
            yield self.region
        for member in sorted(self.members, key=lambda member: member.index):
            yield from member.regions()


def index_of(value: str | None) -> float:
    """An ``index`` as a number, such that a missing one comes last."""
    index = None if value is None else boxes.number(value)
    return inf if index is None else index


def outline(coords: Element | None) -> Polygon:
    """The points of a ``Coords``, or none if they cannot be read."""
    if coords is None:
        return []
    values = (coords.get("points") or "").replace(",", " ").split()
    points = boxes.numbers(values or (p.get(k) for p in coords.find_all("Point") for k in "xy"))
    return [] if len(points) % 2 else list(zip(points[::2], points[1::2], strict=True))


class PageReader:
    def __init__(self, markup: Markup, parser: Any) -> None:
        self.text: list[str] = []
        self.page = Page(1)
        self.metadata: int | None = None
        self._markup, self._parser, self._names = markup, parser, markup.names
        self.root = Holder("Page", 0, [])
        self.reading_order = _Group()
        self._stack: list[Holder | _Group | None] = [None]
        self._reading: Holder | None = None  # Whose main TextEquiv is open.

    def start(self, name: str, attributes: dict[str, str]) -> None:
        stack = self._stack
        parent = stack[-1]
        name = self._names[name]
        own: Holder | _Group | None = None
        if name == "Unicode":
            self.text.clear()
        elif not isinstance(parent, Holder):
            if name not in ("Coords", "TextEquiv"):
                own = self._start_other(name, attributes)
        elif name == "Coords":
            parent.coords = self._parser.CurrentByteIndex
        elif name == "TextEquiv":
            start = self._parser.CurrentByteIndex
            index = index_of(attributes.get("index"))
            parent.equivs.append(start)
            if not parent.main or index < parent.main_index:
                parent.main, parent.main_index, parent.text = start, index, ""
                parent.confidence = confidence(attributes.get("conf"))
                self._reading = parent
        elif name == "Glyph":
            parent.has_glyphs = True
        elif name in ("Word", "TextLine", "TableCell") or name.endswith("Region"):
            own = Holder(name, self._parser.CurrentByteIndex, [], attributes.get("id"))
            if name != "Word":
                own.note_order(attributes, parent)
            if (name == "Word") == (parent.name == "TextLine") and parent.name != "Word":
                parent.children.append(own)
        else:
            own = self._start_other(name, attributes)
        stack.append(own)
        if len(stack) > MAX_XML_DEPTH + 1:
            raise self._markup.too_deep()

    def _start_other(self, name: str, attributes: dict[str, str]) -> Holder | _Group | None:
        parent = self._stack[-1]
        if not name:
            self._markup.note_references(attributes)
        elif "regionRef" in attributes:
            self._markup.references.add(attributes["regionRef"])
        if name == "Page":
            width, height = (boxes.number(attributes.get(k)) for k in ("imageWidth", "imageHeight"))
            self.page = Page(1, attributes.get("imageFilename") or None, width, height)
            self.root.note_order(attributes, self.root)
            return self.root
        if name == "Metadata" and len(self._stack) == 2:
            self.metadata = self._parser.CurrentByteIndex
        elif name == "ReadingOrder":
            return self.reading_order
        elif isinstance(parent, _Group) and name.startswith(_REFERRING):
            parent.members.append(
                _Group(index_of(attributes.get("index")), attributes.get("regionRef"))
            )
            return parent.members[-1]
        return None

    def end(self, name: str) -> None:
        own = self._stack.pop()
        if self._reading is not None:
            name = self._names[name]
            if name == "Unicode":
                self._reading.text = "".join(self.text)
            elif name == "TextEquiv":
                self._reading = None
        elif isinstance(own, Holder) and own.has_glyphs and not own.text.strip():
            own.text, own.is_spelled_by_glyphs = self._glyph_text(own), True

    def _glyph_text(self, word: Holder) -> str:
        element = self._markup.element(word.start)
        texts = []
        for glyph in element.find_all("Glyph") if element else ():
            equivs = sorted(glyph.find_all("TextEquiv"), key=lambda e: index_of(e.get("index")))
            if equivs and (unicode := equivs[0].find("Unicode")):
                texts.append(Text.of(unicode).value.strip())
        return "".join(texts)
