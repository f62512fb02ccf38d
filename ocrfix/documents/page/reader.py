"""One pass over a PAGE file, for its text at each level and for its reading order."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from math import inf, nan
from typing import Any

from ocrfix.documents import boxes
from ocrfix.documents.base import Box, Page
from ocrfix.documents.elements import Element, Text
from ocrfix.documents.source import Source
from ocrfix.documents.units import confidence
from ocrfix.limits import MAX_XML_DEPTH

_REFERRING = ("RegionRef", "OrderedGroup", "UnorderedGroup")


@dataclass(slots=True, eq=False)
class Holder:
    """A region, line or word, with the text of its main ``TextEquiv``.

    ``start``, ``coords``, ``main`` and ``equivs`` are offsets of start tags, 0 if there is none.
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


@dataclass(frozen=True, slots=True)
class Row:
    """A line in reading order, and the regions with text that it lies in, outermost first.

    Where a region alone has text, its rows of text are the lines, and ``line`` is None.
    """

    text: str
    line: Holder | None
    regions: tuple[Holder, ...]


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


def box_of(coords: Element | None) -> Box | None:
    """The box around the points of a ``Coords``."""
    if coords is None:
        return None
    values = (coords.get("points") or "").replace(",", " ").split()
    points = boxes.numbers(values or (p.get(k) for p in coords.find_all("Point") for k in "xy"))
    xs, ys = points[::2], points[1::2]
    return (min(xs), min(ys), max(xs), max(ys)) if xs and len(xs) == len(ys) else None


class PageReader:
    def __init__(self, source: Source, parser: Any) -> None:
        self.text: list[str] = []
        self.page = Page(1)
        self.metadata: int | None = None
        self._source, self._parser, self._names = source, parser, source.names
        self._root = Holder("Page", 0, [])
        self._order = _Group()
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
            if (name == "Word") == (parent.name == "TextLine") and parent.name != "Word":
                parent.children.append(own)
        else:
            own = self._start_other(name, attributes)
        stack.append(own)
        if len(stack) > MAX_XML_DEPTH + 1:
            raise self._source.too_deep()

    def _start_other(self, name: str, attributes: dict[str, str]) -> Holder | _Group | None:
        parent = self._stack[-1]
        if not name:
            self._source.note_references(attributes)
        elif "regionRef" in attributes:
            self._source.references.add(attributes["regionRef"])
        if name == "Page":
            size = (boxes.number(attributes.get(key)) for key in ("imageWidth", "imageHeight"))
            self.page = Page(1, attributes.get("imageFilename") or None, *size)
            return self._root
        if name == "Metadata" and len(self._stack) == 2:
            self.metadata = self._parser.CurrentByteIndex
        elif name == "ReadingOrder":
            return self._order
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
        element = self._source.element(word.start)
        texts = []
        for glyph in element.find_all("Glyph") if element else ():
            equivs = sorted(glyph.find_all("TextEquiv"), key=lambda e: index_of(e.get("index")))
            if equivs and (unicode := equivs[0].find("Unicode")):
                texts.append(Text.of(unicode).value.strip())
        return "".join(texts)

    def rows(self) -> list[Row]:
        """The lines of the listed regions in their order, then all others as they stand."""
        ranks: dict[str | None, int] = {}
        for region in self._order.regions():
            ranks.setdefault(region, len(ranks))
        ranked: list[tuple[float, Row]] = []

        def visit(region: Holder, rank: float, around: tuple[Holder, ...]) -> bool:
            """Gather a region's rows, and say whether they hold any text."""
            rank = ranks.get(region.id, rank)
            own_text = region.text.strip()
            around += (region,) if own_text else ()
            n_before, has_text = len(ranked), False
            for child in region.children:
                if child.name == "TextLine":
                    ranked.append((rank, Row(child.text, child, around)))
                    has_text = has_text or any(h.text.strip() for h in (child, *child.children))
                else:
                    has_text |= visit(child, rank, around)
            if own_text and not has_text:
                ranked[n_before:] = [(rank, Row(t, None, around)) for t in own_text.split("\n")]
            return has_text or bool(own_text)

        visit(self._root, inf, ())
        return [row for _, row in sorted(ranked, key=lambda pair: pair[0])]
