"""The result of an evaluation, as values, as JSON and as text."""

import json
from dataclasses import dataclass
from typing import Any

import pandas as pd

from ocrfix.evaluation.columns import as_text
from ocrfix.evaluation.sets import LABELS, cell


@dataclass(frozen=True)
class Evaluation:
    """The result of `evaluate`. ``str()`` gives the tables that the command prints.

    Attributes
    ----------
    errors
        Error rates, as fractions, and counts of words.
    sets
        The dissertation's measures as rows; columns ``total``, ``ocr_right`` and ``ocr_wrong``.
    confusions
        The commonest, with the columns ``truth``, ``ocr``, ``before`` and ``after``.
    changes
        A row for each word that was fixed or broken, with the columns ``result`` (which of the
        two), ``document``, ``line``, ``ocr``, ``text`` and ``truth``.
    method
        The corrector's method, or ``None`` for an output that was already delivered.
    """

    errors: dict[str, float]
    sets: pd.DataFrame
    confusions: pd.DataFrame
    changes: pd.DataFrame
    method: str | None
    notices: tuple[str, ...]

    def to_dict(self, *, changes: bool = False) -> dict[str, Any]:
        """Plain values, ready for JSON, and on request the ``changes``."""
        tables = {
            "sets": json.loads(self.sets.to_json(orient="index")),  # NaN becomes null.
            "confusions": self.confusions.to_dict("records"),
        }
        if changes:
            tables["changes"] = self.changes.to_dict("records")
        return self.errors | tables

    def to_text(self, *, sets: bool = False, changes: bool = False) -> str:
        """The plain figures, with the ``sets`` on request or for the dissertation's methods."""
        parts = [self._rates(), self._words()]
        if sets or self.method not in (None, "context"):
            parts.append(self._sets())
        if len(self.confusions):
            parts.append(self._confusions())
        if changes and len(self.changes):
            parts.append(self._changes())
        return "\n\n".join(parts)

    def __str__(self) -> str:
        return self.to_text()

    def _rates(self) -> str:
        n = self.errors
        rows = [
            ["", "before", "after"],
            ["character error rate", f"{n['cer_before']:.2%}", f"{n['cer_after']:.2%}"],
            ["word error rate", f"{n['wer_before']:.2%}", f"{n['wer_after']:.2%}"],
            [f"words right, of {n['words']:,}", f"{n['right_before']:,}", f"{n['right_after']:,}"],
        ]
        return as_text(rows)

    def _words(self) -> str:
        n = self.errors
        text = f"Words fixed: {n['fixed']:,}; broken: {n['broken']:,}; "
        if self.method:
            text += f"doubtful: {n['doubtful']:,}, which hold {n['caught']:,} of the "
        text += f"{n['still_wrong']:,} still wrong."
        before, after = n["character_errors_before"], n["character_errors_after"]
        if before and before != after:
            verb = "removed" if after < before else "added"
            share = f"{abs(before - after) / before:.1%}"
            text += f"\nCorrection {verb} {share} {'of' if after < before else 'to'} the "
            text += f"character errors: from {before:,} to {after:,}."
        return text

    def _sets(self) -> str:
        rows = [["", "total", "OCR right", "OCR wrong"]]
        for name, row in self.sets.iterrows():
            rows.append([LABELS[str(name)], *(cell(str(name), value) for value in row)])
        return as_text(rows)

    def _confusions(self) -> str:
        rows = [["truth", "read as", "before", "after"]]
        for truth, ocr, before, after in self.confusions.itertuples(index=False):
            rows.append([repr(truth), repr(ocr), f"{before:,}", f"{after:,}"])
        return as_text(rows, 2)

    def _changes(self) -> str:
        rows = [["", "where", "read as", "now", "truth"]]
        for result, document, line, *texts in self.changes.itertuples(index=False):
            rows.append([result, f"{document}:{line}", *texts])
        return as_text(rows, 5)
