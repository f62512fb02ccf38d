"""Kernels check no bounds, so everything that they would trust is refused first."""

import numpy as np
import pytest

from ocrfix import hmm
from ocrfix.errors import UsageError
from ocrfix.hmm import CredalSet, ImpreciseHMM, Sequences

HALF = CredalSet.precise([0.5, 0.5])
SQUARE = CredalSet.precise([[0.9, 0.1], [0.2, 0.8]])
MODEL = ImpreciseHMM(HALF, SQUARE, SQUARE)


def uniform(*shape):
    return CredalSet.frequencies(np.ones(shape))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: CredalSet.idm([1, 2], -1), "s must be 0 or more"),
        (lambda: CredalSet.idm([1, 2], np.nan), "s must be 0 or more"),
        (lambda: CredalSet.idm([1, -2], 1), r"entry \[1\]"),
        (lambda: CredalSet.idm([[1, 2], [3]], 1), "rectangular"),
        (lambda: CredalSet.idm([], 1), "at least one outcome"),
        (lambda: CredalSet.idm([0, 2], 1, [False, True]), r"entry \[1\] does occur"),
        (lambda: CredalSet.idm([0, 2], 1, [0, 1]), "array of bool"),
        (lambda: CredalSet.precise([0.5, 0.4]), "add up to 1, not 0.9"),
        (lambda: CredalSet.contaminated([1], 1.5), "epsilon"),
        (lambda: CredalSet.intervals([0.6, 0.6], [1, 1]), "at most 1"),
        (lambda: CredalSet.intervals([0, 0], [0.4, 0.4]), "at least 1"),
        (lambda: CredalSet.intervals([0.5, 0], [0.4, 1]), "exceeds"),
        (lambda: CredalSet.intervals([0], [1, 1]), "differ in shape"),
        (lambda: CredalSet.extreme_points([0.5, 0.5]), "n_points"),
        (lambda: ImpreciseHMM([0.5, 0.5], SQUARE, SQUARE), "must be a CredalSet"),
        (lambda: ImpreciseHMM(HALF, HALF, SQUARE), "transition model has the shape"),
        (lambda: ImpreciseHMM(HALF, SQUARE, uniform(3, 2)), "emission model has the shape"),
        (lambda: hmm.viterbi(MODEL, [[0, 2]]), "symbols 0 to 1, but got 2"),
        (lambda: hmm.viterbi(MODEL, [[-1]]), "but got -1"),
        (lambda: hmm.viterbi(MODEL, [0, 1]), r"as \[sequence\]"),
        (lambda: hmm.viterbi(MODEL, [[0.5]]), "integers"),
        (lambda: hmm.viterbi(ImpreciseHMM(HALF, uniform(2, 2, 2), SQUARE), [[0] * 4]), "3 steps"),
        (lambda: hmm.viterbi(ImpreciseHMM(HALF, SQUARE, uniform(2, 2, 2)), [[0] * 3]), "2 steps"),
        (lambda: hmm.viterbi(ImpreciseHMM(uniform(3, 2), SQUARE, SQUARE), [[0]]), "3 marginal"),
        (lambda: hmm.maxihmm(MODEL, [[0]], limit=0), "1 or more"),
        (lambda: hmm.k_best_viterbi(MODEL, [[0]], 2.5), "whole number"),
        (lambda: hmm.determinacy(MODEL, [[0]], "viterbi"), "method must be"),
        (lambda: hmm.strongest_rivals(MODEL, [[0]], [[2]]), "states 0 to 1"),
        (lambda: hmm.strongest_rivals(MODEL, [[0]], [[0, 0]]), "same length"),
        (lambda: Sequences([0, 1], [3]), "add up"),
        (lambda: Sequences([0, 1], [3, -1]), "0 or more"),
    ],
)
def test_refusal_names_the_cause(call, message):
    with pytest.raises(UsageError, match=message):
        call()


@pytest.mark.parametrize("s", [0, 1, np.inf])
def test_a_row_with_no_counts_is_vacuous(s):
    row = CredalSet.idm([0, 0, 0], s, forbidden=[False, False, True])
    assert (row.lower.tolist(), row.upper.tolist()) == ([0, 0, 0], [1, 1, 0])


def test_any_integer_array_serves_as_a_batch():
    matrix = np.array([[0, 1, 1], [1, 0, 0]], np.uint8)
    expected = hmm.viterbi(MODEL, matrix.tolist()).paths.codes.tolist()
    for batch in (matrix, np.asfortranarray(matrix), iter(matrix), Sequences.of(matrix)):
        assert hmm.viterbi(MODEL, batch).paths.codes.tolist() == expected
    assert Sequences.of(matrix)[-1].tolist() == [1, 0, 0]


def test_a_limit_may_be_huge():
    assert hmm.k_best_viterbi(MODEL, [[0, 1]], 10**30).counts.tolist() == [4]
