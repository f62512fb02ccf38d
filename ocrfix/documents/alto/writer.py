"""Changes to ALTO's Strings, and to all that depends on them."""

from collections.abc import Sequence

from ocrfix import __version__
from ocrfix.documents import boxes
from ocrfix.documents.alto.broken_words import rejoined
from ocrfix.documents.alto.reader import AltoReader, BrokenWord, Row
from ocrfix.documents.base import Box
from ocrfix.documents.drafts import Draft, renamed
from ocrfix.documents.elements import Element
from ocrfix.documents.markup import NEW_ID
from ocrfix.documents.splices import exactly, spliced
from ocrfix.documents.structured import LineSplices
from ocrfix.documents.units import Change, changes, locate, lowest
from ocrfix.edits import Line

_BOX = ("HPOS", "VPOS", "WIDTH", "HEIGHT")
_SUBSTITUTION = ("SUBS_TYPE", "SUBS_CONTENT")


def box_of(element: Element) -> Box | None:
    return boxes.from_size(map(element.get, _BOX))


class AltoWriter:
    def __init__(
        self, draft: Draft, file: AltoReader, rows: Sequence[Row], lines: Sequence[Line]
    ) -> None:
        self._draft, self._file, self._rows, self._lines = draft, file, rows, lines

    def edit(self, splices: LineSplices) -> None:
        planned = {}
        for index, own in splices.items():
            text = self._lines[index].text
            planned[index] = list(changes(text, locate(text, self._rows[index].texts), own))
        self._draft.edits = [splice.edit for own in splices.values() for splice in own]
        rows = [self._rows[index] for index in planned]
        for word in {word for row in rows for word in (row.head, row.tail) if word}:
            self._rejoin(word, planned)
        for index, own_changes in planned.items():
            self._edit_line(self._rows[index], self._lines[index], own_changes)

    def _rejoin(self, word: BrokenWord, planned: dict[int, list[Change]]) -> None:
        """Bring the ``SUBS_CONTENT`` of both parts up to date."""
        old, new = [], []
        for index, place in (word.head, word.tail):
            old.append(self._rows[index].texts[place])
            own = (c.new for c in planned.get(index, ()) if c.first <= place < c.stop)
            new.append(next(own, "") or old[-1])
        whole = rejoined(word.whole, *old, *new)
        if whole and whole != word.whole:
            for index, place in (word.head, word.tail):
                self._open(self._rows[index].starts[place]).set("SUBS_CONTENT", whole)

    def _edit_line(self, row: Row, line: Line, planned: list[Change]) -> None:
        draft = self._draft
        deleted: set[int] = set()
        for change in planned:
            draft.edits = change.edits
            places = range(change.first, change.stop)
            is_whole_line = len(row.texts) == 1 and self._file.has_whole_lines
            pieces = [change.new] if is_whole_line else change.pieces()
            is_head = bool(row.head and row.head.head[1] in places)
            is_tail = bool(row.tail and row.tail.tail[1] in places)
            if not change.new:
                if is_head or is_tail or (row.has_hyphen and row.filled_places()[-1] in places):
                    draft.refuse()
                # A line needs one String, and the original reading needs one to stay in.
                if draft.keep_original or len(deleted) + len(places) == len(row.texts):
                    pieces = [""]
            if len(places) > 1 and (
                (is_head and is_tail and len(pieces) == 1) or (line.locked and "&" in change.old)
            ):
                draft.refuse()
            strings = [self._open(row.starts[place]) for place in places]
            if pieces:
                self._replace(strings, change, pieces, is_head, is_tail)
                for place in places[:-1]:
                    self._remove_space(row, place)
            else:
                deleted.update(places)
                for string in strings:
                    draft.remove(string)
        if deleted:
            draft.edits = [edit for change in planned if not change.new for edit in change.edits]
            last_kept = max(set(range(len(row.texts))) - deleted)
            for place in deleted:
                self._remove_space(row, place if place < last_kept else place - 1)

    def _open(self, start: int) -> Element:
        """Open a String or a space. One that holds another cannot be patched apart from it."""
        element = self._draft.element(start)
        if sum(inner.name in ("String", "SP") for inner in element.walk()) > 1:
            self._draft.refuse()
        return element

    def _remove_space(self, row: Row, place: int) -> None:
        if place in row.spaces:
            self._draft.remove(self._open(row.spaces[place]))

    def _replace(
        self,
        strings: list[Element],
        change: Change,
        pieces: list[str],
        is_head: bool,
        is_tail: bool,
    ) -> None:
        draft, first = self._draft, strings[0]
        content = first.get("CONTENT") or ""
        first.drop("CC")
        for glyph in first.find_all("Glyph"):
            draft.remove(glyph, first)
        if len(strings) == len(pieces) == 1:
            splices = exactly(content, change.splices)
            first.set("CONTENT", spliced(content, splices), splices)
        else:
            for shape in first.find_all("Shape"):
                draft.remove(shape, first)
            substitution = [strings[-1].get(key) for key in _SUBSTITUTION] if is_head else []
            if is_head and not (is_tail and len(strings) > 1) and len(pieces) > 1:
                first.drop(*_SUBSTITUTION)
            new_boxes = boxes.redraw(map(box_of, strings), pieces)
            self._absorb(first, strings[1:])
            last = self._spread(first, pieces, new_boxes)
            for key, value in zip(_SUBSTITUTION, substitution, strict=False):
                if value is not None:
                    last.set(key, value)
        if draft.keep_original:
            old = content if len(strings) == 1 else change.old
            _add_alternative(first, first.new("ALTERNATIVE", old, PURPOSE="ocr"))
        if first.children and not "".join(map(str, first.children)).strip():
            first.tag, first.children, first.close = first.tag[:-1] + "/>", [], ""

    def _absorb(self, first: Element, others: list[Element]) -> None:
        values = [string.get("WC") for string in (first, *others)] if others else []
        if least := lowest((self._file.confidence(value), value) for value in values):
            first.set("WC", least)
        for string in others:
            self._draft.remove(string)
            for alternative in string.find_all("ALTERNATIVE"):
                _add_alternative(first, alternative)

    def _spread(
        self, first: Element, pieces: list[str], new_boxes: Sequence[Box | None]
    ) -> Element:
        """Put each piece in a String of its own, and return the last."""
        markup, space = self._draft.markup, self._file.first_space
        strings = [first]
        for _ in pieces[1:]:
            twin = renamed(first.copy(deep=False), "ID")
            twin.drop("CS", *_SUBSTITUTION)
            if twin.close:
                twin.tag, twin.close = twin.tag[:-1] + "/>", ""
            strings.append(twin)
        for string, piece, box in zip(strings, pieces, new_boxes, strict=True):
            string.set("CONTENT", piece)
            if box:
                _set_box(string, box)
        for string, box, previous in zip(strings[1:], new_boxes[1:], new_boxes, strict=False):
            if space is not None:
                first.after += markup.indent(space), _space(first, previous, box)
            first.after += markup.indent(first.start), string
        return strings[-1]


