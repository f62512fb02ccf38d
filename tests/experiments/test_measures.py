"""The arithmetic behind the published accuracy figures."""

import math

import pytest

from experiments.credal_margin import cut_at
from experiments.measures import Figures, measure, measure_pages, tally
from experiments.pairs import first_words
from ocrfix import Pipeline
from ocrfix.evaluation.words import OutputWord


def test_figures_of_a_worked_example():
    pairs = [("tbe cat fat", "the cat sat"), ("on a rnat", "on a mat")]
    words = [OutputWord("the"), OutputWord("cot"), OutputWord("fat", doubtful=True)]
    words += [OutputWord("on", doubtful=True), OutputWord("a"), OutputWord("mat")]
    figures = Figures.of(tally(pairs, words))
    assert vars(figures) == pytest.approx(
        {"cut": 50, "broken": 100 / 3, "doubtful": 100 / 3, "caught": 50}
    )


@pytest.mark.parametrize("way", [measure, measure_pages])
def test_changing_nothing_cuts_and_breaks_nothing(way):
    pairs = [
        (f"tbe well-known cat number {n}", f"the well-known cat number {n}") for n in range(99)
    ]
    figures = way(Pipeline(s=math.inf), pairs)
    assert (figures.cut, figures.broken) == (0, 0)


def test_the_first_words_end_with_a_whole_pair():
    pairs = [("a b", "a b"), ("c d", "c d"), ("e", "e")]
    assert [len(first_words(pairs, n)) for n in range(6)] == [0, 1, 1, 2, 2, 3]


def test_a_curve_is_read_between_its_best_points():
    curve = [Figures(cut, broken, 0, 0) for cut, broken in [(40, 1), (20, 0.5), (15, 0.5)]]
    assert [cut_at(broken, curve) for broken in (0.25, 0.5, 0.75)] == [10, 20, 30]
