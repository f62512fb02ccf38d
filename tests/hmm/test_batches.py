"""The flat listing of a batch, against the listing of one sequence at a time."""

import numpy as np
import pytest

import ocrfix
from ocrfix import hmm
from ocrfix.hmm.listing import likeliest


@pytest.mark.parametrize("method", [None, "maxihmm", "estihmm"])
def test_a_batch_lists_what_each_sequence_does(method):
    model, chance = ocrfix.load_model("reynaerde").letters.hmm(1), np.random.default_rng(0)
    observed = hmm.Sequences.of([chance.integers(0, 26, n) for n in (200, *range(1, 9), 3)])
    flat = likeliest(model, observed, 5, method)
    each = (
        hmm.best_undominated(model, observed, 5, method)
        if method
        else hmm.k_best_viterbi(model, observed, 5)
    )
    assert [p.tolist() for p in flat.paths] == [p for own in each for p in own.paths.tolist()]
    assert flat.log_probabilities.tolist() == [p for own in each for p in own.log_probabilities]
    assert flat.counts.tolist() == each.counts.tolist()
    assert flat.complete.tolist() == each.complete.tolist()


def test_sequences_are_taken_by_their_numbers():
    taken = hmm.Sequences.of([[1, 2], [], [3], [4, 5, 6]]).take(np.array([3, 1, 0, 3]))
    assert [own.tolist() for own in taken] == [[4, 5, 6], [], [1, 2], [4, 5, 6]]
