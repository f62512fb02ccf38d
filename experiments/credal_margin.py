"""What the credal bounds gain or lose against one margin that every change must clear.

    python -m experiments.credal_margin FOLDER

FOLDER holds sets as experiments/pairs.py describes them. Both ways of being careful start from the
same precise model and trade errors cut for words broken, so they are compared at equal harm.
"""

import argparse
from collections.abc import Sequence
from statistics import fmean

import numpy as np

import ocrfix
from experiments.measures import Figures, measure, print_header, print_row
from experiments.pairs import FEW_WORDS, Pairs, first_words, sets_in
from ocrfix.correction.context import ContextCorrector

IMPRECISIONS = 0, 1, 2, 4, 8, 16, 64
MARGINS = 0, 0.15, 0.3, 0.5, 0.75, 1, 1.5, 2, 2.5, 3, 4, 6


def cut_at(broken: float, curve: Sequence[Figures]) -> float:
    """What a curve cuts when it breaks that many words, interpolated between its points.

    Of points that break as many the best counts, and changing nothing is a point too.
    """
    points = dict(sorted([(0.0, 0.0), *((point.broken, point.cut) for point in curve)]))
    return float(np.interp(broken, list(points), list(points.values())))


def sweep(train: Pairs, dev: Pairs) -> list[tuple[Figures, float]]:
    """For each imprecision, its figures and the cut of the margin that breaks as many words."""
    model = ocrfix.train(pairs=train)

    def figures(s: float, margin: float) -> Figures:
        pipeline = ocrfix.Pipeline(model)
        pipeline.corrector = ContextCorrector(model.context, s=s, margin=margin)
        return measure(pipeline, dev)

    plain = [figures(0, margin) for margin in MARGINS]
    credal = [figures(s, 0) for s in IMPRECISIONS]
    return [(point, cut_at(point.broken, plain)) for point in credal]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("sets", type=sets_in, metavar="FOLDER")
    sets = parser.parse_args().sets
    for title, training in {
        f"{FEW_WORDS:,} words": [first_words(data.train, FEW_WORDS) for data in sets],
        "All pairs": [data.train for data in sets],
    }.items():
        sweeps = [sweep(train, data.dev) for train, data in zip(training, sets, strict=True)]
        gains = (f"Gain, {data.language}" for data in sets)
        print_header(title, "Broken", "Cut, bounds", "Cut, margin", *gains)
        for s, row in zip(IMPRECISIONS, zip(*sweeps, strict=True), strict=True):
            credal, plain = Figures.mean(point for point, _ in row), fmean(cut for _, cut in row)
            means = f"{credal.broken:.2f}", f"{credal.cut:.1f}", f"{plain:.1f}"
            print_row(f"s = {s}", *means, *(f"{point.cut - cut:+z.1f}" for point, cut in row))


if __name__ == "__main__":
    main()
