from ocrfix.edits import Edit, Line
from ocrfix.training.reviewed import reviewed_pairs

LINES = [Line("tbe old  hoiise . was exami-"), Line("ncd by tlie king")]


def edit(line, ocr, text, reviewed=True, group=None):
    start = LINES[line - 1].text.index(ocr)
    return Edit(line, start, start + len(ocr), ocr, text, reviewed=reviewed, group=group)


def test_guesses_and_unchecked_neighbours_are_not_truth():
    edits = [edit(1, "tbe", "the"), edit(1, "old", "odd", False), edit(1, "hoiise", "house")]
    assert reviewed_pairs(LINES, edits) == [("tbe", "the"), ("hoiise", "house")]


def test_a_confirmed_word_is_truth_too():
    assert reviewed_pairs(LINES, [edit(2, "king", "king")]) == [("king", "king")]


def test_touching_decisions_make_one_passage_in_any_order():
    edits = [edit(1, ".", ""), edit(1, "old", "old"), edit(1, "hoiise", "house")]
    assert reviewed_pairs(LINES, edits) == [("old hoiise .", "old house")]


def test_only_a_broken_word_reaches_across_lines():
    parts = [edit(1, "exami-", "exami-", group=4), edit(2, "ncd", "ned", group=4)]
    assert reviewed_pairs(LINES, parts) == [("exami- ncd", "exami- ned")]
    apart = [edit(1, "exami-", "exami-"), edit(2, "ncd", "ned")]
    assert reviewed_pairs(LINES, apart) == [("exami-", "exami-"), ("ncd", "ned")]


def test_a_word_that_only_markup_breaks_is_not_learned_as_two():
    lines = [Line("exarni", continues=True), Line("ned")]
    parts = [
        Edit(1, 0, 6, "exarni", "exami", group=1, reviewed=True),
        Edit(2, 0, 3, "ned", "ned", group=1, reviewed=True),
    ]
    assert reviewed_pairs(lines, parts) == [("exarni- ned", "exami- ned")]
