"""Every algorithm against its brute-force twin."""

import math
import os
from functools import cache
from itertools import product

import numpy as np
import pytest

from ocrfix import hmm
from tests.hmm.cases import KINDS, random_case, tuples

N_SEEDS = int(os.environ.get("OCRFIX_TWIN_SEEDS", "120"))
EVERY = 10_000

every_kind = pytest.mark.parametrize("kind", [*KINDS, "mixed"])
both_methods = pytest.mark.parametrize("method", ["maxihmm", "estihmm"])


@cache
def cases(kind):
    return [random_case(seed, kind) for seed in range(N_SEEDS)]


@cache
def solved(kind, method):
    return [(model, twin, twin.solutions(method)) for model, twin in cases(kind)]


def central_probability(model, observed, path):
    def table(part, step):
        return part.centre if part.centre.ndim == 2 else part.centre[step]

    moves = [table(model.transition, k)[path[k], path[k + 1]] for k in range(len(path) - 1)]
    emits = [table(model.emission, k)[path[k], observed[k]] for k in range(len(path))]
    return model.marginal.centre[path[0]] * math.prod(moves) * math.prod(emits)


def assert_best_first(found, model, observed, paths, limit):
    chances = {path: central_probability(model, observed, path) for path in paths}
    listed = tuples(found.paths)
    assert len(set(listed)) == len(listed)
    assert found.complete == (len(paths) <= limit)
    best = pytest.approx(sorted(chances.values(), reverse=True)[:limit], rel=1e-9, abs=0)
    assert [chances[path] for path in listed] == best
    assert np.exp(found.log_probabilities).tolist() == best


def test_the_cases_include_the_awkward_ones():
    sizes = [len(paths) for _, _, paths in solved("mixed", "maxihmm")]
    assert {0, 1, 2, 3} <= set(sizes)
    assert any(len(paths) > 1 for _, _, paths in solved("precise", "maxihmm")), "ties"
    assert any(model.transition.lower.ndim == 3 for model, _ in cases("mixed")), "non-stationary"
    pairs = zip(sizes, solved("mixed", "estihmm"), strict=True)
    assert any(size < len(paths) for size, (_, _, paths) in pairs)


@every_kind
def test_bounds_are_those_of_the_extreme_points(kind):
    for model, twin in cases(kind):
        row, states = twin.transitions[0][0], range(model.n_states)
        assert model.marginal.lower.tolist() == pytest.approx([row.lower(x) for x in states])
        assert model.marginal.upper.tolist() == pytest.approx([row.upper(x) for x in states])
        for part in (model.marginal, model.transition, model.emission):
            assert (part.lower - 1e-12 <= part.centre).all()
            assert (part.centre <= part.upper + 1e-12).all()
            assert ((part.centre > 0) == (part.upper > 0)).all()
            assert np.allclose(part.centre.sum(axis=-1), part.upper.any(axis=-1))


@every_kind
def test_viterbi(kind):
    for model, twin in cases(kind):
        found = hmm.viterbi(model, [twin.observed])
        chances = {p: central_probability(model, twin.observed, p) for p in twin.possible()}
        best = pytest.approx(max(chances.values(), default=0), rel=1e-9, abs=0)
        assert math.exp(found.log_probabilities[0]) == best
        if chances:
            assert chances[tuples(found.paths)[0]] == best
        else:
            assert (found.paths[0] == -1).all()


@every_kind
@pytest.mark.parametrize("k", [1, 3, EVERY])
def test_k_best_viterbi(kind, k):
    for model, twin in cases(kind):
        [found] = hmm.k_best_viterbi(model, [twin.observed], k)
        assert_best_first(found, model, twin.observed, twin.possible(), k)


@every_kind
@both_methods
@pytest.mark.parametrize("limit", [2, EVERY])
def test_solution_sets(kind, method, limit):
    for model, twin, paths in solved(kind, method):
        [found] = getattr(hmm, method)(model, [twin.observed], limit)
        assert tuples(found.paths) == paths[:limit]
        assert found.complete == (len(paths) <= limit)
        [ranked] = hmm.best_undominated(model, [twin.observed], limit, method)
        assert_best_first(ranked, model, twin.observed, paths, limit)


@every_kind
@both_methods
def test_determinacy(kind, method):
    for model, twin, paths in solved(kind, method):
        found = hmm.determinacy(model, [twin.observed], method)
        verdict = found.fits[0], found.determinate[0], found.several[0]
        assert verdict == (len(paths) > 0, len(paths) == 1, len(paths) > 1)


@every_kind
@both_methods
def test_strongest_rivals_of_every_path(kind, method):
    for model, twin, paths in solved(kind, method):
        readings = list(product(range(model.n_states), repeat=len(twin.observed)))
        found = hmm.strongest_rivals(model, [twin.observed] * len(readings), readings, method)
        assert found.maximal.tolist() == [reading in paths for reading in readings]
        possible = twin.possible()
        for i, (reading, rival) in enumerate(zip(readings, tuples(found.paths), strict=True)):
            widest = max((twin.ratio(other, reading, method) for other in possible), default=0)
            assert found.dominated[i] == (widest > 1)
            assert math.exp(found.log_ratios[i]) == pytest.approx(max(widest, 1), rel=1e-9)
            if widest > 1:
                assert twin.ratio(rival, reading, method) == widest
                assert rival in paths
            else:
                assert rival == reading


@every_kind
def test_possible_states_lie_between_the_solutions_and_section_4_4(kind):
    for model, twin, paths in solved(kind, "maxihmm"):
        [possible] = hmm.possible_states(model, [twin.observed])
        used = {pair for path in paths for pair in enumerate(path)}
        assert used <= set(tuples(np.argwhere(possible))) <= twin.outer_approximation()


@every_kind
def test_zero_lower_probability(kind):
    for model, twin in cases(kind):
        [zero] = hmm.zero_lower_probability(model, [twin.observed])
        assert zero == twin.has_zero_lower_probability()


@every_kind
def test_maxihmm_is_within_estihmm(kind):
    for model, twin in cases(kind):
        [inner], [outer] = (f(model, [twin.observed], EVERY) for f in (hmm.maxihmm, hmm.estihmm))
        assert set(tuples(inner.paths)) <= set(tuples(outer.paths))
