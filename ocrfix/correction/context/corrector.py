"""The context corrector: lines in, edits out."""

import unicodedata
from collections.abc import Iterable, Sequence

import numpy as np

from ocrfix.correction.context.analysis import analyse
from ocrfix.correction.context.decision import DEFAULT_S, decide, imprecision
from ocrfix.correction.context.judging import Judge
from ocrfix.correction.context.knowledge import Knowledge, Library, study
from ocrfix.correction.context.reporting import edits_for
from ocrfix.edits import Edit, Line, Verdict
from ocrfix.errors import ModelError, UsageError
from ocrfix.model.context.characters import describe
from ocrfix.model.context.model import LIST, SEEN, TYPED, ContextModel
from ocrfix.model.context.rules import confusions_of, lookalike_rules
from ocrfix.model.context.stream import SEALED, Stream, stream_of
from ocrfix.model.context.tally import Tally
from ocrfix.model.context.wordlists import language_source, lexicon_source

LEXICON = "lexicon"

LEAST_SCORE = 0.7
"""A reading that is less likely than this to be right fits the model too badly to be trusted."""

MISFIT_CAUTION = 1.5
"""The extra log odds that a change needs in a document that the model does not fit."""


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
            self._sources[LIST] = language_source(language)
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
            knowledge, unfit = self._study(section)
            edits += self._edits(section, knowledge, unfit)
            if unfit:
                notices[_misfit_notice(unfit)] = None
        return Verdict(edits, tuple(notices))

    def _study(self, stream: Stream) -> tuple[Knowledge, list[str]]:
        """Study a document with the sources that fit it, and name the roles of the others."""
        knowledge = study(self._library(self._sources), stream.symbols)
        unfit = [
            role
            for role, source in self._sources.items()
            if role != LEXICON and not source.fits(knowledge.words.key)
        ]
        # A document that is most of what the model adapted to would be counted twice.
        spent = [SEEN] if knowledge.seen_share > 0.7 else []
        if unfit or spent:
            roles = [role for role in self._sources if role not in unfit + spent]
            knowledge = study(self._library(roles), stream.symbols)
        return knowledge, unfit

    def _library(self, roles: Iterable[str]) -> Library:
        key = tuple(roles)
        if key not in self._libraries:
            clean = [self._sources[role] for role in key if role != SEEN]
            self._libraries[key] = Library(clean, self._sources[SEEN] if SEEN in key else None)
        return self._libraries[key]

    def _edits(self, stream: Stream, knowledge: Knowledge, unfit: list[str]) -> Iterable[Edit]:
        rules, ranker = self._lookalikes, None
        if self._model and TYPED not in unfit:
            rules = self._model.rules if SEEN in unfit else self._model.adapted_rules
            ranker = self._model.ranker
        analysis = analyse(stream, knowledge, rules)
        caution = MISFIT_CAUTION if unfit and not knowledge.library.clean else 0.0
        judge = Judge(analysis, ranker)
        try:
            probability = judge.probabilities(self._decisions, caution)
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
