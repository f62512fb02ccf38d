"""The credal rule against listing the extreme models of the set, one by one."""

import math
import random
from itertools import product

import numpy as np
import pytest

from ocrfix.correction.context.decide.credal import credal_rule
from ocrfix.correction.context.propose.candidates import Proposal
from ocrfix.correction.context.propose.merge import merge
from ocrfix.correction.context.score import adjustments
from ocrfix.correction.context.score.ranker import exclusive
from ocrfix.correction.context.sources.channel import Channel
from ocrfix.correction.context.sources.selection import Selector
from ocrfix.correction.context.steps import BEFORE_RANKER, run
from ocrfix.edits import Line
from ocrfix.model.confusions import lookalike_table
from ocrfix.text.stream import stream_of
from tests.context.texts import PAGE, lines_of, misread

CHANNEL = Channel(lookalike_table())


def slow_rule(n_tokens, spans, probability, width):
    """For each piece of the output: its candidate or None, and whether it is contested.

    A model moves each candidate's log odds by at most its width. The text as read has log odds 0.
    """
    covers = [set(range(first, last + 1)) for first, last in spans]
    everyone = range(len(spans))
    as_read = [1 - sum(probability[c] for c in everyone if t in covers[c]) for t in range(n_tokens)]
    centre = [math.log(probability[c] / min(as_read[t] for t in covers[c])) for c in everyone]
    models = [
        {None: 0.0} | {c: centre[c] + sign * width[c] for c, sign in enumerate(signs)}
        for signs in product((-1, 1), repeat=len(spans))
    ]

    def dominates(one, other):
        return all(model[one] > model[other] for model in models)

    holder = [None] * n_tokens
    for c in sorted(everyone, key=lambda c: -min(model[c] for model in models)):
        if dominates(c, None) and all(holder[t] is None for t in covers[c]):
            holder = [c if t in covers[c] else held for t, held in enumerate(holder)]
    rivals = [c for c in everyone if c not in holder]
    rivals = [c for c in rivals if not any(dominates(holder[t], c) for t in covers[c])]
    return [
        (c, any(covers[rival] & ({t} if c is None else covers[c]) for rival in rivals))
        for t, c in enumerate(holder)
        if c is None or t == spans[c][0]
    ]


def fast_rule(n_tokens, spans, probability, width):
    stream = stream_of([Line("x " * n_tokens)])
    proposals = [[Proposal(*span, letter)] for span, letter in zip(spans, "abcdefg", strict=False)]
    candidates = merge(stream, CHANNEL, proposals)[0]
    decision = credal_rule(candidates, np.array(probability), np.array(width))
    numbers = [c if c >= 0 else None for c in (decision.chosen - candidates.n_originals).tolist()]
    return list(zip(numbers, decision.contested.tolist(), strict=True))


@pytest.mark.parametrize("rule", [slow_rule, fast_rule])
@pytest.mark.parametrize(
    ("width", "expected"),
    [(0.0, (0, False)), (0.6, (0, True)), (2.0, (None, True)), (math.inf, (None, True))],
)
def test_odds_of_seven_and_two_against_the_text_as_read(rule, width, expected):
    assert rule(2, [(0, 0), (0, 0)], [0.7, 0.2], [width, width * 1.2]) == [expected, (None, False)]


def test_the_rule_on_random_overlapping_candidates():
    rng, outcomes = random.Random(0), set()
    for _ in range(300):
        firsts = sorted(rng.choices(range(5), k=rng.randint(1, 7)))
        spans = [(first, min(first + rng.choice((0, 0, 1, 2)), 4)) for first in firsts]
        weights = [rng.random() ** 3 for _ in spans]
        totals = [
            sum(w for w, (a, b) in zip(weights, spans, strict=True) if a <= t <= b)
            for t in range(5)
        ]
        probability = [weight / max(totals) * 0.97 for weight in weights]
        width = [rng.choice((0.0, 0.3, 1.0, 3.0)) for _ in spans]
        expected = slow_rule(5, spans, probability, width)
        assert fast_rule(5, spans, probability, width) == expected
        outcomes |= {(c is None, contested) for c, contested in expected}
    assert len(outcomes) == 4


def test_without_a_shift_the_adjustments_leave_overlapping_candidates_as_they_are(monkeypatch):
    text = misread(PAGE, random.Random(0), 0.3).replace("er", "e r")
    run(BEFORE_RANKER, [section := Selector(None, "en").section(stream_of(lines_of(text)))])
    section.probability = before = exclusive(section.candidates, section.estimate.posterior**0.2)
    monkeypatch.setattr(adjustments, "ADJUSTMENTS", [])
    adjustments.adjust(section)
    assert section.probability == pytest.approx(before, abs=1e-3)
