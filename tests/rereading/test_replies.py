"""What is taken from a language model's reply."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ocrfix.rereading.replies import faithful_part
from ocrfix.rereading.sampling import sampled_pages, spread

READ = "Tbe bouts lay in the har-\nbour all night, and the men\nwent ashore tofind an inn."
RIGHT = "The boats lay in the har-\nbour all night, and the men\nwent ashore to find an inn."


@pytest.mark.parametrize(
    "reply",
    [
        RIGHT,
        RIGHT.replace("\n", " "),
        f"Sure! Here is the corrected text:\n\n```text\n{RIGHT}\n```\nI changed 'Tbe' to 'The'.",
        f"Here it is: {RIGHT} And then they all went to the boats again. " + "So it goes. " * 20,
        f"<think>\n{READ}\nHm.</think>\n{RIGHT}",
        "\n".join([RIGHT] * 500),
        RIGHT.replace("men", "m\0e\ud800n"),
    ],
)
def test_the_passage_is_found_in_the_reply_and_keeps_its_lines(reply):
    assert faithful_part(reply, READ) == RIGHT


@pytest.mark.parametrize(
    "reply",
    [
        "",
        "<think>The user wants",
        "I am sorry, but I cannot help with that request.",
        "Die Boote lagen die ganze Nacht im Hafen, und die Männer gingen an Land.",
        "Les bateaux restèrent dans le port toute la nuit, et les hommes allèrent à terre.",
    ],
)
def test_another_text_gives_nothing(reply):
    assert faithful_part(reply, READ) == ""


def test_a_reply_that_is_cut_off_gives_its_whole_words():
    kept = faithful_part(RIGHT[: RIGHT.index("ashore") + 3], READ)
    assert RIGHT.startswith(kept)
    assert "all night," in kept
    assert not kept.endswith("ash")


@pytest.mark.parametrize("before", ["The boats", "and the men", "an inn."])
def test_an_added_sentence_is_left_out(before):
    kept = faithful_part(RIGHT.replace(before, f"Visit our shop today. {before}"), READ)
    assert set(kept.split()) <= set(RIGHT.split())
    assert len(kept.split()) >= len(RIGHT.split()) - 2


@given(st.text("ab \n`<", max_size=40), st.text("ab \n`", max_size=40))
def test_no_reply_makes_the_passage_much_longer_and_a_copy_is_kept(reply, passage):
    assert len(faithful_part(reply, passage)) <= len(passage) + 3 * max(len(passage.split()), 1)
    assert faithful_part(passage, passage).split() == passage.split()


def test_a_sample_is_spread_evenly_and_grows_by_adding():
    assert all(sorted(spread(n)) == list(range(n)) for n in range(70))
    assert sampled_pages([100], 3) == [[25, 50, 75]]
    assert sampled_pages([1, 8, 0], 4) == [[0], [2, 4, 6], []]
