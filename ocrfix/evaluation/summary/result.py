"""The summary of a report, as values and as JSON."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from ocrfix.edits import Edit
from ocrfix.evaluation.summary.audit import Audit
from ocrfix.evaluation.summary.estimate import Estimate


@dataclass(slots=True)
class EntryCounts:
    """The entries of a file or page. ``likely_wrong`` of their words are expected to be wrong."""

    name: str = ""
    entries: int = 0
    changed: int = 0
    doubtful: int = 0
    likely_wrong: float = 0.0

    def add(self, parts: Sequence[Edit], wrong: float) -> None:
        self.likely_wrong += wrong
        for part in parts:
            self.entries += 1
            self.changed += part.changed
            self.doubtful += part.doubtful

    def to_dict(self, key: str) -> dict[str, Any]:
        counts = {"entries": self.entries, "changed": self.changed, "doubtful": self.doubtful}
        return {key: self.name, **counts, "likely_wrong": round(self.likely_wrong, 1)}


@dataclass(frozen=True)
class Change:
    """What was read, what was written for it, and how often."""

    ocr: str
    text: str
    count: int


@dataclass(frozen=True)
class ReportSummary:
    """The result of `summarise`. ``str()`` gives the text that the command prints.

    Attributes
    ----------
    entries, changed, doubtful, changed_doubtful, reviewed
        Counts of the report's entries. Each part of a broken word is one.
    estimate
        ``None`` for a report that is empty, lacks scores, or is only an audit's sample.
    files, pages
        Those with entries, in order. ``pages`` is empty if there are too many to hold.
    changes, confusions
        The commonest, as whole words and as the characters that differ.
    """

    name: str
    words: int | None
    entries: int
    changed: int
    doubtful: int
    changed_doubtful: int
    reviewed: int
    estimate: Estimate | None
    audit: Audit | None
    files: list[EntryCounts]
    pages: list[EntryCounts]
    worst_pages: list[EntryCounts]
    changes: list[Change]
    confusions: list[Change]
    notices: tuple[str, ...]

    def to_dict(self) -> dict[str, Any]:
        """Plain values, ready for JSON."""
        totals = ("words", "entries", "changed", "doubtful", "changed_doubtful", "reviewed")
        return {name: getattr(self, name) for name in totals} | {
            "estimate": self.estimate and asdict(self.estimate),
            "audit": self.audit and asdict(self.audit),
            "worst_pages": [page.to_dict("page") for page in self.worst_pages],
            "changes": list(map(asdict, self.changes)),
            "confusions": list(map(asdict, self.confusions)),
            "files": [file.to_dict("file") for file in self.files],
        }

    def to_html(self) -> str:
        """One page with plots, which needs no network and no script."""
        from ocrfix.evaluation.summary.page import summary_page

        return summary_page(self)

    def __str__(self) -> str:
        from ocrfix.evaluation.summary.text import summary_text

        return summary_text(self)
