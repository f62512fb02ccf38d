"""The list of proposers, and the step that runs them."""

from collections.abc import Callable, Sequence

from ocrfix.correction.context.propose.accents import final_accents
from ocrfix.correction.context.propose.beam import beam_search
from ocrfix.correction.context.propose.candidates import Changed, Proposal
from ocrfix.correction.context.propose.marks import misread_hyphens, signs_in_pieces
from ocrfix.correction.context.propose.merge import merge
from ocrfix.correction.context.propose.nearest import nearest_words
from ocrfix.correction.context.propose.profiled import profiled_forms
from ocrfix.correction.context.propose.readings import other_readings
from ocrfix.correction.context.section import Section

PROPOSERS: list[Callable[[Section], Sequence[Proposal] | Changed]] = [
    beam_search,
    profiled_forms,
    nearest_words,
    final_accents,
    misread_hyphens,
    signs_in_pieces,
    other_readings,
]
"""Each may propose anything, in any order. Of twins, the earlier proposer's changes are kept."""


def propose(section: Section) -> None:
    proposals = [proposer(section) for proposer in PROPOSERS]
    section.candidates, numbers = merge(section.stream, section.channel, proposals)
    section.proposed = dict(zip(PROPOSERS, numbers, strict=True))
