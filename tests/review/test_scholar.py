"""What makes an hour go further: letters, confusions, other readings and the list of files."""

import json
import re
from pathlib import Path


def test_the_documents_own_letters_go_in_at_the_caret(make_page, visit):
    make_page("fagte ää ἄν ſo uͤber ἄν", [(1, "fagte", "fagte")])
    tab = visit()
    tab.press("e")
    assert tab.page.locator("#letters button").all_text_contents() == ["ä", "ἄ", "ν", "ſ", "uͤ"]
    tab.press("Home Delete")
    tab.click("ſ")
    tab.press("Delete")
    tab.click("ä")
    tab.press("Enter")
    assert tab.rows[0].startswith("ſägte ")


def test_the_cases_of_a_confusion_are_accepted_together_but_for_the_exceptions(make_page, visit):
    marks = [(1, "fo", "so"), (1, "fame", "same"), (1, "rnift", "mist"), (1, "tbe", "the")]
    marks.append((1, "fit", "fit", {"candidates": ["fit", "sit"]}))
    make_page("fo fame rnift tbe fit", marks)
    tab = visit()
    tab.click("Confusions")
    assert tab.page.locator("#kinds button").all_text_contents() == [
        "f for s4",
        "rn for m1",
        "b for h1",
    ]
    tab.page.get_by_role("checkbox", name="same").uncheck()
    tab.click("Accept 2 ticked", click_count=2)
    assert tab.read(".case label > bdi") == "same sit"
    tab.click("Close")
    checked = {entry["ocr"]: entry["text"] for entry in tab.save() if entry.get("reviewed")}
    assert checked == {"fo": "so", "rnift": "mist"}
    tab.press("Control+z")
    assert tab.count == "0 of 5 checked"


def test_only_cases_that_were_on_the_screen_are_accepted(make_page, visit):
    make_page("\n".join(["fo"] * 150), [(n + 1, "fo", "so") for n in range(150)])
    tab = visit()
    tab.click("Confusions")
    tab.page.locator("#accept-cases").click()
    first = int(tab.count.split()[0])
    assert 10 < first < 60
    while tab.read("#unseen"):
        assert tab.sees("#accept-cases")
        tab.page.locator("#cases").evaluate("list => list.scrollBy(0, list.clientHeight / 2)")
    tab.click(f"Accept {150 - first} ticked")
    assert tab.count == "150 of 150 checked"


def test_each_candidate_names_the_readings_that_have_it(make_page, visit):
    more = {"candidates": ["boats", "bouts", "beats"], "support": [["abbyy", "<b>"], ["llm"], []]}
    make_page("two bouts", [(1, "bouts", "boats", more)])
    tab = visit()
    labels = tab.page.locator(".choice").all_text_contents()
    assert labels == ["0boutsoriginal, llm", "1boatsabbyy, <b>", "2beats"]
    tab.press("2")
    assert tab.save()[0]["support"] == more["support"]


def test_the_list_of_files_shows_their_progress_and_leads_to_their_open_words(cli, visit):
    Path("in").mkdir()
    for name in ("p1.txt", "p2.txt", "p3.txt", "notes.txt"):
        Path("in", name).write_text(f"tbe tbe {name}\n")
    marks = [
        {"file": file, "line": 1, "start": start, "end": start + 3, "ocr": "tbe", "text": "the"}
        for file in ("p1.txt", "p3.txt")
        for start in (0, 4)
    ]
    Path("run.jsonl").write_text("\n".join(map(json.dumps, marks)))
    cli("review", "in", "--report", "run.jsonl", "-o", "page.html")
    assert "notes.txt" not in Path("page.html").read_text("utf-8")
    tab = visit()
    tab.press("Enter")
    tab.click("Files")
    assert tab.page.locator("#file-list button").all_text_contents() == [
        "p1.txt1 of 2 checked",
        "p2.txtNothing is marked",
        "p3.txt0 of 2 checked",
    ]
    tab.page.locator("#file-list button").last.click()
    tab.press("0")
    assert tab.rows[2] == "tbe the p3.txt"


def test_other_readings_give_candidates_under_the_names_that_tell_them_apart(cli, visit):
    words = " ".join(f"the {noun} stood fair" for noun in ("wind", "harbour", "tide") * 9)
    for engine in ("abbyy", "kraken"):
        Path("read", engine).mkdir(parents=True)
        Path("read", engine, "book.txt").write_text(words)
    Path("book.txt").write_text(words.replace("harbour", "barhonr", 1))
    others = ["--with", "read/abbyy/book.txt", "--with", "read/kraken/book.txt"]
    cli("review", "book.txt", *others, "-o", "page.html")
    tab = visit()
    tab.page.locator("main mark").filter(has_text=re.compile("harbour|barhonr")).first.click()
    assert "harbourabbyy, kraken" in tab.read(".choice")
