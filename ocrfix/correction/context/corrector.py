"""The context corrector: lines in, edits out."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from ocrfix.correction.context import guards
from ocrfix.correction.context.analysis import Analysis, weigh
from ocrfix.correction.context.decision import DEFAULT_S, decide, imprecision
from ocrfix.correction.context.guide import guide_of
from ocrfix.correction.context.judging import Judge
from ocrfix.correction.context.proposals import propose
from ocrfix.correction.context.reporting import edits_for
from ocrfix.correction.context.selection import Selection, Selector
from ocrfix.edits import Edit, Line, Verdict
from ocrfix.errors import UsageError
from ocrfix.limits import MAX_WORD_CHARACTERS
from ocrfix.model.context.model import SEEN, ContextModel
from ocrfix.model.context.stream import SEALED, Stream, stream_of
from ocrfix.model.context.tally import Floats, Tally

LEAST_SCORE = 0.7
"""A reading that is less likely than this to be right fits the model too badly to be trusted."""

_MISFIT_CAUTION = 1.5
"""The extra log odds that a change needs in a document that the model does not fit."""
_ADDED_LIST_WEIGHT = 0.5
"""How much a ranker heeds a word list that it was not fitted with."""
_GROUP = 100_000
"""Short documents are corrected side by side, up to about this many symbols."""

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
        self._s, self._margin = s, margin
        self._selector = Selector(model, language, lexicon)
        self._protected = guards.protected_forms(protect)
        self._decisions = model.decisions if model else Tally.of(np.zeros(0, np.uint64))

    def correct(self, lines: Sequence[Line]) -> Verdict:
        return self.correct_each([lines])[0]

    def correct_each(self, documents: Sequence[Sequence[Line]]) -> list[Verdict]:
        """Judge each document by itself, as `correct` does, but sooner if they are short."""
        streams = [stream_of(lines) for lines in documents]
        for stream in streams:
            guards.seal(stream, self._protected)
        edits: list[list[Edit]] = [[] for _ in streams]
        notices = [[_UNSPACED_NOTICE] if _is_unspaced(stream) else [] for stream in streams]
        for owners, sections in _groups(streams):
            for k, verdict in zip(owners, self._correct_sections(sections), strict=True):
                edits[k] += verdict.edits
                notices[k] += [notice for notice in verdict.notices if notice not in notices[k]]
        return list(map(Verdict, edits, map(tuple, notices)))

    def _correct_sections(self, sections: list[Stream]) -> list[Verdict]:
        """Take all through one step before the next, while its code and tables are in the cache."""
        selections = [self._selector.select(section.symbols) for section in sections]
        guides = [guide_of(selection.searched) for selection in selections]
        found = [
            propose(section, guide, selection.channel)
            for section, guide, selection in zip(sections, guides, selections, strict=True)
        ]
        analyses = [
            weigh(section, selection.fitted, selection.channel, readings)
            for section, selection, readings in zip(sections, selections, found, strict=True)
        ]
        judged = list(map(self._judge, analyses, selections))
        return [
            Verdict(list(edits), (_misfit_notice(selection.unfit),) if selection.unfit else ())
            for edits, selection in zip(judged, selections, strict=True)
        ]

    def _judge(self, analysis: Analysis, selection: Selection) -> Iterable[Edit]:
        judge, stream = Judge(analysis, selection.ranker), analysis.stream
        probability = judge.probabilities(self._decisions, _outside_evidence(analysis, selection))
        decision = decide(analysis, probability, imprecision(analysis, self._s) + self._margin)
        score = judge.scores(decision)
        judged = stream.freedom[stream.starts[analysis.readings.first[decision.standing]]] != SEALED
        doubtful = judged & (decision.contested | (score < LEAST_SCORE))
        return edits_for(analysis, decision, score, doubtful)


def _groups(streams: Sequence[Stream]) -> Iterator[tuple[list[int], list[Stream]]]:
    """Runs of sections that take little memory together, with the number of each one's stream."""
    owners: list[int] = []
    sections: list[Stream] = []
    size = 0
    for k, stream in enumerate(streams):
        for section in stream.sections():
            owners.append(k)
            sections.append(section)
            size += len(section.symbols)
            if size >= _GROUP:
                yield owners, sections
                owners, sections, size = [], [], 0
    if sections:
        yield owners, sections


def _is_unspaced(stream: Stream) -> bool:
    unjudged = sum(stream.starts[token + 1] - stream.starts[token] for token in stream.overlong)
    return bool(2 * unjudged > len(stream.symbols))


def _outside_evidence(analysis: Analysis, selection: Selection) -> Floats:
    """The log odds that are added last, since a ranker must see only what it was fitted on."""
    log_odds = -guards.caution(analysis)
    if selection.lexicon:
        log_odds += guards.lexicon_evidence(analysis, selection.lexicon)
    if selection.weighed is not selection.fitted:
        fuller = weigh(analysis.stream, selection.weighed, analysis.channel, analysis.readings)
        log_odds += _ADDED_LIST_WEIGHT * (fuller.adapted.log_odds - analysis.adapted.log_odds)
    if selection.unfit and not analysis.knowledge.library.clean:
        log_odds -= _MISFIT_CAUTION
    return log_odds


def _misfit_notice(roles: list[str]) -> str:
    names = ["other documents that were learned from" if role == SEEN else role for role in roles]
    return (
        f"the {' and the '.join(names)} went unused: the document lacks the commonest words "
        "there, so it may be in another language"
    )
