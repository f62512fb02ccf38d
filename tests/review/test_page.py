"""The review page in a real browser."""

import json
import random
from pathlib import Path

import pytest

from tests.review.marked import MARKS, TEXT


def test_decide_by_keyboard_reload_save_and_apply(tab, cli):
    tab.press("Enter 2 1 a")
    tab.page.reload()
    assert (tab.selected, tab.count) == ("will", "4 of 6 checked")
    tab.press("0 1 ArrowRight ArrowRight ArrowRight")
    tab.type("the")
    tab.press("ArrowRight j Enter")
    assert tab.count == "6 of 6 checked, and 2 other words"
    assert all(entry["reviewed"] and not entry["doubtful"] for entry in tab.save())
    assert cli("apply", "book.txt", "saved.jsonl").stdout == (
        "The old house stood by the sea\nand the mill was exami-\nned by the kingdom\n"
    )


def test_a_saved_review_teaches_the_next_model_its_answers_and_no_guesses(tab, cli):
    def learned(report):
        cli("train", "--base", "base.model", "--reviewed", "book.txt", report, "-o", "new.model")
        return Path("new.model").read_bytes()

    cli("train", "book.txt", "-o", "base.model")
    tab.press("ArrowDown 2")
    saved = tab.save()
    Path("answers.jsonl").write_text("\n".join(json.dumps(e) for e in saved if e.get("reviewed")))
    tab.press("ArrowUp 1")
    tab.save("other.jsonl")
    assert learned("saved.jsonl") == learned("answers.jsonl") != learned("other.jsonl")


def test_unchecked_words_are_saved_as_they_came(tab, cli):
    saved = tab.save()
    assert not any(entry.get("reviewed") for entry in saved)
    assert [entry["score"] for entry in saved] == [mark[3]["score"] for mark in MARKS]
    assert saved[-1]["group"] == saved[-2]["group"]
    before, after = (cli("apply", "book.txt", name).stdout for name in ("run.jsonl", "saved.jsonl"))
    assert before == after != TEXT


def test_likeliest_errors_come_first_and_the_choice_is_kept(tab):
    tab.press("l")
    assert tab.selected == "hoiise"
    tab.press("ArrowRight ArrowDown")
    assert tab.selected == "exami- ncd"
    tab.press("ArrowUp Enter")
    tab.page.reload()
    assert tab.selected == "exami- ncd"


def test_undo_takes_back_one_step_at_a_time_and_for_good(tab):
    before = tab.rows
    tab.press("0 2 1 a u")
    assert tab.rows[:2] == ["Tbe old house stood by the sea", "and tbe will was exami-"]
    tab.press("u Control+z u")
    assert (tab.rows, tab.selected) == (before, "The")
    tab.page.reload()
    assert (tab.rows, tab.count) == (before, "0 of 6 checked")


def test_an_answer_on_a_marked_word_spares_plain_and_decided_ones(make_page, visit):
    make_page("he he he he", [(1, "he", "he", {"candidates": ["be"]})] * 3)
    tab = visit()
    tab.press("0 1 a")
    assert tab.rows == ["he be be he"]


def test_an_answer_on_a_plain_word_reaches_every_whole_word_like_it(make_page, visit):
    make_page("tlie cat tlien\nand tlie dog")
    tab = visit()
    tab.type("the")
    tab.press("a")
    assert tab.rows == ["the cat tlien", "and the dog"]


def test_a_click_finds_the_word_after_astral_letters(make_page, visit, cli):
    make_page("𝔞𝔟𝔠𝔡𝔢𝔣 x wrod y")
    tab = visit()
    tab.press("ArrowRight ArrowRight")
    box = tab.page.locator("[aria-current]").bounding_box()
    tab.press("ArrowLeft ArrowLeft")
    tab.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    tab.type("word")
    tab.save()
    assert cli("apply", "book.txt", "saved.jsonl").stdout == "𝔞𝔟𝔠𝔡𝔢𝔣 x word y"


def test_buttons_do_what_keys_do_and_leave_enter_to_accept(tab):
    tab.page.get_by_role("button", name="Next", exact=True).click()
    tab.page.get_by_role("button", name="house").click()
    tab.press("Enter")
    assert (tab.rows[0], tab.count) == ("The old house stood by tbe sea", "2 of 6 checked")


def test_typing_is_not_taken_for_commands_and_escape_drops_it(tab):
    tab.press("e u 1 a ArrowDown Escape")
    assert (tab.selected, tab.count) == ("The", "0 of 6 checked")


def test_a_key_held_down_decides_once(tab):
    for _ in range(3):
        tab.page.keyboard.down("Enter")
    assert tab.count == "1 of 6 checked"


def test_a_join_may_cross_the_rows_of_a_very_long_line(make_page, visit):
    make_page("a " * 749 + "king dom come", [(1, "king", "king")])
    tab = visit()
    tab.press("j Enter")
    assert [row[-10:] for row in tab.rows] == ["a a kingdom"[-10:], " come"]


