"""The lists of feature blocks that the ranker's two sets of trees read."""

from collections.abc import Callable

from ocrfix.correction.context.features.changes import odds_and_changes
from ocrfix.correction.context.features.chosen import chosen
from ocrfix.correction.context.features.history import history
from ocrfix.correction.context.features.measures import (
    measures_as_read,
    measures_gained,
    measures_proposed,
)
from ocrfix.correction.context.features.repeats import repeats
from ocrfix.correction.context.features.surroundings import surroundings
from ocrfix.correction.context.section import Section
from ocrfix.model.features import Features, as_one

Block = Callable[[Section], Features]

CANDIDATE_BLOCKS: list[Block] = [
    lambda section: Features.of(section.terms),
    measures_as_read,
    measures_gained,
    measures_proposed,
    lambda section: surroundings(section, *section.candidates.spans),
    history,
    odds_and_changes,
    repeats,
]
"""Each gives a row for every candidate."""

CHOSEN_BLOCKS: list[Block] = [
    lambda section: Features.of(section.measures).take(section.decision.chosen),
    lambda section: surroundings(section, section.decision.first, section.decision.first),
    chosen,
]
"""Each gives a row for every row that was chosen for the output."""


def describe(section: Section, blocks: list[Block]) -> Features:
    return as_one([block(section) for block in blocks])
