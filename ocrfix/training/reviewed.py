"""What a person decided in a review, as pairs of OCR and truth."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from ocrfix.edits import BREAK_MARKS, Edit, Line


def reviewed_pairs(lines: Sequence[Line], edits: Iterable[Edit]) -> list[tuple[str, str]]:
    """The ``(ocr, truth)`` passages of a review, in reading order.

    Only reviewed spans are truth: neither the corrector's own guesses nor the words around a
    span have been checked. Reviewed spans that touch make one passage, and so do the parts of a
    broken word, with a space for the line end. The edits must fit the lines.
    """
    passages: list[list[Edit]] = []
    for edit in sorted(edits, key=lambda edit: (edit.line, edit.start)):
        if not edit.reviewed:
            continue
        if passages and _continues(passages[-1][-1], edit, lines):
            last = passages[-1][-1]
            if last.line != edit.line and lines[last.line - 1].continues:
                passages[-1][-1] = replace(last, ocr=_marked(last.ocr), text=_marked(last.text))
            passages[-1].append(edit)
        else:
            passages.append([edit])
    return [
        (" ".join(edit.ocr for edit in spans), " ".join(edit.text for edit in spans if edit.text))
        for spans in passages
    ]


def _marked(head: str) -> str:
    """Without a hyphen, the parts of a word that only markup breaks would be two words."""
    return head if head[-1:] in BREAK_MARKS else head + "-"


def _continues(first: Edit, second: Edit, lines: Sequence[Line]) -> bool:
    if first.line == second.line:
        return lines[first.line - 1].text[first.end : second.start].isspace()
    return first.group is not None and first.group == second.group