@pytest.mark.parametrize("width", [360, 1280])
def test_far_jumps_through_a_book_keep_the_word_in_view(make_page, visit, width):
    chance = random.Random(0)
    text = "\n".join("tbe " + "long words " * chance.randrange(20) for _ in range(2000))
    make_page(text, [(n, "tbe", "the", {"score": chance.random()}) for n in range(1, 2001, 10)])
    tab = visit()
    tab.page.set_viewport_size({"width": width, "height": 700})
    for key in ["l"] + ["Enter"] * 8:
        tab.press(key)
        assert tab.sees("[aria-current]", "main")


def test_decisions_outlive_the_tab_and_stay_with_their_document(tab, make_page, visit):
    tab.press("0")
    tab.page.close()
    make_page(TEXT + "more", MARKS, page="other.html")
    assert visit("other.html").count == "0 of 6 checked"
    assert visit().rows[0].startswith("Tbe")


def test_decisions_carry_over_to_a_page_with_other_marks(tab, make_page, visit):
    tab.press("ArrowDown 2")
    make_page(TEXT, [(1, "old hoiise", "oldhorse"), (3, "tlie", "the")])
    again = visit()
    assert (again.rows[0], again.count) == ("Tbe old house stood by tbe sea", "1 of 2 checked")


def test_two_tabs_keep_each_others_work(tab, visit):
    second = visit()
    tab.press("0")
    second.press("ArrowDown 2")
    for _ in range(1500):  # The browser tells the other tab in its own time.
        if tab.page.evaluate("memory.stale"):
            break
        tab.page.wait_for_timeout(20)
    with tab.page.expect_navigation():
        tab.page.evaluate("dispatchEvent(new Event('focus'))")
    assert tab.rows[0] == "Tbe old house stood by tbe sea"


def test_a_full_store_is_announced_and_saving_still_works(make_page, visit):
    make_page(TEXT, MARKS)
    tab = visit(
        before="""
        for (let size = 1 << 23, key = 0; size; ) {
          try { localStorage.setItem(key++, "x".repeat(size)); } catch { size >>= 1; }
        }"""
    )
    tab.press("Enter")
    assert "cannot store" in tab.page.get_by_role("alert").text_content()
    assert tab.save()[0]["reviewed"]


def test_saved_decisions_load_again_and_open_as_a_report(tab, cli, visit):
    tab.press("0 2 ArrowDown ArrowDown ArrowDown 1")
    rows, saved = tab.rows, tab.save()
    tab.press("u u u")
    Path("saved.jsonl").write_bytes(
        b"\xef\xbb\xbf" + Path("saved.jsonl").read_bytes().replace(b"\n", b"\r\n\r\n")
    )
    tab.load("saved.jsonl")
    assert (tab.rows, tab.save()) == (rows, saved)
    tab.press("u")
    cli("review", "book.txt", "--report", "saved.jsonl", "-o", "again.html")
    again = visit("again.html")
    assert (again.rows, again.count) == (rows, "3 of 6 checked")


GOOD = {"line": 1, "start": 0, "end": 3, "ocr": "Tbe", "text": "She", "reviewed": True}


@pytest.mark.parametrize(
    ("second", "cause"),
    [
        (json.dumps(GOOD | {"line": 2}), "its line 2 does not fit"),
        (json.dumps(GOOD | {"line": 99}), "its line 2 does not fit"),
        (json.dumps(GOOD), "overlap on line 1"),
        ("null", "its line 2 is not an entry"),
    ],
)
def test_a_file_that_does_not_fit_is_not_loaded_at_all(tab, second, cause):
    Path("bad.jsonl").write_text(f"{json.dumps(GOOD)}\n{second}\n")
    tab.load("bad.jsonl")
    assert cause in tab.refusal
    assert tab.count == "0 of 6 checked"


def test_markup_in_a_document_stays_text(make_page, visit):
    text = "say </script><script>console.log(1)</script> <!--<script> <img/src=x> {{ 1 }} &amp;"
    mark = (1, "<img/src=x>", "<b>x</b>", {"candidates": ["</style><i>"]})
    make_page(text, [mark], name="a&amp;'.txt")
    tab = visit()
    assert tab.rows == [text.replace("<img/src=x>", "<b>x</b>")]
    assert "</style><i>" in tab.read("#readings")
    assert tab.page.title().startswith("a&amp;'.txt")


def test_arrows_follow_right_to_left_text_and_keys_work_on_its_keyboard(make_page, visit):
    make_page("בראשית ברא אלהים")
    tab = visit()
    tab.press("ArrowLeft")
    assert tab.selected == "ברא"
    tab.page.dispatch_event("main", "keydown", {"key": "ק", "code": "KeyE"})
    assert tab.page.get_by_role("textbox").input_value() == "ברא"


def test_a_screen_reader_hears_the_word_and_its_choices(tab):
    tab.press("ArrowDown")
    spoken = tab.read("[aria-live]")
    assert "hoiise. Doubtful, line 1. Original 0: hoiise, 1: horse, 2: house" in spoken
    assert tab.page.get_by_role("progressbar", name="0 of 6 checked").is_visible()


def test_a_narrow_window_shows_all_without_scrolling_sideways(tab):
    tab.page.set_viewport_size({"width": 320, "height": 600})
    assert tab.page.evaluate("document.documentElement.scrollWidth") == 320


def test_an_empty_document_gives_a_quiet_page(make_page, visit):
    make_page("")
    tab = visit()
    tab.press("Enter e ArrowDown ArrowRight u l")
    assert tab.save() == []
