"""The dissertation's tables, computed afresh and set beside what it prints."""

import json
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ocrfix.corpus.wordlists import read_forbidden
from ocrfix.correction.letter import LetterCorrector
from ocrfix.evaluation.columns import as_text
from ocrfix.evaluation.sets import LABELS, LISTED, cell, letter_answers, set_measures
from ocrfix.io.files import read_text
from ocrfix.model.letters import LetterCounts
from ocrfix.resources import CORPORA
from ocrfix.training.trainer import built_in_model

_VITERBI_EXAMPLES = {
    "5.3": ("Corrections made by Viterbi", ["SPRHC", "YSENGRILN", "BEWAEHT"]),
    "5.4": ("Errors that Viterbi does not correct", ["SEOHT", "REHOUDE", "UF"]),
    "5.5": ("Wrong corrections made by Viterbi", ["SEIT", "COMT"]),
}
_MAXIHMM_EXAMPLES = {
    "5.7": ("Corrections made by MaxiHMM", ["SJOET", "WRRT", "BEWAEHT"]),
    "5.8": ("MaxiHMM holds the truth where Viterbi is wrong", ["UF", "SEIT"]),
    "5.9": ("A wrong correction made by MaxiHMM", ["GHEHANDEN"]),
    "5.10": ("MaxiHMM retrieves COMT", ["COMT"]),
}
_STATISTICS = {
    "5.6": (
        "Viterbi and 3-best Viterbi",
        "The printed split of 3-best is an erratum. The dissertation's own appendix gives the "
        "computed one: COMT in Table 5.5, for one, is read rightly and missed by 3-best Viterbi.",
    ),
    "5.11": (
        "MaxiHMM with s = 1",
        "The printed 3-best figures are errata: the dissertation's own appendix gives the "
        "computed ones.",
    ),
    "5.12": (
        "MaxiHMM with s = 2 and forbidden letter pairs",
        "The dissertation forbade a longer list of pairs, which it cuts short with 'etc.'. Only "
        "the 17 that it prints are forbidden here, so other sets explode or stay determinate, and "
        "every row about them differs. Its row of sets holding the truth does not add up.",
    ),
}
_PANUER_PRINTED = "PANUER PANXER QANUER QANXER WANUER WANXER"
_ROUNDING = (
    "The dissertation rounds each probability up to two decimals, so that 1/910 is printed as "
    "0.01. The computed figures are rounded up likewise before they are compared."
)


@dataclass(frozen=True)
class ReproducedTable:
    """One table. Each row of ``frame`` has a ``printed`` and a ``computed`` value.

    ``note`` explains the rows in which they differ.
    """

    name: str
    title: str
    frame: pd.DataFrame
    body: str
    note: str = ""

    @property
    def differences(self) -> pd.DataFrame:
        return self.frame[self.frame["printed"] != self.frame["computed"]]

    def __str__(self) -> str:
        n_rows, n_different = len(self.frame), len(self.differences)
        verdict = f"{n_rows - n_different} of {n_rows} as printed. {self.note}"
        return f"{self.name}: {self.title}\n\n{self.body}\n\n{textwrap.fill(verdict, 96)}"


def reproduce() -> list[ReproducedTable]:
    """Compute Tables 5.3 to 5.12 and A.1 to A.3, and the results of Appendix A.3."""
    counts = built_in_model().letters
    sides = [read_text(CORPORA / f"reynaerde-eval.{side}.txt").split() for side in ("ocr", "truth")]
    pairs = list(zip(*sides, strict=True))
    forbidden = frozenset(read_forbidden(CORPORA / "reynaerde-forbidden.txt"))
    restricted = counts + LetterCounts(forbidden=forbidden)
    words = _word_results(pairs, counts)
    measures = set_measures(letter_answers(pairs, counts))
    tables = [
        *_examples(_VITERBI_EXAMPLES, words[words["method"] == "best3"]),
        _statistics("5.6", measures),
        *_examples(_MAXIHMM_EXAMPLES, words),
        _statistics("5.11", measures),
        _panuer(restricted),
        _statistics("5.12", set_measures(letter_answers(pairs, restricted, s=2))),
    ]
    return [*tables, *_probabilities(counts), _appendix(words)]


def _word_results(pairs: list[tuple[str, str]], counts: LetterCounts) -> pd.DataFrame:
    """A row for each word and method of Appendix A.3, which lists 101 of an exploded set."""
    records = map(json.loads, read_text(CORPORA / "appendix-a3.jsonl").splitlines())
    words = [ocr for ocr, _ in pairs]
    found = {
        "best3": LetterCorrector(counts, "viterbi").suggest(words, 3),
        "maxihmm": LetterCorrector(counts, "maxihmm").suggest(words, LISTED + 1),
        "estihmm": LetterCorrector(counts, "estihmm").suggest(words, 10 * LISTED),
    }
    rows = [
        (i + 1, truth, ocr, method, " ".join(record[method]), " ".join(found[method][i].candidates))
        for i, ((ocr, truth), record) in enumerate(zip(pairs, records, strict=True))
        for method in found
        if record[method] is not None
    ]
    return pd.DataFrame(rows, columns=["word", "truth", "ocr", "method", "printed", "computed"])


