"""Changes to hOCR's words, and to all that depends on them."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, pairwise

from ocrfix.documents import boxes
from ocrfix.documents.drafts import Draft, renamed
from ocrfix.documents.elements import Element, Text, decoded, escape
from ocrfix.documents.hocr import title
from ocrfix.documents.hocr.reader import CHARACTER, GAP, LINE, OTHER, RIVAL, WORD, Row, role_of
from ocrfix.documents.splices import Splice, single_spaced
from ocrfix.documents.units import Change, confidence, lowest

Style = tuple[Element, ...]
"""The elements, such as ``<strong>`` and ``<em>``, around a stretch of a word's text."""


class HocrWriter:
    def __init__(self, draft: Draft, row: Row, has_space_words: bool) -> None:
        self._draft, self._row, self._has_space_words = draft, row, has_space_words
        self._n_left = len(row.starts)

    def edit(self, change: Change) -> None:
        draft, row = self._draft, self._row
        draft.edits = change.edits
        words = [draft.element(start) for start in row.starts[change.first : change.stop]]
        is_line = words[0].start == row.start
        is_tangled = any(map(_is_tangled, words))
        for word in words:
            self._drop_characters(word, is_line)
        gaps = _fill_gaps(words[0]) if is_line else []
        texts = [_text(word) for word in words]
        expected = row.texts[change.first : change.stop]
        if is_tangled or [text.value.split() for text in texts] != [
            text.split() for text in expected
        ]:
            draft.refuse()  # Tags that are not closed have made the word's extent uncertain.
            return
        if row.start is not None and not is_line:
            title.drop_character_data(draft.tag(row.start))

        first = words[0]
        pieces = [change.new] if is_line else change.pieces()
        if self._has_space_words and not is_line:
            if any(text.split() not in ([], [text]) for text in expected):
                draft.refuse()  # A space within an element would part or join its neighbours.
            pieces = re.findall(r"\S+| ", change.new)
        if not pieces:
            self._n_left -= len(words)
            if draft.keep_original or not self._n_left:  # A line of words stays one.
                pieces = [""]
        for word in words[1:] if pieces else words:
            draft.remove(word)
        if not pieces:
            return
        if len(words) == len(pieces) == 1 and pieces != [" "]:
            texts[0].edit(change.splices)
        else:
            self._reshape(words, texts[0], pieces)
        self._empty_gaps(gaps)
        if draft.keep_original:
            _keep(first, change.old)

    def _empty_gaps(self, gaps: list[tuple[Element, int]]) -> None:
        """Undo `_fill_gaps`. A space that is gone was to join two words, which a ``<br>`` parts."""
        for parent, index in gaps:
            filling = str(parent.children[index])
            if not filling.startswith(" "):
                self._draft.refuse()
            parent.children[index] = filling[1:]

    def _drop_characters(self, word: Element, is_line: bool) -> None:
        """Remove what describes single characters; where they spell the word, leave their text."""
        title.drop_character_data(word)
        found = [
            (parent, c)
            for parent in _parents(word)
            for c in parent.find_all()
            if _role(c) == CHARACTER
        ]
        if not found:
            return
        is_spelled = not _text(word).value.strip()
        for parent in _parents(word):
            if is_spelled or not is_line:
                parent.children = [
                    _safe(c).strip() if isinstance(c, str) else c for c in parent.children
                ]
        for parent, character in found:
            if is_spelled and not character.find_all():
                text = _safe("".join(map(str, character.children)))
                parent.children.insert(
                    parent.children.index(character), text if is_line else text.strip()
                )
            parent.children.insert(parent.children.index(character), "")
            self._draft.remove(character, parent)

    def _reshape(self, words: list[Element], text: Text, pieces: list[str]) -> None:
        """Split a word or merge several, or both."""
        draft, first = self._draft, words[0]
        if len(words) > 1:
            self._merge_into_first(words)
        new_boxes = boxes.redraw((title.box_of(word.get("title")) for word in words), pieces)
        styles = _styles_of(pieces, first, text)
        separator = draft.markup.indent(first.start) or ("" if self._has_space_words else " ")
        parts = [first]
        for piece, style in zip(pieces[1:], styles[1:], strict=True):
            parts.append(inner := renamed(first.copy(deep=False), "id"))
            for wrapper in style:
                inner.children = [renamed(wrapper.copy(deep=False), "id")]
                inner = inner.find_all()[0]
            inner.children = [escape(piece)]
            first.after += separator, parts[-1]
        text.edit([Splice(0, len(single_spaced(text.value)), pieces[0])])
        for part, box in zip(parts, new_boxes, strict=True):
            if box:
                title.update(part, bbox=" ".join(map(boxes.spell, box)), poly=None)

    def _merge_into_first(self, words: list[Element]) -> None:
        markup = self._draft.markup
        filled = [word for word in words if _text(word).value.strip()]
        if len({look for word in filled for look in _looks(word)}) > 1 or any(
            markup.between(left.end, right.start).strip() for left, right in pairwise(words)
        ):
            self._draft.refuse()
        for name in ("x_wconf", "x_conf"):
            values = [title.properties(word.get("title")).get(name) for word in filled]
            if least := lowest((confidence(value, 100), value) for value in values):
                title.update(words[0], **{name: least})


