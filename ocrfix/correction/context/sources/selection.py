"""Which of a model's sources and confusions to use for one document."""

from collections.abc import Iterable, Sequence

from ocrfix.correction.context.readings.collation import Collation, is_mostly_covered
from ocrfix.correction.context.section import DEFAULT_S, Section
from ocrfix.correction.context.sources.channel import Channel
from ocrfix.correction.context.sources.language import (
    Languages,
    SourceSet,
    count_document,
    new_words,
)
from ocrfix.model.confusions import lookalike_table
from ocrfix.model.context import FUSED, ROLE_NAMES, TYPED, UNCORRECTED, ContextModel
from ocrfix.model.wordlists import language_code, language_source, lexicon_source
from ocrfix.text.stream import Stream
from ocrfix.text.words import words_in

LEXICON, ADDED_LIST = "lexicon", "added_list"
"""The roles of the sources that --lexicon and --language add to a model's."""
_NAMES = ROLE_NAMES | {
    ADDED_LIST: "word list of the language",
    UNCORRECTED: "other documents that were learned from",
}

_MOST_COUNTED = 0.7
"""A document that makes up more than this share of the uncorrected ones is judged without them."""


class Selector:
    """A model's sources with the user's, prepared once in each combination that is needed."""

    def __init__(
        self, model: ContextModel | None, language: str | None = None, lexicon: Iterable[str] = ()
    ) -> None:
        self._model, self._sources = model, dict(model.sources) if model else {}
        if language and not (model and model.language == language_code(language)):
            self._sources[ADDED_LIST] = language_source(language)
        if listed := lexicon_source(lexicon):
            self._sources[LEXICON] = listed
        self._sets: dict[tuple[str, ...], SourceSet] = {}
        self._channels: dict[tuple[bool, bool], Channel] = {}

    def section(
        self,
        stream: Stream,
        s: float = DEFAULT_S,
        margin: float = 0.0,
        collations: Sequence[Collation] = (),
    ) -> Section:
        """Count the text once, and choose what to correct it with."""
        model, sources = self._model, self._sources
        words = words_in(stream.symbols, self._set(sources).clean_count, own=True)
        unfit = tuple(r for r in sources if r != LEXICON and not sources[r].fits(words.key))
        # The fused text may hold this very page, and its readings say more than a ranker can.
        aside = (*unfit, FUSED) if is_mostly_covered(collations) else unfit
        roles, new = [role for role in sources if role not in aside], None
        truth = FUSED if FUSED in sources else TYPED
        ranker = model.ranker if model and truth not in aside else None
        if UNCORRECTED in roles:
            new = new_words(words, sources[UNCORRECTED])
            if (len(new) - new.sum()) / sources[UNCORRECTED].size > _MOST_COUNTED:
                roles, new = [role for role in roles if role != UNCORRECTED], None
        left_out = (), (LEXICON,), (LEXICON, ADDED_LIST) if ranker else (LEXICON,)
        sets = [self._set(role for role in roles if role not in out) for out in left_out]
        languages = Languages.of(sets, words, count_document(stream.symbols, words, new))
        channel = self._channel(counted=truth not in unfit, adapted=UNCORRECTED not in unfit)
        lexicon = sources[LEXICON].counts if LEXICON in sources else None
        reviewed = model.reviewed if model and not model.reviewed.is_empty else None
        learned = model.readings if model and UNCORRECTED not in unfit else None
        return Section(
            stream,
            languages,
            channel,
            ranker,
            lexicon,
            reviewed,
            unfit,
            s,
            margin,
            learned,
            collations,
        )

    def _set(self, roles: Iterable[str]) -> SourceSet:
        if (key := tuple(roles)) not in self._sets:
            clean = {role: self._sources[role] for role in key}
            uncorrected = clean.pop(UNCORRECTED, None)
            self._sets[key] = SourceSet(list(clean.values()), uncorrected)
        return self._sets[key]

    def _channel(self, counted: bool, adapted: bool) -> Channel:
        if (counted, adapted) not in self._channels:
            if self._model and counted:
                table = self._model.adapted_confusions if adapted else self._model.confusions
            else:
                table = lookalike_table()
            self._channels[counted, adapted] = Channel(table)
        return self._channels[counted, adapted]


def misfit_notices(section: Section) -> list[str]:
    names = " and the ".join(_NAMES[role] for role in section.unfit)
    reason = "the document lacks the commonest words there, so it may be in another language"
    return [f"the {names} went unused: {reason}"] if names else []
