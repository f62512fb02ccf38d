"""The steps from a section to a decision. Correction and training both run these lists."""

from collections.abc import Callable, Sequence

from ocrfix.correction.context.decide.credal import decide
from ocrfix.correction.context.features.measures import measure
from ocrfix.correction.context.propose.proposers import propose
from ocrfix.correction.context.score.adjustments import adjust
from ocrfix.correction.context.score.estimate import estimate
from ocrfix.correction.context.score.ranker import rank, score_chosen
from ocrfix.correction.context.score.readings import score_by_readings, weigh_readings
from ocrfix.correction.context.section import Section

Step = Callable[[Section], None]

BEFORE_RANKER: list[Step] = [propose, measure, estimate]
AFTER_RANKER: list[Step] = [adjust, weigh_readings, decide]
STEPS: list[Step] = [*BEFORE_RANKER, rank, *AFTER_RANKER, score_chosen, score_by_readings]


def run(steps: Sequence[Step], sections: Sequence[Section]) -> None:
    """Take all sections through a step before the next, while its tables are in the CPU's cache."""
    for step in steps:
        for section in sections:
            step(section)
