"""The context corrector: lines in, edits out."""

from collections.abc import Iterable, Sequence

import numpy as np

from ocrfix.correction.context import guards
from ocrfix.correction.context.analysis import find_readings, weigh
from ocrfix.correction.context.decision import DEFAULT_S, decide, imprecision
from ocrfix.correction.context.judging import Judge
from ocrfix.correction.context.knowledge import Knowledge, Library, study
from ocrfix.correction.context.reporting import edits_for
from ocrfix.edits import Edit, Line, Verdict
from ocrfix.errors import UsageError
from ocrfix.limits import MAX_WORD_CHARACTERS
from ocrfix.model.context.characters import describe
from ocrfix.model.context.model import SEEN, TYPED, ContextModel
from ocrfix.model.context.rules import confusions_of, lookalike_rules
from ocrfix.model.context.stream import SEALED, Stream, stream_of
from ocrfix.model.context.tally import Floats, Tally
from ocrfix.model.context.wordlists import language_code, language_source, lexicon_source

LEXICON, ADDED_LIST = "lexicon", "word list of the language"
"""The roles of sources that are given at correction time."""

LEAST_SCORE = 0.7
"""A reading that is less likely than this to be right fits the model too badly to be trusted."""

_MISFIT_CAUTION = 1.5
"""The extra log odds that a change needs in a document that the model does not fit."""
_ADDED_LIST_WEIGHT = 0.5
"""How much a ranker heeds a word list that it was not fitted with."""


_UNSPACED_NOTICE = (
    f"most of the text was not judged: it runs on for more than {MAX_WORD_CHARACTERS} characters "
    "without a space or a line end"
)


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
        if language and not (model and model.language == language_code(language)):
            self._sources[ADDED_LIST] = language_source(language)
        if listed := lexicon_source(lexicon):
            self._sources[LEXICON] = listed
        self._protected = guards.protected_forms(protect)
        self._libraries: dict[tuple[str, ...], Library] = {}
        self._lookalikes = lookalike_rules()
        self._decisions = model.decisions if model else Tally.of(np.zeros(0, np.uint64))
        for rules in (model.rules, model.adapted_rules) if model else ():
            describe("".join(printed + read for printed, read in confusions_of(rules)))

    def correct(self, lines: Sequence[Line]) -> Verdict:
        stream = stream_of(lines)
        guards.seal(stream, self._protected)
        edits: list[Edit] = []
        notices: dict[str, None] = {}
        unjudged = sum(stream.starts[token + 1] - stream.starts[token] for token in stream.overlong)
        if 2 * unjudged > len(stream.symbols):
            notices[_UNSPACED_NOTICE] = None
        for section in stream.sections():
            section_edits, unfit = self._correct(section)
            edits += section_edits
            if unfit:
                notices[_misfit_notice(unfit)] = None
        return Verdict(edits, tuple(notices))

    def _correct(self, stream: Stream) -> tuple[Iterable[Edit], list[str]]:
        """The edits for one section, and the roles of the sources that do not fit it."""
        studied: dict[tuple[str, ...], Knowledge] = {}

        def knowing(*roles: str) -> Knowledge:
            if roles not in studied:
                studied[roles] = study(self._library(roles), stream.symbols)
            return studied[roles]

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
        outside = -guards.caution(analysis)
        if LEXICON in searched:
            outside += guards.lexicon_evidence(analysis, self._sources[LEXICON].tally)
        if fitted != weighed:
            fuller = weigh(stream, knowing(*weighed), rules, readings)
            outside += _ADDED_LIST_WEIGHT * (fuller.adapted.log_odds - analysis.adapted.log_odds)
        if unfit and not analysis.knowledge.library.clean:
            outside -= _MISFIT_CAUTION
        judge = Judge(analysis, ranker)
        probability = judge.probabilities(self._decisions, outside)
        return _edits(judge, probability, imprecision(analysis, self._s) + self._margin), unfit

    def _library(self, roles: Iterable[str]) -> Library:
        key = tuple(roles)
        if key not in self._libraries:
            clean = [self._sources[role] for role in key if role != SEEN]
            self._libraries[key] = Library(clean, self._sources[SEEN] if SEEN in key else None)
        return self._libraries[key]


def _edits(judge: Judge, probability: Floats, width: Floats) -> Iterable[Edit]:
    analysis, stream = judge.analysis, judge.analysis.stream
    decision = decide(analysis, probability, width)
    score = judge.scores(decision)
    judged = stream.freedom[stream.starts[analysis.readings.first[decision.standing]]] != SEALED
    doubtful = judged & (decision.contested | (score < LEAST_SCORE))
    return edits_for(analysis, decision, score, doubtful)


def _misfit_notice(roles: list[str]) -> str:
    return (
        f"the {' and the '.join(roles)} went unused: the document lacks the commonest words "
        "there, so it may be in another language"
    )
