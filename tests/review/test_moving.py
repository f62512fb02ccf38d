"""Getting around the page, and seeing what it has to say."""

from pathlib import Path

import pytest


def test_the_place_outlives_a_reload_and_a_change_of_order(tab):
    tab.press("ArrowDown ArrowDown ArrowRight")
    tab.page.reload()
    assert tab.selected == "sea"
    tab.press("l ArrowDown l")
    assert tab.selected == "sea"
    tab.page.select_option("#order", "likeliest")
    assert tab.selected == "exami- ncd"


def walked(tab, key, n):
    words = [tab.selected]
    for _ in range(n):
        tab.press(key)
        words.append(tab.selected)
    return words


def test_no_line_turns_the_arrows_back_in_right_to_left_text(make_page, visit):
    make_page("אחד \u200f שני\n12\nA שלש ארבע\none two\nחמש")
    tab = visit()
    expected = ["אחד", "שני", "12", "A", "שלש", "ארבע", "two", "one", "חמש"]
    assert walked(tab, "ArrowLeft", 8) == expected
    assert walked(tab, "ArrowRight", 8) == expected[::-1]


def test_the_left_arrow_goes_through_a_real_right_to_left_page(shared, cli, visit):
    Path("run.jsonl").touch()
    sample = shared / "formats" / "page" / "2013-transkribus-words-rtl.xml"
    cli("review", sample, "--report", "run.jsonl", "-o", "page.html")
    tab = visit()
    n_words = len(" ".join(tab.rows[:11]).split())
    for _ in range(n_words):
        tab.page.keyboard.down("ArrowLeft")
    assert int(tab.page.locator(".row:has([aria-current])").first.get_attribute("data-line")) > 11


@pytest.fixture
def book(make_page, visit):
    """A long text whose second marked word has many long candidates."""
    many = {"candidates": [f"candidate-number-{n}" for n in range(9)]}
    marks = [(n, "tbe", "the", many if n == 60 else {}) for n in (50, 60, 70)]
    make_page("\n".join(["so tbe wind stood fair " * 4] * 99), marks)
    return visit()


def test_at_200_percent_on_a_laptop_all_that_is_needed_is_in_view(scan, cli, visit):
    cli("review", "scan.hocr", "--report", "run.jsonl", "-o", "page.html")
    tab = visit()
    tab.page.set_viewport_size({"width": 683, "height": 328})
    for key in ("ArrowRight", "Enter"):
        tab.press(key)
        assert all(map(tab.sees, ["#save", "#accept", "#next", "#strips", "#message"]))
        assert tab.sees("[aria-current]", "main")
    assert tab.page.evaluate("document.documentElement.scrollHeight") == 328


def test_turning_a_tablet_keeps_the_word_in_view_and_the_panel_never_jumps(book):
    for width, height in [(1024, 700), (700, 1024), (1024, 700)]:
        book.page.set_viewport_size({"width": width, "height": height})
        assert book.sees("[aria-current]", "main")
        panels = []
        for key in ["ArrowDown", "ArrowUp", "e", "Escape"]:
            book.press(key)
            panels.append(book.page.locator("#panel").bounding_box())
        assert panels == panels[:1] * 4


def test_a_refusal_stands_out_at_its_button(tab):
    tab.click("Undo")
    button, note = (tab.page.locator(part).bounding_box() for part in ("#undo", "#refusal"))
    assert tab.page.get_by_role("alert").text_content() == "There is nothing to undo."
    assert note["x"] == pytest.approx(button["x"], abs=1)
    assert 0 < note["y"] - button["y"] - button["height"] < 10
    tab.press("ArrowDown")
    assert not tab.refusal


def test_the_offer_to_repeat_outlives_save_but_not_undo(tab):
    tab.press("ArrowDown ArrowDown 1")
    tab.save()
    tab.click("the for 1 identical case")
    assert tab.rows[1].startswith("and the")
    tab.press("Control+z Control+z a")
    assert (tab.count, "no identical cases" in tab.refusal) == ("0 of 6 checked", True)


def test_a_finished_page_says_to_save_until_that_is_done(tab):
    tab.press("Enter " * 5)
    assert not tab.sees("#finished")
    tab.press("Enter ArrowUp")
    tab.page.reload()
    assert tab.sees("#finished")
    tab.save()
    assert not tab.sees("#finished")
