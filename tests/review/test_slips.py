"""Nothing is recorded that the reviewer did not mean, and nothing that was meant is lost."""

import json
import shutil
from pathlib import Path

import pytest

ALTO = Path(__file__).parents[1] / "documents" / "samples" / "broken-words.alto.xml"


def answers(tab):
    return [(entry["ocr"], entry["text"]) for entry in tab.save() if entry.get("reviewed")]


def test_a_double_click_decides_one_word(tab):
    tab.click("Accept", click_count=2)
    assert (tab.count, tab.selected) == ("1 of 6 checked", "hoiise")
    tab.page.locator(".choice").nth(1).dblclick()
    assert (tab.count, tab.selected) == ("2 of 6 checked", "tbe")
    tab.press("e t h e")
    tab.click("Use this", click_count=2)
    assert (tab.count, tab.typed) == ("3 of 6 checked", None)
    tab.click("Next", click_count=2)
    assert tab.selected == "exami- ncd"


def test_a_double_tap_decides_one_word(tab):
    for _ in range(2):
        tab.page.tap("#accept")
    assert tab.count == "1 of 6 checked"
    tab.pause()
    tab.page.tap("#undo")
    assert tab.count == "0 of 6 checked"


@pytest.mark.parametrize("elsewhere", ["margin", "line end", "word", "Help", "Load", "Save"])
def test_typing_outlives_a_click_elsewhere(make_page, visit, elsewhere):
    make_page("they buik a house", [(1, "buik", "buik")])
    tab = visit()
    tab.page.keyboard.type("ebui")
    _, top, right, _ = tab.box_of("house")
    if elsewhere == "word":
        tab.click_word("house")
        assert "First use what you typed" in tab.refusal
    elif elsewhere[0].isupper():
        tab.click(elsewhere)
        if elsewhere == "Help":
            tab.click("Close")
    else:
        tab.page.mouse.click(5 if elsewhere == "margin" else right + 200, top + 5)
    tab.press("l t Enter")
    assert answers(tab) == [("buik", "built")]


def test_save_takes_what_was_typed_and_only_that(tab):
    tab.press("e")
    assert answers(tab) == []
    tab.page.keyboard.type("She")
    with tab.page.expect_download() as download:
        tab.click("Save")
    assert json.loads(Path(download.value.path()).read_bytes().splitlines()[0])["text"] == "She"
    tab.press("Enter")
    assert (tab.count, tab.selected) == ("1 of 6 checked", "hoiise")
    tab.press("Control+z")
    assert tab.count == "0 of 6 checked"


def test_a_word_typed_straight_off_runs_no_commands(make_page, visit):
    words = ["west", "until", "all", "and", "les", "just", "a", "a la", "Uber", "1784", "10", "été"]
    read = ["wea", "untll", "ali", "aud", "lcs", "jnst", "4", "o", "Uher", "l784", "1O", "etc"]
    marks = [(1, ocr, ocr, {"candidates": ["x"]}) for word in read for ocr in ("tbe", word)]
    make_page(" ".join(mark[1] for mark in marks), marks)
    tab = visit()
    for word in words:
        tab.press("Enter")  # An earlier decision to undo, with identical cases to repeat it on.
        for key in word:
            if key == "é":  # As on a French keyboard, where it lies on the key of a candidate.
                tab.page.dispatch_event(":focus", "keydown", {"key": key, "code": "Digit2"})
            else:
                tab.page.keyboard.press(key)
        if word == "été":
            tab.page.keyboard.insert_text("é")
        elif word in ("a", "all"):  # Only commands so far: Enter shows them as a word first.
            tab.press("Enter")
        assert tab.typed == word
        tab.press("Enter")
    expected = [pair for own in zip(read, words, strict=True) for pair in (("tbe", "tbe"), own)]
    assert answers(tab) == expected
    assert tab.page.locator("#order").input_value() == "reading"


def test_a_command_stays_one_if_typing_follows_after_a_pause(tab):
    tab.press("0 Enter u")
    tab.pause()
    tab.page.keyboard.type("house\n")
    assert answers(tab) == [("Tbe", "Tbe"), ("hoiise", "house")]


def test_where_the_opening_key_may_be_a_letter_the_reviewer_is_asked(make_page, visit, applied):
    typings = {"cast": "east", "vcry": "every", "nd": "end", "Xin": "ein", "ci": "e", "c,": "e,"}
    make_page(" ".join([*typings, "rnan Every"]), [(1, ocr, ocr) for ocr in [*typings, "rnan"]])
    tab = visit()
    for n_checked, word in enumerate(typings.values()):
        tab.page.keyboard.type(f"{word}\n\nx\n")
        assert (tab.read("#meanings[open] bdi").split()[0], tab.count[0]) == (word, str(n_checked))
        tab.press("1")
    tab.page.keyboard.type("eman\n")
    tab.click("man")
    assert applied(tab) == "east every end ein e e, man Every"


