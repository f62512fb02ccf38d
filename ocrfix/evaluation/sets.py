"""The dissertation's measures of set-valued answers (section 5.4.4)."""

from collections.abc import Sequence

import pandas as pd

from ocrfix.correction.letter import DEFAULT_S, LetterCorrector
from ocrfix.model.letters import LetterCounts

LISTED = 100
"""A larger set has exploded. It is neither determinate nor searched for the truth."""

LABELS = {
    "words": "words",
    "viterbi_right": "Viterbi right",
    "best3_right": "3-best Viterbi right",
    "determinate": "determinate",
    "single_right": "  of these, right",
    "single_viterbi_right": "  of these, Viterbi right",
    "single_best3_right": "  of these, 3-best right",
    "several": f"2 to {LISTED} solutions",
    "set_right": "  of these, holding the truth",
    "set_viterbi_right": "  of these, Viterbi right",
    "set_best3_right": "  of these, 3-best right",
    "determinacy": "determinacy",
    "single_accuracy": "single-accuracy",
    "set_accuracy": "set-accuracy",
    "score": "1/k score",
    "best3_score": "1/k score of 3-best",
}
SHARES = {
    "determinacy": ("determinate", "words"),
    "single_accuracy": ("single_right", "determinate"),
    "set_accuracy": ("set_right", "several"),
}


def letter_answers(
    pairs: Sequence[tuple[str, str]],
    counts: LetterCounts,
    method: str = "maxihmm",
    s: float | None = None,
    keep: Sequence[str] = (),
) -> pd.DataFrame:
    """One row for each (ocr, truth) word, with its ``solutions`` and Viterbi's ``best3``.

    An exploded set has no solutions listed. A word to ``keep`` is its own only candidate in both.
    """
    words = list(dict.fromkeys(ocr for ocr, _ in pairs))
    viterbi = LetterCorrector(counts, "viterbi", keep=keep)
    best3 = {x.word: x.candidates for x in viterbi.suggest(words, 3)}
    if method == "viterbi":
        solutions = {word: candidates[:1] for word, candidates in best3.items()}
    else:
        corrector = LetterCorrector(counts, method, DEFAULT_S if s is None else s, keep)
        found = corrector.suggest(words, LISTED)
        solutions = {x.word: x.candidates if x.complete else [] for x in found}
    rows = [(ocr, truth, solutions[ocr], best3[ocr]) for ocr, truth in pairs]
    return pd.DataFrame(rows, columns=["ocr", "truth", "solutions", "best3"])


def set_measures(answers: pd.DataFrame) -> pd.DataFrame:
    """The measures of `LABELS` as rows, for all words and by whether the OCR was right.

    ``answers`` has the columns ``ocr``, ``truth``, ``solutions`` and perhaps ``best3``.
    """

    def holds_truth(column: str, first: int | None = None) -> pd.Series:
        pairs = zip(answers["truth"], answers[column], strict=True)
        return pd.Series([truth in candidates[:first] for truth, candidates in pairs], dtype=bool)

    size, right = answers["solutions"].map(len).astype(int), holds_truth("solutions")
    kinds = {"single": size == 1, "set": size > 1}
    marks = {"words": size >= 0, "determinate": kinds["single"], "several": kinds["set"]}
    marks |= {f"{name}_right": right & kind for name, kind in kinds.items()}
    marks["score"] = right / size.clip(lower=1)
    if "best3" in answers:
        peers = {"viterbi_right": holds_truth("best3", 1), "best3_right": holds_truth("best3")}
        marks |= peers
        marks |= {f"{n}_{p}": kind & peer for n, kind in kinds.items() for p, peer in peers.items()}
        marks["best3_score"] = peers["best3_right"] / answers["best3"].map(len).clip(lower=1)
    frame, ocr_right = pd.DataFrame(marks, dtype=float), answers["ocr"] == answers["truth"]
    groups = {"total": frame, "ocr_right": frame[ocr_right], "ocr_wrong": frame[~ocr_right]}
    table = pd.DataFrame({name: group.sum() for name, group in groups.items()})
    for name, (part, whole) in SHARES.items():
        table.loc[name] = table.loc[part] / table.loc[whole]
    return table.loc[[name for name in LABELS if name in table.index]]


def cell(measure: str, value: float) -> str:
    """One figure as the tables show it."""
    if pd.isna(value):
        return "-"
    if measure in SHARES:
        return f"{value:.1%}"
    return f"{value:.2f}" if measure.endswith("score") else f"{value:,.0f}"