def _fill_gaps(line: Element) -> list[tuple[Element, int]]:
    """Put a space after each ``<br>``, as the reader does, and return their parents and places."""
    gaps = []
    for parent in _parents(line):
        for index, child in enumerate(parent.children):
            if isinstance(child, Element) and _role(child) == GAP:
                parent.children.insert(index + 1, " ")
                gaps.append((parent, index + 1))
    return gaps


def _is_tangled(word: Element) -> bool:
    """Whether a word holds another, or an end tag that belongs to nothing in it."""
    return any(
        "</" in child if isinstance(child, str) else _role(child) in (WORD, LINE)
        for element in word.walk()
        for child in element.children
    )


def _safe(raw: str) -> str:
    """Text in which no bare ``<`` or ``&`` can join up with a new neighbour."""
    return escape(decoded(raw, is_html=True)) if "<" in raw or raw.strip() == "&" else raw


def _role(element: Element) -> int:
    return role_of(element.name, element.get("class"))


def _is_alternatives(element: Element) -> bool:
    return "alternatives" in (element.get("class") or "").split()


def _parents(element: Element) -> Iterator[Element]:
    """The element and those within it whose text is part of the reading."""
    yield element
    for child in element.find_all():
        if _role(child) not in (CHARACTER, RIVAL):
            yield from _parents(child)


def _within(style: Style, child: Element) -> Style:
    is_style = child.name != "ins" and not _is_alternatives(child) and _role(child) == OTHER
    return (*style, child) if is_style else style


def _stretches(element: Element, style: Style = ()) -> Iterator[tuple[Element, int, Style]]:
    """Each stretch of the reading in order: its parent, its place there, and its style."""
    for index, child in enumerate(element.children):
        if isinstance(child, str):
            yield element, index, style
        elif _role(child) not in (CHARACTER, RIVAL):
            yield from _stretches(child, _within(style, child))


def _text(word: Element) -> Text:
    return Text([(parent, index) for parent, index, _ in _stretches(word)])


def _looks(word: Element) -> set[tuple[str | None, ...]]:
    """Every combination of styles in which some of the word is set."""
    own = title.properties(word.get("title"))
    outer = word.get("class"), word.get("style"), own.get("x_font"), own.get("x_fsize")
    return {
        (*outer, *sorted(f"{e.name} {e.get('class')} {e.get('style')}" for e in style))
        for parent, index, style in _stretches(word)
        if str(parent.children[index]).strip()
    }


def _styles_of(pieces: list[str], word: Element, text: Text) -> list[Style]:
    """The style at the place in the old word where each piece begins."""
    stretches = zip(_stretches(word), text.parts, strict=True)
    filled = [(style, len(part.strip())) for (_, _, style), part in stretches if part.strip()]
    ends = list(accumulate(length for _, length in filled))
    starts = accumulate((len(piece.strip()) for piece in pieces[:-1]), initial=0)
    return [filled[min(bisect_right(ends, start), len(filled) - 1)][0] for start in starts]


def _keep(word: Element, old: str) -> None:
    """Add the original reading as a rival of the new one."""
    rival = word.new("del", old, **{"class": "alt"})
    match [child for child in word.children if str(child).strip()]:
        case [Element() as choice] if _is_alternatives(choice) and choice.find("ins"):
            choice.insert(rival, after=choice.find("ins"))
        case _:
            reading = word.new("ins", "", **{"class": "alt"})
            choice = word.new("span", "", **{"class": "alternatives"})
            reading.children, choice.children = word.children, [reading, rival]
            word.children = [choice]
