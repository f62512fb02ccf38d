import json
import random
import tracemalloc
from dataclasses import replace
from math import comb
from pathlib import Path

import lxml.html
import pytest

import ocrfix
from ocrfix.evaluation.summary import counting, estimate
from ocrfix.evaluation.summary.audit import wilson_interval
from tests.samples import EVAL_OCR, LETTERS, jsonl, read_jsonl, save


def entry(ocr, text, score=0.9, line=1, **more):
    place = {"line": line, "start": 0, "end": len(ocr)}
    return place | {"ocr": ocr, "text": text, "doubtful": False, "score": score} | more


def summarised(entries, **options):
    return ocrfix.summarise(save("report.jsonl", jsonl(entries)), **options)


def answer(ocr, proposed, text, **more):
    return entry(ocr, text, proposed=proposed, drawn_from=100, reviewed=True) | more


ENTRIES = [
    entry("tbe", "the", file="p10.txt"),
    entry("(tbe,", "(the,", 0.7, file="p10.txt", doubtful=True),
    entry("rnan", "man", file="p9.txt"),
    entry("xq", "xq", 0.1, file="p9.txt", doubtful=True),
    entry("exa-", "exa-", 0.5, file="p9.txt", group=1),
    entry("rnple", "mple", 0.5, file="p9.txt", group=1, line=2),
]


def test_totals_are_those_that_correcting_printed(cli):
    said = cli("correct", EVAL_OCR, *LETTERS, "-o", "out", "--report", "report").stderr
    figures, entries = json.loads(cli("summary", "report", "--json").stdout), read_jsonl("report")
    assert figures["changed"] == sum(e["ocr"] != e["text"] for e in entries) > 0
    assert figures["doubtful"] == sum(e["doubtful"] for e in entries) > 0
    assert cli("summary", "report", "--words", 200).stdout.startswith(said.splitlines()[0])
    assert [page["page"] for page in figures["worst_pages"]] == ["lines 1 to 40"]


def test_a_small_report_worked_by_hand(cli):
    figures = summarised(ENTRIES).to_dict()
    assert [list(file.values()) for file in figures["files"]] == [
        ["p9.txt", 4, 2, 1, 1.5],
        ["p10.txt", 2, 2, 1, 0.4],
    ]
    assert [page["page"] for page in figures["worst_pages"]] == ["p9.txt", "p10.txt"]
    assert figures["changes"][0] == {"ocr": "tbe", "text": "the", "count": 2}
    assert [tuple(c.values()) for c in figures["confusions"]] == [("b", "h", 2), ("rn", "m", 2)]
    assert figures["estimate"]["fixed"] == 3  # 0.9 + 0.7 + 0.9 + 0.5: a broken word counts once.
    shuffled = random.Random(0).sample(ENTRIES, len(ENTRIES))
    assert summarised(shuffled).to_dict() == figures


def test_pages_and_rows_are_told_apart(cli):
    entries = [entry("a", "a", 0.5, file="f", page=2), entry("a", "a", 0.1, file="t", row=7)]
    assert [page.name for page in summarised(entries).worst_pages] == ["t, row 7", "f, page 2"]


def test_the_estimate_follows_the_scores(cli):
    entries = [entry("a", "b", 0.75)] * 400 + [entry("c", "c", 0.5, doubtful=True)] * 200
    found = summarised(entries).estimate
    assert (found.fixed, found.broken) == (300, round(100 * estimate.BROKE_A_RIGHT_WORD))
    low, usual, high = (round(200 * n) for n in estimate.BLUNT_MULTIPLE)
    assert (found.wrong_after, found.wrong_after_range) == (usual, (low, high))
    assert found.wrong_before - found.wrong_after == found.fixed - found.broken
    assert summarised(entries, words=700).estimate.wrong_before_range[1] == 700


def test_sharp_scores_and_other_readings_leave_fewer_words_unreported(cli):
    def found(*entries):
        return summarised(entries).estimate

    sharp, helped = entry("a", "a", 0.2), entry("a", "a", 0.2, support=[["other"]])
    assert found(*[sharp] * 500).wrong_after == round(400 * estimate.SHARP_MULTIPLE[1])
    assert found(*[helped] * 500).wrong_after == round(400 * estimate.MULTIPLE_WITH_READINGS[1])
    # One score says little of its kind, so the range allows for both.
    assert found(sharp).wrong_after_range[1] == round(0.8 * estimate.BLUNT_MULTIPLE[2])


