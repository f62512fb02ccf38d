"""The simulated reviewer, whose figures are only as good as its bookkeeping."""

from hypothesis import given
from hypothesis import strategies as st

from experiments.reviewer import Reviewer
from ocrfix.edits import Edit

texts = st.lists(st.text("ab", min_size=1, max_size=3), min_size=1, max_size=6).map(" ".join)


@given(texts, texts)
def test_checking_every_word_once_leaves_no_error(ocr, truth):
    reviewer = Reviewer([(ocr, truth)], [Edit(1, 0, len(ocr.split()[0]), ocr.split()[0], "c")])
    for place in reviewer.queue(marks_first=True):
        reviewer.check(*place)
    assert (reviewer.errors_left(), reviewer.words_checked) == (0, len(ocr.split()))


def test_a_join_costs_both_words_and_outlasts_a_new_page():
    reviewer = Reviewer([("tbe king dom", "the kingdom")], [])
    reviewer.check(1, 9)
    assert (reviewer.errors_left(), reviewer.words_checked) == (1, 2)
    reviewer.take([Edit(1, 0, 3, "tbe", "the"), Edit(1, 4, 8, "king", "ring")])
    assert reviewer.errors_left() == 0
