"""Fit the ranker on pairs that the rest of the model has not seen."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ocrfix.correction.context.analysis import Analysis, analyse
from ocrfix.correction.context.channel import Channel
from ocrfix.correction.context.decision import DEFAULT_S, decide, imprecision
from ocrfix.correction.context.judging import (
    choice_start,
    doubt_start,
    exclusive,
    sigmoid,
    sure_errors,
)
from ocrfix.correction.context.knowledge import Library, study
from ocrfix.correction.context.ranking import candidate_features, standing_features, token_features
from ocrfix.correction.context.record import EXPECTED, RIGHT, record_keys
from ocrfix.correction.context.spans import most_over
from ocrfix.model.context.model import Ranker
from ocrfix.model.context.stream import stream_of_symbols
from ocrfix.model.context.tally import Floats, Tally, salted
from ocrfix.progress import progress
from ocrfix.training.context.boosting import Examples, boost
from ocrfix.training.context.labels import label

Pair = tuple[str, str]

_FOLDS = 6
_MOST_SYMBOLS = 1_400_000
"""Of longer pairs, only this much is corrected for the ranker to learn from."""
_LEAST_ERRORS = 80
"""With fewer mendable errors to learn from, the built-in weights do better."""
_HALF_TRUST = 200
"""Learned from this many errors, the trees count for half."""
_MOST_TREES = 200
_PRIOR_NOISE, _PRIOR_WORDS = 0.02, 1500
"""A few pages can be unusually good, so the usual rate of sure errors weighs as so many words."""


@dataclass(frozen=True)
class _Trial:
    """A held-out document, analysed and compared with its truth.

    It is not ``real`` if it is the truth itself, shown so that the ranker knows clean text.
    """

    fold: int
    analysis: Analysis
    gain: Floats
    best: Floats
    exact: NDArray[np.bool_]
    real: bool


def fit_ranker(
    pairs: Sequence[Pair], count: Callable[[Sequence[int]], tuple[Library, Channel]]
) -> Ranker | None:
    """``count`` makes the rest of the model from the pairs with the given numbers."""
    trials = list(_trials(pairs, count))
    real = [trial for trial in trials if trial.real]
    n_errors = sum(trial.best.sum() for trial in real)
    if n_errors < _LEAST_ERRORS:
        return None
    n_trees = min(_MOST_TREES, round(3 * n_errors**0.5))
    # A trial is described by the record of the other folds, as a new document would be.
    records = [_record([trial for trial in real if trial.fold != fold]) for fold in range(_FOLDS)]
    tokens = [token_features(trial.analysis, records[trial.fold]) for trial in trials]
    choices = [
        Examples(
            candidate_features(trial.analysis, records[trial.fold], around),
            choice_start(trial.analysis),
            trial.best,
            _stakes(trial),
        )
        for trial, around in zip(trials, tokens, strict=True)
    ]
    choice = boost(choices, n_trees)
    choice.leaves[:] *= n_errors / (n_errors + _HALF_TRUST)
    doubts, errors = [], []
    for trial, around, examples in zip(trials, tokens, choices, strict=True):
        analysis, log_odds = trial.analysis, examples.start + choice.predict(examples.features)
        probability = exclusive(analysis.readings, sigmoid(log_odds))
        decision = decide(analysis, probability, imprecision(analysis, DEFAULT_S))
        features = standing_features(analysis, around, decision.standing, decision.chance)
        right = trial.exact[decision.standing].astype(float)
        doubts.append(Examples(features, doubt_start(decision), right, np.ones(len(right))))
        if trial.real:
            errors.append(sure_errors(analysis.readings, analysis.measures, probability))
    sure = np.concatenate(errors)
    noise = float(sure.sum() + _PRIOR_NOISE * _PRIOR_WORDS) / (len(sure) + _PRIOR_WORDS)
    return Ranker(
        choice, boost(doubts, min(n_trees, _MOST_TREES // 4)), _record(real).compact(), noise
    )


def _trials(
    pairs: Sequence[Pair], count: Callable[[Sequence[int]], tuple[Library, Channel]]
) -> Iterator[_Trial]:
    """Correct each fold with a model of the others. Folds are runs, as new documents would be."""
    ends = np.cumsum([len(truth) for _, truth in pairs])
    folds = (ends - 1) * _FOLDS // ends[-1]
    share = min(1.0, _MOST_SYMBOLS / ends[-1])
    for fold in progress(range(_FOLDS), "learning to rank"):
        held = [pairs[k] for k in np.flatnonzero(folds == fold).tolist()]
        if not 0 < len(held) < len(pairs):
            continue
        library, channel = count(np.flatnonzero(folds != fold).tolist())
        for document, real in _documents(held[: max(1, round(share * len(held)))]):
            stream = stream_of_symbols("".join(ocr for ocr, _ in document))
            analysis = analyse(stream, study(library, stream.symbols), channel)
            gain, exact = label(stream, analysis.readings, document)
            gain = gain[analysis.readings.candidates]
            yield _Trial(fold, analysis, gain, _best(analysis, gain), exact, real)


def _documents(pairs: Sequence[Pair]) -> Iterator[tuple[Sequence[Pair], bool]]:
    """Cut a fold into what users bring: a book, single pages, and text that needs no mending."""
    start, size = len(pairs) - len(pairs) // 4, 1500
    yield pairs[:start], True
    page: list[Pair] = []
    for pair in pairs[start:]:
        page.append(pair)
        if sum(len(ocr) for ocr, _ in page) >= size or pair is pairs[-1]:
            yield page, True
            page, size = [], size * 2 if size < 20_000 else 1500
    if clean := pairs[: len(pairs) // 12]:
        yield [(truth, truth) for _, truth in clean], False


def _best(analysis: Analysis, gain: Floats) -> Floats:
    """Whether each candidate removes errors, and no candidate that overlaps it removes more."""
    readings = analysis.readings
    first, last = readings.spans
    most = np.zeros(analysis.stream.n_tokens)
    for offset in range(int((last - first).max(initial=0)) + 1):
        np.maximum.at(most, np.minimum(first + offset, last), gain)
    return exclusive(readings, ((gain > 0) & (gain >= most_over(most, first, last))).astype(float))


def _stakes(trial: _Trial) -> Floats:
    """What rides on each candidate: errors to remove, or worst of all a right word to break."""
    readings = trial.analysis.readings
    was_right = trial.exact[readings.original[readings.candidates]]
    return np.select(
        [trial.best > 0, was_right, trial.gain < 0], [trial.gain.clip(1, 6), 2.3, 0.8], 0.3
    )


def _record(trials: Sequence[_Trial]) -> Tally:
    keys, weights = [np.zeros(0, np.uint64)], [np.zeros(0)]
    for trial in trials:
        own, owner = record_keys(trial.analysis)
        keys += [salted(own, RIGHT), salted(own, EXPECTED)]
        weights += [trial.best[owner], trial.analysis.adapted.posterior[owner]]
        tokens = trial.analysis.keys[: trial.analysis.stream.n_tokens]
        keys += [salted(tokens, RIGHT), salted(tokens, EXPECTED)]
        weights += [trial.exact[: len(tokens)].astype(float), np.ones(len(tokens))]
    counted = np.concatenate(weights) > 0.01
    return Tally.of(np.concatenate(keys)[counted], np.concatenate(weights)[counted])