def test_neither_a_review_nor_only_sure_alters_the_unreported_words(cli):
    def unreported(entries, still_wrong):
        return summarised(
            [e | {"candidates": ["b", "a"]} for e in entries]
        ).estimate.wrong_after - (still_wrong)

    reviewed = [entry("a", text, 1, reviewed=True) for text in "bbba" * 50]
    assert (
        unreported([entry("a", "b", 0.75)] * 200, 50)
        == unreported([entry("a", "a", 0.25)] * 200, 150)
        == unreported(reviewed, 0)
        > 0
    )


def test_without_scores_or_entries_nothing_is_estimated(cli):
    result = summarised([entry("a", "b", None)])
    assert (result.changed, result.estimate) == (1, None)
    assert "lacks scores" in result.notices[0]
    save("empty", "")
    assert cli("summary", "empty").stdout == "0 changed, 0 doubtful\n"
    cli("summary", "empty", "-o", "empty.html")


def test_an_audit_gives_the_share_of_right_changes(cli):
    answers = [answer("a", "b", "b")] * 6 + [answer("a", "b", "a"), answer("a", "b", "c")] * 2
    answers += [answer("x-", "x-", "x-", group=1), answer("a", "b", "c", group=1)]
    answers += [answer("a", "b", "b", reviewed=False)]
    alone = summarised(answers)
    expected = (100, 11, 1, 6, 2, 6 / 11, None)
    assert tuple(vars(replace(alone.audit, interval=None)).values()) == expected
    assert alone.estimate is None
    assert "54.5% of the changes are right (95% interval" in str(alone)
    audit = save("audit", jsonl(answers))
    found = summarised([entry("a", "b", 0.99)] * 100, audit=audit).estimate
    assert (found.fixed, found.broken, found.audited) == (55, 18, True)
    other = summarised([entry("a", "b", 0.99)] * 300, audit=audit)
    assert (other.estimate.fixed, len(other.notices)) == (297, 1)


def test_the_interval_is_wilsons_and_covers_the_true_share():
    # The 81 of 263 of Newcombe's comparison of seven methods.
    assert wilson_interval(81, 263, 10**12) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert wilson_interval(7, 10, 10) == (0.7, 0.7)
    size, n, coverages = 200, 50, []
    for right in range(20, size, 7):
        covered = 0
        for hits in range(n + 1):
            low, high = wilson_interval(hits, n, size)
            if low <= right / size <= high:
                covered += comb(right, hits) * comb(size - right, n - hits)
        coverages.append(covered / comb(size, n))
    assert min(coverages) > 0.91
    assert sum(coverages) / len(coverages) == pytest.approx(0.95, abs=0.01)


def test_memory_does_not_grow_with_the_entries(cli, monkeypatch):
    monkeypatch.setattr(counting, "MOST_KINDS", 50)
    monkeypatch.setattr(counting, "_described", counting._described.__wrapped__)
    monkeypatch.setattr(ocrfix.limits, "MEGABYTE", 10_000)  # The size of the blocks that are read.
    peaks = []
    for n in (500, 500, 5_000):
        entries = [entry(f"w{i}" if i % 2 else "tbe", "the", row=i) for i in range(n)]
        report = save("report", jsonl([entry("tbe", "the", 0, row=-1), *entries]))
        tracemalloc.start()
        result = ocrfix.summarise(report)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert (result.changed, result.changes[0].count) == (5_001, 2_501)
    assert result.worst_pages[0].name == "row -1"
    assert peaks[2] < 2 * peaks[1]


def test_the_page_is_offline_and_shows_text_as_text(cli):
    markup = '"><img src=x>'
    save("report", jsonl([*ENTRIES, entry(f"a{markup}a", "\x1b[2J", file=markup)]))
    assert cli("summary", "report", "-o", "page.html").stdout == ""
    page = lxml.html.fromstring(Path("page.html").read_text("utf-8"))
    assert not page.xpath("//script | //img | //*[@src or @href]")
    assert markup in page.xpath("//details//th//text()")
    assert len(page.xpath("//*[@class='columns']/div")) == 3
    assert "\x1b" not in cli("summary", "report").stdout


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ("absent", 1, "cannot read absent"),
        ("text", 1, "text, line 1: not JSON"),
        ("report -o report", 1, "is also an input"),
        ("report -o out.json", 2, "writes a web page"),
        ("report --audit report", 1, "is no audit"),
        ("report --words 2", 2, "more changes than the 2 words"),
        ("mixed", 1, "mixes several audits"),
    ],
)
def test_bad_input_is_named(cli, arguments, status, cause):
    save("report", jsonl(ENTRIES)), save("text", "Tbe rnan")
    save("mixed", jsonl([answer("a", "b", "b"), answer("a", "b", "b", drawn_from=7)]))
    assert cause in cli("summary", *arguments.split(), status=status).stderr
