"""Which of a model's sources and confusions to use for one document."""

from collections.abc import Iterable, Mapping, Sequence

from ocrfix.correction.context.profile.known import Known
from ocrfix.correction.context.profile.learning import learn_profile
from ocrfix.correction.context.profile.tokens import (
    Profiled,
    by_own_profile,
    by_stored_profile,
    is_served_by,
)
from ocrfix.correction.context.readings.collation import Collation, is_mostly_covered
from ocrfix.correction.context.section import DEFAULT_S, Section
from ocrfix.correction.context.sources.channel import Channel
from ocrfix.correction.context.sources.language import (
    Languages,
    SourceSet,
    count_document,
    new_words,
)
from ocrfix.model.confusions import Confusion, lookalike_table
from ocrfix.model.context import FUSED, ROLE_NAMES, TYPED, UNCORRECTED, ContextModel
from ocrfix.model.languages import known_language
from ocrfix.model.profile import Profile
from ocrfix.model.vocabulary import Vocabulary
from ocrfix.model.wordlists import language_source, lexicon_source
from ocrfix.text.characters import Symbols
from ocrfix.text.stream import Stream
from ocrfix.text.words import Words, words_in

LEXICON, ADDED_LIST = "lexicon", "added_list"
"""The roles of the sources that --lexicon and --language add to a model's."""
_NAMES = ROLE_NAMES | {
    ADDED_LIST: "word list of the language",
    UNCORRECTED: "other documents that were learned from",
}

_MOST_COUNTED = 0.7
"""A document that makes up more than this share of the uncorrected ones is judged without them."""
_LEAST_LISTED = 20_000
"""A clean text of fewer words lacks too many for the profile to suspect a form that it lacks."""


class Selector:
    """A model's sources with the user's, prepared once in each combination that is needed."""

    def __init__(
        self, model: ContextModel | None, language: str | None = None, lexicon: Iterable[str] = ()
    ) -> None:
        self._model, self._sources = model, dict(model.sources) if model else {}
        if language and not (model and model.language == known_language(language)):
            self._sources[ADDED_LIST] = language_source(language)
        if listed := lexicon_source(lexicon):
            self._sources[LEXICON] = listed
        self._sets: dict[tuple[str, ...], SourceSet] = {}
        self._known: dict[tuple[str, ...], Known] = {}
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
        words = self._words(stream.symbols)
        unfit = self._unfit(words)
        # The fused text may hold this very page, and its readings say more than a ranker can.
        aside = (*unfit, FUSED) if is_mostly_covered(collations) else unfit
        roles, new = [role for role in sources if role not in aside], None
        truth = FUSED if FUSED in sources else TYPED
        ranker = model.ranker if model and truth not in aside else None
        profiled = None if ranker else self._profiled(stream, unfit)
        draft, drafted = stream.symbols, words
        if profiled and profiled.mended.any():
            draft, drafted = profiled.draft, self._words(profiled.draft)
        if UNCORRECTED in roles:
            new = new_words(drafted, sources[UNCORRECTED])
            if (len(new) - new.sum()) / sources[UNCORRECTED].size > _MOST_COUNTED:
                roles, new = [role for role in roles if role != UNCORRECTED], None
        left_out = (), (LEXICON,), (LEXICON, ADDED_LIST) if ranker else (LEXICON,)
        sets = [self._set(role for role in roles if role not in out) for out in left_out]
        languages = Languages.of(sets, words, count_document(draft, drafted, new))
        channel = self._channel(counted=truth not in unfit, adapted=UNCORRECTED not in unfit)
        lexicon = sources[LEXICON].counts if LEXICON in sources else None
        reviewed = model.reviewed if model and not model.reviewed.is_empty else None
        learned = model.readings if model and UNCORRECTED not in unfit else None
        return Section(
            stream, languages, channel, ranker=ranker, lexicon=lexicon, reviewed=reviewed,
            unfit=unfit, s=s, margin=margin, learned=learned, collations=collations,
            profiled=profiled,
        )  # fmt: skip

    def learn_profile(self, stream: Stream) -> Profile | None:
        """The profile of a collection's sample, to be stored with the model."""
        learned = learn_profile(
            stream.text, *self._for_profile(self._unfit(self._words(stream.symbols)))
        )
        return learned[0] if learned else None

    def draft(self, stream: Stream) -> Symbols:
        """A text with the engine's habitual misreadings mended."""
        profiled = self._profiled(stream, self._unfit(self._words(stream.symbols)))
        return profiled.draft if profiled else stream.symbols

    def _words(self, symbols: Symbols) -> Words:
        return words_in(symbols, self._set(self._sources).clean_count, own=True)

    def _unfit(self, words: Words) -> tuple[str, ...]:
        sources = self._sources
        return tuple(r for r in sources if r != LEXICON and not sources[r].fits(words.key))

    def _profiled(self, stream: Stream, unfit: tuple[str, ...]) -> Profiled | None:
        listed, confusions = self._for_profile(unfit)
        stored = self._model.profile if self._model and UNCORRECTED not in unfit else None
        if not (stored and is_served_by(stream, stored)):
            return by_own_profile(stream, listed, confusions)
        if unfit not in self._known:
            self._known[unfit] = Known(stored, listed)
        return by_stored_profile(stream, self._known[unfit])

    def _for_profile(
        self, unfit: tuple[str, ...]
    ) -> tuple[list[Vocabulary], Mapping[Confusion, float]]:
        """The words of the clean sources, and the chance of each confusion."""
        left_out = (*unfit, LEXICON, UNCORRECTED, FUSED)
        listed = [
            source.vocabulary
            for role, source in self._sources.items()
            if role not in left_out and source.size >= _LEAST_LISTED
        ]
        return listed, self._channel(counted=TYPED not in unfit, adapted=False).chances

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
