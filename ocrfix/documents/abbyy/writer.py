"""Changes to FineReader's characters. Those that stay keep their elements as they are."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

import regex

from ocrfix.documents import boxes
from ocrfix.documents.abbyy.reader import EDGES, Character, box_of, characters
from ocrfix.documents.base import Box
from ocrfix.documents.drafts import Draft
from ocrfix.documents.elements import Element, Text, escape
from ocrfix.documents.splices import Splice, exactly, respaced, single_spaced, spliced

_OF_THE_OLD_LETTER = ("charConfidence", "suspicious", "serifProbability", "isTab")
_STARTS_WORD = ("wordStart", "wordFirst", "wordLeftMost")
_OPPOSITE = {"1": "0", "true": "false"}
_LETTER = regex.compile(r"\s|\X")


class AbbyyWriter:
    """Edits the line whose start tag is at ``start``, and which reads ``text``."""

    def __init__(self, draft: Draft, start: int, text: str) -> None:
        self._draft, self._text = draft, text
        self._line = draft.element(start)
        self._old = characters(self._line)
        self._spelled = "".join(character.text for character in self._old)
        self._starts = list(accumulate((len(c.text) for c in self._old), initial=0))

    def edit(self, splices: list[Splice]) -> None:
        if not self._old:
            self._edit_runs(splices)
        elif single_spaced(self._spelled) != self._text:
            self._draft.refuse()
        else:
            self._edit_characters(splices)

    def _edit_runs(self, splices: list[Splice]) -> None:
        """Without ``charParams`` there is only text, and no place for the original reading."""
        runs = self._line.find_all("formatting")
        slots = [(run, i) for run in runs for i, c in enumerate(run.children) if isinstance(c, str)]
        if single_spaced((text := Text(slots)).value) == self._text:
            text.edit(splices)
        else:
            self._draft.refuse()

    def _edit_characters(self, splices: list[Splice]) -> None:
        if self._draft.keep_original and "FineReader10" in (
            self._draft.markup.names.namespace or ""
        ):
            for splice in respaced(self._spelled, splices):
                self._keep(splice)
        began_word = _word_starts(self._old)
        habit = _habit(self._old)
        for first, stop, text in self._runs(exactly(self._spelled, splices)):
            self._replace(first, stop, text)
        new = characters(self._line)
        begins_word, known = _word_starts(new), {character.element for character in self._old}
        for element in (character.element for character in new):
            if (element in begins_word) != (element in began_word) or element not in known:
                for flag, (yes, no) in habit.items():
                    value = yes if element in begins_word else no
                    if value is None:
                        element.drop(flag)
                    else:
                        element.set(flag, value)

    def _at(self, offset: int) -> int:
        return bisect_right(self._starts, offset) - 1

    def _runs(self, splices: list[Splice]) -> Iterator[tuple[int, int, str]]:
        """Each run of characters that changes, with its new text. An empty run is a new space.

        A new letter has no box of its own, so it shares that of its neighbour in the word.
        """
        runs: list[tuple[int, int, list[Splice]]] = []
        for splice in splices:
            start, end = splice.start, splice.end
            is_between = self._starts[self._at(start)] == start and 0 < start < len(self._spelled)
            if start < end:
                first, stop = self._at(start), self._at(end - 1) + 1
            elif splice.text == " " and is_between:
                first = stop = self._at(start)
            else:
                follows_letter = bool(self._spelled[max(start - 1, 0) : start].strip())
                first = min(self._at(start - follows_letter), len(self._old) - 1)
                stop = first + 1
            if runs and first < runs[-1][1] + (splice.edit == runs[-1][2][-1].edit):
                first, earlier_stop, earlier = runs.pop()
                runs.append((first, max(stop, earlier_stop), [*earlier, splice]))
            else:
                runs.append((first, stop, [splice]))
        for first, stop, own in runs:
            start, end = self._starts[first], self._starts[stop]
            yield first, stop, spliced(self._spelled[start:end], (s.shifted(-start) for s in own))

    def _gap(self, before: int, after: int) -> Box | None:
        """The room between two letters, which may overlap, in either direction of writing."""
        if before < 0 or after >= len(self._old):
            return None
        if not (
            (one := box_of(self._old[before].element))
            and (other := box_of(self._old[after].element))
        ):
            return None
        left, right = sorted((one[0], one[2], other[0], other[2]))[1:3]
        return left, min(one[1], other[1]), right, max(one[3], other[3])

    def _box(self, index: int) -> Box | None:
        """A space's own box is often taller than the words beside it."""
        own = self._old[index]
        return (own.text == " " and self._gap(index - 1, index + 1)) or box_of(own.element)

    def _replace(self, first: int, stop: int, text: str) -> None:
        """As many letters as before keep their boxes. Otherwise they share the box around them."""
        old, letters = self._old[first:stop], _LETTER.findall(text)
        new_boxes: Sequence[Box | None] = [self._box(index) for index in range(first, stop)]
        models = old
        if not old:
            models, new_boxes = [self._old[first - 1]], [self._gap(first - 1, first)]
        elif len(letters) != len(old):
            models = [next((c for c in old if c.text != " "), old[0])] * len(letters)
            new_boxes = boxes.redraw(new_boxes, letters) if letters else []
        for model, letter, box in reversed(list(zip(models, letters, new_boxes, strict=True))):
            model.parent.insert(_twin(model.element, letter, box), after=model.element)
        for character in old:
            self._draft.remove(character.element, character.parent)

    def _keep(self, splice: Splice) -> None:
        """Add what was read as a variant of the word, which FineReader lists before its letters."""
        old = self._spelled[splice.start : splice.end]
        first = self._old[self._at(splice.start + len(old) - len(old.lstrip()))]
        siblings = first.parent.find_all()
        previous = dict(zip(siblings[1:], siblings, strict=False)).get(first.element)
        variant = first.parent.new("wordRecVariant")
        variant.insert(variant.new("variantText", single_spaced(old)))
        if previous and previous.name == "wordRecVariants":
            previous.insert(variant, after=next(reversed(previous.find_all()), None))
        else:
            variants = first.parent.new("wordRecVariants")
            variants.insert(variant)
            first.parent.insert(variants, after=previous)


def _twin(element: Element, letter: str, box: Box | None) -> Element:
    twin = element.copy(deep=False)
    twin.drop(*_OF_THE_OLD_LETTER)
    twin.insert(escape(letter))
    for edge, value in zip(EDGES, box or (), strict=False):
        twin.set(edge, str(round(value)))
    return twin


def _word_starts(line: list[Character]) -> set[Element]:
    before = [" ", *(character.text for character in line)]
    return {c.element for c, text in zip(line, before, strict=False) if text == " " != c.text}


def _habit(line: list[Character]) -> dict[str, tuple[str, str | None]]:
    """How this line says of a character that it starts a word, and that it does not."""
    habit = {}
    is_from_right = boxes.is_right_to_left("".join(character.text for character in line))
    for flag in _STARTS_WORD[: 2 if is_from_right else None]:
        values = {c.element.get(flag) for c in line if flag in c.element.tag}
        for yes, no in _OPPOSITE.items():
            if yes in values:
                habit[flag] = yes, no if no in values else None
    return habit
