"""Changes to the text of PAGE's regions, lines and words, and to all that depends on it."""

import re
from math import inf

from ocrfix import __version__
from ocrfix.documents import boxes
from ocrfix.documents.drafts import Draft, renamed, signature
from ocrfix.documents.elements import Element, Text, escape
from ocrfix.documents.page import custom, polygons
from ocrfix.documents.page.reader import Holder, index_of, outline
from ocrfix.documents.splices import Splice, respaced, single_spaced, without_punctuation
from ocrfix.documents.units import Change, confidence, lowest

_LABEL = "original OCR"


def _year(draft: Draft) -> int:
    """The year of the schema that the file follows, or 0 if it names none."""
    found = re.search(r"/(\d{4})-\d\d-\d\d", draft.markup.names.namespace or "")
    return int(found[1]) if found else 0


class PageWriter:
    def __init__(self, draft: Draft) -> None:
        self._draft = draft

    def edit_holder(self, holder: Holder, splices: list[Splice]) -> None:
        """Edit the text of a line or a region."""
        draft = self._draft
        draft.edits = [splice.edit for splice in splices]
        owner, main = draft.tag(holder.start), draft.element(holder.main)
        original = main.copy() if draft.keep_original else None
        self._edit_text(owner, main, holder, splices)
        if original:
            equivs = [draft.element(start) for start in holder.equivs]
            self._keep(owner, main, equivs, original)

    def edit_words(self, line: Holder, planned: list[Change]) -> None:
        draft = self._draft
        gone: set[Holder] = set()
        is_reshaped = False
        for change in planned:
            draft.edits = change.edits
            holders = line.children[change.first : change.stop]
            words = [draft.element(holder.start) for holder in holders]
            pieces = [piece.strip() for piece in change.pieces()]
            for word in words if pieces else ():
                for glyph in word.find_all("Glyph"):
                    draft.remove(glyph, word)
            if pieces and holders[0].is_spelled_by_glyphs and line.text.strip():
                continue  # The words have no text of their own, and are to get none.
            if not pieces and draft.keep_original and not line.text.strip():
                pieces = [""]  # No other place would keep the original reading.
            if pieces:
                self._replace(line, holders, words, change, pieces)
            for holder, word in list(zip(holders, words, strict=True))[bool(pieces) :]:
                draft.remove(word)
                gone.add(holder)
            is_reshaped |= (len(words), len(pieces)) != (1, 1)
        if is_reshaped and "readingOrder" in draft.element(line.children[0].start).tag:
            self._renumber(line, gone)

    def _replace(
        self,
        line: Holder,
        holders: list[Holder],
        words: list[Element],
        change: Change,
        pieces: list[str],
    ) -> None:
        first = words[0]
        main = _main(holders[0], first)
        original = main.copy() if self._draft.keep_original else None
        if len(words) == len(pieces) == 1:
            self._edit_text(first, main, holders[0], change.splices)
        else:
            self._reshape(line, holders, words, main, pieces)
        if original:
            if len(words) > 1:
                _set_text(original, change.old)
            self._keep(first, main, first.find_all("TextEquiv"), original)

    def _edit_text(
        self, owner: Element, main: Element, holder: Holder, splices: list[Splice]
    ) -> None:
        expected = single_spaced(self._draft.markup.unmask(holder.text))
        text = Text.of(main.find_all("Unicode")[-1])
        old = single_spaced(text.value)
        if old != expected:
            self._draft.refuse()
            return
        if "offset" in owner.tag and (spans := custom.spans(tags := owner.get("custom") or "")):
            extents = respaced(text.value, [without_punctuation(old, s) for s in splices])
            crossing = [s for s in extents if any(custom.crosses(s, span) for span in spans)]
            self._draft.refused += [splice.edit for splice in crossing]
            owner.set("custom", custom.moved(tags, extents))
        text.edit(splices)
        for element in main.find_all("PlainText"):
            plain = Text.of(element)
            if single_spaced(plain.value) == old:
                plain.edit(splices)
            elif plain.value.strip():
                element.children = main.find_all("Unicode")[-1].children.copy()

    def _reshape(
        self,
        line: Holder,
        holders: list[Holder],
        words: list[Element],
        main: Element,
        pieces: list[str],
    ) -> None:
        """Split a word or merge several, or both."""
        first = words[0]
        tags = [word.get("custom") or "" for word in words]
        around = outline(self._draft.markup.element(line.coords)) if line.coords else []
        own = [outline(word.find("Coords")) for word in words]
        outlines = polygons.redraw(own, around, pieces, line.direction)
        if (
            len(set(map(custom.word_tags, tags))) > 1
            or any(
                set(custom.spans(t)) - {(0, len(h.text))}
                for t, h in zip(tags, holders, strict=True)
            )
            or (len(pieces) > 1 and first.find("Coords") and not outlines[0])
        ):
            self._draft.refuse()
        mains = [
            e
            for h, w in zip(holders, words, strict=True)
            for e in w.find_all()
            if e.start == h.main
        ]
        if least := lowest((confidence(e.get("conf")), e.get("conf")) for e in mains):
            main.set("conf", least)
        parts = [first]
        for _ in pieces[1:]:
            twin = renamed(first.copy(), "id")
            for child in twin.find_all():
                if child.name not in ("Coords", "TextStyle") and child.start != main.start:
                    twin.remove(child)
            indent = self._draft.markup.indent(first.start)
            if line.is_turned:
                first.before = [twin, indent, *first.before]
            else:
                first.after += indent, twin
            parts.append(twin)
        for part, piece, polygon in zip(parts, pieces, outlines, strict=True):
            _set_text(main if part is first else part.find_all("TextEquiv")[0], piece)
            if custom.spans(tags[0]):
                part.set("custom", custom.moved(tags[0], [Splice(0, len(holders[0].text), piece)]))
            if polygon and (coords := part.find("Coords")):
                _set_outline(coords, polygon)

    def _renumber(self, line: Holder, gone: set[Holder]) -> None:
        """Count the words' ``readingOrder`` anew, from where it began and in the order it gave."""
        numbered = []
        for holder in line.children:
            word = self._draft.element(holder.start)
            twins = (*reversed(word.before), *word.after)
            for part in (word, *(twin for twin in twins if isinstance(twin, Element))):
                if found := custom.READING_ORDER.search(part.get("custom") or ""):
                    numbered.append((int(found[2]), holder in gone, part, found))
        if numbered and numbered[0][0] > numbered[-1][0]:  # Counted against the order of reading.
            numbered.reverse()
        numbered.sort(key=lambda entry: entry[0])
        kept = [(part, found) for _, is_gone, part, found in numbered if not is_gone]
        for index, (part, found) in enumerate(kept, start=numbered[0][0] if numbered else 0):
            part.set(
                "custom", f"{found.string[: found.start(2)]}{index}{found.string[found.end() :]}"
            )

    def _keep(
        self, owner: Element, main: Element, equivs: list[Element], original: Element
    ) -> None:
        """Store the original reading where this version of PAGE has room for it."""
        year = _year(self._draft)
        if year >= 2016:
            index = index_of(main.get("index"))
            index = 1 if index == inf else int(index)
            for equiv in equivs:
                if equiv is not main and (later := index_of(equiv.get("index"))) < inf:
                    equiv.set("index", str(int(later) + 1))
            if main.get("index") is None:
                main.set("index", str(index))
            original.set("index", str(index + 1))
            _comment(original, _LABEL)
            main.after += self._draft.markup.indent(main.start), original
        elif year >= 2013:
            _comment(
                owner, f"{_LABEL}: {single_spaced(Text.of(original.find_all('Unicode')[-1]).value)}"
            )