def _examples(
    examples: dict[str, tuple[str, list[str]]], words: pd.DataFrame
) -> Iterator[ReproducedTable]:
    for number, (title, chosen) in examples.items():
        frame = pd.concat([words[words["ocr"] == ocr] for ocr in chosen])
        frame = frame.drop_duplicates(["ocr", "method"])
        lines = []
        for (truth, ocr), rows in frame.groupby(["truth", "ocr"], sort=False):
            lines.append(f"{truth}, read as {ocr}")
            for row in rows.to_dict("records"):
                lines += _side_by_side(row["method"], row["printed"], row["computed"])
        yield ReproducedTable(f"Table {number}", title, frame, "\n".join(lines))


def _side_by_side(label: str, printed: str, computed: str) -> list[str]:
    sides = {"both": printed} if printed == computed else {"printed": printed, "computed": computed}
    return [
        textwrap.fill(
            text, 96, initial_indent=f"  {label:<8} {side:<9}", subsequent_indent=" " * 20
        )
        for side, text in sides.items()
    ]


def _statistics(number: str, measures: pd.DataFrame) -> ReproducedTable:
    def figures(measure: str, values: Any) -> str:
        total, right, wrong = (cell(measure, values[column]) for column in measures.columns)
        return total if measure.endswith("score") else f"{total} ({right}, {wrong})"

    printed = pd.read_csv(CORPORA / "chapter-5-tables.csv", dtype={"table": str})
    rows = [
        (name, figures(name, row), figures(name, measures.loc[name]))
        for name, row in printed[printed["table"] == number].set_index("measure").iterrows()
    ]
    text = [["total (OCR right, OCR wrong)", "printed", "computed", ""]]
    text += [[LABELS[name], old, new, "differs" * (old != new)] for name, old, new in rows]
    title, note = _STATISTICS[number]
    frame = pd.DataFrame(rows, columns=["measure", "printed", "computed"])
    return ReproducedTable(f"Table {number}", title, frame, as_text(text), note)


def _panuer(restricted: LetterCounts) -> ReproducedTable:
    computed = " ".join(LetterCorrector(restricted).suggest(["PANUER"], LISTED)[0].candidates)
    frame = pd.DataFrame([{"ocr": "PANUER", "printed": _PANUER_PRINTED, "computed": computed}])
    body = "\n".join(_side_by_side("maxihmm", _PANUER_PRINTED, computed))
    return ReproducedTable(
        "Section 5.4.4", "PANUER with s = 1 and forbidden letter pairs", frame, body
    )


def _probabilities(counts: LetterCounts) -> Iterator[ReproducedTable]:
    printed = pd.read_csv(CORPORA / "appendix-a2.csv", keep_default_na=False)
    tables = {
        "A.1": ("Marginal model", counts.dense(counts.marginal, ndim=1)[None]),
        "A.2": ("Transition model, from the row's letter", counts.dense(counts.transition)),
        "A.3": ("Emission model, for the row's printed letter", counts.dense(counts.emission)),
    }
    for number, (title, table) in tables.items():
        old = printed[printed["table"] == number].drop(columns="table").set_index("letter")
        exact = table / table.sum(axis=1, keepdims=True)
        percent = np.ceil(np.round(100 * exact, 9)).astype(int)
        frame = old.stack().rename_axis(["row", "column"]).reset_index(name="printed")
        frame = frame.assign(computed=percent.ravel() / 100, exact=exact.ravel())
        text = [["%", *counts.alphabet]]
        for letter, new, row in zip(old.index, percent, old.to_numpy(), strict=True):
            cells = zip(new, np.round(100 * row).astype(int), strict=True)
            text.append([letter, *(str(a or ".") if a == b else f"{a}[{b}]" for a, b in cells)])
        yield ReproducedTable(f"Table {number}", title, frame, as_text(text), _ROUNDING)


def _appendix(words: pd.DataFrame) -> ReproducedTable:
    agrees = (words["printed"] == words["computed"]).groupby(words["method"], sort=False)
    names = {"best3": "3-best lists", "maxihmm": "MaxiHMM sets", "estihmm": "EstiHMM sets"}
    text = [["", "printed", "computed alike"]]
    text += [[names[str(name)], str(len(rows)), str(rows.sum())] for name, rows in agrees]
    note = "No EstiHMM set is printed where the MaxiHMM set exploded."
    return ReproducedTable("Appendix A.3", "Results for every word", words, as_text(text), note)
