"""`ocrfix review --audit`: a random sample of the changes, and what its answers say."""

import json
from collections import Counter
from pathlib import Path

import pytest

from ocrfix.edits import Edit
from ocrfix.review.audit import draw


def test_every_change_is_as_likely_as_another_and_nothing_else_is_drawn():
    entries = {
        "a": [
            Edit(1, 0, 3, "tbe", "the"),
            Edit(1, 4, 7, "odd", "odd", doubtful=True),
            Edit(1, 8, 11, "aud", "and", reviewed=True),
            Edit(1, 12, 16, "cxa-", "exa-", group=1),
            Edit(2, 0, 5, "mined", "mined", group=1),
        ],
        "b": [Edit(n, 0, 2, "fo", "so") for n in (1, 2)],
    }
    samples = [draw(entries, 2, seed) for seed in range(1000)]
    firsts = Counter((path, *word) for sample in samples for path, word in sample.words[:1])
    assert {(len(sample.words), sample.n_changes) for sample in samples} == {(2, 4)}
    assert sorted(map(len, firsts)) == [2, 2, 2, 3]
    assert list(firsts.values()) == pytest.approx([250] * 4, abs=50)
    shuffled = {path: edits[::-1] for path, edits in reversed(entries.items())}
    assert draw(shuffled, 2, 7) == samples[7]


@pytest.fixture
def audit(cli, visit):
    """Audit a collection in which every tenth line has a change."""
    Path("in").mkdir()
    entries = []
    for file in ("p1.txt", "p2.txt"):
        Path("in", file).write_text("".join(f"tbe line {n}\n" for n in range(1, 101)))
        change = {"file": file, "start": 0, "end": 3, "ocr": "tbe", "text": "the"}
        entries += [change | {"line": line} for line in range(5, 101, 10)]
    Path("run.jsonl").write_text("\n".join(map(json.dumps, entries)))

    def make(size, *options):
        result = cli("review", "in", "--report=run.jsonl", "--audit", size, *options, "-opage.html")
        assert f"{min(size, 20)} of 20 changes to check" in result.stderr
        return visit()

    return make


def test_the_saved_answers_give_the_share_of_changes_that_were_right(audit, cli):
    tab = audit(5)
    assert len(tab.rows) == 25
    tab.press("Enter Enter 0")
    tab.type("she")
    tab.page.reload()
    saved = tab.save()
    assert {(entry["proposed"], entry["drawn_from"]) for entry in saved} == {("the", 20)}
    assert sorted(e["text"] for e in saved if e.get("reviewed")) == ["she", "tbe", "the", "the"]
    summary = json.loads(cli("summary", "run.jsonl", "--audit", "saved.jsonl", "--json").stdout)
    counts = [summary["audit"][key] for key in ("drawn_from", "answered", "right", "broken")]
    assert counts == [20, 4, 2, 1]


def test_the_seed_decides_the_sample_and_a_larger_one_keeps_the_answers(audit):
    def drawn(tab):
        return {(entry["file"], entry["line"]) for entry in tab.save()}

    tab = audit(4)
    tab.press("Enter")
    larger = audit(30)
    assert larger.count == "1 of 20 checked"
    assert drawn(tab) == drawn(audit(4)) != drawn(audit(4, "--seed", 1))


def test_only_the_drawn_words_can_be_answered_and_one_at_a_time(audit):
    tab = audit(3)
    tab.press("Enter a")
    tab.pause()
    tab.press("j ArrowRight")
    tab.page.locator(".row").first.click(position={"x": 55, "y": 15})
    assert (tab.count, tab.selected, tab.typed) == ("1 of 3 checked", "the", None)
    assert "likely" not in tab.read("#place")
