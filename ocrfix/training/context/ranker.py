"""Fit the ranker on pairs that the rest of the model has not seen."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from ocrfix.arrays import Floats
from ocrfix.cores import available_cores
from ocrfix.correction.context.features.blocks import CANDIDATE_BLOCKS, CHOSEN_BLOCKS, describe
from ocrfix.correction.context.features.history import EXPECTED, RIGHT, history_keys
from ocrfix.correction.context.propose.sealing import seal
from ocrfix.correction.context.score.noise import sure_errors
from ocrfix.correction.context.score.ranker import choice_start, doubt_start, exclusive, rank
from ocrfix.correction.context.section import Section
from ocrfix.correction.context.sources.selection import Selector
from ocrfix.correction.context.spans import most_over
from ocrfix.correction.context.steps import AFTER_RANKER, BEFORE_RANKER, run
from ocrfix.model.context import ContextModel, Ranker
from ocrfix.model.forest import NO_TREES
from ocrfix.progress import progress
from ocrfix.text.alignment import Passage
from ocrfix.text.counts import Counts, salted
from ocrfix.text.protection import Protected
from ocrfix.text.stream import end_to_end, stream_of, symbol_text
from ocrfix.training.context.boosting import Examples, boost
from ocrfix.training.context.labels import label

_FOLDS = 6
_MOST_THREADS = 3
"""Each holds a model of its own in memory."""
_MOST_SYMBOLS = 1_400_000
"""Of longer pairs, only this much is corrected for the ranker to learn from."""
_LEAST_ERRORS = 80
"""With fewer mendable errors to learn from, the built-in weights do better."""
_HALF_TRUST = 120
"""Learned from this many errors, the trees count for half."""
_CHOICE_TREES, _DOUBT_TREES, _MOST_RATE = 200, 50, 0.14
_PRIOR_NOISE, _PRIOR_WORDS = 0.02, 1500
"""A few pages can be unusually good, so the usual rate of sure errors weighs as so many words."""


@dataclass(frozen=True)
class _Trial:
    """A held-out document, measured and compared with its truth.

    It is not ``real`` if it is the truth itself, shown so that the ranker knows clean text.
    """

    fold: int
    section: Section
    gain: Floats
    best: Floats
    exact: NDArray[np.bool_]
    real: bool


def fit_ranker(
    pairs: Sequence[Passage], count: Callable[[Sequence[int]], ContextModel]
) -> Ranker | None:
    """``count`` makes the rest of the model from the pairs with the given numbers."""
    trials = _trials(pairs, count)
    real = [trial for trial in trials if trial.real]
    n_errors = sum(trial.best.sum() for trial in real)
    if n_errors < _LEAST_ERRORS:
        return None
    # Few errors get slower learning and not fewer trees, which would depend on their random draw.
    rate = _MOST_RATE * min(1.0, 3 * n_errors**0.5 / _CHOICE_TREES)
    # A trial is described by the history of the other folds, as a new document would be.
    histories = [_history([t for t in real if t.fold != fold]) for fold in range(_FOLDS)]
    sections = [trial.section for trial in trials]

    def give_out(ranker: Ranker) -> None:
        for trial in trials:
            trial.section.ranker = replace(ranker, history=histories[trial.fold])

    give_out(ranker := replace(_untrained(), history=_history(real).compact()))
    choices = [_choice_examples(trial) for trial in trials]
    give_out(ranker := replace(ranker, choice=boost(choices, _CHOICE_TREES, rate)))
    ranker.choice.leaves[:] *= n_errors / (n_errors + _HALF_TRUST)
    for section, examples in zip(sections, choices, strict=True):
        rank(section, examples.features)
    give_out(ranker := replace(ranker, noise=_noise([trial.section for trial in real])))
    run(AFTER_RANKER, sections)
    doubts = [_doubt_examples(trial) for trial in trials]
    return replace(ranker, doubt=boost(doubts, _DOUBT_TREES, min(4 * rate, _MOST_RATE)))


def _untrained() -> Ranker:
    """With it a trial takes the path of a document that meets the finished ranker."""
    return Ranker(NO_TREES, NO_TREES, _history([]), _PRIOR_NOISE)


def _noise(sections: Sequence[Section]) -> float:
    sure = np.concatenate([sure_errors(s.candidates, s.measures, s.probability) for s in sections])
    return float(sure.sum() + _PRIOR_NOISE * _PRIOR_WORDS) / (len(sure) + _PRIOR_WORDS)


def _trials(
    pairs: Sequence[Passage], count: Callable[[Sequence[int]], ContextModel]
) -> list[_Trial]:
    """Correct each fold with a model of the rest. Folds are runs, as new documents would be.

    Of long pairs only the start of each fold is held out, and then several can share a model.
    """
    ends = np.cumsum([len(pair.truth) for pair in pairs])
    folds, share = (ends - 1) * _FOLDS // ends[-1], min(1.0, _MOST_SYMBOLS / ends[-1])
    runs = [np.flatnonzero(folds == fold).tolist() for fold in range(_FOLDS)]
    held = [numbers[: max(1, round(share * len(numbers)))] for numbers in runs]
    n_models = min(_FOLDS, max(2, round(_FOLDS * share)))

    def tried(model: int) -> list[_Trial]:
        own = [fold for fold in range(model, _FOLDS, n_models) if held[fold]]
        rest = sorted(set(range(len(pairs))).difference(*(held[fold] for fold in own)))
        if not (own and rest):
            return []
        selector = Selector(replace(count(rest), ranker=_untrained()))
        return [
            _trial(selector, fold, *document)
            for fold in own
            for document in _documents([pairs[k] for k in held[fold]])
        ]

    with ThreadPoolExecutor(min(_MOST_THREADS, available_cores())) as pool:
        results = pool.map(tried, range(n_models))
        return [
            trial for _ in progress(range(n_models), "learning to rank") for trial in next(results)
        ]


def _trial(selector: Selector, fold: int, document: Sequence[Passage], real: bool) -> _Trial:
    parts = [stream_of(passage.lines()) for passage in document]
    seal(stream := end_to_end(parts), Protected(()))
    run(BEFORE_RANKER, [section := selector.section(stream)])
    truths = [symbol_text(passage.truth) for passage in document]
    gain, exact = label(stream, section.candidates, [part.text for part in parts], truths)
    gain = gain[section.candidates.proposed]
    return _Trial(fold, section, gain, _best(section, gain), exact, real)


def _documents(pairs: Sequence[Passage]) -> Iterator[tuple[Sequence[Passage], bool]]:
    """Cut a fold into what users bring: a book, single pages, and text that needs no mending."""
    start, size = len(pairs) - len(pairs) // 4, 1500
    yield pairs[:start], True
    page: list[Passage] = []
    for pair in pairs[start:]:
        page.append(pair)
        if sum(len(held.ocr) for held in page) >= size or pair is pairs[-1]:
            yield page, True
            page, size = [], size * 2 if size < 20_000 else 1500
    if clean := pairs[: len(pairs) // 12]:
        yield [Passage(pair.truth, pair.truth) for pair in clean], False


def _best(section: Section, gain: Floats) -> Floats:
    """Whether each candidate removes errors, and no candidate that overlaps it removes more."""
    candidates = section.candidates
    first, last = candidates.spans
    most = np.zeros(section.stream.n_tokens)
    for offset in range(int((last - first).max(initial=0)) + 1):
        np.maximum.at(most, np.minimum(first + offset, last), gain)
    return exclusive(
        candidates, ((gain > 0) & (gain >= most_over(most, first, last))).astype(float)
    )


def _choice_examples(trial: _Trial) -> Examples:
    """Weighted by what is at stake: errors to remove, or worst of all a right word to break."""
    section, candidates = trial.section, trial.section.candidates
    was_right = trial.exact[candidates.original[candidates.proposed]]
    cases = [trial.best > 0, was_right, trial.gain < 0]
    stakes = np.select(cases, [trial.gain.clip(1, 6), 2.0, 0.8], 0.3)
    return Examples(describe(section, CANDIDATE_BLOCKS), choice_start(section), trial.best, stakes)


def _doubt_examples(trial: _Trial) -> Examples:
    section, right = trial.section, trial.exact[trial.section.decision.chosen].astype(float)
    return Examples(
        describe(section, CHOSEN_BLOCKS), doubt_start(section), right, np.ones(len(right))
    )


def _history(trials: Sequence[_Trial]) -> Counts:
    keys, weights = [np.zeros(0, np.uint64)], [np.zeros(0)]
    for trial in trials:
        own, owner = history_keys(trial.section)
        keys += [salted(own, RIGHT), salted(own, EXPECTED)]
        weights += [trial.best[owner], trial.section.estimate.posterior[owner]]
        tokens = trial.section.keys[: trial.section.stream.n_tokens]
        keys += [salted(tokens, RIGHT), salted(tokens, EXPECTED)]
        weights += [trial.exact[: len(tokens)].astype(float), np.ones(len(tokens))]
    counted = np.concatenate(weights) > 0.01
    return Counts.of(np.concatenate(keys)[counted], np.concatenate(weights)[counted])
