"""Everything that is measured on a document before any word is changed."""

from dataclasses import dataclass

from ocrfix.correction.context.channel import Channel
from ocrfix.correction.context.confusions import Adapted, adapt
from ocrfix.correction.context.evidence import gather
from ocrfix.correction.context.guide import guide_of
from ocrfix.correction.context.knowledge import Knowledge
from ocrfix.correction.context.mixture import Records
from ocrfix.correction.context.odds import weigh_terms
from ocrfix.correction.context.proposals import Readings, propose
from ocrfix.model.context.stream import Stream
from ocrfix.model.context.tally import Keys


@dataclass(frozen=True)
class Analysis:
    """``keys`` and ``measures`` are those of each reading, and ``terms`` of each candidate."""

    stream: Stream
    knowledge: Knowledge
    channel: Channel
    readings: Readings
    keys: Keys
    measures: Records
    terms: Records
    adapted: Adapted


def analyse(stream: Stream, knowledge: Knowledge, channel: Channel) -> Analysis:
    return weigh(stream, knowledge, channel, propose(stream, guide_of(knowledge), channel))


def weigh(stream: Stream, knowledge: Knowledge, channel: Channel, readings: Readings) -> Analysis:
    measures, keys = gather(knowledge, readings)
    terms, log_odds = weigh_terms(stream, knowledge, readings, measures)
    adapted = adapt(readings, stream.symbols, keys, log_odds)
    return Analysis(stream, knowledge, channel, readings, keys, measures, terms, adapted)
