"""A summary as one page to hand on. Its plots are markup, so it opens and prints anywhere."""

from __future__ import annotations

import math
from collections.abc import Sequence
from importlib.resources import files
from pathlib import PurePath
from typing import TYPE_CHECKING

import jinja2

from ocrfix import __version__
from ocrfix.evaluation.summary import text

if TYPE_CHECKING:
    from ocrfix.evaluation.summary.result import EntryCounts, ReportSummary

MOST_COLUMNS = 120
FILES_SHOWN = 2_000


def summary_page(summary: ReportSummary) -> str:
    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters |= {"count": "{:,.0f}".format, "rough": text.rough, "of": _percent}
    assets = files("ocrfix.evaluation.summary")
    return environment.from_string((assets / "page.html").read_text("utf-8")).render(
        s=summary,
        title=PurePath(summary.name).name,
        version=__version__,
        styles=(assets / "page.css").read_text("utf-8"),
        totals=text.totals(summary),
        audit=text.audit_sentences(summary.audit) if summary.audit else [],
        columns=_columns(summary.pages or summary.files),
        n_shown=text.N_SHOWN,
        files_shown=FILES_SHOWN,
    )


def _percent(part: float, whole: float) -> str:
    return f"{100 * part / whole:.1f}%" if whole else "0%"


def _columns(pages: Sequence[EntryCounts]) -> list[dict[str, object]]:
    """The means of runs of pages, so that a collection of any size fits one plot."""
    size = math.ceil(len(pages) / MOST_COLUMNS) or 1
    columns: list[dict[str, object]] = []
    for run in (pages[i : i + size] for i in range(0, len(pages), size)):
        changed, entries = (sum(getattr(p, n) for p in run) for n in ("changed", "entries"))
        means = {"changed": changed / len(run), "entries": entries / len(run)}
        columns.append({"first": run[0].name, "last": run[-1].name, **means})
    return columns
