"""The forms that the document's profile takes for what was printed."""

from ocrfix.correction.context.propose.candidates import Proposal
from ocrfix.correction.context.section import Section


def profiled_forms(section: Section) -> list[Proposal]:
    return section.profiled.proposals if section.profiled else []