def _set_box(string: Element, box: Box) -> None:
    for key, value in zip(_BOX, boxes.to_size(box), strict=True):
        old = string.get(key)
        if old is None or (boxes.spell(boxes.number(old) or 0) != boxes.spell(value)):
            string.set(key, boxes.spell(value, old))


def _space(string: Element, before: Box | None, after: Box | None) -> Element:
    """An ``SP`` of no width, where two parts meet."""
    if not (before and after):
        return string.new("SP")
    like = string.get("HPOS")
    left, top = boxes.spell(max(before[0], after[0]), like), boxes.spell(before[1], like)
    return string.new("SP", HPOS=left, VPOS=top, WIDTH=boxes.spell(0, like))


def _add_alternative(string: Element, alternative: Element) -> None:
    earlier = string.find_all("Shape") + string.find_all("ALTERNATIVE")
    string.insert(alternative, after=earlier[-1] if earlier else None)


def record_processing(draft: Draft, file: AltoReader, settings: str) -> None:
    """Add a processing step."""
    if file.description is None:
        return
    description = draft.element(file.description)
    if "ns-v4" in (draft.markup.names.namespace or ""):
        parent, step = description, description.new("Processing", ID="ocrfix" + NEW_ID)
    elif earlier := description.find_all("OCRProcessing"):
        parent, step = earlier[-1], earlier[-1].new("postProcessingStep")
    else:
        return
    software = step.new("processingSoftware")
    software.insert(step.new("softwareVersion", __version__))
    software.insert(step.new("softwareName", "ocrfix"))
    step.insert(software)
    if settings:
        step.insert(step.new("processingStepSettings", settings))
    step.insert(step.new("processingStepDescription", "OCR post-correction"))
    parent.insert(step, after=next(reversed(parent.find_all()), None))
