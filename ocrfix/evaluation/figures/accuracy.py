"""What the dissertation left open: its OCR measures against s and the amount of training text.

Each seed corrupts the Reynaerde training and evaluation texts afresh, by Table 5.1.
"""

from string import ascii_uppercase

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from ocrfix.corpus.corruptor import corrupt
from ocrfix.evaluation.figures.common import Claim, Drawing, panels
from ocrfix.evaluation.sets import letter_answers, set_measures
from ocrfix.io.files import read_text
from ocrfix.model.letters import LetterCounts
from ocrfix.resources import CORPORA
from ocrfix.training.letters import count_emissions, count_texts

S_VALUES = (0.125, 0.25, 0.5, 1, 2, 4, 8)
TRAINING_WORDS = (57, 114, 228, 455, 910)

Runs = dict[float, pd.DataFrame]
"""For each value along the x-axis, the measures of each seed."""

_PANELS = {
    "determinacy": {"determinacy": "MaxiHMM"},
    "accuracy": {
        "single_accuracy": "MaxiHMM, one solution",
        "set_accuracy": "MaxiHMM, 2 to 100",
        "viterbi_accuracy": "Viterbi, all words",
    },
    "1/k score a word": {
        "score": "MaxiHMM",
        "best3_score": "3-best Viterbi",
        "viterbi_accuracy": "Viterbi",
    },
}


def against_s(effort: float) -> Drawing:
    runs = {s: _runs(TRAINING_WORDS[-1], s, effort) for s in S_VALUES}
    means = _means(runs)
    ahead = runs[1]["score"] > runs[1]["best3_score"]
    return _draw("Trained on 910 words", "s", runs), [
        _trend("Determinacy falls as s grows", means["determinacy"], -1),
        _trend("Single-accuracy rises as s grows", means["single_accuracy"], 1),
        Claim(
            "Section 5.4.4: at s = 1 MaxiHMM's 1/k score beats that of 3-best Viterbi",
            f"for {ahead.sum()} of {len(ahead)} seeds; {means['score'][1]:.1%} a word "
            f"against {means['best3_score'][1]:.1%}, and Viterbi's "
            f"{means['viterbi_accuracy'][1]:.1%}",
            bool(ahead.all()),
        ),
    ]


def against_training_text(effort: float) -> Drawing:
    runs: Runs = {n_words: _runs(n_words, 1, effort) for n_words in TRAINING_WORDS}
    means = _means(runs)
    return _draw("With s = 1", "words of training text", runs), [
        _trend("Determinacy rises with the training text", means["determinacy"], 1),
        _trend("The 1/k score rises with the training text", means["score"], 1),
    ]


def _runs(n_words: int, s: float, effort: float) -> pd.DataFrame:
    """Measure once for each seed, as shares of the words."""
    training, truth = (
        read_text(CORPORA / f"reynaerde-{part}.truth.txt").split() for part in ("train", "eval")
    )
    text = " ".join(training[:n_words])
    letters, rows = count_texts([text]), []
    for seed in range(max(2, round(30 * effort))):
        seen = count_emissions([(corrupt(text, seed=2 * seed), text)]).emission
        # As in the dissertation all 26 letters are states, even if a short text lacks some.
        emission = {letter * 2: 0.0 for letter in ascii_uppercase} | dict(seen)
        counts = LetterCounts(letters.marginal, letters.transition, emission)
        ocr = corrupt(" ".join(truth), seed=2 * seed + 1).split()
        answers = letter_answers(list(zip(ocr, truth, strict=True)), counts, "maxihmm", s)
        rows.append(set_measures(answers)["total"])
    runs = pd.DataFrame(rows)
    return runs.assign(
        score=runs["score"] / len(truth),
        best3_score=runs["best3_score"] / len(truth),
        viterbi_accuracy=runs["viterbi_right"] / len(truth),
    )


def _means(runs: Runs) -> pd.DataFrame:
    return pd.DataFrame({x: each.mean() for x, each in runs.items()}).T


def _trend(statement: str, means: pd.Series, sign: int) -> Claim:
    measured = " to ".join(f"{mean:.1%} at {x:g}" for x, mean in means.iloc[[0, -1]].items())
    return Claim(statement, measured, bool((sign * np.diff(means) > 0).all()))


def _draw(title: str, x_label: str, runs: Runs) -> Figure:
    xs = list(runs)
    title += f": mean ± SD over {len(runs[xs[0]])} corruption seeds"
    figure, [row] = panels(title, 1, len(_PANELS), (10, 3.6), share=True)
    for axes, (name, lines) in zip(row, _PANELS.items(), strict=True):
        for colour, (measure, label) in enumerate(lines.items()):
            values = pd.concat([100 * runs[x][measure].reset_index(drop=True) for x in xs], axis=1)
            axes.errorbar(
                xs,
                values.mean(),
                values.std(),
                fmt=f"C{colour}o-",
                markersize=3,
                capsize=2,
                label=label,
            )
        axes.set(xscale="log", xlabel=x_label, title=f"{name}, %", ylim=(0, 103))
        axes.set_xticks(xs, [f"{x:g}" for x in xs])
        axes.minorticks_off()
        axes.grid(alpha=0.3)
        axes.legend(fontsize="small")
    return figure
