"""Long sequences, many states, batches and sets that explode."""

from fractions import Fraction

import numpy as np
import pytest

from ocrfix import hmm
from ocrfix.hmm import CredalSet, ImpreciseHMM, listing
from ocrfix.hmm.vector import max_plus
from ocrfix.jit import kernel
from tests.hmm.cases import dense_model, tuples
from tests.hmm.naive import Problem, Row

LONG = np.random.default_rng(0).integers(2, size=(1, 100_000))


def sticky(epsilon):
    """The binary model of section 5.2, in which many paths tie."""
    matrix = [[0.9, 0.1], [0.1, 0.9]]
    return ImpreciseHMM(*(CredalSet.contaminated(p, epsilon) for p in ([0.5, 0.5], matrix, matrix)))


@kernel
def product(out, weights, matrix, first_row):
    max_plus(out, weights, matrix, first_row)


@pytest.mark.parametrize("width", [1, 2, 3, 4, 5, 15, 16, 17, 26, 32, 33, 70])
@pytest.mark.parametrize("n_weights", [0, 1, 9])
def test_max_plus_at_every_block_width(width, n_weights):
    rng = np.random.default_rng(width)
    weights, matrix = (
        np.where(rng.random(shape) < 0.3, -np.inf, rng.normal(size=shape))
        for shape in (n_weights, (n_weights + 2, width))
    )
    fenced = np.zeros(width + 2)
    product(fenced[1:-1], weights, matrix, 2)
    expected = (weights[:, None] + matrix[2:]).max(axis=0, initial=-np.inf)
    assert fenced.tolist() == [0, *expected, 0]


def test_the_twin_on_a_case_worked_by_hand():
    """State 0 starts with 0.5 to 0.7, and emits the symbol with 0.5; state 1 does with 0.8.

    Path 1 against 0 is at worst 0.3/0.7 × 0.8/0.5 = 24/35, and 0 against 1 is 0.5/0.5 × 0.5/0.8.
    """
    start = Row([[Fraction(5, 10), Fraction(5, 10)], [Fraction(7, 10), Fraction(3, 10)]])
    emissions = [Row([[Fraction(1, 2)] * 2]), Row([[Fraction(4, 5), Fraction(1, 5)]])]
    twin = Problem([[start]], [emissions], [0])
    assert twin.ratio((1,), (0,), "maxihmm") == Fraction(24, 35)
    assert twin.ratio((0,), (1,), "maxihmm") == Fraction(5, 8)
    assert twin.solutions("maxihmm") == [(0,), (1,)]
    assert Problem([[start]], [emissions], [1]).solutions("maxihmm") == [(0,)]


@pytest.mark.parametrize("n_states", [2, 7, 26, 40])
def test_with_no_imprecision_and_no_ties_every_search_is_viterbi(n_states):
    model = dense_model(n_states, n_states, epsilon=0, n_symbols=50)
    rng = np.random.default_rng(0)
    observed = [rng.permutation(50)[:length] for length in range(1, 30)]
    best = hmm.viterbi(model, observed)
    for search in (hmm.maxihmm, hmm.estihmm, hmm.best_undominated):
        assert [tuples(each.paths) for each in search(model, observed)] == [
            [path] for path in tuples(best.paths)
        ]
    assert hmm.determinacy(model, observed).determinate.all()
    zeros = [np.zeros_like(sequence) for sequence in observed]
    assert tuples(hmm.strongest_rivals(model, observed, zeros).paths) == tuples(best.paths)


@pytest.mark.parametrize("search", [hmm.maxihmm, hmm.estihmm, hmm.best_undominated])
@pytest.mark.parametrize("epsilon", [0, 0.02, 1])
def test_a_hundred_thousand_symbols(search, epsilon):
    model = sticky(epsilon)
    [found] = search(model, LONG, limit=3)
    assert len(set(tuples(found.paths))) == 3
    assert not found.complete
    method = "estihmm" if search is hmm.estihmm else "maxihmm"
    assert hmm.strongest_rivals(model, LONG.repeat(3, axis=0), found.paths, method).maximal.all()


def test_the_single_passes_on_a_hundred_thousand_symbols():
    model = sticky(0.02)
    best = hmm.viterbi(model, LONG)
    [ranked] = hmm.k_best_viterbi(model, LONG, 2)
    assert ranked.log_probabilities == pytest.approx([best.log_probabilities[0]] * 2, rel=1e-10)
    assert hmm.determinacy(model, LONG).several[0]
    assert hmm.determinacy(model, np.zeros_like(LONG)).determinate[0]
    assert hmm.possible_states(model, LONG)[0][np.arange(LONG.size), best.paths[0]].all()
    assert not hmm.zero_lower_probability(model, LONG)[0]


@pytest.mark.parametrize("search", [hmm.maxihmm, hmm.best_undominated])
def test_a_search_out_of_patience_returns_its_first_paths_as_incomplete(search, monkeypatch):
    model, observed = sticky(0.2), LONG[:, :12]
    [whole] = search(model, observed, limit=5000)
    monkeypatch.setattr(listing, "PATIENCE", -90)
    [cut] = search(model, observed, limit=5000)
    assert whole.complete
    assert not cut.complete
    assert tuples(cut.paths) == tuples(whole.paths)[: len(cut.paths)]


def everything(model, observed):
    """Every result for each sequence, in a form that compares with ==."""
    rivals = hmm.strongest_rivals(model, observed, observed)
    columns = [
        tuples(hmm.viterbi(model, observed).paths),
        [tuples(found.paths) for found in hmm.maxihmm(model, observed)],
        [tuples(found.paths) for found in hmm.estihmm(model, observed)],
        [tuples(found.paths) for found in hmm.best_undominated(model, observed)],
        tuples(rivals.paths),
        tuples(hmm.strongest_rivals(model, observed, observed, "estihmm").paths),
        rivals.log_ratios.tolist(),
        hmm.determinacy(model, observed).determinate.tolist(),
        [states.tolist() for states in hmm.possible_states(model, observed)],
        hmm.zero_lower_probability(model, observed).tolist(),
    ]
    return list(zip(*columns, strict=True))


def test_a_batch_with_a_model_for_each_sequence_equals_its_parts():
    rng = np.random.default_rng(0)
    observed = [rng.integers(3, size=length) for length in (4, 0, 1, 3, 4, 2, 0)]
    starts, moves = rng.dirichlet(np.ones(3), (7, 2)), rng.dirichlet(np.ones(3), (7, 3, 3, 2))
    emissions = rng.integers(4, size=(7, 1, 3, 3))

    def model(i):
        parts = map(CredalSet.extreme_points, (starts[i], moves[i]))
        return ImpreciseHMM(*parts, CredalSet.idm(emissions[i], 1))

    apart = [everything(model(i), [sequence])[0] for i, sequence in enumerate(observed)]
    assert everything(model(slice(None)), observed) == apart
    assert everything(model(0), observed) == [everything(model(0), [o])[0] for o in observed]


def test_an_empty_sequence_has_one_empty_path_and_an_empty_batch_has_no_results():
    assert everything(sticky(0.1), [[]]) == [((), [()], [()], [()], (), (), 0, True, [], False)]
    assert everything(sticky(0.1), []) == []
