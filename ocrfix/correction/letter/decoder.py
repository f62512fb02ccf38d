"""Judging words in capitals by the letter HMM, many at a time."""

import math
from collections.abc import Sequence
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np

from ocrfix import hmm
from ocrfix.arrays import Floats
from ocrfix.hmm.listing import Listing, likeliest
from ocrfix.limits import MAX_WORD_CHARACTERS
from ocrfix.model.letters import LetterCounts

MAX_CANDIDATES = 9
_RIVALS = 3
"""A score is a reading's probability against so many of the likeliest."""


class Judgement(NamedTuple):
    """The reading to write and the undominated ones, best first, in the order of `Edit`."""

    text: str
    doubtful: bool
    candidates: tuple[str, ...]
    score: float


class Decoder:
    """A letter model with one of the methods ``maxihmm``, ``estihmm`` and ``viterbi``."""

    def __init__(self, counts: LetterCounts, method: str, s: float) -> None:
        counts = counts.completed()
        if method != "viterbi":
            counts = counts.without_strays()
        self._model = counts.hmm(None if method == "viterbi" else s)
        self._letters = frozenset(counts.alphabet)
        self._code_points = np.array(list(map(ord, counts.alphabet)), "<u4")
        self._method = method
        self._is_vacuous = math.isinf(s)

    def knows(self, word: str) -> bool:
        """Whether a word can be judged."""
        return 0 < len(word) <= MAX_WORD_CHARACTERS and self._letters.issuperset(word)

    def sets(self, words: Sequence[str], limit: int) -> list[tuple[list[str], bool]]:
        """Each word's readings, and whether they are all."""
        search = {"maxihmm": hmm.maxihmm, "estihmm": hmm.estihmm, "viterbi": hmm.k_best_viterbi}
        found = search[self._method](self._model, self._encode(words), limit)
        return [(self._decode(hmm.Sequences.of(own.paths)), bool(own.complete)) for own in found]

    def judge(self, words: Sequence[str]) -> dict[str, Judgement]:
        """The words that are to be changed or are doubtful."""
        if not words:
            return {}
        method = "maxihmm" if self._method == "viterbi" else self._method
        observed = self._encode(words)
        rivals = hmm.strongest_rivals(self._model, observed, observed, method)
        determinate = hmm.determinacy(self._model, observed, method).determinate
        # A word may be impossible, yet beaten by no one rival.
        doubtful = ~(determinate & (rivals.dominated | rivals.maximal))
        # The vacuous model changes nothing, not even a word with a forbidden pair.
        changed = rivals.dominated & (not self._is_vacuous)
        chosen = np.flatnonzero(doubtful | changed)
        written = (observed if self._is_vacuous else rivals.paths).take(chosen)
        observed = observed.take(chosen)

        # The likeliest reading is undominated, so only a word with several needs another search.
        best = likeliest(self._model, observed, _RIVALS)
        several = observed.take(np.flatnonzero(~determinate[chosen]))
        sets = likeliest(self._model, several, MAX_CANDIDATES, method)
        firsts = (best.counts.cumsum() - best.counts)[determinate[chosen]]
        sole, listed = iter(self._decode(best.paths.take(firsts))), iter(self._decode(sets.paths))
        sizes, judged = iter(sets.counts.tolist()), {}
        facts = (column[chosen].tolist() for column in (determinate, doubtful, changed))
        scores = self._scores(written, observed, best).tolist()
        for i, text, score, is_sole, is_doubtful, is_changed in zip(
            chosen.tolist(), self._decode(written), scores, *facts, strict=True
        ):
            readings = (next(sole),) if is_sole else tuple(islice(listed, next(sizes)))
            if self._method == "viterbi" and is_changed:
                text = readings[0]  # Every possible reading beats an impossible one as widely.
            elif (is_changed or self._is_vacuous) and readings[:1] != (text,):
                readings = tuple(dict.fromkeys((text, *readings)))[:MAX_CANDIDATES]
            judged[words[i]] = Judgement(text, is_doubtful, readings, score)
        return judged

    def _scores(self, states: hmm.Sequences, observed: hmm.Sequences, best: Listing) -> Floats:
        """Each path's probability against the likeliest readings, under the set's centre."""
        model, starts, n = self._model, states.offsets[:-1], len(states)
        steps = model.transition.centre[np.roll(states.codes, 1), states.codes]
        steps[starts] = model.marginal.centre[states.codes[starts]]
        steps *= model.emission.centre[states.codes, observed.codes]
        own = np.multiply.reduceat(steps, starts)
        totals = np.bincount(np.arange(n).repeat(best.counts), np.exp(best.log_probabilities), n)
        return np.minimum(np.divide(own, totals, out=np.zeros(n), where=totals > 0), 1.0)

    def _encode(self, words: Sequence[str]) -> hmm.Sequences:
        code_points = np.frombuffer("".join(words).encode("utf-32-le"), "<u4")
        lengths = np.fromiter(map(len, words), np.int64, len(words))
        return hmm.Sequences(np.searchsorted(self._code_points, code_points), lengths)

    def _decode(self, paths: hmm.Sequences) -> list[str]:
        letters = self._code_points[paths.codes].tobytes().decode("utf-32-le")
        return [letters[start:stop] for start, stop in pairwise(paths.offsets.tolist())]
