"""Play a reviewer from the truth, and plot the errors left against the words checked.

    python -m experiments.reviewer FOLDER [--plot FILE.png]

FOLDER holds one folder for each set, with train.jsonl and dev.jsonl: an ``ocr`` and a ``truth``
on each line. The first model is counted from the start of train.jsonl, and dev.jsonl is reviewed.
"""

import argparse
import random
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from matplotlib.figure import Figure
from rapidfuzz.distance import Levenshtein

from experiments.pairs import FEW_WORDS, Pairs, PairSet, first_words, sets_in
from ocrfix.edits import Edit, Line
from ocrfix.model.file import Model
from ocrfix.pipeline.correct import Pipeline
from ocrfix.text.alignment import Passage
from ocrfix.training.data import TrainingData
from ocrfix.training.reviewed import reviewed_pairs

PERCENTAGES = range(21)
RETRAINING_AT = (1, 2, 4, 7, 10, 15)
TABULATED = (0, 5, 10, 20)
STYLES = {
    "at random": {"color": "#8a857a", "linestyle": ":"},
    "likeliest errors first": {"color": "#23578f", "linestyle": "--"},
    "with retraining": {"color": "#b3480f", "linestyle": "-"},
}


class Reviewer:
    """Someone who always knows the truth, and pays for every word of the OCR that they settle."""

    def __init__(self, pairs: Pairs, edits: Sequence[Edit]) -> None:
        self.pairs = pairs
        self.cuts = [shared_spaces(ocr, truth) for ocr, truth in pairs]
        self.edits: list[list[Edit]] = [[] for _ in pairs]
        self.words_checked = 0
        self.take(edits)

    def take(self, edits: Sequence[Edit]) -> None:
        """Start on a new page. As in the browser, decisions displace the marks under them."""
        self.edits = [[edit for edit in line if edit.reviewed] for line in self.edits]
        for edit in edits:
            if not self._under(edit.line, edit.start, edit.end):
                self.edits[edit.line - 1].append(edit)

    def check(self, line: int, position: int) -> None:
        """Settle the word there, with any neighbours that its mark or its truth takes in."""
        if any(edit.reviewed for edit in self._under(line, position, position + 1)):
            return
        cuts = self.cuts[line - 1]
        start, end = position, position + 1
        while True:
            start = max(cut for cut in cuts if cut < start) + 1
            end = min(cut for cut in cuts if cut >= end)
            under = self._under(line, start, end)
            if all(start <= edit.start and edit.end <= end for edit in under):
                break
            start = min(start, *(edit.start for edit in under))
            end = max(end, *(edit.end for edit in under))
        ocr, truth = self.pairs[line - 1]
        text = truth[cuts[start - 1] + 1 : cuts[end]]
        decision = Edit(line, start, end, ocr[start:end], text, reviewed=True)
        self.edits[line - 1] = [e for e in self.edits[line - 1] if e not in under] + [decision]
        self.words_checked += len(decision.ocr.split())

    def errors_left(self) -> int:
        total = 0
        for (text, truth), edits in zip(self.pairs, self.edits, strict=True):
            for edit in sorted(edits, key=lambda edit: -edit.start):
                text = text[: edit.start] + edit.text + text[edit.end :]
            total += Levenshtein.distance(text, truth)
        return total

    def report(self) -> list[Edit]:
        return [edit for line in self.edits for edit in line]

    def queue(self, marks_first: bool) -> Iterator[tuple[int, int]]:
        """The marks by rising score if so asked, and then all words in a random order."""
        marks = sorted(self.report(), key=lambda edit: edit.score) if marks_first else []
        words = [
            (line, word.start())
            for line, (ocr, _) in enumerate(self.pairs, 1)
            for word in re.finditer(r"\S+", ocr)
        ]
        random.Random(0).shuffle(words)
        return iter([(edit.line, edit.start) for edit in marks] + words)

    def _under(self, line: int, start: int, end: int) -> list[Edit]:
        return [edit for edit in self.edits[line - 1] if edit.start < end and start < edit.end]


