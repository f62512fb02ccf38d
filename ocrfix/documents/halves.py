"""A broken word that a person typed whole into one half, emptying the other.

Where markup marks the break it has to stay, so the word is broken again at the old place.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rapidfuzz.distance import Levenshtein

from ocrfix.documents.base import Document
from ocrfix.documents.splices import WORD
from ocrfix.edits import BREAK_MARKS, Edit, Line


def rebroken(edits: Sequence[Edit], document: Document) -> tuple[Sequence[Edit], list[list[int]]]:
    """The edits with such words in two parts again, and the positions of each pair of parts.

    The two of a pair must be taken or refused together. They are left as they are if the new word
    holds nothing of the emptied half.
    """
    if not any(document.lines[edit.line - 1].continues for edit in edits if edit.changed):
        return edits, []
    edits = list(edits)
    ending = {(edit.line - 1, edit.end): i for i, edit in enumerate(edits)}
    starting = {(edit.line - 1, edit.start): i for i, edit in enumerate(edits)}
    pairs = []
    for end, start in _breaks(document):
        if end in ending and start in starting:
            head, tail = edits[i := ending[end]], edits[k := starting[start]]
            pairs.append([i, k])
            is_whole = not (head.text.strip() and tail.text.strip())
            if is_whole and (parts := _parts((head.text + tail.text).strip(), head.ocr, tail.ocr)):
                edits[i], edits[k] = replace(head, text=parts[0]), replace(tail, text=parts[1])
    return edits, pairs


def _breaks(document: Document) -> Iterator[tuple[tuple[int, int], tuple[int, int]]]:
    """Where each first half ends and its second half starts, as a line's index and an offset."""
    head = None
    for index in document.order:
        line = document.lines[index]
        if (head or line.continues) and (words := free_words(line)):
            if head:
                yield head, (index, words[0][0])
            head = (index, words[-1][1]) if line.continues else None
        elif not line.continues:
            head = None


def free_words(line: Line) -> list[tuple[int, int]]:
    """The spans of a line's words that are not locked."""
    spans = (word.span() for word in WORD.finditer(line.text))
    return [
        (a, b) for a, b in spans if not any(start < b and a < end for start, end in line.locked)
    ]


def _parts(whole: str, head: str, tail: str) -> tuple[str, str] | None:
    """Cut a word where its old reading was cut, and give back the mark that stood there."""
    stem = head.rstrip(BREAK_MARKS)
    mark = head[len(stem) :]
    same = {
        block.a + step: block.b + step
        for block in Levenshtein.opcodes(stem + tail, whole).as_matching_blocks()
        for step in range(block.size)
    }
    before = [old for old in same if old < len(stem)]
    after = [old for old in same if old >= len(stem)]
    if not (before and after):
        return None
    # What differs around the break is shared out, the first half keeping its length if it can.
    last, following = before[-1], after[0]
    cut = min(same[last] + len(stem) - last, same[following])
    first, second = whole[:cut].rstrip(BREAK_MARKS), whole[cut:].lstrip(BREAK_MARKS)
    if not (first and second) or " " in (first[-1], second[0]):
        return None
    return first + mark, second
