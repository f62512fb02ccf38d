"""The order of a PAGE file's lines, as numbered and as read, and the order of their words."""

from dataclasses import dataclass
from math import inf

from ocrfix.documents.page.reader import Holder, PageReader


@dataclass(frozen=True, slots=True)
class Row:
    """A line, the region that it is in, and the regions with text around it, outermost first.

    Where a region alone has text, its rows of text are the lines, and ``line`` is None.
    """

    text: str
    line: Holder | None
    region: Holder
    regions: tuple[Holder, ...]


def rows_of(file: PageReader) -> tuple[list[Row], list[int]]:
    """The rows as they are numbered, and their indices as they are read.

    Both put the regions of the ``ReadingOrder`` first. For the rest, numbers follow the file,
    and reading follows what lines and regions state of their place among their siblings.
    """
    ranks: dict[str | None, int] = {}
    for listed in file.reading_order.regions():
        ranks.setdefault(listed, len(ranks))
    found: list[tuple[float, tuple[int, ...], Row]] = []

    def visit(
        region: Holder, rank: float, path: tuple[int, ...], around: tuple[Holder, ...]
    ) -> bool:
        """Gather a region's rows, and say whether they hold any text."""
        rank = ranks.get(region.id, rank)
        own_text = region.text.strip()
        around += (region,) if own_text else ()
        n_before, has_text = len(found), False
        for child, place in zip(region.children, _places(region), strict=True):
            if child.name == "TextLine":
                found.append((rank, (*path, place), Row(child.text, child, region, around)))
                has_text = has_text or any(h.text.strip() for h in (child, *child.children))
            else:
                has_text |= visit(child, rank, (*path, place), around)
        if own_text and not has_text:
            texts = own_text.split("\n")
            found[n_before:] = [(rank, path, Row(text, None, region, around)) for text in texts]
        return has_text or bool(own_text)

    visit(file.root, inf, (), ())
    found.sort(key=lambda entry: entry[0])
    return [row for *_, row in found], sorted(range(len(found)), key=lambda i: found[i][:2])


def _places(region: Holder) -> list[int]:
    """Where each child is read. Those that state a place are sorted among their kind."""
    children = region.children
    places = list(range(len(children)))
    lines = [i for i in places if children[i].name == "TextLine"]
    if _is_listed_backwards(region, [children[i] for i in lines]):
        for place, i in zip(lines, reversed(lines), strict=True):
            places[i] = place
    for are_lines in (True, False):
        stated = [
            i
            for i, child in enumerate(children)
            if child.index < inf and (child.name == "TextLine") == are_lines
        ]
        by_index = sorted(stated, key=lambda i: (children[i].index, places[i]))
        for place, i in zip(sorted(places[i] for i in stated), by_index, strict=True):
            places[i] = place
    return places


def _is_listed_backwards(region: Holder, lines: list[Holder]) -> bool:
    """OCR-D lists lines from the top even if they are read upwards. The region's text may tell."""
    return region.line_order == "bottom-to-top" and not _spell(lines, region)


def turn_words(lines: list[Holder]) -> None:
    """Put the words of right-to-left lines in the order of reading.

    OCR-D lists them from the left, and others as they are read. A line's own text shows which;
    where it cannot, the other lines do, and else OCR-D's rule holds.
    """
    lines = [line for line in lines if line.direction == "right-to-left" and line.text.strip()]
    fits = [(_spell(line.children, line), _spell(line.children[::-1], line)) for line in lines]
    is_habit = fits.count((False, True)) >= fits.count((True, False))
    for line, (forwards, backwards) in zip(lines, fits, strict=True):
        if is_habit if forwards == backwards else backwards:
            line.children.reverse()
            line.is_turned = True


def _spell(parts: list[Holder], whole: Holder) -> bool:
    return "".join("".join(part.text for part in parts).split()) == "".join(whole.text.split())
