"""One pass over an ALTO file, for its text and for where that text stands."""

from dataclasses import dataclass, field
from functools import cached_property
from math import inf
from typing import Any

from ocrfix.documents.base import Page
from ocrfix.documents.boxes import number
from ocrfix.documents.markup import Markup
from ocrfix.documents.units import confidence
from ocrfix.limits import MAX_XML_DEPTH

_WITHOUT_INTEREST = {"Glyph", "Variant", "ALTERNATIVE", "Shape", "Polygon"}
_BLOCKS = {"TextBlock", "ComposedBlock", "Illustration", "GraphicalElement"}


@dataclass(frozen=True, slots=True)
class BrokenWord:
    """A matched pair of parts, each as the index of its line and its place among the Strings."""

    head: tuple[int, int]
    tail: tuple[int, int]
    whole: str


@dataclass(slots=True, eq=False)
class Block:
    """A block of any kind, with the ID of the next one if it names it in ``IDNEXT``.

    ``inner`` holds the block itself if it is a ``TextBlock``, and otherwise those within it.
    """

    id: str | None
    next_id: str | None
    rank: float
    inner: list["Block"] = field(default_factory=list)


@dataclass(slots=True)
class Row:
    """A ``TextLine``. The lists run over its Strings; offsets point to start tags.

    ``spaces`` has the ``SP`` after a String, and ``substitutions`` its ``SUBS_TYPE`` and
    ``SUBS_CONTENT``. ``head`` and ``tail`` are the broken words that begin and end here.
    ``proofread`` has the places of the Strings whose ``CS`` says that a person corrected them.
    """

    start: int
    page: Page
    rank: float
    block: Block
    starts: list[int] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)
    confidences: list[float] = field(default_factory=list)
    spaces: dict[int, int] = field(default_factory=dict)
    substitutions: list[tuple[int, str, str]] = field(default_factory=list)
    proofread: set[int] = field(default_factory=set)
    has_hyphen: bool = False
    head: BrokenWord | None = None
    tail: BrokenWord | None = None
    scope: int = 0

    def filled_places(self) -> list[int]:
        return [place for place, text in enumerate(self.texts) if text.strip()]


class AltoReader:
    def __init__(self, markup: Markup, parser: Any) -> None:
        self.text: list[str] = []
        self.rows: list[Row] = []
        self.blocks: list[Block] = []
        self.description: int | None = None
        self.first_space: int | None = None
        self._markup, self._parser, self._names = markup, parser, markup.names
        self._depth = 0
        self._row: Row | None = None
        self._page = Page(0)
        self._image: str | None = None
        self._is_tesseract = False
        self._ranks: dict[str | None, int] = {}
        self._open_blocks = [Block(None, None, inf)]
        self._row_is_listed = False

    def start(self, name: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        if self._depth > MAX_XML_DEPTH:
            raise self._markup.too_deep()
        name = self._names[name]
        row = self._row
        if name == "String" and row:
            row.starts.append(self._parser.CurrentByteIndex)
            row.texts.append(attributes.get("CONTENT", ""))
            row.confidences.append(self.confidence(attributes.get("WC")))
            if "SUBS_TYPE" in attributes:
                whole = self._markup.unmask(attributes.get("SUBS_CONTENT", ""))
                row.substitutions.append((len(row.texts) - 1, attributes["SUBS_TYPE"], whole))
            if "CS" in attributes and attributes["CS"].strip().lower() in ("true", "1"):
                row.proofread.add(len(row.texts) - 1)
            if self._ranks and not self._row_is_listed and attributes.get("ID") in self._ranks:
                row.rank, self._row_is_listed = self._ranks[attributes["ID"]], True
        elif name == "SP" and row:
            row.spaces[len(row.texts) - 1] = self._parser.CurrentByteIndex
        elif name not in _WITHOUT_INTEREST:
            self._start_other(name, attributes)

    def _start_other(self, name: str, attributes: dict[str, str]) -> None:
        self.text.clear()
        rank = self._ranks.get(attributes.get("ID"), self._open_blocks[-1].rank)
        if name == "TextLine":
            self._row = Row(self._parser.CurrentByteIndex, self._page, rank, self._open_blocks[-1])
            self._row_is_listed = attributes.get("ID") in self._ranks
            self.rows.append(self._row)
        elif name == "HYP" and self._row:
            self._row.has_hyphen = True
        elif name in _BLOCKS:
            self._start_block(name, Block(attributes.get("ID"), attributes.get("IDNEXT"), rank))
        elif name == "Page":
            size = number(attributes.get("WIDTH")), number(attributes.get("HEIGHT"))
            stated = number(attributes.get("PHYSICAL_IMG_NR"))  # Tesseract alone counts from 0.
            frame = None if stated is None else int(stated) - (not self._is_tesseract)
            self._page = Page(self._page.number + 1, self._image, *size, frame)
        elif name == "Description" and self._depth == 2:
            self.description = self._parser.CurrentByteIndex
        elif not name or "REF" in attributes:
            self._markup.note_references(attributes)
            for target in attributes.get("REF", "").split() if name else ():
                self._ranks.setdefault(target, len(self._ranks))

    def _start_block(self, name: str, block: Block) -> None:
        self.blocks.append(block)
        self._open_blocks.append(block)
        if block.next_id:
            self._markup.references.add(block.next_id)
        if name == "TextBlock":
            for around in self._open_blocks[1:]:
                around.inner.append(block)

    def end(self, name: str) -> None:
        self._depth -= 1
        if self._row is not None:
            if self._names[name] == "TextLine":
                if self.first_space is None and self._row.spaces:
                    self.first_space = next(iter(self._row.spaces.values()))
                self._row = None
            return
        name = self._names[name]
        if name in _BLOCKS and len(self._open_blocks) > 1:
            self._open_blocks.pop()
        elif name == "fileName":
            self._image = "".join(self.text).strip() or None
        elif name == "softwareName" and "".join(self.text).lower().startswith("tesseract"):
            self._is_tesseract = True

    def confidence(self, value: str | None) -> float:
        """Read a ``WC``. Tesseract writes "0." and a percentage, so that its 0.9 is 9%."""
        if self._is_tesseract and value and len(value) != 4 and value.startswith("0."):
            return (
                confidence(value[2:], 100)
                if len(value) == 3 or value == "0.100"
                else confidence(value)
            )
        return confidence(value)

    @cached_property
    def has_whole_lines(self) -> bool:
        """Whether this file's habit is one String for each line."""
        return self.first_space is None and any(
            len(row.texts) == 1 and len(row.texts[0].split()) > 1 for row in self.rows
        )
