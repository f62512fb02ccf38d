"""Words broken at a line end, as ALTO marks them with ``HYP`` and ``SUBS_TYPE``."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ocrfix.documents.alto.reader import BrokenWord, Row
from ocrfix.documents.splices import core
from ocrfix.documents.units import locate
from ocrfix.edits import BREAK_MARKS, Line

_MOST_LINES_BETWEEN = 4
"""Room for a page number, a running head and a speck or two between the parts."""


def link_broken_words(rows: list[Row], lines: list[Line], order: Sequence[int]) -> None:
    """Pair the parts, mark the lines that continue, and lock what must be left alone."""
    rows = [rows[index] for index in order]  # From here on an index counts in the order of reading.
    locked: defaultdict[int, set[int]] = defaultdict(set)
    for index, row in enumerate(rows):
        row.scope = order[index]
        for place, _, _ in row.substitutions:
            locked[index].add(place)

    continuing: set[int] = set()
    for word in _matched_pairs(rows):
        (first, head), (last, tail) = word.head, word.tail
        rows[first].head = rows[last].tail = BrokenWord(
            (order[first], head), (order[last], tail), word.whole
        )
        rows[last].scope = rows[first].scope
        continuing.update(range(first, last))
        locked[first].discard(head)
        locked[last].discard(tail)
        for index in range(first, last + 1):  # Strays between the parts.
            start = head + 1 if index == first else 0
            locked[index].update(range(start, tail if index == last else len(rows[index].texts)))

    filled = [index for index, own in enumerate(order) if lines[own].text]
    for index, following in zip(filled, [*filled[1:], None], strict=False):
        if rows[index].has_hyphen and index not in continuing:
            head = rows[index].filled_places()[-1]
            if following is None or rows[following].filled_places()[0] in locked[following]:
                locked[index].add(head)
            elif head not in locked[index]:
                continuing.update(range(index, following))

    for index in continuing | {index for index, places in locked.items() if places}:
        line = lines[order[index]]
        units = locate(line.text, rows[index].texts) if locked[index] else []
        spans = {(start, end) for place, start, end in units if place in locked[index]}
        spans.update(line.locked)
        lines[order[index]] = replace(
            line, continues=index in continuing, locked=tuple(sorted(spans))
        )


def _matched_pairs(rows: list[Row]) -> Iterator[BrokenWord]:
    waiting: tuple[int, int, str] | None = None
    for index, row in enumerate(rows):
        for place, kind, content in row.substitutions:
            if kind == "HypPart1":
                waiting = index, place, content
            elif kind == "HypPart2" and waiting:
                first, head_place, head_content = waiting
                waiting = None
                head, tail = rows[first].texts[head_place], row.texts[place]
                whole = head_content or content
                if (
                    0 < index - first <= _MOST_LINES_BETWEEN + 1
                    and head.strip()
                    and tail.strip()
                    and content in ("", whole)
                    and (not whole or rejoined(whole, head, tail, head, tail) == whole)
                ):
                    yield BrokenWord((first, head_place), (index, place), whole)


def spelled_whole(rows: list[Row]) -> Iterator[tuple[tuple[str, str], str]]:
    """The halves of each word that has a ``SUBS_CONTENT``, and that with their punctuation."""
    for word in (row.head for row in rows if row.head and row.head.whole):
        head = rows[word.head[0]].texts[word.head[1]].split()[-1]
        tail = rows[word.tail[0]].texts[word.tail[1]].split()[0]
        whole = word.whole[slice(*core(word.whole))]
        yield (head, tail), head[: core(head)[0]] + whole + tail[core(tail)[1] :]


def rejoined(whole: str, old_head: str, old_tail: str, head: str, tail: str) -> str | None:
    """Join new parts in the way that ``whole`` joins the old ones, if it does.

    Files differ: ``SUBS_CONTENT`` may keep or drop a mark at the end of the first part, which
    in double-encoded text is two characters long, and may leave out punctuation.
    """
    old_head, head = old_head.split()[-1], head.split()[-1]
    old_tail, tail = old_tail.split()[0], tail.split()[0]
    has_mark = not old_head[-1].isalnum()
    for mark in ("", old_head[-1:], old_head[-2:]) if has_mark else ("",):
        stem = head.removesuffix(mark) if head.endswith(mark) else head.rstrip(BREAK_MARKS)
        for glue in ("", "-"):
            old, new = old_head.removesuffix(mark) + glue + old_tail, stem + glue + tail
            if old == whole:
                return new
            if old[slice(*core(old))] == whole:
                return new[slice(*core(new))] or new
    return None
