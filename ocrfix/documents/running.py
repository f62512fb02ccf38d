"""Running text for a search index or a corpus: a paragraph a line, with broken words joined."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import groupby, pairwise
from operator import attrgetter

from ocrfix.documents.base import Document, LineLayout, Place, Written
from ocrfix.documents.halves import rebroken
from ocrfix.documents.hyphens import Hyphens, is_broken
from ocrfix.documents.refusals import Ledger
from ocrfix.documents.splices import WORD, single_spaced
from ocrfix.documents.text import edited_line
from ocrfix.edits import Edit

_LONGEST_PRINTED_LINE = 200
"""A longer line of plain text is taken for a whole paragraph."""


def as_running_text(document: Document, language: str | None = None) -> Document:
    """The same document, but one that is written as running text in UTF-8.

    ``language`` holds codes joined by ``+``. Their word lists help to tell which hyphens stay.
    """
    return document if isinstance(document, _RunningText) else _RunningText(document, language)


class _RunningText(Document):
    def __init__(self, document: Document, language: str | None) -> None:
        self._document, self._language = document, language
        self.format, self.lines = document.format, document.lines

    @property
    def order(self) -> Sequence[int]:
        return self._document.order

    def layout(self) -> Sequence[LineLayout]:
        return self._document.layout()

    def place(self, edit: Edit) -> Place | None:
        return self._document.place(edit)

    def write(
        self, edits: Sequence[Edit], *, keep_original: bool = False, settings: str = ""
    ) -> Written:
        ledger = Ledger(*rebroken(edits, self))
        allows = self._document.allows
        ledger.refuse(i for i, edit in enumerate(ledger.edits) if edit.changed and not allows(edit))
        texts = [line.text for line in self.lines]
        changed = sorted((e for e in ledger.edits if e.changed), key=attrgetter("line", "start"))
        for number, own in groupby(changed, key=attrgetter("line")):
            texts[number - 1] = edited_line(texts[number - 1], own)
        paragraphs = self._paragraphs([single_spaced(text) for text in texts])
        text = "".join(f"{' '.join(words)}\n\n" for words in paragraphs).replace("\u00ad", "")
        return Written(text.encode("utf-8", "replace"), ledger.edits)

    def _paragraphs(self, texts: list[str]) -> Iterator[list[str]]:
        """The words of each paragraph. One that ends within a word goes on with the next."""
        keys = self._document.paragraphs() or _plain_paragraphs([line.text for line in self.lines])
        hyphens = Hyphens(texts, self._language, self._document.whole_words())
        paragraph: list[str] = []
        strays: list[str] = []  # What stands between the halves of a word follows its paragraph.
        key: Hashable = None
        is_open = is_paired = False
        for index in self.order:
            words = texts[index].split()
            before, after = self._strays(index, is_paired) if self.lines[index].locked else (0, 0)
            strays += words[:before] + words[max(before, len(words) - after) :]
            if not (words := words[before : max(before, len(words) - after)]):
                continue
            if is_open and (joined := hyphens.joined(paragraph[-1], words[0])):
                paragraph[-1:] = [joined, *words[1:]]
            elif keys[index] == key or not paragraph:
                paragraph += words
            else:
                yield from filter(None, (paragraph, strays))
                paragraph, strays = words, []
            key, is_paired = keys[index], self.lines[index].continues
            is_open = self._document.breaks_word(index) or is_broken(paragraph[-1])
        yield from filter(None, (paragraph, strays))

    def _strays(self, index: int, is_awaited: bool) -> tuple[int, int]:
        """How many words at the start and the end of a line lie between the halves of a word.

        ``is_awaited`` says that the second half of an earlier word is still to come.
        """
        line = self.lines[index]
        free = [
            k
            for k, word in enumerate(WORD.finditer(line.text))
            if not any(start < word.end() and word.start() < end for start, end in line.locked)
        ]
        n_words = len(line.text.split())
        if not free:
            return n_words if is_awaited and line.continues else 0, 0
        return free[0] if is_awaited else 0, n_words - 1 - free[-1] if line.continues else 0


def _plain_paragraphs(texts: list[str]) -> list[int]:
    """A blank line, a form feed and an indent each start a paragraph."""
    numbers = [0]
    for above, text in pairwise(texts):
        is_indented = len(text) - len(text.lstrip()) > len(above) - len(above.lstrip())
        is_apart = not above.strip() or "\f" in above[-1:] + text[:1]
        numbers.append(
            numbers[-1] + (is_indented or is_apart or len(above) > _LONGEST_PRINTED_LINE)
        )
    return numbers
