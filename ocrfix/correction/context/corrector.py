"""The context corrector: lines in, edits out."""

import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np

from ocrfix.correction.context.analysis import Analysis, find_readings, weigh
from ocrfix.correction.context.decision import DEFAULT_S, decide, imprecision
from ocrfix.correction.context.judging import Judge
from ocrfix.correction.context.knowledge import Knowledge, Library, study
from ocrfix.correction.context.reporting import edits_for
from ocrfix.correction.context.spans import sums_by
from ocrfix.edits import Edit, Line, Verdict
from ocrfix.errors import ModelError, UsageError
from ocrfix.model.context.characters import describe
from ocrfix.model.context.model import SEEN, TYPED, ContextModel
from ocrfix.model.context.rules import confusions_of, lookalike_rules
from ocrfix.model.context.stream import SEALED, Stream, stream_of
from ocrfix.model.context.tally import Floats, Tally
from ocrfix.model.context.wordlists import language_source, lexicon_source
from ocrfix.model.context.words import words_in

LEXICON, ADDED_LIST = "lexicon", "word list of the language"
"""The roles of sources that are given at correction time."""

LEAST_SCORE = 0.7
"""A reading that is less likely than this to be right fits the model too badly to be trusted."""

_MISFIT_CAUTION = 1.5
"""The extra log odds that a change needs in a document that the model does not fit."""
_TO_LEXICON, _FROM_LEXICON = 3.0, 5.0
"""The log odds for a change that makes a word of the lexicon, and against one that loses one."""
_ADDED_LIST_WEIGHT = 0.5
"""How much a ranker heeds a word list that it was not fitted with."""


class ContextCorrector:
    """Corrects any number of documents with one model, or with none.

    Parameters
    ----------
    s
        The imprecision. More means fewer changes, and infinity none.
    language
        A code of wordfreq's, whose word list becomes one more source.
    lexicon, protect
        Words to count as known, and words never to change.
    margin
        Log odds that every change needs beyond its bound, to compare the two ways of being careful.
    """

    def __init__(
        self,
        model: ContextModel | None,
        *,
        s: float = DEFAULT_S,
        language: str | None = None,
        lexicon: Iterable[str] = (),
        protect: Iterable[str] = (),
        margin: float = 0.0,
    ) -> None:
        if not s >= 0:
            raise UsageError(f"-s must be 0 or more, not {s}")
        self._s, self._margin, self._model = s, margin, model
        self._sources = dict(model.sources) if model else {}
        if language and not (model and model.language == language):
            self._sources[ADDED_LIST] = language_source(language)
        if listed := lexicon_source(lexicon):
            self._sources[LEXICON] = listed
        self._protected = {_bare(word) for entry in protect for word in entry.split()}
        self._libraries: dict[tuple[str, ...], Library] = {}
        self._lookalikes = lookalike_rules()
        self._decisions = model.decisions if model else Tally.of(np.zeros(0, np.uint64))
        for rules in (model.rules, model.adapted_rules) if model else ():
            describe("".join(printed + read for printed, read in confusions_of(rules)))

    def correct(self, lines: Sequence[Line]) -> Verdict:
        stream = stream_of(lines)
        if self._protected:
            tokens = stream.text.split(" ")[:-1]
            stream.seal([k for k, token in enumerate(tokens) if self._is_protected(token)])
        edits: list[Edit] = []
        notices: dict[str, None] = {}
        for section in stream.sections():
            section_edits, unfit = self._correct(section)
            edits += section_edits
            if unfit:
                notices[_misfit_notice(unfit)] = None
        return Verdict(edits, tuple(notices))

    def _correct(self, stream: Stream) -> tuple[Iterable[Edit], list[str]]:
        """The edits for one section, and the roles of the sources that do not fit it."""

        @cache
        def knowing(*roles: str) -> Knowledge:
            return study(self._library(roles), stream.symbols)

        everything = knowing(*self._sources)
        judged = {role: source for role, source in self._sources.items() if role != LEXICON}
        unfit = [role for role, source in judged.items() if not source.fits(everything.words.key)]
        # A document that is most of what the model adapted to would be counted twice.
        spent = [SEEN] if everything.seen_share > 0.7 else []
        searched = [role for role in self._sources if role not in unfit + spent]
        rules, ranker = self._lookalikes, None
        if self._model and TYPED not in unfit:
            rules = self._model.rules if SEEN in unfit else self._model.adapted_rules
            ranker = self._model.ranker
        readings = find_readings(stream, knowing(*searched), rules)

        # A ranker must see the evidence that it was fitted on, so the rest is added afterwards.
        weighed = [role for role in searched if role != LEXICON]
        fitted = [role for role in weighed if not (ranker and role == ADDED_LIST)]
        analysis = weigh(stream, knowing(*fitted), rules, readings)
        outside = self._from_lexicon(analysis)
        if fitted != weighed:
            fuller = weigh(stream, knowing(*weighed), rules, readings)
            outside += _ADDED_LIST_WEIGHT * (fuller.adapted.log_odds - analysis.adapted.log_odds)
        if unfit and not analysis.knowledge.library.clean:
            outside -= _MISFIT_CAUTION
        return self._edits(Judge(analysis, ranker), outside), unfit

    def _library(self, roles: Iterable[str]) -> Library:
        key = tuple(roles)
        if key not in self._libraries:
            clean = [self._sources[role] for role in key if role != SEEN]
            self._libraries[key] = Library(clean, self._sources[SEEN] if SEEN in key else None)
        return self._libraries[key]

    def _from_lexicon(self, analysis: Analysis) -> Floats:
        readings = analysis.readings
        if LEXICON not in self._sources:
            return np.zeros(readings.n_candidates)
        words = words_in(readings.symbols, analysis.knowledge.count)
        owner = np.searchsorted(readings.bounds, words.start, "right") - 1
        listed = self._sources[LEXICON].tally[words.key] > 0
        # Shares of letters, so that splitting a word gains no more than mending it.
        letters = (words.end - words.start).astype(float)
        share = sums_by(owner, letters * listed, len(readings))
        share /= np.maximum(sums_by(owner, letters, len(readings)), 1)
        gain = (share - share[readings.original])[readings.candidates]
        return gain * np.where(gain > 0, _TO_LEXICON, _FROM_LEXICON)

    def _edits(self, judge: Judge, outside: Floats) -> Iterable[Edit]:
        analysis, stream = judge.analysis, judge.analysis.stream
        try:
            probability = judge.probabilities(self._decisions, outside)
            decision = decide(analysis, probability, imprecision(analysis, self._s) + self._margin)
            score = judge.scores(decision)
        except KeyError as name:
            raise ModelError(f"the model's ranker uses an unknown feature, {name}") from None
        judged = stream.freedom[stream.starts[analysis.readings.first[decision.standing]]] != SEALED
        return edits_for(
            analysis, decision, score, judged & (decision.contested | (score < LEAST_SCORE))
        )

    def _is_protected(self, token: str) -> bool:
        """Whether a token is a protected word, or holds one beside a hyphen or an apostrophe."""
        parts = "".join(c if c.isalnum() else " " for c in token.replace("\x01", "")).split()
        return any(_bare(part) in self._protected for part in (token, *parts))


def _bare(word: str) -> str:
    """A word without its case, signs and hyphens. One that is all signs is itself."""
    word = unicodedata.normalize("NFKC", word).casefold()
    return "".join(filter(str.isalnum, word)) or word


def _misfit_notice(roles: list[str]) -> str:
    return (
        f"the {' and the '.join(roles)} went unused: the text lacks their commonest words, "
        "so it may be in another language"
    )
