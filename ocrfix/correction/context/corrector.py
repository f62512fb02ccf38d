"""The context corrector: lines in, edits out."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from ocrfix.correction.context.decide.edits import edits_for
from ocrfix.correction.context.propose.sealing import seal
from ocrfix.correction.context.readings.support import useful_collations
from ocrfix.correction.context.section import DEFAULT_S
from ocrfix.correction.context.sources.selection import Selector, misfit_notices
from ocrfix.correction.context.steps import STEPS, run
from ocrfix.edits import Edit, Line, Reading, Verdict
from ocrfix.errors import UsageError
from ocrfix.limits import MAX_WORD_CHARACTERS
from ocrfix.model.context import ContextModel
from ocrfix.text.protection import Protected
from ocrfix.text.stream import Stream, stream_of
from ocrfix.threads import side_by_side

_GROUP = 100_000
"""Short documents are corrected side by side, up to about this many symbols."""

_UNSPACED_NOTICE = (
    f"most of the text was not judged: it runs on for more than {MAX_WORD_CHARACTERS} characters "
    "without a space or a line end"
)


class ContextCorrector:
    """Corrects any number of documents with one model, or with none.

    Parameters
    ----------
    s
        The imprecision. More means fewer changes, and infinity none.
    language
        Codes such as ``de+fr``, whose word lists become one more source.
    lexicon, protect
        Words to count as known, and words never to change.
    margin
        Log odds that every change needs beyond its bound, to compare the two ways of being careful.
    """

    def __init__(
        self,
        model: ContextModel | None,
        *,
        s: float = DEFAULT_S,
        language: str | None = None,
        lexicon: Iterable[str] = (),
        protect: Iterable[str] = (),
        margin: float = 0.0,
    ) -> None:
        if not s >= 0:
            raise UsageError(f"-s must be 0 or more, not {s}")
        self._s, self._margin = s, margin
        self._selector = Selector(model, language, lexicon)
        self._protected = Protected(protect)
        self._known_readings = model.readings.sizes if model and model.readings else {}

    def correct(self, lines: Sequence[Line], readings: Sequence[Reading] = ()) -> Verdict:
        return self.correct_each([lines], [readings])[0]

    def correct_each(
        self,
        documents: Sequence[Sequence[Line]],
        readings: Sequence[Sequence[Reading]] | None = None,
    ) -> list[Verdict]:
        """Judge each document by itself, as `correct` does, but sooner if they are short."""
        streams = [stream_of(lines) for lines in documents]
        for stream in streams:
            seal(stream, self._protected)
        edits: list[list[Edit]] = [[] for _ in streams]
        notices = [[_UNSPACED_NOTICE] if _is_unspaced(stream) else [] for stream in streams]
        others = [
            [(reading.name, stream_of(reading.lines).text) for reading in own]
            for own in readings or [()] * len(streams)
        ]

        def judged(group: tuple[list[int], list[Stream]]) -> list[tuple[int, Verdict]]:
            owners, parts = group
            verdicts = self._judge(parts, [others[k] for k in owners])
            return list(zip(owners, verdicts, strict=True))

        findings: list[Counter[str]] = [Counter() for _ in streams]
        for k, verdict in chain.from_iterable(side_by_side(judged, _groups(streams))):
            edits[k] += verdict.edits
            notices[k] += [notice for notice in verdict.notices if notice not in notices[k]]
            findings[k].update(dict(verdict.findings))
        found = (tuple(counts.items()) for counts in findings)
        return list(map(Verdict, edits, map(tuple, notices), found))

    def _judge(self, parts: list[Stream], others: list[list[tuple[str, str]]]) -> list[Verdict]:
        """``others`` has the name and the symbols of each other reading of each part."""
        sections, unused = [], []
        for part, own in zip(parts, others, strict=True):
            collations, notices = useful_collations(part, own, self._known_readings)
            sections.append(self._selector.section(part, self._s, self._margin, collations))
            unused.append(notices)
        run(STEPS, sections)
        return [
            Verdict(
                list(edits_for(section)),
                (*misfit_notices(section), *notices),
                tuple(section.profiled.findings.items()) if section.profiled else (),
            )
            for section, notices in zip(sections, unused, strict=True)
        ]


def _groups(streams: Sequence[Stream]) -> Iterator[tuple[list[int], list[Stream]]]:
    """Runs of sections that take little memory together, with the number of each one's stream."""
    owners: list[int] = []
    sections: list[Stream] = []
    size = 0
    for k, stream in enumerate(streams):
        for section in stream.sections():
            owners.append(k)
            sections.append(section)
            size += len(section.symbols)
            if size >= _GROUP:
                yield owners, sections
                owners, sections, size = [], [], 0
    if sections:
        yield owners, sections


def _is_unspaced(stream: Stream) -> bool:
    unjudged = sum(stream.starts[token + 1] - stream.starts[token] for token in stream.overlong)
    return bool(2 * unjudged > len(stream.symbols))
