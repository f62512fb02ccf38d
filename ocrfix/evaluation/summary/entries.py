"""A report's entries as words: the parts of a broken word are one."""

import math
from collections import OrderedDict
from collections.abc import Iterator
from dataclasses import dataclass

from ocrfix.edits import Edit
from ocrfix.errors import InputError
from ocrfix.io.files import StrPath, name_of
from ocrfix.report.file import stream_entries

_OPEN_GROUPS = 20_000
"""So many broken words wait for further parts, which in a sorted report come next."""


@dataclass(slots=True)
class ReportedWord:
    """The entries of one word.

    ``score`` is ``None`` where the report gives none. In an audit, ``proposed`` is what the
    corrector wrote for each part, and ``drawn_from`` the number of changes that were sampled.
    """

    parts: list[Edit]
    score: float | None
    proposed: list[str]
    drawn_from: int | None

    @property
    def changed(self) -> bool:
        return any(part.changed for part in self.parts)

    @property
    def doubtful(self) -> bool:
        return any(part.doubtful for part in self.parts)

    @property
    def reviewed(self) -> bool:
        return all(part.reviewed for part in self.parts)

    @property
    def is_first_choice(self) -> bool:
        """Whether the corrector's best candidate stands: nobody overruled it or held it back."""
        return all(part.text == part.candidates[0] for part in self.parts if part.candidates)


def reported_words(report: StrPath) -> Iterator[ReportedWord]:
    """The words of a report of any size, in no particular order."""
    waiting: OrderedDict[object, ReportedWord] = OrderedDict()
    for edit, record in stream_entries(report):
        has_score = record.get("score") is not None and not math.isnan(edit.score)
        word = ReportedWord([edit], min(max(edit.score, 0), 1) if has_score else None, [], None)
        if (proposed := record.get("proposed")) is not None:
            size = record.get("drawn_from")
            if not isinstance(proposed, str) or not isinstance(size, int | float) or size % 1:
                raise InputError(
                    f"{name_of(report)}: the audited entry for {edit.ocr[:40]!r} needs text under "
                    '"proposed" and a whole number under "drawn_from"'
                )
            word.proposed, word.drawn_from = [proposed], int(size)
        if edit.group is None:
            yield word
        elif (key := (edit.file, edit.row, edit.column, edit.group)) in waiting:
            waiting[key].parts.append(edit)
            waiting[key].proposed += word.proposed
        else:
            waiting[key] = word
            if len(waiting) > _OPEN_GROUPS:
                yield waiting.popitem(last=False)[1]
    yield from waiting.values()
