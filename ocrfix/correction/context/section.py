"""The one record that every step of the corrector receives."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import wraps
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from ocrfix.arrays import Floats, Ints, Keys, Records
    from ocrfix.correction.context.decide.credal import Decision
    from ocrfix.correction.context.profile.tokens import Profiled
    from ocrfix.correction.context.propose.candidates import Candidates
    from ocrfix.correction.context.readings.collation import Collation
    from ocrfix.correction.context.score.estimate import Estimate
    from ocrfix.correction.context.score.readings import Testimony
    from ocrfix.correction.context.sources.channel import Channel
    from ocrfix.correction.context.sources.language import LanguageModel, Languages
    from ocrfix.model.context import Ranker
    from ocrfix.model.readings import ReadingModel
    from ocrfix.text.counts import Counts
    from ocrfix.text.stream import Stream

DEFAULT_S = 1.0
Result = TypeVar("Result")


@dataclass
class Section:
    """A document, or a part of a long one, with what is known of it so far."""

    stream: Stream
    languages: Languages
    channel: Channel
    ranker: Ranker | None = None
    lexicon: Counts | None = None  # The words of --lexicon.
    reviewed: Counts | None = None  # What reviewers made of each text that they met.
    unfit: tuple[str, ...] = ()  # The roles of the sources that were set aside.
    s: float = DEFAULT_S
    margin: float = 0.0
    learned: ReadingModel | None = None  # What the model knows of other readings.
    collations: Sequence[Collation] = ()  # The other readings of this text.
    profiled: Profiled | None = None  # Without a ranker: what the profile says of the text.
    memo: dict[Any, Any] = field(default_factory=dict)  # The results of `once` functions.

    # The steps fill these in, in this order.
    candidates: Candidates = field(init=False)
    proposed: dict[Any, Ints] = field(init=False)  # By proposer: each proposal's candidate, or -1.
    measures: Records = field(init=False)  # MEASURES, for each row of the candidates.
    keys: Keys = field(init=False)  # For each row, a hash of its exact text.
    terms: Records = field(init=False)  # TERMS, for each candidate.
    estimate: Estimate = field(init=False)
    probability: Floats = field(init=False)  # That each candidate is the best text for its span.
    testimony: Testimony | None = field(init=False, default=None)  # What the readings are worth.
    decision: Decision = field(init=False)
    score: Floats = field(init=False)  # That each chosen row is right, to the letter.

    @property
    def language(self) -> LanguageModel:
        """The language model that candidates are measured with."""
        return self.languages.measuring


def once(compute: Callable[[Section], Result]) -> Callable[[Section], Result]:
    """Keep a function's result with the section, so that several steps can share it."""

    @wraps(compute)
    def remembered(section: Section) -> Any:
        if compute not in section.memo:
            section.memo[compute] = compute(section)
        return section.memo[compute]

    return remembered
