"""A summary in words and tables, for a terminal. The page uses the same sentences."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ocrfix.evaluation.columns import as_text

if TYPE_CHECKING:
    from ocrfix.evaluation.summary.audit import Audit
    from ocrfix.evaluation.summary.result import Change, EntryCounts, ReportSummary

N_SHOWN = 10
FILES_SHOWN = 200


def summary_text(summary: ReportSummary) -> str:
    parts = [totals(summary)]
    if summary.audit:
        parts.append("\n".join(audit_sentences(summary.audit)))
    if summary.estimate:
        parts.append("\n".join(estimate_sentences(summary)))
    parts += [
        _counts("worst pages", summary.worst_pages[:N_SHOWN]),
        _changes("commonest changes", summary.changes[:N_SHOWN]),
        _changes("commonest confusions", summary.confusions[:N_SHOWN]),
        _counts("file", summary.files[:FILES_SHOWN]),
    ]
    if (more := len(summary.files) - FILES_SHOWN) > 0:
        parts.append(f"--json also lists the other {more:,} files.")
    return "\n\n".join(filter(None, parts))


def totals(summary: ReportSummary) -> str:
    text = f"{summary.changed:,} changed, {summary.doubtful:,} doubtful"
    if summary.changed_doubtful:
        text += f" ({summary.changed_doubtful:,} both)"
    if summary.reviewed:
        text += f", {summary.reviewed:,} reviewed"
    if n := len(summary.files):
        text += f", in {n:,} file{'s' * (n > 1)}"
    return f"{summary.words:,} words: {text}" if summary.words else text


def audit_sentences(audit: Audit) -> list[str]:
    if audit.share is None or audit.interval is None:
        return [f"Audit: none of the {audit.unanswered:,} drawn changes is answered yet."]
    low, high = audit.interval
    sentences = [
        f"Audit: {audit.share:.1%} of the changes are right "
        f"(95% interval {low:.1%} to {high:.1%}).",
        f"Of {audit.answered:,} drawn at random from {audit.drawn_from:,}, {audit.right:,} were "
        f"right and {audit.broken:,} broke a right word.",
    ]
    if audit.unanswered:
        sentences.append(
            f"Another {audit.unanswered:,} were not answered. If those are the hard ones, "
            "the share is too high."
        )
    return sentences


def estimate_sentences(summary: ReportSummary) -> list[str]:
    estimate = summary.estimate
    assert estimate

    def wrong(n: int, bounds: tuple[int, int]) -> str:
        share = f", or {n / summary.words:.1%}" if summary.words else ""
        return f"about {rough(n)}{share} ({rough(bounds[0])} to {rough(bounds[1])})"

    source = "the audit" if estimate.audited else "the scores"
    sentences = [
        f"Estimated from {source}: about {rough(estimate.fixed)} words fixed and "
        f"{rough(estimate.broken)} broken.",
        f"Wrong words before: {wrong(estimate.wrong_before, estimate.wrong_before_range)}.",
        f"Wrong words after: {wrong(estimate.wrong_after, estimate.wrong_after_range)}.",
    ]
    if not estimate.audited:
        sentences.append("Scores are the corrector's own belief; `review --audit 100` tests it.")
    return sentences


def rough(n: float) -> str:
    """Two significant digits, so that an estimate does not look like a count."""
    return f"{float(f'{n:.2g}'):,.0f}"


def _counts(title: str, rows: Sequence[EntryCounts]) -> str:
    cells = [[r.name, f"{r.changed:,}", f"{r.doubtful:,}", f"{r.likely_wrong:,.1f}"] for r in rows]
    return as_text([[title, "changed", "doubtful", "likely wrong"], *cells]) if rows else ""


def _changes(title: str, rows: Sequence[Change]) -> str:
    cells = [[f"{row.ocr!r} -> {row.text!r}", f"{row.count:,}"] for row in rows]
    return as_text([[title, "times"], *cells]) if rows else ""
