"""What became of corrected text, in percent, and Markdown tables of such figures."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from statistics import fmean
from textwrap import wrap

from experiments.pairs import Pairs
from ocrfix import Pipeline
from ocrfix.edits import Line
from ocrfix.evaluation.errors import ErrorCounts
from ocrfix.evaluation.words import OutputWord, output_words

PAGE_WORDS = 300
LINE_WIDTH = 60


@dataclass(frozen=True)
class Figures:
    """Percentages, as docs/accuracy.md defines them."""

    cut: float
    broken: float
    doubtful: float
    caught: float

    @classmethod
    def of(cls, counts: ErrorCounts) -> "Figures":
        before, after = counts.character_errors_before, counts.character_errors_after
        return cls(
            percent(before - after, before),
            percent(counts.broken, counts.right_before),
            percent(counts.doubtful, counts.right_after + counts.still_wrong),
            percent(counts.caught, counts.still_wrong),
        )

    @classmethod
    def mean(cls, several: Iterable["Figures"]) -> "Figures":
        return cls(*map(fmean, zip(*(vars(one).values() for one in several), strict=True)))

    def __str__(self) -> str:
        return f"{self.cut:z.1f} ({self.broken:.2f})"


def percent(part: float, whole: float) -> float:
    return 100 * part / whole if whole else 0.0


def tally(pairs: Pairs, words: Iterable[OutputWord]) -> ErrorCounts:
    """Count pair by pair. ``words`` has the output for each word of their OCR, in order."""
    counts, words = ErrorCounts(), iter(words)
    for ocr, truth in pairs:
        read = ocr.split()
        counts.add(read, list(islice(words, len(read))), truth.split())
    return counts


def measure(pipeline: Pipeline, pairs: Pairs) -> Figures:
    """Correct the pairs' OCR as one document, with a line for each pair."""
    return Figures.of(tally(pairs, _corrected(pipeline, [ocr for ocr, _ in pairs])))


def measure_pages(pipeline: Pipeline, pairs: Pairs) -> Figures:
    """Set the OCR in short lines, and correct each page knowing nothing of the others."""
    words: list[OutputWord] = []
    lines: list[str] = []
    for number, (ocr, _) in enumerate(pairs, 1):
        lines += wrap(ocr, LINE_WIDTH, break_long_words=False, break_on_hyphens=False)
        if len(" ".join(lines).split()) >= PAGE_WORDS or number == len(pairs):
            words += _corrected(pipeline, lines)
            lines = []
    return Figures.of(tally(pairs, words))


def _corrected(pipeline: Pipeline, lines: list[str]) -> list[OutputWord]:
    edits = pipeline.correct("\n".join(lines) + "\n").edits
    return output_words([Line(text) for text in lines], edits)


def print_row(*cells: object) -> None:
    print("|", *(f"{cell} |" for cell in cells), flush=True)


def print_header(*names: object) -> None:
    print()
    print_row(*names)
    print("|---" + "|--:" * (len(names) - 1) + "|")