def _main(holder: Holder, word: Element) -> Element:
    """A word's main ``TextEquiv``. A word that only its glyphs spelled is given their text."""
    main = next((equiv for equiv in word.find_all() if equiv.start == holder.main), None)
    if main is None:
        main = word.new("TextEquiv")
        main.start = 0
        word.insert(main, after=word.find("Coords"))
    if holder.is_spelled_by_glyphs:
        if not main.find("Unicode"):
            main.insert(main.new("Unicode"), after=main.find("PlainText"))
        _set_text(main, holder.text)
    return main


def _set_text(equiv: Element, text: str) -> None:
    for element in equiv.find_all():
        if element.name == "Unicode" or (element.name == "PlainText" and element.children):
            element.children = []
            element.insert(escape(text))


def _comment(element: Element, comment: str) -> None:
    earlier = element.get("comments")
    element.set("comments", f"{earlier}; {comment}" if earlier else comment)


def _set_outline(coords: Element, polygon: polygons.Polygon) -> None:
    corners = [(boxes.spell(x), boxes.spell(y)) for x, y in polygon]
    if coords.find("Point"):  # PAGE before 2013.
        coords.children = [coords.new("Point", x=x, y=y) for x, y in corners]
    else:
        coords.set("points", " ".join(map(",".join, corners)))


def record_processing(draft: Draft, metadata_start: int | None, settings: str) -> None:
    """Add a processing step, labelled as OCR-D does, or before 2018 a line of ``Comments``."""
    if metadata_start is None:
        return
    metadata = draft.element(metadata_start)
    if _year(draft) >= 2018:
        step = "recognition/post-correction"
        item = metadata.new("MetadataItem", type="processingStep", name=step, value="ocrfix")
        for kind, key, value in (
            ("version", "ocrfix", __version__),
            ("parameters", "options", settings),
        ):
            if value:
                labels = item.new("Labels", externalModel="ocrfix", externalId=kind)
                labels.insert(item.new("Label", value=value, type=key))
                item.insert(labels)
        metadata.insert(item, after=next(reversed(metadata.find_all()), None))
    elif comments := metadata.find("Comments"):
        earlier, comments.children = comments.children, []
        comments.insert(("; " if earlier else "") + escape(signature(settings)))
        comments.children[:0] = earlier
    elif last_change := metadata.find("LastChange"):
        metadata.insert(metadata.new("Comments", signature(settings)), after=last_change)
