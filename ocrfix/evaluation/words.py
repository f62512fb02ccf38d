"""What stands in the output for each word of the OCR, found from edits or from the output."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from rapidfuzz.distance import Levenshtein

from ocrfix.documents.loading import implied_hyphen
from ocrfix.edits import Edit, Line
from ocrfix.evaluation.confusions import differences


@dataclass(slots=True)
class OutputWord:
    """The ``text`` that stands for one word of the OCR: one word, several, or none.

    ``line`` is the number of the OCR's line, and ``ends_line`` says that a line of the output
    ends after ``text``.
    """

    text: str
    doubtful: bool = False
    candidates: tuple[str, ...] = ()
    ocr: str = ""
    line: int = 0
    ends_line: bool = False


def output_words(lines: Sequence[Line], edits: Sequence[Edit]) -> list[OutputWord]:
    """One for each word of the running text. A merged word goes to the first of its parts."""
    by_line: dict[int, list[Edit]] = {}
    for edit in sorted(edits, key=lambda edit: -edit.start):
        by_line.setdefault(edit.line, []).append(edit)
    result = []
    for number, line in enumerate(lines, 1):
        tokens = list(re.finditer(r"\S+", line.text + implied_hyphen(line)))
        starts = [token.start() for token in tokens]
        words = [OutputWord(token[0], ocr=token[0], line=number) for token in tokens]
        for edit in by_line.get(number, ()):
            i, j = bisect_right(starts, edit.start) - 1, bisect_right(starts, edit.end - 1) - 1
            before = words[i].text[: edit.start - starts[i]]
            after = words[j].text[edit.end - starts[j] :]
            for merged in words[i + 1 : j + 1]:
                merged.text = ""
            words[i].text, words[i].doubtful = before + edit.text + after, edit.doubtful
            words[i].candidates = tuple(before + text + after for text in edit.candidates)
        if words:
            words[-1].ends_line = True
        result += words
    return result


def delivered_words(lines: Sequence[Line], output: str) -> list[OutputWord]:
    """The same from an output's text alone. All of that text is shared out, and in order."""
    words = output_words(lines, ())
    written = re.findall(r"\S+\s*", output)  # With the white space, which tells the line ends.
    shares = list(_shares([word.ocr for word in words], written)) if words else []
    return [
        replace(word, text=text.rstrip(), ends_line="\n" in text[len(text.rstrip()) :])
        for word, text in zip(words, shares, strict=True)
    ]


def _shares(ocr: Sequence[str], written: Sequence[str]) -> Iterator[str]:
    """For each word of the OCR, the written words from its own up to the next word's."""
    starts: list[int] = []
    shift = 0
    # The hint starts the search in a narrow band, so that a long text is not quadratic.
    edits = Levenshtein.editops(ocr, [word.rstrip() for word in written], score_hint=64)
    for read, new in differences(edits):
        starts += range(len(starts) + shift, read.start + shift)
        starts += (min(new.start + k, new.stop) for k in range(read.stop - read.start))
        shift = new.stop - read.stop
    starts += range(len(starts) + shift, len(ocr) + shift)
    for start, stop in zip([0, *starts[1:]], [*starts[1:], len(written)], strict=True):
        yield "".join(written[start:stop])
