"""Errors cut and words broken against the words of ground truth typed.

    python -m experiments.ground_truth FOLDER [--plot FILE.png]

FOLDER holds sets as experiments/pairs.py describes them. Each model is trained on the start of
train.jsonl and judged on dev.jsonl, with and without the word list of its language.
"""

import argparse
from pathlib import Path

from matplotlib.figure import Figure

import ocrfix
from experiments.measures import Figures, measure, print_header, print_row
from experiments.pairs import PairSet, first_words, sets_in, words_in

SIZES = 0, 500, 2_000, 5_000, 10_000, 20_000, 50_000
STYLES = {
    "pairs alone": {"color": "#23578f", "linestyle": "--", "marker": "o", "markersize": 3},
    "with --language": {"color": "#b3480f", "marker": "o", "markersize": 3},
}

Curve = dict[int, Figures]
"""The figures for each number of words typed, of which the last is the whole train split."""


def curves(data: PairSet) -> dict[str, Curve]:
    n_words = words_in(data.train)
    result: dict[str, Curve] = {way: {} for way in STYLES}
    for size in [*(size for size in SIZES if size < n_words), n_words]:
        pairs = first_words(data.train, size)
        for way, language in zip(STYLES, (None, data.language), strict=True):
            model = ocrfix.train(pairs=pairs, language=language) if pairs else None
            result[way][size] = measure(ocrfix.Pipeline(model, language=language), data.dev)
    return result


def tabulate(results: dict[str, dict[str, Curve]]) -> None:
    for way in STYLES:
        print_header(f"Words typed, {way}", *results, "mean")
        columns = [ways[way] for ways in results.values()]
        rows = {f"{size:,}": [curve.get(size) for curve in columns] for size in SIZES}
        for name, row in (rows | {"all": [curve[max(curve)] for curve in columns]}).items():
            print_row(name, *(cell or "" for cell in row), Figures.mean(row) if all(row) else "")


def plot(results: dict[str, dict[str, Curve]], path: Path) -> None:
    figure = Figure(figsize=(max(2.2 * len(results), 6), 5), layout="constrained")
    grid = figure.subplots(
        2, len(results), sharex=True, sharey="row", squeeze=False, height_ratios=(2, 1)
    )
    for (top, bottom), (name, ways) in zip(grid.T, results.items(), strict=True):
        top.set_title(name, fontsize=10)
        for way, curve in ways.items():
            top.plot(list(curve), [f.cut for f in curve.values()], label=way, **STYLES[way])
            bottom.plot(list(curve), [f.broken for f in curve.values()], **STYLES[way])
    for panel in grid.flat:
        panel.set_xscale("symlog", linthresh=SIZES[1], linscale=0.5)
        panel.set_xticks([0, 1_000, 10_000, 100_000], ["0", "1k", "10k", "100k"])
        panel.minorticks_off()
        panel.spines[["top", "right"]].set_visible(False)
        panel.grid(alpha=0.3)
    for panel, label in zip(grid[:, 0], ("errors cut, %", "words broken, %"), strict=True):
        panel.set_ylabel(label)
        panel.set_ylim(bottom=min(0, panel.dataLim.ymin))
    figure.supxlabel("words typed", fontsize=10)
    legend = grid[0, 0].get_legend_handles_labels()
    figure.legend(*legend, loc="outside upper center", ncols=len(STYLES), frameon=False)
    figure.savefig(path, dpi=130)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("sets", type=sets_in, metavar="FOLDER")
    parser.add_argument("--plot", type=Path, help="the image to write")
    options = parser.parse_args()
    results = {data.name: curves(data) for data in options.sets}
    tabulate(results)
    if options.plot:
        plot(results, options.plot)


if __name__ == "__main__":
    main()