def shared_spaces(ocr: str, truth: str) -> dict[int, int]:
    """Where each space that both texts have lies in the truth, counting one beyond either end."""
    cuts = {-1: -1, len(ocr): len(truth)}
    for block in Levenshtein.editops(ocr, truth).as_matching_blocks():
        cuts |= {block.a + k: block.b + k for k in range(block.size) if ocr[block.a + k] == " "}
    return cuts


def play(data: PairSet) -> tuple[dict[str, list[float]], float]:
    """For each way of working, the % of the OCR's errors left at each of ``PERCENTAGES``.

    Also the % of the words that the first page marks.
    """
    base = TrainingData([Passage(*pair) for pair in first_words(data.train, FEW_WORDS)]).count()
    pairs = data.dev
    lines = [Line(ocr) for ocr, _ in pairs]
    n_words = sum(len(line.text.split()) for line in lines)
    n_errors = Reviewer(pairs, []).errors_left()

    def marks(model: Model) -> list[Edit]:
        return Pipeline(model).corrector.correct(lines).edits

    def retrained(report: list[Edit]) -> Model:
        return TrainingData(documents=[lines], reviewed=reviewed_pairs(lines, report)).count(base)

    # The first model has seen the document too, so that retraining gains by the answers alone.
    first_marks = marks(retrained([]))
    curves: dict[str, list[float]] = {}
    for way in STYLES:
        reviewer, curves[way] = Reviewer(pairs, first_marks), []
        queue = reviewer.queue(marks_first=way != "at random")
        for percentage in PERCENTAGES:
            while reviewer.words_checked < n_words * percentage / 100:
                reviewer.check(*next(queue))
            if way == "with retraining" and percentage in RETRAINING_AT:
                reviewer.take(marks(retrained(reviewer.report())))
                queue = reviewer.queue(marks_first=True)
            curves[way].append(100 * reviewer.errors_left() / n_errors)
    return curves, 100 * sum(len(edit.ocr.split()) for edit in first_marks) / n_words


def plot(results: dict[str, dict[str, list[float]]], path: Path) -> None:
    figure = Figure(figsize=(max(2.1 * len(results), 6), 3.3), layout="constrained")
    panels = figure.subplots(1, len(results), sharey=True, squeeze=False)[0]
    for panel, (name, curves) in zip(panels, results.items(), strict=True):
        for way, curve in curves.items():
            panel.plot(PERCENTAGES, curve, label=way, **STYLES[way])
        panel.set_title(name, fontsize=10)
        panel.spines[["top", "right"]].set_visible(False)
        panel.grid(axis="y", alpha=0.3)
    panels[0].set_ylim(bottom=0)
    panels[0].set_ylabel("character errors left, %")
    panels[len(panels) // 2].set_xlabel("words checked, %")
    legend = panels[0].get_legend_handles_labels()
    figure.legend(*legend, loc="outside upper center", ncols=len(STYLES), frameon=False)
    figure.savefig(path, dpi=130)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description="Play a reviewer from the truth.")
    parser.add_argument("sets", type=sets_in, help="a folder of sets")
    parser.add_argument("--plot", type=Path, help="the image to write")
    options = parser.parse_args(arguments)
    print("| Set | Marked, % | Order |", *(f"{p}% checked |" for p in TABULATED))
    print("|---" * (3 + len(TABULATED)) + "|")
    results = {}
    for data in options.sets:
        results[data.name], marked = play(data)
        for way, curve in results[data.name].items():
            figures = (f"{curve[percentage]:.1f} |" for percentage in TABULATED)
            print(f"| {data.name} | {marked:.1f} | {way} |", *figures, flush=True)
    if options.plot:
        plot(results, options.plot)


if __name__ == "__main__":
    main()
