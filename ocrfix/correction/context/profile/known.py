"""What a profile expects to be printed: known words, the document's own, and any others."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from ocrfix.arrays import Floats, Records
from ocrfix.correction.context.profile.paths import ANY_WORD, Forms, index_rewrites, paths_to
from ocrfix.correction.context.sources.mixture import Mixture, source_probabilities
from ocrfix.model.ngrams import NODE
from ocrfix.model.profile import MISREADING, Profile
from ocrfix.model.vocabulary import Vocabulary
from ocrfix.text.characters import SPACE, TRAITS, unpointed

_UNLISTED_SHARE = 0.12
"""The share of a text that the clean sources are expected to lack."""
_FLOOR = 1e-3
"""A path is followed while it may reach this share of the probability of the form as read."""
_HABIT = 0.05
"""A misreading with this rate is tried even where it leads to no known word."""
_UNLISTED = 3e-7
"""For a form that is less likely than this, rewrites that no table has are guessed."""
_LEAST_HABITS = 0.03
"""The least product of rates for a way to a word that nobody knows."""


class Known:
    """A profile, prepared to explain forms with. ``listed`` holds the clean sources' words."""

    def __init__(self, profile: Profile, listed: Sequence[Vocabulary]) -> None:
        self.profile, self.listed = profile, listed
        self.printed: Counter[str] = Counter()
        self.caseless: Counter[str] = Counter()
        for count, draft in profile.forms.values():
            self.printed[draft] += count
            self.caseless[draft.casefold()] += count
        common = self.caseless.most_common()
        folded = unpointed(Forms.of([word for word, _ in common]).symbols)
        shares = np.array([count / profile.size for _, count in common])
        self._own = Vocabulary.of(folded, shares, leave_one_out=True)
        rewrites, rates = profile.rewrites, profile.rates
        self.kinds = np.array([rewrite.kind for rewrite in rewrites], int)
        misreads = self.kinds == MISREADING
        habits = misreads & (rates.max(axis=1) > _HABIT)
        self._none, self._all, self._misreadings, self._habits = (
            index_rewrites(rewrites, rates, used)
            for used in (self.kinds < 0, self.kinds >= 0, misreads, habits)
        )

    def by_letters(self, forms: Forms) -> Floats:
        """The probability of each form as a word that no source has."""
        folded = np.concatenate(([SPACE], unpointed(forms.symbols)), dtype=np.int32)
        total, each, none = np.zeros(len(folded)), np.empty((1, len(folded))), np.zeros(0, np.int64)
        for vocabulary in (self._own, *self.listed):
            alone = Mixture(np.zeros(0, NODE), vocabulary.ngrams, none, none > 0, np.ones(1), 0)
            source_probabilities(alone, TRAITS, folded, np.zeros(1, np.int64), each)
            total += each[0] / (len(self.listed) if vocabulary is not self._own else 1)
        logs = np.log(total[1:] / (1 + bool(self.listed)) + 1e-4)
        p = np.exp(np.add.reduceat(logs, np.flatnonzero(folded == SPACE)[:-1]))
        return p * (_UNLISTED_SHARE if self.listed else 1.0)

    def paths(self, forms: Forms, casing: Floats, guessing: bool) -> Records:
        """The likely ways to each form. ``p`` is the word's probability in the clean sources.

        A word of the document can only have been misread. A listed one may be respelled too.
        """
        as_read, never = self.by_letters(forms), np.zeros(len(casing), np.int64)
        for vocabulary in self.listed:
            plain = paths_to(forms, vocabulary.trie, self._none, casing, never)
            as_read[plain["form"]] += plain["p"] / len(self.listed)
        floors = np.maximum(_FLOOR * as_read * np.minimum(10 * casing, 1), 1e-13)
        guess = never + (guessing & (as_read < _UNLISTED) & (np.diff(forms.starts) > 3))
        listed = [paths_to(forms, v.trie, self._all, floors, guess) for v in self.listed]
        floors_of_any = np.where(floors > 1e-9, 2.0, _LEAST_HABITS)
        others = [
            paths_to(forms, self._own.trie, self._misreadings, floors, 2 * guess),
            paths_to(forms, ANY_WORD, self._habits, floors_of_any, never),
        ]
        for paths in listed:
            paths["p"] /= len(listed)
        for paths in others:
            paths["p"] = 0
        return np.concatenate((*listed, *others))
