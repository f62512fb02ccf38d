"""What correcting gives: for a section of a document, for a string, and summed over a run."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from ocrfix.edits import Edit

_FINDINGS_SHOWN = 3


@dataclass(frozen=True, slots=True)
class Correction:
    """A section's new bytes, the edits as its format took them, and notices for the user."""

    data: bytes
    edits: list[Edit]
    notices: tuple[str, ...]
    words: int
    findings: tuple[tuple[str, int], ...] = ()


@dataclass(frozen=True, slots=True)
class CorrectedText:
    """A corrected string, list or Series, its changed and doubtful spans, and notices."""

    text: Any
    edits: list[Edit]
    notices: tuple[str, ...]


@dataclass(slots=True)
class Totals:
    """How many words were read, and how many spans were changed and left in doubt.

    ``findings`` counts what the text showed of its engine and its printer.
    """

    words: int = 0
    changed: int = 0
    doubtful: int = 0
    notices: list[str] = field(default_factory=list)
    findings: Counter[str] = field(default_factory=Counter)

    def add(self, correction: Correction) -> None:
        self.words += correction.words
        self.changed += sum(edit.text != edit.ocr for edit in correction.edits)
        self.doubtful += sum(edit.doubtful for edit in correction.edits)
        self.notices += [notice for notice in correction.notices if notice not in self.notices]
        for finding, count in correction.findings:
            self.findings[finding] += count

    def __str__(self) -> str:
        counts = f"{self.words:,} words: {self.changed:,} changed, {self.doubtful:,} doubtful"
        return f"{counts}\n{_findings_line(self.findings)}" if self.findings else counts


def _findings_line(findings: Counter[str]) -> str:
    """The commonest few with their counts, then those of each heading, as in ``kept: w for v``."""
    by_heading: dict[str, list[str]] = {"": []}
    for finding, count in sorted(findings.items(), key=lambda item: (-item[1], item[0])):
        heading, _, item = finding.rpartition(": ")
        times = "once" if count == 1 else f"{count:,} times"
        by_heading.setdefault(heading, []).append(item if heading else f"{item}: {times}")
    parts = by_heading.pop("")[:_FINDINGS_SHOWN]
    parts += [f"{name}: {', '.join(items[:_FINDINGS_SHOWN])}" for name, items in by_heading.items()]
    return "; ".join(parts)
