"""Errors cut and words broken on real OCR, for every way of training and for the peers.

    python -m experiments.accuracy FOLDER [--corpora FOLDER] [--only ocrfix peers]

FOLDER holds sets as experiments/pairs.py describes them. Models are trained on train.jsonl and
judged on dev.jsonl. --corpora holds unrelated clean text, named for its language, such as de.txt.
JamSpell is left out unless it is installed.
"""

import argparse
import tempfile
from collections.abc import Callable, Sequence
from importlib.util import find_spec
from pathlib import Path

import ocrfix
from experiments import peers
from experiments.measures import Figures, measure, measure_pages, print_header, print_row
from experiments.pairs import FEW_WORDS, Pairs, PairSet, first_words, sets_in
from ocrfix import Pipeline
from ocrfix.evaluation.errors import ErrorCounts
from ocrfix.evaluation.words import OutputWord

Table = dict[str, list[Figures]]
"""For each row, the figures of each set."""


def ways_in(data: PairSet, corpora: Path | None) -> dict[str, Pipeline]:
    """A pipeline for each kind of material that a user may have. None sees the truth of dev."""
    models = {
        "pairs": ocrfix.train(pairs=data.train),
        "few": ocrfix.train(pairs=first_words(data.train, FEW_WORDS)),
    }
    with tempfile.TemporaryDirectory() as folder:
        corpus, document = Path(folder, "corpus.txt"), Path(folder, "document.txt")
        corpus.write_text("".join(f"{truth}\n" for _, truth in data.train), encoding="utf-8")
        document.write_text("".join(f"{ocr}\n" for ocr, _ in data.dev), encoding="utf-8")
        models["corpus"] = ocrfix.train(corpus, adapt=document)
        if corpora:
            models["foreign"] = ocrfix.train(corpora / f"{data.language}.txt", adapt=document)
    pipelines = {way: Pipeline(model) for way, model in models.items()}
    return pipelines | {"language": Pipeline(language=data.language), "nothing": Pipeline()}


def judge_ocrfix(sets: Sequence[PairSet], corpora: Path | None) -> None:
    whole: Table = {}
    pages: Table = {}
    clean: Table = {}
    misfit: Table = {}
    for data in sets:
        truth = [(text, text) for _, text in data.dev]
        pipelines = ways_in(data, corpora)
        for way, pipeline in pipelines.items():
            whole.setdefault(way, []).append(measure(pipeline, data.dev))
            pages.setdefault(way, []).append(measure_pages(pipeline, data.dev))
            clean.setdefault(way, []).append(measure(pipeline, truth))
        for way in ("pairs", "language"):
            misfit[f"{way}, {data.language}"] = [measure(pipelines[way], d.dev) for d in sets]
    show("Whole documents: cut (broken)", sets, whole)
    show("Doubtful / caught", sets, whole, lambda f: f"{f.doubtful:.1f} / {f.caught:.0f}")
    show("Single pages: cut (broken)", sets, pages)
    show(
        "Clean text: broken / doubtful", sets, clean, lambda f: f"{f.broken:.2f} / {f.doubtful:.1f}"
    )
    print_header("Another language: cut (broken)", *(data.name for data in sets))
    for name, row in sorted(misfit.items()):
        own = (name.endswith(f", {data.language}") for data in sets)
        print_row(name, *("" if skip else cell for skip, cell in zip(own, row, strict=True)))


def rewritten(correct: Callable[[str], str], pairs: Pairs) -> Figures:
    """The figures of a corrector that returns text alone, and so marks nothing as doubtful."""
    counts = ErrorCounts()
    for ocr, truth in pairs:
        counts.add(ocr.split(), [OutputWord(correct(ocr))], truth.split())
    return Figures.of(counts)


def judge_peers(sets: Sequence[PairSet]) -> None:
    """Each peer gets the setting that cuts most on each dev split, chosen with hindsight."""
    grids = {
        "symspellpy, `lookup`": peers.symspell_lookup,
        "symspellpy, `lookup_compound`": peers.symspell_compound,
    } | ({"JamSpell": peers.jamspell} if find_spec("jamspell") else {})
    table: Table = {}
    for name, grid in grids.items():
        for data in sets:
            settings = grid([truth for _, truth in data.train])
            results = {setting: rewritten(correct, data.dev) for setting, correct in settings}
            best = max(results, key=lambda setting: results[setting].cut)
            print(f"{name} on {data.name}, best of {len(results)}: {best}", flush=True)
            table.setdefault(name, []).append(results[best])
    show("Peers: cut (broken)", sets, table)


def show(
    title: str, sets: Sequence[PairSet], table: Table, cell: Callable[[Figures], str] = str
) -> None:
    print_header(title, *(data.name for data in sets), "mean")
    for name, row in table.items():
        print_row(name, *map(cell, [*row, Figures.mean(row)]))


def main() -> None:
    parts = ["ocrfix", "peers"]
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("sets", type=sets_in, metavar="FOLDER")
    parser.add_argument("--corpora", type=Path)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    options = parser.parse_args()
    if "ocrfix" in options.only:
        judge_ocrfix(options.sets, options.corpora)
    if "peers" in options.only:
        judge_peers(options.sets)


if __name__ == "__main__":
    main()
