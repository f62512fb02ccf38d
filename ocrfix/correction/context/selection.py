"""Which of a model's sources and rules to use for one document."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from ocrfix.correction.context.channel import Channel, channel_of
from ocrfix.correction.context.knowledge import Knowledge, Library, study
from ocrfix.model.context.characters import Symbols
from ocrfix.model.context.model import SEEN, TYPED, ContextModel, Ranker
from ocrfix.model.context.rules import Rules, lookalike_rules
from ocrfix.model.context.tally import Tally
from ocrfix.model.context.wordlists import language_code, language_source, lexicon_source

LEXICON, ADDED_LIST = "lexicon", "word list of the language"
"""The roles of sources that are given at correction time."""

_MOST_SEEN = 0.7
"""A document that is more than this share of what the model adapted to would be counted twice."""


@dataclass(frozen=True)
class Selection:
    """What to correct a document with.

    Attributes
    ----------
    searched, weighed, fitted
        What is known for finding readings; that without the lexicon; and that without a word list
        which the ranker was not fitted with. They are one object where nothing is left out.
    unfit
        The roles of the sources that do not fit the document.
    """

    searched: Knowledge
    weighed: Knowledge
    fitted: Knowledge
    channel: Channel
    ranker: Ranker | None
    lexicon: Tally | None
    unfit: list[str]


class Selector:
    """A model's sources with the user's, prepared once in each combination that is needed."""

    def __init__(
        self, model: ContextModel | None, language: str | None, lexicon: Iterable[str]
    ) -> None:
        self._model, self._sources = model, dict(model.sources) if model else {}
        if language and not (model and model.language == language_code(language)):
            self._sources[ADDED_LIST] = language_source(language)
        if listed := lexicon_source(lexicon):
            self._sources[LEXICON] = listed
        self._libraries: dict[tuple[str, ...], Library] = {}
        self._channels: dict[tuple[bool, bool], Channel] = {}

    def select(self, symbols: Symbols) -> Selection:
        @cache
        def knowing(*roles: str) -> Knowledge:
            return study(self._library(roles), symbols)

        everything, lexicon = knowing(*self._sources), self._sources.get(LEXICON)
        judged = {role: source for role, source in self._sources.items() if role != LEXICON}
        unfit = [role for role, source in judged.items() if not source.fits(everything.words.key)]
        left_out = [*unfit, SEEN] if everything.seen_share > _MOST_SEEN else unfit
        ranker = self._model.ranker if self._model and TYPED not in unfit else None
        searched = [role for role in self._sources if role not in left_out]
        weighed = [role for role in searched if role != LEXICON]
        fitted = [role for role in weighed if not (ranker and role == ADDED_LIST)]
        channel = self._channel(counted=TYPED not in unfit, adapted=SEEN not in unfit)
        known = knowing(*searched), knowing(*weighed), knowing(*fitted)
        return Selection(*known, channel, ranker, lexicon.tally if lexicon else None, unfit)

    def _library(self, roles: tuple[str, ...]) -> Library:
        if roles not in self._libraries:
            clean = [self._sources[role] for role in roles if role != SEEN]
            self._libraries[roles] = Library(clean, self._sources[SEEN] if SEEN in roles else None)
        return self._libraries[roles]

    def _channel(self, counted: bool, adapted: bool) -> Channel:
        if (counted, adapted) not in self._channels:
            self._channels[counted, adapted] = channel_of(self._rules(counted, adapted))
        return self._channels[counted, adapted]

    def _rules(self, counted: bool, adapted: bool) -> Rules:
        if self._model and counted:
            return self._model.adapted_rules if adapted else self._model.rules
        return lookalike_rules()