@pytest.mark.parametrize("keys", ["e l a s t", "e A s t", "e Backspace a s t", "e Home Delete"])
def test_where_the_opening_key_is_plainly_a_command_nobody_is_asked(make_page, visit, keys):
    make_page("cast east", [(1, "cast", "cast")])
    tab = visit()
    tab.press(keys)
    typed = tab.typed
    tab.press("Enter")
    assert answers(tab) == [("cast", typed)]


def test_after_a_pause_the_opening_key_is_queried_only_if_it_fits_better(make_page, visit):
    make_page("rnan eafy", [(1, "rnan", "rnan"), (1, "eafy", "eafy")])
    tab = visit()
    for text in ("man", "asy"):
        tab.press("e")
        tab.pause()
        tab.page.keyboard.type(f"{text}\n")
    assert (tab.rows, tab.read("#meanings[open] bdi")) == (["man eafy"], "easy asy")


def test_save_asks_about_the_opening_key_of_a_second_half_and_then_saves(make_page, visit):
    make_page("pres-\ncnt")
    tab = visit()
    tab.click_word("cnt")
    tab.press("e n t Control+s Escape Control+s")
    with tab.page.expect_download() as download:
        tab.press("1")
    assert '"ocr":"cnt","text":"ent"' in Path(download.value.path()).read_text()


def test_a_slow_typist_does_not_answer_for_another_word(make_page, visit):
    make_page("lcs tbe", [(1, "lcs", "lcs", {"score": 0.9}), (1, "tbe", "tbe", {"score": 0.1})])
    tab = visit()
    tab.press("l Shift Shift Shift Shift Shift e s Enter")  # Each key takes a tenth of a second.
    assert answers(tab) == [("lcs", "les")]


@pytest.mark.parametrize("marked", [True, False])
def test_the_half_that_was_clicked_is_the_one_typed_over(make_page, visit, applied, marked):
    marks = [(1, "Den-", "Den-", {"group": 1}), (2, "Lungsart", "Lungsart", {"group": 1})]
    make_page("die Den-\nLungsart ist", marks if marked else [])
    tab = visit()
    tab.click_word("Lungsart")
    assert tab.selected == "Den- Lungsart"
    tab.type("kungsart")
    tab.click_word("Den-")
    tab.type("Len")
    assert applied(tab) == "die Len-\nkungsart ist"


@pytest.mark.parametrize("half", [None, "con-", "ftitutcs"])
def test_a_broken_word_can_be_typed_whole(make_page, visit, applied, half):
    make_page("it con-\nftitutcs a", [(2, "ftitutcs", "ftitutcs")])
    tab = visit()
    if half:
        tab.click_word(half)
    tab.type("constitutes")
    assert applied(tab) == "it con-\nstitutes a"


def test_typed_text_is_broken_where_the_print_was(make_page, visit):
    make_page("exarni¬\nncd")
    cases = {
        "examined": ["exami¬", "ned"],
        "exami-ned": ["exami-", "ned"],
        "ex¬↵amined": ["ex¬", "amined"],
        "exami¬¬↵ncd": ["exami¬", "ncd"],
        "examined¬↵": ["exami¬", "ned"],
        "well exami¬↵ncd": ["well exami¬", "ncd"],
        "exarni ncd": ["exarni", "ncd"],
        "exarni¬↵ned it": ["exarni¬", "ned it"],
        "": ["", ""],
    }
    script = "texts => texts.map(text => typedReading(text, at.word))"
    assert dict(zip(cases, visit().page.evaluate(script, list(cases)), strict=True)) == cases


def test_a_word_that_alto_breaks_is_shown_and_typed_as_one(cli, visit, applied):
    shutil.copy(ALTO, "alto.xml")
    Path("run.jsonl").touch()
    cli("review", "alto.xml", "--report", "run.jsonl", "-o", "page.html")
    tab = visit()
    hyphens = "rows => rows.map(row => getComputedStyle(row, '::after').content)"
    assert tab.page.locator(".row").evaluate_all(hyphens)[:3] == ["none", '"-"', "none"]
    tab.click_word("natlon")
    tab.press("e")
    assert tab.typed == "exami-↵natlon"
    tab.press("Backspace Enter")
    assert "part of a broken word" in tab.refusal
    tab.page.keyboard.type("examination\n")
    xml = applied(tab, "alto.xml")
    assert (xml.count('SUBS_CONTENT="examination"'), '"exami"' in xml) == (2, True)
    assert '"nation"' in xml


def test_a_letter_can_be_copied_from_the_text_while_typing(make_page, visit):
    make_page("faid ſhe", [(1, "faid", "faid")])
    tab = visit()
    tab.press("e a i d Home")
    left, top, right, _ = tab.box_of("ſ")
    tab.page.mouse.move(left, top + 9)
    tab.page.mouse.down()
    tab.page.mouse.move(right, top + 9, steps=3)
    tab.page.mouse.up()
    tab.press("Control+c Control+v Enter")
    assert answers(tab) == [("faid", "ſaid")]


