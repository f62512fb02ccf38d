"""Errors cut and words broken on whole books, for ocrfix and for its peers. None gets any truth.

    python -m experiments.books FOLDER [--tasks TASK...] [--only ocrfix peers] [--books NAME...]
                                [--only-sure]

FOLDER holds books as experiments/shelf.py describes them.

    alone     a folder of pages, and the language. The peer is symspellpy
    one-file  the same pages as one file
    clean     the truth itself, in which every change is harm
    with      other engines' readings. The peers are each of them, and a majority vote of three
    quarter   another reading of every fourth page; only the other pages are scored
    rewrite   a language model's rewrite. The peer is that rewrite
    reread    hOCR beside its scans. The peer is Tesseract on the whole pages

The truths differ in their conventions, so every text is first folded as `ocrfix evaluate --fold`
does, and further in its compatibility characters, its apostrophes, and æ and œ.
"""

import argparse
import tempfile
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from pathlib import Path

from rapidfuzz.distance import Levenshtein

import ocrfix
from experiments import peers
from experiments.measures import Figures, print_header, print_row
from experiments.scanning import run_tesseract
from experiments.shelf import Pages, Row, rows_of, write_pages
from ocrfix.documents.loading import read_sections
from ocrfix.edits import Edit, Line
from ocrfix.evaluation.conventions import fold, fold_words
from ocrfix.evaluation.errors import ErrorCounts
from ocrfix.evaluation.words import OutputWord, output_words

TASKS = ("alone", "one-file", "clean", "with", "quarter", "rewrite", "reread")
_VARIANTS = str.maketrans(
    {"æ": "ae", "Æ": "Ae", "œ": "oe", "\ufeff": None} | dict.fromkeys("᾽᾿`´", "'")
)


def plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text.translate(_VARIANTS))


def folded(text: str) -> str:
    return " ".join(fold(plain(text)).split())


def texts_of(task: str, row: Row) -> tuple[Pages, Pages]:
    """The pages to correct, and the truth of those that are scored."""
    if task == "reread":
        ocr = {
            path.stem: "".join(f"{line.text}\n" for s in read_sections(path) for line in s.lines)
            for path in sorted(row.scans.glob("*.hocr"))
        }
    else:
        ocr = row.reading("truth" if task == "clean" else row.main)
    given = set().union(*other_readings(task, row).values()) if task == "quarter" else ()
    truth = row.reading("truth")
    return ocr, {page: folded(truth[page]) for page in ocr if page in truth and page not in given}


def other_readings(task: str, row: Row) -> dict[str, Pages]:
    step = 4 if task == "quarter" else 1
    names = () if task == "reread" else row.others
    return {name: dict(list(row.reading(name).items())[::step]) for name in names}


def corrected(task: str, row: Row, ocr: Pages, only_sure: bool) -> dict[str, list[Edit]]:
    """ocrfix's report for each page."""
    pipeline = ocrfix.Pipeline(language=row.language, only_sure=only_sure)
    edits = defaultdict(list)
    if task == "one-file":
        places = [(page, n + 1) for page, text in ocr.items() for n in range(text.count("\n"))]
        for edit in pipeline.correct("".join(ocr.values())).edits:
            page, line = places[edit.line - 1]
            edits[page].append(replace(edit, line=line))
        return edits
    with tempfile.TemporaryDirectory() as name:
        folder, others = Path(name), other_readings(task, row)
        ocrfix.correct_collection(
            row.scans if task == "reread" else write_pages(folder / "ocr", ocr),
            folder / "out",
            pipeline,
            report=folder / "report.jsonl",
            readings=[write_pages(folder / f"with-{n}", pages) for n, pages in others.items()],
            reread=row.others[0] if task == "reread" else None,
        )
        for edit in ocrfix.read_report(folder / "report.jsonl"):
            edits[Path(str(edit.file)).stem].append(edit)
    return edits


def judge_ocrfix(task: str, row: Row, only_sure: bool) -> Figures:
    ocr, truth = texts_of(task, row)
    edits, counts = corrected(task, row, ocr, only_sure), ErrorCounts()
    for page, true in truth.items():
        words = output_words(list(map(Line, ocr[page].split("\n"))), edits[page])
        words = [replace(w, ocr=plain(w.ocr), text=plain(w.text)) for w in words if plain(w.ocr)]
        written = fold_words(words)
        counts.add([word.ocr for word in written], written, true.split())
    return Figures.of(counts)


def peer_outputs(task: str, row: Row, ocr: Pages, truth: Pages) -> Iterator[tuple[str, Pages]]:
    """Each peer's name and pages. All texts are folded, and ``ocr`` has the scored pages only."""
    if task == "alone":
        outputs = {
            setting: {page: correct(text) for page, text in ocr.items()}
            for setting, correct in peers.symspell_listed(row.language)
        }
        best = min(outputs, key=lambda setting: errors_in(outputs[setting], truth))
        yield f"symspellpy, best of {len(outputs)}: {best}", outputs[best]
    elif task == "reread":
        read = {p: run_tesseract(row.scans, f"{p}.tif", "-", "-l", row.others[0]) for p in ocr}
        yield "Tesseract by itself", {page: folded(text) for page, text in read.items()}
    elif task in ("with", "rewrite"):
        others = {
            name: {page: folded(pages.get(page, text)) for page, text in ocr.items()}
            for name, pages in other_readings(task, row).items()
        }
        yield from ((f"{name} by itself", pages) for name, pages in others.items())
        for one, two in combinations(others.values(), 2):
            yield "majority vote", {p: peers.majority(ocr[p], one[p], two[p]) for p in ocr}


def errors_in(pages: Pages, truth: Pages) -> int:
    return sum(Levenshtein.distance(pages[page], truth[page], score_hint=64) for page in truth)


def judge_peers(task: str, row: Row) -> Iterator[tuple[str, Figures]]:
    ocr, truth = texts_of(task, row)
    ocr = {page: folded(ocr[page]) for page in truth}
    for name, output in peer_outputs(task, row, ocr, truth):
        counts = ErrorCounts()
        for page, true in truth.items():
            counts.add(ocr[page].split(), [OutputWord(output[page])], true.split())
        yield name, Figures.of(counts)


def main() -> None:
    parts = ["ocrfix", "peers"]
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("--tasks", nargs="+", choices=TASKS, default=TASKS)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parser.add_argument("--books", nargs="+", default=[], help="starts of the books' names")
    parser.add_argument("--only-sure", action="store_true", help="give ocrfix this option")
    options = parser.parse_args()
    for task in options.tasks:
        print_header(task, "Errors before", "Corrector", "Cut (broken)", "Doubtful / caught")
        listed = "alone" if task in ("one-file", "clean") else task
        rows = rows_of(options.folder, listed, options.books)
        if task == "clean":
            rows = list(dict.fromkeys(replace(row, main="truth") for row in rows))
        for row in rows:
            ocr, truth = texts_of(task, row)
            n_errors = errors_in({page: folded(ocr[page]) for page in truth}, truth)
            before = f"{n_errors / sum(map(len, truth.values())):.1%}"
            if "ocrfix" in options.only:
                own = judge_ocrfix(task, row, options.only_sure)
                print_row(row, before, "ocrfix", own, f"{own.doubtful:.1f} / {own.caught:.0f}")
            if "peers" in options.only:
                for name, figures in judge_peers(task, row):
                    print_row(row, before, name, figures, "")


if __name__ == "__main__":
    main()
