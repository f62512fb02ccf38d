"""The texts that a model is to be counted from, for both correctors."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from ocrfix.corpus.tables import Confusions, in_both_cases
from ocrfix.edits import Line, Reading
from ocrfix.model.file import Arrays, Model
from ocrfix.model.letters import LetterCounts
from ocrfix.text.alignment import Passage
from ocrfix.training.letters import count_emissions, count_texts


@dataclass
class TrainingData:
    """``readings[k]`` are the other readings of ``documents[k]``; the last ones may have none."""

    pairs: list[Passage] = field(default_factory=list)
    corpus: list[str] = field(default_factory=list)
    documents: list[Sequence[Line]] = field(default_factory=list)
    reviewed: list[tuple[str, str]] = field(default_factory=list)
    confusions: Confusions = field(default_factory=dict)
    forbidden: set[str] = field(default_factory=set)
    language: str | None = None
    readings: list[Sequence[Reading]] = field(default_factory=list)
    all_compared: bool = False  # Every page that the model will meet has other readings.

    def add_document(self, lines: Sequence[Line], readings: Sequence[Reading] = ()) -> None:
        if readings:
            self.readings += [()] * (len(self.documents) - len(self.readings)) + [readings]
        self.documents.append(lines)

    def count(self, base: Model | None = None) -> Model:
        """The model of these texts, added to ``base``."""
        pairs = [(passage.ocr, passage.truth) for passage in self.pairs]
        letters = count_texts([*self.corpus, *(truth for _, truth in pairs + self.reviewed)])
        if self.confusions:
            counted = letters if letters.marginal or not base else base.letters
            letters += LetterCounts(emission=counted.expected_emissions(self.confusions))
        letters += count_emissions(pairs) + LetterCounts(forbidden=frozenset(self.forbidden))
        if base:
            letters += base.letters
        return Model(letters, partial(self._context, base))

    def _context(self, base: Model | None) -> Arrays:
        from ocrfix.training.context import train_context

        return train_context(
            pairs=self.pairs,
            corpus=self.corpus,
            documents=self.documents,
            confusions=in_both_cases(self.confusions) or None,
            language=self.language,
            base=base.material if base else None,
            reviewed=self.reviewed,
            readings=self.readings,
            all_compared=self.all_compared,
        ).to_arrays()
