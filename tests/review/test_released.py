"""Work done on the first release's page still opens, whole.

The files in released/ were written by that release (066d2b6) in Chromium: the report that Save
gave, and the browser's storage. Never write them again.
"""

import json
import shutil
from pathlib import Path

import pytest

RELEASED = Path(__file__).parent / "released"


def entries(path):
    return [json.loads(row) for row in Path(path).read_bytes().splitlines()]


def answers(report):
    keys = ("file", "line", "start", "end", "ocr", "text")
    return [[entry.get(key) for key in keys] for entry in report if entry.get("reviewed")]


def same_marks(document, saved):
    return [entry | {"text": entry["ocr"], "reviewed": False} for entry in saved]


def other_marks(document, saved):
    """Marks that cover an answer, half of one and none, as another corrector might set them."""
    first, last = ("p1.txt", "p10.txt") if document == "pages" else (None, None)
    broken = 2 if document == "pages" else 4
    return [
        {"file": first, "line": 1, "start": 0, "end": 7, "ocr": "BI GODE", "text": "BIGODE"},
        {"file": first, "line": 2, "start": 47, "end": 51, "ocr": "GDET", "text": "GOET"},
        {"file": last, "line": broken, "start": 0, "end": 6, "ocr": "GHEVEM", "text": "GHEVER"},
        {"file": last, "line": broken, "start": 7, "end": 9, "ocr": "HI", "text": "BI"},
    ]


@pytest.fixture(params=["book.txt", "pages"])
def document(request, cli):
    shutil.copytree(RELEASED, ".", dirs_exist_ok=True)
    return request.param


@pytest.mark.parametrize("marks", [same_marks, other_marks])
@pytest.mark.parametrize("kept_in", ["storage", "file"])
def test_every_answer_returns_on_a_new_page(document, cli, visit, kept_in, marks):
    name = Path(document).stem
    saved = entries(f"{name}.reviewed.jsonl")
    Path("run.jsonl").write_text("\n".join(map(json.dumps, marks(document, saved))))
    cli("review", document, "--report", "run.jsonl", "-o", "page.html")
    tab = visit()
    if kept_in == "file":
        tab.load(f"{name}.reviewed.jsonl")
    else:
        stored = json.loads(Path(f"{name}.storage.json").read_bytes())
        tab.page.evaluate("stored => Object.assign(localStorage, stored)", stored)
    tab.page.reload()
    assert len(answers(saved)) == 13
    assert answers(tab.save()) == answers(saved)


def test_a_saved_report_is_applied_and_opens_as_a_page(document, cli, visit):
    report = f"{Path(document).stem}.reviewed.jsonl"
    cli("review", document, "--report", report, "-o", "page.html")
    assert answers(visit().save()) == answers(entries(report))
    cli("apply", document, report, "-o", "out")
    files = ["out/p1.txt", "out/p10.txt"] if document == "pages" else ["out"]
    words = " ".join(word for file in files for word in Path(file).read_text("utf-8").split())
    assert words.startswith(
        "BI GODE PANCER GHI SEGHT MAER SPRHC YSENGRIJN DAER HI "
        "𝔄𝔅 STOET HEERE WAER REYNAERD DOOT HET WRER ONSGDET ALSO "
        "RENOUDE GOD MIJN LEVEN NE VARE WRRT HEM DIT VER- "
        "GHEVEN HI SAL HOCH HOENEN BINNEN ÉÉNRE MAENT"
    )


def page_of_last_file(cli, visit):
    """The collection's page, now that the corrector finds nothing in its first file."""
    saved = entries("pages.reviewed.jsonl")
    marks = [mark for mark in same_marks("pages", saved) if mark["file"] == "p10.txt"]
    marks.append({"file": "p3.txt", "line": 1, "start": 7, "end": 10, "ocr": "WEL", "text": "VEL"})
    Path("run.jsonl").write_text("\n".join(map(json.dumps, marks)))
    cli("review", "pages", "--report", "run.jsonl", "-o", "page.html")
    return visit()


@pytest.mark.parametrize("document", ["pages"], indirect=True)
def test_a_collections_answers_return_when_other_files_have_entries(document, cli, visit):
    tab = page_of_last_file(cli, visit)
    stored = json.loads(Path("pages.storage.json").read_bytes())
    tab.page.evaluate("stored => Object.assign(localStorage, stored)", stored)
    tab.page.reload()
    assert answers(tab.save()) == answers(entries("pages.reviewed.jsonl"))
    tab.click_word("PANCER")
    tab.press("Backspace")
    tab.page.reload()
    assert "PANUER" in tab.rows[0]


@pytest.mark.parametrize("document", ["pages"], indirect=True)
def test_answers_about_a_file_that_is_gone_are_named_and_the_rest_load(document, cli, visit):
    Path("pages/p1.txt").unlink()
    tab = page_of_last_file(cli, visit)
    tab.load("pages.reviewed.jsonl")
    assert "Left out 9 of its answers" in tab.refusal
    assert answers(tab.save()) == answers(entries("pages.reviewed.jsonl"))[9:]
