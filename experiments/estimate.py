"""How far off the estimate of `ocrfix summary` is, on books whose truth is known.

    python -m experiments.estimate FOLDER [--tasks alone with] [--only NAME...] [--cache FOLDER]
                                   [--sets FOLDER]

FOLDER holds books as experiments/shelf.py describes them. Each is corrected with only its language
and its other readings given.
--sets adds those of experiments/pairs.py, each corrected with a model trained on its pairs.
--cache keeps the outputs and uses those it finds, so empty it when the corrector has changed.

The true figures are those of `ocrfix evaluate --fold`. The last three columns are what each book
would have the constants of ocrfix/evaluation/summary/estimate.py be.
"""

import argparse
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import ocrfix
from experiments.measures import print_header, print_row
from experiments.pairs import PairSet, sets_in
from experiments.shelf import Row, rows_of, write_pages
from ocrfix.evaluation.summary.entries import reported_words
from ocrfix.evaluation.summary.estimate import Estimate, ScoreSums


@dataclass(frozen=True)
class Book:
    """A book's estimate beside its true figures, over the pages that have truth."""

    name: str
    sums: ScoreSums
    estimate: Estimate
    before: float
    after: float
    fixed: float
    broken: float

    @property
    def broke_a_right_word(self) -> float:
        return self.broken / self.sums.wrong_changes if self.sums.wrong_changes else 0.0

    @property
    def multiple(self) -> float:
        return self.after / self.sums.left_wrong

    @property
    def is_in_range(self) -> bool:
        low, high = self.estimate.wrong_after_range
        return low <= self.after <= high


def correct(row: Row, folder: Path) -> None:
    """Leave in the folder each reading's pages, the output and the report."""
    write_pages(folder / "truth", row.reading("truth"))
    ocrfix.correct_collection(
        write_pages(folder / "ocr", row.reading(row.main)),
        folder / "out",
        ocrfix.Pipeline(language=row.language),
        report=folder / "report.jsonl",
        readings=[write_pages(folder / f"with-{name}", row.reading(name)) for name in row.others],
    )


def compared(folder: Path) -> Book:
    sums = ScoreSums()
    for word in reported_words(folder / "report.jsonl"):
        if (folder / "truth" / str(word.parts[0].file)).exists():
            sums.add(word)
    estimate = sums.estimate()
    assert estimate
    n = ocrfix.evaluate(
        folder / "ocr", folder / "truth", corrected=folder / "out", fold=True
    ).errors
    wrong = (n["words"] - n[right] for right in ("right_before", "right_after"))
    return Book(folder.name, sums, estimate, *wrong, n["fixed"], n["broken"])


def books(folder: Path, task: str, only: Sequence[str], cache: Path) -> Iterator[Book]:
    for row in rows_of(folder, task, only):
        own = cache / str(row).replace(" ", "+")
        if not (own / "report.jsonl").exists():
            correct(row, own)
        yield compared(own)


def trained(sets: Sequence[PairSet], cache: Path) -> Iterator[Book]:
    for data in sets:
        own = cache / f"{data.name}+pairs"
        if not (own / "report.jsonl").exists():
            for name, texts in zip(("ocr", "truth"), zip(*data.dev, strict=True), strict=True):
                (own / name).mkdir(parents=True, exist_ok=True)
                (own / name / "dev.txt").write_text("\n".join(texts) + "\n", "utf-8")
            model = ocrfix.train(pairs=data.train)
            ocrfix.correct_collection(own / "ocr", own / "out", model, report=own / "report.jsonl")
        yield compared(own)


def factor(estimated: float, true: float) -> float:
    """How many times too large or too small, with one word added against empty counts."""
    return max(estimated + 1, true + 1) / min(estimated + 1, true + 1)


def report(task: str, rows: Iterator[Book]) -> None:
    figures = ("fixed", "broken", "wrong before", "wrong after")
    print_header(
        f"{task}: estimated / true", *figures, "in range", "broke", "multiple", "sharpness"
    )
    done, errors = [], []
    for book in rows:
        e = book.estimate
        pairs = [(e.fixed, book.fixed), (e.broken, book.broken)]
        pairs += [(e.wrong_before, book.before), (e.wrong_after, book.after)]
        print_row(
            book.name,
            *(f"{estimated:,} / {true:,}" for estimated, true in pairs),
            "yes" if book.is_in_range else "no",
            f"{book.broke_a_right_word:.2f}",
            f"{book.multiple:.2f}",
            f"{book.sums.sharpness:.2f}",
        )
        done.append(book)
        errors.append([factor(*pair) for pair in pairs])
    if not done:
        return
    print_row(
        "median, off by a factor",
        *(f"{median(column):.2f}" for column in zip(*errors, strict=True)),
        f"{sum(book.is_in_range for book in done)} of {len(done)}",
        f"{median(book.broke_a_right_word for book in done):.2f}",
        f"{median(book.multiple for book in done):.2f}",
        f"{median(book.sums.sharpness for book in done):.2f}",
    )
    print_row("worst", *(f"{max(column):.2f}" for column in zip(*errors, strict=True)), *[""] * 4)
    if unseen := list(held_out(done)):
        print(
            "\nWith the multiple taken from the other books alone, wrong after is off by a factor "
            f"of {median(unseen):.2f} at the median and {max(unseen):.2f} at worst."
        )


def held_out(done: Sequence[Book]) -> Iterator[float]:
    for book in done:
        title = book.name.split("+")[0]
        if others := [b.multiple for b in done if b.name.split("+")[0] != title]:
            yield factor(median(others) * book.sums.left_wrong, book.after)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("--tasks", nargs="*", default=["alone", "with"])
    parser.add_argument("--only", nargs="+", default=[], help="starts of the books' names")
    parser.add_argument("--cache", type=Path)
    parser.add_argument("--sets", type=sets_in)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        cache = arguments.cache or Path(scratch)
        for task in arguments.tasks:
            report(task, books(arguments.folder, task, arguments.only, cache))
        if arguments.sets:
            report("trained", trained(arguments.sets, cache))


if __name__ == "__main__":
    main()
