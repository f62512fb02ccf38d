"""Faults that users of other correctors report, on a clean page and on one with errors."""

import pytest

from tests.context.texts import PAGE, corrected

NOISY = PAGE.replace("which", "wbich").replace("morning", "moming").replace("they", "tbey")

UNCHANGED = [
    "Mr. McAdam paid £1,024 in 1784,",
    "No. 12b, 24/7, viz. MDCCXC &c.",
    "Mr. Thrupp did shew the publick",
    "the sanction of the law",
    "the ſame houſe",
    "the cafe\u0301 was scho\u0364n",
    "the ﬁrst Bi\uf4f9 of all",
    "a well-\nknown man",
    "they crossed the arid plain",
    "Mr. Hirn and Mr. Aud",
    "he hath vsed euery thing",
    "see www.tbe.com/news or tbe@example.org",
    "the cafÃ© estÃ¡ aquÃ\xad hoy",
    "a" * 10_000,
    "-" * 400,
    "he said (twice) that it was “very odd”, and «quite new» ; but no more",
    "one\ttwo  three\u00a0four\ffive",
]
# What is read, and the readings that may come out, the best of them first.
MENDED = [
    ("“Tbe KINQ,”", ["“The KING,”", "“The KINQ,”", "“Tbe KING,”"]),
    ("the vil&age green", ["the village green"]),
    ("the fame houfe", ["the same house", "the fame house"]),
    ("tbe word שלום\u200f", ["the word שלום\u200f"]),
    ("the exami-\nnatlon was", ["the exami-\nnation was"]),
    ("frorn Leeds", ["from Leeds"]),
    ("tbe ☞ sign", ["the ☞ sign"]),
]
UNSURE = [
    ("Fr example", ["For example"]),
    ("ofthe king dom", ["of the kingdom", "of the king dom", "ofthe kingdom"]),
]


def on_page(corrector, page, case):
    before, after = page.split("\n\n")
    lines = corrected(corrector, f"{before}\n{case}\n{after}").split("\n")
    start = before.count("\n") + 1
    return "\n".join(lines[start : start + case.count("\n") + 1])


@pytest.mark.parametrize("page", [PAGE, NOISY], ids=["clean", "noisy"])
@pytest.mark.parametrize("case", UNCHANGED, ids=lambda case: case[:20])
def test_right_text_is_unchanged(english, page, case):
    assert on_page(english, page, case) == case


@pytest.mark.parametrize("page", [PAGE, NOISY], ids=["clean", "noisy"])
@pytest.mark.parametrize(("case", "better"), MENDED + UNSURE)
def test_wrong_text_gets_no_worse(english, page, case, better):
    assert on_page(english, page, case) in [case, *better]


@pytest.mark.parametrize(("case", "better"), MENDED)
def test_wrong_text_among_other_errors_is_mended(english, case, better):
    assert on_page(english, NOISY, case) in better


def test_the_page_itself(english):
    assert corrected(english, PAGE) == PAGE
    assert corrected(english, NOISY) == PAGE
