"""The context corrector's candidates for single words."""

from collections.abc import Sequence

import numpy as np

from ocrfix.correction.context.section import Section
from ocrfix.correction.context.sources.channel import Channel
from ocrfix.correction.context.sources.selection import Selector
from ocrfix.correction.context.steps import STEPS, run
from ocrfix.correction.suggestion import Suggestion
from ocrfix.edits import Line
from ocrfix.limits import MAX_WORD_CHARACTERS
from ocrfix.model.context import ContextModel
from ocrfix.text.stream import stream_of

_LEAST_ODDS = 1e-5
"""The search looks much further than in a document, where most words are right."""
_LEAST_SHARE = 1e-2
"""A candidate that is so much less likely than the best one is left out."""
_OWN_WEIGHT = 1e-3
"""How much the word's own letters count as a character model, beside each source's."""


def suggest_words(
    words: Sequence[str], model: ContextModel | None, language: str | None, limit: int
) -> list[Suggestion]:
    """Each word as read and its candidates, best first. No word is evidence for another."""
    selector, wide = Selector(model, language), dict[Channel, Channel]()
    readings = {}
    for word in dict.fromkeys(words):
        is_word = word.split() == [word] and any(map(str.isalnum, word))
        if not is_word or len(word) > MAX_WORD_CHARACTERS:
            readings[word] = [word]
            continue
        section = selector.section(stream_of([Line(word)]))
        if section.channel not in wide:
            own = wide[section.channel] = Channel(section.channel.table)
            own.index = own.index._replace(least=_LEAST_ODDS, beam=_LEAST_ODDS)
        section.channel = wide[section.channel]
        for languages in section.languages:  # Fitted to one misread word, they would excuse it.
            weights = languages.mixture.weights
            weights[:] = np.append(np.ones(len(weights) - 1), _OWN_WEIGHT)
            weights /= weights.sum()
        run(STEPS, [section])
        readings[word] = _best_first(section)
    return [Suggestion(w, readings[w][:limit], len(readings[w]) <= limit) for w in words]


def _best_first(section: Section) -> list[str]:
    """The rows of a section of one token, of which the first is the token as read."""
    probability = section.probability
    chance = np.concatenate(([1 - probability.sum()], probability))
    worthy = np.concatenate(([True], probability >= _LEAST_SHARE * probability.max(initial=0)))
    rows = np.argsort(-chance, kind="stable")
    return list(dict.fromkeys(section.candidates.as_written(section.stream, rows[worthy[rows]])))
