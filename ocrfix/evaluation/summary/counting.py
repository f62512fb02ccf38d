"""One pass over a report, in memory that grows with its files and not with its entries."""

import heapq
import re
from collections import Counter, defaultdict
from functools import lru_cache
from itertools import takewhile
from operator import attrgetter

from ocrfix.documents.finding import natural_order
from ocrfix.edits import Edit
from ocrfix.errors import InputError, UsageError
from ocrfix.evaluation.confusions import confusions
from ocrfix.evaluation.summary.audit import audit_of
from ocrfix.evaluation.summary.entries import ReportedWord, reported_words
from ocrfix.evaluation.summary.estimate import ScoreSums
from ocrfix.evaluation.summary.result import Change, EntryCounts, ReportSummary
from ocrfix.io.files import StrPath, name_of
from ocrfix.progress import progress

N_LISTED = 20
"""The length of the lists of pages, changes and confusions."""

PAGE_LINES = 40
"""A single document that has no pages is divided into stretches of so many lines."""

MOST_KINDS = 200_000
"""Past so many different changes, confusions or pages, the lesser half is forgotten."""

_PLAIN = re.compile(r"[\w\s\u0300-\u036f]")

_Page = tuple[str | None, str, int]
"""A file, the unit into which it is divided, and the number of one."""


def summarise(
    report: StrPath, *, audit: StrPath | None = None, words: int | None = None
) -> ReportSummary:
    """Sum up a report of any size.

    Parameters
    ----------
    report
        From correcting, from the review page, or from an audit.
    audit
        The saved answers of an audit of that report. They replace the scores of the changes.
    words
        How many words were read, which correcting prints and a report does not hold.
    """
    if words is not None and words < 1:
        raise UsageError(f"the number of words must be 1 or more, not {words}")
    answers = audit_of(reported_words(audit), name_of(audit)) if audit else None
    if audit and not answers:
        raise InputError(f"{name_of(audit)} is no audit; save one from `ocrfix review --audit N`")
    counter = _ReportCounter()
    for word in progress(reported_words(report), "entries"):
        counter.add(word)
    total, sums = counter.total, counter.sums
    if words is not None and words < sums.changes:
        raise UsageError(f"{name_of(report)} has more changes than the {words:,} words given")
    notices = []
    if answers and answers.drawn_from != sums.changes:
        notices.append(
            f"the audit was drawn from {answers.drawn_from:,} changes and the report has "
            f"{sums.changes:,}, so the estimate does not use it"
        )
    if sums.unscored:
        notices.append("there is no estimate, since the report lacks scores")
    if is_sample := bool(counter.audited):
        notices.append(
            "this report is an audit, so the counts and lists are those of its sample; "
            "for the whole, sum up the run's report with --audit"
        )
    files = sorted(counter.files.items(), key=lambda item: natural_order(item[0] or ""))
    pages = sorted(counter.pages.items(), key=lambda item: _in_order(item[0]))
    for file, counts in files:
        counts.name = file or ""
    for page, counts in pages:
        counts.name = _page_name(*page)
    by_file, by_page = [counts for _, counts in files], [counts for _, counts in pages]
    worst = heapq.nlargest(N_LISTED, by_page, key=attrgetter("likely_wrong", "doubtful", "changed"))
    return ReportSummary(
        name=name_of(report),
        words=words,
        entries=total.entries,
        changed=total.changed,
        doubtful=total.doubtful,
        changed_doubtful=counter.changed_doubtful,
        reviewed=counter.reviewed,
        estimate=None if is_sample or not total.entries else sums.estimate(answers, words),
        audit=answers or audit_of(counter.audited, name_of(report)),
        files=[counts for counts in by_file if counts.name],
        worst_pages=worst,
        changes=_commonest(counter.changes),
        confusions=_commonest(counter.confusions),
        pages=by_page if counter.has_all_pages else [],
        notices=tuple(notices),
    )


class _ReportCounter:
    def __init__(self) -> None:
        self.total, self.sums = EntryCounts(), ScoreSums()
        self.changed_doubtful = self.reviewed = 0
        self.files: defaultdict[str | None, EntryCounts] = defaultdict(EntryCounts)
        self.pages: defaultdict[_Page, EntryCounts] = defaultdict(EntryCounts)
        self.has_all_pages = True
        self.changes: Counter[tuple[str, str]] = Counter()
        self.confusions: Counter[tuple[str, str]] = Counter()
        self.audited: list[ReportedWord] = []

    def add(self, word: ReportedWord) -> None:
        wrong, first = self.sums.add(word), word.parts[0]
        if word.drawn_from is not None:
            self.audited.append(word)
        for counts in (self.total, self.files[first.file], self._page(first)):
            counts.add(word.parts, wrong)
        for part in word.parts:
            self.reviewed += part.reviewed
            if part.changed:
                self.changed_doubtful += part.doubtful
                change, confused = _described(part.ocr, part.text)
                _count(self.changes, change)
                for confusion in confused:
                    _count(self.confusions, confusion)

    def _page(self, edit: Edit) -> EntryCounts:
        if (page := _page_of(edit)) not in self.pages and len(self.pages) >= MOST_KINDS:
            worse = heapq.nlargest(MOST_KINDS // 2, self.pages.items(), lambda p: p[1].likely_wrong)
            self.pages, self.has_all_pages = defaultdict(EntryCounts, worse), False
        return self.pages[page]


def _count(counter: Counter[tuple[str, str]], key: tuple[str, str]) -> None:
    if len(counter) >= MOST_KINDS:
        for rare, _ in counter.most_common()[MOST_KINDS // 2 :]:
            del counter[rare]
    counter[key] += 1


def _commonest(counter: Counter[tuple[str, str]]) -> list[Change]:
    first = heapq.nsmallest(N_LISTED, counter.items(), key=lambda item: (-item[1], item[0]))
    return [Change(*texts, count) for texts, count in first]


@lru_cache(maxsize=50_000)
def _described(ocr: str, text: str) -> tuple[tuple[str, str], list[tuple[str, str]]]:
    """A change without the punctuation around it, and its confusions as (read, written)."""
    start = _shared_punctuation(ocr, text)
    end = _shared_punctuation(ocr[start:][::-1], text[start:][::-1])
    bare = ocr[start : len(ocr) - end], text[start : len(text) - end]
    change = bare if all(side and side == side.strip() for side in bare) else (ocr, text)
    return change, [(read, written) for written, read in confusions(text, ocr)]


def _shared_punctuation(a: str, b: str) -> int:
    pairs = zip(a, b, strict=False)
    return len(list(takewhile(lambda p: p[0] == p[1] and not _PLAIN.match(p[0]), pairs)))


def _page_of(edit: Edit) -> _Page:
    if edit.row is not None:
        return edit.file, "row", edit.row
    if edit.page is not None:
        return edit.file, "page", edit.page
    return (edit.file, "", 0) if edit.file else (None, "lines", (edit.line - 1) // PAGE_LINES)


def _in_order(page: _Page) -> tuple[str, int]:
    return natural_order(page[0] or ""), page[2]


def _page_name(file: str | None, unit: str, number: int) -> str:
    if unit == "lines":
        return f"lines {number * PAGE_LINES + 1} to {(number + 1) * PAGE_LINES}"
    return ", ".join(filter(None, (file, unit and f"{unit} {number}")))
