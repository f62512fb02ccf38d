"""What the other readings say of each candidate."""

import numpy as np

from ocrfix.arrays import Floats, Records
from ocrfix.correction.context.readings import reliability
from ocrfix.correction.context.readings.confusions import Confusions, Fit
from ocrfix.correction.context.readings.consensus import (
    BelievedWords,
    Draft,
    draft_with,
    log_probabilities,
    ngrams_of,
)
from ocrfix.correction.context.readings.misreadings import HAS_IT, UNCOVERED, compare
from ocrfix.correction.context.readings.style import STYLE, note_style
from ocrfix.correction.context.score.kinds import kinds_of, summed
from ocrfix.correction.context.score.spelling import for_spelling
from ocrfix.correction.context.section import Section
from ocrfix.correction.context.spans import sum_over
from ocrfix.model.features import columns
from ocrfix.model.ngrams import Nodes

_WEIGHED = columns(
    has_it="the number of readings that have the candidate",
    trust="for each of those, the log of the disputes that it wins over those that it loses",
    repeated="log chance that the readings which have the error as read would repeat it",
    own_misreadings="log probability of the misreadings that the document would have made",
    other_misreadings="gain in the log probability of those of the other engines",
    fused="gain in log probability under the character model of the fused text",
    clean="the same under the clean character models",
    words="gain in the log probability of its words, by the clean sources and the fused text",
    pairs="the term of this name",
    shape="the term of this name",
    language="the built-in log odds without the misreadings: all that speaks for it as language",
    spelling="the log odds against undoing the printer's spelling",
    modernised="1 if it may be a spelling, and only readings that modernise have it",
    adjusted="what the ranker and the adjustments added to the built-in log odds",
    bias="1",
)
EVIDENCE = np.dtype(_WEIGHED.descr + STYLE.descr)

_MOST_ADJUSTED, _KNOWN_SPELLING = 8.0, -3.5


class Evidence:
    """The ``EVIDENCE`` of one section, whose columns in part depend on what is believed so far."""

    def __init__(self, section: Section, alone: Floats) -> None:
        """``alone`` holds the log odds of each candidate by the document alone."""
        self._section, candidates = section, section.candidates
        self._original = candidates.original[candidates.proposed]
        self._mended_alone = section.probability > 0.5
        self.comparison = comparison = compare(section)
        self._confusions, self._words = Confusions(section), BelievedWords(section)
        self.fluency = reliability.fluency(section, self._words.is_known)
        self.independence = reliability.independence(section)[:, None]
        self.repeats, repeats = reliability.repeats_errors(section)
        asked = np.zeros(len(candidates.first), np.bool_)
        asked[candidates.proposed] = disputed = comparison.disputed.any(axis=0)
        asked[self._original[disputed]] = True
        self._rows = np.flatnonzero(asked)
        self.columns = rows = np.zeros(candidates.n_candidates, EVIDENCE)
        self._has = (comparison.stance == HAS_IT) * self.independence
        note_style(section, rows, self._words.is_known)
        rows["has_it"], rows["bias"] = self._has.sum(axis=0), 1
        shared = (comparison.shared >= 0) * self.independence
        rows["repeated"] = (shared * np.log(repeats)).sum(axis=0)
        covering = (comparison.stance != UNCOVERED) * self.independence
        self.if_agreed = (covering * np.log(repeats)).sum(axis=0)
        """What ``repeated`` would be if every reading had the text as read."""
        rows["clean"] = self._gain(section.measures["clean"]) * bool(section.language.sources.clean)
        rows["pairs"], rows["shape"] = section.terms["pairs"], section.terms["shape"]
        rows["language"], rows["spelling"] = section.estimate.rest, for_spelling(section)
        is_known = rows["spelling"] < _KNOWN_SPELLING
        may_be = is_known | (rows["unlike"] + summed(section, kinds_of(section).accent) > 0)
        modernising = reliability.modernising(section, is_known)[:, None]
        having = comparison.stance == HAS_IT
        least = np.where(having, modernising, 1.0).min(axis=0)
        rows["modernised"] = may_be * having.any(axis=0) * least
        adjusted = alone - np.minimum(section.estimate.log_odds, alone.max(initial=0))
        rows["adjusted"] = np.clip(adjusted, -_MOST_ADJUSTED, _MOST_ADJUSTED)
        self.fit: Fit
        self.won: Floats
        self.ngrams: Nodes

    def start(self, ngrams: Nodes | None) -> None:
        """Without a model of the fused text, count all readings alike.

        The agreed text alone would lack whatever one engine always misreads, such as a long s.
        """
        candidates, has = self._section.candidates, self.comparison.stance == HAS_IT
        draft = draft_with(candidates, np.zeros(candidates.n_candidates, np.bool_))
        versions = self._mended_alone, *has
        texts = [draft.symbols, *(draft_with(candidates, taken).symbols for taken in versions)]
        self._confusions.use_text(text := np.concatenate(texts), len(texts))
        self._use(draft, ngrams_of(text) if ngrams is None else ngrams)

    def redraft(self, posterior: Floats, *, recount: bool) -> None:
        """Take the likely candidates as context and, with ``recount``, as the fused text."""
        draft = draft_with(self._section.candidates, posterior > 0.5)
        if recount:
            self._confusions.use_text(draft.symbols)
        self._use(draft, ngrams_of(draft.symbols) if recount else self.ngrams)

    def believe(self, posterior: Floats) -> Records:
        """Count confusions, words and disputes won by these probabilities of the candidates."""
        candidates, rows = self._section.candidates, self.columns
        as_read = np.maximum(1 - sum_over(posterior, *candidates.spans, candidates.n_tokens), 0)
        self.fit = self._confusions.fit(posterior, as_read)
        engines = self.independence * (1 - self.fluency[:, None])
        rows["own_misreadings"] = self.fit.gain[0]
        rows["other_misreadings"] = (engines * self.fit.gain[1:]).sum(axis=0)
        rows["words"] = self._gain(self._words.log_probabilities(posterior, as_read))
        self.won, lost = reliability.disputes_won(self._section, posterior)
        rows["trust"] = (self._has * np.log((self.won + 5) / (lost + 5))[:, None]).sum(axis=0)
        return rows

    def _use(self, draft: Draft, ngrams: Nodes) -> None:
        self.ngrams = ngrams
        found = log_probabilities(ngrams, self._section.candidates, draft, self._rows)
        self.columns["fused"] = self._gain(found)

    def _gain(self, of_rows: Floats) -> Floats:
        return of_rows[self._section.candidates.proposed] - of_rows[self._original]
