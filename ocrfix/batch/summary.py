"""What a collection's run did, gathered as the files are settled."""

import logging
from collections import Counter
from dataclasses import dataclass, field

from ocrfix.documents.names import natural_order
from ocrfix.pipeline.results import Totals

_NOTICES_SHOWN = 10

logger = logging.getLogger("ocrfix")


@dataclass
class RunSummary:
    """What a run did, in files. ``totals`` also counts those that an earlier run finished.

    ``kept`` counts the files in the output folder that stayed, as somebody's work.
    """

    corrected: int = 0
    already_done: int = 0
    failed: int = 0
    passed_over: int = 0
    text_passed_over: int = 0
    kept: int = 0
    totals: Totals = field(default_factory=Totals)
    _counts: Counter[str] = field(default_factory=Counter, repr=False)
    _first_files: dict[str, str] = field(default_factory=dict, repr=False)

    @property
    def notices(self) -> list[str]:
        """What the user should know, each line with the first file that it is about."""
        return self.totals.notices + [
            f"{self._first_files[notice]}{f' and {count - 1:,} more' * (count > 1)}: {notice}"
            for notice, count in self._counts.items()
        ]

    def add(self, name: str, totals: Totals) -> None:
        self.totals.words += totals.words
        self.totals.changed += totals.changed
        self.totals.doubtful += totals.doubtful
        self.totals.findings.update(totals.findings)
        for notice in totals.notices:
            self.note(name, notice)

    def note(self, name: str, notice: str) -> None:
        if notice not in self._counts and len(self._counts) >= _NOTICES_SHOWN:
            notice = "further notices; correct such a file by itself to see its own"
        self._counts[notice] += 1
        first = self._first_files.setdefault(notice, name)
        self._first_files[notice] = min(first, name, key=natural_order)

    def fail(self, message: str) -> None:
        self.failed += 1
        logger.warning("failed: %s", " ".join(message.splitlines()))

    def keep(self, message: str) -> None:
        self.kept += 1
        logger.warning("kept: %s", " ".join(message.splitlines()))

    def __str__(self) -> str:
        hint = f" ({self.text_passed_over:,} *.txt; see --include)" * bool(self.text_passed_over)
        kept = f", {self.kept:,} not replaced" * bool(self.kept)
        return (
            f"files: {self.corrected:,} corrected, {self.already_done:,} already done, "
            f"{self.failed:,} failed, {self.passed_over:,} passed over{hint}{kept}\n{self.totals}"
        )
