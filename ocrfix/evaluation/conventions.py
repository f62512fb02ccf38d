"""Folding the conventions in which two faithful transcriptions of one page can differ."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ocrfix.edits import BREAK_MARKS
from ocrfix.evaluation.words import OutputWord

_LIGATURES = "ﬀﬁﬂﬃﬄﬅﬆĳĲ"
_FORMS = str.maketrans(
    dict.fromkeys("„“”‟«»", '"')
    | dict.fromkeys("‚‘’‛‹›ʼ", "'")
    | dict.fromkeys(BREAK_MARKS + "‒–—―", "-")
    | {ligature: unicodedata.normalize("NFKC", ligature) for ligature in _LIGATURES}
    | {"ſ": "s", "ꝛ": "r", "\u0364": "\u0308"}  # The small e above a vowel is its diaeresis.
)
_JOINT = re.compile(
    rf"(?<=[\w\u0300-\u036f])[{BREAK_MARKS}] *\n\s*(?=\w)"  # A word broken at a line end.
    r"|(?<=\S)\s+(?=[,;:!?.])"  # A space before punctuation.
)


def fold(text: str) -> str:
    """The text with broken words joined, and one form for each letter, quotation mark and dash."""
    return unicodedata.normalize("NFC", _JOINT.sub("", text).translate(_FORMS))


def fold_words(words: Sequence[OutputWord]) -> list[OutputWord]:
    """Fold the OCR and the output alike. There is again one item for each word of the OCR."""
    folded = []
    for run, ocr, text in _runs(words):
        first, *rest = fold(ocr).split()
        candidates = tuple(map(fold, run[0].candidates)) if len(run) == 1 else ()
        doubtful, line = any(word.doubtful for word in run), run[0].line
        folded.append(OutputWord(" ".join(fold(text).split()), doubtful, candidates, first, line))
        folded += [replace(run[-1], text="", doubtful=False, ocr=word) for word in rest]
    return folded


def _runs(words: Sequence[OutputWord]) -> Iterator[tuple[list[OutputWord], str, str]]:
    """The words that folding joins on either side, with their OCR and their output."""
    run: list[OutputWord] = []
    ocr = text = ""
    for word in words:
        if run:
            gap = " " if word.line == run[-1].line else "\n"
            if word.text and not (_joins(ocr + gap, word.ocr) or _joins(text, word.text)):
                yield run, ocr, text
                run, ocr, text = [], "", ""
            else:
                ocr += gap
        run.append(word)
        ocr += word.ocr
        text += word.text + ("\n" if word.ends_line else " ")
    if run:
        yield run, ocr, text


def _joins(before: str, word: str) -> bool:
    return bool(_JOINT.search(before[max(len(before.rstrip()) - 2, 0) :] + word[0]))