def test_redo_brings_back_what_undo_took(tab):
    tab.press("0 2")
    rows = tab.rows
    tab.press("Control+z Control+z Control+Shift+Z Control+y")
    assert (tab.rows, tab.count) == (rows, "2 of 6 checked")
    tab.press("Control+z 1 Control+Shift+Z")
    assert ("horse" in tab.rows[0], "nothing to redo" in tab.refusal) == (True, True)


@pytest.mark.parametrize("through", ["a reload", "a new page"])
def test_joined_words_can_be_parted_and_any_word_unchecked(tab, cli, visit, through):
    tab.press("0 j Enter")
    assert tab.rows[0] == "Tbe old hoiisestood by tbe sea"
    if through == "a new page":
        tab.save()
        cli("review", "book.txt", "--report", "saved.jsonl", "-o", "page.html")
    tab.page.reload()
    tab.click_word("hoiisestood")
    tab.click("Uncheck")
    tab.click_word("Tbe")
    tab.press("Backspace")
    tab.page.reload()
    first = "The" if through == "a reload" else "Tbe"
    assert (tab.rows[0], answers(tab)) == (f"{first} old hoiise stood by tbe sea", [])
    if through == "a reload":
        assert tab.count == "0 of 6 checked"


def test_a_deleted_word_leaves_one_space(make_page, visit, applied):
    make_page("~ one ~ two ~", [(1, "~", "~")] * 3)
    tab = visit()
    tab.press("e Backspace Enter a")
    assert applied(tab) == "one two"


@pytest.mark.parametrize(("choice", "word"), [("report", "house"), ("browser", "horse")])
def test_where_report_and_browser_differ_the_reviewer_is_asked_once(tab, cli, choice, word):
    tab.press("0 1")
    tab.save()
    newer = Path("saved.jsonl").read_text().replace('"text":"horse"', '"text":"house"')
    Path("newer.jsonl").write_text(newer)
    cli("review", "book.txt", "--report", "newer.jsonl", "-o", "page.html")
    tab.page.reload()
    assert tab.read("#dispute-list td") == "line 1 hoiise house horse"
    assert "house" in tab.rows[0]
    tab.click(f"Use the {choice}’s")
    tab.page.reload()
    assert tab.rows[0] == f"Tbe old {word} stood by tbe sea"
    tab.click_word("Tbe")
    tab.type("She")
    tab.page.reload()
    assert (tab.page.locator("dialog[open]").count(), tab.rows[0][:3]) == (0, "She")


@pytest.mark.parametrize(("text", "cause"), [("cœur", "has no “œ”"), ("co\x02ur", "U+0002")])
def test_what_the_file_cannot_hold_is_refused_as_it_is_typed(make_page, visit, cli, text, cause):
    make_page("le cceur été", [(1, "cceur", "cceur", {"candidates": [text]})], encoding="latin-1")
    tab = visit()
    tab.press("1")
    assert cause in tab.refusal
    tab.press("e")
    tab.page.keyboard.insert_text(text)
    assert cause in tab.refusal
    tab.press("Enter Control+s")
    assert (tab.refusal[:9], tab.typed, tab.count) == ("Not saved", text, "0 of 1 checked")
    tab.page.fill("#field", "cèur")
    assert not tab.refusal
    tab.save()
    cli("apply", "book.txt", "saved.jsonl", "--encoding", "latin-1", "-o", "out.txt")
    assert Path("out.txt").read_text("latin-1") == "le cèur été"


def test_words_are_not_joined_across_a_page_break(make_page, visit):
    make_page("one\ftwo")
    tab = visit()
    tab.press("j Enter")
    assert ("page break" in tab.refusal, tab.count) == (True, "Nothing is marked")


def test_a_word_that_the_markup_refers_to_is_neither_deleted_nor_joined_away(cli, visit):
    Path("run.jsonl").touch()
    cli("review", ALTO, "--report", "run.jsonl", "-o", "page.html")
    tab = visit()
    tab.click_word("sig")
    tab.press("j")
    assert "does not allow you to join" in tab.refusal
    tab.press("Escape ArrowRight e Backspace Enter")
    assert "does not allow you to delete" in tab.refusal
    tab.page.keyboard.type("net\n")
    assert answers(tab) == [("ned", "net")]


def test_a_speck_that_ocrfix_took_out_is_shown_so_and_gets_no_letters(make_page, visit, applied):
    make_page("~\nhoiise", [(1, "~", "", {"group": 1}), (2, "hoiise", "horse", {"group": 1})])
    tab = visit()
    assert tab.read("main .deleted") == "~"
    tab.type("house")
    assert applied(tab) == "\nhouse"
